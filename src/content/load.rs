//! Tables and subtitles on disk.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::delimited::parse_delimited;
use super::po::{declared_encoding, parse_po};
use super::{Subtitles, Table, TableOptions};
use crate::files::{self, Assets, DecodedText};
use crate::runtime::{Problem, ProblemKind, limits};

/// A table that has been found, and is still to be read.
#[derive(Serialize, Deserialize)]
pub(crate) struct TableFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub options: TableOptions,
}

impl TableFile {
    pub fn read(&self) -> Result<Table, Problem> {
        table_from_bytes(&self.path, &self.bytes, &self.options)
    }
}

/// Reads CSV, TSV or gettext PO.
pub(crate) fn load_table(path: &Path, options: &TableOptions) -> Result<Table, Problem> {
    table_from_bytes(path, &files::read_limited(path)?, options)
}

/// `path` tells the format, and is named in problems.
pub(crate) fn table_from_bytes(path: &Path, bytes: &[u8], options: &TableOptions) -> Result<Table, Problem> {
    let mut table = read_table(path, bytes, options).map_err(|error| error.in_file(path))?;
    files::name_file(&mut table.problems, path);
    Ok(table)
}

/// Reads SRT, WebVTT, ASS, SSA or Whisper's JSON. `encoding` names a legacy encoding.
pub(crate) fn load_subtitles(path: &Path, encoding: Option<&str>, assets: &Assets) -> Result<Subtitles, Problem> {
    let mut subtitles = read_subtitles(path, encoding, assets).map_err(|error| error.in_file(path))?;
    files::name_file(&mut subtitles.warnings, path);
    Ok(subtitles)
}

fn read_table(path: &Path, bytes: &[u8], options: &TableOptions) -> Result<Table, Problem> {
    limits::FILE_BYTES.check(bytes.len() as u64)?;
    let extension = path.extension().unwrap_or_default();
    let is_po = extension.eq_ignore_ascii_case("po") || extension.eq_ignore_ascii_case("pot");
    let encoding = match &options.encoding {
        Some(name) => Some(files::encoding_named(name)?),
        None if is_po => declared_encoding(bytes),
        None => None,
    };
    let DecodedText { text, warning } = files::decode_text(bytes, encoding)?;
    let parsed = if is_po {
        parse_po(&text, &path.file_stem().unwrap_or_default().to_string_lossy(), options)
    } else {
        parse_delimited(&text, options)
    };
    if text.contains('\0') && !parsed.as_ref().is_ok_and(|table| !table.rows.is_empty()) {
        return Err(files::nul_error());
    }
    let mut table = parsed?;
    table.problems.splice(0..0, warning);
    if table.rows.is_empty() && table.errors().next().is_none() {
        let message = "the table has no texts; check that it was saved whole";
        table
            .problems
            .push(Problem::warning(ProblemKind::MissingValue, message));
    }
    Ok(table)
}

fn read_subtitles(path: &Path, encoding: Option<&str>, assets: &Assets) -> Result<Subtitles, Problem> {
    let bytes = assets.read_limited(path)?;
    // JSON is UTF-8, but whisper.cpp writes tokens that are half a letter.
    if encoding.is_none() && Subtitles::are_json(&bytes) {
        return Subtitles::parse(&String::from_utf8_lossy(&bytes));
    }
    let encoding = encoding.map(files::encoding_named).transpose()?;
    let DecodedText { text, warning } = files::decode_text(&bytes, encoding)?;
    let parsed = Subtitles::parse(&text);
    if text.contains('\0') && !parsed.as_ref().is_ok_and(|subtitles| !subtitles.cues.is_empty()) {
        return Err(files::nul_error());
    }
    let mut subtitles = parsed?;
    subtitles.warnings.splice(0..0, warning);
    Ok(subtitles)
}

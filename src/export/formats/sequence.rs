//! A numbered PNG file for each frame.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{FormatInfo, png};
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::frame::ExportFrame;
use crate::export::output::Target;
use crate::export::run::ExportRun;
use crate::files;

pub const FORMAT: FormatInfo = FormatInfo {
    is_one_file: false,
    ..FormatInfo::new(
        "PNG sequence",
        "A numbered file for each frame, with alpha.",
        &["png"],
        write,
    )
};

fn write(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let path = target.path()?;
    let pattern = NamePattern::find(path).unwrap_or_else(|| NamePattern::after_stem(path));
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder).map_err(|error| files::write_error(folder, &error))?;
    }
    let save = |frame: &mut ExportFrame<'_>| -> Result<(), FormatError> {
        let bytes = png::encode(frame.pixels()?, run.plan.size)?;
        let path = pattern.path(path, frame.index);
        let mut file = target.create(&path)?;
        file.write_all(&bytes)
            .map_err(|error| files::write_error(&path, &error))?;
        Ok(file.commit()?)
    };
    run.each_frame(save, |_, ()| Ok(()))
        .map_err(|error| target.explain(error))
}

/// Whether a file's name has a place for a frame's number.
pub fn is_numbered(path: &Path) -> bool {
    NamePattern::find(path).is_some()
}

/// A file name around its `%d` or `%04d`.
struct NamePattern {
    before: String,
    digits: usize,
    after: String,
}

impl NamePattern {
    fn find(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.rmatch_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            // `%20d` is more likely an escaped space than a width.
            let digits = match width.as_bytes() {
                [] => 0,
                [digit @ b'1'..=b'9'] | [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
                _ => return None,
            };
            Some(Self {
                before: name[..at].to_owned(),
                digits,
                after: after.to_owned(),
            })
        })
    }

    fn after_stem(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Self {
            before: format!("{stem}_"),
            digits: 4,
            after: ".png".to_owned(),
        }
    }

    fn path(&self, beside: &Path, index: usize) -> PathBuf {
        let Self { before, digits, after } = self;
        beside.with_file_name(format!("{before}{index:0digits$}{after}"))
    }
}

//! Reading whole files, with errors that name them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::decode_unicode;
use crate::runtime::{Problem, ProblemKind, limits};

/// Reads a whole file of any size.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    read_to_end(open(path)?, path)
}

/// Reads a project, table or subtitle file, up to their size limit.
pub(crate) fn read_limited(path: &Path) -> Result<Vec<u8>, Problem> {
    let file = open(path)?;
    if let Ok(metadata) = file.metadata() {
        check_size(metadata.len(), path)?;
    }
    read_stream(file, path)
}

/// Reads a stream of unknown length, up to the size limit. `name` is for messages.
pub(crate) fn read_stream(stream: impl Read, name: &Path) -> Result<Vec<u8>, Problem> {
    let bytes = read_to_end(stream.take(limits::FILE_BYTES.most + 1), name)?;
    check_size(bytes.len() as u64, name)?;
    Ok(bytes)
}

/// Reads a file in UTF-8, or in UTF-16 with its byte order mark. Every line ending becomes LF.
pub(crate) fn read_unicode(path: &Path) -> Result<String, Problem> {
    decode_unicode(&read_limited(path)?).map_err(|error| error.in_file(path))
}

pub(crate) fn open(path: &Path) -> Result<File, Problem> {
    if path.is_dir() {
        return Err(Problem::error(ProblemKind::WrongFile, "this is a folder; name a file").in_file(path));
    }
    File::open(path).map_err(|error| unreadable(path, &error))
}

/// For a file that a project names.
#[cfg(feature = "media")]
pub(crate) fn open_ordinary(path: &Path) -> Result<File, Problem> {
    refuse_device(path)?;
    open(path)
}

/// A device or a pipe might never end.
pub(super) fn refuse_device(path: &Path) -> Result<(), Problem> {
    if path.metadata().is_ok_and(|data| !data.is_file() && !data.is_dir()) {
        return Err(Problem::error(ProblemKind::WrongFile, "this is not an ordinary file; name one").in_file(path));
    }
    Ok(())
}

/// Names the file in each problem that was found in its text.
pub(crate) fn name_file(problems: &mut Vec<Problem>, path: &Path) {
    *problems = problems.drain(..).map(|problem| problem.in_file(path)).collect();
}

pub(super) fn read_to_end(mut stream: impl Read, name: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    stream
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(name, &error))?;
    Ok(bytes)
}

fn check_size(bytes: u64, name: &Path) -> Result<(), Problem> {
    limits::FILE_BYTES.check(bytes).map_err(|error| error.in_file(name))
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let problem = match error.kind() {
        io::ErrorKind::NotFound => Problem::error(ProblemKind::MissingFile, "no such file; check the path"),
        _ => Problem::error(ProblemKind::Unreadable, format!("cannot be read: {error}")),
    };
    problem.in_file(path)
}

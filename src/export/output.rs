//! Where an export goes.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::failure::{ExportFailure, FormatError};
use crate::files::{self, AtomicFile};
use crate::runtime::{Problem, ProblemKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Output<'a> {
    File(&'a Path),
    /// Standard output. Raw frames stream to it; any other single file is sent once it is whole.
    Standard,
    /// A temporary file that is thrown away, for a rehearsal.
    Nowhere,
}

/// What a format writes to.
pub(super) struct Target<'a> {
    pub output: Output<'a>,
    /// The files that no output may replace.
    pub inputs: &'a [PathBuf],
    pub warnings: Vec<Problem>,
    /// Whether a finished file goes to `held`, and not to the output.
    pub holds_back: bool,
    pub held: Option<AtomicFile>,
}

impl<'a> Target<'a> {
    /// The output's path, for a format that makes more than one file.
    pub fn path(&self) -> Result<&'a Path, Problem> {
        match self.output {
            Output::File(path) => Ok(path),
            Output::Standard | Output::Nowhere => Err(Problem::error(
                ProblemKind::Unwritable,
                "this format is several files, so it cannot go to standard output; name a file",
            )),
        }
    }

    pub fn create(&self, path: &Path) -> Result<AtomicFile, Problem> {
        files::ensure_not_input(path, self.inputs)?;
        AtomicFile::create(path)
    }

    /// A hidden file beside the output, or a temporary one. It becomes the output only if it is committed.
    pub fn create_beside(&self) -> Result<AtomicFile, Problem> {
        match self.output {
            Output::File(path) => self.create(path),
            Output::Standard | Output::Nowhere => self.create(&temporary_path()),
        }
    }

    /// Has `write` make the one file of the output, and puts it in place if that succeeds.
    pub fn write(
        &mut self,
        write: impl FnOnce(&mut BufWriter<&mut AtomicFile>) -> Result<(), FormatError>,
    ) -> Result<(), ExportFailure> {
        let mut file = self.create_beside()?;
        write_buffered(&mut file, write).map_err(|error| self.explain(error))?;
        if self.holds_back {
            self.held = Some(file);
            return Ok(());
        }
        self.deliver(file)
    }

    /// Makes a finished file the output.
    pub fn deliver(&self, mut file: AtomicFile) -> Result<(), ExportFailure> {
        match self.output {
            Output::File(_) => Ok(file.commit()?),
            Output::Standard => send_to_standard_output(&mut file).map_err(|error| self.explain(error.into())),
            Output::Nowhere => Ok(()),
        }
    }

    /// Names the output in a failed write.
    pub fn explain(&self, error: FormatError) -> ExportFailure {
        let error = match error {
            FormatError::Write(error) => error,
            FormatError::Other(failure) => return failure,
        };
        match self.output {
            Output::File(path) => files::write_error(path, &error).into(),
            Output::Standard if error.kind() == io::ErrorKind::BrokenPipe => ExportFailure::PipeClosed,
            Output::Standard => files::write_error(Path::new("standard output"), &error).into(),
            Output::Nowhere => files::write_error(&temporary_path(), &error).into(),
        }
    }
}

fn temporary_path() -> PathBuf {
    std::env::temp_dir().join(format!("kinetype-{}", std::process::id()))
}

fn write_buffered(
    file: &mut AtomicFile,
    write: impl FnOnce(&mut BufWriter<&mut AtomicFile>) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let mut buffered = BufWriter::new(file);
    write(&mut buffered)?;
    Ok(buffered.flush()?)
}

fn send_to_standard_output(file: &mut AtomicFile) -> io::Result<()> {
    io::copy(file.written()?, &mut standard_output()?)?;
    Ok(())
}

/// Standard output without its line buffer, which would search every frame for line feeds.
pub(super) fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}

//! Running ffmpeg and ffprobe.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::thread::JoinHandle;

use crate::runtime::{Problem, ProblemKind};

/// How many of the last lines of a complaint are passed on.
const QUOTED_LINES: usize = 4;
/// A damaged film may draw a complaint for every frame, so only the last bytes are kept.
const COMPLAINT_BYTES: usize = 8192;

/// What a program prints on its standard error, read on a thread of its own so that it never has to wait.
pub(crate) struct Complaint(JoinHandle<Vec<u8>>);

/// A program whose output is read as it comes. It is ended when this is dropped.
pub(super) struct RunningReader {
    child: Child,
    output: ChildStdout,
    complaint: Option<Complaint>,
}

/// A file's name as ffmpeg takes it. The prefix keeps any name from being read as an option or a protocol.
pub(crate) fn file_name(path: &Path) -> OsString {
    let mut name = OsString::from("file:");
    name.push(path);
    name
}

/// Adds a file to read. Whatever that file names in turn, as a playlist does, can only be another file.
pub(crate) fn add_input(command: &mut Command, path: &Path) {
    command.args(["-protocol_whitelist", "file", "-i"]).arg(file_name(path));
}

/// For `ffmpeg` or `ffprobe`, which is to print nothing but errors.
pub(crate) fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command
        .args(["-hide_banner", "-loglevel", "error"])
        .stdin(Stdio::null());
    command
}

/// `mend` goes on from "install it".
pub(crate) fn cannot_start(command: &Command, error: &io::Error, mend: &str) -> Problem {
    let program = match command.get_program().to_str() {
        Some("ffmpeg") => "ffmpeg",
        _ => "ffmpeg's ffprobe",
    };
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "is not on the PATH".to_owned(),
        _ => format!("cannot be started ({error})"),
    };
    let message = format!("video needs {program}, which {cause}; install it{mend}");
    Problem::error(ProblemKind::OutsideProgram, message)
}

impl Complaint {
    pub fn of(errors: Option<ChildStderr>) -> Self {
        // The thread is not scoped, since a child of the program's could hold the pipe open.
        Self(std::thread::spawn(move || errors.map(last_bytes).unwrap_or_default()))
    }

    /// Its last lines, as one. It waits for the program to end, and is none if that printed nothing.
    pub fn last_lines(self) -> Option<String> {
        let bytes = self.0.join().unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let quoted = lines[lines.len().saturating_sub(QUOTED_LINES)..].join(" / ");
        (!quoted.is_empty()).then_some(quoted)
    }
}

fn last_bytes(mut errors: ChildStderr) -> Vec<u8> {
    let mut bytes = Vec::new();
    // Whatever came before a failed read is still worth quoting.
    while let Ok(1..) = errors.by_ref().take(COMPLAINT_BYTES as u64).read_to_end(&mut bytes) {
        bytes.drain(..bytes.len().saturating_sub(COMPLAINT_BYTES));
    }
    bytes
}

/// Lets a pipe hold more at once, so that a frame passes through it in fewer turns.
#[cfg(target_os = "linux")]
pub(crate) fn widen_pipe(pipe: &impl std::os::fd::AsRawFd) {
    // SAFETY: the descriptor is open, and a pipe that cannot grow stays as it is.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn widen_pipe<T>(_: &T) {}

impl RunningReader {
    /// If this process dies, the program ends when it next writes.
    pub fn start(mut command: Command) -> Result<Self, Problem> {
        let started = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.map_err(|error| cannot_start(&command, &error, ""))?;
        let output = child.stdout.take().expect("its output was piped");
        widen_pipe(&output);
        Ok(Self {
            complaint: Some(Complaint::of(child.stderr.take())),
            output,
            child,
        })
    }

    /// Fills `buffer` for as long as there is output, and returns how many bytes that was.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        let mut filled = 0;
        while filled < buffer.len() {
            match self.output.read(&mut buffer[filled..]) {
                Ok(count @ 1..) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        filled
    }

    pub fn output(&mut self) -> &mut impl Read {
        &mut self.output
    }

    /// Call it once the output has ended. The error is what the program said as it failed.
    pub fn finish(&mut self) -> Result<Option<String>, String> {
        let has_succeeded = self.child.wait().is_ok_and(|status| status.success());
        let complaint = self.complaint.take().and_then(Complaint::last_lines);
        if has_succeeded {
            Ok(complaint)
        } else {
            Err(complaint.unwrap_or_else(|| "it gave no reason".to_owned()))
        }
    }
}

impl Drop for RunningReader {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! Running ffmpeg and ffprobe.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::Duration;

pub(crate) use super::ffmpeg_search::{Program, choose};
use crate::files;
use crate::runtime::{Problem, ProblemKind};

/// How many of the last lines of a complaint are passed on.
const QUOTED_LINES: usize = 4;
/// A damaged film may draw a complaint for every frame, so only the last bytes are kept.
const COMPLAINT_BYTES: usize = 8192;
/// The system may scan a large program before its first run.
const VERSION_TIMEOUT: Duration = Duration::from_secs(10);
const VERSION_BYTES: u64 = 1024;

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

/// Finds the program, which is to print nothing but errors.
pub(crate) fn command(program: Program) -> Result<Command, Problem> {
    let mut command = without_console(&program.find()?);
    command.args(["-hide_banner", "-loglevel", "error"]);
    Ok(command)
}

fn without_console(file: &Path) -> Command {
    let mut command = Command::new(file);
    command.stdin(Stdio::null());
    // Windows would open a console for each child of an editor that has none.
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

pub(crate) fn cannot_start(command: &Command, error: &io::Error) -> Problem {
    let program = command.get_program().display();
    let message = format!("video needs {program}, which cannot be started ({error}); install ffmpeg again");
    Problem::error(ProblemKind::OutsideProgram, message)
}

/// The version that a file gives when it is run. It is an error if the file is no ffmpeg.
pub(crate) fn version_of(file: &Path) -> Result<String, Problem> {
    version_within(file, VERSION_TIMEOUT)
}

fn version_within(file: &Path, timeout: Duration) -> Result<String, Problem> {
    let refusal = |cause: &str| {
        let message = format!("{cause}; choose the program that is called ffmpeg{EXE_SUFFIX}");
        Problem::error(ProblemKind::WrongFile, message).in_file(file)
    };
    files::open_ordinary(file)?;
    let mut command = without_console(file);
    command.arg("-version").stdout(Stdio::piped()).stderr(Stdio::null());
    let started = command.spawn();
    let mut child = started.map_err(|error| refusal(&format!("this cannot be run ({error})")))?;
    let output = child.stdout.take().expect("its output was piped");
    let (sender, receiver) = mpsc::channel();
    // The file may be any program, and that may never print or end.
    std::thread::spawn(move || sender.send(BufReader::new(output.take(VERSION_BYTES)).lines().next()));
    let first_line = receiver.recv_timeout(timeout);
    let _ = child.kill();
    let _ = child.wait();
    let first_line = first_line.ok().flatten().and_then(Result::ok).unwrap_or_default();
    match first_line.split_whitespace().collect::<Vec<_>>()[..] {
        ["ffmpeg", "version", version, ..] => Ok(version.to_owned()),
        _ => Err(refusal("this program does not say that it is ffmpeg")),
    }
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
        let mut child = started.map_err(|error| cannot_start(&command, &error))?;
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_prints_without_end_or_prints_something_else_is_no_ffmpeg() {
        for program in ["/usr/bin/yes", "/bin/echo", "/bin/sh"] {
            let error = version_of(Path::new(program)).unwrap_err();
            assert!(error.message().contains("does not say"), "{error}");
        }
    }

    #[test]
    fn a_program_that_never_answers_is_given_up() {
        let folder = tempfile::tempdir().unwrap();
        // A shell writes it. A file that this process had open could be held by another test's child, and not run.
        let script = r"printf '#!/bin/sh\nexec sleep 600\n' >mute; chmod +x mute";
        let written = Command::new("sh").args(["-c", script]).current_dir(&folder).status();
        assert!(written.unwrap().success());
        let started = std::time::Instant::now();
        let error = version_within(&folder.path().join("mute"), Duration::from_millis(50)).unwrap_err();
        assert!(error.message().contains("does not say"), "{error}");
        assert!(started.elapsed() < Duration::from_secs(300));
    }
}

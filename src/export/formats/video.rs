//! Video, by piping raw frames to ffmpeg.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::video_codec::{Codec, OTHER_H264, PRORES_4444, VP9_WITH_ALPHA, X264};
use super::video_file::prores_version;
use super::{FormatInfo, Rehearsal, raw};
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::fraction::Fraction;
use crate::export::output::Target;
use crate::export::plan::ExportPlan;
use crate::export::run::ExportRun;
use crate::files::AtomicFile;
use crate::runtime::{Problem, ProblemKind};

pub const PRORES: FormatInfo = FormatInfo {
    rehearsal: Rehearsal::OneSmallFrame,
    ..FormatInfo::new(
        "MOV video",
        "ProRes 4444 with alpha, for video editors. Needs ffmpeg.",
        &["mov"],
        write_prores,
    )
};

pub const VP9: FormatInfo = FormatInfo {
    rehearsal: Rehearsal::OneSmallFrame,
    ..FormatInfo::new(
        "WebM video",
        "With alpha, for browsers and streaming overlays. Needs ffmpeg.",
        &["webm"],
        |run, target| target.write(|file| write(&VP9_WITH_ALPHA, run, file.get_mut())),
    )
};

pub const H264: FormatInfo = FormatInfo {
    has_alpha: false,
    needs_even_sides: true,
    rehearsal: Rehearsal::OneSmallFrame,
    ..FormatInfo::new(
        "MP4 video",
        "Plays anywhere, with no transparency. Needs ffmpeg.",
        &["mp4", "m4v"],
        write_h264,
    )
};

/// How many of the last lines of ffmpeg's complaint are passed on.
const QUOTED_LINES: usize = 4;
const POLL: Duration = Duration::from_millis(10);
/// The bit rates that an encoder is given lie within what H.264's levels allow.
const LEAST_BIT_RATE: f64 = 1e6;
const MOST_BIT_RATE: f64 = 1e8;

fn write_prores(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let mut version = None;
    target.write(|file| {
        write(&PRORES_4444, run, file.get_mut())?;
        version = prores_version(file.get_mut().written()?)?;
        Ok(())
    })?;
    // Version 0 has no alpha by Apple's rules, though ffmpeg before 7 puts it there.
    if version == Some(0) && run.plan.background.alpha < 1.0 {
        let message = "this ffmpeg writes ProRes that Apple's decoders may play with no transparency; \
                       for use on a Mac, install ffmpeg 7 or later, or write PNG frames";
        target
            .warnings
            .push(Problem::warning(ProblemKind::Approximated, message));
    }
    Ok(())
}

fn write_h264(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let write_with = |codec: &Codec| target.write(|file| write(codec, run, file.get_mut()));
    let is_ffmpegs_fault = |result: &Result<(), ExportFailure>| matches!(result, Err(ExportFailure::Problem(problem)) if problem.kind() == ProblemKind::OutsideProgram);
    let usual = write_with(&X264);
    if !is_ffmpegs_fault(&usual) {
        return usual;
    }
    let listed = listed_encoders();
    let has = |codec: &Codec| listed.split_whitespace().any(|word| word == codec.encoder);
    if has(&X264) {
        return usual;
    }
    let mut first_failure = None;
    for codec in OTHER_H264.iter().filter(|codec| has(codec)) {
        let result = write_with(codec);
        if is_ffmpegs_fault(&result) {
            first_failure.get_or_insert(result);
            continue;
        }
        result?;
        let encoder = codec.encoder;
        let message = format!("this ffmpeg has no libx264, so the video is made by {encoder}, and may be less sharp");
        target
            .warnings
            .push(Problem::warning(ProblemKind::Approximated, message));
        return Ok(());
    }
    first_failure.unwrap_or(usual)
}

/// Empty if ffmpeg does not say.
fn listed_encoders() -> String {
    let output = Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output();
    output.map_or(String::new(), |output| {
        String::from_utf8_lossy(&output.stdout).into_owned()
    })
}

fn write(codec: &Codec, run: &ExportRun<'_>, file: &mut AtomicFile) -> Result<(), FormatError> {
    let path = file.lend()?;
    let complaint = encode(command(codec, &run.plan, &path)?, codec, run)?;
    if path.metadata()?.len() == 0 {
        return Err(ffmpeg_problem("ffmpeg wrote nothing; check that `ffmpeg -version` works".to_owned()).into());
    }
    if !codec.container.is_whole(file.written()?)? {
        let cause = last_lines(&complaint).unwrap_or_else(|| "it gave no reason".to_owned());
        let message = format!("ffmpeg left the video unfinished: {cause}; check the disk's space");
        return Err(ffmpeg_problem(message).into());
    }
    Ok(())
}

fn command(codec: &Codec, plan: &ExportPlan, output: &Path) -> io::Result<Command> {
    let [width, height] = plan.size;
    let Fraction { numerator, denominator } = Fraction::nearest(plan.frames.fps, 1_000_000);
    let Codec {
        encoder,
        pixel_format,
        options,
        ..
    } = codec;
    let bit_rate = codec.bits_a_pixel.map_or(String::new(), |bits| {
        let rate = f64::from(width) * f64::from(height) * plan.frames.fps * bits;
        format!("-b:v {:.0}", rate.clamp(LEAST_BIT_RATE, MOST_BIT_RATE))
    });
    let arguments = format!(
        "-hide_banner -loglevel error -y -f rawvideo -pix_fmt rgba -video_size {width}x{height} \
         -framerate {numerator}/{denominator} -i pipe:0 \
         -vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_inp+area,format={pixel_format},\
         setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv \
         -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv \
         -fflags +bitexact -c:v {encoder} {bit_rate} {options}"
    );
    let mut command = Command::new("ffmpeg");
    command
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stderr(Stdio::piped());
    attach(&mut command, output)?;
    Ok(command)
}

/// Hands over the open file, so that ffmpeg cannot create it again after an interrupt has removed it, and has the
/// kernel end ffmpeg if this process dies.
#[cfg(target_os = "linux")]
fn attach(command: &mut Command, output: &Path) -> io::Result<()> {
    use std::os::unix::process::CommandExt;
    command
        .arg("/dev/stdout")
        .stdout(std::fs::File::options().write(true).open(output)?);
    // SAFETY: `prctl` is a plain system call, which is safe between fork and exec.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
    Ok(())
}

/// If this process dies, ffmpeg ends when its input does.
#[cfg(not(target_os = "linux"))]
fn attach(command: &mut Command, output: &Path) -> io::Result<()> {
    // The prefix keeps any name from being read as an option or a protocol.
    let mut name = std::ffi::OsString::from("file:");
    name.push(output);
    command.arg(name).stdout(Stdio::null());
    Ok(())
}

/// Returns what ffmpeg printed.
fn encode(mut command: Command, codec: &Codec, run: &ExportRun<'_>) -> Result<String, FormatError> {
    let mut child = command.spawn().map_err(|error| cannot_start(&error))?;
    let input = child.stdin.take();
    let errors = child.stderr.take();
    // Not scoped: a child of ffmpeg's could hold the pipe open after a cancel.
    let complaint = std::thread::spawn(move || errors.map(read_complaint).unwrap_or_default());
    let (fed, status) = std::thread::scope(|scope| {
        let watching = scope.spawn(|| wait(&mut child, run));
        let fed = input.map_or(Ok(()), |input| feed(input, codec, run));
        let status = watching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        (fed, status)
    });
    run.check_cancel()?;
    let status = status?;
    match fed {
        Ok(()) if status.success() => Ok(complaint.join().unwrap_or_default()),
        Err(error @ FormatError::Other(_)) => Err(error),
        _ => Err(failed(codec, status, &complaint.join().unwrap_or_default()).into()),
    }
}

fn read_complaint(mut errors: ChildStderr) -> String {
    let mut bytes = Vec::new();
    // Whatever came before a failed read is still worth quoting.
    let _ = errors.read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Waits for ffmpeg to end, and ends it on a cancel, which also frees a write that it has stopped reading.
fn wait(child: &mut Child, run: &ExportRun<'_>) -> io::Result<ExitStatus> {
    while child.try_wait()?.is_none() {
        if run.check_cancel().is_err() {
            child.kill()?;
        }
        std::thread::sleep(POLL);
    }
    child.wait()
}

fn feed(mut input: ChildStdin, codec: &Codec, run: &ExportRun<'_>) -> Result<(), FormatError> {
    if !codec.shares_chroma || run.plan.background.alpha > 0.0 {
        return raw::stream(run, &mut input);
    }
    let width = run.plan.size[0] as usize;
    run.each_frame(
        |frame| Ok(with_colors_spread(frame.pixels()?, width)),
        |_, pixels| Ok(input.write_all(&pixels)?),
    )
}

/// Gives the transparent pixels of each 2 by 2 block the colour of its most opaque one. The block shares its chroma,
/// and their black would grey the edges of coloured text.
fn with_colors_spread(rgba: &[u8], width: usize) -> Vec<u8> {
    let alpha_of = |[.., alpha]: &[u8; 4]| *alpha;
    let mut pixels = rgba.as_chunks::<4>().0.to_vec();
    for two_rows in pixels
        .chunks_mut(2 * width)
        .filter(|rows| rows.iter().any(|pixel| alpha_of(pixel) > 0))
    {
        // An odd last row or column stands in for the missing one.
        let below = two_rows.len() - width;
        for left in (0..width).step_by(2) {
            let right = (left + 1).min(width - 1);
            let block = [left, right, below + left, below + right];
            let [red, green, blue, _] = block
                .map(|at| two_rows[at])
                .into_iter()
                .max_by_key(alpha_of)
                .unwrap_or_default();
            for at in block {
                if alpha_of(&two_rows[at]) == 0 {
                    two_rows[at] = [red, green, blue, 0];
                }
            }
        }
    }
    pixels.into_flattened()
}

fn cannot_start(error: &io::Error) -> Problem {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "is not on the PATH".to_owned(),
        _ => format!("cannot be started ({error})"),
    };
    ffmpeg_problem(format!(
        "video needs ffmpeg, which {cause}; install it, or write .gif, .apng, .webp or PNG frames"
    ))
}

fn last_lines(complaint: &str) -> Option<String> {
    let lines: Vec<&str> = complaint
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let quoted = lines[lines.len().saturating_sub(QUOTED_LINES)..].join(" / ");
    (!quoted.is_empty()).then_some(quoted)
}

fn failed(codec: &Codec, status: ExitStatus, complaint: &str) -> Problem {
    let cause = last_lines(complaint).unwrap_or_else(|| "it stopped early".to_owned());
    let encoder = codec.encoder;
    ffmpeg_problem(format!(
        "ffmpeg failed ({status}): {cause}; check the disk's space, and that ffmpeg has {encoder}"
    ))
}

fn ffmpeg_problem(message: String) -> Problem {
    Problem::error(ProblemKind::OutsideProgram, message)
}

//! Video, by piping raw frames to ffmpeg.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use super::video_codec::{Codec, OTHER_H264, PRORES_4444, VP9_WITH_ALPHA, X264};
use super::video_feed::Feed;
use super::video_file::prores_version;
use super::{FormatInfo, Holds, Loss, Rehearsal};
use crate::export::failure::{ExportFailure, FormatError};
use crate::export::fraction::Fraction;
use crate::export::output::Target;
use crate::export::plan::ExportPlan;
use crate::export::run::ExportRun;
use crate::files::AtomicFile;
use crate::media::SAMPLE_RATE;
use crate::media::ffmpeg::{self, Complaint, Program};
use crate::runtime::{Problem, ProblemKind};

pub const PRORES: FormatInfo = FormatInfo {
    holds: Holds::PicturesAndSound,
    loss: Loss::Always,
    rehearsal: Rehearsal::OneSmallFrame,
    ..FormatInfo::new(
        "MOV video",
        "ProRes 4444 with alpha, for video editors. Needs ffmpeg.",
        &["mov"],
        write_prores,
    )
};

pub const VP9: FormatInfo = FormatInfo {
    holds: Holds::PicturesAndSound,
    loss: Loss::Always,
    rehearsal: Rehearsal::OneSmallFrame,
    ..FormatInfo::new(
        "WebM video",
        "With alpha, for browsers and streaming overlays. Needs ffmpeg.",
        &["webm"],
        write_webm,
    )
};

pub const H264: FormatInfo = FormatInfo {
    has_alpha: false,
    needs_even_sides: true,
    holds: Holds::PicturesAndSound,
    loss: Loss::Always,
    rehearsal: Rehearsal::OneSmallFrame,
    ..FormatInfo::new(
        "MP4 video",
        "Plays anywhere, with no transparency. Needs ffmpeg.",
        &["mp4", "m4v"],
        write_h264,
    )
};

const POLL: Duration = Duration::from_millis(10);

fn write_prores(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let sound = mixed_sound(run, target)?;
    let mut version = None;
    target.write(|file| {
        write(&PRORES_4444, run, sound.as_ref(), file.get_mut())?;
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

fn write_webm(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let sound = mixed_sound(run, target)?;
    target.write(|file| write(&VP9_WITH_ALPHA, run, sound.as_ref(), file.get_mut()))
}

fn write_h264(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<(), ExportFailure> {
    let sound = mixed_sound(run, target)?;
    let mut write_with = |codec: &Codec| target.write(|file| write(codec, run, sound.as_ref(), file.get_mut()));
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
    let Ok(mut command) = ffmpeg::command(Program::Ffmpeg) else {
        return String::new();
    };
    command.arg("-encoders").output().map_or(String::new(), |output| {
        String::from_utf8_lossy(&output.stdout).into_owned()
    })
}

/// The mix as raw samples, in a file that goes when this is dropped. ffmpeg's one pipe is taken by the frames.
struct MixedSound {
    _file: AtomicFile,
    path: PathBuf,
}

/// None for an export with no sound.
fn mixed_sound(run: &ExportRun<'_>, target: &mut Target<'_>) -> Result<Option<MixedSound>, ExportFailure> {
    if run.footage.sounds().is_empty() {
        return Ok(None);
    }
    let mut file = target.create_beside()?;
    let write = |samples: &[i16]| Ok(file.write_all(bytemuck::cast_slice(samples))?);
    let warnings = run.each_second_of_sound(run.plan.frames.length(), write);
    target.warnings.extend(warnings.map_err(|error| target.explain(error))?);
    let path = file.lend().map_err(|error| target.explain(error.into()))?;
    Ok(Some(MixedSound { _file: file, path }))
}

fn write(
    codec: &Codec,
    run: &ExportRun<'_>,
    sound: Option<&MixedSound>,
    file: &mut AtomicFile,
) -> Result<(), FormatError> {
    let path = file.lend()?;
    let feed = Feed::for_run(run, codec);
    let mut command = command(codec, &run.plan, feed, sound)?;
    attach(&mut command, &path)?;
    let complaint = encode(command, codec, feed, run)?;
    if path.metadata()?.len() == 0 {
        return Err(ffmpeg_problem("ffmpeg wrote nothing; check that `ffmpeg -version` works".to_owned()).into());
    }
    if !codec.container.is_whole(file.written()?)? {
        let cause = complaint.unwrap_or_else(|| "it gave no reason".to_owned());
        let message = format!("ffmpeg left the video unfinished: {cause}; check the disk's space");
        return Err(ffmpeg_problem(message).into());
    }
    Ok(())
}

fn command(codec: &Codec, plan: &ExportPlan, feed: Feed<'_>, sound: Option<&MixedSound>) -> Result<Command, Problem> {
    let [width, height] = plan.size;
    let Fraction { numerator, denominator } = Fraction::nearest(plan.frames.fps, 1_000_000);
    let Codec {
        encoder,
        pixel_format,
        options,
        ..
    } = codec;
    let quality = codec.quality_options(plan);
    let with_other_formats = |message: &str| format!("{message}; .gif, .apng, .webp and PNG frames need no ffmpeg");
    let mut command = ffmpeg::command(Program::Ffmpeg).map_err(|problem| problem.reworded(with_other_formats))?;
    let frames = format!(
        "-y -f rawvideo -pix_fmt {} -video_size {width}x{height} -framerate {numerator}/{denominator} -i pipe:0",
        feed.pixel_format()
    );
    command.args(frames.split_whitespace());
    if let Some(sound) = sound {
        command.args(format!("-f s16le -ar {SAMPLE_RATE} -ac 2").split_whitespace());
        ffmpeg::add_input(&mut command, &sound.path);
        command.args(codec.sound_options(plan).split_whitespace());
    }
    let encoding = format!(
        "-vf {}format={pixel_format},setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv \
         -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv \
         -fflags +bitexact -c:v {encoder} {quality} {options}",
        feed.filters()
    );
    command.args(encoding.split_whitespace());
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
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
    command.arg(ffmpeg::file_name(output)).stdout(Stdio::null());
    Ok(())
}

/// Returns the last of what ffmpeg printed.
fn encode(
    mut command: Command,
    codec: &Codec,
    feed: Feed<'_>,
    run: &ExportRun<'_>,
) -> Result<Option<String>, FormatError> {
    let mut child = command
        .spawn()
        .map_err(|error| ffmpeg::cannot_start(&command, &error))?;
    let input = child.stdin.take().inspect(ffmpeg::widen_pipe);
    let complaint = Complaint::of(child.stderr.take());
    let (fed, status) = std::thread::scope(|scope| {
        let watching = scope.spawn(|| wait(&mut child, run));
        let fed = input.map_or(Ok(()), |mut input| feed.write(run, codec, &mut input));
        let status = watching.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        (fed, status)
    });
    run.check_cancel()?;
    let status = status?;
    match fed {
        Ok(()) if status.success() => Ok(complaint.last_lines()),
        Err(error @ FormatError::Other(_)) => Err(error),
        _ => Err(failed(codec, status, complaint.last_lines()).into()),
    }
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

fn failed(codec: &Codec, status: ExitStatus, complaint: Option<String>) -> Problem {
    let cause = complaint.unwrap_or_else(|| "it stopped early".to_owned());
    let encoder = codec.encoder;
    ffmpeg_problem(format!(
        "ffmpeg failed ({status}): {cause}; check the disk's space, and that ffmpeg has {encoder}"
    ))
}

fn ffmpeg_problem(message: String) -> Problem {
    Problem::error(ProblemKind::OutsideProgram, message)
}

//! What ffprobe says of a video.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::clips::VideoInfo;
use super::ffmpeg::{self, Program, RunningReader};
use super::known_files::KnownFiles;
use crate::files::{self, Assets};
use crate::runtime::{Problem, ProblemKind, limits};

/// A clip with no colour matrix and more rows than this is taken to be high definition, as players take it.
const MOST_STANDARD_ROWS: u64 = 576;
/// The rates that cameras aim at. A clip whose frames come unevenly gets the nearest.
const USUAL_RATES: [f64; 12] = [10.0, 12.0, 15.0, 20.0, 24.0, 25.0, 30.0, 48.0, 50.0, 60.0, 100.0, 120.0];
const UNKNOWN_RATE: f64 = 30.0;
/// As for any time in a project.
const LONGEST: f64 = 1e8;

pub(crate) fn video_info(path: &Path) -> Result<Arc<VideoInfo>, Problem> {
    static KNOWN: KnownFiles<Arc<VideoInfo>> = KnownFiles::new();
    KNOWN.get(path, &Assets::default(), || probe(path).map(Arc::new))
}

fn unreadable(cause: &str) -> Problem {
    let message = format!("this cannot be read as a video ({cause}); choose another file, or save it again");
    Problem::error(ProblemKind::Damaged, message)
}

fn start_ffprobe(path: &Path, questions: &[&str]) -> Result<RunningReader, Problem> {
    let mut command = ffmpeg::command(Program::Ffprobe)?;
    command.args(questions);
    ffmpeg::add_input(&mut command, path);
    RunningReader::start(command)
}

fn probe(path: &Path) -> Result<VideoInfo, Problem> {
    files::open_ordinary(path)?;
    let mut ffprobe = start_ffprobe(path, &["-show_streams", "-show_format", "-of", "json"])?;
    let mut answer = Vec::new();
    let read = std::io::copy(ffprobe.output(), &mut answer);
    let name = format!("{}: ", ffmpeg::file_name(path).display());
    ffprobe
        .finish()
        .map_err(|cause| unreadable(&cause.replace(&name, "")))?;
    read.map_err(|error| unreadable(&error.to_string()))?;
    let answer: Value = serde_json::from_str(&String::from_utf8_lossy(&answer)).unwrap_or_default();

    let streams = || answer["streams"].as_array().into_iter().flatten();
    let is_picture = |stream: &&Value| stream["codec_type"] == "video" && stream["disposition"]["attached_pic"] != 1;
    let Some(video) = streams().find(is_picture) else {
        let message = "this has no pictures; use it as a \"sound\", or choose a video";
        return Err(Problem::error(ProblemKind::WrongFile, message));
    };
    let stream = video["index"].as_u64().unwrap_or_default();
    let fps = frame_rate(video);
    let has_alpha_track = video["tags"]["alpha_mode"] == "1" || video["tags"]["ALPHA_MODE"] == "1";
    let pixel_format = video["pix_fmt"].as_str().unwrap_or_default();
    let names_no_matrix = video["color_space"].as_str().is_none_or(|name| name == "unknown");
    let rows = video["height"].as_u64().unwrap_or_default();
    Ok(VideoInfo {
        size: shown_size(video)?,
        fps,
        length: length_of(path, video, &answer["format"], fps)?,
        has_sound: streams().any(|stream| stream["codec_type"] == "audio"),
        has_alpha: has_alpha_track
            || !["yuv4", "yuvj", "nv", "gray"]
                .iter()
                .any(|kind| pixel_format.starts_with(kind)),
        is_hdr: video["color_transfer"] == "smpte2084" || video["color_transfer"] == "arib-std-b67",
        stream,
        // ffmpeg's own decoders of these two drop the alpha.
        decoder: match video["codec_name"].as_str() {
            Some("vp9") if has_alpha_track => Some("libvpx-vp9"),
            Some("vp8") if has_alpha_track => Some("libvpx"),
            _ => None,
        },
        assumed_matrix: names_no_matrix.then_some(if rows > MOST_STANDARD_ROWS { "bt709" } else { "bt601" }),
    })
}

/// ffprobe writes most numbers as text.
fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

/// Such as `30000/1001` or `4:3`. None unless it is above 0.
fn ratio(value: &Value) -> Option<f64> {
    let (above, below) = value.as_str()?.split_once(['/', ':'])?;
    let ratio = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
    (ratio > 0.0 && ratio.is_finite()).then_some(ratio)
}

fn shown_size(video: &Value) -> Result<[u32; 2], Problem> {
    let width = number(&video["width"]).unwrap_or(0.0) * ratio(&video["sample_aspect_ratio"]).unwrap_or(1.0);
    let mut size = [width, number(&video["height"]).unwrap_or(0.0)].map(|side| side.round() as u32);
    if size.contains(&0) {
        return Err(unreadable("its pictures have no size"));
    }
    limits::SIDE.check(size[0].max(size[1]).into())?;
    let mut side_data = video["side_data_list"].as_array().into_iter().flatten();
    let degrees = side_data.find_map(|data| number(&data["rotation"]));
    if degrees.is_some_and(|degrees| degrees.round().rem_euclid(180.0) == 90.0) {
        size.reverse();
    }
    Ok(size)
}

fn frame_rate(video: &Value) -> f64 {
    let sensible = |field: &str| ratio(&video[field]).filter(|rate| (0.1..=240.0).contains(rate));
    match (sensible("r_frame_rate"), sensible("avg_frame_rate")) {
        // A phone drops frames from the rate that it aims at.
        (Some(aimed), Some(mean)) if mean < aimed * 1.001 && mean > aimed * 0.55 => aimed,
        (_, Some(mean)) => {
            let nearest = USUAL_RATES
                .into_iter()
                .min_by(|a, b| (a - mean).abs().total_cmp(&(b - mean).abs()));
            nearest.unwrap_or(mean)
        }
        (aimed, None) => aimed.unwrap_or(UNKNOWN_RATE),
    }
}

/// From the start of the file until its pictures end.
fn length_of(path: &Path, video: &Value, file: &Value, fps: f64) -> Result<f64, Problem> {
    let file_start = number(&file["start_time"]).unwrap_or(0.0);
    let own_start = number(&video["start_time"]).unwrap_or(file_start);
    // Matroska gives the time at which a stream ends, as hours, minutes and seconds.
    let tagged_end = video["tags"]["DURATION"].as_str().and_then(|clock| {
        let mut parts = clock.split(':').map(|part| part.parse::<f64>().ok());
        parts.try_fold(0.0, |seconds, part| Some(seconds * 60.0 + part?))
    });
    let stated_end = (number(&video["duration"]).map(|seconds| own_start + seconds))
        .or(tagged_end)
        .or(number(&file["duration"]).map(|seconds| file_start + seconds));
    let end = match stated_end {
        Some(end) => end,
        None => last_packet_time(path, &video["index"].to_string())? + 1.0 / fps,
    };
    let length = end - file_start;
    if !(length > 0.0 && length <= LONGEST) {
        return Err(unreadable("it has no length"));
    }
    Ok(length)
}

/// For a file that does not say how long it is, as a browser's recording does not.
fn last_packet_time(path: &Path, stream: &str) -> Result<f64, Problem> {
    let questions = [
        "-select_streams",
        stream,
        "-show_entries",
        "packet=pts_time",
        "-of",
        "csv=p=0",
    ];
    let mut ffprobe = start_ffprobe(path, &questions)?;
    let lines = BufReader::new(ffprobe.output()).lines().map_while(Result::ok);
    let times = lines.filter_map(|line| line.trim_end_matches(',').parse().ok());
    Ok(times.fold(f64::NEG_INFINITY, f64::max))
}

//! Files of sound and footage, and their places in a scene's time.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::files::Assets;
use crate::runtime::{Interval, Point, Problem, ProblemKind, Rect, TIME_EPSILON};

const USE_VIDEO: &str = "MP4, MOV and WebM carry everything";
const MOST_LISTED: usize = 4;

/// A file that has sound.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SoundSource {
    pub path: PathBuf,
    pub assets: Assets,
    /// Whether it is the sound of a video, which ffmpeg reads.
    pub is_footage: bool,
}

impl SoundSource {
    /// For a file that is only sound.
    pub fn of_file(path: PathBuf, assets: &Assets) -> Self {
        Self {
            path,
            assets: assets.clone(),
            is_footage: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SoundInfo {
    /// In seconds.
    pub length: f64,
    pub is_silent: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VideoInfo {
    /// As it is meant to be seen: upright, and with square pixels.
    pub size: [u32; 2],
    pub fps: f64,
    /// In seconds.
    pub length: f64,
    pub has_sound: bool,
    pub has_alpha: bool,
    pub is_hdr: bool,
    /// The place of its pictures among the file's streams.
    pub stream: u64,
    /// What ffmpeg must be told to decode it with, where its own choice would not do.
    pub decoder: Option<&'static str>,
    /// The colour matrix to take it to have, where it names none.
    pub assumed_matrix: Option<&'static str>,
}

/// A sound as it plays in a scene.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SoundClip {
    pub source: SoundSource,
    /// In scene time. Its fades count from these ends.
    pub times: Interval,
    /// When it stops, which is sooner where the scene that it is in ends first.
    pub cut: f64,
    /// Seconds of the file that are skipped.
    pub from: f64,
    /// 2 plays twice as fast, and so an octave higher.
    pub pitch: f32,
    pub volume: f32,
    pub fade_in: f64,
    pub fade_out: f64,
}

/// A video as it plays in a scene.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VideoClip {
    /// Its place among all of the baked scene's items.
    pub item: u32,
    pub path: PathBuf,
    pub info: Arc<VideoInfo>,
    /// In scene time.
    pub times: Interval,
    /// Seconds of the file that are skipped.
    pub from: f64,
    /// The width and height that it covers at rest, on the outermost canvas.
    pub shown_size: Point,
    /// Whether only its middle shows, in the shape of `shown_size`.
    pub is_cropped: bool,
    /// Where it lies on the canvas, if nothing is ever under it and nothing changes how it looks.
    pub as_backdrop: Option<Rect>,
}

/// The names of the files that a scene plays, for saying what an output leaves out.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MediaNames {
    pub sounds: BTreeSet<String>,
    pub videos: BTreeSet<String>,
}

impl MediaNames {
    pub fn new(sounds: &[SoundClip], videos: &[VideoClip]) -> Self {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            sounds: sounds.iter().map(|clip| name_of(&clip.source.path)).collect(),
            videos: videos.iter().map(|clip| name_of(&clip.path)).collect(),
        }
    }

    /// For an output that has neither sound nor video. None if nothing is lost.
    pub fn left_out_of(&self, output: &str) -> Option<Problem> {
        let names = listed(self.sounds.union(&self.videos))?;
        let message = format!("{output} carries no sound or video, so it leaves out {names}; {USE_VIDEO}");
        Some(Problem::warning(ProblemKind::Approximated, message))
    }

    pub fn sound_left_out_of(&self, output: &str) -> Option<Problem> {
        let names = listed(self.sounds.iter())?;
        let message = format!("{output} carries no sound, so it leaves out that of {names}; {USE_VIDEO}");
        Some(Problem::warning(ProblemKind::Approximated, message))
    }
}

/// None if there are none.
fn listed<'a>(mut names: impl Iterator<Item = &'a String>) -> Option<String> {
    let first: Vec<&str> = names.by_ref().take(MOST_LISTED).map(String::as_str).collect();
    let others = if names.next().is_some() { " and others" } else { "" };
    (!first.is_empty()).then(|| format!("{}{others}", first.join(", ")))
}

impl SoundClip {
    /// All of a sound, with no fades.
    pub fn whole(source: SoundSource, times: Interval) -> Self {
        Self {
            source,
            times,
            cut: times.end,
            from: 0.0,
            pitch: 1.0,
            volume: 1.0,
            fade_in: 0.0,
            fade_out: 0.0,
        }
    }

    /// What it is multiplied by at a scene time.
    pub fn gain_at(&self, time: f64) -> f32 {
        let share = |seconds: f64, fade: f64| if seconds < fade { (seconds / fade).max(0.0) } else { 1.0 };
        let faded = share(time - self.times.start, self.fade_in) * share(self.times.end - time, self.fade_out);
        self.volume * faded as f32
    }
}

impl VideoClip {
    pub fn is_on_screen(&self, time: f64) -> bool {
        (self.times.start..self.times.end).contains(&(time + TIME_EPSILON))
    }

    /// Seconds into the file, at a scene time.
    pub fn own_time(&self, time: f64) -> f64 {
        time - self.times.start + self.from
    }
}

//! The file that a sound, video or captions item plays.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::links::ItemList;
use super::timing::ItemSpan;
use crate::bake::scene_media::{left_out, sound_length, sound_source};
use crate::content::CuePages;
use crate::files::IS_SMALL_BAKER;
use crate::media::{self, SoundSource, VideoInfo};
use crate::project::{Item, ItemContent, Project, Reveal, same_name};
use crate::runtime::{FieldPath, Interval, Problem, ProblemKind, suggestion_or};

/// An item whose file cannot be read lasts this many seconds, so that it can be found and given another.
const UNKNOWN_LENGTH: f64 = 1.0;

#[derive(Clone)]
pub(super) struct ItemFile {
    pub content: FileContent,
    /// The seconds that it plays for, if the item gives no end.
    pub length: f64,
    /// The seconds of all of the file, if it can be read.
    pub whole_length: Option<f64>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone)]
pub(super) enum FileContent {
    Unreadable,
    Sound(SoundSource),
    Video(PathBuf, Arc<VideoInfo>),
    Captions(Arc<CuePages>),
}

impl ItemFile {
    /// None for an item that plays no file. `known_pages` are used again if they are of the same cues.
    pub fn open(project: &Project, item: &Item, known_pages: Option<&Arc<CuePages>>) -> Option<Self> {
        let mut warnings = Vec::new();
        let opened = match item.contents().next()? {
            ItemContent::Sound(name) => {
                let source = sound_source(project, name);
                sound_length(&source, &mut warnings).map(|length| (FileContent::Sound(source), length))
            }
            ItemContent::Video(name) => open_video(project, project.resolve(name), &mut warnings),
            ItemContent::Captions(_) if IS_SMALL_BAKER => None,
            ItemContent::Captions(_) => open_captions(project, item, known_pages, &mut warnings),
            _ => return None,
        };
        let whole_length = opened.as_ref().map(|(_, length)| *length);
        let (content, length) = match opened {
            Some((content, length)) => (content, (length - item.from).max(0.0)),
            None => (FileContent::Unreadable, UNKNOWN_LENGTH),
        };
        Some(Self {
            content,
            length,
            whole_length,
            warnings,
        })
    }

    pub fn sound(&self, project: &Project) -> Option<SoundSource> {
        match &self.content {
            FileContent::Sound(source) => Some(source.clone()),
            FileContent::Video(path, info) if info.has_sound => Some(SoundSource {
                path: path.clone(),
                assets: project.assets.clone(),
                is_footage: true,
            }),
            _ => None,
        }
    }
}

fn open_video(project: &Project, path: PathBuf, warnings: &mut Vec<Problem>) -> Option<(FileContent, f64)> {
    // Only ffmpeg reads footage, and only from the disk.
    let info = if project.assets.is_disk() {
        media::video_info(&path)
    } else {
        let message = "video is not read from a pack or from a host's files; use the project's own file";
        Err(Problem::error(ProblemKind::Unreadable, message).in_file(&path))
    };
    let info = info
        .map_err(|error| warnings.push(left_out(error, "the video is")))
        .ok()?;
    if info.is_hdr {
        let message = "this video is HDR, so its colours come out pale; save a copy of it as SDR";
        warnings.push(Problem::warning(ProblemKind::Approximated, message).in_file(&path));
    }
    let length = info.length;
    Some((FileContent::Video(path, info), length))
}

fn open_captions(
    project: &Project,
    item: &Item,
    known_pages: Option<&Arc<CuePages>>,
    warnings: &mut Vec<Problem>,
) -> Option<(FileContent, f64)> {
    let subtitles = project.subtitles_of(item)?;
    let subtitles = subtitles
        .map_err(|error| warnings.push(left_out(error, "the captions are")))
        .ok()?;
    warnings.extend_from_slice(&subtitles.warnings);
    let pages = match known_pages {
        Some(known) if known.is_of(&subtitles, item.words) => known.clone(),
        _ => Arc::new(CuePages::new(subtitles, item.words)),
    };
    let length = pages.end();
    Some((FileContent::Captions(pages), length))
}

/// The items of one scene, with their times and their files.
#[derive(Clone, Copy)]
pub(super) struct Voices<'a> {
    pub project: &'a Project,
    pub list: ItemList<'a>,
    pub spans: &'a [ItemSpan],
    pub files: &'a HashMap<usize, ItemFile>,
}

impl Voices<'_> {
    /// The scene times in which the voice of a reveal speaks, if it has one that does. `owner` leads to what has it.
    pub fn of(&self, reveal: Option<&Reveal>, owner: impl FnOnce() -> FieldPath) -> Result<Option<Interval>, Problem> {
        let Some(name) = reveal.and_then(|reveal| reveal.voice.as_ref()) else {
            return Ok(None);
        };
        let times = self.speaking_times(name);
        times.map_err(|error| error.at(owner().field("reveal").field("voice")))
    }

    fn speaking_times(&self, name: &str) -> Result<Option<Interval>, Problem> {
        let items = self.list.items;
        let can_speak = |item: &Item| item.sound.is_some() || item.video.is_some();
        let Some(index) = items
            .iter()
            .position(|item| can_speak(item) && same_name(&item.name, name))
        else {
            let names = items.iter().filter(|item| can_speak(item)).map(|item| &item.name);
            return Err(unknown_voice(name, names));
        };
        let source = self.files.get(&index).and_then(|file| file.sound(self.project));
        let start = self.spans[index].start;
        let (Some(source), Some(end)) = (source, self.spans[index].end) else {
            return Ok(None);
        };
        let from = items[index].from;
        // The item itself warns of a file that cannot be read.
        let voiced = media::voiced_part(&source, Interval::new(from, from + end - start)).unwrap_or_default();
        Ok(voiced.map(|voiced| Interval::new(voiced.start - from + start, voiced.end - from + start)))
    }
}

/// `known` are the names of the items that could speak.
pub(in crate::bake) fn unknown_voice<'a>(name: &str, known: impl IntoIterator<Item = &'a String>) -> Problem {
    let mend = suggestion_or(name, known, "give a sound item that name");
    let message = format!("the reveal follows the voice \"{name}\", but no sound or video item is called that{mend}");
    Problem::error(ProblemKind::UnknownName, message)
}

//! The kinds of file that an item can play.

use std::path::Path;

use serde_json::Value;

use crate::files;
use crate::project::Item;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MediaKind {
    Sound,
    Video,
    Captions,
}

impl MediaKind {
    /// With the file as the item names it. None for an item that plays no file.
    pub fn of_item(item: &Item) -> Option<(Self, &str)> {
        let fields = [
            (Self::Sound, &item.sound),
            (Self::Video, &item.video),
            (Self::Captions, &item.captions),
        ];
        fields
            .into_iter()
            .find_map(|(kind, file)| Some((kind, file.as_deref()?)))
    }

    /// By its name, and for JSON by what it holds.
    pub(super) fn of_file(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_string_lossy().to_lowercase();
        if extension == "json" {
            return is_transcript(path).then_some(Self::Captions);
        }
        let kinds = [Self::Sound, Self::Video, Self::Captions];
        kinds
            .into_iter()
            .find(|kind| kind.extensions().contains(&extension.as_str()))
    }

    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            // Opus is listed so that it is refused as a sound, with the reason.
            Self::Sound => &["wav", "mp3", "ogg", "oga", "flac", "aac", "m4a", "opus"],
            Self::Video => &[
                "mp4", "m4v", "mov", "webm", "mkv", "avi", "mpg", "mpeg", "mts", "m2ts", "ogv", "wmv", "flv", "gif",
            ],
            Self::Captions => &["srt", "vtt", "ass", "ssa", "json"],
        }
    }

    /// What follows "cannot be used as".
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Sound => "a sound",
            Self::Video => "a video",
            Self::Captions => "captions",
        }
    }

    /// Has an item play another file.
    pub(super) fn give_file(self, item: &mut Item, file: String) {
        match self {
            Self::Sound => item.sound = Some(file),
            Self::Video => item.video = Some(file),
            Self::Captions => {
                item.captions = Some(file);
                item.subtitles = None;
            }
        }
    }
}

/// Whether a JSON file is a speech recogniser's, and not a project or a blueprint.
fn is_transcript(path: &Path) -> bool {
    const LISTS: [&str; 2] = ["segments", "transcription"];
    let Ok(text) = files::read_unicode(path) else {
        return false;
    };
    match serde_json::from_str::<Value>(&text) {
        Ok(value) => {
            let has_list = value.is_array() || LISTS.iter().any(|list| value.get(list).is_some());
            has_list && value.get("scenes").is_none()
        }
        Err(_) => {
            let has_field = |name: &str| text.contains(&format!("\"{name}\":"));
            LISTS.into_iter().any(has_field) && !has_field("scenes")
        }
    }
}

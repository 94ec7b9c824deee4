//! Why a file is wanted, and which files suit.

use std::path::{Path, PathBuf};

use super::media_kind::MediaKind;
use super::template_form::TemplateForm;
use super::wording::file_name;
use crate::project::samples::SampleProject;

const PROJECT_ENDING: &str = ".kinetype.json";
const BLUEPRINT_ENDING: &str = ".blueprint.json";

/// Something that closes the open project.
#[derive(Clone)]
pub(crate) enum Departure {
    New,
    /// A new project that says these words, perhaps in a bundled look.
    OwnWords {
        words: String,
        look: Option<&'static str>,
    },
    /// A new project that plays this file.
    NewWith(MediaKind, PathBuf),
    /// Open a file that is yet to be picked.
    Choose,
    Open(PathBuf),
    Sample(&'static SampleProject),
    Template(TemplateForm),
    Quit,
}

/// Why a file is wanted.
#[derive(Clone)]
pub(crate) enum FilePurpose {
    OpenProject,
    SaveProject(Option<Departure>),
    /// A new font, or another file for the one at this index.
    Font(Option<usize>),
    /// A new image, or another file for the one of this name.
    Image(Option<String>),
    /// An image to show as a new item.
    ImageItem,
    /// An image for the template that is being filled in.
    Logo,
    /// An image to put in the text.
    ImageAtCaret,
    /// A file for a new item to play, or another for the item at this index.
    Media(MediaKind, Option<usize>),
    /// Another file for the project's sound of this name.
    Sound(String),
    /// A sound to put in the text.
    SoundAtCaret,
    /// A typing sound for the edited text, perhaps only for these characters.
    TypingSound(Option<String>),
    LinkBlueprint,
    SaveBlueprint(String),
    Table,
    /// A table whose rows are all to be exported.
    ExportedTable,
    Subtitles,
    Export,
    ExportFolder,
    Ffmpeg,
}

impl FilePurpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::OpenProject => "Open a project",
            Self::SaveProject(_) => "Save the project",
            Self::Font(_) => "Choose a font",
            Self::Image(_) | Self::ImageAtCaret => "Choose an image",
            Self::Logo => "Choose a logo",
            Self::ImageItem => "Add an image",
            Self::LinkBlueprint => "Link a blueprint file",
            Self::Table => "Preview a string table",
            Self::Media(MediaKind::Sound, _) | Self::Sound(_) | Self::SoundAtCaret | Self::TypingSound(_) => {
                "Choose a sound"
            }
            Self::Media(MediaKind::Video, _) => "Choose a video",
            Self::Subtitles | Self::Media(MediaKind::Captions, _) => "Choose a subtitle file",
            Self::ExportedTable => "Choose a string table",
            Self::Export => "Export to",
            Self::ExportFolder => "Export to a folder",
            Self::SaveBlueprint(_) => "Save the blueprint to its own file",
            Self::Ffmpeg => "Choose the ffmpeg program",
        }
    }

    /// None for an export, whose format decides, and where any file may suit.
    pub fn extensions(&self) -> &'static [&'static str] {
        match self {
            Self::Font(_) => &["ttf", "otf", "ttc", "otc", "woff", "woff2"],
            Self::Image(_) | Self::ImageItem | Self::Logo | Self::ImageAtCaret => {
                &["png", "jpg", "jpeg", "webp", "svg"]
            }
            Self::Table | Self::ExportedTable => &["csv", "tsv", "po"],
            Self::Subtitles => MediaKind::Captions.extensions(),
            Self::Sound(_) | Self::SoundAtCaret | Self::TypingSound(_) => MediaKind::Sound.extensions(),
            Self::Media(kind, _) => kind.extensions(),
            Self::Export | Self::ExportFolder => &[],
            Self::Ffmpeg if cfg!(windows) => &["exe"],
            Self::Ffmpeg => &[],
            Self::OpenProject => &["json", crate::files::PACK_EXTENSION],
            _ => &["json"],
        }
    }

    /// What the name of a project or a blueprint file that is to be written ends in.
    pub fn usual_ending(&self) -> Option<&'static str> {
        match self {
            Self::SaveProject(_) => Some(PROJECT_ENDING),
            Self::SaveBlueprint(_) => Some(BLUEPRINT_ENDING),
            _ => None,
        }
    }

    /// Adds the usual ending to a name that was given with none.
    pub fn completed(&self, path: PathBuf) -> PathBuf {
        let name = file_name(&path);
        match self.usual_ending() {
            Some(ending) if !name.to_lowercase().ends_with(".json") => {
                let stem = name.trim_end_matches(ending.trim_end_matches(".json"));
                path.with_file_name(format!("{stem}{ending}"))
            }
            _ => path,
        }
    }

    /// What a file that is dropped on the window is for.
    pub fn of_dropped(path: &Path) -> Self {
        let name = file_name(path).to_lowercase();
        for purpose in [Self::Font(None), Self::Image(None), Self::Table] {
            if purpose
                .extensions()
                .iter()
                .any(|ending| name.ends_with(&format!(".{ending}")))
            {
                return purpose;
            }
        }
        if name.ends_with(BLUEPRINT_ENDING) {
            Self::LinkBlueprint
        } else if name.ends_with(PROJECT_ENDING) {
            Self::OpenProject
        } else {
            MediaKind::of_file(path).map_or(Self::OpenProject, |kind| Self::Media(kind, None))
        }
    }
}

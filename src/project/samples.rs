//! The projects that are built into the program.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{Project, parse};
use crate::files;

pub(crate) struct SampleProject {
    /// Its file in `projects/`, without the extension.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub source: &'static str,
}

macro_rules! samples {
    ($($name:literal $title:literal $about:literal;)*) => {
        &[$(SampleProject {
            name: $name,
            title: $title,
            about: $about,
            source: include_str!(concat!("../../projects/", $name, ".kinetype.json")),
        },)*]
    };
}

pub(crate) static ALL: &[SampleProject] = samples! {
    "title" "Title" "A game's title card, with a shimmer";
    "victory" "Victory banner" "Letters slam in, then bounce";
    "dialogue" "Dialogue box" "Pages and waits on one key, in three languages";
    "damage" "Damage numbers" "Hits, crits and heals with a live value";
    "lower_third" "Lower third" "A name and a role, over video";
    "news" "News strap" "Two lines, a logo, and a plate that fits them";
    "captions" "Captions" "Subtitles that pop word by word";
    "scripts" "Many scripts" "Eight writing systems, moving";
    "graph_tour" "Graph tour" "A blueprint that explains itself";
};

/// A file that the samples need.
struct SampleFile {
    /// Relative to `projects/`.
    name: &'static str,
    bytes: &'static [u8],
}

macro_rules! sample_file {
    ($name:literal) => {
        SampleFile {
            name: $name,
            bytes: include_bytes!(concat!("../../projects/", $name)),
        }
    };
}

static FONT_LICENCE: SampleFile = sample_file!("fonts/OFL.txt");

static NAMED_FILES: [SampleFile; 7] = [
    sample_file!("fonts/SampleArabic.ttf"),
    sample_file!("fonts/SampleDevanagari.ttf"),
    sample_file!("fonts/SampleHebrew.ttf"),
    sample_file!("fonts/SampleJapanese.otf"),
    sample_file!("fonts/SampleThai.ttf"),
    sample_file!("images/globe.svg"),
    sample_file!("images/key.png"),
];

/// Where the samples' files are unpacked, until a sample is saved somewhere.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| unpack_files().unwrap_or_default());

impl SampleProject {
    pub fn project(&self) -> Project {
        let mut project = built_in(self.source);
        if !project.named_files().is_empty() {
            project.folder = FOLDER.clone();
        }
        project
    }
}

impl SampleFile {
    /// Returns whether the folder now has the file. A different file of that name is replaced.
    fn put_in(&self, folder: &Path) -> bool {
        if self.is_in(folder) {
            return true;
        }
        let path = folder.join(self.name);
        let has_folder = path
            .parent()
            .is_some_and(|parent| std::fs::create_dir_all(parent).is_ok());
        has_folder && files::write(&path, self.bytes).is_ok()
    }

    /// As `put_in`, but a different file of that name is left alone.
    fn add_to(&self, folder: &Path) -> bool {
        if folder.join(self.name).exists() {
            self.is_in(folder)
        } else {
            self.put_in(folder)
        }
    }

    fn is_in(&self, folder: &Path) -> bool {
        std::fs::read(folder.join(self.name)).is_ok_and(|bytes| bytes == self.bytes)
    }

    /// The name is compared first, so that the files are unpacked only for a project that may use them.
    fn is_unpacked_at(&self, path: &Path) -> bool {
        path.ends_with(self.name) && path == FOLDER.join(self.name)
    }
}

/// Returns the first folder that takes them all.
fn unpack_files() -> Option<PathBuf> {
    for home in data_folder().into_iter().chain([std::env::temp_dir()]) {
        let folder = home.join("kinetype").join("samples");
        let took_all = NAMED_FILES
            .iter()
            .chain([&FONT_LICENCE])
            .all(|file| file.put_in(&folder));
        if took_all {
            return Some(folder);
        }
    }
    None
}

/// Copies the samples' files that a project names into its own folder and points it there, so that the folder can go to
/// another machine. A different file of the same name is left alone, and the path with it.
pub(crate) fn bring_files(project: &mut Project) {
    for path in project.fonts.iter_mut().chain(project.images.values_mut()) {
        let Some(file) = NAMED_FILES.iter().find(|file| file.is_unpacked_at(Path::new(path))) else {
            continue;
        };
        let was_brought = file.add_to(&project.folder);
        if !was_brought {
            continue;
        }
        if file.name.starts_with("fonts/") {
            FONT_LICENCE.add_to(&project.folder);
        }
        *path = file.name.to_owned();
    }
}

fn data_folder() -> Option<PathBuf> {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_DATA_HOME" };
    if let Some(named) = std::env::var_os(variable)
        && !named.is_empty()
    {
        return Some(named.into());
    }
    let usual = if cfg!(target_os = "macos") {
        "Library/Application Support"
    } else {
        ".local/share"
    };
    Some(std::env::home_dir()?.join(usual))
}

/// What a new project starts as.
pub(crate) fn starter() -> Project {
    built_in(include_str!("../../assets/starter.kinetype.json"))
}

/// The look of the captions sample with no motion, for subtitles that are given no project.
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) fn plain_captions() -> Project {
    let sample = built_in(include_str!("../../projects/captions.kinetype.json"));
    let style = super::Style {
        size: Some(super::Length::Pixels(48.0)),
        padding: super::Padding::from_sides(&[super::Length::Pixels(48.0)]),
        ..sample.style
    };
    Project {
        style,
        scenes: vec![super::Scene::default()],
        ..Project::default()
    }
}

/// The padding of those on an upright picture of this height. Phones lay their buttons over its lowest part.
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) fn tall_caption_padding(height: u32) -> Option<super::Padding<super::Length>> {
    let sides = [48.0, 48.0, (f64::from(height) * 0.2).round(), 48.0];
    super::Padding::from_sides(&sides.map(super::Length::Pixels))
}

fn built_in(source: &str) -> Project {
    let loaded = parse(source, Path::new("")).expect("a test loads every built-in project");
    loaded.project
}

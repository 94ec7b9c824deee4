//! The projects that are built into the program.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Project;

pub(crate) struct Sample {
    /// Its file in `projects/`, without the extension.
    pub name: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    pub source: &'static str,
}

macro_rules! samples {
    ($($name:literal $title:literal $about:literal;)*) => {
        &[$(Sample {
            name: $name,
            title: $title,
            about: $about,
            source: include_str!(concat!("../../projects/", $name, ".kinetype.json")),
        },)*]
    };
}

pub(crate) static ALL: &[Sample] = samples! {
    "title" "Title" "A game's title card, with a shimmer";
    "victory" "Victory banner" "Letters slam in, then bounce";
    "dialogue" "Dialogue box" "Pages and waits on one key, in three languages";
    "damage" "Damage numbers" "Hits, crits and heals with a live value";
    "lower_third" "Lower third" "A name and a role, over video";
    "captions" "Captions" "Subtitles that pop word by word";
    "scripts" "Many scripts" "Eight writing systems, moving";
    "graph_tour" "Graph tour" "A blueprint that explains itself";
};

macro_rules! files {
    ($($path:literal)*) => { &[$(($path, include_bytes!(concat!("../../projects/", $path)))),*] };
}

/// The files that the samples name, and the licence that goes with the fonts.
static FILES: &[(&str, &[u8])] = files! {
    "fonts/OFL.txt" "fonts/SampleArabic.ttf" "fonts/SampleDevanagari.ttf" "fonts/SampleHebrew.ttf"
    "fonts/SampleJapanese.otf" "fonts/SampleThai.ttf" "images/key.png"
};

impl Sample {
    /// Fonts and images are put in the user's data folder, where a saved copy of the sample can go on finding them.
    pub fn project(&self) -> Project {
        static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
            let homes = [data_folder(), Some(std::env::temp_dir())].into_iter().flatten();
            homes
                .map(|home| home.join("kinetype").join("samples"))
                .find(|folder| unpack(folder).is_some())
                .unwrap_or_default()
        });
        let project = built_in(self.source);
        if project.named_files().is_empty() { project } else { Project { folder: FOLDER.clone(), ..project } }
    }
}

fn data_folder() -> Option<PathBuf> {
    let named =
        std::env::var_os(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_DATA_HOME" }).filter(|name| !name.is_empty());
    let usual = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/share" };
    named.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(usual)))
}

fn unpack(folder: &Path) -> Option<()> {
    FILES.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        if std::fs::read(&path).is_ok_and(|there| there == *bytes) {
            return Some(());
        }
        std::fs::create_dir_all(path.parent()?).ok()?;
        crate::files::write(&path, bytes).ok()
    })
}

/// What a new project starts as.
pub(crate) fn starter() -> Project {
    built_in(include_str!("../../assets/starter.kinetype.json"))
}

/// The look of the captions sample with no motion, for subtitles that are given no project.
#[cfg(feature = "cli")]
pub(crate) fn plain_captions() -> Project {
    let sample = built_in(include_str!("../../projects/captions.kinetype.json"));
    let style = super::Style { size: Some(48.0), padding: Some(super::Padding([48.0; 4])), ..sample.style };
    Project { style, scenes: vec![super::Scene::default()], ..Project::default() }
}

fn built_in(source: &str) -> Project {
    super::parse(source, Path::new("")).expect("a test loads every built-in project").project
}

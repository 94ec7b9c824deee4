//! The projects that show how things are done, and those that new work starts from.

use super::Project;
use super::bundled_files::built_in;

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
    "dialogue" "Dialogue" "Pages and waits on one key, in three languages";
    "damage" "Damage numbers" "Hits, crits and heals with a live value";
    "lower_third" "Lower third" "A name and a role, over video";
    "news" "News strap" "Two lines, a logo, and a plate that fits them";
    "captions" "Captions" "Subtitles that pop word by word";
    "scripts" "Many scripts" "Eight writing systems, moving";
    "graph_tour" "Graph tour" "A blueprint that explains itself";
};

impl SampleProject {
    pub fn project(&self) -> Project {
        built_in(self.source)
    }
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

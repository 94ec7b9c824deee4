//! The projects that are built into the program.

use std::path::Path;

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

/// None of them names another file, so each opens anywhere.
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

impl Sample {
    pub fn project(&self) -> Project {
        built_in(self.source)
    }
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

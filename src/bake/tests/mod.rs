mod caching;
mod graphs;
#[cfg(feature = "text")]
mod item_boxes;
#[cfg(feature = "text")]
mod item_edits;
#[cfg(feature = "text")]
mod item_timing;
mod letters;
mod limits;
mod once;
#[cfg(feature = "text")]
mod places;
mod presets;
mod replacing;
mod timing;

use std::path::Path;

use serde_json::{Value, json};

use super::{BakeOptions, BakeOutput, Baker};
use crate::project::{self, Project};
use crate::runtime::{Baked, GlyphState, Problem};

fn project(json: &Value) -> Project {
    project::parse(&json.to_string(), Path::new("")).unwrap().project
}

fn bake_with(project: &Project, options: &BakeOptions) -> Result<BakeOutput, Problem> {
    Baker::new(None).bake(project, &project.scenes[0], options)
}

fn try_bake(json: &Value) -> Result<BakeOutput, Problem> {
    bake_with(&project(json), &BakeOptions::for_scene(0))
}

fn states_at(baked: &Baked, time: f64) -> Vec<GlyphState> {
    let mut states = vec![GlyphState::IDENTITY; baked.glyph_count()];
    baked.sample(time, &mut states);
    states
}

fn bake_scene(scene: Value) -> BakeOutput {
    try_bake(&json!({ "scenes": [scene] })).unwrap()
}

/// To the millisecond, for comparing.
fn rounded(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    values
        .into_iter()
        .map(|value| (value * 1000.0).round() / 1000.0)
        .collect()
}

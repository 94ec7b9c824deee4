//! Tests of shaping and layout, and the helpers that later folders' tests bake with.

mod choosing;
mod direction;
mod font_settings;
mod fonts;
mod layout;
mod paths;
mod profiles;
mod ruby;
mod scripts;
mod tags;

use std::path::Path;

use serde_json::{Value, json};

use super::Shaper;
use crate::bake::{BakeOptions, BakeOutput, Baker};
use crate::runtime::{Baked, Bounds, Piece, PieceKind, Rect};

pub(crate) use fonts::color_font;

pub(crate) fn bake_in(folder: &Path, project: &Value) -> BakeOutput {
    let project = crate::project::parse(&project.to_string(), folder).unwrap().project;
    Baker::new(Some(Box::new(Shaper::new())))
        .bake(&project, &project.scenes[0], &BakeOptions::default())
        .unwrap()
}

pub(crate) fn bake(project: &Value) -> BakeOutput {
    bake_in(Path::new(""), project)
}

/// A project of one scene on a 400 by 200 canvas.
pub(crate) fn scene(text: &str, style: Value) -> Value {
    json!({ "canvas": { "width": 400, "height": 200 }, "style": style, "scenes": [{ "text": text }] })
}

/// The same, baked, which must give no warning.
pub(crate) fn set(text: &str, style: Value) -> Baked {
    let output = bake(&scene(text, style));
    assert_eq!(output.warnings, []);
    output.baked
}

fn cells(baked: &Baked) -> &[Rect] {
    &baked.layout.as_ref().unwrap().cells
}

fn width(baked: &Baked) -> f32 {
    cells(baked).iter().map(|cell| cell.width).sum()
}

fn pieces(baked: &Baked, glyph: usize) -> &[Piece] {
    let artwork = baked.artwork.as_ref().unwrap();
    &artwork.figures[artwork.glyph_figures.at(glyph) as usize]
}

/// The bounds of one piece of a glyph, at rest on a straight line.
fn piece_bounds(baked: &Baked, glyph: usize, piece: &Piece) -> Bounds {
    let PieceKind::Letter(path) = piece.kind else {
        panic!("{piece:?} is no letter")
    };
    let own = baked.artwork.as_ref().unwrap().paths[path as usize].bounds().unwrap();
    own.mapped(piece.matrix().moved(cells(baked)[glyph].origin()))
}

/// The bounds of a glyph's first piece.
fn ink(baked: &Baked, glyph: usize) -> Bounds {
    piece_bounds(baked, glyph, &pieces(baked, glyph)[0])
}

/// A project of one scene in "Varying", whose I has a stem that tells its weight and width.
fn in_variable_font(text: &str, mut style: Value) -> Value {
    style["font"] = "Varying".into();
    let mut project = scene(text, style);
    project["fonts"] = json!([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/variable.ttf")]);
    project
}

/// The text of each line.
fn lines(baked: &Baked) -> Vec<&str> {
    let layout = baked.layout.as_ref().unwrap();
    (0..layout.lines.len())
        .map(|line| baked.motion.glyphs.slice(layout.line_glyphs(line)))
        .collect()
}

fn messages(output: &BakeOutput) -> String {
    output.warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.02, "{found} is not {expected}");
}

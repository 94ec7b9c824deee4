//! Tests of shaping and layout, and the helpers that later folders' tests bake with.

mod choosing;
mod counts;
mod direction;
mod font_settings;
mod fonts;
mod layout;
mod paths;
mod profiles;
mod ruby;
mod scramble;
mod scripts;
mod tags;
mod typing;
mod weights;

use std::path::Path;

use serde_json::{Value, json};

use super::Shaper;
use crate::bake::{BakeOptions, BakeOutput, Baker};
use crate::runtime::draw::{DrawEntry, DrawListBuilder, Entries, Purpose, Shapes, View};
use crate::runtime::{Baked, Bounds, Frame, Piece, PieceKind, Rect};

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

/// The bounds of each path that is drawn at a time, from left to right.
fn drawn(baked: &Baked, time: f64) -> Vec<Bounds> {
    drawn_in(baked, &baked.frame_at(time))
}

fn drawn_in(baked: &Baked, frame: &Frame) -> Vec<Bounds> {
    fn gather(entries: Entries<'_>, shapes: &Shapes, all: &mut Vec<Bounds>) {
        for entry in entries {
            match entry {
                DrawEntry::Draw(draw) => all.extend(shapes.bounds(draw.shape).map(|own| own.mapped(draw.matrix))),
                DrawEntry::Group(_, inside) => gather(inside, shapes, all),
            }
        }
    }
    let mut builder = DrawListBuilder::default();
    let purpose = Purpose::Picture(baked.canvas_size().unwrap());
    let list = builder.build(baked.drawable().unwrap(), frame, View::default(), purpose);
    let mut all = Vec::new();
    gather(list.entries(), list.shapes(), &mut all);
    all.sort_by(|a, b| a.left.total_cmp(&b.left));
    all
}

/// Whether the same things are drawn in the same places, to within `tolerance` pixels.
fn are_alike(found: &[Bounds], expected: &[Bounds], tolerance: f32) -> bool {
    let sides = |bounds: &Bounds| [bounds.left, bounds.top, bounds.right, bounds.bottom];
    let mut pairs = found.iter().flat_map(sides).zip(expected.iter().flat_map(sides));
    found.len() == expected.len() && pairs.all(|(found, expected)| (found - expected).abs() <= tolerance)
}

/// Gives a project the blueprint "ramp", which takes a channel from one value to another in a second.
fn add_ramp(project: &mut Value, channel: &str, from: f32, to: f32) {
    let keys = json!([{ "t": 0, "v": from, "interp": "linear" }, { "t": 1, "v": to }]);
    let graph = json!({ "a": { "type": "layer", "animation": "in" }, "b": { "type": "bake", "in": { "from": "a" } } });
    let animations = json!([{ "name": "in", "channels": { channel: keys } }]);
    project["blueprints"] = json!({ "ramp": { "animations": animations, "graph": graph } });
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

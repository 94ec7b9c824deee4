//! The short way to the draw list of the usual text: letters of one colour each, with nothing around them.
//!
//! It gives the entries that the passes would, and a test holds the two together.

use super::placement::LinePlacement;
use super::run::{PlacedRun, Role};
use super::sprite::is_in_output;
use super::{Draw, DrawKey, DrawList, Pass, Shape, Shapes};
use crate::runtime::{Channel, Color, Matrix, Paint, Point};

/// Whether its glyphs are one fill each, as long as no channel changes their looks.
pub(super) fn is_plain(placed: PlacedRun<'_>, shapes: &Shapes) -> bool {
    let run = placed.run;
    let is_dressed = |paint: &Paint| {
        let bare = Paint {
            color: paint.color,
            // A style may keep the colour of an outline that it has turned off.
            outline: paint.outline.filter(|outline| outline.width == 0.0),
            ..Paint::default()
        };
        *paint != bare
    };
    placed.role == Role::Ink
        && !run.joined
        && !run.is_picture
        && !shapes.has_pictures()
        && run.alternates.is_none()
        && run.motion.word_mark.is_none()
        && !run.may_have_paint(is_dressed)
}

pub(super) fn add_plain_text(list: &mut DrawList, placed: PlacedRun<'_>, line: &mut LinePlacement, size: [u32; 2]) {
    let PlacedRun {
        run, frame, to_output, ..
    } = placed;
    let is_in_place = to_output == Matrix::IDENTITY;
    for number in LinePlacement::lines_in(run.layout, frame) {
        line.place(&run.motion.glyphs, run.layout, frame, number);
        for glyph in line.glyphs() {
            let opacity = frame.glyph(glyph).fraction(Channel::Opacity);
            let figure = run.figures.at(glyph);
            let shape = Shape::Letters { figure };
            if opacity == 0.0 {
                continue;
            }
            let Some(bounds) = list.shapes().bounds(shape) else {
                continue;
            };
            let on_canvas = line.matrix(run.layout, frame, glyph);
            let matrix = if is_in_place {
                on_canvas
            } else {
                to_output.after(on_canvas)
            };
            if !is_in_output(bounds.mapped(matrix), Point::new(1.0, 1.0), size) {
                continue;
            }
            let key = DrawKey {
                figure,
                ..DrawKey::of_glyph(Pass::Fill, glyph as u32)
            };
            let color = run.paint_of(glyph).color.tinted(Color::TRANSPARENT);
            list.push(Draw {
                opacity,
                ..Draw::solid(key, shape, matrix, color)
            });
        }
    }
}

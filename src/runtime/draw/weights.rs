//! Letters at the weights between their masters.

use super::run::{PlacedRun, Purpose};
use super::sprite::Sprite;
use super::{Form, Shape, Shapes};
use crate::runtime::{Channel, Point, Segment};

/// Gives each sprite whose weight lies between two masters a shape of its own. Until then it has the nearer master's,
/// and it keeps that where shapes must stay the same from frame to frame.
pub(super) fn blend_weights(sprites: &mut [Sprite], shapes: &mut Shapes, placed: PlacedRun<'_>) {
    let PlacedRun { run, frame, .. } = placed;
    let Some(alternates) = run.alternates else { return };
    if placed.purpose == Purpose::Tracking || !frame.uses_any(Channel::Weight..=Channel::Weight) {
        return;
    }
    for sprite in sprites.iter_mut().filter(|sprite| sprite.bar.is_none()) {
        let glyph = sprite.glyph as usize;
        let letter = alternates.letter_in(frame, glyph);
        let Some(blend) = letter.and_then(|letter| letter.blend_in(frame, glyph)) else {
            continue;
        };
        let outline_of = |figure: u32| shapes.paths(Shape::Letters { figure }, Form::Filled).concat();
        if blend.share > 0.0
            && let Some(outline) = blended(
                &outline_of(blend.lighter.figure),
                &outline_of(blend.heavier.figure),
                blend.share,
            )
        {
            sprite.shape = shapes.make(outline);
        }
    }
}

/// None if the two do not have the same steps.
fn blended(lighter: &[Segment], heavier: &[Segment], share: f32) -> Option<Vec<Segment>> {
    use Segment::{Cubic, Line, Move, Quad};
    if lighter.len() != heavier.len() {
        return None;
    }
    let mix = |from: Point, to: Point| from.towards(to, share);
    let mut outline = Vec::with_capacity(lighter.len());
    for (&from, &to) in lighter.iter().zip(heavier) {
        outline.push(match (from, to) {
            (Move(from), Move(to)) => Move(mix(from, to)),
            (Line(from), Line(to)) => Line(mix(from, to)),
            (Quad(a, from), Quad(b, to)) => Quad(mix(a, b), mix(from, to)),
            (Cubic(a, c, from), Cubic(b, d, to)) => Cubic(mix(a, b), mix(c, d), mix(from, to)),
            _ => return None,
        });
    }
    Some(outline)
}

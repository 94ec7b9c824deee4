//! Channels applied to a whole box at once: an item's keys, or the one glyph of a scene item.

use super::wipe::Wipe;
use super::{Brush, Group, Pose};
use crate::runtime::{Channel, Color, GlyphValues, Matrix, Rect};

/// A box, moved, faded, blurred, wiped and tinted as one piece.
#[derive(Clone, Copy)]
pub(crate) struct RigidPiece {
    /// From the box, with the origin at its top left corner, to the output.
    pub matrix: Matrix,
    /// All but the matrix, in the output's coordinates.
    pub group: Group,
}

impl RigidPiece {
    /// A box that nothing changes. `to_output` starts from the coordinates that `area` is in.
    pub fn at_rest(area: Rect, to_output: Matrix) -> Self {
        Self {
            matrix: to_output.after(Matrix::IDENTITY.moved(area.origin())),
            group: Group::PLAIN,
        }
    }

    /// None if nothing of it shows.
    pub fn new(area: Rect, to_output: Matrix, values: GlyphValues<'_>, is_right_to_left: bool) -> Option<Self> {
        let position = area.origin() + values.point(Channel::TranslationX, Channel::TranslationY);
        let matrix = to_output.after(Pose::of(area, values).matrix(position));
        let opacity = values.fraction(Channel::Opacity);
        let band = match Wipe::of(
            values,
            Channel::WipeFrom,
            || Rect::of_size(area.size()).bounds(),
            || is_right_to_left,
        ) {
            Wipe::Whole => None,
            Wipe::Part(band) => Some(band.mapped(matrix)?),
            Wipe::Nothing => return None,
        };
        let tint = values.color(Channel::ColorA);
        let group = Group {
            opacity,
            blur: values.get(Channel::Blur).max(0.0) * matrix.stretch(),
            band,
            brush: (tint.alpha > 0.0).then(|| Brush::Multiply(Color::WHITE.tinted(tint))),
            ..Group::PLAIN
        };
        (opacity > 0.0).then_some(Self { matrix, group })
    }

    /// As a mask, which only its shape decides.
    pub fn shape_only(self) -> Self {
        let group = Group {
            opacity: 1.0,
            brush: None,
            ..self.group
        };
        Self { group, ..self }
    }
}

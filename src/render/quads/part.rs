//! The part of a draw list that one sprite shows.

use crate::runtime::draw::{Brush, Draw, DrawEntry, Entries, Group, Shapes, blur_reach};
use crate::runtime::{Bounds, Matrix};

/// It has no place, opacity or colour of its own, since a quad gives those.
#[derive(Clone, Copy)]
pub(super) struct SpritePart<'a> {
    pub content: Content<'a>,
    /// Whether its outlines leave out what they go around, since the fill that is to hide that is translucent.
    pub is_hollow: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Draw(Draw),
    Group(Group, Entries<'a>),
}

impl<'a> SpritePart<'a> {
    pub fn of_draw(draw: &Draw, is_hollow: bool) -> Self {
        let plain = Draw {
            matrix: Matrix::IDENTITY,
            opacity: 1.0,
            brush: draw.brush.in_white(),
            ..*draw
        };
        Self {
            content: Content::Draw(plain),
            is_hollow,
        }
    }

    pub fn of_group(group: &Group, inside: Entries<'a>, is_hollow: bool) -> Self {
        let plain = Group {
            matrix: Matrix::IDENTITY,
            opacity: 1.0,
            brush: group.brush.map(Brush::in_white),
            ..*group
        };
        Self {
            content: Content::Group(plain, inside),
            is_hollow,
        }
    }

    /// Puts it under a matrix.
    pub fn set_matrix(&mut self, matrix: Matrix) {
        match &mut self.content {
            Content::Draw(draw) => draw.matrix = matrix,
            Content::Group(group, _) => group.matrix = matrix,
        }
    }

    pub fn entry(&self) -> DrawEntry<'_> {
        match &self.content {
            Content::Draw(draw) => DrawEntry::Draw(draw),
            Content::Group(group, inside) => DrawEntry::Group(group, *inside),
        }
    }

    /// Whether it holds many glyphs, already in the output's pixels.
    pub fn is_in_pixels(&self) -> bool {
        matches!(self.content, Content::Group(Group { key: None, .. }, _))
    }

    pub fn blur(&self) -> f32 {
        match &self.content {
            Content::Draw(_) => 0.0,
            Content::Group(group, _) => group.blur,
        }
    }

    /// None if it draws nothing.
    pub fn bounds(&self, shapes: &Shapes) -> Option<Bounds> {
        let mut bounds = match self.content {
            Content::Draw(draw) => draw.bounds(shapes)?.mapped(draw.matrix),
            Content::Group(group, inside) => {
                let all = inside.bounds(shapes)?.grown(blur_reach(group.blur));
                let shown = match inside.mask() {
                    Some(mask) => all.intersection(mask.bounds(shapes)?)?,
                    None => all,
                };
                shown.mapped(group.matrix)
            }
        };
        if self.is_in_pixels() {
            // Its pixels then fall on those of the output.
            bounds.left = bounds.left.floor();
            bounds.top = bounds.top.floor();
        }
        (bounds.width().is_finite() && bounds.height().is_finite()).then_some(bounds)
    }
}

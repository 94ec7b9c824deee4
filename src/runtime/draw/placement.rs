//! Where each glyph is in a frame.

use std::ops::Range;

use crate::runtime::{
    Alternates, Baked, Channel, Frame, GlyphClass, GlyphValues, Glyphs, Layout, Matrix, Point, Rect, is_right_to_left,
    visual_order,
};

/// How a glyph is turned about its pivot: sheared first, then scaled, then rotated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    /// In pixels from the cell's top left corner.
    pub pivot: Point,
    /// In degrees.
    pub rotation: f32,
    pub scale: Point,
    pub shear: Point,
}

impl Pose {
    #[cfg(feature = "export")]
    pub const AT_REST: Self = Self {
        pivot: Point::ZERO,
        rotation: 0.0,
        scale: Point::new(1.0, 1.0),
        shear: Point::ZERO,
    };

    #[inline(always)]
    pub fn of(cell: Rect, values: GlyphValues<'_>) -> Self {
        Self {
            pivot: Point::new(
                values.get(Channel::PivotX) * cell.width,
                values.get(Channel::PivotY) * cell.height,
            ),
            rotation: values.get(Channel::Rotation),
            scale: values.point(Channel::ScaleX, Channel::ScaleY),
            shear: values.point(Channel::ShearX, Channel::ShearY),
        }
    }

    /// A glyph's pose with the turn that a path adds, given the `matrix` that it is drawn under.
    #[cfg(feature = "export")]
    pub fn as_drawn(layout: &Layout, frame: &Frame, glyph: usize, matrix: Matrix) -> Self {
        let cell = layout.cells[glyph];
        let values = frame.glyph(glyph);
        let mut pose = Self::of(cell, values);
        let Some(path) = &layout.path else {
            return pose;
        };
        // The heading counts whole turns, which a matrix cannot tell. The matrix then gives the exact angle.
        let place = path.place(glyph, layout.line_of(glyph), cell, values.get(Channel::PathOffset));
        pose.rotation += place.heading.to_degrees();
        let near = pose.matrix(Point::ZERO);
        let cross = near.sx * matrix.ky - near.ky * matrix.sx + near.kx * matrix.sy - near.sy * matrix.kx;
        let dot = near.sx * matrix.sx + near.ky * matrix.ky + near.kx * matrix.kx + near.sy * matrix.sy;
        if cross != 0.0 {
            pose.rotation += cross.atan2(dot).to_degrees();
        }
        pose
    }

    /// `translate(position + pivot) * rotate * scale * shear * translate(-pivot)`.
    #[inline(always)]
    pub fn matrix(self, position: Point) -> Matrix {
        let Self {
            pivot,
            rotation,
            scale,
            shear,
        } = self;
        let (sin, cos) = if rotation == 0.0 {
            (0.0, 1.0)
        } else {
            (rotation % 360.0).to_radians().sin_cos()
        };
        let sx = cos * scale.x - sin * scale.y * shear.y;
        let kx = cos * scale.x * shear.x - sin * scale.y;
        let ky = sin * scale.x + cos * scale.y * shear.y;
        let sy = sin * scale.x * shear.x + cos * scale.y;
        let tx = position.x + (pivot.x - sx * pivot.x - kx * pivot.y);
        let ty = position.y + (pivot.y - ky * pivot.x - sy * pivot.y);
        Matrix { sx, ky, kx, sy, tx, ty }
    }
}

/// One line's glyphs, moved apart by their letter spacing. Placing another line reuses its memory.
#[derive(Debug, Default)]
pub(super) struct LinePlacement {
    line: usize,
    glyphs: Range<usize>,
    /// The last of them that is not white space.
    last_letter: usize,
    /// The glyphs from left to right.
    order: Vec<usize>,
    /// In logical order.
    spacings: Vec<GlyphSpacing>,
    /// Whether the frame neither turns, scales nor shears any glyph.
    only_moves: bool,
}

/// What letter spacing does to one glyph.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GlyphSpacing {
    /// How far its cell has moved to the right.
    pub shift: f32,
    /// The space that follows it in reading order, and how much of that is on its left.
    pub width: f32,
    pub on_left: f32,
}

impl LinePlacement {
    /// The numbers of the lines that hold some glyph of the frame.
    pub fn lines_in(layout: &Layout, frame: &Frame) -> Range<usize> {
        let shown = frame.glyphs();
        let first = layout.lines.partition_point(|line| line.end as usize <= shown.start);
        let last = layout.lines.partition_point(|line| (line.end as usize) < shown.end);
        first..(last + 1).min(layout.lines.len())
    }

    pub fn place(&mut self, glyphs: &Glyphs, layout: &Layout, frame: &Frame, line: usize) {
        self.line = line;
        self.only_moves = !frame.uses_any(Channel::Rotation..=Channel::Rotation)
            && !frame.uses_any(Channel::ScaleX..=Channel::ShearY);
        self.glyphs = layout.line_glyphs(line);
        // Space after a line's last letter would only push the line off its alignment.
        let last_letter = self
            .glyphs()
            .rfind(|&glyph| !glyphs.classes[glyph].is(GlyphClass::WHITESPACE))
            .unwrap_or(0);
        self.last_letter = last_letter;
        let width_of = |glyph: usize| {
            if glyph < last_letter {
                frame.glyph(glyph).get(Channel::LetterSpacing)
            } else {
                0.0
            }
        };
        let mut shift = -layout.lines[line].anchor * self.glyphs().map(width_of).sum::<f32>();
        visual_order(self.glyphs(), |glyph| layout.levels.at(glyph), &mut self.order);
        self.spacings.resize(self.glyphs.len(), GlyphSpacing::default());
        for &glyph in &self.order {
            let width = width_of(glyph);
            let on_left = if is_right_to_left(layout.levels.at(glyph)) {
                width
            } else {
                0.0
            };
            self.spacings[glyph - self.glyphs.start] = GlyphSpacing {
                shift: shift + on_left,
                width,
                on_left,
            };
            shift += width;
        }
    }

    /// Goes on from `place`, for a text whose glyphs change: makes room for their weights, and closes up its counts.
    pub fn make_room(&mut self, alternates: &Alternates, layout: &Layout, frame: &Frame) {
        let last_letter = self.last_letter;
        let growth_of = |glyph: usize| {
            if glyph <= last_letter {
                alternates.growth_in(frame, glyph)
            } else {
                0.0
            }
        };
        let mut shift = -layout.lines[self.line].anchor * self.glyphs().map(growth_of).sum::<f32>();
        for &glyph in &self.order {
            let growth = growth_of(glyph);
            let spacing = &mut self.spacings[glyph - self.glyphs.start];
            spacing.shift += shift + growth / 2.0;
            spacing.on_left += growth / 2.0;
            spacing.width += growth;
            shift += growth;
        }
        for count in alternates.counts_from(self.glyphs.start) {
            let glyphs = count.glyphs();
            if glyphs.end > self.glyphs.end {
                break;
            }
            let mut blank = 0.0;
            for glyph in glyphs.clone() {
                self.shift(glyph, -blank);
                if self.glyphs.contains(&glyph) && alternates.letter_in(frame, glyph).is_none() {
                    blank += layout.cells[glyph].width + self.spacing(glyph).width;
                }
            }
            for glyph in glyphs.chain(count.left_signs.iter().map(|sign| *sign as usize)) {
                self.shift(glyph, blank * count.anchor);
            }
            for &sign in &count.right_signs {
                self.shift(sign as usize, blank * (count.anchor - 1.0));
            }
        }
    }

    /// Moves a glyph to the right, if it is on this line.
    fn shift(&mut self, glyph: usize, distance: f32) {
        if self.glyphs.contains(&glyph) {
            self.spacings[glyph - self.glyphs.start].shift += distance;
        }
    }

    pub fn glyphs(&self) -> Range<usize> {
        self.glyphs.clone()
    }

    pub fn left_to_right(&self) -> &[usize] {
        &self.order
    }

    #[inline(always)]
    pub fn spacing(&self, glyph: usize) -> GlyphSpacing {
        self.spacings[glyph - self.glyphs.start]
    }

    /// From a glyph's cell, with the origin at its top left corner, to the canvas.
    #[inline(always)]
    pub fn matrix(&self, layout: &Layout, frame: &Frame, glyph: usize) -> Matrix {
        let cell = layout.cells[glyph];
        let values = frame.glyph(glyph);
        let resting = Point::new(cell.x + self.spacing(glyph).shift, cell.y);
        let translation = values.point(Channel::TranslationX, Channel::TranslationY);
        let travel = values.get(Channel::PathOffset);
        let position = Point::new(resting.x + travel, resting.y) + translation;
        if self.only_moves && layout.path.is_none() {
            return Matrix::IDENTITY.moved(position);
        }
        let pose = Pose::of(cell, values);
        let Some(path) = &layout.path else {
            return pose.matrix(position);
        };
        let spaced = Rect { x: resting.x, ..cell };
        let place = path.place(glyph, self.line, spaced, travel);
        place.matrix.after(pose.matrix(translation))
    }
}

/// Each glyph's matrix, from its cell to the canvas. One that the frame hides is at rest. Empty without a layout.
pub(crate) fn glyph_matrices(baked: &Baked, frame: &Frame) -> Vec<Matrix> {
    let Some(layout) = baked.layout.as_deref() else {
        return Vec::new();
    };
    let mut placement = LinePlacement::default();
    let mut matrices = Vec::with_capacity(layout.cells.len());
    for line in 0..layout.lines.len() {
        placement.place(&baked.motion.glyphs, layout, frame, line);
        if let Some(alternates) = baked.artwork.as_ref().and_then(|artwork| artwork.alternates.as_ref()) {
            placement.make_room(alternates, layout, frame);
        }
        matrices.extend(placement.glyphs().map(|glyph| placement.matrix(layout, frame, glyph)));
    }
    matrices
}

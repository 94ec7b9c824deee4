//! What one frame's draw list says of each entry, in the units of Lottie.

use crate::runtime::draw::{
    Band, Brush, Draw, DrawEntry, DrawKey, DrawList, Entries, Group, Pass, Pose, Shape, Shapes, blur_reach,
};
use crate::runtime::{Bounds, Color, Frame, Layout, Point, Rect};

/// Two samples are alike within this many pixels, degrees or percent.
const ALIKE: f32 = 0.02;

/// All that has one key, in one frame.
pub(super) struct EntrySample {
    pub key: DrawKey,
    /// Its scale is in percent, and includes the view's.
    pub pose: Pose,
    /// Of the glyph's pivot, on the frame.
    pub position: Point,
    /// In percent.
    pub opacity: f32,
    pub shows_through: bool,
    pub blur: f32,
    /// These two are in the glyph's cell.
    pub band: Option<Band>,
    pub reach: Bounds,
    /// From the bottom up.
    pub parts: Vec<Draw>,
}

/// One frame under way.
pub(super) struct FrameSampler<'a> {
    layout: &'a Layout,
    shapes: &'a Shapes,
    frame: &'a Frame,
    view_scale: f32,
    samples: Vec<EntrySample>,
}

impl EntrySample {
    pub fn is_like(&self, other: &Self) -> bool {
        self.key == other.key
            && self.shows_through == other.shows_through
            && self.band.is_some() == other.band.is_some()
            && self
                .numbers()
                .zip(other.numbers())
                .all(|(own, other)| (own - other).abs() <= ALIKE)
    }

    /// All that can move.
    fn numbers(&self) -> impl Iterator<Item = f32> {
        let points = [self.position, self.pose.pivot, self.pose.scale, self.pose.shear * 100.0];
        let of_part = |part: &Draw| {
            let rect = match part.shape {
                Shape::Rect(rect) => rect.to_array(),
                _ => [0.0; 4],
            };
            part.brush
                .color()
                .to_array()
                .map(|share| share * 100.0)
                .into_iter()
                .chain(rect)
        };
        let own = points
            .into_iter()
            .flat_map(Point::to_array)
            .chain([self.pose.rotation, self.opacity, self.blur])
            .chain(
                self.band
                    .iter()
                    .flat_map(|band| [band.axis.x * 100.0, band.axis.y * 100.0, band.from, band.to]),
            );
        own.chain(self.parts.iter().flat_map(of_part))
    }
}

impl FrameSampler<'_> {
    /// `list` is that of one text.
    pub fn samples_of(list: &DrawList, layout: &Layout, frame: &Frame, view_scale: f32) -> Vec<EntrySample> {
        let mut sampler = FrameSampler {
            layout,
            shapes: list.shapes(),
            frame,
            view_scale,
            samples: Vec::new(),
        };
        sampler.add_entries(list.entries());
        sampler.samples
    }

    fn add_entries(&mut self, entries: Entries<'_>) {
        for entry in entries {
            match entry {
                DrawEntry::Draw(draw) => self.add_part(*draw, 0.0, None),
                DrawEntry::Group(group, inside) if group.key.is_none() => self.add_entries(inside),
                DrawEntry::Group(group, inside) => self.add_group(group, inside, group.band),
            }
        }
    }

    /// The group of one glyph in one pass. It holds draws, or one group of draws that a wipe cuts.
    fn add_group(&mut self, group: &Group, inside: Entries<'_>, band: Option<Band>) {
        for entry in inside {
            match entry {
                DrawEntry::Draw(draw) => self.add_part(as_drawn_by(group, *draw), group.blur, band),
                DrawEntry::Group(wiped, inside) => self.add_group(group, inside, wiped.band),
            }
        }
    }

    fn add_part(&mut self, part: Draw, blur: f32, band: Option<Band>) {
        let glyph = part.key.glyph as usize;
        let cell = self.layout.cells[glyph];
        let whole_cell = Rect::of_size(cell.size()).bounds();
        let ink = self
            .shapes
            .bounds(part.shape)
            .map_or(whole_cell, |ink| ink.union(whole_cell));
        let reach = ink.grown(part.grow + blur_reach(blur) + 1.0);
        if let Some(sample) = self.samples.last_mut().filter(|sample| sample.key == part.key) {
            sample.reach = sample.reach.union(reach);
            sample.parts.push(part);
            return;
        }
        let pose = Pose::as_drawn(self.layout, self.frame, glyph, part.matrix);
        self.samples.push(EntrySample {
            key: part.key,
            pose: Pose {
                scale: pose.scale * self.view_scale * 100.0,
                ..pose
            },
            position: part.matrix.map(pose.pivot),
            opacity: part.opacity * 100.0,
            shows_through: part.shows_through,
            blur,
            band,
            reach,
            parts: vec![part],
        });
    }
}

/// A draw with the matrix, the opacity and the colour of its glyph's group.
fn as_drawn_by(group: &Group, draw: Draw) -> Draw {
    let mut opacity = group.opacity;
    let brush = match (group.brush, draw.brush) {
        // A shadow's alpha goes to the layer, so that its parts stay even where they overlap.
        (Some(Brush::Solid(color)), _) if draw.key.pass == Pass::Shadow => {
            opacity *= color.alpha;
            Brush::Solid(Color { alpha: 1.0, ..color })
        }
        (Some(Brush::Multiply(filter)), Brush::Solid(own)) => Brush::Solid(Color {
            red: own.red * filter.red,
            green: own.green * filter.green,
            blue: own.blue * filter.blue,
            ..own
        }),
        (Some(brush), _) | (None, brush) => brush,
    };
    Draw {
        matrix: group.matrix,
        opacity,
        brush,
        ..draw
    }
}

//! What one frame's draw list says of each entry, in the units of Lottie.

use super::masks::MaskBox;
use crate::runtime::draw::{
    Band, Brush, Draw, DrawEntry, DrawKey, DrawList, Entries, Form, Group, Pass, PlacedFill, Pose, ShadingSource,
    Shape, blur_reach,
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
    /// These three are in the glyph's cell.
    pub band: Option<Band>,
    pub mask: Option<MaskBox>,
    pub reach: Bounds,
    /// From the bottom up.
    pub parts: Vec<PartSample>,
}

/// A draw of an entry. Where it has a fill, only the alpha of its brush counts.
#[derive(Clone, Copy)]
pub(super) struct PartSample {
    pub draw: Draw,
    pub fill: Option<PlacedFill>,
    /// Whether a tint lies over its fill.
    pub is_tinted: bool,
}

/// What the groups around a draw do to it.
#[derive(Clone, Copy, Default)]
struct Enclosure {
    blur: f32,
    band: Option<Band>,
    mask: Option<MaskBox>,
}

/// One frame under way.
pub(super) struct FrameSampler<'a> {
    layout: &'a Layout,
    list: &'a DrawList,
    frame: &'a Frame,
    view_scale: f32,
    samples: Vec<EntrySample>,
}

impl EntrySample {
    pub fn is_like(&self, other: &Self) -> bool {
        self.key == other.key
            && self.shows_through == other.shows_through
            && self.parts.len() == other.parts.len()
            && self.band.is_some() == other.band.is_some()
            && self.mask.is_some() == other.mask.is_some()
            && self
                .numbers()
                .zip(other.numbers())
                .all(|(own, other)| (own - other).abs() <= ALIKE)
    }

    /// All that can move.
    fn numbers(&self) -> impl Iterator<Item = f32> {
        let points = [self.position, self.pose.pivot, self.pose.scale, self.pose.shear * 100.0];
        let of_part = |PartSample { draw: part, .. }: &PartSample| {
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
                .chain([part.grow, trim_of(part) * 100.0])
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
            list,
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
                DrawEntry::Draw(draw) => self.add_part(*draw, Enclosure::default()),
                DrawEntry::Group(group, inside) if group.key.is_none() => self.add_entries(inside),
                DrawEntry::Group(group, inside) => {
                    self.add_group(group, inside, Enclosure::default().within(group, inside))
                }
            }
        }
    }

    /// The group of one glyph in one pass. It holds draws, or groups that blur and cut those.
    fn add_group(&mut self, group: &Group, inside: Entries<'_>, around: Enclosure) {
        for entry in inside {
            match entry {
                DrawEntry::Draw(draw) => self.add_part(as_drawn_by(group, *draw), around),
                DrawEntry::Group(inner, inside) => self.add_group(group, inside, around.within(inner, inside)),
            }
        }
    }

    fn add_part(&mut self, part: Draw, Enclosure { blur, band, mask }: Enclosure) {
        let shading = part.shading.map(|index| self.list.shading(index));
        let sampled = PartSample {
            draw: part,
            fill: shading.and_then(|shading| match shading.source {
                ShadingSource::Fill(fill) => Some(fill),
                ShadingSource::Color(_) => None,
            }),
            is_tinted: shading.is_some_and(|shading| shading.tint.alpha > 0.0),
        };
        let glyph = part.key.glyph as usize;
        let cell = self.layout.cells[glyph];
        let whole_cell = Rect::of_size(cell.size()).bounds();
        let ink = self
            .list
            .shapes()
            .bounds_in_form(part.shape, part.form)
            .map_or(whole_cell, |ink| ink.union(whole_cell));
        let reach = ink.grown(part.grow + blur_reach(blur) + 1.0);
        if let Some(sample) = self.samples.last_mut().filter(|sample| sample.key == part.key) {
            sample.reach = sample.reach.union(reach);
            sample.parts.push(sampled);
            return;
        }
        // A plate is in the coordinates of the layout, and does not turn with any glyph.
        let pose = if part.key.pass.is_plate() {
            Pose::AT_REST
        } else {
            Pose::as_drawn(self.layout, self.frame, glyph, part.matrix)
        };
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
            mask,
            reach,
            parts: vec![sampled],
        });
    }
}

impl Enclosure {
    /// Lottie has one band for an entry, which is the innermost.
    fn within(self, group: &Group, inside: Entries<'_>) -> Self {
        let mask = match inside.mask().and_then(|mut mask| mask.next()) {
            Some(DrawEntry::Draw(&Draw {
                shape: Shape::Rect(area),
                matrix,
                ..
            })) => Some(MaskBox {
                bounds: area.bounds(),
                matrix,
            }),
            _ => self.mask,
        };
        Self {
            blur: self.blur.max(group.blur),
            band: group.band.or(self.band),
            mask,
        }
    }
}

/// The share of its contours that a draw strokes.
pub(super) fn trim_of(draw: &Draw) -> f32 {
    if let Form::Line(share) = draw.form { share } else { 1.0 }
}

/// A draw with the matrix, the opacity and the colour of its glyph's group.
fn as_drawn_by(group: &Group, draw: Draw) -> Draw {
    let mut opacity = group.opacity;
    let brush = match (group.brush, draw.brush) {
        // A shadow's alpha goes to the layer, so that its parts stay even where they overlap.
        (Some(Brush::Solid(color)), own) if matches!(draw.key.pass, Pass::Shadow | Pass::Glow) => {
            opacity *= color.alpha;
            Brush::Solid(Color {
                alpha: own.color().alpha,
                ..color
            })
        }
        (Some(Brush::Multiply(filter)), Brush::Solid(own)) => Brush::Solid(Color {
            red: own.red * filter.red,
            green: own.green * filter.green,
            blue: own.blue * filter.blue,
            alpha: own.alpha * filter.alpha,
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

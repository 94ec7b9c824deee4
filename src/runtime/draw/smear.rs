//! The part of a picture that motion blurs, and the draw lists whose mean it is.

use super::{Band, DrawEntry, DrawList, DrawListBuilder, Entries, Purpose, Shape, Shapes, View, blur_reach};
use crate::runtime::{Bounds, Drawable, Frame, Matrix, Point};

/// What moves less than this many pixels during an exposure is drawn sharp.
const STILL: f32 = 0.05;
/// Samples need be no closer than half a pixel.
const SAMPLES_A_PIXEL: f32 = 2.0;
/// Pixels around what moves, for its smoothed edges.
const EDGE: f32 = 2.0;

/// A rectangle of whole pixels. All outside it is as in the sharp frame.
pub(crate) struct Smear<'a> {
    /// Its top left pixel.
    pub corner: [u32; 2],
    pub size: [u32; 2],
    pub sample_count: u32,
    scene: Drawable<'a>,
    frame: &'a Frame,
    /// Of the rectangle alone.
    view: View,
}

/// What can move of one entry of a draw list.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    to_output: Matrix,
    /// In its own coordinates.
    bounds: Bounds,
    /// How many pixels further its groups blur it.
    reach: f32,
    shape: Option<Shape>,
    band: Option<Band>,
}

/// All that differs between some draw lists.
#[derive(Default)]
struct Movement {
    bounds: Option<Bounds>,
    /// The most pixels that something goes in half of the exposure.
    distance: f32,
}

impl<'a> Smear<'a> {
    /// False if [`Smear::find`] need not look.
    pub fn is_possible(scene: Drawable<'_>, frame: &Frame) -> bool {
        frame.exposure.is_some() && (scene.items.is_some() || frame.has_trails())
    }

    /// For a picture of `size`. None if the frame has no motion blur, or nothing in sight moves.
    pub fn find(
        builder: &mut DrawListBuilder,
        scene: Drawable<'a>,
        frame: &'a Frame,
        view: View,
        size: [u32; 2],
    ) -> Option<Self> {
        let exposure = frame.exposure?;
        if !Self::is_possible(scene, frame) {
            return None;
        }
        let mut marks_at = |phase: f32| {
            let list = builder.build(scene, &at_phase(frame, phase), view, Purpose::Picture(size));
            let mut marks = Vec::new();
            add_marks(list.entries(), list.shapes(), Matrix::IDENTITY, 0.0, &mut marks);
            marks
        };
        let output = Bounds::of_picture(size);
        let middle = marks_at(0.0);
        let mut movement = Movement::default();
        for phase in [-1.0, 1.0] {
            movement.compare(&middle, &marks_at(phase), output);
        }
        let area = movement.bounds?.intersection(output)?;
        let corner = [area.left as u32, area.top as u32];
        let size = [
            area.right.ceil() as u32 - corner[0],
            area.bottom.ceil() as u32 - corner[1],
        ];
        let wanted_samples = (2.0 * movement.distance * SAMPLES_A_PIXEL).ceil() as u32;
        (!size.contains(&0)).then(|| Self {
            corner,
            size,
            sample_count: wanted_samples.max(2).min(exposure.most_samples),
            scene,
            frame,
            view: View {
                offset: view.offset - Point::from(corner.map(|place| place as f32)),
                ..view
            },
        })
    }

    /// One of its samples, as a picture of the rectangle alone.
    pub fn sample<'b>(&self, index: u32, builder: &'b mut DrawListBuilder) -> &'b DrawList {
        let phase = (2 * index + 1) as f32 / self.sample_count as f32 - 1.0;
        builder.build(
            self.scene,
            &at_phase(self.frame, phase),
            self.view,
            Purpose::Picture(self.size),
        )
    }
}

fn at_phase(frame: &Frame, phase: f32) -> Frame {
    let mut moved = frame.clone();
    moved.move_to_phase(phase);
    moved
}

fn add_marks(entries: Entries<'_>, shapes: &Shapes, to_output: Matrix, reach: f32, marks: &mut Vec<Mark>) {
    for entry in entries {
        match entry {
            DrawEntry::Draw(draw) => marks.extend(draw.bounds(shapes).map(|bounds| Mark {
                to_output: to_output.after(draw.matrix),
                bounds,
                reach,
                shape: Some(draw.shape),
                band: None,
            })),
            DrawEntry::Group(group, inside) => {
                let to_output = to_output.after(group.matrix);
                let reach = reach + blur_reach(group.blur) * longest_axis(to_output);
                if group.band.is_some() {
                    marks.extend(inside.bounds(shapes).map(|bounds| Mark {
                        to_output,
                        bounds,
                        reach,
                        shape: None,
                        band: group.band,
                    }));
                }
                for entries in inside.mask().into_iter().chain([inside]) {
                    add_marks(entries, shapes, to_output, reach, marks);
                }
            }
        }
    }
}

fn longest_axis(matrix: Matrix) -> f32 {
    let across = Point::new(matrix.sx, matrix.ky).length();
    across.max(Point::new(matrix.kx, matrix.sy).length())
}

impl Movement {
    fn compare(&mut self, marks: &[Mark], others: &[Mark], output: Bounds) {
        // Something has come into sight or left it, from a place that neither list tells.
        if marks.len() != others.len() {
            self.add(output, f32::INFINITY);
            return;
        }
        for (mark, other) in marks.iter().zip(others).filter(|(mark, other)| mark != other) {
            let distance = mark.distance_to(other);
            if distance >= STILL {
                // A turn bulges past its two ends, by less than half the way between them.
                let margin = mark.reach + EDGE + distance.min(output.width() + output.height()) / 2.0;
                let bounds = mark.bounds.mapped(mark.to_output);
                self.add(
                    bounds.union(other.bounds.mapped(other.to_output)).grown(margin),
                    distance,
                );
            }
        }
    }

    fn add(&mut self, bounds: Bounds, distance: f32) {
        self.bounds = Some(self.bounds.map_or(bounds, |known| known.union(bounds)));
        self.distance = self.distance.max(distance);
    }
}

impl Mark {
    fn corners(&self) -> [Point; 4] {
        self.bounds.corners().map(|corner| self.to_output.map(corner))
    }

    /// About how many pixels it moves. Where that cannot be told, it is its own size.
    fn distance_to(&self, other: &Self) -> f32 {
        let corners = self.corners();
        let own_size = (corners[2] - corners[0]).length();
        let pairs = corners.into_iter().zip(other.corners());
        let of_corners = pairs.map(|(own, other)| (own - other).length()).fold(0.0, f32::max);
        let within = match (self.band, other.band) {
            (Some(own), Some(other)) if own.axis == other.axis => {
                let shift = (own.from - other.from).abs().max((own.to - other.to).abs());
                (shift * longest_axis(self.to_output) / own.axis.length()).min(own_size)
            }
            (None, None) if self.shape == other.shape || self.bounds != other.bounds => 0.0,
            _ => own_size,
        };
        of_corners.max(within)
    }
}

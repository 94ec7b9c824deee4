//! Wipes and boxes as moving masks of four corners.

use serde_json::{Value, json};

use super::track::{KeyTrack, PIXELS, fixed, list};
use crate::runtime::draw::{Band, InkExtent};
use crate::runtime::{Bounds, Matrix, Point};

/// An edge that is softer than this many pixels looks different when it is sharp.
const SOFT_EDGE: f32 = 2.0;

/// The x and y of each of four corners.
pub(super) struct QuadTrack(KeyTrack<8>);

/// A wipe with a sharp edge.
pub(super) struct WipeTrack {
    quad: QuadTrack,
    /// The way that it went in the last frame, if it cut then.
    last_axis: Option<Point>,
    /// The last frame in which it cut nothing.
    last_whole_frame: Option<usize>,
    pub is_soft: bool,
}

/// The box that a `mask` node clips a glyph to.
pub(super) struct MaskTrack {
    quad: QuadTrack,
    /// Until it first cuts: the last frame, and all that it has had to leave whole.
    whole_so_far: Option<(usize, Bounds)>,
}

/// A rectangle, and the matrix that puts it in a glyph's cell.
#[derive(Clone, Copy)]
pub(super) struct MaskBox {
    pub bounds: Bounds,
    pub matrix: Matrix,
}

impl MaskTrack {
    pub fn new() -> Self {
        Self {
            quad: QuadTrack::new(),
            whole_so_far: None,
        }
    }

    /// `area` holds all that shows with no mask.
    pub fn push(&mut self, frame: usize, mask: Option<MaskBox>, area: Bounds) {
        match mask {
            Some(mask) => {
                if let Some((before, whole)) = self.whole_so_far.take() {
                    self.quad.push(before, whole, Matrix::IDENTITY);
                }
                self.quad.push(frame, mask.bounds, mask.matrix);
            }
            None if self.ever_cuts() => self.quad.push(frame, area, Matrix::IDENTITY),
            None => {
                let whole = self.whole_so_far.map_or(area, |(_, earlier)| earlier.union(area));
                self.whole_so_far = Some((frame, whole));
            }
        }
    }

    pub fn ever_cuts(&self) -> bool {
        self.quad.0.any(|_| true)
    }

    /// None if it never cuts.
    pub fn path(&self, matrix: Matrix) -> Option<Value> {
        self.quad.path(matrix)
    }
}

impl QuadTrack {
    pub fn new() -> Self {
        Self(KeyTrack::new(PIXELS))
    }

    /// `bounds` as `matrix` moves them.
    pub fn push(&mut self, frame: usize, bounds: Bounds, matrix: Matrix) {
        let corners = bounds.corners().map(|corner| matrix.map(corner).to_array());
        self.0
            .push(frame, std::array::from_fn(|index| corners[index / 2][index % 2]));
    }

    /// Its path, with each corner moved by `matrix`. None if it has no frame.
    pub fn path(&self, matrix: Matrix) -> Option<Value> {
        self.0.path_property(|numbers| {
            let (corners, _) = numbers.as_chunks::<2>();
            let corners: Value = corners
                .iter()
                .map(|corner| list(matrix.map(Point::from(*corner)).to_array()))
                .collect();
            let no_handles = [[0, 0]; 4];
            json!({ "c": true, "v": corners, "i": no_handles, "o": no_handles })
        })
    }
}

impl WipeTrack {
    pub fn new() -> Self {
        Self {
            quad: QuadTrack::new(),
            last_axis: None,
            last_whole_frame: None,
            is_soft: false,
        }
    }

    /// `area` holds all that the wipe may show, in the band's coordinates.
    pub fn push(&mut self, frame: usize, band: Option<Band>, area: Bounds) {
        let Some(band) = band else {
            match self.last_axis.take() {
                Some(axis) => self.push_strip(frame, axis, None, area),
                None => self.last_whole_frame = Some(frame),
            }
            return;
        };
        if let Some(before) = self.last_whole_frame.take() {
            self.push_strip(before, band.axis, None, area);
        }
        self.is_soft |= band.softness > SOFT_EDGE * band.axis.x.hypot(band.axis.y);
        self.push_strip(frame, band.axis, Some(band), area);
        self.last_axis = Some(band.axis);
    }

    /// With no band, the strip holds all of `area`.
    fn push_strip(&mut self, frame: usize, axis: Point, band: Option<Band>, area: Bounds) {
        let sideways = Point::new(-axis.y, axis.x);
        let along = InkExtent::along(axis, area);
        let across = InkExtent::along(sideways, area);
        let within = |place: f32| place.max(along.start).min(along.start + along.length);
        let strip = Bounds {
            left: within(band.map_or(f32::MIN, |band| band.from)),
            top: across.start,
            right: within(band.map_or(f32::MAX, |band| band.to)),
            bottom: across.start + across.length,
        };
        let onto_strip = Matrix {
            sx: axis.x,
            kx: axis.y,
            ky: sideways.x,
            sy: sideways.y,
            ..Matrix::IDENTITY
        };
        if let Some(back) = onto_strip.inverse() {
            self.quad.push(frame, strip, back);
        }
    }

    pub fn ever_cuts(&self) -> bool {
        self.quad.0.any(|_| true)
    }

    /// None if it never cuts.
    pub fn path(&self, matrix: Matrix) -> Option<Value> {
        self.quad.path(matrix)
    }
}

/// Gives a layer's `fields` masks, so that only what lies inside all of `paths` shows.
pub(super) fn add_masks(fields: &mut Value, paths: impl IntoIterator<Item = Value>) {
    let mask = |(index, path): (usize, Value)| {
        let mode = if index == 0 { "a" } else { "i" };
        json!({ "mode": mode, "inv": false, "pt": path, "o": fixed([100.0]), "x": fixed([0.0]) })
    };
    let masks: Vec<Value> = paths.into_iter().enumerate().map(mask).collect();
    if !masks.is_empty() {
        fields["hasMask"] = true.into();
        fields["masksProperties"] = masks.into();
    }
}

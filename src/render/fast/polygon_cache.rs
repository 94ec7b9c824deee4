//! The polygons of one artwork's shapes, at each detail and in each cut that has been asked for.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;

use super::coverage::{Fillable, is_small};
use super::pieces::{Cut, CutPolygon};
use super::polygon::Polygon;
use crate::render::detail::Detail;
use crate::render::paths::skia_paths;
use crate::runtime::draw::{Draw, Form, Shape, Shapes};
use crate::runtime::{Matrix, Point, Rect};

/// Past this many bytes, all that is kept is dropped.
const MOST_BYTES: usize = 64 << 20;
/// What an entry costs besides its content.
const ENTRY_BYTES: usize = 128;
/// A bar that grows or a line that is being drawn is a new shape in each frame, so that many of them have the same effect.
const MOST_PASSING_SHAPES: usize = 4096;
/// Curves are flattened no finer than for a shape this many pixels across.
const LARGEST_SHAPE: f32 = 65_536.0;

#[derive(Default)]
pub(super) struct PolygonCache {
    polygons: HashMap<PolygonKey, KeptPolygon>,
    cuts: Vec<CutPolygon>,
    /// By figure, and then by whether it is outlined.
    recent: Vec<[Option<RecentLetters>; 2]>,
    bytes: usize,
    passing_count: usize,
}

#[derive(PartialEq, Eq)]
struct PolygonKey {
    shape: [u32; 3],
    form: [u32; 3],
    grow: u32,
    detail: Detail,
}

struct KeptPolygon {
    whole: Polygon,
    /// Places among the cache's cuts, of which a detail has only a few. None is for a size at which it is not small.
    cuts: Vec<(Cut, Option<usize>)>,
}

/// The cut that a figure's letters last had. While they only move and fade, it is found with no arithmetic.
#[derive(Clone, Copy)]
struct RecentLetters {
    sizing: Sizing,
    cut: usize,
}

/// The bits of all that the cut of a figure's letters depends on.
#[derive(Clone, Copy, PartialEq)]
struct Sizing {
    /// A matrix without its offset.
    linear: [u32; 4],
    grow: u32,
    fineness: u32,
}

impl Hash for PolygonKey {
    /// In one step of the hasher. Keys that fold to the same number are rare, and only take longer.
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [kind, first, second] = self.shape;
        let [_, form_first, form_second] = self.form;
        let low = first ^ form_first.rotate_left(8) ^ self.grow.rotate_left(16) ^ kind.rotate_left(28);
        let high = second ^ form_second.rotate_left(8) ^ self.detail.0.rotate_left(16) as u32;
        hasher.write_u64(u64::from(high) << 32 | u64::from(low));
    }
}

impl PolygonCache {
    /// A draw's polygon, `fineness` times as fine as `matrix` asks, and the matrix to fill it under. None if it is empty.
    #[inline(always)]
    pub fn get(
        &mut self,
        shapes: &Shapes,
        draw: &Draw,
        matrix: Matrix,
        fineness: f32,
    ) -> Option<(Fillable<'_>, Matrix)> {
        if let Some((figure, sizing)) = Sizing::of_letters(draw, matrix, fineness)
            && let Some(recent) = self.recent.get(figure).and_then(|recent| recent[sizing.slot()])
            && recent.sizing == sizing
        {
            return Some((Fillable::Small(&self.cuts[recent.cut]), matrix));
        }
        self.look_up(shapes, draw, matrix, fineness)
    }

    fn look_up(
        &mut self,
        shapes: &Shapes,
        draw: &Draw,
        matrix: Matrix,
        fineness: f32,
    ) -> Option<(Fillable<'_>, Matrix)> {
        let Draw { shape, form, grow, .. } = *draw;
        // Rectangles of one size share a polygon, wherever they are.
        let (shape, matrix) = match shape {
            Shape::Rect(rect) => {
                let corner = Matrix::IDENTITY.moved(Point::new(rect.x, rect.y));
                (Shape::Rect(Rect { x: 0.0, y: 0.0, ..rect }), matrix.after(corner))
            }
            _ => (shape, matrix),
        };
        let reach = shapes.bounds_in_form(shape, form)?.grown(grow).reach();
        let stretch = matrix.stretch();
        let key = PolygonKey {
            shape: shape_bits(shape),
            form: form_bits(form),
            grow: grow.to_bits(),
            detail: Detail::at_least((fineness * stretch).min(LARGEST_SHAPE / reach)),
        };
        if self.bytes > MOST_BYTES || self.passing_count > MOST_PASSING_SHAPES {
            *self = Self::default();
        }
        let detail = key.detail;
        let kept = self.polygons.entry(key).or_insert_with(|| {
            let kept = KeptPolygon::new(shapes, shape, draw, detail);
            self.bytes += ENTRY_BYTES + size_of_val(kept.whole.edges.as_slice());
            if form.is_line() || matches!(shape, Shape::Rect(_) | Shape::Made { .. }) {
                self.passing_count += 1;
            }
            kept
        });
        let cut = Cut::under(matrix, stretch);
        let known = kept
            .cuts
            .iter()
            .find(|(known, _)| *known == cut)
            .map(|(_, place)| *place);
        let place = known.unwrap_or_else(|| {
            let place = is_small(kept.whole.bounds, cut.scale()).then_some(self.cuts.len());
            if place.is_some() {
                let small = CutPolygon::new(&kept.whole, cut);
                self.bytes += ENTRY_BYTES + small.bytes();
                self.cuts.push(small);
            }
            kept.cuts.push((cut, place));
            place
        });
        let Some(cut) = place else {
            return Some((Fillable::Large(&kept.whole), matrix));
        };
        if let Some((figure, sizing)) = Sizing::of_letters(draw, matrix, fineness) {
            self.recent.resize(shapes.artwork().figures.len(), [None; 2]);
            self.recent[figure][sizing.slot()] = Some(RecentLetters { sizing, cut });
        }
        Some((Fillable::Small(&self.cuts[cut]), matrix))
    }
}

impl Sizing {
    /// With their figure. None for any other shape.
    #[inline(always)]
    fn of_letters(draw: &Draw, matrix: Matrix, fineness: f32) -> Option<(usize, Self)> {
        let (Shape::Letters { figure }, Form::Filled) = (draw.shape, draw.form) else {
            return None;
        };
        let sizing = Self {
            linear: [matrix.sx, matrix.ky, matrix.kx, matrix.sy].map(f32::to_bits),
            grow: draw.grow.to_bits(),
            fineness: fineness.to_bits(),
        };
        Some((figure as usize, sizing))
    }

    #[inline(always)]
    fn slot(self) -> usize {
        usize::from(self.grow != 0)
    }
}

impl KeptPolygon {
    #[cold]
    fn new(shapes: &Shapes, shape: Shape, draw: &Draw, detail: Detail) -> Self {
        let paths = skia_paths(shapes, shape, draw.form);
        let make = if draw.form.is_line() {
            Polygon::around
        } else {
            Polygon::new
        };
        Self {
            whole: make(paths, draw.grow, detail.scale()),
            cuts: Vec::new(),
        }
    }
}

#[inline(always)]
pub(super) fn form_bits(form: Form) -> [u32; 3] {
    match form {
        Form::Filled => [0; 3],
        Form::Line(share) => [1, share.to_bits(), 0],
        Form::Swept(offset) => [2, offset.x.to_bits(), offset.y.to_bits()],
        Form::Rounded(radius) => [3, radius.to_bits(), 0],
    }
}

/// A rectangle's place is left out.
#[inline(always)]
pub(super) fn shape_bits(shape: Shape) -> [u32; 3] {
    match shape {
        Shape::Letters { figure } => [0, figure, 0],
        Shape::Piece { figure, piece } => [1, figure, piece],
        Shape::Rect(rect) => [2, rect.width.to_bits(), rect.height.to_bits()],
        Shape::Made { hash, .. } => [3, hash[0], hash[1]],
        Shape::Video { figure, serial, .. } => [4, figure, serial],
    }
}

//! What each glyph looks like: outlines, images and paints.

use std::sync::Arc;

use serde::Serialize;

use super::{Alternates, Bounds, Color, Column, Fill, Image, Matrix, Paint, Point};

/// The artwork of a baked scene. Lengths are in canvas pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Artwork {
    pub background: Color,
    /// Whether shapes overlap at rest, as joined letters do, so that they must fade as one layer.
    pub joined: bool,
    pub paths: Vec<Arc<Path>>,
    pub images: Vec<Arc<Image>>,
    /// The distinct looks of glyphs, each a list of pieces from the bottom up.
    pub figures: Vec<Vec<Piece>>,
    pub paints: Vec<Paint>,
    pub fills: Vec<Fill>,
    pub glyph_figures: Column<u32>,
    pub glyph_paints: Column<u32>,
    /// None where no glyph ever shows another figure.
    pub alternates: Option<Arc<Alternates>>,
}

/// Closed contours with y down, filled by the non-zero rule.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path {
    /// `M`, `L`, `Q` and `C`, as in SVG. Each contour starts with `M` and closes by itself.
    pub verbs: String,
    pub points: Vec<[i32; 2]>,
}

/// One step along a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    /// Closes the contour so far, and starts another.
    Move(Point),
    Line(Point),
    Quad(Point, Point),
    Cubic(Point, Point, Point),
}

/// A path or an image whose point `p` lies at `origin + p * scale` from the top left corner of its glyph's cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Piece {
    pub kind: PieceKind,
    pub origin: Point,
    pub scale: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum PieceKind {
    /// A path in the text's colour, with the text's outline.
    Letter(u32),
    /// A path of a colour glyph.
    Layer(ColoredPath),
    Image(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct ColoredPath {
    pub path: u32,
    pub color: Color,
}

impl Artwork {
    pub fn paint_of(&self, glyph: usize) -> &Paint {
        &self.paints[self.glyph_paints.at(glyph) as usize]
    }

    /// The bounds of each figure in its cell; none for one that is empty.
    pub fn figure_bounds(&self) -> Vec<Option<Bounds>> {
        let path_bounds: Vec<Option<Bounds>> = self.paths.iter().map(|path| path.bounds()).collect();
        let piece_bounds = |piece: &Piece| {
            let own = match piece.kind {
                PieceKind::Letter(path) | PieceKind::Layer(ColoredPath { path, .. }) => path_bounds[path as usize]?,
                PieceKind::Image(image) => self.images[image as usize].bounds(),
            };
            Some(own.mapped(piece.matrix()))
        };
        let figure_bounds = |pieces: &Vec<Piece>| pieces.iter().filter_map(piece_bounds).reduce(Bounds::union);
        self.figures.iter().map(figure_bounds).collect()
    }
}

impl Path {
    /// Its steps, with each point moved by `place`. They end early where the verbs and the points do not agree.
    pub fn segments(&self, place: impl Fn(Point) -> Point) -> impl Iterator<Item = Segment> {
        let mut points = self
            .points
            .iter()
            .map(move |&[x, y]| place(Point::new(x as f32, y as f32)));
        self.verbs.bytes().map_while(move |verb| match verb {
            b'M' => Some(Segment::Move(points.next()?)),
            b'L' => Some(Segment::Line(points.next()?)),
            b'Q' => Some(Segment::Quad(points.next()?, points.next()?)),
            b'C' => Some(Segment::Cubic(points.next()?, points.next()?, points.next()?)),
            _ => None,
        })
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let points = self
            .points
            .iter()
            .map(|&[x, y]| Bounds::at(Point::new(x as f32, y as f32)));
        points.reduce(Bounds::union)
    }
}

impl Segment {
    /// 0 for a move, else how many points it has; and those points.
    pub fn verb_and_points(self) -> (u8, impl Iterator<Item = Point>) {
        let (verb, points) = match self {
            Self::Move(to) => (0, [to; 3]),
            Self::Line(to) => (1, [to; 3]),
            Self::Quad(control, to) => (2, [control, to, to]),
            Self::Cubic(first, second, to) => (3, [first, second, to]),
        };
        (verb, points.into_iter().take(verb.max(1).into()))
    }
}

impl Piece {
    /// From its path's points, or its image's pixels, to its glyph's cell.
    pub fn matrix(&self) -> Matrix {
        Matrix::placing(self.origin, self.scale)
    }
}

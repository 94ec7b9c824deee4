//! The shapes that a draw list names, and their geometry.

use std::sync::Arc;

use super::contours::{rounded, swept, trimmed};
use crate::runtime::{Artwork, Bounds, Image, Matrix, Piece, PieceKind, Point, Rect, Segment};

/// Something to draw, in the coordinates of its glyph's cell. It is a name and not the geometry itself, so that a back
/// end can keep what it has made of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    /// All the letters of a figure, as one.
    Letters {
        figure: u32,
    },
    /// One colour layer or image of a figure.
    Piece {
        figure: u32,
        piece: u32,
    },
    Rect(Rect),
    /// A path that was worked out for this frame. Its hash is the same wherever its geometry is.
    Made {
        index: u32,
        hash: [u32; 2],
    },
    /// A picture of this frame, in place of the one-pixel image that is a video item's figure.
    Video {
        figure: u32,
        picture: u32,
        serial: u32,
    },
}

/// What is made of a shape's paths before they are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Filled,
    /// This share of each contour, as a line with round ends that is as wide as it grows. Nothing is filled.
    Line(f32),
    /// All that the shape passes over on the way along this offset.
    Swept(Point),
    /// A rectangle whose corners have this radius.
    Rounded(f32),
}

/// Looks up the shapes of one artwork.
#[derive(Debug, Default)]
pub(crate) struct Shapes {
    artwork: Arc<Artwork>,
    figure_bounds: Vec<Option<Bounds>>,
    #[cfg(feature = "render")]
    has_pictures: bool,
    made: Vec<MadePath>,
    videos: Vec<Image>,
}

#[derive(Debug)]
struct MadePath {
    segments: Vec<Segment>,
    bounds: Option<Bounds>,
}

/// An image in its cell.
#[derive(Clone, Copy)]
pub(crate) struct PlacedImage<'a> {
    /// Its place among the artwork's images.
    pub index: u32,
    pub image: &'a Image,
    /// From its pixels to the cell.
    pub matrix: Matrix,
}

impl Shapes {
    pub fn new(artwork: Arc<Artwork>) -> Self {
        Self {
            figure_bounds: artwork.figure_bounds(),
            #[cfg(feature = "render")]
            has_pictures: artwork
                .figures
                .iter()
                .flatten()
                .any(|piece| !matches!(piece.kind, PieceKind::Letter(_))),
            artwork,
            made: Vec::new(),
            videos: Vec::new(),
        }
    }

    pub fn artwork(&self) -> &Arc<Artwork> {
        &self.artwork
    }

    /// Whether any figure has a colour layer or an image.
    #[cfg(feature = "render")]
    pub fn has_pictures(&self) -> bool {
        self.has_pictures
    }

    /// A shape for closed contours, which lasts until the list is cleared.
    pub fn make(&mut self, segments: Vec<Segment>) -> Shape {
        // The 64-bit FNV-1a hash, a coordinate at a time.
        let mut hash: u64 = 0xcbf2_9ce4_8422_2325;
        let mut add = |bits: u32| hash = (hash ^ u64::from(bits)).wrapping_mul(0x100_0000_01b3).rotate_left(29);
        let mut bounds = None;
        for segment in &segments {
            let (verb, points) = segment.verb_and_points();
            add(verb.into());
            for point in points {
                add(point.x.to_bits());
                add(point.y.to_bits());
                bounds = Some(bounds.map_or(Bounds::at(point), |all: Bounds| all.union(Bounds::at(point))));
            }
        }
        self.made.push(MadePath { segments, bounds });
        Shape::Made {
            index: self.made.len() as u32 - 1,
            hash: [hash as u32, (hash >> 32) as u32],
        }
    }

    pub(super) fn forget_made(&mut self) {
        self.made.clear();
        self.videos.clear();
    }

    pub(super) fn add_video(&mut self, picture: Image) -> u32 {
        self.videos.push(picture);
        self.videos.len() as u32 - 1
    }

    /// A video's picture, with the matrix from the unit square to its cell. None for any other shape.
    #[inline(always)]
    pub fn video(&self, shape: Shape) -> Option<(&Image, Matrix)> {
        let Shape::Video { figure, picture, .. } = shape else {
            return None;
        };
        Some((&self.videos[picture as usize], self.piece(figure, 0).matrix()))
    }

    /// Bounds that hold the shape, and the rest of its figure. None if there is nothing to draw.
    #[inline(always)]
    pub fn bounds(&self, shape: Shape) -> Option<Bounds> {
        match shape {
            Shape::Letters { figure } | Shape::Piece { figure, .. } | Shape::Video { figure, .. } => {
                self.figure_bounds[figure as usize]
            }
            Shape::Rect(rect) => Some(rect.bounds()),
            Shape::Made { index, .. } => self.made[index as usize].bounds,
        }
    }

    #[inline(always)]
    pub fn bounds_in_form(&self, shape: Shape, form: Form) -> Option<Bounds> {
        Some(form.bounds_of(self.bounds(shape)?))
    }

    /// The paths whose union is the shape. An image has none. Each contour closes by itself, unless the form is a line.
    pub fn paths(&self, shape: Shape, form: Form) -> Vec<Vec<Segment>> {
        let mut paths = match shape {
            Shape::Letters { figure } => self.piece_paths(&self.artwork.figures[figure as usize], shape),
            Shape::Piece { figure, piece } => self.piece_paths(std::slice::from_ref(self.piece(figure, piece)), shape),
            Shape::Rect(rect) => vec![rectangle(rect.bounds(), form)],
            Shape::Made { index, .. } => vec![self.made[index as usize].segments.clone()],
            Shape::Video { .. } => Vec::new(),
        };
        for path in &mut paths {
            match form {
                Form::Line(share) => *path = trimmed(path, share),
                Form::Swept(offset) => *path = swept(path, offset),
                Form::Filled | Form::Rounded(_) => {}
            }
        }
        paths
    }

    fn piece_paths(&self, pieces: &[Piece], shape: Shape) -> Vec<Vec<Segment>> {
        let mut paths = Vec::new();
        for &Piece { kind, origin, scale } in pieces {
            let path = match (kind, shape) {
                (PieceKind::Letter(path), _) => path,
                (PieceKind::Layer(layer), Shape::Piece { .. }) => layer.path,
                _ => continue,
            };
            let place = |point: Point| origin + Point::new(point.x * scale.x, point.y * scale.y);
            paths.push(self.artwork.paths[path as usize].segments(place).collect());
        }
        paths
    }

    /// None for a shape that is made of paths.
    #[inline(always)]
    pub fn image(&self, shape: Shape) -> Option<PlacedImage<'_>> {
        let Shape::Piece { figure, piece } = shape else {
            return None;
        };
        let piece = self.piece(figure, piece);
        let PieceKind::Image(index) = piece.kind else {
            return None;
        };
        Some(PlacedImage {
            index,
            image: &self.artwork.images[index as usize],
            matrix: piece.matrix(),
        })
    }

    fn piece(&self, figure: u32, piece: u32) -> &Piece {
        &self.artwork.figures[figure as usize][piece as usize]
    }
}

impl Form {
    /// Of what it makes of a shape that has these.
    #[inline(always)]
    pub fn bounds_of(self, bounds: Bounds) -> Bounds {
        match self {
            Self::Swept(offset) => bounds.swept(offset),
            Self::Filled | Self::Line(_) | Self::Rounded(_) => bounds,
        }
    }

    pub fn is_line(self) -> bool {
        matches!(self, Self::Line(_))
    }
}

fn rectangle(bounds: Bounds, form: Form) -> Vec<Segment> {
    let radius = if let Form::Rounded(radius) = form { radius } else { 0.0 };
    rounded(&bounds.corners(), radius)
}

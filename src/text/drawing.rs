//! What one glyph of a font is drawn with.

use std::sync::Arc;

use crate::runtime::{Bounds, Color, Image, Matrix, Path, Point};

/// Baked paths have this many units in an em: exact for most TrueType fonts, and two bytes a coordinate.
pub(super) const PATH_UNITS: f32 = 8192.0;

/// A path or an image, whose point `p` lies `origin + p * scale` ems from the pen.
#[derive(Clone)]
pub(super) struct Drawing {
    pub content: DrawingContent,
    pub origin: Point,
    pub scale: Point,
}

#[derive(Clone)]
pub(super) enum DrawingContent {
    Letter(Arc<Path>),
    Layer(Arc<Path>, Color),
    Image(Arc<Image>),
}

impl Drawing {
    /// A path in [`PATH_UNITS`]. With no colour of its own, it takes the text's.
    pub fn of_path(path: Arc<Path>, color: Option<Color>) -> Self {
        let content = match color {
            Some(color) => DrawingContent::Layer(path, color),
            None => DrawingContent::Letter(path),
        };
        Self {
            content,
            origin: Point::ZERO,
            scale: Point::new(1.0, 1.0) * (1.0 / PATH_UNITS),
        }
    }

    /// In ems from the pen.
    pub fn bounds(&self) -> Option<Bounds> {
        let own = match &self.content {
            DrawingContent::Letter(path) | DrawingContent::Layer(path, _) => path.bounds()?,
            DrawingContent::Image(image) => image.bounds(),
        };
        Some(own.mapped(Matrix::placing(self.origin, self.scale)))
    }
}

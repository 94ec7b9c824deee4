//! An SVG's size and flat layers as a pack stores them, for a page's baker. These types are the stored form.

use std::path::Path as FilePath;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::drawing::{Drawing, DrawingContent};
use crate::files::Assets;
use crate::runtime::{Color, Path, Problem, ProblemKind};

#[derive(Serialize, Deserialize)]
pub(super) struct SvgOutlines {
    pub size: [f32; 2],
    /// None where flat colours cannot show it.
    layers: Option<Vec<StoredLayer>>,
}

#[derive(Serialize, Deserialize)]
struct StoredLayer {
    color: [f32; 4],
    origin: [f32; 2],
    scale: [f32; 2],
    verbs: String,
    points: Vec<[i32; 2]>,
}

impl StoredLayer {
    fn of(drawing: &Drawing) -> Option<Self> {
        let DrawingContent::Layer(path, color) = &drawing.content else {
            return None;
        };
        Some(Self {
            color: color.to_array(),
            origin: drawing.origin.to_array(),
            scale: drawing.scale.to_array(),
            verbs: path.verbs.clone(),
            points: path.points.clone(),
        })
    }

    fn into_drawing(self) -> Drawing {
        let Self { verbs, points, .. } = self;
        Drawing {
            content: DrawingContent::Layer(Arc::new(Path { verbs, points }), Color::from(self.color)),
            origin: self.origin.into(),
            scale: self.scale.into(),
        }
    }
}

impl SvgOutlines {
    pub fn new(size: [f32; 2], layers: Option<&[Drawing]>) -> Self {
        let layers = layers.and_then(|layers| layers.iter().map(StoredLayer::of).collect());
        Self { size, layers }
    }

    /// What a pack calls those of the SVG of this name.
    pub fn name_for(svg: &str) -> String {
        format!("{svg}.outlines")
    }

    pub fn read(assets: &Assets, svg: &FilePath) -> Result<Self, Problem> {
        let bytes = assets.read(FilePath::new(&Self::name_for(&svg.to_string_lossy())));
        let outlines = bytes.ok().and_then(|bytes| postcard::from_bytes(&bytes).ok());
        outlines.ok_or_else(|| Problem::error(ProblemKind::Damaged, "this SVG cannot be read; export it again"))
    }

    pub fn into_layers(self) -> Option<Vec<Drawing>> {
        Some(self.layers?.into_iter().map(StoredLayer::into_drawing).collect())
    }
}

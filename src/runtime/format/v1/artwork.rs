//! Version 1's layout and artwork sections.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::convert::{ColumnV1, each, each_shared};
use super::pixels::PixelsV1;
use crate::runtime::{
    Artwork, Bar, ColoredPath, Column, Image, Layout, Line, Paint, PaintOutline, PaintShadow, Path, Piece, PieceKind,
};

/// Red, green, blue and alpha.
type ColorV1 = [f32; 4];

#[derive(Serialize, Deserialize)]
pub(super) struct LayoutV1 {
    width: u32,
    height: u32,
    cells: Vec<[f32; 4]>,
    lines: Vec<LineV1>,
    pages: Vec<u32>,
    levels: ColumnV1<u8>,
}

#[derive(Serialize, Deserialize)]
struct LineV1 {
    end: u32,
    top: f32,
    height: f32,
    baseline: f32,
    anchor: f32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ArtworkV1 {
    background: ColorV1,
    joined: bool,
    paths: Vec<PathV1>,
    images: Vec<ImageV1>,
    figures: Vec<Vec<PieceV1>>,
    paints: Vec<PaintV1>,
    glyph_figures: ColumnV1<u32>,
    glyph_paints: ColumnV1<u32>,
}

#[derive(Serialize, Deserialize)]
struct PathV1 {
    verbs: String,
    points: Vec<[i32; 2]>,
}

#[derive(Serialize, Deserialize)]
struct ImageV1 {
    width: u32,
    height: u32,
    takes_tint: bool,
    rgba: PixelsV1,
}

#[derive(Serialize, Deserialize)]
struct PieceV1 {
    kind: PieceKindV1,
    origin: [f32; 2],
    scale: [f32; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PieceKindV1 {
    Letter(u32),
    Layer(u32, ColorV1),
    Image(u32),
}

#[derive(Serialize, Deserialize)]
struct PaintV1 {
    color: ColorV1,
    outline_width: f32,
    outline_color: ColorV1,
    shadow_offset: [f32; 2],
    shadow_color: ColorV1,
    shadow_blur: f32,
    bars: Vec<[f32; 2]>,
}

impl From<&Layout> for LayoutV1 {
    fn from(layout: &Layout) -> Self {
        Self {
            width: layout.width,
            height: layout.height,
            cells: layout.cells.iter().map(|cell| cell.to_array()).collect(),
            lines: each(&layout.lines),
            pages: layout.pages.clone(),
            levels: layout.levels.to_list(),
        }
    }
}

impl From<LayoutV1> for Layout {
    fn from(layout: LayoutV1) -> Self {
        Self {
            width: layout.width,
            height: layout.height,
            cells: each(layout.cells),
            lines: each(layout.lines),
            pages: layout.pages,
            levels: Column::from_list(layout.levels),
            path: None,
        }
    }
}

impl From<&Line> for LineV1 {
    fn from(line: &Line) -> Self {
        Self {
            end: line.end,
            top: line.top,
            height: line.height,
            baseline: line.baseline,
            anchor: line.anchor,
        }
    }
}

impl From<LineV1> for Line {
    fn from(line: LineV1) -> Self {
        Self {
            end: line.end,
            top: line.top,
            height: line.height,
            baseline: line.baseline,
            anchor: line.anchor,
        }
    }
}

impl From<&Artwork> for ArtworkV1 {
    fn from(artwork: &Artwork) -> Self {
        Self {
            background: artwork.background.into(),
            joined: artwork.joined,
            paths: each(artwork.paths.iter().map(Arc::as_ref)),
            images: each(artwork.images.iter().map(Arc::as_ref)),
            figures: artwork.figures.iter().map(each).collect(),
            paints: each(&artwork.paints),
            glyph_figures: artwork.glyph_figures.to_list(),
            glyph_paints: artwork.glyph_paints.to_list(),
        }
    }
}

impl From<ArtworkV1> for Artwork {
    fn from(artwork: ArtworkV1) -> Self {
        Self {
            background: artwork.background.into(),
            joined: artwork.joined,
            paths: each_shared(artwork.paths),
            images: each_shared(artwork.images),
            figures: artwork.figures.into_iter().map(each).collect(),
            paints: each(artwork.paints),
            fills: Vec::new(),
            glyph_figures: Column::from_list(artwork.glyph_figures),
            glyph_paints: Column::from_list(artwork.glyph_paints),
            alternates: None,
        }
    }
}

impl From<&Path> for PathV1 {
    fn from(path: &Path) -> Self {
        Self {
            verbs: path.verbs.clone(),
            points: path.points.clone(),
        }
    }
}

impl From<PathV1> for Path {
    fn from(path: PathV1) -> Self {
        Self {
            verbs: path.verbs,
            points: path.points,
        }
    }
}

impl From<&Image> for ImageV1 {
    fn from(image: &Image) -> Self {
        Self {
            width: image.width,
            height: image.height,
            takes_tint: image.takes_tint,
            rgba: PixelsV1(image.rgba.clone()),
        }
    }
}

impl From<ImageV1> for Image {
    fn from(image: ImageV1) -> Self {
        Self {
            width: image.width,
            height: image.height,
            takes_tint: image.takes_tint,
            rgba: image.rgba.0,
        }
    }
}

impl From<&Piece> for PieceV1 {
    fn from(piece: &Piece) -> Self {
        let kind = match piece.kind {
            PieceKind::Letter(path) => PieceKindV1::Letter(path),
            PieceKind::Layer(layer) => PieceKindV1::Layer(layer.path, layer.color.into()),
            PieceKind::Image(image) => PieceKindV1::Image(image),
        };
        Self {
            kind,
            origin: piece.origin.to_array(),
            scale: piece.scale.to_array(),
        }
    }
}

impl From<PieceV1> for Piece {
    fn from(piece: PieceV1) -> Self {
        let kind = match piece.kind {
            PieceKindV1::Letter(path) => PieceKind::Letter(path),
            PieceKindV1::Layer(path, color) => PieceKind::Layer(ColoredPath {
                path,
                color: color.into(),
            }),
            PieceKindV1::Image(image) => PieceKind::Image(image),
        };
        Self {
            kind,
            origin: piece.origin.into(),
            scale: piece.scale.into(),
        }
    }
}

impl From<&Paint> for PaintV1 {
    fn from(paint: &Paint) -> Self {
        let outline = paint.outline.unwrap_or_default();
        Self {
            color: paint.color.into(),
            outline_width: outline.width,
            outline_color: outline.color.into(),
            shadow_offset: paint.shadow.offset.to_array(),
            shadow_color: paint.shadow.color.into(),
            shadow_blur: paint.shadow.blur,
            bars: paint.bars.iter().map(|bar| [bar.top, bar.thickness]).collect(),
        }
    }
}

impl From<PaintV1> for Paint {
    fn from(paint: PaintV1) -> Self {
        let outline = PaintOutline {
            width: paint.outline_width,
            color: paint.outline_color.into(),
            fill: None,
        };
        Self {
            color: paint.color.into(),
            outline: (outline != PaintOutline::default()).then_some(outline),
            shadow: PaintShadow {
                offset: paint.shadow_offset.into(),
                color: paint.shadow_color.into(),
                blur: paint.shadow_blur,
            },
            bars: paint
                .bars
                .into_iter()
                .map(|[top, thickness]| Bar { top, thickness })
                .collect(),
            ..Self::default()
        }
    }
}

//! Colour glyphs. Plain COLR layers stay shapes; gradients, clips and bitmaps become images.

use std::sync::Arc;

use cosmic_text::skrifa::bitmap::{BitmapData, Origin};
use cosmic_text::skrifa::instance::{Location, Size};
use cosmic_text::skrifa::raw::TableProvider;
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{BlendMode, FillRule, IntSize, Mask, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Shader, Transform};

use super::colr::{PaintStep, painting, skia_color};
use super::drawing::{Drawing, DrawingContent};
use super::images;
use super::ink::has_readable_colors;
use crate::files::IS_SMALL_BAKER;
use crate::runtime::{Color, Image, Point};

/// A font, with all that its colour glyphs are drawn with.
pub(super) struct ColorDrawer<'a> {
    pub font: &'a FontRef<'a>,
    pub location: &'a Location,
    /// A font unit, in ems.
    pub unit: f32,
    /// Pixels in an em.
    pub resolution: u32,
    pub text_color: Color,
}

pub(super) struct ColorDrawings {
    pub drawings: Vec<Drawing>,
    /// Whether they hold the text's colour, and so serve no other.
    pub hold_text_color: bool,
}

impl ColorDrawer<'_> {
    /// None if the font has no colour form of the glyph that can be drawn.
    pub fn draw(&self, glyph: GlyphId) -> Option<ColorDrawings> {
        if IS_SMALL_BAKER {
            return None;
        }
        let Some(painted) = self.font.color_glyphs().get(glyph) else {
            return Some(ColorDrawings {
                drawings: vec![bitmap(self.font, glyph, self.unit)?],
                hold_text_color: false,
            });
        };
        let painting = painting(self.font, &painted, self.location, self.text_color)?;
        let to_ems = Transform::from_scale(self.unit, -self.unit);
        if let Some(shapes) = as_shapes(&painting.steps, to_ems, self.text_color) {
            return Some(shapes);
        }
        Some(ColorDrawings {
            drawings: vec![as_image(&painting.steps, to_ems, self.resolution, self.text_color)?],
            hold_text_color: painting.uses_text_color,
        })
    }
}

/// Whether the font gives the glyph colours in any form, those that cannot be drawn included.
pub(super) fn has_colors(font: &FontRef<'_>, glyph: GlyphId) -> bool {
    let has_svg = font
        .svg()
        .is_ok_and(|table| matches!(table.glyph_data(glyph), Ok(Some(_))));
    let has_apple_picture = font.sbix().is_ok_and(|table| {
        let mut strikes = table.strikes().iter().flatten();
        strikes.any(|strike| matches!(strike.glyph_data(glyph), Ok(Some(_))))
    });
    has_svg || has_apple_picture || has_readable_colors(font, glyph)
}

fn bitmap(font: &FontRef<'_>, glyph: GlyphId, unit: f32) -> Option<Drawing> {
    let found = font.bitmap_strikes().glyph_for_size(Size::unscaled(), glyph)?;
    let image = match found.data {
        BitmapData::Png(bytes) => images::to_image(images::decode(bytes, images::ImageNeed::WHOLE).ok()?.pixels),
        BitmapData::Bgra(bytes) => {
            let (pixels, _) = bytes.as_chunks();
            let rgba = pixels
                .iter()
                .flat_map(|&[blue, green, red, alpha]| [red, green, blue, alpha]);
            straight_image(&Pixmap::from_vec(
                rgba.collect(),
                IntSize::from_wh(found.width, found.height)?,
            )?)
        }
        BitmapData::Mask(_) => return None,
    };
    let scale = Point::new(1.0 / found.ppem_x.max(1.0), 1.0 / found.ppem_y.max(1.0));
    let rise = if found.placement_origin == Origin::BottomLeft {
        image.height as f32
    } else {
        0.0
    };
    let left = found.bearing_x * unit + found.inner_bearing_x * scale.x;
    let top = -found.bearing_y * unit - (found.inner_bearing_y + rise) * scale.y;
    Some(Drawing {
        content: DrawingContent::Image(Arc::new(image)),
        origin: Point::new(left, top),
        scale,
    })
}

/// None unless the glyph is a stack of opaque shapes.
fn as_shapes(steps: &[PaintStep], to_ems: Transform, text_color: Color) -> Option<ColorDrawings> {
    let layers = match steps {
        [PaintStep::ClipBox(..), inside @ .., PaintStep::Unclip] => inside,
        _ => steps,
    };
    // Letters are drawn over all layers, so what has the text's colour under another must be a layer too.
    let top_color = layers
        .chunks(3)
        .rposition(|layer| matches!(layer, [_, PaintStep::Solid(_), _]));
    let mut shapes = ColorDrawings {
        drawings: Vec::new(),
        hold_text_color: false,
    };
    for (index, layer) in layers.chunks(3).enumerate() {
        let [PaintStep::Clip(outline, transform), fill, PaintStep::Unclip] = layer else {
            return None;
        };
        let color = match fill {
            PaintStep::Solid(color) => Some(*color),
            PaintStep::TextColor if top_color.is_some_and(|top| index < top) => {
                shapes.hold_text_color = true;
                Some(text_color)
            }
            PaintStep::TextColor => None,
            _ => return None,
        };
        if let Some(path) = outline.to_path(to_ems.pre_concat(*transform)) {
            if color.is_some_and(|color| color.alpha < 1.0) {
                return None;
            }
            shapes.drawings.push(Drawing::of_path(path, color));
        }
    }
    Some(shapes)
}

fn as_image(steps: &[PaintStep], to_ems: Transform, resolution: u32, text_color: Color) -> Option<Drawing> {
    let bounds = painted_bounds(steps)?.transform(to_ems)?;
    // A glyph over two ems across gets no more pixels than one of that size.
    let scale = resolution as f32 / (bounds.width().max(bounds.height()) / 2.0).max(1.0);
    let size = IntSize::from_wh(
        (bounds.width() * scale).ceil() as u32,
        (bounds.height() * scale).ceil() as u32,
    )?;
    let to_pixels = to_ems
        .post_translate(-bounds.left(), -bounds.top())
        .post_scale(scale, scale);
    let mut painter = StepPainter {
        size,
        to_pixels,
        text_color,
        layers: Vec::new(),
        clips: Vec::new(),
    };
    painter.push_layer(BlendMode::SourceOver)?;
    for step in steps {
        painter.paint(step)?;
    }
    Some(Drawing {
        content: DrawingContent::Image(Arc::new(straight_image(&painter.layers.first()?.pixmap))),
        origin: Point::new(bounds.left(), bounds.top()),
        scale: Point::new(1.0 / scale, 1.0 / scale),
    })
}

/// The glyph's own box, or else that of all its clips, in font units.
fn painted_bounds(steps: &[PaintStep]) -> Option<Rect> {
    if let Some(PaintStep::ClipBox(rect, _)) = steps.first() {
        return Some(*rect);
    }
    let mut corners = Vec::new();
    for step in steps {
        if let PaintStep::Clip(outline, transform) = step
            && let Some(path) = outline.to_skia().and_then(|path| path.transform(*transform))
        {
            let bounds = path.bounds();
            corners.push(tiny_skia::Point::from_xy(bounds.left(), bounds.top()));
            corners.push(tiny_skia::Point::from_xy(bounds.right(), bounds.bottom()));
        }
    }
    Rect::from_points(&corners)
}

/// Its methods give none where the steps do not pair up.
struct StepPainter {
    size: IntSize,
    /// From font units.
    to_pixels: Transform,
    text_color: Color,
    layers: Vec<BlendedLayer>,
    /// Each lies within the one before.
    clips: Vec<Mask>,
}

struct BlendedLayer {
    pixmap: Pixmap,
    blend_mode: BlendMode,
}

impl StepPainter {
    fn paint(&mut self, step: &PaintStep) -> Option<()> {
        match step {
            PaintStep::Clip(outline, transform) => self.push_clip(outline.to_skia(), *transform),
            PaintStep::ClipBox(rect, transform) => self.push_clip(Some(PathBuilder::from_rect(*rect)), *transform),
            PaintStep::Unclip => {
                self.clips.pop();
                Some(())
            }
            PaintStep::Solid(color) => self.fill(Shader::SolidColor(skia_color(*color))),
            PaintStep::TextColor => self.fill(Shader::SolidColor(skia_color(self.text_color))),
            PaintStep::Gradient(shader) => self.fill(shader.clone()),
            PaintStep::Layer(blend_mode) => self.push_layer(*blend_mode),
            PaintStep::Flatten => self.flatten(),
        }
    }

    /// With no path, nothing shows.
    fn push_clip(&mut self, path: Option<Path>, transform: Transform) -> Option<()> {
        let mut mask = Mask::new(self.size.width(), self.size.height())?;
        if let Some(path) = path {
            mask.fill_path(&path, FillRule::Winding, true, self.to_pixels.pre_concat(transform));
        }
        if let Some(outer) = self.clips.last() {
            for (inner, outer) in mask.data_mut().iter_mut().zip(outer.data()) {
                *inner = (u16::from(*inner) * u16::from(*outer) / 255) as u8;
            }
        }
        self.clips.push(mask);
        Some(())
    }

    fn fill(&mut self, mut shader: Shader<'_>) -> Option<()> {
        shader.transform(self.to_pixels);
        let paint = tiny_skia::Paint {
            shader,
            ..Default::default()
        };
        let whole = self.size.to_int_rect(0, 0).to_rect();
        self.layers
            .last_mut()?
            .pixmap
            .fill_rect(whole, &paint, Transform::identity(), self.clips.last());
        Some(())
    }

    fn push_layer(&mut self, blend_mode: BlendMode) -> Option<()> {
        let pixmap = Pixmap::new(self.size.width(), self.size.height())?;
        self.layers.push(BlendedLayer { pixmap, blend_mode });
        Some(())
    }

    fn flatten(&mut self) -> Option<()> {
        let top = self.layers.pop()?;
        let paint = PixmapPaint {
            blend_mode: top.blend_mode,
            ..PixmapPaint::default()
        };
        self.layers
            .last_mut()?
            .pixmap
            .draw_pixmap(0, 0, top.pixmap.as_ref(), &paint, Transform::identity(), None);
        Some(())
    }
}

fn straight_image(pixmap: &Pixmap) -> Image {
    let straight = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let rgba = straight
        .flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
        .collect();
    Image {
        width: pixmap.width(),
        height: pixmap.height(),
        takes_tint: false,
        rgba,
    }
}

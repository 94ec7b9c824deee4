//! Baked text on the screen. It is drawn at the screen's own pixels, and again only when it changes.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};

use super::camera::CanvasCamera;
use crate::render::{Renderer, RendererKind, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Color, Frame, Point};

#[derive(Default)]
pub(crate) struct BakedPicture {
    renderer_kind: RendererKind,
    renderer: Renderer,
    surface: Surface,
    texture: Option<TextureHandle>,
    drawn: Option<DrawnFrame>,
}

/// What the texture holds.
struct DrawnFrame {
    baked: Baked,
    frame: Frame,
    view: View,
}

impl DrawnFrame {
    fn is(&self, baked: &Baked, frame: &Frame, view: View) -> bool {
        let same_art = self.baked.artwork.as_ref().map(Arc::as_ptr) == baked.artwork.as_ref().map(Arc::as_ptr);
        let same_layout = self.baked.layout.as_ref().map(Arc::as_ptr) == baked.layout.as_ref().map(Arc::as_ptr);
        let same_items = self.baked.items.as_ref().map(Arc::as_ptr) == baked.items.as_ref().map(Arc::as_ptr);
        same_art && same_layout && same_items && self.view == view && self.frame == *frame
    }
}

impl BakedPicture {
    pub fn set_renderer(&mut self, kind: RendererKind) {
        if kind != self.renderer_kind {
            self.renderer_kind = kind;
            self.renderer = Renderer::new(kind);
            self.drawn = None;
        }
    }

    /// Paints the glyphs that fall in `rect`, with no background.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, baked: &Baked, frame: &Frame, camera: CanvasCamera) {
        let density = painter.pixels_per_point();
        let rect = rect.intersect(painter.clip_rect()).round_to_pixels(density);
        let most = painter.ctx().input(|input| input.max_texture_side) as f32;
        let size = [rect.width(), rect.height()].map(|side| (side * density).round().min(most) as u32);
        if size.contains(&0) {
            return;
        }
        let offset = (camera.origin - rect.min) * density;
        let view = View {
            scale: camera.zoom * density,
            offset: Point::new(offset.x, offset.y),
        };
        if self.surface.size() != size {
            self.surface = Surface::new(size[0], size[1]);
            self.drawn = None;
        }
        if !self.drawn.as_ref().is_some_and(|drawn| drawn.is(baked, frame, view)) {
            self.redraw(painter.ctx(), baked, frame, view);
        }
        if let Some(texture) = &self.texture {
            let shown = Rect::from_min_size(rect.min, texture.size_vec2() / density);
            let whole_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), shown, whole_texture, Color32::WHITE);
        }
    }

    fn redraw(&mut self, ctx: &Context, baked: &Baked, frame: &Frame, view: View) {
        self.surface.repaint(Color::TRANSPARENT, |surface| {
            self.renderer.draw(baked, frame, view, surface);
        });
        let size = self.surface.size().map(|side| side as usize);
        let image = ColorImage::from_rgba_premultiplied(size, self.surface.premultiplied_rgba());
        match &mut self.texture {
            Some(texture) => texture.set(image, TextureOptions::NEAREST),
            None => self.texture = Some(ctx.load_texture("picture", image, TextureOptions::NEAREST)),
        }
        self.drawn = Some(DrawnFrame {
            baked: baked.clone(),
            frame: frame.clone(),
            view,
        });
    }
}

//! Picking a color from anywhere in the window.

use std::sync::Arc;

use egui::{
    Area, ColorImage, Context, CursorIcon, Event, Id, Key, Modifiers, Order, Pos2, Rect, Sense, StrokeKind, Ui,
    UserData, ViewportCommand, vec2,
};

use super::labels::named;
use super::painting::{color32, paint_text};
use super::theme::{self, Palette};
use crate::runtime::Color;

#[derive(Clone, Default)]
pub(super) struct Eyedropper {
    has_asked: bool,
    /// The window as it was when the eyedropper was taken up. It comes a frame or two after it is asked for.
    picture: Option<Arc<ColorImage>>,
}

pub(super) enum Sampling {
    Ongoing,
    /// With no color if it was cancelled.
    Ended(Option<Color>),
}

impl Eyedropper {
    /// Covers the window, so that a click reaches nothing else.
    pub fn show(&mut self, ctx: &Context) -> Sampling {
        self.fetch_picture(ctx);
        let window = ctx.content_rect();
        let cover = Area::new(Id::new("eyedropper")).order(Order::Tooltip).fade_in(false);
        let shown = cover.fixed_pos(window.min).show(ctx, |ui| {
            let response = named(ui.allocate_rect(window, Sense::click_and_drag()), "Eyedropper");
            let response = response.on_hover_and_drag_cursor(CursorIcon::Crosshair);
            let pointer = response.interact_pointer_pos().or(response.hover_pos());
            let color = pointer.and_then(|pointer| self.color_at(pointer, ui.pixels_per_point()));
            if let Some((pointer, color)) = pointer.zip(color) {
                paint_readout(ui, pointer, color);
            }
            let is_escaped = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
            if is_escaped || response.secondary_clicked() {
                Sampling::Ended(None)
            } else if response.clicked() || response.drag_stopped() {
                Sampling::Ended(color)
            } else {
                Sampling::Ongoing
            }
        });
        shown.inner
    }

    fn fetch_picture(&mut self, ctx: &Context) {
        if !std::mem::replace(&mut self.has_asked, true) {
            ctx.send_viewport_cmd(ViewportCommand::Screenshot(UserData::default()));
        }
        let picture_in = |event: &Event| match event {
            Event::Screenshot { image, .. } => Some(image.clone()),
            _ => None,
        };
        if let Some(picture) = ctx.input(|input| input.events.iter().find_map(picture_in)) {
            self.picture = Some(picture);
        }
    }

    fn color_at(&self, place: Pos2, pixels_per_point: f32) -> Option<Color> {
        let picture = self.picture.as_ref()?;
        let [x, y] = [place.x, place.y].map(|side| (side * pixels_per_point) as usize);
        if x >= picture.width() || y >= picture.height() {
            return None;
        }
        let [red, green, blue, _] = picture[(x, y)].to_array();
        Some(Color::from_rgba8([red, green, blue, u8::MAX]))
    }
}

/// The color under the pointer and its hex, beside the pointer.
fn paint_readout(ui: &Ui, pointer: Pos2, color: Color) {
    let palette = Palette::of(ui);
    let size = vec2(96.0, 30.0);
    let corner = (pointer + vec2(14.0, 14.0)).min(ui.content_rect().max - size);
    let plate = Rect::from_min_size(corner, size);
    let painter = ui.painter();
    painter.rect(plate, 5, palette.panel, (1.0, palette.hovered), StrokeKind::Inside);
    let (sample, label) = plate.shrink(4.0).split_left_right_at_x(plate.left() + 26.0);
    painter.rect(sample, 3, color32(color), (1.0, palette.hovered), StrokeKind::Inside);
    let label = label.with_min_x(label.left() + 6.0);
    paint_text(painter, label, &color.to_hex(), theme::body(), palette.text);
}

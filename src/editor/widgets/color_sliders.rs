//! The square of shades, and the bars of hue and opacity, in the color picker.

use egui::color_picker::show_color_at;
use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Sense, Shape, Ui, Vec2, vec2};

use super::labels::named;
use super::painting::color32;
use crate::runtime::Color;

const SQUARE_HEIGHT: f32 = 132.0;
const BAR_HEIGHT: f32 = 14.0;

/// A color as a designer picks it. Each part is in 0..1.
#[derive(Clone, Copy)]
pub(super) struct Shade {
    hue: f32,
    saturation: f32,
    brightness: f32,
    opacity: f32,
}

impl Shade {
    pub fn of(color: Color) -> Self {
        let (hue, saturation, brightness) = hsv_from_rgb([color.red, color.green, color.blue]);
        Self {
            hue,
            saturation,
            brightness,
            opacity: color.alpha,
        }
    }

    /// As its hex gives it.
    pub fn color(self) -> Color {
        let [red, green, blue] = rgb_from_hsv((self.hue, self.saturation, self.brightness));
        Color::from_rgba8(Color::new(red, green, blue, self.opacity).to_rgba8())
    }

    fn with_opacity(self, opacity: f32) -> Color32 {
        color32(Self { opacity, ..self }.color())
    }
}

fn pure_hue(hue: f32) -> Color32 {
    let [red, green, blue] = rgb_from_hsv((hue, 1.0, 1.0));
    color32(Color::new(red, green, blue, 1.0))
}

/// Returns whether the user is setting the shade.
pub(super) fn shade_sliders(ui: &mut Ui, shade: &mut Shade) -> bool {
    let (square, in_square) = surface(ui, "Shade", SQUARE_HEIGHT);
    let (hues, in_hues) = surface(ui, "Hue", BAR_HEIGHT);
    let (opacities, in_opacities) = surface(ui, "Colour opacity slider", BAR_HEIGHT);
    if let Some(place) = in_square {
        shade.saturation = place.x;
        shade.brightness = 1.0 - place.y;
    }
    if let Some(place) = in_hues {
        shade.hue = place.x;
    }
    // Whoever picks a shade for a clear color wants to see it.
    if shade.opacity == 0.0 && in_square.or(in_hues).is_some() {
        shade.opacity = 1.0;
    }
    if let Some(place) = in_opacities {
        shade.opacity = place.x;
    }

    let painter = ui.painter();
    paint_across(painter, square, &[Color32::WHITE, pure_hue(shade.hue)]);
    let clear = Color32::TRANSPARENT;
    paint_corners(painter, square, [clear, clear, Color32::BLACK, Color32::BLACK]);
    let rainbow: Vec<Color32> = (0..=6_u8).map(|step| pure_hue(f32::from(step) / 6.0)).collect();
    paint_across(painter, hues, &rainbow);
    show_color_at(painter, clear, opacities);
    paint_across(painter, opacities, &[clear, shade.with_opacity(1.0)]);

    let in_square_now = square.lerp_inside(vec2(shade.saturation, 1.0 - shade.brightness));
    paint_knob(painter, in_square_now, shade.with_opacity(1.0));
    paint_knob(painter, hues.lerp_inside(vec2(shade.hue, 0.5)), pure_hue(shade.hue));
    let on_opacities = opacities.lerp_inside(vec2(shade.opacity, 0.5));
    paint_knob(painter, on_opacities, shade.with_opacity(shade.opacity));
    in_square.or(in_hues).or(in_opacities).is_some()
}

/// Takes room for a control. Gives that, and where in it the pointer is pressed, as shares of its sides.
fn surface(ui: &mut Ui, name: &str, height: f32) -> (Rect, Option<Vec2>) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    let pointer = named(response, name).interact_pointer_pos();
    ui.add_space(2.0);
    (
        rect,
        pointer.map(|pointer| (rect.clamp(pointer) - rect.min) / rect.size()),
    )
}

/// Spreads colors evenly from left to right.
fn paint_across(painter: &Painter, rect: Rect, colors: &[Color32]) {
    let step = rect.width() / (colors.len() - 1) as f32;
    for (index, pair) in colors.windows(2).enumerate() {
        let left = rect.left() + step * index as f32;
        let part = rect.with_min_x(left).with_max_x(left + step);
        paint_corners(painter, part, [pair[0], pair[1], pair[0], pair[1]]);
    }
}

/// The colors are those of the two upper corners and then of the two lower ones.
fn paint_corners(painter: &Painter, rect: Rect, colors: [Color32; 4]) {
    let corners = [
        rect.left_top(),
        rect.right_top(),
        rect.left_bottom(),
        rect.right_bottom(),
    ];
    let mut mesh = Mesh::default();
    for (corner, color) in corners.into_iter().zip(colors) {
        mesh.colored_vertex(corner, color);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(Shape::mesh(mesh));
}

fn paint_knob(painter: &Painter, center: Pos2, color: Color32) {
    painter.circle_filled(center, 8.0, Color32::from_black_alpha(110));
    painter.circle(center, 5.0, color, (2.0, Color32::WHITE));
}

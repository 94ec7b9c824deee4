//! A gradient as a bar with a handle for each stop.

use egui::{Mesh, Rect, Sense, Shape, StrokeKind, Ui, pos2, vec2};

use super::labels::named;
use super::painting::color32;
use super::theme::{Palette, ROW};
use crate::project::Stop;
use crate::runtime::{Color, limits};

const HANDLE_WIDTH: f32 = 9.0;

/// Dragging a handle moves its stop between its neighbours, and a click on the bar adds one. `chosen` is the index of the
/// stop that was last touched.
pub(super) fn stop_bar(ui: &mut Ui, name: &str, stops: &mut Vec<Stop>, chosen: &mut usize) {
    let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    let response =
        named(response, &format!("{name} stops")).on_hover_text("Click to add a stop, and drag a handle to move one.");
    let bar = whole.shrink2(vec2(HANDLE_WIDTH / 2.0, 3.0));
    let x_of = |place: f64| bar.left() + bar.width() * place as f32;
    let place_at =
        |x: f32| (f64::from((x - bar.left()) / bar.width().max(1.0)).clamp(0.0, 1.0) * 100.0).round() / 100.0;
    paint_gradient(ui, bar, stops);
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        *chosen = add_stop(stops, place_at(pointer.x));
    }
    let palette = Palette::of(ui);
    for index in 0..stops.len() {
        let rect = Rect::from_center_size(
            pos2(x_of(stops[index].place), whole.center().y),
            vec2(HANDLE_WIDTH, ROW - 2.0),
        );
        let handle = ui.interact(rect, response.id.with(index), Sense::click_and_drag());
        let handle = named(handle, &format!("{name} stop {}", index + 1));
        if handle.clicked() || handle.drag_started() {
            *chosen = index;
        }
        if handle.dragged()
            && let Some(pointer) = handle.interact_pointer_pos()
        {
            let (earliest, latest) = room_of(stops, index).into_inner();
            stops[index].place = place_at(pointer.x).clamp(earliest, latest);
        }
        let opaque = Color {
            alpha: 1.0,
            ..stops[index].color
        };
        let edge = if index == *chosen {
            (2.0, palette.accent)
        } else {
            (1.0, palette.text)
        };
        ui.painter().rect(rect, 2, color32(opaque), edge, StrokeKind::Inside);
    }
}

/// The places that keep a stop between its neighbours.
pub(super) fn room_of(stops: &[Stop], index: usize) -> std::ops::RangeInclusive<f64> {
    let earliest = stops[..index].last().map_or(0.0, |before| before.place);
    earliest..=stops.get(index + 1).map_or(1.0, |after| after.place)
}

/// Adds a stop in the colour that the gradient has there, if there is room, and gives the index of the nearest.
pub(super) fn add_stop(stops: &mut Vec<Stop>, place: f64) -> usize {
    let index = stops.partition_point(|stop| stop.place <= place);
    let before = stops[index.saturating_sub(1)];
    let after = stops[index.min(stops.len() - 1)];
    if limits::STOPS.check(stops.len() as u64 + 1).is_err() {
        return index.min(stops.len() - 1);
    }
    let share = if after.place > before.place {
        (place - before.place) / (after.place - before.place)
    } else {
        0.0
    };
    let [from, to] = [before, after].map(|stop| stop.color.to_rgba8().map(f64::from));
    let color = Color::from_rgba8(std::array::from_fn(|part| {
        (from[part] + (to[part] - from[part]) * share).round() as u8
    }));
    stops.insert(index, Stop { place, color });
    index
}

fn paint_gradient(ui: &Ui, bar: Rect, stops: &[Stop]) {
    egui::color_picker::show_color_at(ui.painter(), egui::Color32::TRANSPARENT, bar);
    let (Some(first), Some(last)) = (stops.first(), stops.last()) else {
        return;
    };
    let ends = [Stop { place: 0.0, ..*first }, Stop { place: 1.0, ..*last }];
    let mut mesh = Mesh::default();
    for stop in ends[..1].iter().chain(stops).chain(&ends[1..]) {
        let x = bar.left() + bar.width() * stop.place as f32;
        let next = mesh.vertices.len() as u32;
        mesh.colored_vertex(pos2(x, bar.top()), color32(stop.color));
        mesh.colored_vertex(pos2(x, bar.bottom()), color32(stop.color));
        if next > 0 {
            mesh.add_triangle(next - 2, next - 1, next);
            mesh.add_triangle(next - 1, next, next + 1);
        }
    }
    ui.painter().add(Shape::mesh(mesh));
}

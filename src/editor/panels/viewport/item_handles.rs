//! The outlines of selected items, and the handles that resize and turn one.

use egui::{
    Color32, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::placed_items::PlacedItems;
use crate::editor::widgets;
use crate::runtime::Point;

/// Points from a box's top edge to the handle that turns it.
pub(super) const STALK: f32 = 20.0;
/// A side that is shorter than this many points has no handle of its own.
const SHORTEST_SIDE: f32 = 22.0;

/// Each with where it is on the box: -1 is the left or top, 0 the middle and 1 the right or bottom.
const RESIZERS: [(&str, Vec2); 8] = [
    ("top", vec2(0.0, -1.0)),
    ("right", vec2(1.0, 0.0)),
    ("bottom", vec2(0.0, 1.0)),
    ("left", vec2(-1.0, 0.0)),
    ("top left", vec2(-1.0, -1.0)),
    ("top right", vec2(1.0, -1.0)),
    ("bottom right", vec2(1.0, 1.0)),
    ("bottom left", vec2(-1.0, 1.0)),
];

/// The part of an item that is dragged.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Body,
    /// A side or a corner, as in [`RESIZERS`].
    Edge(Vec2),
    Knob,
}

pub(super) fn outline(painter: &Painter, corners: [Pos2; 4], stroke: Stroke) {
    if painter.clip_rect().intersects(Rect::from_points(&corners)) {
        painter.add(Shape::closed_line(corners.to_vec(), stroke));
    }
}

/// Draws an item's handles, and returns the one that a drag has just begun on.
pub(super) fn show(ui: &Ui, canvas: &Response, items: &PlacedItems<'_>, index: usize, color: Color32) -> Option<Grip> {
    let area = canvas.rect;
    // A quick drag has left its handle by the time that its first frame is drawn, and so begins on the canvas.
    let began_on_canvas = canvas.drag_started_by(PointerButton::Primary);
    let press = ui.input(|input| input.pointer.press_origin());
    let was_left = |place: Pos2| began_on_canvas && press.is_some_and(|press| handle_rect(place).contains(press));
    let painter = ui.painter_at(area);
    let size = items.layout.places[index].area.size();
    let place_of = |side: Vec2| {
        let point = Point::new(size.x * (side.x + 1.0) / 2.0, size.y * (side.y + 1.0) / 2.0);
        items.place(index, point)
    };
    let center = place_of(Vec2::ZERO);
    let mut grabbed = None;
    let mut handle = |name: &str, place: Pos2, grip: Grip| {
        let cursor = cursor_of(grip, place - center);
        if area.contains(place) && (show_handle(ui, &painter, name, place, cursor, color) || was_left(place)) {
            grabbed = Some(grip);
        }
    };
    let top = place_of(Vec2::UP);
    let outwards = if top == center {
        Vec2::UP
    } else {
        (top - center).normalized()
    };
    // It goes inside the box where that is at the view's edge.
    let knob = if area.shrink(4.0).contains(top + outwards * STALK) {
        top + outwards * STALK
    } else {
        top - outwards * STALK
    };
    painter.line_segment([top, knob], (1.0, color));
    handle("Turn item", knob, Grip::Knob);
    for (name, side) in RESIZERS {
        let is_corner = side.x != 0.0 && side.y != 0.0;
        let length = place_of(side.yx()).distance(place_of(-side.yx()));
        if is_corner || length >= SHORTEST_SIDE {
            handle(&format!("Resize from {name}"), place_of(side), Grip::Edge(side));
        }
    }
    grabbed
}

fn handle_rect(place: Pos2) -> Rect {
    Rect::from_center_size(place, Vec2::splat(9.0))
}

fn cursor_of(grip: Grip, outwards: Vec2) -> CursorIcon {
    const BY_EIGHTH: [CursorIcon; 4] = [
        CursorIcon::ResizeHorizontal,
        CursorIcon::ResizeNwSe,
        CursorIcon::ResizeVertical,
        CursorIcon::ResizeNeSw,
    ];
    let eighth = |direction: Vec2| {
        (direction.angle() / std::f32::consts::FRAC_PI_4)
            .round()
            .rem_euclid(4.0) as usize
    };
    match grip {
        Grip::Edge(side) if side.x != 0.0 && side.y != 0.0 => {
            BY_EIGHTH[eighth(vec2(outwards.x.signum(), outwards.y.signum())) % 4]
        }
        Grip::Edge(_) => BY_EIGHTH[eighth(outwards) % 4],
        Grip::Body | Grip::Knob => CursorIcon::Grab,
    }
}

/// Returns whether a drag has just begun on it.
fn show_handle(ui: &Ui, painter: &Painter, name: &str, place: Pos2, cursor: CursorIcon, color: Color32) -> bool {
    let rect = handle_rect(place);
    let response = widgets::named(ui.interact(rect, ui.id().with(name), Sense::DRAG), name);
    let is_lit = response.hovered() || response.dragged();
    let fill = if is_lit { color } else { Color32::WHITE };
    let radius = if cursor == CursorIcon::Grab { 5 } else { 1 };
    painter.rect(rect.shrink(1.0), radius, fill, (1.0, color), StrokeKind::Middle);
    response
        .on_hover_and_drag_cursor(cursor)
        .drag_started_by(PointerButton::Primary)
}

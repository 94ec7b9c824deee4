//! Where keys are on the screen and how they look, which is the same in the dope sheet and in the curves.

use egui::{Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, channel_label};
use crate::project::edits::keys::{self, HandleSide, KeyId, KeySet};
use crate::project::{Animation, Interp};
use crate::runtime::Channel;

/// How near the pointer must be to a key or a handle, in points.
pub(super) const REACH: f32 = 8.0;
/// Points from the outermost selected keys to the bars that stretch them.
const STRETCH_GAP: f32 = 14.0;

pub(super) struct KeyMark {
    pub id: KeyId,
    pub place: Pos2,
}

pub(super) struct TangentHandle {
    pub id: KeyId,
    pub side: HandleSide,
    pub place: Pos2,
}

/// A bar beside the selection. Dragging it moves the time `edge`, and `pivot` stays.
pub(super) struct StretchBar {
    rect: Rect,
    pub pivot: f64,
    pub edge: f64,
}

impl StretchBar {
    pub fn is_at(&self, pointer: Pos2) -> bool {
        self.rect.expand(3.0).contains(pointer)
    }
}

/// How a view lays keys out.
pub(super) trait KeyLayout {
    /// Where each key is drawn. A key may be in several places, and several keys in one.
    fn marks(&self) -> &[KeyMark];

    fn handles(&self) -> &[TangentHandle] {
        &[]
    }

    /// Whether a key's height on the screen is its value.
    fn shows_values(&self) -> bool {
        false
    }

    /// The channel's value at a height on the screen, in a view that shows values.
    fn value_at(&self, _channel: Channel, _y: f32) -> Option<f64> {
        None
    }

    /// What a double-click at a place keys.
    fn values_to_add(&self, place: Pos2, time: f64) -> Vec<(Channel, f64)>;
}

/// The keys at the mark nearest to a place, if one is in reach.
pub(super) fn keys_at(layout: &dyn KeyLayout, place: Pos2) -> KeySet {
    let in_reach: Vec<&KeyMark> = layout
        .marks()
        .iter()
        .filter(|mark| mark.place.distance(place) <= REACH)
        .collect();
    let by_distance = |a: &Pos2, b: &Pos2| a.distance(place).total_cmp(&b.distance(place));
    let Some(nearest) = in_reach.iter().map(|mark| mark.place).min_by(by_distance) else {
        return KeySet::new();
    };
    let on_top_of_it = in_reach.iter().filter(|mark| mark.place.distance(nearest) < 0.5);
    on_top_of_it.map(|mark| mark.id).collect()
}

/// A bar on each side of a selection that spans some time.
pub(super) fn stretch_bars(animation: &Animation, layout: &dyn KeyLayout, selected: &KeySet) -> Vec<StretchBar> {
    let Some(span) = keys::time_span(animation, selected) else {
        return Vec::new();
    };
    let marks = layout.marks().iter().filter(|mark| selected.contains(&mark.id));
    let places: Vec<Pos2> = marks.map(|mark| mark.place).collect();
    if span.end <= span.start || places.is_empty() {
        return Vec::new();
    }
    let bounds = Rect::from_points(&places).expand2(vec2(STRETCH_GAP, 7.0));
    let bar = |x: f32, pivot, edge| StretchBar {
        rect: Rect::from_x_y_ranges(x - 1.5..=x + 1.5, bounds.y_range()),
        pivot,
        edge,
    };
    vec![
        bar(bounds.left(), span.end, span.start),
        bar(bounds.right(), span.start, span.end),
    ]
}

pub(super) fn paint_stretch_bars(ui: &Ui, lanes: Rect, bars: &[StretchBar]) {
    let [left, right] = bars else { return };
    let accent = Palette::of(ui).accent;
    let painter = ui.painter_at(lanes);
    painter.rect_filled(left.rect.union(right.rect), 2, accent.gamma_multiply(0.07));
    for (bar, name) in [(left, "Stretch from the start"), (right, "Stretch from the end")] {
        painter.rect_filled(bar.rect, 1, accent.gamma_multiply(0.8));
        name_place(ui, bar.rect.center(), name);
    }
}

pub(super) fn paint_keys(ui: &Ui, lanes: Rect, animation: &Animation, layout: &dyn KeyLayout, selected: &KeySet) {
    let palette = Palette::of(ui);
    let painter = ui.painter_at(lanes);
    let name_of = |id: KeyId| format!("{} key {}", channel_label(id.channel), id.index + 1);
    for &TangentHandle { id, side, place } in layout.handles() {
        if let Some(mark) = layout.marks().iter().find(|mark| mark.id == id) {
            painter.line_segment([mark.place, place], (1.0, palette.weak));
        }
        painter.circle(place, 3.2, palette.panel, (1.3, palette.text));
        name_place(ui, place, &format!("{} {side:?} handle", name_of(id)));
    }
    for &KeyMark { id, place } in layout.marks() {
        let Some(key) = keys::track(animation, id.channel).get(id.index) else {
            continue;
        };
        if !lanes.expand(REACH).contains(place) {
            continue;
        }
        let shape = if selected.contains(&id) {
            key_shape(place, key.interp, Color32::WHITE, Stroke::new(2.0, palette.accent))
        } else {
            key_shape(
                place,
                key.interp,
                palette.channel(id.channel),
                Stroke::new(1.0, palette.backdrop),
            )
        };
        painter.add(shape);
        name_place(ui, place, &name_of(id));
    }
}

/// Tells screen readers what is painted at a place.
fn name_place(ui: &Ui, place: Pos2, name: &str) {
    let rect = Rect::from_center_size(place, Vec2::splat(2.0));
    // A key may be drawn in several rows.
    let id = ui.id().with((name, place.y as i32));
    widgets::named(ui.interact(rect, id, Sense::hover()), name);
}

/// A square holds its value, a circle has tangents, and a diamond is straight, eased or sprung.
fn key_shape(place: Pos2, interp: Interp, fill: Color32, outline: Stroke) -> Shape {
    let corners =
        |corners: [Vec2; 4]| Shape::convex_polygon(corners.map(|corner| place + corner).to_vec(), fill, outline);
    match interp {
        Interp::Cubic => egui::epaint::CircleShape {
            center: place,
            radius: 4.3,
            fill,
            stroke: outline,
        }
        .into(),
        Interp::Constant => corners([vec2(-4.5, -4.5), vec2(4.5, -4.5), vec2(4.5, 4.5), vec2(-4.5, 4.5)]),
        Interp::Ease(_) | Interp::Spring => corners([vec2(0.0, -6.0), vec2(6.0, 0.0), vec2(0.0, 6.0), vec2(-6.0, 0.0)]),
    }
}

//! Handles on a glyph that move, turn and scale it, and so set keys in the open animation.

use egui::emath::Rot2;
use egui::{Color32, CursorIcon, Painter, PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2};

use super::item_handles::STALK;
use super::placed_glyphs::PlacedGlyphs;
use crate::editor::state::actions::{edit, keying};
use crate::editor::state::{PreviewSource, Studio};
use crate::editor::widgets;
use crate::editor::widgets::theme::Palette;
use crate::project::edits::keys;
use crate::runtime::Channel;

const CORNERS: [&str; 4] = ["top left", "top right", "bottom right", "bottom left"];

#[derive(Default)]
pub(super) struct Gizmo {
    drag: Option<GizmoDrag>,
}

/// Whether dragging a glyph sets keys just now.
pub(super) fn can_pose(studio: &Studio) -> bool {
    *studio.preview.source() == PreviewSource::Animation && studio.open_blueprint().is_some_and(|open| open.editable)
}

#[derive(Clone, Copy, PartialEq)]
enum GizmoHandle {
    Move,
    Turn,
    Scale,
}

/// A drag, with how things stood when it began.
struct GizmoDrag {
    handle: GizmoHandle,
    glyph: usize,
    translation: Vec2,
    rotation: f32,
    path_turn: egui::emath::Rot2,
    scale: Vec2,
    pivot: Pos2,
    from: Pos2,
    /// Degrees so far, which may be more than a whole turn.
    turned: f32,
}

/// How the keyboard and the snapping option constrain a drag.
struct DragConstraints {
    /// Locks a move to one axis, turns in steps and scales evenly.
    shift: bool,
    grid: Option<f32>,
    zoom: f32,
}

impl Gizmo {
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    pub fn show(&mut self, ui: &Ui, canvas: &Response, glyphs: &PlacedGlyphs<'_>, studio: &mut Studio) {
        if !can_pose(studio) {
            self.drag = None;
            return;
        }
        if let Some(drag) = GizmoDrag::begin(ui, canvas, glyphs, studio.selection.glyph()) {
            let time = keying::nearest_frame(studio, studio.preview.time());
            studio.preview.seek(time);
            studio.selection.set_glyph(Some(drag.glyph));
            self.drag = Some(drag);
        }
        if ui.dragged_id().is_none() {
            self.drag = None;
        }
        if let Some(drag) = &mut self.drag
            && let Some(pointer) = ui.pointer_latest_pos()
            && pointer != drag.from
        {
            let constraints = DragConstraints {
                shift: ui.input(|input| input.modifiers.shift),
                grid: studio.settings.view.snap_step(),
                zoom: glyphs.camera.zoom,
            };
            drag.follow_turn(pointer);
            key_pose(studio, drag.glyph, &drag.values(pointer, &constraints));
        }
    }
}

/// Sets keys at the playhead, so that the glyph shows these values of these channels.
fn key_pose(studio: &mut Studio, glyph: usize, shown: &[(Channel, f32)]) {
    let mut values = Vec::new();
    for &(channel, value) in shown {
        let keyed = studio.preview.key_scaling(glyph, channel).keyed_value(value);
        values.push((channel, keys::rounded(keyed.into(), 3)));
    }
    let time = studio.preview.time();
    if let Some(keyed) = edit::animation(studio, "Pose letter", |open| keys::set(open, time, &values)) {
        studio.selection.set_keys(keyed);
    }
}

/// Draws the handles of the selected glyph, and returns the one that a drag has just begun on.
fn handles(ui: &Ui, area: Rect, glyphs: &PlacedGlyphs<'_>, glyph: usize) -> Option<GizmoHandle> {
    let palette = Palette::of(ui);
    let painter = ui.painter_at(area);
    let corners = glyphs.corners(glyph);
    let top = corners[0].lerp(corners[1], 0.5);
    let pivot = glyphs.pivot(glyph);
    let knob = top + Rot2::from_angle(glyphs.rotation(glyph).to_radians()) * Vec2::UP * STALK;
    // It stays within reach where the glyph is at the view's edge.
    let knob = if area.expand(STALK).contains(knob) {
        area.shrink(6.0f32.min(area.size().min_elem() / 2.0)).clamp(knob)
    } else {
        knob
    };
    painter.line_segment([top, knob], (1.0, palette.accent));
    painter.circle_stroke(pivot, 3.0, (1.0, palette.accent));
    let mut grabbed = None;
    for (corner, name) in corners.into_iter().zip(CORNERS) {
        if grip(ui, &painter, GizmoHandle::Scale, corner, &format!("Scale from {name}")) {
            grabbed = Some(GizmoHandle::Scale);
        }
    }
    if grip(ui, &painter, GizmoHandle::Turn, knob, "Turn letter") {
        grabbed = Some(GizmoHandle::Turn);
    }
    grabbed
}

/// Draws one handle, and returns whether a drag has just begun on it.
fn grip(ui: &Ui, painter: &Painter, handle: GizmoHandle, place: Pos2, name: &str) -> bool {
    if !place.is_finite() {
        return false;
    }
    let accent = Palette::of(ui).accent;
    let rect = Rect::from_center_size(place, Vec2::splat(9.0));
    let response = widgets::named(ui.interact(rect, ui.id().with(name), Sense::DRAG), name);
    let (radius, cursor) = match handle {
        GizmoHandle::Turn => (5, CursorIcon::Grab),
        _ => (1, CursorIcon::Crosshair),
    };
    let fill = if response.hovered() || response.dragged() {
        accent
    } else {
        Color32::WHITE
    };
    painter.rect(rect.shrink(1.0), radius, fill, (1.0, accent), StrokeKind::Middle);
    response.on_hover_cursor(cursor).drag_started_by(PointerButton::Primary)
}

impl GizmoDrag {
    /// Shows what can be dragged, and returns the drag that has just begun on it.
    fn begin(ui: &Ui, canvas: &Response, glyphs: &PlacedGlyphs<'_>, selected: Option<usize>) -> Option<Self> {
        let grabbed_handle = selected.and_then(|glyph| handles(ui, canvas.rect, glyphs, glyph));
        if canvas
            .hover_pos()
            .is_some_and(|pointer| glyphs.at(pointer, selected).is_some())
        {
            ui.set_cursor_icon(CursorIcon::Move);
        }
        let from = ui.input(|input| input.pointer.press_origin())?;
        let (glyph, handle) = if canvas.drag_started_by(PointerButton::Primary) && !widgets::wants_to_pan(ui) {
            (glyphs.at(from, selected)?, GizmoHandle::Move)
        } else {
            (selected?, grabbed_handle?)
        };
        Some(Self {
            handle,
            glyph,
            translation: glyphs.vector(glyph, Channel::TranslationX, Channel::TranslationY),
            rotation: glyphs.rotation(glyph),
            path_turn: glyphs.path_turn(glyph),
            scale: glyphs.vector(glyph, Channel::ScaleX, Channel::ScaleY),
            pivot: glyphs.pivot(glyph),
            from,
            turned: 0.0,
        })
    }

    /// Adds the shorter way round to the pointer, so that whole turns count.
    fn follow_turn(&mut self, pointer: Pos2) {
        let angle = ((pointer - self.pivot).angle() - (self.from - self.pivot).angle()).to_degrees();
        self.turned += (angle - self.turned + 180.0).rem_euclid(360.0) - 180.0;
    }

    /// The channels that the drag changes, with the values that they should show.
    fn values(&self, pointer: Pos2, constraints: &DragConstraints) -> Vec<(Channel, f32)> {
        let stepped = |value: f32, step: f32| (value / step).round() * step;
        match self.handle {
            GizmoHandle::Move => {
                let mut moved = (pointer - self.from) / constraints.zoom;
                if constraints.shift {
                    moved = widgets::along_one_axis(moved);
                }
                let place = self.translation + self.path_turn.inverse() * moved;
                let step = constraints.grid.unwrap_or(0.1);
                vec![
                    (Channel::TranslationX, stepped(place.x, step)),
                    (Channel::TranslationY, stepped(place.y, step)),
                ]
            }
            GizmoHandle::Turn => {
                let step = if constraints.shift || constraints.grid.is_some() {
                    15.0
                } else {
                    0.1
                };
                vec![(Channel::Rotation, stepped(self.rotation + self.turned, step))]
            }
            GizmoHandle::Scale => {
                let upright = Rot2::from_angle(-self.rotation.to_radians());
                let from = upright * (self.from - self.pivot);
                let to = upright * (pointer - self.pivot);
                let step = if constraints.grid.is_some() { 0.1 } else { 0.01 };
                let scale = |axis: usize| {
                    let before = self.scale[axis];
                    if constraints.shift && from.length() > 2.0 {
                        before * to.dot(from) / from.length_sq()
                    } else if !constraints.shift && from[axis].abs() > 2.0 {
                        before * to[axis] / from[axis]
                    } else {
                        // A glyph that is scaled to nothing has its corners on its pivot.
                        before + (to[axis] - from[axis]).abs() / 40.0
                    }
                };
                vec![
                    (Channel::ScaleX, stepped(scale(0), step)),
                    (Channel::ScaleY, stepped(scale(1), step)),
                ]
            }
        }
    }
}

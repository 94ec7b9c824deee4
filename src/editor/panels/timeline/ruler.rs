//! The time ruler, the work range and the playhead.

use std::sync::Arc;

use egui::{Align2, Color32, CursorIcon, FontId, Galley, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::areas::TimelineAreas;
use super::axis::TimeAxis;
use crate::editor::state::Studio;
use crate::editor::state::actions::{keying, markers};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, TimeFormat, TimeStyle, multiples};

#[derive(Clone, Copy)]
enum RangeGrip {
    Start,
    End,
}

pub(super) fn show(ui: &Ui, areas: TimelineAreas, axis: &TimeAxis, studio: &mut Studio) {
    let response = ui.interact(areas.ruler, ui.id().with("ruler"), Sense::CLICK | Sense::DRAG);
    let response = widgets::named(response, "Time ruler");
    let is_primary = ui.input(|input| input.pointer.primary_down() || input.pointer.primary_released());
    if is_primary && let Some(pointer) = response.interact_pointer_pos() {
        let time = keying::snapped(studio, axis.time_at(pointer.x));
        studio.preview.seek(time);
    }
    if response.double_clicked() && studio.preview.is_on_scene_clock() {
        markers::add(studio, studio.preview.scene_time());
    }
    paint_ticks(ui, areas, axis, studio.preview.time());

    // What does not play is shaded.
    let span = studio.preview.span();
    let lanes = areas.lanes;
    let shade = Palette::of(ui).backdrop.gamma_multiply(0.55);
    for outside in [
        lanes.with_max_x(axis.x_of(span.start)),
        lanes.with_min_x(axis.x_of(span.end)),
    ] {
        ui.painter_at(areas.timed())
            .rect_filled(outside.intersect(lanes), 0, shade);
    }
    work_range(ui, areas.ruler, axis, studio);
}

fn paint_ticks(ui: &Ui, areas: TimelineAreas, axis: &TimeAxis, playhead: f64) {
    let palette = Palette::of(ui);
    let painter = ui.painter_at(areas.timed());
    let bottom = areas.ruler.bottom();
    let times = TimeFormat::of(ui);
    let label_room = if times.style == TimeStyle::Timecode { 92.0 } else { 64.0 };
    let steps = times.ruler_steps(axis.seconds_per_point() * label_room);
    let (playhead_label, _) = playhead_label(ui, areas.ruler, axis, playhead);
    let first = (axis.start - steps.seconds).max(0.0);
    for (count, time) in multiples(steps.seconds / steps.parts as f64, first, axis.end) {
        let x = axis.x_of(time);
        if count % steps.parts != 0 {
            painter.vline(x, bottom - 4.0..=bottom, (1.0, palette.hovered));
            continue;
        }
        painter.vline(x, bottom - 9.0..=bottom, (1.0, palette.hovered));
        painter.vline(x, areas.lanes.y_range(), (1.0, palette.line.gamma_multiply(0.7)));
        let text = painter.layout_no_wrap(times.text(time), FontId::proportional(10.0), palette.weak);
        let label = Align2::LEFT_BOTTOM.anchor_size(pos2(x + 4.0, bottom - 6.0), text.size());
        if !label.x_range().intersects(playhead_label.x_range()) {
            painter.galley(label.min, text, palette.weak);
        }
    }
}

/// A bar along the ruler's top, whose ends can be dragged.
fn work_range(ui: &Ui, ruler: Rect, axis: &TimeAxis, studio: &mut Studio) {
    let palette = Palette::of(ui);
    let span = studio.preview.span();
    let color = if studio.preview.has_work_range() {
        palette.accent
    } else {
        palette.hovered
    };
    let across = axis.x_of(span.start)..=axis.x_of(span.end);
    let bar = Rect::from_x_y_ranges(across, ruler.top() + 2.0..=ruler.top() + 5.0);
    ui.painter_at(ruler).rect_filled(bar, 1, color);
    let frame = 1.0 / studio.fps();
    if let Some(x) = range_grip(ui, ruler, bar, RangeGrip::Start) {
        let start = keying::snapped(studio, axis.time_at(x)).min(span.end - frame);
        studio.preview.set_work_range(start, span.end);
    }
    if let Some(x) = range_grip(ui, ruler, bar, RangeGrip::End) {
        let end = keying::snapped(studio, axis.time_at(x)).max(span.start + frame);
        studio.preview.set_work_range(span.start, end);
    }
}

/// Returns how far across the screen it has just been dragged to.
fn range_grip(ui: &Ui, ruler: Rect, bar: Rect, grip: RangeGrip) -> Option<f32> {
    let (name, x) = match grip {
        RangeGrip::Start => ("Work range start", bar.left() - 4.0),
        RangeGrip::End => ("Work range end", bar.right() + 4.0),
    };
    let rect = Rect::from_center_size(pos2(x, ruler.top() + 4.0), vec2(8.0, 7.0));
    if !ruler.intersects(rect) && ui.dragged_id().is_none() {
        return None;
    }
    let response = widgets::named(ui.interact(rect, ui.id().with(name), Sense::DRAG), name);
    let color = Palette::of(ui).text_if(response.hovered());
    ui.painter_at(ruler).rect_filled(rect.shrink(0.5), 2, color);
    let response = response
        .on_hover_text(name)
        .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    let pointer = response.interact_pointer_pos()?;
    (response.drag_delta().x != 0.0).then_some(pointer.x)
}

fn playhead_label(ui: &Ui, ruler: Rect, axis: &TimeAxis, time: f64) -> (Rect, Arc<Galley>) {
    let text = TimeFormat::of(ui).steady_text(time);
    let text = ui
        .painter()
        .layout_no_wrap(text, FontId::proportional(10.0), Color32::WHITE);
    let middle = pos2(axis.x_of(time), ruler.bottom() - 11.0);
    (Rect::from_center_size(middle, vec2(text.size().x + 10.0, 14.0)), text)
}

pub(super) fn playhead(ui: &Ui, areas: TimelineAreas, axis: &TimeAxis, time: f64) {
    let TimelineAreas { ruler, lanes, .. } = areas;
    let accent = Palette::of(ui).accent;
    let painter = ui.painter_at(areas.timed());
    let x = axis.x_of(time);
    painter.vline(x, ruler.bottom()..=lanes.bottom(), (1.5, accent));
    let (label, text) = playhead_label(ui, ruler, axis, time);
    painter.rect_filled(label, 4, accent);
    let tip = vec![
        pos2(x - 4.0, label.bottom() - 0.5),
        pos2(x + 4.0, label.bottom() - 0.5),
        pos2(x, ruler.bottom() + 1.0),
    ];
    painter.add(Shape::convex_polygon(tip, accent, Stroke::NONE));
    painter.galley(label.center() - text.size() / 2.0, text, Color32::WHITE);
}

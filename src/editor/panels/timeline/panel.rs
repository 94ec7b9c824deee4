//! Lays the timeline out, and keeps its axis on what it shows.

use egui::{Id, Rect, Ui};

use super::areas::{RULER_HEIGHT, TimelineAreas};
use super::axis::TimeAxis;
use super::curves::CurveView;
use super::items::ItemsView;
use super::key_pointer::KeyPointer;
use super::markers::{self, MarkerStrip};
use super::{dope_sheet, key_commands, ruler, toolbar, track_header};
use crate::editor::state::actions::{self, cues, keying};
use crate::editor::state::{CuePick, PreviewSource, Studio, TimeView, UiCommand};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, icons};
use crate::project::Animation;
use crate::project::edits::keys;
use crate::runtime::Interval;

#[derive(Default)]
pub(crate) struct TimelinePanel {
    axis: TimeAxis,
    fitted: Option<FittedAxis>,
    /// The cue that was last brought into sight.
    followed_cue: Option<CuePick>,
    items: ItemsView,
    markers: MarkerStrip,
    pointer: KeyPointer,
    curves: CurveView,
}

/// What the axis was last fitted to.
#[derive(Clone, Copy)]
struct FittedAxis {
    subject: Id,
    length: f64,
}

impl TimelinePanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        toolbar::show(ui, studio, &mut self.curves);
        self.markers.take_commands(studio);
        let whole = ui.available_rect_before_wrap();
        let view = studio.selection.time_view();
        if whole.height() < RULER_HEIGHT || whole.width() < 200.0 {
            return;
        }
        if view != TimeView::Items && studio.animation().is_none() {
            track_header::no_animation(ui, studio);
            return;
        }
        let list_width = match view {
            TimeView::Items => 180.0f32.min(whole.width() / 3.0),
            _ => 270.0f32.min(whole.width() / 2.0),
        };
        let areas = TimelineAreas::split(whole, list_width, markers::are_shown(studio));
        self.axis.across = areas.lanes.x_range();
        self.fit_axis(ui, studio);
        self.follow_cue(ui, studio);
        self.axis.navigate(ui, areas.timed());

        let palette = Palette::of(ui);
        ui.painter().rect_filled(areas.lanes, 0, palette.sunken);
        ui.painter().hline(whole.x_range(), whole.top(), (1.0, palette.line));
        ruler::show(ui, areas, &self.axis, studio);
        let scene_axis = self.axis.counted_from(-studio.preview.clock_offset());
        let mut dragged_bar = None;
        if view == TimeView::Items {
            dragged_bar = self.items.show(ui, areas, &scene_axis, studio);
        } else {
            paint_keyed_item(ui, areas.lanes, &scene_axis, studio);
            self.key_view(ui, areas, studio);
        }
        let dragged_marker = self.markers.show(ui, areas, &scene_axis, studio);
        ruler::playhead(ui, areas, &self.axis, studio.preview.time());
        if let Some(snapped) = dragged_bar.or(dragged_marker) {
            snapped.paint(ui, areas.markers.union(areas.lanes), &scene_axis);
            self.axis.follow_drag(ui);
        }
    }

    fn key_view(&mut self, ui: &mut Ui, areas: TimelineAreas, studio: &mut Studio) {
        key_commands::take(studio);
        track_header::show(ui, areas.corner, studio);
        let axis = self.axis.counted_from(keying::key_origin(studio));
        if studio.selection.time_view() == TimeView::Curves {
            self.curves.show(ui, areas, &axis, &mut self.pointer, studio);
        } else {
            dope_sheet::show(ui, areas, &axis, &mut self.pointer, studio);
        }
        if studio.animation().is_some_and(|open| open.channels.tracks.is_empty()) {
            let advice = match studio.selection.keyed_item() {
                Some(_) => "Add a track to move, turn, scale or fade this item as a whole.",
                None => "Add a track, or drag a letter in the viewport, to set the first key.",
            };
            widgets::empty_state_over(ui, areas.lanes, icons::DIAMOND, advice);
        }
    }

    /// Pans to a cue that has been selected out of sight.
    fn follow_cue(&mut self, ui: &Ui, studio: &Studio) {
        let selected = studio.selection.cue();
        if std::mem::replace(&mut self.followed_cue, selected) != selected
            && ui.dragged_id().is_none()
            && let Some(times) = cues::selected(studio).and_then(|(cues, pick)| cues.times(pick))
            && (times.end < self.axis.start || times.start > self.axis.end)
        {
            self.axis = self
                .axis
                .counted_from(self.axis.start.midpoint(self.axis.end) - times.start);
        }
    }

    /// Frames a new source, a length that has changed, or what the user asks for.
    fn fit_axis(&mut self, ui: &Ui, studio: &mut Studio) {
        let frame_asked = studio.commands.take(UiCommand::Frame);
        let selection = &studio.selection;
        let shows_keys = selection.time_view() != TimeView::Items;
        let animation = if shows_keys { studio.animation() } else { None };
        let origin = if shows_keys { keying::key_origin(studio) } else { 0.0 };
        let keys_end = origin + animation.map_or(0.0, Animation::length);
        let mut length = studio.preview.length().max(keys_end);
        if *studio.preview.source() == PreviewSource::Scene {
            let times = actions::markers::all(studio).iter().map(|marker| marker.t);
            length = times.fold(length, f64::max);
        }
        // What is dragged needs room after it, and a view that stays still.
        let leaves_room = shows_keys || studio.item(0).is_some();
        let end = if leaves_room {
            (length * 1.25).max(1.0)
        } else if length > 0.0 {
            length
        } else {
            1.0
        };
        let whole = Interval::new(0.0, end);

        if frame_asked {
            let shown = match animation.and_then(|open| keys::time_span(open, selection.keys())) {
                Some(span) if span.end > span.start => Interval::new(origin + span.start, origin + span.end),
                _ if shows_keys => whole,
                _ => around_selected_cue(studio).unwrap_or(whole),
            };
            self.axis.frame(shown);
            self.curves.frame_selection();
        } else if ui.dragged_id().is_none() {
            let shows_animation = shows_keys && selection.keyed_item().is_none();
            let open = shows_animation.then_some((selection.blueprint(), selection.animation()));
            let scene = (studio.workspace.opened_count(), selection.scene());
            let subject = Id::new((studio.preview.source(), scene, open));
            let is_outgrown = |before: f64| {
                if leaves_room {
                    length > self.axis.end && length > before
                } else {
                    length != before
                }
            };
            if self
                .fitted
                .is_none_or(|fitted| fitted.subject != subject || is_outgrown(fitted.length))
            {
                self.axis.frame(whole);
            }
            // Until its bake has come, a new subject has the length of the last.
            let is_provisional =
                studio.preview.is_baking() && self.fitted.is_none_or(|fitted| fitted.subject != subject);
            self.fitted = (!is_provisional).then_some(FittedAxis { subject, length });
        }
    }
}

/// The selected cue, with as long again on each side.
fn around_selected_cue(studio: &Studio) -> Option<Interval> {
    let (cues, pick) = cues::selected(studio)?;
    let times = cues.times(cues.pick(pick.cue))?;
    Some(Interval::new(
        (times.start - times.length()).max(0.0),
        times.end + times.length(),
    ))
}

/// Tints the scene time in which the item whose keys are on show is on screen.
fn paint_keyed_item(ui: &Ui, lanes: Rect, axis: &TimeAxis, studio: &Studio) {
    if let Some(index) = studio.selection.keyed_item()
        && let Some(bars) = studio.item_bars()
        && bars.item(index).is_some()
    {
        let bar = bars.bar(index);
        let rect = Rect::from_x_y_ranges(axis.x_of(bar.start)..=axis.x_of(bar.end), lanes.y_range());
        let tint = Palette::of(ui).selected.gamma_multiply(0.35);
        ui.painter_at(lanes).rect_filled(rect, 0, tint);
    }
}

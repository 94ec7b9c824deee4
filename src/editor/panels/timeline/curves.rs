//! The curves: the same keys by value, on the engine's own evaluation.

use std::collections::BTreeMap;

use egui::{Align, Align2, FontId, Id, Layout, Pos2, Rect, Sense, Ui, Vec2, pos2};
use egui_plot::{HLine, Line, Plot, PlotBounds};

use super::areas::{TimelineAreas, scrolled_rows};
use super::axis::TimeAxis;
use super::key_layout::{KeyLayout, KeyMark, TangentHandle};
use super::key_pointer::{KeyArea, KeyPointer};
use super::tracks::{self, CurveVisibility, TrackRow};
use super::value_scale::{ValueScale, ValueSpread};
use crate::editor::state::Studio;
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, multiples, round_step, short};
use crate::project::edits::keys::{self, HandleSide, KeySet};
use crate::project::{Animation, curve_of};
use crate::runtime::{Channel, Interval};

/// A double-click this many points from a curve is on it.
const ON_CURVE: f32 = 5.0;
/// A curve that would fill less of the height than this has no shape to speak of.
const FLATTEST_SHARE: f64 = 0.2;

#[derive(Default)]
pub(super) struct CurveView {
    /// Whether each curve is scaled to fill the view, whatever its units. None leaves that to the curves.
    normalising: Option<bool>,
    visibility: CurveVisibility,
    scale: ValueScale,
    fitted: Option<FittedScale>,
    wants_selection_framed: bool,
}

/// What the scale was last fitted to.
#[derive(Clone, Copy)]
struct FittedScale {
    subject: Id,
    heights: ValueSpread,
}

struct CurveLayout<'a> {
    animation: &'a Animation,
    scale: &'a ValueScale,
    shown: &'a [Channel],
    marks: Vec<KeyMark>,
    handles: Vec<TangentHandle>,
}

/// Times and values along a channel's curve, with a point on each side of every key so that steps stay upright.
fn sampled(animation: &Animation, channel: Channel, span: Interval, count: usize) -> Vec<[f64; 2]> {
    let track = keys::track(animation, channel);
    let Some(curve) = curve_of(track) else {
        return Vec::new();
    };
    let mut times: Vec<f64> = (0..=count)
        .map(|step| span.start + span.length() * step as f64 / count as f64)
        .collect();
    let beside_keys = track.iter().flat_map(|key| [key.t - 1e-5, key.t]);
    times.extend(beside_keys.filter(|time| (span.start..span.end).contains(time)));
    times.sort_by(f64::total_cmp);
    times
        .into_iter()
        .map(|time| [time, f64::from(curve.value_at(time))])
        .collect()
}

/// The values that each channel's curve goes through. One with no keys is left out.
fn spreads_of(animation: &Animation, channels: &[Channel]) -> BTreeMap<Channel, ValueSpread> {
    let spread_of = |&channel: &Channel| {
        let points = sampled(animation, channel, Interval::new(0.0, animation.length()), 64);
        Some((channel, ValueSpread::of(points.iter().map(|[_, value]| *value))?))
    };
    channels.iter().filter_map(spread_of).collect()
}

/// Whether one scale would flatten a curve that is not flat.
fn flattens_some(spreads: &BTreeMap<Channel, ValueSpread>) -> bool {
    let whole = ValueSpread::of(spreads.values().flat_map(|spread| [spread.low, spread.high]));
    let least = whole.unwrap_or_default().size() * FLATTEST_SHARE;
    spreads
        .values()
        .any(|spread| spread.size() > 0.0 && spread.size() < least)
}

impl CurveView {
    pub fn is_normalised(&self) -> bool {
        !self.scale.normalised.is_empty()
    }

    pub fn toggle_normalised(&mut self) {
        self.normalising = Some(!self.is_normalised());
    }

    pub fn frame_selection(&mut self) {
        self.wants_selection_framed = true;
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        areas: TimelineAreas,
        axis: &TimeAxis,
        pointer: &mut KeyPointer,
        studio: &mut Studio,
    ) {
        let Some(animation) = &studio.animation().cloned() else {
            return;
        };
        let tracks = TrackRow::all_of(animation);
        scrolled_rows(ui, areas.list, tracks.len(), tracks::ROW_HEIGHT, |ui, rows| {
            for (row, rect) in rows {
                tracks[row].show(ui, rect, animation, Some(&mut self.visibility), studio);
            }
        });
        let shown = self.visibility.shown_channels(animation);
        let lanes = areas.lanes;
        if lanes.height() < 16.0 {
            return;
        }
        self.scale.top = lanes.top();
        self.scale.bottom = lanes.bottom();
        let selection = &studio.selection;
        if !pointer.is_dragging() {
            let keys_of = (selection.blueprint(), selection.animation(), selection.keyed_item());
            let mut framed = shown.clone();
            if shown.iter().any(|channel| selection.channels().contains(channel)) {
                framed.retain(|channel| selection.channels().contains(channel));
            }
            let spreads = spreads_of(animation, &shown);
            let of_framed = spreads_of(animation, &framed);
            let normalises = self.normalising.unwrap_or_else(|| flattens_some(&of_framed));
            self.scale.normalised = if normalises { spreads } else { BTreeMap::new() };
            let subject = Id::new((keys_of, &framed, normalises));
            self.fit(animation, &of_framed, subject, selection.keys());
        }
        self.scale.navigate(ui, lanes);
        self.plot(ui, lanes, axis, animation, &shown);
        let layout = &CurveLayout::new(animation, &shown, axis, &self.scale, selection.keys());
        pointer.show(ui, &KeyArea { lanes, axis, layout }, studio);
    }

    /// Frames new curves, curves that have grown out of sight, or what the user asks for.
    fn fit(&mut self, animation: &Animation, framed: &BTreeMap<Channel, ValueSpread>, subject: Id, selected: &KeySet) {
        let scale = &mut self.scale;
        let mut extremes = Vec::new();
        for (&channel, values) in framed {
            extremes.push(scale.height_of(channel, values.low));
            extremes.push(scale.height_of(channel, values.high));
        }
        let heights = ValueSpread::of(extremes).unwrap_or(ValueSpread::UNIT);
        let has_escaped = |before: ValueSpread| {
            heights.low < scale.shown.low.min(before.low) || heights.high > scale.shown.high.max(before.high)
        };
        if self.wants_selection_framed {
            self.wants_selection_framed = false;
            let chosen = keys::chosen(animation, selected).map(|(id, key)| scale.height_of(id.channel, key.v));
            let chosen = ValueSpread::of(chosen).filter(|chosen| chosen.size() > 0.0);
            scale.frame(chosen.unwrap_or(heights));
        } else if self
            .fitted
            .is_none_or(|fitted| fitted.subject != subject || has_escaped(fitted.heights))
        {
            scale.frame(heights);
        }
        self.fitted = Some(FittedScale { subject, heights });
    }

    fn plot(&self, ui: &mut Ui, lanes: Rect, axis: &TimeAxis, animation: &Animation, shown: &[Channel]) {
        let palette = Palette::of(ui);
        let heights = self.scale.shown;
        let step = round_step(heights.size() * 30.0 / f64::from(lanes.height()));
        let levels = || multiples(step, heights.low, heights.high);
        widgets::within(ui, lanes, Layout::top_down(Align::Min), |ui| {
            bare_plot(lanes).show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max(
                    [axis.start, heights.low],
                    [axis.end, heights.high],
                ));
                for (count, level) in levels() {
                    let color = if count == 0 {
                        palette.hovered
                    } else {
                        palette.line.gamma_multiply(0.7)
                    };
                    plot.hline(HLine::new("", level).color(color).allow_hover(false));
                }
                for &channel in shown {
                    let line = Line::new("", self.curve_points(animation, channel, axis));
                    plot.line(line.color(palette.channel(channel)).width(1.6).allow_hover(false));
                }
            });
        });
        // Normalised curves have no units in common.
        if self.is_normalised() {
            return;
        }
        let painter = ui.painter_at(lanes);
        for (_, level) in levels() {
            let place = pos2(lanes.left() + 4.0, self.scale.y_of_height(level) - 1.0);
            painter.text(
                place,
                Align2::LEFT_BOTTOM,
                short(level),
                FontId::proportional(9.5),
                palette.weak,
            );
        }
    }

    /// Times and heights across the view.
    fn curve_points(&self, animation: &Animation, channel: Channel, axis: &TimeAxis) -> Vec<[f64; 2]> {
        let count = (axis.across.span() / 1.5) as usize + 1;
        let mut points = sampled(animation, channel, Interval::new(axis.start, axis.end), count);
        // By way of the screen, which holds far values near enough to draw.
        for [_, value] in &mut points {
            *value = self.scale.height_at(self.scale.y_of(channel, *value));
        }
        points
    }
}

/// A plot that only draws lines, since the timeline has its own axes and gestures.
fn bare_plot(lanes: Rect) -> Plot<'static> {
    Plot::new("curves")
        .width(lanes.width())
        .height(lanes.height())
        .min_size(Vec2::splat(1.0))
        .sense(Sense::hover())
        .show_axes(false)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
}

impl<'a> CurveLayout<'a> {
    fn new(
        animation: &'a Animation,
        shown: &'a [Channel],
        axis: &TimeAxis,
        scale: &'a ValueScale,
        selected: &KeySet,
    ) -> Self {
        let mut marks = Vec::new();
        let mut handles = Vec::new();
        for (id, key) in keys::all(animation).filter(|(id, _)| shown.contains(&id.channel)) {
            let place_of = |time, value| pos2(axis.x_of(time), scale.y_of(id.channel, value));
            marks.push(KeyMark {
                id,
                place: place_of(key.t, key.v),
            });
            if !selected.contains(&id) {
                continue;
            }
            for side in [HandleSide::Arrive, HandleSide::Leave] {
                if let Some(point) = keys::handle(keys::track(animation, id.channel), id.index, side) {
                    let place = place_of(point.time, point.value);
                    handles.push(TangentHandle { id, side, place });
                }
            }
        }
        Self {
            animation,
            scale,
            shown,
            marks,
            handles,
        }
    }
}

impl KeyLayout for CurveLayout<'_> {
    fn marks(&self) -> &[KeyMark] {
        &self.marks
    }

    fn handles(&self) -> &[TangentHandle] {
        &self.handles
    }

    fn shows_values(&self) -> bool {
        true
    }

    fn value_at(&self, channel: Channel, y: f32) -> Option<f64> {
        Some(self.scale.value_at(channel, y))
    }

    /// A key on the nearest curve: at its value if the pointer is on it, else at the pointer's.
    fn values_to_add(&self, place: Pos2, time: f64) -> Vec<(Channel, f64)> {
        let value_of = |channel| keys::value_at(self.animation, channel, time);
        let gap_to = |channel| (self.scale.y_of(channel, value_of(channel)) - place.y).abs();
        let Some(&nearest) = self.shown.iter().min_by(|a, b| gap_to(**a).total_cmp(&gap_to(**b))) else {
            return Vec::new();
        };
        let value = if gap_to(nearest) < ON_CURVE {
            value_of(nearest)
        } else {
            self.scale.value_at(nearest, place.y)
        };
        vec![(nearest, value)]
    }
}

//! Where a dragged time comes to rest: on something near it, else on a frame.

use egui::{FontId, Rect, Ui, pos2, vec2};

use super::axis::TimeAxis;
use crate::editor::state::actions::{keying, markers};
use crate::editor::state::{CuePick, ItemBars, ItemCues, Studio};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, TimeFormat};
use crate::project::edits::keys;
use crate::runtime::Interval;

/// How near a time must come to snap, in points.
const REACH: f64 = 7.0;

/// A scene time that drags snap to.
struct SnapTarget {
    time: f64,
    name: String,
}

/// They are gathered when a drag begins, so that none moves with it. Of two at one time, the first is named.
#[derive(Default)]
pub(super) struct SnapTargets(Vec<SnapTarget>);

pub(super) struct Snapped {
    /// How much later the dragged times come to lie.
    pub seconds: f64,
    /// The time to show, with the name of what it has snapped to.
    time: f64,
    target: Option<String>,
}

impl SnapTargets {
    /// The playhead and the markers, but for one that is being dragged.
    pub fn of_ruler(studio: &Studio, dragged_marker: Option<usize>) -> Self {
        let mut targets = Self::default();
        for (index, marker) in markers::all(studio).iter().enumerate() {
            if dragged_marker != Some(index) {
                targets.add(marker.t, marker_title(&marker.name, index));
            }
        }
        if !studio.preview.is_playing() {
            targets.add(studio.preview.scene_time(), "the playhead".to_owned());
        }
        targets
    }

    /// Those, and every bar.
    pub fn of_scene(studio: &Studio, dragged_marker: Option<usize>) -> Self {
        let mut targets = Self::of_ruler(studio, dragged_marker);
        if let Some(bars) = studio.item_bars() {
            targets.add_bars(&bars, 0..bars.spans().len());
        }
        targets
    }

    /// The starts of these bars, and the ends that are their own.
    pub fn add_bars(&mut self, bars: &ItemBars, items: impl Iterator<Item = usize>) {
        for item in items {
            let span = bars.spans()[item];
            let label = bars.label(item);
            self.add(span.start, format!("the start of {label}"));
            if let Some(end) = span.end {
                self.add(end, format!("the end of {label}"));
            }
        }
    }

    /// The ends of what comes before and after a cue or a word.
    pub fn add_neighbours(&mut self, cues: &ItemCues, pick: CuePick) {
        let noun = if pick.word.is_some() { "word" } else { "cue" };
        let times_of = |step: isize| match pick.word {
            Some(word) => cues.times(CuePick {
                word: Some(word.checked_add_signed(step)?),
                ..pick
            }),
            None => cues.times(cues.pick(pick.cue.checked_add_signed(step)?)),
        };
        if let Some(before) = times_of(-1) {
            self.add(before.end, format!("the end of the {noun} before"));
        }
        if let Some(next) = times_of(1) {
            self.add(next.start, format!("the start of the next {noun}"));
        }
    }

    fn add(&mut self, time: f64, name: String) {
        self.0.push(SnapTarget { time, name });
    }

    /// Moves `times` by about `seconds`, but within `limits`. Any of them snaps to a target, and the first to frames.
    pub fn snap(
        &self,
        ui: &Ui,
        axis: &TimeAxis,
        studio: &Studio,
        times: &[f64],
        seconds: f64,
        limits: Interval,
    ) -> Snapped {
        let is_free = studio.settings.free_time || ui.input(|input| input.modifiers.command);
        let mut nearest = None;
        let mut least_distance = REACH * axis.seconds_per_point();
        for target in if is_free { &[][..] } else { &self.0 } {
            for time in times {
                let needed = target.time - time;
                let distance = (needed - seconds).abs();
                if distance < least_distance && (limits.start..=limits.end).contains(&needed) {
                    least_distance = distance - keys::SAME_TIME;
                    nearest = Some(Snapped {
                        seconds: needed,
                        time: target.time,
                        target: Some(target.name.clone()),
                    });
                }
            }
        }
        nearest.unwrap_or_else(|| {
            let time = if is_free {
                keys::rounded(times[0] + seconds, 3)
            } else {
                keying::nearest_frame(studio, times[0] + seconds)
            };
            let seconds = (time - times[0]).min(limits.end).max(limits.start);
            Snapped {
                seconds,
                time: times[0] + seconds,
                target: None,
            }
        })
    }
}

pub(super) fn marker_title(name: &str, index: usize) -> String {
    if name.is_empty() {
        format!("marker {}", index + 1)
    } else {
        name.to_owned()
    }
}

impl Snapped {
    /// A line down `area` and a label at its foot. Both are lit on a target. `axis` is in scene time.
    pub fn paint(&self, ui: &Ui, area: Rect, axis: &TimeAxis) {
        let palette = Palette::of(ui);
        let painter = ui.painter_at(area);
        let x = axis.x_of(self.time);
        let time = TimeFormat::of(ui).text(self.time);
        let (text, fill, ink) = match &self.target {
            Some(name) => (format!("{time}, at {name}"), palette.pink, palette.backdrop),
            None => (time, palette.hovered, palette.text),
        };
        let width = if self.target.is_some() { 2.0 } else { 1.0 };
        painter.vline(x, area.y_range(), (width, fill));
        let galley = painter.layout_no_wrap(text.clone(), FontId::proportional(11.0), ink);
        let size = galley.size() + vec2(10.0, 4.0);
        let left = (x + 4.0).min(area.right() - size.x).max(area.left());
        let label = Rect::from_min_size(pos2(left, area.bottom() - size.y - 3.0), size);
        painter.rect_filled(label, 4, fill);
        painter.galley(label.min + vec2(5.0, 2.0), galley, ink);
        widgets::named(ui.interact(label, ui.id().with("snap"), egui::Sense::hover()), &text);
    }
}

//! The cues of a captions item and their words, as bars of the Items view.

use egui::{Rangef, Rect, StrokeKind, vec2};

use super::bar_painting::LanePainter;
use super::grips::RowGrips;
use crate::editor::state::{CuePick, ItemCues};
use crate::editor::widgets::{self, theme};
use crate::runtime::Interval;

/// Points of an item's row that are left under its cues, by which the whole item is dragged.
const ITEM_STRIP: f32 = 7.0;
/// Of cues that start within this many points, only one is drawn.
const FINEST: f32 = 3.0;
/// A narrower bar cannot be dragged, and a narrower cue does not show its words.
const NARROWEST_GRIP: f32 = 5.0;
const NARROWEST_WITH_WORDS: f32 = 24.0;
const NARROWEST_LABEL: f32 = 14.0;

/// The part of a captions item's row that its own bar is painted in.
pub(super) fn item_strip(row: Rect) -> Rect {
    row.with_min_y(row.bottom() - ITEM_STRIP - 1.0)
        .with_max_y(row.bottom() + 1.0)
}

pub(super) struct CueBars<'a> {
    pub lanes: &'a LanePainter<'a>,
    pub grips: RowGrips<'a>,
    pub cues: &'a ItemCues,
    /// When the item is on screen. Cues outside that are faint.
    pub shown: Interval,
    pub selected: Option<CuePick>,
}

impl CueBars<'_> {
    pub fn cues(mut self) {
        self.grips.heights = Rangef::new(self.grips.heights.min + 1.0, self.grips.heights.max - ITEM_STRIP);
        let picks = self.in_sight().into_iter().map(|cue| self.cues.pick(cue)).collect();
        self.bars(picks);
    }

    pub fn words(mut self) {
        self.grips.heights = self.grips.heights.shrink(3.0);
        let mut picks = Vec::new();
        for index in self.in_sight() {
            let cue = &self.cues.all()[index];
            let rect = self.rect_of(self.cues.in_scene(cue.times()));
            self.lanes.painter.rect_filled(rect, 3, self.lanes.palette.raised);
            if rect.width() >= NARROWEST_WITH_WORDS {
                picks.extend((0..cue.words().words.len()).map(|word| CuePick {
                    word: Some(word),
                    ..self.cues.pick(index)
                }));
            }
        }
        self.bars(picks);
    }

    /// However far the view is zoomed out, there are no more than its width has room for.
    fn in_sight(&self) -> Vec<usize> {
        let axis = self.lanes.axis;
        let during = self.cues.during(Interval::new(axis.start, axis.end));
        let finest = f64::from(FINEST) * axis.seconds_per_point();
        let mut found = Vec::new();
        let mut index = during.start;
        while index < during.end {
            found.push(index);
            let times = self.cues.in_scene(self.cues.all()[index].times());
            index += 1;
            if times.length() < finest {
                index = index.max(self.cues.started_by(times.start + finest));
            }
        }
        found
    }

    fn rect_of(&self, times: Interval) -> Rect {
        self.lanes.rect_of(times, self.grips.heights)
    }

    /// The selected one lies on top, so that it can be trimmed where it overlaps another.
    fn bars(&mut self, mut picks: Vec<CuePick>) {
        picks.sort_by_key(|pick| Some(*pick) == self.selected);
        let mut draggable = Vec::new();
        for pick in picks {
            let Some(times) = self.cues.times(pick) else { continue };
            let rect = self.rect_of(times);
            self.paint(pick, times, rect);
            if rect.width() >= NARROWEST_GRIP || Some(pick) == self.selected {
                draggable.push((pick, times));
            }
        }
        for (pick, times) in draggable {
            self.grips.of_cue(pick, times);
        }
    }

    fn paint(&self, pick: CuePick, times: Interval, rect: Rect) {
        let LanePainter { painter, palette, .. } = self.lanes;
        let is_played = times.end > self.shown.start && times.start < self.shown.end;
        let tint = if pick.word.is_some() {
            palette.teal
        } else {
            palette.blue
        };
        let fill = palette.panel.lerp_to_gamma(tint, if is_played { 0.45 } else { 0.15 });
        let (radius, border) = if rect.width() < NARROWEST_GRIP {
            (0, 0.0)
        } else {
            (3, 1.0)
        };
        painter.rect(rect, radius, fill, (border, palette.sunken), StrokeKind::Inside);
        if Some(pick) == self.selected {
            painter.rect_stroke(rect, radius, (1.5, palette.text), StrokeKind::Inside);
        }
        let room = rect.intersect(painter.clip_rect()).shrink2(vec2(3.0, 0.0));
        if room.width() < NARROWEST_LABEL {
            return;
        }
        let said = self.cues.all()[pick.cue].words();
        let text = match pick.word {
            Some(word) => said.text_of(&said.words[word]),
            None => &said.plain,
        };
        widgets::paint_sentence(painter, room, text, theme::small(), palette.text_if(is_played));
    }
}

//! The parts of the Items view's bars that can be dragged, and where they are.

use egui::{CursorIcon, Rangef, Rect};

use super::axis::TimeAxis;
use super::item_rows::EffectRow;
use crate::editor::state::actions::timing::BarPart;
use crate::editor::state::{CuePick, EffectStage, ItemBar};
use crate::runtime::{Interval, Stage};

/// The width of a grip on an edge, in points.
const EDGE: f32 = 8.0;
/// How much of that lies inside its bar.
const INSIDE: f32 = 3.0;
/// A narrower bar has no grips on the borders of its stages.
const ROOM_FOR_BORDERS: f32 = 32.0;

#[derive(Clone, Copy)]
pub(super) enum GripKind {
    Bar(BarPart),
    Cue(CuePick, BarPart),
    /// The moment at which an item with no end starts its outro.
    Hold,
    /// The free end of an item's intro or outro. The other stays at `pivot`.
    StageSpeed {
        stage: Stage,
        pivot: f64,
    },
    EffectStart(EffectRow),
    EffectSpeed {
        row: EffectRow,
        stage: Stage,
        pivot: f64,
    },
}

#[derive(Clone)]
pub(super) struct Grip {
    pub item: usize,
    pub kind: GripKind,
    /// The scene time that it moves.
    pub time: f64,
    pub rect: Rect,
    pub name: String,
    /// Whether it is an edge or a border, and not the body of a bar.
    pub is_edge: bool,
}

impl Grip {
    pub fn cursor(&self) -> CursorIcon {
        if self.is_edge {
            CursorIcon::ResizeHorizontal
        } else {
            CursorIcon::Grab
        }
    }

    pub fn advice(&self) -> &'static str {
        match self.kind {
            GripKind::Bar(BarPart::Whole) => "Drag to move. Double-click to open its keys.",
            GripKind::Cue(_, BarPart::Whole) => "Drag to move. Double-click to retype.",
            GripKind::Bar(BarPart::Start) | GripKind::Cue(_, BarPart::Start) => "Drag to change when it starts.",
            GripKind::Bar(BarPart::End) | GripKind::Cue(_, BarPart::End) => "Drag to change when it ends.",
            GripKind::Hold => "Drag to change the scene's hold. With Shift, only this item leaves later.",
            GripKind::StageSpeed {
                stage: Stage::Outro, ..
            } => "Drag to change how fast it leaves.",
            GripKind::StageSpeed { .. } => "Drag to change how fast it enters.",
            GripKind::EffectStart(_) => "Drag to delay this effect. Double-click to open its keys.",
            GripKind::EffectSpeed { .. } => "Drag to change this effect's speed.",
        }
    }
}

/// Makes the grips of one row. Later ones lie on top.
pub(super) struct RowGrips<'a> {
    pub axis: &'a TimeAxis,
    pub item: usize,
    pub heights: Rangef,
    pub title: &'a str,
    pub grips: &'a mut Vec<Grip>,
}

impl RowGrips<'_> {
    fn add(&mut self, kind: GripKind, time: f64, across: Rangef, part: &str, is_edge: bool) {
        self.grips.push(Grip {
            item: self.item,
            kind,
            time,
            rect: Rect::from_x_y_ranges(across, self.heights),
            name: format!("{} {part}", self.title),
            is_edge,
        });
    }

    fn add_body(&mut self, kind: GripKind, time: f64, times: Interval) {
        let left = self.axis.x_of(times.start);
        let right = self.axis.x_of(times.end).max(left + 2.0);
        self.add(kind, time, Rangef::new(left, right), "bar", false);
    }

    /// A short bar keeps its middle to be moved by.
    fn inside(&self, times: Interval) -> f32 {
        let width = self.axis.x_of(times.end) - self.axis.x_of(times.start);
        if width > 2.0 * EDGE { INSIDE } else { -2.0 }
    }

    fn add_left_edge(&mut self, kind: GripKind, times: Interval, part: &str) {
        let right = self.axis.x_of(times.start) + self.inside(times);
        self.add(kind, times.start, Rangef::new(right - EDGE, right), part, true);
    }

    fn add_right_edge(&mut self, kind: GripKind, times: Interval, part: &str) {
        let left = self.axis.x_of(times.end) - self.inside(times);
        self.add(kind, times.end, Rangef::new(left, left + EDGE), part, true);
    }

    pub fn of_item(&mut self, bar: &ItemBar) {
        let times = Interval::new(bar.start, bar.end);
        self.add_body(GripKind::Bar(BarPart::Whole), bar.start, times);
        self.add_borders(bar);
        self.add_left_edge(GripKind::Bar(BarPart::Start), times, "start");
        self.add_right_edge(GripKind::Bar(BarPart::End), times, "end");
    }

    /// Cues and words touch their neighbours, so their ends lie inside them.
    pub fn of_cue(&mut self, pick: CuePick, times: Interval) {
        let name = match pick.word {
            Some(word) => format!("cue {} word {}", pick.cue + 1, word + 1),
            None => format!("cue {}", pick.cue + 1),
        };
        let left = self.axis.x_of(times.start);
        let right = self.axis.x_of(times.end).max(left + EDGE / 2.0);
        let whole = Rangef::new(left, right);
        self.add(GripKind::Cue(pick, BarPart::Whole), times.start, whole, &name, false);
        if whole.span() < 1.5 * EDGE {
            return;
        }
        let width = (whole.span() / 4.0).min(EDGE * 0.75);
        for (part, time, across, end) in [
            (BarPart::Start, times.start, Rangef::new(left, left + width), "start"),
            (BarPart::End, times.end, Rangef::new(right - width, right), "end"),
        ] {
            self.add(GripKind::Cue(pick, part), time, across, &format!("{name} {end}"), true);
        }
    }

    /// Borders that meet each other, or an end, give way so that each can be reached.
    fn add_borders(&mut self, bar: &ItemBar) {
        let mut room = Rangef::new(self.axis.x_of(bar.start), self.axis.x_of(bar.end));
        if room.span() < ROOM_FOR_BORDERS {
            return;
        }
        room = room.shrink(INSIDE);
        if let Some(outro) = bar.outro() {
            let kind = if bar.has_end {
                GripKind::StageSpeed {
                    stage: Stage::Outro,
                    pivot: outro.end,
                }
            } else {
                GripKind::Hold
            };
            let left = (self.axis.x_of(outro.start) - EDGE / 2.0)
                .min(room.max - EDGE)
                .max(room.min + EDGE);
            self.add(kind, outro.start, Rangef::new(left, left + EDGE), "outro border", true);
            room.max = left;
        }
        if let Some(intro) = bar.intro() {
            let kind = GripKind::StageSpeed {
                stage: Stage::Intro,
                // Pauses keep their lengths, so only the rest is stretched.
                pivot: intro.start + bar.intro_pauses().min(0.99 * intro.length()),
            };
            let left = (self.axis.x_of(intro.end) - EDGE / 2.0)
                .min(room.max - EDGE)
                .max(room.min);
            self.add(kind, intro.end, Rangef::new(left, left + EDGE), "intro border", true);
        }
    }

    /// An outro has no start of its own, so dragging it moves the item's end, or else the hold.
    pub fn of_effect(&mut self, bar: &ItemBar, row: EffectRow, stages: &[EffectStage]) {
        for &EffectStage {
            stage,
            times,
            is_endless,
        } in stages
        {
            let speed = |pivot| GripKind::EffectSpeed { row, stage, pivot };
            if stage == Stage::Outro && bar.has_end {
                self.add_body(GripKind::Bar(BarPart::End), bar.end, times);
                self.add_left_edge(speed(times.end), times, "speed");
                continue;
            }
            if stage == Stage::Outro {
                let outro_start = bar.outro().map_or(times.start, |outro| outro.start);
                self.add_body(GripKind::Hold, outro_start, times);
            } else {
                self.add_body(GripKind::EffectStart(row), stages[0].times.start, times);
            }
            if !is_endless {
                self.add_right_edge(speed(times.start), times, "speed");
            }
        }
    }
}

//! The Items view: a bar for each item, which unfolds to its effects, words and glyphs.

use std::collections::BTreeSet;

use egui::{Id, Rect, Response, Sense, Ui, vec2};

use super::areas::{TimelineAreas, scrolled_rows};
use super::axis::TimeAxis;
use super::bar_painting::LanePainter;
use super::bar_pointer::{BarArea, BarPointer};
use super::cue_bars::{CueBars, item_strip};
use super::grips::{Grip, RowGrips};
use super::item_rows::{EffectRow, Folds, Row, RowKind};
use super::row_labels::{RowLabel, effect_title};
use super::snapping::Snapped;
use super::{schedule, waveform};
use crate::editor::state::actions::{cues, timing};
use crate::editor::state::{ItemBar, ItemBars, ItemCues, Studio, TimedText, UiCommand};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, icons};
use crate::runtime::{Interval, counted};

const ROW_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub(super) struct ItemsView {
    folds: Folds,
    /// The project and the scene that the folds belong to.
    subject: Option<Id>,
    /// The item that was last brought into sight.
    followed: Option<usize>,
    pointer: BarPointer,
}

/// Draws the rows that are in sight, and gathers their grips.
struct RowDrawing<'a> {
    bars: &'a ItemBars,
    lanes: LanePainter<'a>,
    response: &'a Response,
    /// The blueprint that plays alone.
    alone: Option<String>,
    grips: Vec<Grip>,
}

impl ItemsView {
    /// `axis` is in scene time. Returns where a bar that is being dragged has come to.
    pub fn show(&mut self, ui: &mut Ui, areas: TimelineAreas, axis: &TimeAxis, studio: &mut Studio) -> Option<Snapped> {
        cues::take_commands(studio);
        let bars = studio.item_bars()?;
        self.follow_scene(&bars, studio);
        caption(ui, areas.corner, &bars);
        if !areas.lanes.is_positive() {
            return None;
        }
        let rows = self.folds.rows(&bars);
        let mut snapped = None;
        scrolled_rows(ui, areas.rows(), rows.len(), ROW_HEIGHT, |ui, in_sight| {
            self.follow_selection(ui, &rows, studio);
            let response = ui.interact(areas.rows(), ui.id().with("items"), Sense::CLICK | Sense::DRAG);
            let response = widgets::named(response, "Item rows");
            let mut drawing = RowDrawing {
                bars: &bars,
                lanes: LanePainter {
                    painter: ui.painter_at(areas.lanes),
                    palette: Palette::of(ui),
                    axis,
                },
                response: &response,
                alone: studio.preview.blueprint_alone().map(str::to_owned),
                grips: Vec::new(),
            };
            let in_sight: Vec<(&Row, Rect)> = in_sight.into_iter().map(|(row, rect)| (&rows[row], rect)).collect();
            for (row, rect) in &in_sight {
                drawing.row(ui, row, *rect, &mut self.folds, studio);
            }
            if !bars.are_editable() {
                drawing.grips.clear();
            }
            let area = BarArea {
                bars: &bars,
                lanes: areas.lanes,
                axis,
                rows: &in_sight,
                grips: &drawing.grips,
            };
            snapped = self.pointer.show(ui, &response, &area, studio);
            // What has been selected here is in sight already.
            self.followed = studio.selection.lone_item();
        });
        advise_if_still(ui, areas.lanes, &bars, studio);
        snapped
    }

    /// A scene of one text opens unfolded, since it has nothing else to show.
    fn follow_scene(&mut self, bars: &ItemBars, studio: &mut Studio) {
        let subject = Id::new((studio.workspace.opened_count(), studio.selection.scene()));
        if self.subject != Some(subject) {
            *self = Self {
                subject: Some(subject),
                ..Self::default()
            };
            if bars.scene().items.is_empty() {
                self.folds.open_item(0);
            }
        }
        if studio.commands.take(UiCommand::Unfold) {
            let chosen = if bars.are_editable() {
                timing::chosen_bars(studio)
            } else {
                BTreeSet::from([0])
            };
            self.folds.cycle(bars, &chosen);
        }
    }

    /// Scrolls to an item that has been selected in another panel, or by a key.
    fn follow_selection(&self, ui: &Ui, rows: &[Row], studio: &Studio) {
        let selected = studio.selection.lone_item();
        if selected != self.followed
            && let Some(row) = rows.iter().position(|row| Some(row.item) == selected)
        {
            let top = ui.max_rect().left_top() + vec2(0.0, row as f32 * ROW_HEIGHT);
            ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW_HEIGHT)), None);
        }
    }
}

fn caption(ui: &Ui, corner: Rect, bars: &ItemBars) {
    let count = match bars.item(0) {
        Some(_) => counted(bars.spans().len(), "item"),
        None => counted(bars.bar(0).text.map_or(0, |text| text.motion.glyphs.len()), "letter"),
    };
    let room = corner.shrink2(vec2(10.0, 0.0));
    widgets::paint_text(ui.painter(), room, &count, theme::small(), Palette::of(ui).weak);
}

fn advise_if_still(ui: &mut Ui, lanes: Rect, bars: &ItemBars, studio: &Studio) {
    let Some(baked) = studio.preview.baked() else { return };
    if bars.item(0).is_none() && baked.motion.effects.is_empty() && !baked.motion.hides_unrevealed {
        let advice = "Nothing moves yet. Click a preset to animate the text.";
        let below_bar = lanes.with_min_y(lanes.top() + ROW_HEIGHT);
        widgets::empty_state_over(ui, below_bar, icons::MAGIC_WAND, advice);
    }
}

impl RowDrawing<'_> {
    fn row(&mut self, ui: &Ui, row: &Row, rect: Rect, folds: &mut Folds, studio: &mut Studio) {
        let bar = self.bars.bar(row.item);
        let is_selected = self.is_selected(row, studio);
        let palette = self.lanes.palette;
        if is_selected || self.response.hover_pos().is_some_and(|pointer| rect.contains(pointer)) {
            let color = if is_selected { palette.selected } else { palette.raised };
            ui.painter().rect_filled(rect, 0, color.gamma_multiply(0.55));
        }
        let label = RowLabel {
            bars: self.bars,
            bar: &bar,
            row,
            alone: self.alone.as_deref(),
        };
        label.show(ui, rect.with_max_x(self.lanes.axis.across.min), folds);

        let alone = self.alone.as_deref();
        match (&row.kind, &bar.text) {
            (RowKind::Item, _) => {
                self.item(row.item, &bar, rect, is_selected, studio);
                self.grips_of(row, rect, &self.bars.label(row.item)).of_item(&bar);
            }
            (RowKind::Effect(effect), Some(text)) => self.effect(row, *effect, rect, &bar, text),
            (RowKind::Word(glyphs), Some(text)) => {
                let word = text.word_schedule(glyphs.clone(), alone);
                schedule::glyph_bars(&self.lanes, self.response, rect, word, &text.motion, studio);
            }
            (RowKind::Glyph(glyph), Some(text)) => {
                let glyph = text.glyph_schedule(*glyph, alone);
                schedule::glyph_bars(&self.lanes, self.response, rect, glyph, &text.motion, studio);
            }
            (RowKind::CueWords, _) | (_, None) => {}
        }
        self.cues(row, rect, &bar, studio);
        let is_first_word = matches!(&row.kind, RowKind::Word(glyphs) if glyphs.start == 0);
        for timed in bar.text.iter().flat_map(TimedText::pages) {
            self.lanes.stops(&timed, rect, is_first_word);
        }
    }

    fn item(&self, index: usize, bar: &ItemBar, rect: Rect, is_selected: bool, studio: &mut Studio) {
        let item = self.bars.item(index);
        let sound = self.bars.file(index).and_then(|file| file.sound.as_ref());
        let wave = sound.and_then(|source| studio.waveforms.of(source, &studio.fonts));
        let has_cues = ItemCues::of(self.bars, index).is_some();
        let rect = if has_cues { item_strip(rect) } else { rect };
        let is_left_clear = wave.is_some() || has_cues;
        self.lanes.item_bar(bar, item, rect, is_selected, is_left_clear);
        if let (Some(wave), Some(item)) = (wave, item) {
            waveform::paint(&self.lanes, &wave, bar, item, rect);
        }
    }

    fn cues(&mut self, row: &Row, rect: Rect, bar: &ItemBar, studio: &Studio) {
        let Some(cues) = ItemCues::of(self.bars, row.item) else {
            return;
        };
        let cue_bars = CueBars {
            lanes: &self.lanes,
            grips: RowGrips {
                axis: self.lanes.axis,
                item: row.item,
                heights: rect.y_range(),
                title: &self.bars.label(row.item),
                grips: &mut self.grips,
            },
            cues: &cues,
            shown: Interval::new(bar.start, bar.end),
            selected: studio.selection.cue(),
        };
        match row.kind {
            RowKind::CueWords => cue_bars.words(),
            _ => cue_bars.cues(),
        }
    }

    fn is_selected(&self, row: &Row, studio: &Studio) -> bool {
        match row.kind {
            RowKind::Item => self.bars.are_editable() && studio.selection.items().contains(&row.item),
            RowKind::Glyph(glyph) => studio.selection.glyph() == Some(glyph) && self.bars.is_main_text(row.item),
            RowKind::Effect(_) | RowKind::Word(_) | RowKind::CueWords => false,
        }
    }

    fn grips_of<'a>(&'a mut self, row: &Row, rect: Rect, title: &'a str) -> RowGrips<'a> {
        RowGrips {
            axis: self.lanes.axis,
            item: row.item,
            heights: rect.y_range(),
            title,
            grips: &mut self.grips,
        }
    }

    /// A listed effect plays on every page, and is dragged by its bars on the first.
    fn effect(&mut self, row: &Row, effect: EffectRow, rect: Rect, bar: &ItemBar, text: &TimedText) {
        let title = effect_title(&text.motion, effect, self.alone.as_deref());
        let page_count = if effect.is_listed { usize::MAX } else { 1 };
        for (turned, timed) in text.pages().skip(effect.page).take(page_count).enumerate() {
            let is_in_sight = timed.start <= self.lanes.axis.end && timed.end() >= self.lanes.axis.start;
            let Some(instance) = timed.page.instances.get(effect.instance) else {
                continue;
            };
            if turned == 0 || is_in_sight {
                let stages = text.effect_stages(&timed, instance);
                self.lanes.effect_bars(&stages, rect);
                if turned == 0 {
                    self.grips_of(row, rect, &title).of_effect(bar, effect, &stages);
                }
            }
        }
    }
}

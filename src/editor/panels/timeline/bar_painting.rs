//! Paints the bars of items and of their effects.

use egui::{Painter, Rangef, Rect, Shape, Stroke, StrokeKind, pos2, vec2};

use super::axis::TimeAxis;
use super::row_labels::quoted;
use crate::editor::state::{EffectStage, ItemBar};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, STAGES, stage_name};
use crate::project::edits::keys;
use crate::project::{Item, ItemContent};
use crate::runtime::{Choice, Interval, Stage};

/// Paints scene time in the lanes.
pub(super) struct LanePainter<'a> {
    pub painter: Painter,
    pub palette: &'static Palette,
    /// In scene time.
    pub axis: &'a TimeAxis,
}

impl LanePainter<'_> {
    /// It is at least 2 points wide.
    pub fn rect_of(&self, times: Interval, heights: Rangef) -> Rect {
        let left = self.axis.x_of(times.start);
        Rect::from_x_y_ranges(left..=self.axis.x_of(times.end).max(left + 2.0), heights)
    }

    /// `item` is none for the scene's own text. A bar that `is_left_clear` has no label, since a waveform or cues go there.
    pub fn item_bar(&self, bar: &ItemBar, item: Option<&Item>, row: Rect, is_selected: bool, is_left_clear: bool) {
        let Self { painter, palette, .. } = self;
        let rect = self.rect_of(Interval::new(bar.start, bar.end), row.y_range().shrink(2.0));
        let strength = if item.is_some_and(|item| item.hidden) { 0.4 } else { 1.0 };
        painter.rect_filled(rect, 3, palette.raised);
        painter.rect_filled(rect, 3, palette.stage(Stage::Default).gamma_multiply(0.22 * strength));
        self.stages(bar, item, rect, strength, is_left_clear);
        if is_selected {
            painter.rect_stroke(rect, 3, (1.5, palette.text), StrokeKind::Inside);
        }
        if !bar.has_end {
            // The point says that the scene decides when it ends.
            let base = rect.right_center() + vec2(2.0, 0.0);
            let corners = vec![base - vec2(0.0, 4.0), base + vec2(5.0, 0.0), base + vec2(0.0, 4.0)];
            painter.add(Shape::convex_polygon(corners, palette.weak, Stroke::NONE));
        }
        for (_, key) in item.into_iter().flat_map(|item| keys::all(&item.keys.0)) {
            let center = pos2(self.axis.x_of(bar.start + key.t), rect.bottom() - 2.0);
            let corners = [vec2(0.0, -3.5), vec2(3.5, 0.0), vec2(0.0, 3.5), vec2(-3.5, 0.0)];
            let corners = corners.map(|corner| center + corner).to_vec();
            painter.add(Shape::convex_polygon(corners, palette.text, (1.0, palette.sunken)));
        }
    }

    /// Each page's in and out by name, and between them what it shows.
    fn stages(&self, bar: &ItemBar, item: Option<&Item>, whole: Rect, strength: f32, is_left_clear: bool) {
        let Some(text) = &bar.text else { return };
        let lanes = self.painter.clip_rect();
        for timed in text.pages() {
            for stage in STAGES {
                let mut times = timed.stage_times(stage);
                if stage == Stage::Default && timed.page.outro_length == 0.0 && text.motion.pages.len() == 1 {
                    times.end = bar.end;
                }
                let rect = self.rect_of(times, whole.y_range()).intersect(whole);
                if times.length() <= 0.0 || !rect.is_positive() || !rect.intersects(lanes) {
                    continue;
                }
                if stage != Stage::Default {
                    let fill = self.palette.stage(stage).gamma_multiply(0.5 * strength);
                    self.painter.rect_filled(rect, 3, fill);
                }
                let room = rect.intersect(lanes).shrink2(vec2(6.0, 0.0));
                if room.width() < 22.0 {
                    continue;
                }
                let color = self.palette.text.gamma_multiply(strength);
                if stage != Stage::Default {
                    widgets::paint_text(&self.painter, room, stage_name(stage), theme::bold(10.5), color);
                } else if !is_left_clear {
                    let words = match item.and_then(|item| item.contents().next()) {
                        Some(
                            ItemContent::Image(name)
                            | ItemContent::Scene(name)
                            | ItemContent::Video(name)
                            | ItemContent::Sound(name)
                            | ItemContent::Captions(name),
                        ) => name.to_owned(),
                        Some(ItemContent::Shape(shape)) => widgets::title_case(shape.name()),
                        Some(ItemContent::Text(_)) | None => quoted(&text.motion, timed.page.glyph_range()),
                    };
                    widgets::paint_text(&self.painter, room, &words, theme::small(), color);
                }
            }
        }
    }

    pub fn effect_bars(&self, stages: &[EffectStage], row: Rect) {
        for stage in stages {
            let strength = if stage.is_endless { 0.42 } else { 0.85 };
            let rect = self.rect_of(stage.times, row.y_range().shrink(5.0));
            self.painter
                .rect_filled(rect, 3, self.palette.stage(stage.stage).gamma_multiply(strength));
        }
    }
}

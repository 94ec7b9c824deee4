//! The list beside the Items view: what each row is called, and the arrow that unfolds it.

use egui::{Align2, FontId, Rect, Sense, Ui, pos2, vec2};

use super::item_rows::{EffectRow, Folds, Row, RowKind};
use crate::editor::state::{ItemBar, ItemBars};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, effect_label, icons};
use crate::runtime::{GlyphClass, Motion};

const INDENT: f32 = 16.0;
/// A label quotes at most this many glyphs.
const MOST_QUOTED: usize = 40;

/// An effect's name, and for a tag its words too.
pub(super) fn effect_title(motion: &Motion, row: EffectRow, alone: Option<&str>) -> String {
    let instance = &motion.pages[row.page].instances[row.instance];
    if row.is_listed {
        return effect_label(alone.unwrap_or(&instance.name));
    }
    let glyphs = instance.glyphs.start as usize..instance.glyphs.end as usize;
    format!("{} on “{}”", effect_label(&instance.name), quoted(motion, glyphs))
}

/// Some glyphs on one line.
pub(super) fn quoted(motion: &Motion, glyphs: std::ops::Range<usize>) -> String {
    let end = glyphs.end.min(glyphs.start + MOST_QUOTED);
    let words: Vec<&str> = motion.glyphs.slice(glyphs.start..end).split_whitespace().collect();
    words.join(" ").replace('\u{fffc}', "image")
}

pub(super) struct RowLabel<'a> {
    pub bars: &'a ItemBars,
    pub bar: &'a ItemBar,
    pub row: &'a Row,
    /// The blueprint that plays alone.
    pub alone: Option<&'a str>,
}

impl RowLabel<'_> {
    pub fn show(&self, ui: &Ui, rect: Rect, folds: &mut Folds) {
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let slot = |depth: f32| pos2(rect.left() + 12.0 + INDENT * depth, rect.center().y);
        let room = |depth: f32| rect.with_min_x(slot(depth).x + 11.0).with_max_x(rect.right() - 4.0);
        let motion = self.bar.text.as_ref().map(|text| &*text.motion);
        match (&self.row.kind, motion) {
            (RowKind::Item, _) => {
                let item = self.bars.item(self.row.item);
                let title = self.bars.label(self.row.item);
                let color = palette.text_if(item.is_none_or(|item| !item.hidden));
                if item.is_none_or(|item| item.text.is_some() || item.captions.is_some() || !item.effects.is_empty()) {
                    self.arrow(ui, slot(0.0), &title, folds);
                }
                let icon = item.map_or(icons::TEXT_T, widgets::content_icon);
                widgets::paint_icon(painter, slot(1.0), icon, palette.weak);
                widgets::paint_text(painter, room(1.0), &title, theme::body(), color);
            }
            (RowKind::Effect(effect), Some(motion)) => {
                let icon = if effect.is_listed {
                    icons::MAGIC_WAND
                } else {
                    icons::TAG
                };
                widgets::paint_icon(painter, slot(1.0), icon, palette.weak);
                let title = effect_title(motion, *effect, self.alone);
                widgets::paint_text(painter, room(1.0), &title, theme::small(), palette.text);
            }
            (RowKind::Word(glyphs), Some(motion)) => {
                let word = quoted(motion, glyphs.clone());
                let title = if word.is_empty() { "space" } else { &word };
                self.arrow(ui, slot(1.0), &format!("the word {title}"), folds);
                widgets::paint_text(painter, room(1.0), title, theme::body(), palette.text);
            }
            (RowKind::Glyph(glyph), Some(motion)) => {
                let number_end = slot(2.0) + vec2(8.0, 0.0);
                let font = FontId::proportional(10.0);
                let number = glyph + 1;
                painter.text(number_end, Align2::RIGHT_CENTER, number, font, palette.weak);
                let text = motion.glyphs.text_of(*glyph);
                match name_of_unseen(text, motion.glyphs.classes[*glyph]) {
                    Some(name) => widgets::paint_text(painter, room(2.5), name, theme::small(), palette.weak),
                    None => widgets::paint_text(painter, room(2.5), text, theme::body(), palette.text),
                };
                let id = ui.id().with(("glyph", self.row.item, glyph));
                widgets::named(ui.interact(rect, id, Sense::hover()), &format!("Letter {number} row"));
            }
            (RowKind::CueWords, _) => {
                widgets::paint_icon(painter, slot(1.0), icons::TEXT_AA, palette.weak);
                widgets::paint_text(painter, room(1.0), "Words", theme::small(), palette.text);
            }
            (_, None) => {}
        }
    }

    fn arrow(&self, ui: &Ui, center: egui::Pos2, title: &str, folds: &mut Folds) {
        let Some(is_open) = folds.is_open(self.row) else { return };
        let (verb, icon) = if is_open {
            ("Fold", icons::CARET_DOWN)
        } else {
            ("Unfold", icons::CARET_RIGHT)
        };
        let word = match &self.row.kind {
            RowKind::Word(glyphs) => Some(glyphs.start),
            _ => None,
        };
        let rect = Rect::from_center_size(center, vec2(18.0, 20.0));
        let response = ui.interact(rect, ui.id().with(("fold", self.row.item, word)), Sense::CLICK);
        let color = Palette::of(ui).text_if(response.hovered());
        ui.painter()
            .text(center, Align2::CENTER_CENTER, icon, theme::icon_font(11.0), color);
        if widgets::named(response, &format!("{verb} {title}")).clicked() {
            folds.toggle(self.row);
        }
    }
}

/// What to call a glyph that has no letter to show.
fn name_of_unseen(text: &str, class: GlyphClass) -> Option<&'static str> {
    if text == "\n" {
        Some("line break")
    } else if class.is(GlyphClass::WHITESPACE) {
        Some("space")
    } else if class.is(GlyphClass::DECORATOR) {
        Some("image")
    } else {
        None
    }
}

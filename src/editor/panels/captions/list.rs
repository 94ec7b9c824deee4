//! The list of cues, of which only those in sight are laid out.

use egui::{Align, Align2, Key, Modifiers, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::editor::state::actions::cues;
use crate::editor::state::{ItemCues, PanelId, Studio};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, TimeFormat};

#[derive(Default)]
pub(super) struct CueList {
    /// The cue at the playhead and the selected one, as they were last brought into sight.
    followed_playing: Option<usize>,
    followed_selected: Option<usize>,
}

impl CueList {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, listed: &ItemCues) {
        step_by_keys(ui, studio, listed);
        let playing = listed.at(studio.preview.scene_time());
        let selected = studio.selection.cue().map(|pick| pick.cue);
        let newly_selected = selected.filter(|cue| Some(*cue) != self.followed_selected);
        let newly_playing = playing.filter(|cue| Some(*cue) != self.followed_playing);
        self.followed_selected = selected;
        self.followed_playing = playing;

        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().id_salt("cues").auto_shrink(false);
        let area = area.min_scrolled_height(0.0).animated(false);
        area.show_rows(ui, ROW, listed.all().len(), |ui, in_sight| {
            if let Some(index) = newly_selected.or(newly_playing) {
                let top = ui.cursor().left_top() + vec2(0.0, (index as f32 - in_sight.start as f32) * ROW);
                let rect = Rect::from_min_size(top, vec2(1.0, ROW));
                if !ui.clip_rect().y_range().contains(rect.top()) || rect.bottom() > ui.clip_rect().bottom() {
                    ui.scroll_to_rect(rect, Some(Align::Center));
                }
            }
            let time_width = time_width(ui, listed);
            for index in in_sight {
                let row = CueRow {
                    listed,
                    index,
                    time_width,
                    is_playing: playing == Some(index),
                    is_selected: selected == Some(index),
                };
                row.show(ui, studio);
            }
        });
    }
}

/// Up and Down go from cue to cue while the panel has the focus.
fn step_by_keys(ui: &Ui, studio: &mut Studio, listed: &ItemCues) {
    let is_free = ui.memory(|memory| memory.focused()).is_none() && !studio.dialogs.is_open();
    if studio.commands.focused() != PanelId::Captions || !is_free {
        return;
    }
    for (key, step) in [(Key::ArrowUp, -1), (Key::ArrowDown, 1)] {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            let index = match studio.selection.cue() {
                Some(pick) => pick.cue.saturating_add_signed(step),
                None => listed.started_by(studio.preview.scene_time()).saturating_sub(1),
            };
            cues::go_to(studio, listed, listed.pick(index));
        }
    }
}

/// That of the last cue's time, which is the longest.
fn time_width(ui: &Ui, listed: &ItemCues) -> f32 {
    let last = listed.all().last().map_or(0.0, |cue| cue.start + listed.offset);
    let text = TimeFormat::of(ui).steady_text(last);
    let galley = ui.painter().layout_no_wrap(text, theme::small(), Palette::of(ui).weak);
    galley.size().x + 4.0
}

struct CueRow<'a> {
    listed: &'a ItemCues,
    index: usize,
    time_width: f32,
    is_playing: bool,
    is_selected: bool,
}

impl CueRow<'_> {
    fn show(&self, ui: &mut Ui, studio: &mut Studio) {
        let cue = &self.listed.all()[self.index];
        let text = &cue.words().plain;
        let rect = widgets::allocate_line(ui, ROW);
        let response = ui.interact(rect, ui.id().with(self.index), Sense::CLICK);
        response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, self.is_selected, text));
        if response.clicked() {
            cues::go_to(studio, self.listed, self.listed.pick(self.index));
        }
        if response.double_clicked() {
            cues::focus_text(studio);
        }

        let palette = Palette::of(ui);
        let painter = ui.painter();
        if self.is_selected {
            painter.rect_filled(rect, 0, palette.selected);
        } else if self.is_playing || response.hovered() {
            painter.rect_filled(rect, 0, palette.raised);
        }
        if self.is_playing {
            painter.rect_filled(rect.with_max_x(rect.left() + 3.0), 0, palette.accent);
        }
        let time = TimeFormat::of(ui).steady_text(cue.start + self.listed.offset);
        let time_end = pos2(rect.left() + 6.0 + self.time_width, rect.center().y);
        painter.text(time_end, Align2::RIGHT_CENTER, time, theme::small(), palette.weak);
        let room = rect.with_min_x(time_end.x + 9.0).with_max_x(rect.right() - 8.0);
        widgets::paint_sentence(painter, room, text, theme::body(), palette.text);
    }
}

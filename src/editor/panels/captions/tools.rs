//! The Captions panel's toolbar: what is done to one cue, and the rows that shift and search them all.

use egui::{Key, Response, Ui, vec2};

use crate::editor::state::actions::cues;
use crate::editor::state::{ItemCues, Studio};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, NumberField, fields, icons};
use crate::runtime::counted;

const BUTTON_WIDTH: f32 = 84.0;

#[derive(Default)]
pub(super) struct CueTools {
    open: Option<Tool>,
    seconds: f64,
    found: String,
    with: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Shift,
    Find,
}

impl CueTools {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, listed: &ItemCues, cue: usize) {
        let was_open = self.open;
        widgets::toolbar(ui, |ui| {
            cue_buttons(ui, studio, listed, cue);
            widgets::divider(ui);
            self.toggle(ui, Tool::Shift, icons::ARROWS_HORIZONTAL, "Shift all cues");
            self.toggle(ui, Tool::Find, icons::MAGNIFYING_GLASS, "Find and replace");
            let (_, rest) = ui.allocate_space(vec2(ui.available_size_before_wrap().x, ROW));
            let count = counted(listed.all().len(), "cue");
            let room = rest.shrink2(vec2(4.0, 0.0));
            widgets::paint_text(ui.painter(), room, &count, theme::small(), Palette::of(ui).weak);
        });
        // The rows come and go, which must not change the ids of what follows.
        ui.scope(|ui| match self.open {
            Some(Tool::Shift) => self.shift_row(ui, studio, listed),
            Some(Tool::Find) => self.find_rows(ui, studio, listed, was_open != self.open),
            None => ui.add_space(-ui.spacing().item_spacing.y),
        });
    }

    fn toggle(&mut self, ui: &mut Ui, tool: Tool, icon: &str, name: &str) {
        let is_open = self.open == Some(tool);
        if widgets::icon_toggle(ui, icon, name, is_open).clicked() {
            self.open = (!is_open).then_some(tool);
        }
    }

    fn shift_row(&mut self, ui: &mut Ui, studio: &mut Studio, listed: &ItemCues) {
        let (_, is_clicked) = field_and_button(ui, "Shift all", |ui| {
            let field = NumberField::seconds_from(-1e6).show(ui, "Shift by", &mut self.seconds);
            field.on_hover_text("How much later every cue comes. Less than 0 is earlier.")
        });
        if is_clicked {
            cues::shift_all(studio, listed, self.seconds);
        }
    }

    fn find_rows(&mut self, ui: &mut Ui, studio: &mut Studio, listed: &ItemCues, is_new: bool) {
        let (field, is_clicked) = field_and_button(ui, "Find next", |ui| {
            fields::text(ui, "Find in cues", &mut self.found, "Find")
        });
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_new || is_entered {
            field.request_focus();
        }
        if (is_clicked || is_entered) && !self.found.is_empty() {
            cues::find_next(studio, listed, &self.found);
        }
        let (_, is_clicked) = field_and_button(ui, "Replace all", |ui| {
            fields::text(ui, "Replace with", &mut self.with, "Replace with")
        });
        if is_clicked && !self.found.is_empty() {
            cues::replace_all(studio, listed, &self.found, &self.with);
        }
    }
}

/// Returns the field, and whether the button was clicked.
fn field_and_button(ui: &mut Ui, button: &str, field: impl FnOnce(&mut Ui) -> Response) -> (Response, bool) {
    let line = widgets::allocate_line(ui, ROW).shrink2(vec2(8.0, 0.0));
    let (left, right) = line.split_left_right_at_x((line.right() - BUTTON_WIDTH).max(line.left() + 5.0));
    let field = widgets::from_left(ui, left.with_max_x(left.right() - 4.0), field);
    let button = widgets::from_left(ui, right, |ui| ui.add_sized(right.size(), egui::Button::new(button)));
    (field, button.clicked())
}

fn cue_buttons(ui: &mut Ui, studio: &mut Studio, listed: &ItemCues, cue: usize) {
    let said = listed.all()[cue].words();
    ui.add_enabled_ui(said.words.len() > 1, |ui| {
        widgets::icon_menu(ui, icons::SCISSORS, "Split the cue", |ui| {
            widgets::menu_heading(ui, "Start a new cue at");
            if let Some(word) = word_choice(ui, listed, cue, |_| false) {
                cues::split(studio, listed, cue, word);
            }
        });
    });
    ui.add_enabled_ui(cue + 1 < listed.all().len(), |ui| {
        if widgets::icon_button(ui, icons::ARROWS_MERGE, "Join the cue with the next").clicked() {
            cues::join(studio, listed, cue);
        }
    });
    ui.add_enabled_ui(said.words.len() > 1, |ui| {
        widgets::icon_menu(ui, icons::KEY_RETURN, "Break the cue's lines", |ui| {
            line_break_menu(ui, studio, listed, cue)
        });
    });
    if widgets::icon_button(ui, icons::TRASH, "Remove the cue").clicked() {
        cues::remove(studio, listed, cue);
    }
}

/// A word that starts a line is lit, and a click on it takes that break away.
fn line_break_menu(ui: &mut Ui, studio: &mut Studio, listed: &ItemCues, cue: usize) {
    let said = listed.all()[cue].words();
    let gap_before = |word: usize| said.words[word - 1].bytes.end..said.words[word].bytes.start;
    let starts_line = |word: usize| said.plain[gap_before(word)].contains('\n');
    widgets::menu_heading(ui, "Start a new line at");
    if let Some(word) = word_choice(ui, listed, cue, starts_line) {
        let mut plain = said.plain.clone();
        plain.replace_range(gap_before(word), if starts_line(word) { " " } else { "\n" });
        cues::change(studio, "Break lines", listed, |subtitles| subtitles.retype(cue, &plain));
    }
}

/// Lists each word of a cue but its first. Returns the one that was clicked.
fn word_choice(ui: &mut Ui, listed: &ItemCues, cue: usize, is_lit: impl Fn(usize) -> bool) -> Option<usize> {
    let said = listed.all()[cue].words();
    let mut clicked = None;
    for (index, word) in said.words.iter().enumerate().skip(1) {
        if ui.selectable_label(is_lit(index), said.text_of(word)).clicked() {
            clicked = Some(index);
        }
    }
    clicked
}

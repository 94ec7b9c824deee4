//! The welcome view: a new project, the user's own words, the templates and samples, and the recent files.

use std::path::Path;

use egui::{FontId, Margin, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::own_words::OwnWords;
use super::shelves::WelcomeShelves;
use super::template_page::TemplatePage;
use crate::editor::state::actions::session;
use crate::editor::state::wording::file_name;
use crate::editor::state::{Departure, Studio, UiCommand};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, ListRow, icons};

const MOST_WIDTH: f32 = 1120.0;
/// The height that all of it needs, with two rows of cards.
const USUAL_HEIGHT: f32 = 720.0;
const GAP: f32 = 14.0;
/// The share of the width that the recent files take.
const RECENT_SHARE: f32 = 0.22;

#[derive(Default)]
pub(crate) struct WelcomeView {
    own_words: OwnWords,
    shelves: WelcomeShelves,
    template_page: TemplatePage,
}

impl WelcomeView {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        if studio.template_form.is_some() {
            self.template_page.show(ui, studio);
            return;
        }
        self.template_page = TemplatePage::default();
        let room = ui.available_size();
        let width = (room.x - 64.0).min(MOST_WIDTH);
        let margin = Margin::symmetric(0, ((room.y - USUAL_HEIGHT) / 2.5).clamp(12.0, 127.0) as i8);
        let area = ScrollArea::vertical().auto_shrink(false).content_margin(margin);
        area.show(ui, |ui| {
            let corner = ui.cursor().min + vec2(((room.x - width) / 2.0).round(), 0.0);
            let column = Rect::from_min_size(corner, vec2(width, 0.0));
            ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                header(ui, studio);
                widgets::group_title(ui, "Start with your own words");
                self.own_words.show(ui, studio, GAP);
                self.shelves_and_recent_files(ui, studio);
            });
        });
    }

    fn shelves_and_recent_files(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let both = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 0.0));
        let (left, right) = both.split_left_right_at_fraction(1.0 - RECENT_SHARE);
        let left = left.with_max_x(left.right() - 2.0 * GAP);
        ui.scope_builder(UiBuilder::new().max_rect(right), |ui| recent_files(ui, studio));
        ui.scope_builder(UiBuilder::new().max_rect(left), |ui| {
            widgets::group_title(ui, "Start from a template");
            self.shelves.show(ui, studio, GAP);
        });
    }
}

fn header(ui: &mut Ui, studio: &mut Studio) {
    let palette = Palette::of(ui);
    let rect = widgets::allocate_line(ui, 64.0);
    let (name, line) = rect.split_top_bottom_at_fraction(0.66);
    widgets::paint_text(ui.painter(), name, "Kinetype", theme::bold(34.0), palette.text);
    let about = "Animate text letter by letter, for games, video and the web.";
    widgets::paint_text(ui.painter(), line, about, FontId::proportional(14.0), palette.weak);
    widgets::from_right(ui, rect, |ui| {
        ui.spacing_mut().button_padding = vec2(16.0, 8.0);
        let new = widgets::primary_button(ui, "New project");
        if new.on_hover_text(UiCommand::New.tooltip(ui)).clicked() {
            studio.commands.ask(UiCommand::New);
        }
        let open = widgets::button(ui, icons::FOLDER_OPEN, "Open a project");
        if open.on_hover_text(UiCommand::Open.tooltip(ui)).clicked() {
            studio.commands.ask(UiCommand::Open);
        }
        let has_project = studio.document.path().is_some() || studio.document.is_unsaved();
        if has_project && widgets::button(ui, icons::ARROW_LEFT, "Back to the project").clicked() {
            studio.commands.ask(UiCommand::Welcome);
        }
    });
    ui.add_space(10.0);
}

fn recent_files(ui: &mut Ui, studio: &mut Studio) {
    widgets::group_title(ui, "Recent files");
    let recent = studio.settings.recent_files().to_owned();
    if recent.is_empty() {
        ui.weak("Projects that you open or save appear here. You can also drop one on this window.");
    }
    for path in recent {
        let name = file_name(&path);
        let folder = path.parent().unwrap_or(Path::new("")).display().to_string();
        let row = ListRow::new(icons::FILE_TEXT, &name).show(ui);
        if row.on_hover_text(folder).clicked() {
            session::leave(studio, Departure::Open(path));
        }
    }
}

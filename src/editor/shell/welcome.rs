//! The welcome view: a new project, the user's own words, the samples and the recent files.

use std::path::Path;

use egui::{
    CursorIcon, FontId, Margin, Rect, Response, RichText, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo,
    WidgetType, vec2,
};

use super::own_words::OwnWords;
use crate::editor::state::actions::session;
use crate::editor::state::wording::file_name;
use crate::editor::state::{Departure, Studio, ThumbnailBakes, UiCommand};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, ListRow, Thumbnails, icons};
use crate::project::samples::{self, SampleProject};
use crate::runtime::Baked;

const MOST_WIDTH: f32 = 1120.0;
const COLUMNS: usize = 5;
const GAP: f32 = 14.0;
const CAPTION_HEIGHT: f32 = 48.0;

#[derive(Default)]
pub(super) struct WelcomeView {
    own_words: OwnWords,
    bakes: ThumbnailBakes,
    thumbnails: Thumbnails,
}

impl WelcomeView {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let projects = || samples::ALL.iter().map(SampleProject::project).collect();
        if let Some(bakes) = self.bakes.poll(ui, studio, projects) {
            self.thumbnails.set(bakes);
        }
        self.thumbnails.play(ui);
        let room = ui.available_size();
        let width = (room.x - 64.0).min(MOST_WIDTH);
        let margin = Margin::symmetric(0, ((room.y - 700.0) / 2.5).clamp(12.0, 127.0) as i8);
        let area = ScrollArea::vertical().auto_shrink(false).content_margin(margin);
        area.show(ui, |ui| {
            let corner = ui.cursor().min + vec2(((room.x - width) / 2.0).round(), 0.0);
            let column = Rect::from_min_size(corner, vec2(width, 0.0));
            ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
                header(ui, studio);
                title(ui, "Start with your own words");
                self.own_words.show(ui, studio, GAP);
                self.sample_cards(ui, studio, width);
                recent_files(ui, studio);
            });
        });
    }

    fn sample_cards(&mut self, ui: &mut Ui, studio: &mut Studio, width: f32) {
        title(ui, "Start from a sample");
        let card_width = ((width + GAP) / COLUMNS as f32 - GAP).floor();
        for (row, samples) in samples::ALL.chunks(COLUMNS).enumerate() {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for (column, sample) in samples.iter().enumerate() {
                    if self.card(ui, row * COLUMNS + column, sample, card_width).clicked() {
                        session::leave(studio, Departure::Sample(sample));
                    }
                }
            });
            ui.add_space(GAP - ui.spacing().item_spacing.y);
        }
    }

    fn card(&mut self, ui: &mut Ui, index: usize, sample: &SampleProject, width: f32) -> Response {
        let size = vec2(width, (width * 0.46).round() + CAPTION_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, sample.title));
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let is_lit = widgets::is_lit(&response);
        let outline = if is_lit { palette.accent } else { palette.line };
        painter.rect(rect, 9, palette.panel, (1.0, outline), StrokeKind::Inside);
        let (picture, caption) = rect.shrink(5.0).split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        let settled = |baked: &Baked| baked.motion.pages.first().map_or(0.0, |page| page.settle);
        self.thumbnails
            .paint(painter, index, picture, vec2(0.84, 0.74), settled);
        let (name, about) = caption.shrink2(vec2(6.0, 5.0)).split_top_bottom_at_fraction(0.56);
        widgets::paint_text(painter, name, sample.title, theme::bold(13.0), palette.text);
        widgets::paint_text(painter, about, sample.about, theme::small(), palette.weak);
        response
            .on_hover_text(sample.about)
            .on_hover_cursor(CursorIcon::PointingHand)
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

fn title(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(
        RichText::new(text.to_uppercase())
            .font(theme::bold(10.5))
            .color(Palette::of(ui).weak),
    );
    ui.add_space(4.0);
}

fn recent_files(ui: &mut Ui, studio: &mut Studio) {
    title(ui, "Recent files");
    let recent = studio.settings.recent_files().to_owned();
    if recent.is_empty() {
        ui.weak("Projects that you open or save appear here. You can also drop one on this window.");
    }
    ui.columns(2, |columns| {
        for (index, path) in recent.into_iter().enumerate() {
            let name = file_name(&path);
            let folder = path.parent().unwrap_or(Path::new("")).display().to_string();
            let row = ListRow::new(icons::FILE_TEXT, &name).note(&folder);
            if row.show(&mut columns[index % 2]).clicked() {
                session::leave(studio, Departure::Open(path));
            }
        }
    });
}

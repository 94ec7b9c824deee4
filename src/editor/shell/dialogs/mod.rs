//! The modal dialogs. One is open at a time.

mod command_search;
mod export;
mod export_pack_rows;
mod export_rows;
mod export_size_rows;
mod export_summary;
mod export_web_rows;
mod file_chooser;
mod modal;
mod questions;
mod shortcuts;

use egui::Context;

use crate::editor::state::{Dialog, Studio};
use crate::editor::widgets::SearchField;

#[derive(Default)]
pub(super) struct DialogLayer {
    search: SearchField,
}

impl DialogLayer {
    /// Draws the open dialog. Each kind gives itself back for as long as it stays open.
    pub fn show(&mut self, ctx: &Context, window: &eframe::Frame, studio: &mut Studio) {
        let Some(dialog) = studio.dialogs.take() else { return };
        let still_open = match dialog {
            Dialog::Question(question) => questions::ask(ctx, studio, question).map(Dialog::Question),
            Dialog::ChooseFile(purpose) => file_chooser::choose(ctx, window, studio, purpose).map(Dialog::TypedPath),
            Dialog::TypedPath(typed) => file_chooser::show_typed(ctx, studio, typed).map(Dialog::TypedPath),
            Dialog::CommandSearch => command_search::show(ctx, studio, &mut self.search),
            Dialog::Shortcuts => shortcuts::show(ctx),
            Dialog::Export => export::show(ctx, studio),
        };
        if !matches!(still_open, Some(Dialog::CommandSearch)) {
            self.search = SearchField::default();
        }
        match still_open {
            Some(dialog) => studio.dialogs.put_back(dialog),
            None => ctx.request_repaint(),
        }
    }
}

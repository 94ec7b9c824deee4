//! Lays the Captions panel out.

use egui::{Align, Id, Layout, Ui};

use super::cue_form::CueForm;
use super::list::CueList;
use super::tools::CueTools;
use crate::editor::state::actions::cues;
use crate::editor::state::{ItemCues, Studio, UiCommand};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, icons};
use crate::project::Item;

#[derive(Default)]
pub(crate) struct CaptionsPanel {
    /// The project, the scene and the item that the form and the list are of.
    subject: Option<Id>,
    tools: CueTools,
    form: CueForm,
    list: CueList,
}

impl CaptionsPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        cues::take_commands(studio);
        // With no cue selected, it must not take the whole item.
        studio.commands.take(UiCommand::Delete);
        let Some(item) = cues::listed_item(studio) else { return };
        let subject = Id::new((studio.workspace.opened_count(), studio.selection.scene(), item));
        if self.subject.replace(subject) != Some(subject) {
            self.form = CueForm::default();
            self.list = CueList::default();
        }
        let Some(listed) = cues_to_list(studio, item) else {
            let advice = studio.item(item).map(why_no_cues).unwrap_or_default();
            return widgets::empty_state(ui, icons::SUBTITLES, &advice, |_| {});
        };
        self.tools.show(ui, studio, &listed, current_cue(studio, &listed));

        // Each part is given the cues as the last has left them.
        let Some(listed) = cues_to_list(studio, item) else {
            return;
        };
        let room = ui.available_rect_before_wrap();
        if !room.is_positive() {
            return;
        }
        let current = current_cue(studio, &listed);
        let form_height = self.form.height(ui, &listed, current).min(0.6 * room.height());
        let (list_rect, form_rect) = room.split_top_bottom_at_y(room.bottom() - form_height);
        ui.painter().rect_filled(list_rect, 0, Palette::of(ui).sunken);
        let downwards = Layout::top_down(Align::Min);
        widgets::within(ui, form_rect, downwards, |ui| {
            widgets::scrolled(ui, "cue", |ui| self.form.show(ui, studio, &listed, current))
        });
        widgets::within(ui, list_rect, downwards, |ui| {
            if let Some(listed) = cues_to_list(studio, item) {
                self.list.show(ui, studio, &listed);
            }
        });
    }
}

fn cues_to_list(studio: &Studio, item: usize) -> Option<ItemCues> {
    cues::of_item(studio, item).filter(|listed| !listed.all().is_empty())
}

/// The selected cue, else the last to have started, else the first.
fn current_cue(studio: &Studio, listed: &ItemCues) -> usize {
    match studio.selection.cue() {
        Some(pick) => pick.cue.min(listed.all().len() - 1),
        None => listed.started_by(studio.preview.scene_time()).saturating_sub(1),
    }
}

fn why_no_cues(item: &Item) -> String {
    let file = item.captions.as_deref().unwrap_or_default();
    match &item.subtitles {
        Some(Ok(subtitles)) if subtitles.cues.is_empty() => format!("{file} has no cues."),
        Some(Err(problem)) => format!("{file}: {}.", problem.message()),
        _ => "Select the scene to see its cues.".to_owned(),
    }
}

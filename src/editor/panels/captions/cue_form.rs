//! The form of one cue: a field for each of its lines, and its times.

use std::sync::Arc;

use egui::{Key, Ui};

use crate::content::Subtitles;
use crate::editor::state::actions::cues;
use crate::editor::state::actions::timing::BarPart;
use crate::editor::state::{ItemCues, PanelRequest, Studio};
use crate::editor::widgets::theme::ROW;
use crate::editor::widgets::{NumberField, edited, fields};

const LABEL: &str = "Retype cue";
/// There is room for so many lines even if a cue has fewer, so that the list keeps its size from cue to cue.
const USUAL_LINES: usize = 2;
const MARGINS: f32 = 12.0;
const TIME_LABELS_WIDTH: f32 = 72.0;

#[derive(Default)]
pub(super) struct CueForm {
    typing: Option<Typing>,
}

/// Each key retypes the cue as it was before the first, so a word that is erased and typed again keeps its times.
struct Typing {
    before: ItemCues,
    cue: usize,
    lines: Vec<String>,
    /// What the last key made of the cues. Any other change ends the typing.
    latest: Arc<Subtitles>,
}

impl Typing {
    fn begin(listed: &ItemCues, cue: usize) -> Self {
        Self {
            before: listed.clone(),
            cue,
            lines: listed.all()[cue].words().plain.split('\n').map(str::to_owned).collect(),
            latest: listed.subtitles.clone(),
        }
    }

    fn is_of(&self, listed: &ItemCues, cue: usize) -> bool {
        self.cue == cue && Arc::ptr_eq(&self.latest, &listed.subtitles)
    }

    fn apply(&mut self, studio: &mut Studio) {
        cues::change(studio, LABEL, &self.before, |subtitles| {
            subtitles.retype(self.cue, &self.lines.join("\n"))
        });
        if let Some(changed) = cues::of_item(studio, self.before.item) {
            self.latest = changed.subtitles;
        }
    }
}

impl CueForm {
    pub fn height(&self, ui: &Ui, listed: &ItemCues, cue: usize) -> f32 {
        let lines = match &self.typing {
            Some(typing) if typing.is_of(listed, cue) => typing.lines.len(),
            _ => listed.all()[cue].words().plain.lines().count(),
        };
        (lines.max(USUAL_LINES) + 1) as f32 * (ROW + ui.spacing().item_spacing.y) + MARGINS
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, listed: &ItemCues, cue: usize) {
        ui.horizontal(|ui| time_fields(ui, studio, listed, cue));
        ui.push_id(cue, |ui| self.line_fields(ui, studio, listed, cue));
    }

    fn line_fields(&mut self, ui: &mut Ui, studio: &mut Studio, listed: &ItemCues, cue: usize) {
        let going_on = self.typing.take().filter(|typing| typing.is_of(listed, cue));
        let was_typing = going_on.is_some();
        let mut typing = going_on.unwrap_or_else(|| Typing::begin(listed, cue));
        let mut has_focus = false;
        let mut is_changed = false;
        for (index, line) in typing.lines.iter_mut().enumerate() {
            let name = format!("Cue line {}", index + 1);
            let field = fields::text(ui, &name, line, "");
            if studio.workspace.take_request(PanelRequest::FocusCue) {
                field.request_focus();
            }
            if field.gained_focus() {
                // Or the form would go on to the next cue with the playhead.
                studio.selection.select_cue(listed.pick(cue));
            }
            has_focus |= field.has_focus();
            is_changed |= field.changed();
        }
        if was_typing && !has_focus && ui.input(|input| input.key_pressed(Key::Escape)) {
            cues::change(studio, LABEL, &typing.before, |_| {});
        } else if is_changed {
            typing.apply(studio);
        }
        self.typing = has_focus.then_some(typing);
    }
}

fn time_fields(ui: &mut Ui, studio: &mut Studio, listed: &ItemCues, cue: usize) {
    let pick = listed.pick(cue);
    let Some(times) = listed.times(pick) else { return };
    let width = (ui.available_width() - TIME_LABELS_WIDTH) / 2.0;
    let field = NumberField::seconds_from(listed.offset.min(0.0));
    for (label, part, time) in [("Start", BarPart::Start, times.start), ("End", BarPart::End, times.end)] {
        ui.weak(label);
        let name = format!("Cue {}", label.to_lowercase());
        let changed = edited(&time, |time| {
            field.sized(ui, &name, time, width);
        });
        if let Some(time) = changed {
            cues::move_to(studio, listed, pick, part, time);
        }
    }
}

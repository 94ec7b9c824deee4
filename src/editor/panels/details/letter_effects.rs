//! The cards of the effects on some letters. Their sliders write the tags' attributes.

use egui::Ui;
use serde_json::Value;

use super::effect;
use crate::editor::state::Studio;
use crate::editor::state::actions::{formatting, writing};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, MIXED, form, icons, menus};
use crate::project::edits::effects::{Joining, stage_of};
use crate::project::edits::letters::{Aspect, Change, EffectOnLetters, LetterSummary};
use crate::project::field::Field;
use crate::project::{Entry, Project, Variable, effect_label, same_name};
use crate::runtime::Stage;

/// Tags may nest far deeper than a panel can show.
const MOST_CARDS: usize = 8;
const SECTION: &str = "Effects on these letters";

/// The effects of the selected letters, and a menu of more.
pub(super) fn of_selection(ui: &mut Ui, studio: &mut Studio, summary: &LetterSummary) {
    let project = studio.project();
    let new_effect = studio.workspace.new_effect.take();
    if new_effect.is_some() {
        form::unfold_section(ui, SECTION);
    }
    form::section(ui, SECTION, |ui| {
        for effect in summary.effects.iter().take(MOST_CARDS) {
            let top = ui.cursor().top();
            if let Some(change) = card(ui, &project, effect) {
                formatting::change(studio, &change);
            }
            if new_effect.as_ref().is_some_and(|name| same_name(name, &effect.name)) {
                ui.scroll_to_rect(ui.min_rect().with_min_y(top), None);
            }
        }
        widgets::dropdown(ui, "Add effect", "Add effect", |ui| {
            if let Some(name) = menus::effect_menu(ui, &project).filter(|name| !summary.all_have_effect(name)) {
                formatting::toggle_effect(studio, &name, Joining::Stack);
            }
        });
    });
}

/// With no letters selected, the effects around the caret. Each card is for all the letters of its tag.
pub(super) fn at_caret(ui: &mut Ui, studio: &mut Studio) {
    let Ok(letters) = writing::letters(studio) else { return };
    let around = letters.written.tags_at(studio.selection.caret()).rev();
    let effect_tags = around.filter_map(|tag| Some((tag.effect.as_ref()?, tag.inside.clone())));
    let mut cards = Vec::new();
    for (name, inside) in effect_tags.take(MOST_CARDS) {
        if let Some(summary) = formatting::summary_of(studio, inside.clone())
            && let Some(index) = summary.effects.iter().position(|effect| same_name(&effect.name, name))
        {
            cards.push((inside, summary, index));
        }
    }
    if cards.is_empty() {
        return;
    }
    let project = studio.project();
    form::section(ui, "On these words", |ui| {
        for (depth, (inside, summary, index)) in cards.into_iter().enumerate() {
            let shown = ui.push_id(depth, |ui| card(ui, &project, &summary.effects[index]));
            if let Some(change) = shown.inner {
                formatting::change_around_caret(studio, inside, &change);
            }
        }
    });
}

/// Returns what the user has just asked for.
fn card(ui: &mut Ui, project: &Project, effect: &EffectOnLetters) -> Option<Change> {
    let name = &effect.name;
    let (_, blueprint) = project.blueprint_of_effect(name)?;
    let stage = stage_of(blueprint);
    let label = effect_label(name);
    let mut card = EffectCard {
        effect,
        base: project.entries.find(name),
        change: None,
    };
    form::card(ui, name, |ui| {
        form::heading(ui, icons::SPARKLE, Palette::of(ui).stage(stage), &label, |ui| {
            if widgets::icon_button(ui, icons::X, &format!("Remove {label} from the letters")).clicked() {
                card.change = Some(Change::Clear(Aspect::effect(name)));
            }
            if !effect.is_on_all {
                let all = widgets::named(ui.small_button(MIXED), &format!("Give {label} to all the letters"));
                if all
                    .on_hover_text("Only some of the letters have it. Click to give it to all.")
                    .clicked()
                {
                    card.change = Some(Change::AddEffect(name.clone()));
                }
            }
        });
        for (variable_name, variable) in blueprint.variables.iter() {
            card.variable_row(ui, variable_name, variable);
        }
        if let Some(stray) = effect::stray_rows(ui, &effect.uses[0], Some(blueprint)) {
            card.tune(&stray, None);
        }
        if stage != Stage::Outro || effect.uses.iter().any(|entry| entry.start.is_some()) {
            card.start_rows(ui);
        }
        if stage == Stage::Outro {
            widgets::hint(
                ui,
                "All outros start together. To have words leave at a time of their own, make them an item.",
            );
        }
    });
    card.change
}

struct EffectCard<'a> {
    effect: &'a EffectOnLetters,
    /// The entry that its tags name, if they name one.
    base: Option<&'a Entry>,
    change: Option<Change>,
}

impl EffectCard<'_> {
    fn tune(&mut self, variable: &str, value: Option<&Value>) {
        self.change = Some(Change::Tune {
            effect: self.effect.name.clone(),
            variable: variable.to_owned(),
            value: value.map(|value| value.to_string().replace(['"', '[', ']'], "")),
        });
    }

    fn variable_row(&mut self, ui: &mut Ui, name: &str, variable: &Variable) {
        let inherited = effect::inherited_value(name, variable, self.base);
        let own = |entry: &Entry| variable.kind.parse(entry.overrides.find(name)?).ok();
        let shared = self.effect.value(|entry| own(entry).unwrap_or(inherited));
        let is_set = self
            .effect
            .uses
            .iter()
            .any(|entry| entry.overrides.find(name).is_some());
        let before = is_set.then_some(shared.first);
        let mut after = before;
        let was_given = widgets::mixed_if(ui, shared.is_mixed, |ui| {
            effect::variable_row(ui, name, variable, &mut after, inherited);
        });
        if was_given || after != before {
            let value = after.map(|value| variable.kind.to_value(value));
            self.tune(name, value.as_ref());
        }
    }

    fn start_rows(&mut self, ui: &mut Ui) {
        let inherited = self.base.and_then(|base| base.start).unwrap_or_default();
        let shared = self.effect.value(|entry| entry.start.unwrap_or(inherited));
        let mut start = shared.first;
        let was_given = widgets::mixed_if(ui, shared.is_mixed, |ui| effect::start_fields(ui, &mut start));
        if was_given || start != shared.first {
            self.tune("start", (start != inherited).then(|| start.write()).as_ref());
        }
    }
}

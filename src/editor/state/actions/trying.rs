//! Previewing what the pointer is on. It is tried on a copy of the project, and nothing here edits.

use std::sync::Arc;

use egui::{Context, Event, Key};

use super::{formatting, writing};
use crate::editor::state::offer::Offer;
use crate::editor::state::preview::{LONGEST_TRIAL, TrialPlan, TrialTerms};
use crate::editor::state::selection::Subject;
use crate::editor::state::studio::Studio;
use crate::markup::Styling;
use crate::project::edits::effects::{self, Joining};
use crate::project::edits::letters::{Change, Letters};
use crate::project::{EffectKind, Project, Style};
use crate::runtime::{Problem, ProblemKind};

/// The project with something tried on it.
pub(super) struct TriedProject {
    project: Project,
    /// The name that the effect has there, if it is one.
    effect: Option<String>,
}

/// Starts, follows or ends the trial of what was offered in this frame. Call it after drawing.
pub(crate) fn follow_offer(ctx: &Context, studio: &mut Studio) {
    // Whoever plays or types wants to see the real text. In a list of Details the keys choose what is previewed.
    if ctx.input(|input| input.raw.events.iter().any(is_key_press)) {
        studio.trial.dismiss_card();
    }
    let is_shift_held = ctx.input(|input| input.modifiers.shift);
    let terms = studio.trial.take_offer().map(|offer| TrialTerms {
        offer,
        joining: if is_shift_held {
            Joining::Stack
        } else {
            Joining::Replace
        },
        project: studio.project(),
        address: writing::address(studio),
        selected: writing::selected_range(studio),
    });
    if !studio.trial.is_on(terms.as_ref()) {
        let plan = terms.as_ref().and_then(|terms| plan(studio, terms));
        studio.trial.start(terms, plan, &studio.selection, &studio.fonts);
    }
    studio.trial.update();
}

/// Shift is none, since it changes what a click does.
fn is_key_press(event: &Event) -> bool {
    matches!(event, Event::Key { key, pressed: true, .. } if !matches!(key, Key::ShiftLeft | Key::ShiftRight))
}

fn plan(studio: &Studio, terms: &TrialTerms) -> Option<TrialPlan> {
    let TriedProject { mut project, effect } = tried_project(studio, &terms.offer, terms.joining).ok()?;
    let scene = studio.selection.scene();
    let blueprint = effect.as_ref().and_then(|name| project.blueprint_of_effect(name));
    let kind = blueprint.map(|(_, blueprint)| effects::kind_of(blueprint));
    if kind == Some(EffectKind::Loop) {
        project.scenes.get_mut(scene)?.hold = Some(LONGEST_TRIAL);
    }
    let template = project.scenes.get(scene)?;
    let table = studio.table.as_ref();
    let table_row = table.and_then(|table| table.scene(&project, template, studio.selection.locale()));
    let letters = writing::selected_words(studio).and_then(|_| writing::letters(studio).ok());
    let glyph = letters.map(|letters| letters.written.letters_before(terms.selected.start));
    Some(TrialPlan {
        playhead: studio.preview.item_time(),
        title: terms.offer.title(),
        project: Arc::new(project),
        scene,
        item: studio.edited_item(),
        page: page_on_show(studio).unwrap_or(0),
        glyph,
        effect,
        table_row,
    })
}

/// The page of the edited text that the playhead is in.
fn page_on_show(studio: &Studio) -> Option<usize> {
    if !studio.preview.is_on_scene_clock() {
        return None;
    }
    let text = studio.item_bars()?.text_of(studio.edited_item())?;
    let now = studio.preview.scene_time();
    let begun = text.pages().take_while(|page| page.start <= now).count();
    begun.checked_sub(1)
}

/// The project as a click on the offer would leave it, or as it is if the selection has that already.
pub(super) fn tried_project(studio: &Studio, offer: &Offer, joining: Joining) -> Result<TriedProject, Problem> {
    let mut project = Project::clone(studio.document.project());
    let offer = match offer {
        Offer::Kept(entry) => &Offer::of_copy(entry, entry.kept.copy_into(&mut project)),
        other => other,
    };
    let has_letters = writing::selected_words(studio).is_some();
    let (scene, item) = (studio.selection.scene(), studio.edited_item());
    match offer {
        Offer::Setting(styling) => try_setting(studio, &mut project, styling)?,
        Offer::Effect(name) if has_letters => {
            let summary = formatting::summary(studio).ok_or_else(no_target)?;
            if !summary.all_have_effect(name) {
                let changes = formatting::changes_for_effect(&project, &summary, name, joining);
                format_letters(studio, &mut project, &changes)?;
            }
        }
        Offer::Look(name) if has_letters => {
            format_letters(studio, &mut project, &[Change::Set(Styling::Look(name.clone()))])?
        }
        _ if !writing::has_target(studio) => return Err(no_target()),
        Offer::Effect(name) => effects::apply(&mut project, scene, item, name, joining),
        Offer::Look(name) => project.scenes[scene].edit_text_of(item, |text| text.style.set_look(Some(name))),
        Offer::Kept(_) => {}
    }
    let effect = match offer {
        Offer::Effect(name) => Some(name.clone()),
        _ => None,
    };
    Ok(TriedProject { project, effect })
}

fn no_target() -> Problem {
    Problem::error(ProblemKind::MissingValue, "Select an item or some letters to put it on")
}

/// It goes to whatever has its form in Details.
fn try_setting(studio: &Studio, project: &mut Project, styling: &Styling) -> Result<(), Problem> {
    let style: Option<&mut Style> = match studio.selection.subject() {
        Subject::Project => Some(&mut project.style),
        Subject::Style(name) => project.styles.get_mut(name),
        Subject::Locale(code) => Some(&mut project.locales.entry(code.clone()).or_default().style),
        _ if formatting::summary(studio).is_some() => {
            return format_letters(studio, project, &[Change::Set(styling.clone())]);
        }
        _ => {
            let scene = project.scenes.get_mut(studio.selection.scene()).ok_or_else(no_target)?;
            match studio.selection.lone_item() {
                Some(index) => scene.items.get_mut(index).map(|item| &mut item.style),
                None => Some(&mut scene.style),
            }
        }
    };
    let style = style.ok_or_else(no_target)?;
    match styling {
        Styling::Font(family) => style.font = Some(family.clone()),
        Styling::Look(name) => style.look = Some(name.clone()),
        _ => {}
    }
    Ok(())
}

/// Makes the changes to the selected letters, in `project` and not in the open one.
fn format_letters(studio: &Studio, project: &mut Project, changes: &[Change]) -> Result<(), Problem> {
    let text = studio.edited_text().ok_or_else(no_target)?;
    let locale = studio.selection.locale();
    let names = Arc::new(project.clone());
    let mut source = writing::shown_text(studio).to_owned();
    let mut selected = writing::selected_range(studio);
    for change in changes {
        let rewritten = Letters::new(names.clone(), &text, &source, locale)?.format(selected, change)?;
        source = rewritten.source;
        selected = rewritten.selected;
    }
    project.scenes[studio.selection.scene()].edit_text_of(studio.edited_item(), |text| match locale {
        Some(code) => text.translations.set(code, source),
        None => text.text = source,
    });
    Ok(())
}

//! What the gallery's cards do: whether each is ticked, and what a click on it changes.

use super::{applying, edit, formatting, keeping, trying, writing};
use crate::editor::state::offer::Offer;
use crate::editor::state::studio::Studio;
use crate::markup::Styling;
use crate::project::edits::effects::Joining;
use crate::project::edits::letters::{Aspect, Change};
use crate::project::{EffectUse, same_name};

/// Whether all the selected letters have it, or with none selected the edited text.
pub(crate) fn is_ticked(studio: &Studio, offer: &Offer) -> bool {
    let has_letters = writing::selected_words(studio).is_some();
    match offer {
        Offer::Effect(name) if has_letters => {
            formatting::summary(studio).is_some_and(|summary| summary.all_have_effect(name))
        }
        Offer::Look(name) if has_letters => {
            let tagged = formatting::summary(studio).and_then(|summary| summary.tagged(&Aspect::Look).common());
            matches!(tagged, Some(Some(Styling::Look(look))) if same_name(&look, name))
        }
        Offer::Effect(name) => {
            let text = studio.edited_text().unwrap_or_default();
            text.effects.iter().any(|effect| plays(effect, name)) || item_speaking_with(studio, name).is_some()
        }
        Offer::Look(name) => {
            let text = studio.edited_text().unwrap_or_default();
            text.style.look.as_ref().is_some_and(|look| same_name(look, name))
        }
        Offer::Kept(_) => copy_in_project(studio, offer).is_some_and(|copy| is_ticked(studio, &copy)),
        Offer::Setting(_) => false,
    }
}

fn plays(EffectUse(entry): &EffectUse, name: &str) -> bool {
    same_name(&entry.blueprint, name)
}

/// The edited item, if this is its `spoken` effect.
fn item_speaking_with(studio: &Studio, name: &str) -> Option<usize> {
    let index = studio.edited_item()?;
    plays(studio.item(index)?.spoken.as_ref()?, name).then_some(index)
}

fn copy_in_project(studio: &Studio, offer: &Offer) -> Option<Offer> {
    let Offer::Kept(entry) = offer else { return None };
    let name = entry.kept.name_in(studio.document.project())?;
    Some(Offer::of_copy(entry, name))
}

/// Gives it to the selection, or takes it off if it is ticked.
pub(crate) fn toggle(studio: &mut Studio, offer: &Offer, joining: Joining) {
    studio.trial.dismiss_card();
    let offer = copy_in_project(studio, offer).unwrap_or_else(|| offer.clone());
    if is_ticked(studio, &offer) {
        take_off(studio, &offer);
    } else {
        give(studio, &offer, joining);
    }
}

fn give(studio: &mut Studio, offer: &Offer, joining: Joining) {
    match offer {
        Offer::Effect(name) => applying::apply(studio, name, joining),
        Offer::Look(name) => applying::set_look(studio, Some(name)),
        Offer::Kept(entry) => {
            // A copy that cannot be applied must not be left in the project.
            if let Err(problem) = trying::tried_project(studio, offer, joining) {
                return studio.status.warn(problem.message());
            }
            let name = edit::project(studio, "Apply from the gallery", |project| {
                entry.kept.copy_into(project)
            });
            give(studio, &Offer::of_copy(entry, name.clone()), joining);
            keeping::report_copy(studio, entry, &name);
        }
        Offer::Setting(_) => {}
    }
}

fn take_off(studio: &mut Studio, offer: &Offer) {
    let has_letters = writing::selected_words(studio).is_some();
    match offer {
        Offer::Effect(name) if has_letters => formatting::change(studio, &Change::Clear(Aspect::effect(name))),
        Offer::Look(_) if has_letters => formatting::change(studio, &Change::Clear(Aspect::Look)),
        Offer::Effect(name) => {
            if let Some(index) = item_speaking_with(studio, name) {
                edit::item(studio, "Remove effect", index, |item| item.spoken = None);
            }
            edit::text(studio, "Remove effect", |text| {
                text.effects.retain(|effect| !plays(effect, name))
            });
        }
        Offer::Look(_) => applying::set_look(studio, None),
        Offer::Kept(_) | Offer::Setting(_) => {}
    }
}

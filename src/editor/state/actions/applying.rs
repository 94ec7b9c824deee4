//! Putting an effect or a look on the scene or on words.

use super::{cues, edit, formatting, navigate, writing};
use crate::editor::state::studio::Studio;
use crate::markup::Styling;
use crate::project::edits::effects::{self, Joining};
use crate::project::effect_label;

/// Puts an effect on the selected words, else on the edited item or the scene.
pub(crate) fn apply(studio: &mut Studio, name: &str, joining: Joining) {
    if writing::selected_words(studio).is_some() {
        formatting::toggle_effect(studio, name, joining);
        navigate::show_edited_text(studio);
    } else {
        apply_to_scene(studio, name, joining);
    }
}

pub(crate) fn apply_to_scene(studio: &mut Studio, name: &str, joining: Joining) {
    if !writing::has_target(studio) {
        studio.status.warn("Select an item to put the effect on");
        return;
    }
    let scene = studio.selection.scene();
    let item = studio.edited_item();
    let before = studio.project();
    edit::project(studio, "Apply effect", |project| {
        effects::apply(project, scene, item, name, joining)
    });
    if studio.project() == before {
        studio.status.say(format!("{} is there already", effect_label(name)));
    }
    studio.workspace.new_effect = Some(name.to_owned());
    navigate::show_edited_text(studio);
    // Captions have no one moment at which they can be read.
    if !cues::are_edited(studio) {
        studio.preview.park();
    }
}

/// Gives a look to the selected words, else to the edited item or the scene. None takes it off those two.
pub(crate) fn set_look(studio: &mut Studio, name: Option<&str>) {
    if let Some(name) = name
        && writing::selected_words(studio).is_some()
    {
        formatting::toggle(studio, Styling::Look(name.to_owned()));
    } else if writing::has_target(studio) {
        edit::text(studio, "Change look", |text| text.style.set_look(name));
    } else {
        studio.status.warn("Select an item to give it the look");
        return;
    }
    navigate::show_edited_text(studio);
}

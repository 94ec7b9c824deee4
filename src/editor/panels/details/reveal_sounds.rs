//! The rows of a reveal that are about sound: the voice that it follows, and its typing sounds.

use egui::{Label, Ui};

use super::media::VOLUME;
use crate::editor::state::actions::{edit, media_files};
use crate::editor::state::{FilePurpose, Studio};
use crate::editor::widgets::form::{self, RowButton};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, NumberField, edited, fields, icons};
use crate::project::edits::links::{self, ItemSet};
use crate::project::{Reveal, same_name};

/// The characters that new cards are offered for, in turn.
const USUAL_CHARACTERS: [&str; 6] = ["?!", ".", ",", ":;", "-", "0123456789"];

/// For the reveal of the edited text, as it is in the project. It makes its own edits.
pub(super) fn show(ui: &mut Ui, studio: &mut Studio, reveal: &Reveal) {
    voice_row(ui, studio, reveal);
    let changed = edited(reveal, |reveal| {
        sound_list(ui, studio, &mut reveal.sounds, None);
        if !reveal.sounds.is_empty() {
            form::value(ui, "Least gap", &mut reveal.sound_gap, |ui, name, gap| {
                NumberField::SECONDS
                    .show(ui, name, gap)
                    .on_hover_text("The least time between two typing sounds")
            });
        }
        if reveal.sounds.is_empty() && reveal.sounds_for.is_empty() {
            return;
        }
        form::value(ui, "Pitch spread", &mut reveal.sound_pitch, |ui, name, pitch| {
            NumberField::new(0.0..=12.0, 0.05, " semitones")
                .show(ui, name, pitch)
                .on_hover_text("How much higher or lower each sound may be")
        });
        form::number(ui, "Typing volume", &mut reveal.sound_volume, &VOLUME);
        character_cards(ui, studio, reveal);
    });
    if let Some(changed) = changed {
        edit::text(studio, "Change typing sounds", |text| text.reveal = Some(changed));
    }
}

fn voice_row(ui: &mut Ui, studio: &mut Studio, reveal: &Reveal) {
    const LABEL: &str = "Choose voice";
    let Some(scene) = studio.scene() else { return };
    let mut chosen = None;
    form::row(ui, "Voice", |ui| {
        fields::combo(ui, "Voice", reveal.voice.as_deref().unwrap_or("None"), |ui| {
            if ui.selectable_label(reveal.voice.is_none(), "None").clicked() {
                chosen = Some(ItemSet::new());
            }
            let items = scene.items.iter().enumerate().rev();
            for (index, item) in items.filter(|(_, item)| item.sound.is_some() || item.video.is_some()) {
                let is_voice = reveal.voice.as_ref().is_some_and(|voice| same_name(voice, &item.name));
                if ui.selectable_label(is_voice, links::label(item, index)).clicked() {
                    chosen = Some(ItemSet::from([index]));
                }
            }
            ui.weak("The text keeps pace with the speech in a sound or video item.");
        });
    });
    let Some(chosen) = chosen else { return };
    let name = edit::scene(studio, LABEL, |scene| {
        links::linkable_names(&mut scene.items, &chosen).pop()
    });
    edit::text(studio, LABEL, |text| {
        text.reveal.get_or_insert_default().voice = name.flatten()
    });
}

/// A row for each sound, and one that adds another. `characters` are those that the list is for.
fn sound_list(ui: &mut Ui, studio: &mut Studio, sounds: &mut Vec<String>, characters: Option<&str>) {
    let title = if characters.is_some() {
        "Sounds"
    } else {
        "Typing sounds"
    };
    let label_of = |row: usize| if row == 0 { title } else { "" };
    let suffix = characters
        .map(|characters| format!(" for {characters}"))
        .unwrap_or_default();
    let mut removed = None;
    for (row, sound) in sounds.iter().enumerate() {
        let remove = RowButton {
            icon: icons::X,
            name: &format!("Remove {sound}{suffix}"),
        };
        if form::row_with(ui, label_of(row), Some(remove), |ui| {
            ui.add(Label::new(sound).truncate())
        }) {
            removed = Some(row);
        }
    }
    form::row(ui, label_of(sounds.len()), |ui| {
        fields::combo(ui, &format!("Add a typing sound{suffix}"), "Add a sound", |ui| {
            sound_menu(ui, studio, characters)
        });
    });
    if let Some(row) = removed {
        sounds.remove(row);
    }
}

fn sound_menu(ui: &mut Ui, studio: &mut Studio, characters: Option<&str>) {
    for name in studio.project().sounds.keys() {
        if widgets::button(ui, icons::SPEAKER_HIGH, name).clicked() {
            media_files::add_typing_sound(studio, characters, name.clone());
        }
    }
    if widgets::button(ui, icons::FOLDER_OPEN, "From a file…").clicked() {
        let purpose = FilePurpose::TypingSound(characters.map(str::to_owned));
        studio.dialogs.ask_for_file(purpose);
    }
}

fn character_cards(ui: &mut Ui, studio: &mut Studio, reveal: &mut Reveal) {
    let mut removed = None;
    let mut renamed = None;
    for (index, (characters, sounds)) in reveal.sounds_for.iter_mut().enumerate() {
        form::card(ui, ("characters", index), |ui| {
            form::heading(ui, icons::KEYBOARD, Palette::of(ui).weak, "Some characters", |ui| {
                if widgets::icon_button(ui, icons::X, &format!("Remove the sounds for {characters}")).clicked() {
                    removed = Some(characters.clone());
                }
            });
            form::row(ui, "Characters", |ui| {
                if let Some(typed) = fields::committed_text(ui, "Characters", characters, "") {
                    renamed = Some((characters.clone(), typed));
                }
            });
            sound_list(ui, studio, sounds, Some(characters));
            if sounds.is_empty() {
                widgets::hint(ui, "With no sound, these are typed in silence.");
            }
        });
    }
    if let Some(characters) = removed {
        reveal.sounds_for.remove(&characters);
    }
    if let Some((old, new)) = renamed.filter(|(_, new)| !new.is_empty()) {
        if !same_name(&old, &new) && reveal.sounds_for.find(&new).is_some() {
            studio
                .status
                .warn(format!("\"{new}\" has its sounds already; change those"));
        } else {
            reveal.sounds_for.rename(&old, &new);
        }
    }
    let mut usual = USUAL_CHARACTERS.into_iter();
    if let Some(characters) = usual.find(|characters| reveal.sounds_for.find(characters).is_none())
        && widgets::button(ui, icons::PLUS, "Sounds for some characters").clicked()
    {
        reveal.sounds_for.set(characters, Vec::new());
    }
}

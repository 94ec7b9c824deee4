//! Using files of sound, video and captions: as items, as the project's sounds, and in place of others.

use std::path::Path;

use super::cues::show_some_cue;
use super::{adding, arranging, edit, navigate};
use crate::content::load_subtitles;
use crate::editor::state::media_kind::MediaKind;
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::{file_name, name_from};
use crate::editor::state::workspace::PanelId;
use crate::media::{self, SoundSource};
use crate::project::edits::{cues, free_name, media_items, paths};
use crate::project::{Item, Project};

/// Whether a file can be played. If not, a notice says why.
pub(super) fn accepts(studio: &mut Studio, kind: MediaKind, path: &Path) -> bool {
    let project = studio.project();
    let read = match kind {
        MediaKind::Sound => media::sound_info(&source_at(&project, path)).map(|info| {
            if info.is_silent {
                studio.status.warn(format!("{} holds only silence", file_name(path)));
            }
        }),
        MediaKind::Video => media::video_info(path).map(|_| ()),
        MediaKind::Captions => load_subtitles(path, None, &project.assets).map(|_| ()),
    };
    if let Err(problem) = &read {
        studio.dialogs.refuse_file(path, kind.noun(), problem);
    }
    read.is_ok()
}

fn source_at(project: &Project, path: &Path) -> SoundSource {
    SoundSource::of_file(path.to_owned(), &project.assets)
}

/// Adds an item that plays a file, and selects it.
pub(super) fn add(studio: &mut Studio, kind: MediaKind, path: &Path) {
    if studio.scene().is_none() {
        studio.status.warn("Add a scene in the Project panel first");
        return;
    }
    if !accepts(studio, kind, path) {
        return;
    }
    let project = studio.project();
    let playing = |mut item: Item| {
        item.name = name_from(path);
        kind.give_file(&mut item, paths::relative(path, &project.folder));
        item
    };
    match kind {
        MediaKind::Sound => adding::add(studio, "Add sound", |_, _| playing(Item::default())),
        MediaKind::Video => add_video(studio, path, playing(Item::default())),
        MediaKind::Captions => {
            const LABEL: &str = "Add captions";
            adding::add(studio, LABEL, |project, scene| {
                playing(media_items::caption_look(project, scene))
            });
            load_captions(studio, LABEL);
            show_some_cue(studio);
        }
    }
}

fn add_video(studio: &mut Studio, path: &Path, item: Item) {
    let Ok(info) = media::video_info(path) else { return };
    let scene = studio.selection.scene();
    let added = edit::project(studio, "Add video", |project| {
        media_items::add_video(project, scene, item, &info)
    });
    arranging::select(studio, added);
    navigate::show_panel(studio, PanelId::Viewport);
}

/// Has one of the selected scene's items play another file.
pub(super) fn relink(studio: &mut Studio, kind: MediaKind, index: usize, path: &Path) {
    const LABEL: &str = "Relink";
    if !accepts(studio, kind, path) {
        return;
    }
    let written = paths::relative(path, &studio.document.project().folder);
    edit::item(studio, LABEL, index, |item| kind.give_file(item, written));
    load_captions(studio, LABEL);
}

fn load_captions(studio: &mut Studio, label: &str) {
    let loaded = edit::project(studio, label, |project| {
        // Another item may hold edits of the same file, under another path.
        cues::hold_all(project, &cues::held(project));
        project.load_captions()
    });
    if let Err(problem) = loaded {
        studio.status.warn(problem.message());
    }
}

/// Puts a file among the project's sounds, unless it is there, and returns its name. None if it is no sound.
pub(super) fn keep_sound(studio: &mut Studio, path: &Path, replaced: Option<String>) -> Option<String> {
    if !accepts(studio, MediaKind::Sound, path) {
        return None;
    }
    let project = studio.project();
    let written = paths::relative(path, &project.folder);
    let known = project.sounds.iter().find(|(_, file)| **file == written);
    let name = replaced.or(known.map(|(name, _)| name.clone()));
    let name = name.unwrap_or_else(|| free_name(&name_from(path), |name| project.sounds.find(name).is_some()));
    edit::project(studio, "Choose sound file", |project| {
        project.sounds.set(&name, written)
    });
    Some(name)
}

/// Gives the edited text's reveal one more sound: for all letters, or for these characters.
pub(crate) fn add_typing_sound(studio: &mut Studio, characters: Option<&str>, name: String) {
    edit::text(studio, "Add typing sound", |text| {
        let reveal = text.reveal.get_or_insert_default();
        let sounds = match characters {
            Some(characters) => reveal.sounds_for.entry(characters.to_owned()).or_default(),
            None => &mut reveal.sounds,
        };
        if !sounds.contains(&name) {
            sounds.push(name);
        }
    });
}

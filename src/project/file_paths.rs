//! Every path that a project holds, for taking it to another folder, into a pack and out of one.

use std::ops::Range;
use std::path::Path;

use super::{Item, Named, Project, Reveal};
use crate::files::EntryKind;
use crate::markup::{Token, built_in, tokenize, value_text};

/// Where each `<sound>` tag of a text names a file, and not one of the project's `sounds` or a name that only a game
/// knows.
pub(crate) fn sound_paths_in(text: &str, sounds: &Named<String>) -> Vec<Range<usize>> {
    let attribute_names = built_in("sound").map_or(&[][..], |tag| tag.attributes[0].names);
    let mut spans = Vec::new();
    for token in tokenize(text) {
        if let Token::Open(tag) = token
            && tag.name_in(text).eq_ignore_ascii_case("sound")
            && let Some(attribute) = attribute_names.iter().find_map(|name| tag.attribute(text, name))
        {
            let name = htmlize::unescape(text[attribute.value.clone()].trim());
            let is_path = Path::new(&*name).extension().is_some() || name.contains(['/', '\\']);
            if sounds.find(&name).is_none() && is_path && !name.contains('{') {
                spans.push(attribute.value.clone());
            }
        }
    }
    spans
}

impl Project {
    /// Replaces each path with what `new_path` gives for it. Footage has the kind `Other`.
    pub fn replace_paths(&mut self, mut new_path: impl FnMut(&str, EntryKind) -> String) {
        let mut replace = |path: &mut String, kind: EntryKind| *path = new_path(path, kind);
        for file in self.blueprints.values_mut().filter_map(|slot| slot.file.as_mut()) {
            replace(file, EntryKind::Blueprint);
        }
        self.fonts.iter_mut().for_each(|font| replace(font, EntryKind::Font));
        self.images
            .values_mut()
            .for_each(|image| replace(image, EntryKind::Image));
        self.sounds
            .values_mut()
            .for_each(|sound| replace(sound, EntryKind::Sound));
        let sounds = &self.sounds;
        for scene in &mut self.scenes {
            let mut sound_names: Vec<&mut String> = scene.reveal.iter_mut().flat_map(Reveal::sound_names_mut).collect();
            let mut texts = Vec::new();
            if scene.markup {
                texts.extend(scene.translations.values_mut().chain([&mut scene.text]));
            }
            // The others stay shared with the history.
            for item in scene.items.iter_mut().filter(|item| may_name_files(item)) {
                let item: &mut Item = item;
                item.video.iter_mut().for_each(|video| replace(video, EntryKind::Other));
                item.captions
                    .iter_mut()
                    .for_each(|file| replace(file, EntryKind::Captions));
                sound_names.extend(&mut item.sound);
                sound_names.extend(item.reveal.iter_mut().flat_map(Reveal::sound_names_mut));
                if item.markup {
                    texts.extend(item.translations.values_mut().chain(&mut item.text));
                }
            }
            for path in sound_names.into_iter().filter(|name| sounds.find(name).is_none()) {
                replace(path, EntryKind::Sound);
            }
            for text in texts.into_iter().filter(|text| may_have_sound_tag(text)) {
                replace_sound_paths(text, sounds, |path| replace(path, EntryKind::Sound));
            }
        }
    }
}

fn may_name_files(item: &Item) -> bool {
    let mut texts = item.text.iter().chain(item.translations.values());
    item.plays_file() || item.reveal.is_some() || texts.any(|text| may_have_sound_tag(text))
}

fn may_have_sound_tag(text: &str) -> bool {
    text.to_ascii_lowercase().contains("<sound")
}

fn replace_sound_paths(text: &mut String, sounds: &Named<String>, mut replace: impl FnMut(&mut String)) {
    // From the end, so that the places of the others stay right.
    for span in sound_paths_in(text, sounds).into_iter().rev() {
        let old = htmlize::unescape(text[span.clone()].trim()).into_owned();
        let mut path = old.clone();
        replace(&mut path);
        if path != old {
            let quote_length = usize::from(text[..span.start].ends_with(['"', '\'']));
            text.replace_range(span.start - quote_length..span.end + quote_length, &value_text(&path));
        }
    }
}

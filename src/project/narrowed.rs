//! A scene that is cut down to one language at a time, so that baking all its languages takes linear time.

use super::{Matches, Named, Scene};
use crate::content::LocaleIndex;

/// What it gives has the same problems and pictures in a language as the whole scene, but another fingerprint.
pub(crate) struct NarrowedScene<'a> {
    /// Its texts have no translations, and their anchors no matches.
    bare: Scene,
    texts: Vec<TextLanguages<'a>>,
}

struct TextLanguages<'a> {
    /// None for the scene's own text.
    item: Option<usize>,
    translations: LocaleIndex<'a, String>,
    /// By the anchor's name.
    matches: Named<(&'a Matches, LocaleIndex<'a, String>)>,
}

impl<'a> NarrowedScene<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let mut bare = scene.clone();
        // An empty text counts for as long as it has a translation.
        bare.keeps_own_text = !scene.items.is_empty() && scene.has_own_text();
        let text_items = scene.items.iter().enumerate().filter(|(_, item)| item.text.is_some());
        let of_items = text_items.map(|(index, item)| (Some(index), &item.translations, &item.anchors));
        let mut texts = Vec::new();
        for (item, translations, anchors) in of_items.chain([(None, &scene.translations, &scene.anchors)]) {
            if translations.is_empty() && anchors.is_empty() {
                continue;
            }
            let mut matches = Named::default();
            for (name, anchor) in anchors.iter() {
                matches.insert(name.clone(), (&anchor.matches, LocaleIndex::new(&anchor.matches.0)));
            }
            texts.push(TextLanguages {
                item,
                translations: LocaleIndex::new(translations),
                matches,
            });
            bare.edit_text_of(item, |text| {
                text.translations = Named::default();
                for anchor in text.anchors.values_mut() {
                    anchor.matches = Matches::default();
                }
            });
        }
        Self { bare, texts }
    }

    /// `edit` may replace texts and take anchors out. It is called before the anchors get their matches.
    pub fn for_locale(&self, code: &str, project_locale: Option<&str>, edit: impl FnOnce(&mut Scene)) -> Scene {
        let mut scene = self.bare.clone();
        for languages in &self.texts {
            scene.edit_text_of(languages.item, |text| {
                text.translations.0 = languages.translations.narrowed(&[code]);
            });
        }
        edit(&mut scene);
        for languages in &self.texts {
            scene.edit_text_of(languages.item, |text| languages.add_matches(text, code, project_locale));
        }
        scene
    }
}

impl TextLanguages<'_> {
    fn add_matches(&self, text: &mut Scene, code: &str, project_locale: Option<&str>) {
        // Where the text's own words stand in and their language is not known, every match is tried.
        let needs_all = project_locale.is_none() && text.translations.values().all(String::is_empty);
        let codes = [code, project_locale.unwrap_or(code), Matches::ANY];
        for (name, anchor) in text.anchors.iter_mut() {
            let Some((all, index)) = self.matches.get(name) else {
                continue;
            };
            anchor.matches = if needs_all {
                Matches::clone(all)
            } else {
                Matches(Named(index.narrowed(&codes)))
            };
        }
    }
}

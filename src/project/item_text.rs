//! An item's text as a scene of its own, so that whatever works on a scene's text works on an item's.

use std::mem::swap;

use super::{Item, Overflow, Padding, Project, ResolvedStyle, Scene, StylePath};

impl Scene {
    /// Whether its own `text` counts. Beside items, an empty one does not.
    pub fn has_own_text(&self) -> bool {
        self.items.is_empty() || self.keeps_own_text || !self.text.is_empty() || !self.translations.is_empty()
    }

    /// The item that holds the main text. None where that is the scene's own, or where there is no text.
    pub fn main_item(&self) -> Option<usize> {
        if self.has_own_text() {
            return None;
        }
        let marked = self.items.iter().position(|item| item.main && item.text.is_some());
        marked.or_else(|| self.items.iter().position(|item| item.text.is_some()))
    }

    /// Lets `change` edit an item's text, effects and style as if they were the scene's own. With no item, they are.
    pub fn edit_text_of<T>(&mut self, item: Option<usize>, change: impl FnOnce(&mut Self) -> T) -> T {
        let Some(item) = item.and_then(|index| self.items.get_mut(index)) else {
            return change(self);
        };
        let mut alone = Self::default();
        swap_text(&mut alone, item);
        swap(&mut alone.arguments, &mut self.arguments);
        let result = change(&mut alone);
        swap(&mut alone.arguments, &mut self.arguments);
        swap_text(&mut alone, item);
        result
    }

    /// Calls `change` as [`Scene::edit_text_of`] does, for the scene itself and then for each item, with its place.
    #[cfg(any(feature = "editor", test))]
    pub fn edit_each_text(&mut self, mut change: impl FnMut(&mut Self, Option<usize>)) {
        for item in [None].into_iter().chain((0..self.items.len()).map(Some)) {
            self.edit_text_of(item, |text| change(text, item));
        }
    }

    pub fn edit_main_text<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        // A host that empties the scene's own text means to fill it again.
        self.keeps_own_text = !self.items.is_empty() && self.has_own_text();
        self.edit_text_of(self.main_item(), change)
    }

    /// Its own text, as the top one of its items.
    pub fn own_text_as_item(&self) -> Item {
        Item {
            text: Some(self.text.clone()),
            markup: self.markup,
            effects: self.effects.clone(),
            sequential: self.sequential,
            reveal: self.reveal.clone(),
            translations: self.translations.clone(),
            anchors: self.anchors.clone(),
            ..Item::default()
        }
    }

    /// All that its items share, with no text and no items.
    pub fn surroundings(&self) -> Self {
        Self {
            hold: self.hold,
            play: self.play.clone(),
            seed: self.seed,
            canvas: self.canvas.clone(),
            style: self.style.clone(),
            arguments: self.arguments.clone(),
            ..Self::default()
        }
    }
}

impl Project {
    /// One of a scene's items as a scene of one text. Any other kind of item has an empty one.
    pub fn item_as_scene(&self, scene: &Scene, item: &Item) -> Scene {
        let inherited = match item.text {
            Some(_) => ResolvedStyle {
                padding: Padding::default(),
                plate: None,
                overflow: Overflow::Visible,
                path: StylePath::None,
                ..self.style_of(scene)
            },
            None => ResolvedStyle::default(),
        };
        let mut alone = Scene {
            inherited_style: Some(inherited),
            ..scene.surroundings()
        };
        swap_text(&mut alone, &mut item.clone());
        for (name, value) in item.arguments.iter() {
            alone.arguments.set(name, value.clone());
        }
        alone
    }
}

fn swap_text(scene: &mut Scene, item: &mut Item) {
    if let Some(text) = &mut item.text {
        swap(&mut scene.text, text);
    }
    swap(&mut scene.markup, &mut item.markup);
    swap(&mut scene.effects, &mut item.effects);
    swap(&mut scene.sequential, &mut item.sequential);
    swap(&mut scene.reveal, &mut item.reveal);
    swap(&mut scene.style, &mut item.style);
    swap(&mut scene.translations, &mut item.translations);
    swap(&mut scene.anchors, &mut item.anchors);
}

//! Scenes: a text or several items, and how they play.

use super::field::LARGEST_WHOLE;
use super::reader::SECONDS;
use super::record::record;
use super::{Anchor, Canvas, EffectUse, Named, ResolvedStyle, Reveal, SceneMarker, SharedItem, Style};
use crate::markup::{Dialect, escaped};
use crate::runtime::PlayMode;

record! {
    /// One text, or several items, and how they play.
    struct Scene {
        /// What a host or a command calls it.
        name: String = String::new();
        /// The text, with markup. Beside items it is optional, and lies over them.
        text: String = String::new(), saved_if |scene| scene.items.is_empty();
        /// False takes the text literally.
        markup: bool = true;
        /// Entries, blueprints or presets over the whole text, outermost first.
        effects: Vec<EffectUse> = Vec::new();
        /// Whether each outermost animation tag waits for the one before.
        sequential: bool = false;
        /// Makes the text appear bit by bit.
        reveal: Option<Reveal> = None;
        /// Seconds between settling and the outro.
        hold: Option<f64> = None, in SECONDS;
        /// How a player runs through the scene.
        play: Play = Play::default();
        /// Changes everything random.
        seed: i64 = 0, in -LARGEST_WHOLE..=LARGEST_WHOLE;
        /// Laid over the project's canvas.
        canvas: Canvas = Canvas::default();
        /// Laid over the project's style.
        style: Style = Style::default();
        /// Values for `{name}` in the text.
        arguments: Named<String> = Named::default();
        /// The text in other languages, by language code.
        translations: Named<String> = Named::default();
        /// Effects on words that are found in each language.
        anchors: Named<Anchor> = Named::default();
        /// Named moments.
        markers: Vec<SceneMarker> = Vec::new(), since 2;
        /// Texts, shapes, images and scenes, bottom first.
        items: Vec<SharedItem> = Vec::new(), since 2;
    }
    unsaved {
        /// Whether its own text stays the main text even while it is empty.
        keeps_own_text: bool;
        /// For an item as a scene of its own: what its style lies over, in place of the project's.
        inherited_style: Option<ResolvedStyle>;
    }
}

impl Scene {
    /// Replaces the main text, and drops the translations of the old one. The new one is taken to be in `locale`.
    pub fn set_text(&mut self, text: String, locale: Option<&str>) {
        self.edit_main_text(|main| {
            main.translations.clear();
            if let Some(code) = locale {
                main.translations.set(code, text.clone());
            }
            main.text = text;
        });
    }

    /// The same for a text in which nothing is a tag or an argument.
    pub fn set_plain_text(&mut self, text: &str, locale: Option<&str>) {
        // What is escaped for this dialect is safe in all.
        self.set_text(escaped(text, Dialect::BbCode), locale);
        self.edit_main_text(|main| main.markup = true);
    }

    /// Replaces the main text's effects with entries, blueprints or presets.
    pub fn set_effects(&mut self, names: &[impl AsRef<str>]) {
        let effects = names.iter().map(|name| EffectUse::named(name.as_ref())).collect();
        self.edit_main_text(|main| main.effects = effects);
    }

    /// The markup of the main text.
    pub fn main_text(&self) -> &str {
        let item = self.main_item().and_then(|index| self.items[index].text.as_ref());
        item.unwrap_or(&self.text)
    }

    /// The codes of the languages that any of its texts is translated into, with repeats.
    pub fn translated_codes(&self) -> impl Iterator<Item = &String> {
        let of_items = self.items.iter().flat_map(|item| item.translations.keys());
        self.translations.keys().chain(of_items)
    }
}

record! {
    /// How a player runs through a scene. Exports use plain scene time.
    struct Play {
        /// The direction and repeats.
        mode: PlayMode = PlayMode::Normal;
        /// 1 if not given, or 2 for `fast_forward`.
        speed: Option<f64> = None, in 0.0..=1e6;
        /// For `loop` and `ping_pong`; 0 or less is endless.
        max_loops: i64 = 0;
        /// Keeps the outro back until the host dismisses the text.
        wait: bool = false;
    }
}

//! What a host has changed of a scene. It is kept apart from the scene, so that it outlasts a reload of the project.

use super::{BakeOptions, VariableOverride};
use crate::project::{Named, Scene, same_name};

#[derive(Default)]
pub(super) struct HostChanges {
    pub text: Option<HostText>,
    pub effects: Option<Vec<String>>,
    pub arguments: Named<String>,
    pub locale: Option<String>,
    pub seed: Option<i64>,
    pub size: Option<[u32; 2]>,
    pub reveal: Option<RevealPace>,
    pub sequential: Option<bool>,
    /// Those for one entry come last, so that they win.
    variables: Vec<VariableOverride>,
}

#[derive(PartialEq)]
pub(super) enum HostText {
    /// It is read as the scene's own text would be.
    Markup(String),
    Plain(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RevealPace {
    GlyphsASecond(f64),
    Seconds(f64),
}

impl HostChanges {
    pub fn set_variable(&mut self, entry: Option<&str>, name: &str, value: String) {
        let is_same = |known: &VariableOverride| {
            let is_same_entry = entry.map_or(known.entry.is_none(), |entry| {
                known.entry.is_some() && known.is_for(entry)
            });
            is_same_entry && same_name(&known.name, name)
        };
        self.variables.retain(|known| !is_same(known));
        self.variables.push(VariableOverride {
            entry: entry.map(str::to_owned),
            name: name.to_owned(),
            value: value.into(),
        });
        self.variables.sort_by_key(|variable| variable.entry.is_some());
    }

    pub fn options(&self, scene_index: usize) -> BakeOptions {
        BakeOptions {
            locale: self.locale.clone(),
            variables: self.variables.clone(),
            has_replaced_text: self.text.is_some(),
            cps: match self.reveal {
                Some(RevealPace::GlyphsASecond(cps)) => Some(cps),
                Some(RevealPace::Seconds(_)) | None => None,
            },
            ..BakeOptions::for_scene(scene_index)
        }
    }

    pub fn applied_to(&self, own: &Scene) -> Scene {
        let mut scene = own.clone();
        match &self.text {
            Some(HostText::Markup(text)) => scene.set_text(text.clone(), self.locale.as_deref()),
            Some(HostText::Plain(text)) => scene.set_plain_text(text, self.locale.as_deref()),
            None => {}
        }
        if let Some(names) = &self.effects {
            scene.set_effects(names);
        }
        for (name, value) in self.arguments.iter() {
            scene.arguments.set(name, value.clone());
        }
        scene.seed = self.seed.unwrap_or(scene.seed);
        if let Some([width, height]) = self.size {
            scene.canvas.width = Some(width);
            scene.canvas.height = Some(height);
        }
        if let Some(pace) = self.reveal {
            scene.edit_main_text(|main| {
                let reveal = main.reveal.get_or_insert_default();
                reveal.voice = None;
                reveal.duration = match pace {
                    RevealPace::Seconds(seconds) => Some(seconds),
                    RevealPace::GlyphsASecond(_) => None,
                };
            });
        }
        if let Some(sequential) = self.sequential {
            scene.edit_main_text(|main| main.sequential = sequential);
        }
        scene
    }
}

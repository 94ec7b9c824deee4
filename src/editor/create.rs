//! Adding things to the project. Each is given a free name and then selected.

use std::sync::Arc;

use super::preview::Source;
use super::studio::Studio;
use super::widgets::stage_name;
use crate::project::edits::{effects, free_name};
use crate::project::{Animation, BlueprintSlot, same_name};
use crate::runtime::Stage;

impl Studio {
    /// A name that no entry, blueprint, preset or style has.
    pub fn free_tag_name(&self, wanted: &str) -> String {
        let project = self.document.project();
        free_name(wanted, |name| {
            project.effect_names().any(|known| same_name(known, name)) || project.styles.find(name).is_some()
        })
    }

    /// A working in, loop or out goes straight onto the scene. With no stage, the blueprint is empty.
    pub fn add_blueprint(&mut self, stage: Option<Stage>) {
        let name = self.free_tag_name(&format!("my_{}", stage.map_or("effect", stage_name).to_lowercase()));
        let (slot, scene) =
            (BlueprintSlot { file: None, blueprint: Arc::new(effects::new_blueprint(stage)) }, self.selection.scene);
        self.edit("New blueprint", |project| {
            project.blueprints.set(&name, slot);
            if stage.is_some() {
                effects::apply(project, scene, &name, false);
            }
        });
        if self.mode == super::dock::Mode::Graph {
            self.select_blueprint(&name);
            self.preview.show(Source::Blueprint);
        } else {
            self.select_animation(&name, 0);
        }
    }

    /// Adds an animation to the open blueprint.
    pub fn add_animation(&mut self) {
        let added = self.edit_blueprint("New animation", |blueprint| {
            let name =
                free_name("motion", |name| blueprint.animations.iter().any(|known| same_name(&known.name, name)));
            blueprint.animations.push(Animation { name, ..Animation::default() });
            blueprint.animations.len() - 1
        });
        if let Some((index, name)) = added.zip(self.selection.blueprint.clone()) {
            self.select_animation(&name, index);
        }
    }
}

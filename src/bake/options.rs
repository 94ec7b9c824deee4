//! What a bake is told besides its project and scene.

use std::sync::Arc;

use serde_json::Value;

use super::speech::Speech;
use crate::project::same_name;
use crate::runtime::FieldPath;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BakeOptions {
    /// The scene's place in the project, for messages.
    pub scene_index: Option<usize>,
    /// Where the text is an item's: that item's place in the scene.
    pub item_index: Option<usize>,
    pub locale: Option<String>,
    pub variables: Vec<VariableOverride>,
    /// Whether a host has put a text in place of the one that the scene's anchors were written for.
    pub has_replaced_text: bool,
    /// The glyphs a second that a host asks of the main text, in place of those of its language.
    pub cps: Option<f64>,
    /// The seconds that the scene must last, as a caption does.
    pub fit: Option<f64>,
    /// For a caption: when the words of the main text are said.
    pub speech: Option<Arc<Speech>>,
    /// Whether the items that are only guides show, as they do in the editor.
    pub shows_guides: bool,
}

/// A value for every effect and tag that has the variable. Only a tag's own attribute comes before it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VariableOverride {
    /// The one entry, blueprint or preset that it is for, by the name that the text or the scene uses.
    pub entry: Option<String>,
    pub name: String,
    pub value: Value,
}

impl VariableOverride {
    pub fn is_for(&self, effect: &str) -> bool {
        self.entry.as_ref().is_none_or(|entry| same_name(entry, effect))
    }
}

impl BakeOptions {
    /// For one of the project's own scenes, as it is written.
    pub fn for_scene(index: usize) -> Self {
        Self {
            scene_index: Some(index),
            ..Self::default()
        }
    }

    /// The way to one of the fields of the scene, or of its item.
    pub fn path_of(&self, field: &str) -> FieldPath {
        self.path().field(field)
    }

    /// The way to the scene, or to its item.
    pub fn path(&self) -> FieldPath {
        let scene = match self.scene_index {
            Some(index) => FieldPath::of("scenes").item(index),
            None => FieldPath::default(),
        };
        match self.item_index {
            Some(index) => scene.field("items").item(index),
            None => scene,
        }
    }
}

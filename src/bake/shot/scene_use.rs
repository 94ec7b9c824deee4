//! A scene as it is played in one place.

use super::links::ItemList;
use crate::bake::BakeOptions;
use crate::project::Scene;

#[derive(Clone, Copy)]
pub(super) struct SceneUse<'a> {
    pub scene: &'a Scene,
    /// What its items share: its own, with the arguments and the seed that reach it from outside.
    pub surroundings: &'a Scene,
    pub options: &'a BakeOptions,
    /// Only the cues near this time of the scene are baked. With none, all are.
    pub time: Option<f64>,
}

impl<'a> SceneUse<'a> {
    pub fn item_list(self) -> ItemList<'a> {
        ItemList {
            items: &self.scene.items,
            options: self.options,
        }
    }
}

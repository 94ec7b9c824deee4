//! Draws each text as one 2D mesh of quads, over one atlas.

mod atlas;
mod material;
mod meshes;

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use kinetype::Quads;

use crate::text::AnimatedText;

pub(crate) fn add_to(app: &mut App, atlas_side: u32) {
    let quads = match Quads::new(atlas_side) {
        Ok(quads) => quads,
        Err(problem) => {
            error!("no text will be drawn: {problem}");
            return;
        }
    };
    let atlas_image = atlas::add_to(app, quads);
    material::add_to(app, atlas_image);
    app.register_required_components::<AnimatedText, meshes::DrawnQuads>()
        .add_observer(meshes::remove_mesh)
        .add_systems(
            PostUpdate,
            meshes::update_meshes
                .after(TransformSystems::Propagate)
                .after(VisibilitySystems::VisibilityPropagate)
                .after(CameraUpdateSystems)
                .before(AssetEventSystems),
        );
}

//! The one material of all texts.

use bevy::asset::{AssetPath, embedded_asset, embedded_path};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct TextMaterial {
    #[texture(0)]
    #[sampler(1)]
    atlas: Handle<Image>,
}

#[derive(Resource)]
pub(super) struct SharedMaterial(pub Handle<TextMaterial>);

impl Material2d for TextMaterial {
    fn fragment_shader() -> ShaderRef {
        AssetPath::from_path_buf(embedded_path!("text.wgsl"))
            .with_source("embedded")
            .into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

pub(super) fn add_to(app: &mut App, atlas: Handle<Image>) {
    embedded_asset!(app, "text.wgsl");
    app.add_plugins(Material2dPlugin::<TextMaterial>::default());
    let mut materials = app.world_mut().resource_mut::<Assets<TextMaterial>>();
    let material = materials.add(TextMaterial { atlas });
    app.insert_resource(SharedMaterial(material));
}

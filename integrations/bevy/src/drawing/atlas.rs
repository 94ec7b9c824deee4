//! The shared atlas. Its image holds no data, and the parts that change are written straight to the GPU's texture.

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension, TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{MainWorld, Render, RenderApp, RenderSystems};
use kinetype::Quads;

const BYTES_A_TEXEL: u32 = 4;

#[derive(Resource)]
pub(super) struct SharedQuads(pub Quads);

/// In the render world: the changes that the texture has not had yet, oldest first.
#[derive(Resource)]
struct Uploads {
    image: AssetId<Image>,
    patches: Vec<Patch>,
}

struct Patch {
    origin: Origin3d,
    size: Extent3d,
    rgba: Vec<u8>,
}

pub(super) fn add_to(app: &mut App, quads: Quads) -> Handle<Image> {
    let side = quads.atlas_side();
    // Not an sRGB format: the texels are premultiplied as they are encoded, so they must be filtered that way too.
    let format = TextureFormat::Rgba8Unorm;
    let mut image = Image::new_uninit(
        extent(side, side),
        TextureDimension::D2,
        format,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::linear();
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
    app.insert_resource(SharedQuads(quads));
    app.sub_app_mut(RenderApp)
        .insert_resource(Uploads {
            image: image.id(),
            patches: Vec::new(),
        })
        .add_systems(ExtractSchedule, take_changes)
        .add_systems(Render, upload_changes.in_set(RenderSystems::PrepareResources));
    image
}

fn extent(width: u32, height: u32) -> Extent3d {
    Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    }
}

fn take_changes(mut main_world: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    let quads = &mut main_world.resource_mut::<SharedQuads>().0;
    let row_length = (quads.atlas_side() * BYTES_A_TEXEL) as usize;
    while let Some([x, y, width, height]) = quads.take_change() {
        let columns = (x * BYTES_A_TEXEL) as usize..((x + width) * BYTES_A_TEXEL) as usize;
        let rows = quads.atlas().chunks_exact(row_length);
        let mut rgba = Vec::with_capacity(columns.len() * height as usize);
        for row in rows.skip(y as usize).take(height as usize) {
            rgba.extend_from_slice(&row[columns.clone()]);
        }
        uploads.patches.push(Patch {
            origin: Origin3d { x, y, z: 0 },
            size: extent(width, height),
            rgba,
        });
    }
}

fn upload_changes(mut uploads: ResMut<Uploads>, images: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    let Some(image) = images.get(uploads.image) else {
        return;
    };
    for patch in uploads.patches.drain(..) {
        let destination = TexelCopyTextureInfo {
            origin: patch.origin,
            ..image.texture.as_image_copy()
        };
        let layout = TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(patch.size.width * BYTES_A_TEXEL),
            rows_per_image: None,
        };
        queue.write_texture(destination, &patch.rgba, layout, patch.size);
    }
}

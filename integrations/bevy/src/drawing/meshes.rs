//! Keeps each text's mesh in step with its player.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::query::QueryData;
use bevy::mesh::{Indices, PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use kinetype::{Quads, Vertex};

use super::atlas::SharedQuads;
use super::material::{SharedMaterial, TextMaterial};
use crate::text::AnimatedText;

/// The range of scales that [`Quads::add`] takes.
const SMALLEST_SCALE: f32 = 1e-3;
const LARGEST_SCALE: f32 = 1e3;
const CORNERS_OF_TRIANGLES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// What a text's mesh holds. A text at rest leaves its mesh alone, so that nothing is uploaded.
#[derive(Component, Default)]
#[require(Mesh2d, MeshMaterial2d<TextMaterial>)]
pub(super) struct DrawnQuads {
    /// In the entity's own space.
    vertices: Vec<Vertex>,
    z: f32,
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct TextToDraw {
    text: &'static mut AnimatedText,
    drawn: &'static mut DrawnQuads,
    mesh: &'static mut Mesh2d,
    material: &'static mut MeshMaterial2d<TextMaterial>,
    transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    layers: Option<&'static RenderLayers>,
}

type Cameras<'w, 's> =
    Query<'w, 's, (&'static Camera, &'static GlobalTransform, Option<&'static RenderLayers>), With<Camera2d>>;

pub(super) fn update_meshes(
    mut texts: Query<TextToDraw>,
    cameras: Cameras,
    mut quads: ResMut<SharedQuads>,
    mut meshes: ResMut<Assets<Mesh>>,
    material: Res<SharedMaterial>,
    mut vertices: Local<Vec<Vertex>>,
) {
    let quads = &mut quads.0;
    quads.clear();
    for mut item in &mut texts {
        if !item.visibility.get() {
            continue;
        }
        vertices.clear();
        if let Some(pixels_a_unit) = finest_resolution(&cameras, item.layers.unwrap_or_default()) {
            let scale = pixels_a_unit * plane_scale(item.transform);
            add_vertices(&mut item.text, scale, quads, &mut vertices);
        }
        // Bevy cannot upload an empty mesh, so it gets a quad of no size.
        if vertices.is_empty() {
            vertices.resize(4, Vertex::default());
        }
        if item.drawn.vertices.is_empty() {
            item.mesh.0 = meshes.add(empty_mesh());
            item.material.0 = material.0.clone();
        }
        if item.drawn.vertices != *vertices
            && let Some(mut mesh) = meshes.get_mut(&item.mesh.0)
        {
            fill_mesh(&mut mesh, &vertices);
            item.drawn.vertices.clone_from(&vertices);
        }
        // Bevy takes a mesh's place in the order of drawing only when the mesh changes.
        let z = item.transform.translation().z;
        if item.drawn.z != z {
            item.drawn.z = z;
            item.mesh.set_changed();
        }
    }
    if quads.is_crowded() {
        warn_once!("the texts do not fit the atlas and are less sharp; raise KinetypePlugin::with_atlas_side");
    }
}

/// The most physical pixels that a unit of the world covers, among the cameras that see these layers.
fn finest_resolution(cameras: &Cameras, layers: &RenderLayers) -> Option<f32> {
    let resolutions = cameras.iter().filter_map(|(camera, transform, camera_layers)| {
        if !camera.is_active || !camera_layers.unwrap_or_default().intersects(layers) {
            return None;
        }
        let half_size = camera.physical_viewport_size()?.as_vec2() / 2.0;
        let projection = camera.clip_from_view();
        if projection.w_axis.w == 0.0 {
            // Under perspective it depends on the distance.
            return camera.target_scaling_factor();
        }
        let pixels = half_size * Vec2::new(projection.x_axis.x, projection.y_axis.y);
        Some(pixels.abs().max_element() / plane_scale(transform))
    });
    resolutions.reduce(f32::max)
}

fn plane_scale(transform: &GlobalTransform) -> f32 {
    let axes = transform.affine().matrix3;
    axes.x_axis.length().max(axes.y_axis.length())
}

/// `scale` is the pixels of the screen to one of the canvas, for which the sprites are made.
fn add_vertices(text: &mut AnimatedText, scale: f32, quads: &mut Quads, vertices: &mut Vec<Vertex>) {
    let Some(player) = text.player() else {
        return;
    };
    if scale.is_nan() || scale < SMALLEST_SCALE {
        return;
    }
    let scale = scale.min(LARGEST_SCALE);
    let origin = -text.anchor_point().unwrap_or_default() * scale;
    match quads.add(player, origin.to_array(), scale) {
        Ok(range) => vertices.extend(quads.vertices()[range].iter().map(|vertex| Vertex {
            position: [vertex.position[0] / scale, -vertex.position[1] / scale],
            ..*vertex
        })),
        Err(problem) => text.log.error(problem),
    }
}

fn empty_mesh() -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::<[f32; 3]>::new())
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::<[f32; 2]>::new())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::<[f32; 4]>::new())
        .with_inserted_indices(Indices::U32(Vec::new()))
}

fn fill_mesh(mesh: &mut Mesh, vertices: &[Vertex]) {
    if let Some(VertexAttributeValues::Float32x3(positions)) = mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION) {
        positions.clear();
        positions.extend(
            vertices
                .iter()
                .map(|vertex| [vertex.position[0], vertex.position[1], 0.0]),
        );
    }
    if let Some(VertexAttributeValues::Float32x2(uvs)) = mesh.attribute_mut(Mesh::ATTRIBUTE_UV_0) {
        uvs.clear();
        uvs.extend(vertices.iter().map(|vertex| vertex.uv));
    }
    if let Some(VertexAttributeValues::Float32x4(colors)) = mesh.attribute_mut(Mesh::ATTRIBUTE_COLOR) {
        colors.clear();
        colors.extend(vertices.iter().map(|vertex| vertex.color));
    }
    if let Some(Indices::U32(indices)) = mesh.indices_mut() {
        indices.clear();
        for first in (0..vertices.len() as u32).step_by(4) {
            indices.extend(CORNERS_OF_TRIANGLES.map(|corner| first + corner));
        }
    }
}

/// An entity that loses its text must not go on showing it.
pub(super) fn remove_mesh(removal: On<Remove, AnimatedText>, mut commands: Commands) {
    commands
        .entity(removal.entity)
        .try_remove::<(DrawnQuads, Mesh2d, MeshMaterial2d<TextMaterial>, Aabb)>();
}

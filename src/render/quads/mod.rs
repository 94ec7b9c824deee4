//! Draw lists to textured quads over one atlas, for a GPU.
//!
//! Each shape, and each group that a quad cannot stand for, is drawn once into the atlas as a sprite. A sprite is known by
//! its content, so all texts share it.

mod atlas;
mod batch;
mod identity;
mod part;
mod resolution;
mod sprite_maker;
mod vertices;

pub(crate) use batch::QuadBatch;
pub use vertices::Vertex;

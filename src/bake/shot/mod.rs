//! Baking a scene that has items.
//!
//! Each item is baked alone, from the corner of its box and from its own start, so moving it in space or time bakes
//! nothing again. What is left for each bake is to work out the boxes and times that an edit reaches, and to put the
//! items together.

mod assembly;
mod boxes;
mod kept;
mod links;
mod part;
mod placed;
mod review;
mod scene;
mod shared_artwork;
mod tally;
mod timing;

pub(super) use assembly::{ShotCache, bake_shot};
pub(super) use timing::markers_of;

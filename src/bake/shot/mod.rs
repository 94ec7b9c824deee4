//! Baking a scene that has items.
//!
//! Each item is baked alone, from the corner of its box and from its own start, so moving it in space or time bakes
//! nothing again. What is left for each bake is to work out the boxes and times that an edit reaches, and to put the
//! items together.

mod assembly;
mod boxes;
mod captions;
mod clips;
mod item_file;
mod kept;
mod links;
mod listing;
mod part;
mod placed;
mod placing;
mod review;
mod scene;
mod scene_use;
mod shared_artwork;
mod tally;
mod timing;

pub(super) use assembly::{ShotCache, bake_shot};
pub(super) use item_file::unknown_voice;
pub(super) use timing::markers_of;

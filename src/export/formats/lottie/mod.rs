//! Lottie: the draw lists of all frames, as shapes with keys fitted to them.
//!
//! Only what lottie-web and rlottie both play is used. Shear, which rlottie lacks, becomes a turn, a scale and a turn.

mod cycles;
mod file;
mod items;
mod layer_list;
mod layers;
mod masks;
mod paints;
mod paths;
mod pieces;
mod recording;
mod sampling;
mod shapes;
mod track;
mod typography;

pub use file::FORMAT;

//! Tests of drawing, and the pictures that export's tests compare with.

mod agreement;
mod drawing;
mod fills;
mod groups;
mod items;
mod looks;
mod masks;
mod motion_blur;
mod picture;
mod plain;
mod plates;
mod repainting;
mod stills;

pub(crate) use picture::{TestPicture, assert_alike};

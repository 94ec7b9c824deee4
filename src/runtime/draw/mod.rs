//! From a frame to a draw list: all that decides how a scene looks, but for how pixels are covered.
//!
//! Both renderers, Lottie and the browser's canvas read the list, so a look is written once, in `passes`.

mod bent;
mod builder;
#[cfg(feature = "render")]
mod changes;
mod contours;
mod glyphs;
mod items;
mod list;
mod passes;
mod pixels;
mod placement;
#[cfg(feature = "render")]
mod plain;
mod plates;
mod rigid;
mod run;
mod shading;
mod shapes;
mod silhouette;
mod smear;
mod sprite;
mod sprite_writer;
mod view;
mod weights;
mod wipe;
mod word_mark;

pub(crate) use builder::DrawListBuilder;
#[cfg(feature = "render")]
pub(crate) use changes::{draws_glyphs_alone, find_changed_glyphs};
pub(crate) use list::{Brush, Draw, DrawEntry, DrawKey, DrawList, Entries, Group, Overlap, Pass, blur_reach};
pub(crate) use placement::{Pose, glyph_matrices};
pub(crate) use rigid::RigidPiece;
pub(crate) use run::Purpose;
#[cfg(feature = "export")]
pub(crate) use run::Role;
pub(crate) use shading::{PlacedFill, Shading, ShadingSource, Sweep};
pub(crate) use shapes::{Form, PlacedImage, Shape, Shapes};
pub(crate) use smear::Smear;
pub(crate) use sprite::paint_reach;
pub(crate) use view::View;
pub(crate) use wipe::{Band, InkExtent, ink_of, wipe_axis};

//! The tiny-skia back end. It is slower than the fast one and much simpler, and tests hold that one to it.
//!
//! Each entry is drawn into a *stamp*, a picture just large enough for it, which is then laid on its group's.
//! tiny-skia fills, strokes, samples, clips and blends. It has no replace rule and no blur, so those two are ours.

mod backend;
mod stamp;

pub(super) use backend::{SkiaBackend, SkiaImages};

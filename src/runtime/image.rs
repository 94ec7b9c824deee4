//! A picture in pixels.

use std::sync::Arc;

use super::Bounds;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Image {
    pub width: u32,
    pub height: u32,
    /// Whether a tint multiplies its colours. An emoji's carry its meaning, so they stay.
    pub takes_tint: bool,
    /// sRGB with straight alpha, row by row from the top.
    pub rgba: Arc<[u8]>,
}

impl Image {
    pub fn bounds(&self) -> Bounds {
        Bounds {
            left: 0.0,
            top: 0.0,
            right: self.width as f32,
            bottom: self.height as f32,
        }
    }
}

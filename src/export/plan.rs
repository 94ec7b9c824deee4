//! What an export will write.

use super::Quality;
use super::frame_times::FrameTimes;
use crate::render::RendererKind;
use crate::runtime::draw::View;
use crate::runtime::{Color, Problem};

/// Settings with every default filled in and every limit checked.
#[derive(Clone, Debug)]
pub(crate) struct ExportPlan {
    pub size: [u32; 2],
    pub view: View,
    pub background: Color,
    pub renderer: RendererKind,
    /// None if none was given, or the format has none.
    pub quality: Option<Quality>,
    pub dithers: bool,
    pub has_motion_blur: bool,
    pub frames: FrameTimes,
    /// The seconds of sound, where that is written alone and so need not fill whole frames.
    pub sound_length: f64,
    /// Whether there is any sound, and the output holds it.
    pub carries_sound: bool,
    pub warnings: Vec<Problem>,
}

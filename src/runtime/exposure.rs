//! A scene's motion blur, and what a frame keeps of it.

use super::Channel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct MotionBlur {
    /// In degrees, of which 360 are a whole frame.
    pub shutter: f32,
    /// The most pictures that are averaged.
    pub samples: u32,
}

/// One moment while a shutter is open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exposure {
    /// How long it is open.
    pub seconds: f64,
    pub most_samples: u32,
    /// From -1 as it opens to 1 as it closes.
    pub phase: f32,
}

/// How one channel changes while the shutter is open.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Trail {
    pub channel: Channel,
    /// For each glyph of the frame, the change in each quarter of the time.
    pub steps: Vec<[f32; 4]>,
}

impl MotionBlur {
    pub const MOST_DEGREES: f32 = 360.0;
    pub const MOST_SAMPLES: u32 = 256;

    pub(super) fn is_valid(self) -> bool {
        (0.0..=Self::MOST_DEGREES).contains(&self.shutter) && (2..=Self::MOST_SAMPLES).contains(&self.samples)
    }

    /// The middle of the exposure, at `fps` frames a second.
    pub(super) fn exposure(self, fps: f64) -> Exposure {
        Exposure {
            seconds: f64::from(self.shutter / Self::MOST_DEGREES) / fps,
            most_samples: self.samples,
            phase: 0.0,
        }
    }
}

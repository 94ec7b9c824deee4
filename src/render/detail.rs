//! Scales in steps, so that what is made for one frame serves the next.

use std::f32::consts::SQRT_2;

const FRACTION_BITS: u32 = 23;
const FRACTION_MASK: u32 = (1 << FRACTION_BITS) - 1;
const EXPONENT_BIAS: i32 = 127;
/// An image is halved no more often than it takes to bring the largest down to one pixel.
const MOST_HALVINGS: i32 = 14;

/// A scale that is a power of the square root of 2.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Detail(pub i32);

impl Detail {
    /// The steps are read off the number's bits, since a logarithm may differ between platforms.
    pub fn at_least(scale: f32) -> Self {
        let exponent = (scale.to_bits() >> FRACTION_BITS) as i32 - EXPONENT_BIAS;
        let steps = match scale.to_bits() & FRACTION_MASK {
            0 => 0,
            fraction if fraction <= SQRT_2.to_bits() & FRACTION_MASK => 1,
            _ => 2,
        };
        Self((2 * exponent + steps).clamp(-200, 60))
    }

    pub fn scale(self) -> f32 {
        let half_step = if self.0.rem_euclid(2) == 1 { SQRT_2 } else { 1.0 };
        2f32.powi(self.0.div_euclid(2)) * half_step
    }
}

/// How often to halve an image that is drawn at this scale. Bilinear sampling skips no pixel down to half size.
pub(super) fn image_halvings(scale: f32, is_crisp: bool) -> u32 {
    if is_crisp {
        return 0;
    }
    (-Detail::at_least(scale).0 / 2).clamp(0, MOST_HALVINGS) as u32
}

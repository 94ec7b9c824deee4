//! Eight words in plain loops, for any other processor.

use std::array::from_fn;

use super::Words;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(in crate::render) struct Plain([u16; 8]);

impl Plain {
    #[inline(always)]
    fn each(self, other: Self, join: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|i| join(self.0[i], other.0[i])))
    }
}

impl Words for Plain {
    #[inline(always)]
    fn of_pixel(pixel: u32) -> Self {
        bytemuck::cast([pixel; 4])
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.each(other, u16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.each(other, u16::wrapping_sub)
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.each(other, u16::wrapping_mul)
    }

    #[inline(always)]
    fn scaled(self, share: Self) -> Self {
        self.each(share, |word, share| {
            ((i32::from(word as i16) * i32::from(share as i16) + 0x4000) >> 15) as u16
        })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.map(|word| (word as i16).unsigned_abs()))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.each(other, u16::min)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.each(other, u16::max)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.each(other, |a, b| a & b)
    }

    #[inline(always)]
    fn high_bytes(self) -> Self {
        Self(self.0.map(|word| word >> 8))
    }

    #[inline(always)]
    fn shifted_up(self, bits: i32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    #[inline(always)]
    fn doubled(self) -> [Self; 2] {
        [Self(from_fn(|i| self.0[i / 2])), Self(from_fn(|i| self.0[4 + i / 2]))]
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        Self(from_fn(|i| self.0[i | 1] >> 8))
    }

    #[inline(always)]
    fn over_alphas(self, amount: f32, most: f32) -> Self {
        let quotient = |alpha: u16| (amount / f32::from(alpha)).min(most) as u16;
        Self(self.alphas().0.map(quotient))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0 == [0; 8]
    }
}

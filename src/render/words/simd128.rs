//! Eight words in WebAssembly.

use std::arch::wasm32::*;

use super::Words;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(in crate::render) struct Simd128(v128);

impl Words for Simd128 {
    #[inline(always)]
    fn of_pixel(pixel: u32) -> Self {
        Self(u32x4_splat(pixel))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(i16x8_add(self.0, other.0))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(i16x8_sub(self.0, other.0))
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(i16x8_mul(self.0, other.0))
    }

    #[inline(always)]
    fn scaled(self, share: Self) -> Self {
        Self(i16x8_q15mulr_sat(self.0, share.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(i16x8_abs(self.0))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(u16x8_min(self.0, other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(u16x8_max(self.0, other.0))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn high_bytes(self) -> Self {
        Self(u16x8_shr(self.0, 8))
    }

    #[inline(always)]
    fn shifted_up(self, bits: i32) -> Self {
        Self(i16x8_shl(self.0, bits as u32))
    }

    #[inline(always)]
    fn doubled(self) -> [Self; 2] {
        [
            Self(i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(self.0, self.0)),
            Self(i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(self.0, self.0)),
        ]
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        Self(i16x8_shuffle::<1, 1, 3, 3, 5, 5, 7, 7>(self.0, self.0)).high_bytes()
    }

    #[inline(always)]
    fn over_alphas(self, amount: f32, most: f32) -> Self {
        let alphas = f32x4_convert_i32x4(u32x4_shr(self.0, 24));
        let quotients = f32x4_pmin(f32x4_div(f32x4_splat(amount), alphas), f32x4_splat(most));
        // As in `lanes::round`, since a conversion would also check the range.
        let whole = f32x4_add(f32x4_floor(quotients), f32x4_splat(8_388_608.0));
        Self(i16x8_shuffle::<0, 0, 2, 2, 4, 4, 6, 6>(whole, whole))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        !v128_any_true(self.0)
    }
}

//! Eight words on 64-bit Arm.

use std::arch::aarch64::*;

use bytemuck::cast;

use super::Words;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(in crate::render) struct Neon(int16x8_t);

// SAFETY: this file is compiled only for a target that has NEON.
impl Words for Neon {
    #[inline(always)]
    fn of_pixel(pixel: u32) -> Self {
        unsafe { cast(vdupq_n_u32(pixel)) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        unsafe { Self(vaddq_s16(self.0, other.0)) }
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        unsafe { Self(vsubq_s16(self.0, other.0)) }
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        unsafe { Self(vmulq_s16(self.0, other.0)) }
    }

    #[inline(always)]
    fn scaled(self, share: Self) -> Self {
        unsafe { Self(vqrdmulhq_s16(self.0, share.0)) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        unsafe { Self(vabsq_s16(self.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        unsafe { cast(vminq_u16(cast(self), cast(other))) }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        unsafe { cast(vmaxq_u16(cast(self), cast(other))) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        unsafe { Self(vandq_s16(self.0, other.0)) }
    }

    #[inline(always)]
    fn high_bytes(self) -> Self {
        unsafe { cast(vshrq_n_u16::<8>(cast(self))) }
    }

    #[inline(always)]
    fn shifted_up(self, bits: i32) -> Self {
        unsafe { Self(vshlq_s16(self.0, vdupq_n_s16(bits as i16))) }
    }

    #[inline(always)]
    fn doubled(self) -> [Self; 2] {
        unsafe { [Self(vzip1q_s16(self.0, self.0)), Self(vzip2q_s16(self.0, self.0))] }
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        unsafe { Self(vtrn2q_s16(self.0, self.0)).high_bytes() }
    }

    #[inline(always)]
    fn over_alphas(self, amount: f32, most: f32) -> Self {
        unsafe {
            let alphas = vcvtq_f32_u32(vshrq_n_u32::<24>(cast(self)));
            let quotients = vdivq_f32(vdupq_n_f32(amount), alphas);
            let whole: int16x8_t = cast(vcvtq_s32_f32(vminq_f32(quotients, vdupq_n_f32(most))));
            Self(vtrn1q_s16(whole, whole))
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        unsafe { vmaxvq_u32(cast(self)) == 0 }
    }
}

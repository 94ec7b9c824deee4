//! Sixteen words on x86-64.

use std::arch::x86_64::*;

use super::Words;

/// Only `lanes::dispatch` may name this, once it has seen that the processor has AVX2.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(in crate::render) struct Avx2(__m256i);

/// Picks byte 3 of each pixel for its bytes 0 and 2, and zero for the others.
const ALPHA_BYTES: [u32; 8] = [
    0x8003_8003,
    0x8007_8007,
    0x800b_800b,
    0x800f_800f,
    0x8003_8003,
    0x8007_8007,
    0x800b_800b,
    0x800f_800f,
];

// SAFETY: each instruction needs AVX2 and nothing else.
impl Words for Avx2 {
    #[inline(always)]
    fn of_pixel(pixel: u32) -> Self {
        unsafe { Self(_mm256_set1_epi32(pixel as i32)) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        unsafe { Self(_mm256_add_epi16(self.0, other.0)) }
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        unsafe { Self(_mm256_sub_epi16(self.0, other.0)) }
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        unsafe { Self(_mm256_mullo_epi16(self.0, other.0)) }
    }

    #[inline(always)]
    fn scaled(self, share: Self) -> Self {
        unsafe { Self(_mm256_mulhrs_epi16(self.0, share.0)) }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        unsafe { Self(_mm256_abs_epi16(self.0)) }
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        unsafe { Self(_mm256_min_epu16(self.0, other.0)) }
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        unsafe { Self(_mm256_max_epu16(self.0, other.0)) }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        unsafe { Self(_mm256_and_si256(self.0, other.0)) }
    }

    #[inline(always)]
    fn high_bytes(self) -> Self {
        unsafe { Self(_mm256_srli_epi16::<8>(self.0)) }
    }

    #[inline(always)]
    fn shifted_up(self, bits: i32) -> Self {
        unsafe { Self(_mm256_sll_epi16(self.0, _mm_cvtsi32_si128(bits))) }
    }

    #[inline(always)]
    fn doubled(self) -> [Self; 2] {
        unsafe {
            // Unpacking works within each half of the vector.
            let sorted = _mm256_permute4x64_epi64::<0b11_01_10_00>(self.0);
            [
                Self(_mm256_unpacklo_epi16(sorted, sorted)),
                Self(_mm256_unpackhi_epi16(sorted, sorted)),
            ]
        }
    }

    #[inline(always)]
    fn alphas(self) -> Self {
        unsafe { Self(_mm256_shuffle_epi8(self.0, Self::load(&ALPHA_BYTES).0)) }
    }

    #[inline(always)]
    fn over_alphas(self, amount: f32, most: f32) -> Self {
        unsafe {
            let alphas = _mm256_cvtepi32_ps(_mm256_srli_epi32::<24>(self.0));
            let quotients = _mm256_div_ps(_mm256_set1_ps(amount), alphas);
            let whole = _mm256_cvttps_epi32(_mm256_min_ps(quotients, _mm256_set1_ps(most)));
            Self(_mm256_or_si256(whole, _mm256_slli_epi32::<16>(whole)))
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
    }
}

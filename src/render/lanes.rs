//! Runs a loop with the widest vector instructions that the processor has.
//!
//! Kernels are plain loops over arrays of `N` lanes, which the compiler vectorises, or use vectors `W` of words. They
//! never fuse a multiply with an add and never mix lanes, so every width gives the same bytes.

use super::words::{BaseWords, Words};

/// Its `run`, and all that `run` calls, must be `#[inline(always)]` to be compiled for each instruction set.
pub(super) trait Kernel {
    fn run<const N: usize, W: Words>(self);
}

/// The most lanes that a kernel is run with.
pub(super) const WIDEST: usize = 16;

pub(super) fn dispatch(kernel: impl Kernel) {
    #[cfg(target_arch = "x86_64")]
    {
        use super::words::avx2::Avx2;

        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl")]
        fn with_avx512(kernel: impl Kernel) {
            kernel.run::<WIDEST, Avx2>();
        }

        #[target_feature(enable = "avx2")]
        fn with_avx2(kernel: impl Kernel) {
            kernel.run::<8, Avx2>();
        }

        if is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
        {
            // SAFETY: the processor has these features, and they imply AVX-512F and AVX2.
            return unsafe { with_avx512(kernel) };
        }
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has AVX2.
            return unsafe { with_avx2(kernel) };
        }
    }
    kernel.run::<8, BaseWords>();
}

/// One instruction, where `f32::min` spends three on NaN. Gives `b` if either is NaN.
#[inline(always)]
pub(super) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Rounds a number in 0..2²² by pushing its fraction out of the mantissa, since `as` does not vectorise.
#[inline(always)]
pub(super) fn round(value: f32) -> u32 {
    (value + 8_388_608.0).to_bits() & 0x3f_ffff
}

//! Vectors of 16-bit words, for covering and blending pixels.
//!
//! Compilers do not find the rounding multiplication that all of these instruction sets have, so each is written out.
//! They all give the same bits as `plain`.

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
#[cfg_attr(any(target_feature = "neon", target_feature = "simd128"), allow(dead_code))]
pub(super) mod plain;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod vector;

pub(super) use vector::{MOST_WORDS, Words};

std::cfg_select! {
    all(target_arch = "aarch64", target_feature = "neon") => {
        pub(super) use neon::Neon as BaseWords;
    }
    all(target_arch = "wasm32", target_feature = "simd128") => {
        pub(super) use simd128::Simd128 as BaseWords;
    }
    _ => {
        pub(super) use plain::Plain as BaseWords;
    }
}

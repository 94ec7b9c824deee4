//! What every kind of vector can do.

use bytemuck::Pod;

/// The most words that a vector has.
pub(in crate::render) const MOST_WORDS: usize = 16;

/// Arithmetic wraps. A pixel takes two words: red and green, then blue and alpha.
pub(in crate::render) trait Words: Pod {
    const COUNT: usize = size_of::<Self>() / 2;
    const PIXELS: usize = Self::COUNT / 2;

    /// Of the first of `values`.
    #[inline(always)]
    fn load<T: Pod>(values: &[T]) -> Self {
        bytemuck::pod_read_unaligned(&bytemuck::cast_slice(values)[..size_of::<Self>()])
    }

    #[inline(always)]
    fn store<T: Pod>(self, values: &mut [T]) {
        bytemuck::cast_slice_mut(values)[..size_of::<Self>()].copy_from_slice(bytemuck::bytes_of(&self));
    }

    #[inline(always)]
    fn splat(word: i16) -> Self {
        Self::of_pixel(u32::from(word as u16) * 0x1_0001)
    }

    #[inline(always)]
    fn low_bytes(self) -> Self {
        self.and(Self::splat(0xff))
    }

    fn of_pixel(pixel: u32) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// Signed words times `share / 32768`, rounded half up. The two must not both be -32768.
    fn scaled(self, share: Self) -> Self;
    fn abs(self) -> Self;
    /// These two take the words as unsigned.
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn high_bytes(self) -> Self;
    fn shifted_up(self, bits: i32) -> Self;
    /// Each word twice, which makes a value for a pixel fit that pixel's two words.
    fn doubled(self) -> [Self; 2];
    /// Each pixel's alpha in both of its words.
    fn alphas(self) -> Self;
    /// In both words of each pixel, `amount` over its alpha, rounded down, and no more than `most`. `amount` is above 0.
    fn over_alphas(self, amount: f32, most: f32) -> Self;
    fn is_zero(self) -> bool;
}

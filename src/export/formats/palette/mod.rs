//! Reduces pictures to a few colours.

mod choosing;
mod counts;
mod matching;

pub(super) use choosing::choose_colors;
pub(super) use counts::ColorCounts;
pub(super) use matching::ColorMatcher;

use crate::export::Quality;

/// So many are left at the lowest quality.
const FEWEST_COLORS: f64 = 8.0;

/// How many of a format's `most` colours are used. Each step of quality takes the same share off.
pub(super) fn color_count(quality: Quality, most: usize) -> usize {
    let share = (f64::from(quality.get()) / f64::from(Quality::USUAL.get())).min(1.0);
    (FEWEST_COLORS * (most as f64 / FEWEST_COLORS).powf(share)).round() as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::patch::Pixel;

    fn counts_of(pixels: &[Pixel]) -> ColorCounts {
        ColorCounts::of(pixels, Some)
    }

    #[test]
    fn flat_colours_stay_exact_among_thousands() {
        let mut pixels: Vec<Pixel> = (0..4096_u32)
            .map(|at| [(at % 64 * 4) as u8, (at / 64 * 4) as u8, 9, 255])
            .collect();
        pixels.extend([[31, 77, 10, 255]; 500]);
        let colors = choose_colors(&counts_of(&pixels), 255);
        let mut matcher = ColorMatcher::new(&colors, false);
        let mut shown = |at: usize| colors[usize::from(matcher.index_of(pixels[at], 0, 0))];
        assert_eq!(shown(4100), [31, 77, 10, 255]);
        for (at, pixel) in pixels.iter().enumerate() {
            assert!(
                (0..3).all(|part| shown(at)[part].abs_diff(pixel[part]) <= 20),
                "pixel {at}"
            );
        }
    }

    #[test]
    fn a_few_colours_are_all_kept_however_alike_they_look() {
        let pixels = [[0, 0, 0, 0], [10, 0, 0, 1], [11, 0, 0, 1], [11, 0, 0, 2], [255; 4]];
        let colors = choose_colors(&counts_of(&pixels), 5);
        let mut matcher = ColorMatcher::new(&colors, true);
        for pixel in pixels {
            assert_eq!(colors[usize::from(matcher.index_of(pixel, 3, 4))], pixel);
        }
    }

    #[test]
    fn dithering_keeps_the_mean_of_a_colour_between_two() {
        let colors = [[100, 100, 100, 255], [116, 116, 116, 255], [255, 0, 0, 255]];
        let mean_red = |dithers: bool| {
            let mut matcher = ColorMatcher::new(&colors, dithers);
            let red_at = |at: usize| colors[usize::from(matcher.index_of([104, 104, 104, 255], at % 8, at / 8))][0];
            (0..64).map(red_at).map(u32::from).sum::<u32>() / 64
        };
        assert_eq!([mean_red(false), mean_red(true)], [100, 104]);
    }

    #[test]
    fn counts_of_endless_colours_stay_small_and_keep_a_flat_one() {
        let mut pixels: Vec<Pixel> = (0..200_000_u32)
            .map(|at| ((at * 83) | 0xff00_0000).to_le_bytes())
            .collect();
        pixels.extend([[31, 77, 11, 255]; 5000]);
        let counts = counts_of(&pixels);
        assert!(counts.len() < 70_000, "{}", counts.len());
        assert_eq!(counts.sorted().iter().map(|entry| entry.count).sum::<u64>(), 205_000);
        assert!(counts.sorted().iter().any(|entry| entry.color == [31, 77, 11, 255]));
    }
}

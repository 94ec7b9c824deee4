//! A picture that remembers where it was drawn on, so that clearing and converting skip the rest.

use std::ops::Range;

use super::area::PixelArea;
use super::blend::{self, Ink};
use super::lanes::{Kernel, dispatch};
use super::marks::{BandMarks, BlockGrid, Blocks};
use super::words::{MOST_WORDS, Words};
use crate::runtime::draw::Band;
use crate::runtime::{Color, Point};

/// Pixels to draw on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    width: usize,
    height: usize,
    /// Straight alpha.
    background: u32,
    /// Premultiplied. A vector's worth more follows them, so that the last row needs no care.
    pixels: Vec<u32>,
    grid: BlockGrid,
    marks: Vec<BandMarks>,
    /// Nothing is drawn outside it.
    window: PixelArea,
    /// The last conversion to straight alpha, if any.
    converted: Vec<u32>,
    /// Whether it counts as cleared, though it still holds its last picture.
    is_due_for_clearing: bool,
    /// Set by a renderer whose one frame is all that it holds.
    pub(super) picture_number: Option<u64>,
}

// Pixels are handed out as bytes with no copy.
const _: () = assert!(cfg!(target_endian = "little"));

impl Surface {
    /// A transparent surface.
    pub fn new(width: u32, height: u32) -> Self {
        let mut surface = Self::default();
        surface.set_size(width as usize, height as usize);
        surface.pixels = vec![0; surface.width * surface.height + MOST_WORDS];
        surface
    }

    /// Makes it a transparent surface of another size, in the memory that it has.
    pub(super) fn renew(&mut self, width: usize, height: usize) {
        self.set_size(width, height);
        self.pixels.clear();
        self.pixels.resize(width * height + MOST_WORDS, 0);
    }

    fn set_size(&mut self, width: usize, height: usize) {
        self.width = width;
        self.height = height;
        self.grid = BlockGrid::new(width, height);
        self.marks.clear();
        self.marks.resize(self.grid.band_count(), BandMarks::default());
        self.window = self.area();
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    #[inline(always)]
    pub(super) fn area(&self) -> PixelArea {
        PixelArea::new(0..self.width as i32, 0..self.height as i32)
    }

    /// Sets every pixel to `color`.
    pub fn clear(&mut self, color: Color) {
        self.set_background(color);
        self.start_clearing();
        self.finish_clearing();
    }

    /// The same as [`Surface::clear`] and then `draw`, but a renderer that drew the last picture draws only what differs.
    pub fn repaint<T>(&mut self, background: Color, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.set_background(background);
        self.is_due_for_clearing = true;
        let result = draw(self);
        if self.take_due_clearing() {
            self.clear(background);
        }
        result
    }

    /// True if the caller must now clear it, or else make it look as if it had.
    pub(super) fn take_due_clearing(&mut self) -> bool {
        std::mem::take(&mut self.is_due_for_clearing)
    }

    fn set_background(&mut self, color: Color) {
        let background = match color.to_rgba8() {
            [.., 0] => 0,
            bytes => u32::from_le_bytes(bytes),
        };
        if background != self.background {
            self.background = background;
            self.picture_number = None;
            self.converted.clear();
            for marks in &mut self.marks {
                marks.drawn = Blocks::MAX;
            }
        }
    }

    /// Leaves each band to be cleared when it is first drawn on, which brings it into the cache once and not twice.
    pub(super) fn start_clearing(&mut self) {
        self.picture_number = None;
        for marks in &mut self.marks {
            marks.unconverted |= marks.drawn;
            marks.stale |= std::mem::take(&mut marks.drawn);
        }
    }

    /// Clears the bands that were not drawn on. Until then the pixels may not be read.
    pub(super) fn finish_clearing(&mut self) {
        self.clear_stale(0..self.marks.len());
    }

    #[inline(never)]
    fn clear_stale(&mut self, bands: Range<usize>) {
        dispatch(ClearStale { surface: self, bands });
    }

    #[inline(always)]
    pub(super) fn window(&self) -> &PixelArea {
        &self.window
    }

    /// Keeps drawing within an area of the surface.
    pub(super) fn set_window(&mut self, window: PixelArea) {
        self.window = window;
    }

    pub(super) fn clear_window(&mut self) {
        let pixel = blend::premultiplied(self.background);
        let window = self.window.clone();
        for row in self.rows_mut(&window) {
            row[window.column_indices()].fill(pixel);
        }
    }

    /// Four bytes a pixel, row by row from the top.
    pub fn premultiplied_rgba(&self) -> &[u8] {
        bytemuck::cast_slice(self.pixels())
    }

    /// Four bytes a pixel, row by row from the top. On an opaque background this costs nothing.
    pub fn straight_rgba(&mut self) -> &[u8] {
        if self.background >> 24 == 0xff {
            return self.premultiplied_rgba();
        }
        if self.converted.is_empty() {
            self.converted = vec![self.background; self.width * self.height];
        }
        dispatch(Convert(self));
        bytemuck::cast_slice(&self.converted)
    }

    /// The columns of a row that may differ from the background.
    pub fn drawn_columns(&self, row: usize) -> Range<usize> {
        let runs = self.grid.runs(self.marks[self.grid.band_of(row)].drawn);
        runs.reduce(|left, right| left.start..right.end).unwrap_or_default()
    }

    /// Replaces every pixel.
    pub(super) fn set_premultiplied_rgba(&mut self, rgba: &[u8]) {
        let pixels = self.pixels_mut(&self.area());
        bytemuck::cast_slice_mut(pixels)[..rgba.len()].copy_from_slice(rgba);
    }

    /// All the pixels and the spare ones after them, for drawing on an area of the surface.
    #[inline(always)]
    pub(super) fn pixels_mut(&mut self, area: &PixelArea) -> &mut [u32] {
        if !area.is_empty() {
            self.mark(self.grid.bands_under(area), self.grid.blocks_under(area));
        }
        &mut self.pixels
    }

    /// The rows of an area, whole, for drawing on its columns of them.
    #[inline(always)]
    pub(super) fn rows_mut(&mut self, area: &PixelArea) -> impl Iterator<Item = &mut [u32]> + use<'_> {
        let width = self.width;
        let rows = area.row_indices();
        self.pixels_mut(area)[rows.start * width..rows.end * width].chunks_exact_mut(width.max(1))
    }

    #[inline(always)]
    fn mark(&mut self, bands: Range<usize>, blocks: Blocks) {
        let mut stale = 0;
        for marks in &mut self.marks[bands.clone()] {
            stale |= marks.stale;
            marks.drawn |= blocks;
            marks.unconverted |= blocks;
        }
        if stale != 0 {
            self.clear_stale(bands);
        }
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels[..self.width * self.height]
    }

    /// Lays a transparent `layer` of the same size over this surface, and leaves it empty.
    pub(super) fn absorb(&mut self, layer: &mut Self) {
        dispatch(Absorb {
            surface: self,
            layer,
            lay: SourceOver,
        });
    }

    /// The same, with an ink.
    pub(super) fn absorb_with(&mut self, layer: &mut Self, ink: Ink) {
        dispatch(Absorb {
            surface: self,
            layer,
            lay: Inked { ink, band: None },
        });
    }

    /// The same, where the ink fades outside a band of the surface.
    pub(super) fn absorb_in_band(&mut self, layer: &mut Self, ink: Ink, band: Band) {
        dispatch(Absorb {
            surface: self,
            layer,
            lay: Inked { ink, band: Some(band) },
        });
    }

    /// Keeps of this transparent layer only as much as the alpha of `mask`, which is of the same size, lets through.
    pub(super) fn keep_within(&mut self, mask: &Self) {
        for (band, marks) in self.marks.iter().enumerate().filter(|(_, marks)| marks.drawn != 0) {
            self.grid.each_span(band, marks.drawn, |span| {
                for (pixel, mask) in self.pixels[span.clone()].iter_mut().zip(&mask.pixels[span]) {
                    *pixel = blend::masked(*pixel, *mask);
                }
            });
        }
    }
}

struct ClearStale<'a> {
    surface: &'a mut Surface,
    bands: Range<usize>,
}

impl Kernel for ClearStale<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Words>(self) {
        let Self { surface, bands } = self;
        let pixel = blend::premultiplied(surface.background);
        for band in bands {
            let stale = std::mem::take(&mut surface.marks[band].stale);
            if stale != 0 {
                surface.grid.each_span(
                    band,
                    stale,
                    #[inline(always)]
                    |span| surface.pixels[span].fill(pixel),
                );
            }
        }
    }
}

struct Convert<'a>(&'a mut Surface);

impl Kernel for Convert<'_> {
    #[inline(always)]
    fn run<const N: usize, W: Words>(self) {
        let Surface {
            background,
            pixels,
            grid,
            marks,
            converted,
            ..
        } = self.0;
        let background = *background;
        let untouched = blend::premultiplied(background);
        for (band, marks) in marks.iter_mut().enumerate().filter(|(_, marks)| marks.unconverted != 0) {
            grid.each_span(
                band,
                std::mem::take(&mut marks.unconverted),
                #[inline(always)]
                |span| {
                    for (straight, &pixel) in converted[span.clone()].iter_mut().zip(&pixels[span]) {
                        *straight = if pixel == untouched {
                            background
                        } else {
                            blend::straight(pixel)
                        };
                    }
                },
            );
        }
    }
}

/// How a layer meets what is under it. A transparent pixel must change nothing.
trait Laying {
    /// `first` is the centre of the first pixel.
    fn lay<const N: usize, W: Words>(&self, tops: &[u32], pixels: &mut [u32], first: Point);
}

struct SourceOver;

impl Laying for SourceOver {
    #[inline(always)]
    fn lay<const N: usize, W: Words>(&self, tops: &[u32], pixels: &mut [u32], _: Point) {
        let mut tops = tops.chunks_exact(W::PIXELS);
        let mut pixels = pixels.chunks_exact_mut(W::PIXELS);
        for (top, under) in (&mut tops).zip(&mut pixels) {
            blend::all_over(W::load(top), W::load(under)).store(under);
        }
        for (top, under) in tops.remainder().iter().zip(pixels.into_remainder()) {
            *under = blend::over(*top, *under);
        }
    }
}

/// By an ink, which fades outside a band of the surface if there is one.
struct Inked {
    ink: Ink,
    band: Option<Band>,
}

impl Laying for Inked {
    #[inline(always)]
    fn lay<const N: usize, W: Words>(&self, tops: &[u32], pixels: &mut [u32], first: Point) {
        let (vectors, rest) = tops.as_chunks::<N>();
        let mut padded = [0; N];
        padded[..rest.len()].copy_from_slice(rest);
        for number in 0..tops.len().div_ceil(N) {
            let tops = *vectors.get(number).unwrap_or(&padded);
            if tops.iter().fold(0, |any, top| any | top) == 0 {
                continue;
            }
            let mut shares = [1.0; N];
            if let Some(band) = self.band {
                let left = first.x + (number * N) as i32 as f32;
                for (lane, share) in shares.iter_mut().enumerate() {
                    *share = band.share_at(Point::new(left + lane as f32, first.y));
                }
            }
            self.ink.lay_faded_pictures(tops, shares, &mut pixels[number * N..]);
        }
    }
}

struct Absorb<'a, L> {
    surface: &'a mut Surface,
    layer: &'a mut Surface,
    lay: L,
}

impl<L: Laying> Kernel for Absorb<'_, L> {
    #[inline(always)]
    fn run<const N: usize, W: Words>(self) {
        let Self { surface, layer, lay } = self;
        for (band, marks) in layer.marks.iter_mut().enumerate().filter(|(_, marks)| marks.drawn != 0) {
            let blocks = std::mem::take(&mut marks.drawn);
            surface.mark(band..band + 1, blocks);
            for row in layer.grid.rows_of(band) {
                for columns in layer.grid.runs(blocks) {
                    let span = row * layer.width + columns.start..row * layer.width + columns.end;
                    let first = Point::new(columns.start as f32 + 0.5, row as f32 + 0.5);
                    let tops = &mut layer.pixels[span.clone()];
                    lay.lay::<N, W>(tops, &mut surface.pixels[span], first);
                    tops.fill(0);
                }
            }
        }
    }
}

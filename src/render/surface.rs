//! A picture that remembers where it was drawn on, so that clearing and converting skip the rest.

use std::ops::Range;

use super::blend::{self, Ink};
use super::lanes::{self, Kernel, dispatch};
use crate::runtime::draw::Band;
use crate::runtime::{Bounds, Color, Point};

/// The columns of one row that may differ from the background.
type Columns = Range<usize>;

/// Pixels to draw on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    width: usize,
    height: usize,
    /// Straight alpha.
    background: u32,
    /// Premultiplied.
    pixels: Vec<u32>,
    touched: Vec<Columns>,
    /// The last conversion to straight alpha, if any, and where it differs from the background.
    converted: Vec<u32>,
    converted_spans: Vec<Columns>,
}

// Pixels are handed out as bytes with no copy.
const _: () = assert!(cfg!(target_endian = "little"));

impl Surface {
    /// A transparent surface.
    pub fn new(width: u32, height: u32) -> Self {
        let width = width as usize;
        let height = height as usize;
        Self {
            width,
            height,
            pixels: vec![0; width * height],
            touched: vec![0..0; height],
            ..Self::default()
        }
    }

    /// Makes it a transparent surface of another size, in the memory that it has.
    pub(super) fn renew(&mut self, width: usize, height: usize) {
        self.width = width;
        self.height = height;
        self.pixels.clear();
        self.pixels.resize(width * height, 0);
        self.touched.clear();
        self.touched.resize(height, 0..0);
    }

    /// Width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width as u32, self.height as u32]
    }

    /// Sets every pixel to `color`.
    pub fn clear(&mut self, color: Color) {
        let background = match color.to_rgba8() {
            [.., 0] => 0,
            bytes => u32::from_le_bytes(bytes),
        };
        if background != self.background {
            self.background = background;
            self.touched.fill(0..self.width);
            self.converted.clear();
        }
        dispatch(Clear(self));
    }

    /// Four bytes a pixel, row by row from the top.
    pub fn premultiplied_rgba(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Four bytes a pixel, row by row from the top. On an opaque background this costs nothing.
    pub fn straight_rgba(&mut self) -> &[u8] {
        if self.background >> 24 == 0xff {
            return self.premultiplied_rgba();
        }
        if self.converted.is_empty() {
            self.converted = vec![self.background; self.pixels.len()];
            self.converted_spans = vec![0..0; self.height];
        }
        dispatch(Convert(self));
        bytemuck::cast_slice(&self.converted)
    }

    /// The columns of a row that may differ from the background.
    pub fn drawn_columns(&self, row: usize) -> Columns {
        self.touched[row].clone()
    }

    /// Replaces every pixel.
    pub(super) fn set_premultiplied_rgba(&mut self, rgba: &[u8]) {
        bytemuck::cast_slice_mut(&mut self.pixels).copy_from_slice(rgba);
        self.touched.fill(0..self.width);
    }

    /// The columns and the rows that `bounds` reach into.
    #[inline(always)]
    pub(super) fn pixels_under(&self, bounds: Bounds) -> (Columns, Range<usize>) {
        let columns = bounds.left as usize..lanes::min(bounds.right + 1.0, self.width as f32) as usize;
        let rows = bounds.top as usize..lanes::min(bounds.bottom + 1.0, self.height as f32) as usize;
        (columns, rows)
    }

    /// The given rows, whole, for drawing on the given columns of them.
    #[inline(always)]
    pub(super) fn rows_mut(&mut self, columns: Columns, rows: Range<usize>) -> impl Iterator<Item = &mut [u32]> {
        for span in &mut self.touched[rows.clone()] {
            widen(span, &columns);
        }
        self.pixels[rows.start * self.width..rows.end * self.width].chunks_exact_mut(self.width.max(1))
    }

    /// Asks for a small rectangle to be brought into the cache. Rows are too far apart for the processor to guess.
    #[inline(always)]
    pub(super) fn prefetch(&self, columns: Columns, rows: Range<usize>) {
        const PIXELS_A_LINE: usize = 16;
        const SMALL: usize = 96 * 96;
        if columns.len() * rows.len() > SMALL {
            return;
        }
        for row in rows {
            for at in (row * self.width + columns.start..row * self.width + columns.end + PIXELS_A_LINE)
                .step_by(PIXELS_A_LINE)
            {
                lanes::prefetch(self.pixels.as_ptr().wrapping_add(at));
            }
        }
    }

    pub(super) fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Lays a transparent `layer` of the same size over this surface, and leaves it empty.
    pub(super) fn absorb(&mut self, layer: &mut Self) {
        dispatch(Absorb {
            surface: self,
            layer,
            lay: |top, under, _| blend::over(top, under),
        });
    }

    /// The same, with an ink.
    pub(super) fn absorb_with(&mut self, layer: &mut Self, ink: Ink) {
        dispatch(Absorb {
            surface: self,
            layer,
            lay: |top, under, _| ink.lay_picture(top, under),
        });
    }

    /// The same, where the ink fades outside a band of the surface.
    pub(super) fn absorb_in_band(&mut self, layer: &mut Self, ink: Ink, band: Band) {
        dispatch(Absorb {
            surface: self,
            layer,
            lay: |top, under, centre| ink.faded(band.share_at(centre)).lay_picture(top, under),
        });
    }

    /// Keeps of this transparent layer only as much as the alpha of `mask`, which is of the same size, lets through.
    pub(super) fn keep_within(&mut self, mask: &Self) {
        for (row, span) in self.touched.iter().enumerate() {
            let span = in_row(span, row, self.width);
            for (pixel, mask) in self.pixels[span.clone()].iter_mut().zip(&mask.pixels[span]) {
                *pixel = blend::masked(*pixel, *mask);
            }
        }
    }
}

#[inline(always)]
fn widen(span: &mut Columns, other: &Columns) {
    *span = if span.end == 0 {
        other.clone()
    } else {
        span.start.min(other.start)..span.end.max(other.end)
    };
}

#[inline(always)]
fn in_row(span: &Columns, row: usize, width: usize) -> Columns {
    row * width + span.start..row * width + span.end
}

struct Clear<'a>(&'a mut Surface);

impl Kernel for Clear<'_> {
    #[inline(always)]
    fn run<const N: usize>(self) {
        let Surface {
            width,
            background,
            pixels,
            touched,
            ..
        } = self.0;
        let pixel = blend::premultiplied(*background);
        for (row, span) in touched.iter_mut().enumerate() {
            pixels[in_row(span, row, *width)].fill(pixel);
            *span = 0..0;
        }
    }
}

struct Convert<'a>(&'a mut Surface);

impl Kernel for Convert<'_> {
    #[inline(always)]
    fn run<const N: usize>(self) {
        let Surface {
            width,
            background,
            pixels,
            touched,
            converted,
            converted_spans,
            ..
        } = self.0;
        let background = *background;
        let untouched = blend::premultiplied(background);
        for (row, (span, earlier)) in touched.iter().zip(converted_spans).enumerate() {
            converted[in_row(earlier, row, *width)].fill(background);
            *earlier = span.clone();
            let span = in_row(span, row, *width);
            for (straight, &pixel) in converted[span.clone()].iter_mut().zip(&pixels[span]) {
                *straight = if pixel == untouched {
                    background
                } else {
                    blend::straight(pixel)
                };
            }
        }
    }
}

struct Absorb<'a, F> {
    surface: &'a mut Surface,
    layer: &'a mut Surface,
    /// Gives the pixel that the layer's makes of the surface's, at a pixel's centre.
    lay: F,
}

impl<F: Fn(u32, u32, Point) -> u32> Kernel for Absorb<'_, F> {
    #[inline(always)]
    fn run<const N: usize>(self) {
        let Self { surface, layer, lay } = self;
        for (row, span) in layer.touched.iter_mut().enumerate().filter(|(_, span)| span.end > 0) {
            widen(&mut surface.touched[row], span);
            let places = in_row(span, row, layer.width);
            let columns = span.start as i32..span.end as i32;
            *span = 0..0;
            let pairs = surface.pixels[places.clone()].iter_mut().zip(&mut layer.pixels[places]);
            for ((under, top), column) in pairs.zip(columns) {
                *under = lay(*top, *under, Point::new(column as f32 + 0.5, row as f32 + 0.5));
                *top = 0;
            }
        }
    }
}

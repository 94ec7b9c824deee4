//! Pictures to measure and compare.

use crate::render::{Renderer, RendererKind, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Frame};

/// Straight RGBA pixels.
#[derive(Clone, PartialEq)]
pub(crate) struct TestPicture {
    pub width: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl TestPicture {
    pub fn new(width: usize, rgba: &[u8]) -> Self {
        Self {
            width,
            pixels: rgba.as_chunks().0.to_vec(),
        }
    }

    pub fn of_surface(surface: &mut Surface) -> Self {
        Self::new(surface.size()[0] as usize, surface.straight_rgba())
    }

    /// The scene on its own background, fitted into a picture of `size`.
    pub fn fitted(kind: RendererKind, baked: &Baked, frame: &Frame, size: [u32; 2]) -> Self {
        let mut surface = Surface::new(size[0], size[1]);
        surface.clear(baked.artwork.as_ref().unwrap().background);
        Renderer::new(kind).draw(
            baked,
            frame,
            View::fit(baked.canvas_size().unwrap(), size),
            &mut surface,
        );
        Self::of_surface(&mut surface)
    }

    /// The scene at `time` and at its own size and frame rate, by the usual renderer.
    pub fn at(baked: &Baked, time: f64) -> Self {
        let mut frame = Frame::default();
        baked.sample_picture(time, baked.motion.fps, &mut frame);
        Self::fitted(RendererKind::default(), baked, &frame, baked.canvas_size().unwrap())
    }

    /// Each pixel's largest difference in a premultiplied channel.
    pub fn differences(&self, other: &Self) -> Vec<u8> {
        assert_eq!([self.width, self.pixels.len()], [other.width, other.pixels.len()]);
        let difference = |(own, other): (&[u8; 4], &[u8; 4])| {
            let parts = premultiplied(*own).into_iter().zip(premultiplied(*other));
            parts.map(|(own, other)| own.abs_diff(other)).max().unwrap()
        };
        self.pixels.iter().zip(&other.pixels).map(difference).collect()
    }

    /// The sum of alpha, in pixels.
    pub(super) fn ink(&self) -> f64 {
        self.pixels.iter().map(|[.., alpha]| f64::from(*alpha) / 255.0).sum()
    }

    /// The x and y of the centre of the ink.
    pub(super) fn centre(&self) -> [f64; 2] {
        let mut moments = [0.0; 2];
        for (index, [.., alpha]) in self.pixels.iter().enumerate() {
            for (moment, place) in moments.iter_mut().zip([index % self.width, index / self.width]) {
                *moment += (place as f64 + 0.5) * f64::from(*alpha) / 255.0;
            }
        }
        moments.map(|moment| moment / self.ink())
    }

    pub(super) fn count(&self, test: impl Fn([u8; 4]) -> bool) -> usize {
        self.pixels.iter().filter(|pixel| test(**pixel)).count()
    }

    pub(super) fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        self.pixels[y * self.width + x]
    }
}

fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scaled = |part: u8| ((u32::from(part) * u32::from(alpha) + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// At most `share` of the pixels may differ by more than `tolerance`. A failure writes the pictures and their difference.
#[track_caller]
pub(crate) fn assert_alike(found: &TestPicture, expected: &TestPicture, tolerance: u8, share: f64) {
    let differences = found.differences(expected);
    let wrong = differences.iter().filter(|&&difference| difference > tolerance).count();
    if wrong as f64 <= share * differences.len() as f64 {
        return;
    }
    let marked = differences.iter().map(|&difference| [difference, 0, 0, 255]);
    let stacked: Vec<[u8; 4]> = found
        .pixels
        .iter()
        .chain(&expected.pixels)
        .copied()
        .chain(marked)
        .collect();
    let file = tempfile::Builder::new()
        .prefix("kinetype-diff")
        .suffix(".png")
        .tempfile()
        .unwrap();
    let (_, path) = file.keep().unwrap();
    let height = stacked.len() / found.width;
    image::save_buffer(
        &path,
        stacked.as_flattened(),
        found.width as u32,
        height as u32,
        image::ColorType::Rgba8,
    )
    .unwrap();
    let worst = differences.iter().max().unwrap();
    panic!("{wrong} pixels differ by over {tolerance}, up to {worst}; {path:?} shows found, expected and difference");
}

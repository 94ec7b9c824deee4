//! The canvas. A scene's is laid over the project's.

use super::form::{Control, NumberUnit};
use super::inherited::inherited_record;
use super::style_values::LONGEST_SIDE;
use crate::runtime::{Color, MotionBlur, Point};

inherited_record! {
    /// The picture that a scene plays in.
    struct Canvas => #[derive(Copy)] ResolvedCanvas {
        /// In pixels.
        width: u32 => u32 = 1280, in 1.0..=LONGEST_SIDE,
            form("Width", Main, Control::Number(NumberUnit::WholePixels));
        /// In pixels.
        height: u32 => u32 = 720, in 1.0..=LONGEST_SIDE,
            form("Height", Main, Control::Number(NumberUnit::WholePixels));
        /// Frames a second.
        fps: f64 => f64 = 60.0, in 0.001..=10_000.0,
            form("Frame rate", Main, Control::Number(NumberUnit::FramesASecond));
        /// The colour behind the text.
        background: Color => Color = Color::TRANSPARENT,
            form("Background", Main, Control::ColorOrNone);
        /// Blurs what moves, as a camera does. `{}` gives the usual amount.
        motion_blur: CanvasBlur => Option<ResolvedCanvasBlur> = None, since 2,
            form("Motion blur", Main, Control::Parts), first CanvasBlur::default();
    }
}

inherited_record! {
    /// A canvas's motion blur.
    struct CanvasBlur => #[derive(Copy)] ResolvedCanvasBlur {
        /// How long each frame is exposed, in degrees: 360 is until the next, and 0 turns the blur off.
        shutter: f64 => f32 = 180.0, in 0.0..=MotionBlur::MOST_DEGREES as f64,
            form("Shutter", Main, Control::Number(NumberUnit::Degrees));
        /// The most pictures that are averaged for a frame. Slow motion takes fewer.
        samples: u32 => u32 = 16, in 1.0..=MotionBlur::MOST_SAMPLES as f64,
            form("Samples", Main, Control::Number(NumberUnit::Whole));
    }
}

impl ResolvedCanvas {
    /// None where it would change nothing.
    pub fn motion_blur(self) -> Option<MotionBlur> {
        let ResolvedCanvasBlur { shutter, samples } = self.motion_blur?;
        (shutter > 0.0 && samples > 1).then_some(MotionBlur { shutter, samples })
    }

    pub fn size(self) -> Point {
        Point::new(self.width as f32, self.height as f32)
    }
}

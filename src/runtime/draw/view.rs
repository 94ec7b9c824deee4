//! Where a scene's canvas lies in an output.

use crate::runtime::{Matrix, Point};
#[cfg(feature = "render")]
use crate::runtime::{Problem, ProblemKind};

/// `pixel = point * scale + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub scale: f32,
    pub offset: Point,
}

impl Default for View {
    fn default() -> Self {
        Self {
            scale: 1.0,
            offset: Point::ZERO,
        }
    }
}

impl View {
    /// The largest view that shows all of a canvas, centred in an output. Both are a width and a height.
    pub fn fit(canvas: [u32; 2], output: [u32; 2]) -> Self {
        let canvas = Point::from(canvas);
        let output = Point::from(output);
        let scale = (output.x / canvas.x).min(output.y / canvas.y);
        let offset = Point::new((output.x - canvas.x * scale) / 2.0, (output.y - canvas.y * scale) / 2.0);
        Self { scale, offset }
    }

    /// Where a host has put a canvas's top left corner, and how large it is drawn.
    #[cfg(feature = "render")]
    pub fn placed(origin: [f32; 2], scale: f32) -> Result<Self, Problem> {
        if (1e-3..=1e3).contains(&scale) && origin.iter().all(|part| part.is_finite()) {
            return Ok(Self {
                scale,
                offset: origin.into(),
            });
        }
        let message =
            format!("the scale is {scale} and the origin {origin:?}; give 0.001 to 1000, and two finite numbers");
        Err(Problem::error(ProblemKind::BadValue, message))
    }

    /// From the canvas to the output.
    pub fn matrix(self) -> Matrix {
        Matrix::placing(self.offset, Point::new(self.scale, self.scale))
    }
}

//! What can be exported: anything that draws a frame for a time.

use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Color, Frame, Problem};

/// One scene, or a track of many.
pub(crate) trait Footage: Sync {
    fn info(&self) -> Result<FootageInfo, Problem>;

    /// Each thread takes one, and asks it for times that rise but for steps of one frame back. Motion blur goes by `fps`.
    fn frame_source(&self, fps: f64) -> Box<dyn FrameSource + '_>;

    /// The one scene that this is, for the formats that hold shapes and for loops.
    fn scene(&self) -> Option<&Baked> {
        None
    }
}

pub(crate) trait FrameSource {
    /// Draws over `surface`, which holds the background. The picture must depend on the arguments alone.
    fn draw(&mut self, time: f64, view: View, renderer: &mut Renderer, surface: &mut Surface) -> Result<(), Problem>;
}

/// What an export takes its defaults from. Times are in seconds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FootageInfo {
    pub size: [u32; 2],
    pub fps: f64,
    pub background: Color,
    pub duration: f64,
    /// The moment that a single picture shows.
    pub settle: f64,
    /// The periods of the endless layers, shortest first.
    pub periods: Vec<f64>,
    pub has_hold: bool,
    pub has_outro: bool,
    pub has_motion_blur: bool,
}

impl Footage for Baked {
    fn info(&self) -> Result<FootageInfo, Problem> {
        let scene = self.drawable()?;
        Ok(FootageInfo {
            size: scene.layout.size(),
            fps: scene.motion.fps,
            background: scene.artwork.background,
            duration: scene.motion.duration(),
            settle: scene.motion.settle_time(),
            periods: scene.motion.periods(),
            has_hold: scene.motion.has_hold,
            has_outro: scene.motion.has_outro(),
            has_motion_blur: scene.motion.motion_blur.is_some(),
        })
    }

    fn frame_source(&self, fps: f64) -> Box<dyn FrameSource + '_> {
        Box::new(SceneFrames {
            baked: self,
            fps,
            frame: Frame::default(),
        })
    }

    fn scene(&self) -> Option<&Baked> {
        Some(self)
    }
}

struct SceneFrames<'a> {
    baked: &'a Baked,
    fps: f64,
    frame: Frame,
}

impl FrameSource for SceneFrames<'_> {
    fn draw(&mut self, time: f64, view: View, renderer: &mut Renderer, surface: &mut Surface) -> Result<(), Problem> {
        self.baked.sample_picture(time, self.fps, &mut self.frame);
        renderer.draw(self.baked, &self.frame, view, surface);
        Ok(())
    }
}

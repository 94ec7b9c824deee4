//! Small moving pictures of baked scenes, for the preset gallery and the welcome view.

use egui::emath::GuiRounding;
use egui::{Color32, Direction, Painter, Pos2, Rect, Shape, Ui, Vec2, vec2};

use super::camera::{CanvasCamera, cell_rect};
use super::painting::color32;
use super::picture::BakedPicture;
use crate::runtime::{Baked, Frame};

const FRAMES_A_SECOND: f32 = 30.0;
/// Seconds with the pointer still, after which pictures stop, so that an idle editor draws nothing.
const IDLE_AFTER: f32 = 12.0;
/// Seconds on the finished text, and on nothing after an outro.
const REST: f64 = 0.6;
const EMPTY: Color32 = Color32::from_rgb(0x10, 0x11, 0x16);
/// Stands for the game or the video that a transparent canvas is laid over. Dark and light plates both show against it.
const BEHIND_CLEAR_CANVAS: [Color32; 2] = [Color32::from_rgb(0x5d, 0x70, 0x86), Color32::from_rgb(0x2c, 0x33, 0x40)];

#[derive(Default)]
pub(crate) struct Thumbnails {
    /// None for a scene that could not be baked.
    thumbnails: Vec<Option<Thumbnail>>,
    /// When they last began to move. None while they are still.
    moving_since: Option<f64>,
}

struct Thumbnail {
    baked: Baked,
    picture: BakedPicture,
    canvas: Rect,
    /// Around the letters at rest, on the canvas.
    text: Rect,
    background: Color32,
}

impl Thumbnails {
    pub fn set(&mut self, bakes: Vec<Option<Baked>>) {
        self.thumbnails = bakes.into_iter().map(|baked| Thumbnail::new(baked?)).collect();
    }

    /// Call it on each frame in which they should move.
    pub fn play(&mut self, ui: &Ui) {
        let now = ui.time();
        // The editor has only just started if the pointer has never moved.
        let still_for = ui
            .input(|input| input.pointer.time_since_last_movement())
            .min(now as f32);
        if still_for >= IDLE_AFTER {
            self.stop();
            return;
        }
        self.moving_since.get_or_insert(now);
        // egui takes one frame's time off the delay.
        ui.request_repaint_after_secs(1.0 / FRAMES_A_SECOND + ui.input(|input| input.predicted_dt));
    }

    pub fn stop(&mut self) {
        self.moving_since = None;
    }

    /// Paints a scene's background and its text, which takes up `share` of the rectangle. While it is still, it shows
    /// the moment that `poster` picks.
    pub fn paint(
        &mut self,
        painter: &Painter,
        index: usize,
        rect: Rect,
        share: Vec2,
        poster: impl FnOnce(&Baked) -> f64,
    ) {
        painter.rect_filled(rect, 5, EMPTY);
        let played = self.seconds_played(painter);
        if let Some(Some(thumbnail)) = self.thumbnails.get_mut(index) {
            let time = poster(&thumbnail.baked) + played;
            thumbnail.paint_text(painter, rect, share, time);
        }
    }

    /// Paints a scene's whole canvas, as large as fits. While it is still, it shows the scene as it settles.
    pub fn paint_canvas(&mut self, painter: &Painter, index: usize, rect: Rect) {
        painter.rect_filled(rect, 5, EMPTY);
        let played = self.seconds_played(painter);
        if let Some(Some(thumbnail)) = self.thumbnails.get_mut(index) {
            let time = thumbnail.baked.motion.settle_time() + played;
            thumbnail.paint_canvas(painter, rect, time);
        }
    }

    fn seconds_played(&self, painter: &Painter) -> f64 {
        self.moving_since.map_or(0.0, |since| painter.ctx().time() - since)
    }
}

impl Thumbnail {
    /// None for a scene that has nothing to draw with.
    fn new(baked: Baked) -> Option<Self> {
        let layout = baked.layout.as_ref()?;
        let cells = (0..layout.cells.len()).map(|glyph| cell_rect(layout.resting_cell(glyph)));
        Some(Self {
            text: cells.fold(Rect::NOTHING, Rect::union),
            canvas: Rect::from_min_size(Pos2::ZERO, vec2(layout.width as f32, layout.height as f32)),
            background: color32(baked.artwork.as_ref()?.background),
            picture: BakedPicture::default(),
            baked,
        })
    }

    fn paint_text(&mut self, painter: &Painter, rect: Rect, share: Vec2, time: f64) {
        painter.rect_filled(rect, 5, self.background);
        if self.text.is_positive() {
            let camera = CanvasCamera::fit(self.text, rect.scale_from_center2(share));
            let frame = looped_frame(&self.baked, time);
            self.picture
                .paint(painter, rect.shrink(1.0), &self.baked, &frame, camera);
        }
    }

    fn paint_canvas(&mut self, painter: &Painter, rect: Rect, time: f64) {
        let camera = CanvasCamera::fit(self.canvas, rect);
        let shown = camera
            .rect_to_screen(self.canvas)
            .round_to_pixels(painter.pixels_per_point());
        painter.add(Shape::gradient_rect(shown, Direction::TopDown, BEHIND_CLEAR_CANVAS));
        painter.rect_filled(shown, 0, self.background);
        let frame = looped_frame(&self.baked, time);
        self.picture.paint(painter, shown, &self.baked, &frame, camera);
    }
}

/// The scene starts again after a rest, unless it does nothing but loop.
fn looped_frame(baked: &Baked, time: f64) -> Frame {
    let only_loops = baked.motion.settle_time() == 0.0 && !baked.motion.has_outro();
    if only_loops {
        baked.frame_at(time)
    } else {
        baked.frame_at(time % (baked.duration() + REST))
    }
}

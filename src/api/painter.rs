//! Drawing a frame for a host.

use crate::render::{Renderer, Surface};
use crate::runtime::draw::View;
use crate::runtime::{Baked, Frame, GlyphState, Player, Problem, ProblemKind, limits};

/// Draws glyph states with a baked scene's own artwork. Keep one from frame to frame, for its caches.
#[derive(Default)]
pub struct Painter {
    frame: Frame,
    renderer: Renderer,
    surface: Surface,
}

impl Painter {
    /// One frame of `[width, height]` pixels on the scene's background, with the canvas fitted and centred. The result
    /// is RGBA with straight alpha, row by row from the top. It fails for a scene that holds motion only.
    ///
    /// The states are the main text's. It is given no time, so it shows a scene's other items, and the channels that a
    /// [`GlyphState`] has no room for, as settled. [`Painter::draw_player`] draws them moving.
    pub fn draw(&mut self, baked: &Baked, states: &[GlyphState], size: [u32; 2]) -> Result<&[u8], Problem> {
        baked.frame_of_states(states, &mut self.frame);
        self.draw_frame(baked, size)
    }

    /// The same for all that a player shows now: every item, and every channel.
    pub fn draw_player(&mut self, player: &Player, size: [u32; 2]) -> Result<&[u8], Problem> {
        player.frame(&mut self.frame);
        self.draw_frame(player.baked(), size)
    }

    fn draw_frame(&mut self, baked: &Baked, size: [u32; 2]) -> Result<&[u8], Problem> {
        let scene = baked.drawable()?;
        let [width, height] = size;
        limits::SIDE.check(width.max(height).into())?;
        if size.contains(&0) {
            return Err(Problem::error(
                ProblemKind::BadValue,
                "the frame has a side of 0; give at least 1 by 1",
            ));
        }
        if self.surface.size() != size {
            self.surface = Surface::new(width, height);
        }
        let view = View::fit(scene.layout.size(), size);
        self.surface.repaint(scene.artwork.background, |surface| {
            self.renderer.draw(baked, &self.frame, view, surface);
        });
        Ok(self.surface.straight_rgba())
    }
}

//! Drawing for a host's GPU.

use std::ops::Range;

use crate::render::{QuadBatch, Vertex};
use crate::runtime::draw::View;
use crate::runtime::{Frame, Player, Problem, ProblemKind};

const ATLAS_SIDES: std::ops::RangeInclusive<u32> = 256..=8192;

/// Textured quads for any number of texts, over one atlas that they share. Keep one from frame to frame.
///
/// Each frame, call [`Quads::clear`], add the players from the bottom up, upload the atlas's changes, and draw the vertices:
/// the colour is `texture(atlas, uv) * color`, sampled bilinearly with no mipmaps, and blended with the factors one and one
/// minus source alpha. A frame that needs no new sprite allocates nothing.
pub struct Quads {
    frame: Frame,
    batch: QuadBatch,
}

impl Quads {
    /// The atlas is a square of so many texels a side, and never grows. 2048 suits most screens.
    pub fn new(atlas_side: u32) -> Result<Self, Problem> {
        if !ATLAS_SIDES.contains(&atlas_side) {
            let (least, most) = ATLAS_SIDES.into_inner();
            let message = format!("the atlas's side is {atlas_side}; give {least} to {most}");
            return Err(Problem::error(ProblemKind::BadValue, message));
        }
        Ok(Self {
            frame: Frame::default(),
            batch: QuadBatch::new(atlas_side),
        })
    }

    /// Starts a frame. The vertices of the last one are no longer valid.
    pub fn clear(&mut self) {
        self.batch.start_frame();
    }

    /// Adds all that a player shows now, but for its background. A point of its canvas goes to `origin + point * scale`, in
    /// the output's pixels. Gives its part of [`Quads::vertices`], and fails for a scene that holds motion only.
    pub fn add(&mut self, player: &Player, origin: [f32; 2], scale: f32) -> Result<Range<usize>, Problem> {
        let scene = player.baked().drawable()?;
        let view = View::placed(origin, scale)?;
        let first = self.vertices().len();
        player.frame(&mut self.frame);
        self.batch.add(scene, &self.frame, view);
        Ok(first..self.vertices().len())
    }

    /// Four for each quad, in the order of drawing. A quad's triangles are its corners 0, 1, 2 and 0, 2, 3, and may face
    /// either way.
    pub fn vertices(&self) -> &[Vertex] {
        self.batch.vertices()
    }

    /// The atlas as RGBA with premultiplied alpha, row by row from the top.
    pub fn atlas(&self) -> &[u8] {
        self.batch.atlas_rgba()
    }

    /// The atlas's width and height.
    pub fn atlas_side(&self) -> u32 {
        self.batch.atlas_side()
    }

    /// A part of the atlas that has changed and has not been taken yet, as `[x, y, width, height]`. Upload each until there
    /// is none.
    pub fn take_change(&mut self) -> Option<[u32; 4]> {
        self.batch.take_change()
    }

    /// Whether a frame's sprites did not fit the atlas, so that they are drawn less sharply. The mend is a larger atlas.
    pub fn is_crowded(&self) -> bool {
        self.batch.is_crowded()
    }
}

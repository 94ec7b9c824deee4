//! Gathers a scene's paths, images and figures, each stored once.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};

use super::drawing::{Drawing, DrawingContent};
use crate::runtime::{Artwork, ColoredPath, Image, Piece, PieceKind, Point};

/// Stand for a piece's colour in a figure's key. A layer's own is opaque, so it is neither of these.
const LETTER_TAG: u32 = 0;
const IMAGE_TAG: u32 = 1;
/// The numbers in the key of a figure of one piece.
const KEY_LENGTH: usize = 6;
/// About how many different letters a text has at most.
pub(super) const USUAL_FIGURES: usize = 32;

#[derive(Default)]
pub(super) struct Figures {
    pub artwork: Artwork,
    /// The index of each path and image, by its address.
    indices: HashMap<usize, u32>,
    /// By the bits of their pieces.
    figures: HashMap<Vec<u32>, u32>,
    /// The figure under way, and its bits.
    pieces: Vec<Piece>,
    key: Vec<u32>,
}

impl Figures {
    /// Growing its lists would take much of the time that a short text needs.
    pub fn with_room_for(glyph_count: usize) -> Self {
        let count = glyph_count.min(USUAL_FIGURES);
        let mut figures = Self {
            indices: HashMap::with_capacity(count),
            figures: HashMap::with_capacity(count),
            key: Vec::with_capacity(KEY_LENGTH),
            ..Self::default()
        };
        figures.artwork.paths.reserve_exact(count);
        figures.artwork.figures.reserve_exact(count);
        figures
    }

    /// Adds to the figure under way. `pen` is from the cell's top left corner, and an em is `size` pixels.
    pub fn add(&mut self, drawing: &Drawing, pen: Point, size: f32) {
        let kind = match &drawing.content {
            DrawingContent::Letter(path) => {
                let index = index_in(&mut self.artwork.paths, path, &mut self.indices);
                self.key.extend([LETTER_TAG, index]);
                PieceKind::Letter(index)
            }
            DrawingContent::Layer(path, color) => {
                let index = index_in(&mut self.artwork.paths, path, &mut self.indices);
                self.key.extend([u32::from_le_bytes(color.to_rgba8()), index]);
                self.artwork.joined = true;
                PieceKind::Layer(ColoredPath {
                    path: index,
                    color: *color,
                })
            }
            DrawingContent::Image(image) => {
                let index = index_in(&mut self.artwork.images, image, &mut self.indices);
                self.key.extend([IMAGE_TAG, index]);
                PieceKind::Image(index)
            }
        };
        let origin = pen + drawing.origin * size;
        let scale = drawing.scale * size;
        self.key
            .extend([origin.x, origin.y, scale.x, scale.y].map(f32::to_bits));
        self.pieces.push(Piece { kind, origin, scale });
    }

    /// The place of an image that is no piece, such as a fill's.
    pub fn image_index(&mut self, image: &Arc<Image>) -> u32 {
        index_in(&mut self.artwork.images, image, &mut self.indices)
    }

    /// Ends the figure under way, and gives its index.
    pub fn finish_figure(&mut self) -> u32 {
        let index = match self.figures.get(&self.key) {
            Some(&known) => known,
            None => {
                let index = self.artwork.figures.len() as u32;
                self.artwork.figures.push(self.pieces.clone());
                self.figures.insert(self.key.clone(), index);
                index
            }
        };
        self.pieces.clear();
        self.key.clear();
        index
    }
}

/// The item's place in `list`, to which it is added if it is new.
fn index_in<T>(list: &mut Vec<Arc<T>>, item: &Arc<T>, indices: &mut HashMap<usize, u32>) -> u32 {
    *indices.entry(Arc::as_ptr(item).addr()).or_insert_with(|| {
        list.push(item.clone());
        list.len() as u32 - 1
    })
}

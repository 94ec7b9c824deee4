//! One artwork for all of a scene's items, in which what they have in common is stored and prepared once.

use std::collections::HashMap;
use std::sync::Arc;

use crate::bake::hash::hash_of;
use crate::runtime::{
    Artwork, Color, ColoredPath, Column, Fill, FillKind, GlyphLooks, Image, Paint, Path, Piece, PieceKind,
};

/// It is kept while its sources stay the same, so that a renderer keeps what it has made of the shapes.
#[derive(Default)]
pub(super) struct SharedArtwork {
    pub artwork: Arc<Artwork>,
    /// One for each source.
    pub looks: Vec<GlyphLooks>,
    sources: Vec<Arc<Artwork>>,
}

/// Each map gives the place of something in the artwork, by a hash of its content.
#[derive(Default)]
struct Merger {
    artwork: Artwork,
    paths: HashMap<u64, u32>,
    images: HashMap<u64, u32>,
    figures: HashMap<u64, u32>,
    paints: HashMap<u64, u32>,
    fills: HashMap<u64, u32>,
    /// By address, since many items may show one large image.
    image_hashes: HashMap<*const Image, u64>,
}

impl SharedArtwork {
    /// The first of `sources` is the main text's, which gives the artwork's own glyphs. Returns whether it has been
    /// made anew.
    pub fn follow(&mut self, sources: &[&Arc<Artwork>], background: Color) -> bool {
        let is_same = self.sources.len() == sources.len()
            && self.artwork.background == background
            && std::iter::zip(&self.sources, sources).all(|(kept, source)| Arc::ptr_eq(kept, source));
        if is_same {
            return false;
        }
        let mut merger = Merger::default();
        self.looks = sources.iter().map(|source| merger.add(source)).collect();
        self.sources = sources.iter().copied().cloned().collect();
        let main = self.looks.first().cloned().unwrap_or_default();
        self.artwork = Arc::new(Artwork {
            background,
            joined: main.joined,
            glyph_figures: main.figures,
            glyph_paints: main.paints,
            alternates: main.alternates,
            ..merger.artwork
        });
        true
    }
}

impl Merger {
    fn add(&mut self, source: &Artwork) -> GlyphLooks {
        let paths: Vec<u32> = source.paths.iter().map(|path| self.add_path(path)).collect();
        let images: Vec<u32> = source.images.iter().map(|image| self.add_image(image)).collect();
        let renumbered = |piece: &Piece| {
            let kind = match piece.kind {
                PieceKind::Letter(path) => PieceKind::Letter(paths[path as usize]),
                PieceKind::Layer(layer) => PieceKind::Layer(ColoredPath {
                    path: paths[layer.path as usize],
                    ..layer
                }),
                PieceKind::Image(image) => PieceKind::Image(images[image as usize]),
            };
            Piece { kind, ..*piece }
        };
        let mut figures = Vec::with_capacity(source.figures.len());
        for pieces in &source.figures {
            figures.push(self.add_figure(pieces.iter().map(renumbered).collect()));
        }
        let fills: Vec<u32> = source.fills.iter().map(|fill| self.add_fill(fill, &images)).collect();
        let paints: Vec<u32> = source
            .paints
            .iter()
            .map(|paint| self.add_paint(paint, &fills))
            .collect();
        // A text with no glyphs has no figure and no paint.
        let through =
            |column: &Column<u32>, places: &[u32]| column.map(|own| places.get(own as usize).copied().unwrap_or(0));
        GlyphLooks {
            figures: through(&source.glyph_figures, &figures),
            paints: through(&source.glyph_paints, &paints),
            joined: source.joined,
            alternates: source.alternates.as_ref().map(|own| Arc::new(own.renumbered(&figures))),
            is_picture: false,
        }
    }

    fn add_path(&mut self, path: &Arc<Path>) -> u32 {
        let points = cityhasher::hash::<u64>(bytemuck::cast_slice::<_, u8>(&path.points));
        let hash = hash_of(&(&path.verbs, points));
        place_of(&mut self.paths, &mut self.artwork.paths, hash, || path.clone())
    }

    fn add_image(&mut self, image: &Arc<Image>) -> u32 {
        let hash = *self.image_hashes.entry(Arc::as_ptr(image)).or_insert_with(|| {
            let pixels = cityhasher::hash::<u64>(&*image.rgba);
            hash_of(&(image.width, image.takes_tint, pixels))
        });
        place_of(&mut self.images, &mut self.artwork.images, hash, || image.clone())
    }

    fn add_figure(&mut self, pieces: Vec<Piece>) -> u32 {
        place_of(&mut self.figures, &mut self.artwork.figures, hash_of(&pieces), || {
            pieces
        })
    }

    /// `images` has the new place of each image of its own artwork.
    fn add_fill(&mut self, fill: &Fill, images: &[u32]) -> u32 {
        let mut fill = fill.clone();
        if let FillKind::Image(image) = &mut fill.kind {
            *image = images[*image as usize];
        }
        place_of(&mut self.fills, &mut self.artwork.fills, hash_of(&fill), || fill)
    }

    /// `fills` has the new place of each fill of its own artwork.
    fn add_paint(&mut self, paint: &Paint, fills: &[u32]) -> u32 {
        let mut paint = paint.clone();
        paint.visit_fills(|fill| *fill = fills[*fill as usize]);
        place_of(&mut self.paints, &mut self.artwork.paints, hash_of(&paint), || paint)
    }
}

/// The place in `list` of what has this hash. It is added if it is new.
fn place_of<T>(places: &mut HashMap<u64, u32>, list: &mut Vec<T>, hash: u64, new: impl FnOnce() -> T) -> u32 {
    *places.entry(hash).or_insert_with(|| {
        list.push(new());
        list.len() as u32 - 1
    })
}

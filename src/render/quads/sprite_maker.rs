//! Draws a sprite's texels.

use std::sync::Arc;

use super::part::SpritePart;
use super::resolution::Resolution;
use crate::render::Surface;
use crate::render::renderer::{BackendCaches, Backends};
use crate::runtime::draw::{Brush, Draw, DrawEntry, DrawList, Entries, Form, Group, Overlap, Shape, Shapes};
use crate::runtime::{Artwork, Bounds, Color};

type Texel = [u8; 4];

/// Working memory, which serves any artwork.
#[derive(Default)]
pub(super) struct SpriteMaker {
    backends: Backends,
    surface: Surface,
    /// Each texel's sum with those on its right.
    row_sums: Vec<[u16; 4]>,
    texels: Vec<Texel>,
}

/// What making the sprites of one artwork keeps.
pub(super) struct ArtworkSprites {
    /// Holds a copy of the one part that is being drawn.
    list: DrawList,
    caches: BackendCaches,
}

impl ArtworkSprites {
    pub fn new(artwork: Arc<Artwork>) -> Self {
        Self {
            list: DrawList::new(Shapes::new(artwork)),
            caches: BackendCaches::default(),
        }
    }
}

/// A part of a frame's list, with the bounds and the resolution of its sprite.
pub(super) struct SpriteOrder<'a> {
    pub source: &'a DrawList,
    pub part: &'a SpritePart<'a>,
    pub bounds: Bounds,
    pub resolution: Resolution,
}

impl SpriteMaker {
    /// Premultiplied, row by row from the top.
    pub fn make(&mut self, order: &SpriteOrder<'_>, kept: &mut ArtworkSprites) -> &[Texel] {
        let placed = Group {
            matrix: order.resolution.inward(order.bounds),
            ..Group::PLAIN
        };
        kept.list.clear();
        kept.list
            .push_group(placed, |list| copy_entry(order, order.part.entry(), list));
        let [width, height] = order.resolution.size_of(order.bounds).map(|side| side as usize);
        self.surface.renew(width, height);
        self.backends.draw(&kept.list, &mut kept.caches, &mut self.surface);
        self.filter(width, order.resolution.oversampling as usize);
        &self.texels
    }

    /// Makes each texel the mean of the square of this side that it is the top left corner of.
    fn filter(&mut self, width: usize, side: usize) {
        let (fine, _) = self.surface.premultiplied_rgba().as_chunks::<4>();
        self.texels.clear();
        if side == 1 {
            self.texels.extend_from_slice(fine);
            return;
        }
        // Each row starts with a margin as wide as the square, so a sum may run on into the next.
        self.row_sums.clear();
        self.row_sums.resize(fine.len() + side * width, [0; 4]);
        for shift in 0..side {
            let sums = self.row_sums.as_flattened_mut().iter_mut();
            for (sum, part) in sums.zip(fine[shift..].as_flattened()) {
                *sum += u16::from(*part);
            }
        }
        let sums = self.row_sums.as_flattened_mut();
        let row_length = 4 * width;
        for row in 0..fine.len() / width {
            let (own, lower) = sums[row * row_length..].split_at_mut(row_length);
            for lower_row in lower.chunks_exact(row_length).take(side - 1) {
                for (sum, part) in own.iter_mut().zip(lower_row) {
                    *sum += part;
                }
            }
        }
        let share = 1.0 / (side * side) as f32;
        let mean = |sums: &[u16; 4]| sums.map(|sum| (f32::from(sum) * share + 0.5) as u8);
        self.texels.extend(self.row_sums[..fine.len()].iter().map(mean));
    }
}

fn copy_entries(order: &SpriteOrder<'_>, entries: Entries<'_>, list: &mut DrawList) {
    for entry in entries {
        copy_entry(order, entry, list);
    }
}

fn copy_entry(order: &SpriteOrder<'_>, entry: DrawEntry<'_>, list: &mut DrawList) {
    match entry {
        DrawEntry::Draw(draw) => copy_draw(order, *draw, list),
        DrawEntry::Group(group, inside) => {
            let mut open = list.open_group();
            copy_entries(order, inside, list);
            if let Some(mask) = inside.mask() {
                list.start_mask(&mut open);
                copy_entries(order, mask, list);
            }
            list.close_group(open, *group);
        }
    }
}

fn copy_draw(order: &SpriteOrder<'_>, mut draw: Draw, list: &mut DrawList) {
    if let Shape::Made { .. } = draw.shape {
        let paths = order.source.shapes().paths(draw.shape, Form::Filled);
        draw.shape = list.shapes_mut().make(paths.concat());
    }
    draw.shading = draw.shading.map(|index| list.add_shading(*order.source.shading(index)));
    if !order.part.is_hollow || draw.grow == 0.0 {
        list.push(draw);
        return;
    }
    let replacing = Group {
        overlap: Overlap::Replace,
        ..Group::PLAIN
    };
    let eraser = Draw {
        grow: 0.0,
        form: if draw.form.is_line() { Form::Filled } else { draw.form },
        brush: Brush::Solid(Color::TRANSPARENT),
        shading: None,
        ..draw
    };
    list.push_group(replacing, |list| {
        list.push(draw);
        list.push(eraser);
    });
}

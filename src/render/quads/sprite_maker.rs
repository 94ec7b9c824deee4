//! Draws a sprite's texels.

use std::sync::Arc;

use super::part::SpritePart;
use super::resolution::Resolution;
use crate::render::Surface;
use crate::render::renderer::{BackendCaches, Backends};
use crate::runtime::draw::{Brush, Draw, DrawEntry, DrawList, Entries, Form, Group, Overlap, Shape, Shapes};
use crate::runtime::{Artwork, Bounds, Color, Point};

type Texel = [u8; 4];

/// Working memory, which serves any artwork.
#[derive(Default)]
pub(super) struct SpriteMaker {
    backends: Backends,
    surface: Surface,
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
    /// Premultiplied, row by row from the top. The part is drawn once for each place of a texel within a pixel, so each
    /// texel is just what the painter gives a pixel that lies there.
    pub fn make(&mut self, order: &SpriteOrder<'_>, kept: &mut ArtworkSprites) -> &[Texel] {
        let [width, height] = order.resolution.size_of(order.bounds).map(|side| side as usize);
        let step = order.resolution.oversampling as usize;
        let picture_width = width.div_ceil(step);
        self.texels.clear();
        self.texels.resize(width * height, [0; 4]);
        for first_row in 0..step {
            for first_column in 0..step {
                let shift = Point::new(first_column as f32, first_row as f32) * (-1.0 / step as f32);
                let placed = Group {
                    matrix: order.resolution.inward(order.bounds).moved(shift),
                    ..Group::PLAIN
                };
                kept.list.clear();
                kept.list
                    .push_group(placed, |list| copy_entry(order, order.part.entry(), list));
                self.surface.renew(picture_width, height.div_ceil(step));
                self.backends.draw(&kept.list, &mut kept.caches, &mut self.surface);

                let (pixels, _) = self.surface.premultiplied_rgba().as_chunks();
                let rows = self.texels.chunks_exact_mut(width).skip(first_row).step_by(step);
                for (row, pixels) in rows.zip(pixels.chunks_exact(picture_width)) {
                    for (texel, pixel) in row[first_column..].iter_mut().step_by(step).zip(pixels) {
                        *texel = *pixel;
                    }
                }
            }
        }
        &self.texels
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

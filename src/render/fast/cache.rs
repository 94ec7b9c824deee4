//! What has been made of one artwork's shapes: polygons, gradients, reduced images and blurred groups.
//!
//! Everything kept is a function of its key alone, so a frame never depends on the frames drawn before it.

use foldhash::HashMap;

use super::coverage::Fillable;
use super::polygon_cache::{PolygonCache, form_bits, shape_bits};
use super::shader::{Ramp, ShaderSource};
use super::texture::Texture;
use crate::render::blur::BlurPlan;
use crate::render::detail::image_halvings;
use crate::render::reduce::reduced;
use crate::runtime::draw::{Brush, Draw, DrawEntry, Entries, Group, Shape, Shapes};
use crate::runtime::{Artwork, FillKind, Matrix};

/// Past this many bytes, all that is kept is dropped.
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct ShapeCache {
    polygons: PolygonCache,
    /// By the fill's index.
    ramps: HashMap<u32, Ramp>,
    /// By the image's index, and how often it was halved.
    images: HashMap<(u32, u32), Texture>,
    /// By the bits of all that went into each.
    blurred: HashMap<Vec<u32>, Texture>,
    /// Room to build such a key in.
    blur_key: Vec<u32>,
    bytes: usize,
}

/// Where a draw and its fill lie on the surface.
#[derive(Clone, Copy)]
pub(super) struct FillPlacing {
    /// The fill's, among the artwork's.
    pub index: u32,
    pub from_fill: Matrix,
    /// From the draw's shape.
    pub matrix: Matrix,
    pub fineness: f32,
}

impl ShapeCache {
    /// A draw's polygon, `fineness` times as fine as `matrix` asks, and the matrix to fill it under. None if it is empty.
    #[inline(always)]
    pub(super) fn polygon(
        &mut self,
        shapes: &Shapes,
        draw: &Draw,
        matrix: Matrix,
        fineness: f32,
    ) -> Option<(Fillable<'_>, Matrix)> {
        self.polygons.get(shapes, draw, matrix, fineness)
    }

    /// As [`ShapeCache::polygon`], with the colours of a fill that `from_fill` takes to the surface.
    pub(super) fn filled_polygon(
        &mut self,
        shapes: &Shapes,
        draw: &Draw,
        placing: FillPlacing,
    ) -> Option<(Fillable<'_>, Matrix, ShaderSource<'_>)> {
        let FillPlacing {
            index,
            from_fill,
            matrix,
            fineness,
        } = placing;
        self.make_room();
        let (polygon, matrix) = self.polygons.get(shapes, draw, matrix, fineness)?;
        let artwork = shapes.artwork();
        let fill = &artwork.fills[index as usize];
        let source = if let FillKind::Image(image) = fill.kind {
            let stretch = from_fill.stretch() / artwork.images[image as usize].width as f32;
            let key = (image, image_halvings(stretch, draw.is_crisp));
            ShaderSource::Image(texture_in(&mut self.images, &mut self.bytes, artwork, key))
        } else {
            let ramp = self.ramps.entry(index).or_insert_with(|| {
                self.bytes += Ramp::BYTES;
                Ramp::new(&fill.stops)
            });
            if fill.kind == FillKind::Radial {
                ShaderSource::Radial(ramp)
            } else {
                ShaderSource::Linear(ramp)
            }
        };
        Some((polygon, matrix, source))
    }

    /// One of the artwork's images, small enough to sample where a pixel of it is `stretch` pixels of the surface.
    pub(super) fn image(&mut self, artwork: &Artwork, index: u32, stretch: f32, is_crisp: bool) -> &Texture {
        self.make_room();
        texture_in(
            &mut self.images,
            &mut self.bytes,
            artwork,
            (index, image_halvings(stretch, is_crisp)),
        )
    }

    pub(super) fn blurred(&mut self, group: &Group, inside: Entries<'_>, plan: &BlurPlan) -> Option<&Texture> {
        self.build_blur_key(group, inside, plan);
        self.blurred.get(&self.blur_key)
    }

    pub(super) fn keep_blurred(&mut self, group: &Group, inside: Entries<'_>, plan: &BlurPlan, texture: Texture) {
        self.make_room();
        self.build_blur_key(group, inside, plan);
        self.bytes += texture.bytes() + size_of_val(self.blur_key.as_slice());
        self.blurred.insert(self.blur_key.clone(), texture);
    }

    /// Where the group lies, its opacity and its colour are no part of its picture.
    fn build_blur_key(&mut self, group: &Group, inside: Entries<'_>, plan: &BlurPlan) {
        self.blur_key.clear();
        self.blur_key.extend([
            group.blur.to_bits(),
            group.gain.to_bits(),
            group.overlap as u32,
            plan.detail.0 as u32,
            plan.is_shape_only.into(),
        ]);
        add_entry_bits(inside, &mut self.blur_key);
    }

    fn make_room(&mut self) {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
    }
}

fn texture_in<'a>(
    images: &'a mut HashMap<(u32, u32), Texture>,
    bytes: &mut usize,
    artwork: &Artwork,
    (index, halvings): (u32, u32),
) -> &'a Texture {
    images.entry((index, halvings)).or_insert_with(|| {
        let texture = Texture::new(&reduced(&artwork.images[index as usize], halvings));
        *bytes += texture.bytes();
        texture
    })
}

/// Each part of a key starts with one of these, so no two lists give the same key.
enum KeyTag {
    Draw,
    Group,
    Band,
    Mask,
    Solid,
    Multiply,
    End,
}

fn add_entry_bits(entries: Entries<'_>, key: &mut Vec<u32>) {
    for entry in entries {
        match entry {
            DrawEntry::Draw(draw) => {
                key.extend([KeyTag::Draw as u32, draw.grow.to_bits(), draw.opacity.to_bits()]);
                key.push(draw.is_crisp.into());
                key.extend(form_bits(draw.form));
                add_shape_bits(draw.shape, draw.matrix, key);
                add_brush_bits(draw.brush, key);
            }
            DrawEntry::Group(group, inside) => {
                key.extend([
                    KeyTag::Group as u32,
                    group.blur.to_bits(),
                    group.opacity.to_bits(),
                    group.overlap as u32,
                ]);
                key.extend(group.matrix.to_array().map(f32::to_bits));
                if let Some(band) = group.band {
                    key.push(KeyTag::Band as u32);
                    key.extend([band.axis.x, band.axis.y, band.from, band.to, band.softness].map(f32::to_bits));
                }
                if let Some(brush) = group.brush {
                    add_brush_bits(brush, key);
                }
                add_entry_bits(inside, key);
                if let Some(mask) = inside.mask() {
                    key.push(KeyTag::Mask as u32);
                    add_entry_bits(mask, key);
                }
                key.push(KeyTag::End as u32);
            }
        }
    }
}

fn add_shape_bits(shape: Shape, matrix: Matrix, key: &mut Vec<u32>) {
    key.extend(shape_bits(shape));
    if let Shape::Rect(rect) = shape {
        key.extend([rect.x.to_bits(), rect.y.to_bits()]);
    }
    key.extend(matrix.to_array().map(f32::to_bits));
}

fn add_brush_bits(brush: Brush, key: &mut Vec<u32>) {
    key.push(match brush {
        Brush::Solid(_) => KeyTag::Solid as u32,
        Brush::Multiply(_) => KeyTag::Multiply as u32,
    });
    key.extend(brush.color().to_array().map(f32::to_bits));
}

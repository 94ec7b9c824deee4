//! What has been made of one artwork's shapes: polygons, gradients, reduced images and blurred groups.
//!
//! Everything kept is a function of its key alone, so a frame never depends on the frames drawn before it.

use foldhash::HashMap;

use super::polygon::Polygon;
use super::shader::{Ramp, ShaderSource};
use super::texture::Texture;
use crate::render::blur::BlurPlan;
use crate::render::detail::{Detail, image_halvings};
use crate::render::paths::skia_paths;
use crate::render::reduce::reduced;
use crate::runtime::draw::{Brush, Draw, DrawEntry, Entries, Form, Group, Shape, Shapes};
use crate::runtime::{Artwork, FillKind, Matrix, Point, Rect};

/// Past this many bytes, all that is kept is dropped.
const MOST_BYTES: usize = 64 << 20;
/// What an entry costs besides its content.
const ENTRY_BYTES: usize = 64;
/// A bar that grows or a line that is being drawn is a new shape in each frame, so that many of them have the same effect.
const MOST_PASSING_SHAPES: usize = 4096;
/// Curves are flattened no finer than for a shape this many pixels across.
const LARGEST_SHAPE: f32 = 65_536.0;

#[derive(Default)]
pub struct ShapeCache {
    polygons: HashMap<PolygonKey, Polygon>,
    /// By the fill's index.
    ramps: HashMap<u32, Ramp>,
    /// By the image's index, and how often it was halved.
    images: HashMap<(u32, u32), Texture>,
    /// By the bits of all that went into each.
    blurred: HashMap<Vec<u32>, Texture>,
    /// Room to build such a key in.
    blur_key: Vec<u32>,
    bytes: usize,
    passing_count: usize,
}

#[derive(PartialEq, Eq, Hash)]
struct PolygonKey {
    shape: [u32; 3],
    form: [u32; 3],
    grow: u32,
    detail: Detail,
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
    ) -> Option<(&Polygon, Matrix)> {
        let (key, shape, matrix) = Self::polygon_key(shapes, draw, matrix, fineness)?;
        self.make_room();
        let detail = key.detail;
        let polygon = self.polygons.entry(key).or_insert_with(|| {
            let paths = skia_paths(shapes, shape, draw.form);
            let make = if draw.form.is_line() {
                Polygon::around
            } else {
                Polygon::new
            };
            let polygon = make(paths, draw.grow, detail.scale());
            self.bytes += ENTRY_BYTES + size_of_val(polygon.batches.as_slice());
            if draw.form.is_line() || matches!(shape, Shape::Rect(_) | Shape::Made { .. }) {
                self.passing_count += 1;
            }
            polygon
        });
        Some((polygon, matrix))
    }

    /// As [`ShapeCache::polygon`], with the colours of a fill that `from_fill` takes to the surface.
    pub(super) fn filled_polygon(
        &mut self,
        shapes: &Shapes,
        draw: &Draw,
        placing: FillPlacing,
    ) -> Option<(&Polygon, Matrix, ShaderSource<'_>)> {
        let FillPlacing {
            index,
            from_fill,
            matrix,
            fineness,
        } = placing;
        let (key, ..) = Self::polygon_key(shapes, draw, matrix, fineness)?;
        let (_, matrix) = self.polygon(shapes, draw, matrix, fineness)?;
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
        Some((self.polygons.get(&key)?, matrix, source))
    }

    /// Also gives the shape that is kept under the key, and the matrix to fill it under.
    #[inline(always)]
    fn polygon_key(shapes: &Shapes, draw: &Draw, matrix: Matrix, fineness: f32) -> Option<(PolygonKey, Shape, Matrix)> {
        let Draw { shape, form, grow, .. } = *draw;
        // Rectangles of one size share a polygon, wherever they are.
        let (shape, matrix) = match shape {
            Shape::Rect(rect) => {
                let corner = Matrix::IDENTITY.moved(Point::new(rect.x, rect.y));
                (Shape::Rect(Rect { x: 0.0, y: 0.0, ..rect }), matrix.after(corner))
            }
            _ => (shape, matrix),
        };
        let bounds = shapes.bounds_in_form(shape, form)?.grown(grow);
        let reach = bounds
            .left
            .abs()
            .max(bounds.right.abs())
            .max(bounds.top.abs())
            .max(bounds.bottom.abs());
        let detail = Detail::at_least((fineness * matrix.stretch()).min(LARGEST_SHAPE / reach));
        let key = PolygonKey {
            shape: shape_bits(shape),
            form: form_bits(form),
            grow: grow.to_bits(),
            detail,
        };
        Some((key, shape, matrix))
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

    #[inline(always)]
    fn make_room(&mut self) {
        if self.bytes > MOST_BYTES || self.passing_count > MOST_PASSING_SHAPES {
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

#[inline(always)]
fn form_bits(form: Form) -> [u32; 3] {
    match form {
        Form::Filled => [0; 3],
        Form::Line(share) => [1, share.to_bits(), 0],
        Form::Swept(offset) => [2, offset.x.to_bits(), offset.y.to_bits()],
        Form::Rounded(radius) => [3, radius.to_bits(), 0],
    }
}

/// A rectangle's place is left out.
#[inline(always)]
fn shape_bits(shape: Shape) -> [u32; 3] {
    match shape {
        Shape::Letters { figure } => [0, figure, 0],
        Shape::Piece { figure, piece } => [1, figure, piece],
        Shape::Rect(rect) => [2, rect.width.to_bits(), rect.height.to_bits()],
        Shape::Made { hash, .. } => [3, hash[0], hash[1]],
        Shape::Video { figure, serial, .. } => [4, figure, serial],
    }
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

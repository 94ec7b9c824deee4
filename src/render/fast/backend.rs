//! Walks a draw list.

use super::cache::{FillPlacing, ShapeCache};
use super::coverage::Rasteriser;
use super::live_blur::LiveBlur;
use super::pen::ShadedInk;
use super::shader::{Shader, ShaderSource};
use super::texture::Texture;
use crate::render::Surface;
use crate::render::blend::Ink;
use crate::render::blur::{BlurPlan, is_blurred};
use crate::render::damage::{area_of, key_of};
use crate::render::reduce::{PixelGrid, reduced_video};
use crate::runtime::draw::{Brush, Draw, DrawEntry, DrawList, Entries, Group, Overlap, Shading, ShadingSource, Shapes};
use crate::runtime::{Color, Matrix, Point};

/// Lays a picture in its own colours.
const OWN_COLORS: Brush = Brush::Multiply(Color::WHITE);
/// A blur shows the area of a shape more than its edge, so curves are flattened up to this many times as finely for it.
const MOST_FINENESS: u32 = 4;
const MOST_SPARE_LAYERS: usize = 16;

/// Working memory, which serves any scene.
#[derive(Default)]
pub struct FastScratch {
    rasteriser: Rasteriser,
    /// All are transparent.
    spare_layers: Vec<Surface>,
    /// For the picture that a blur starts from.
    sharp: Surface,
}

pub struct FastBackend<'a> {
    list: &'a DrawList,
    shapes: &'a Shapes,
    fineness: f32,
    cache: &'a mut ShapeCache,
    scratch: &'a mut FastScratch,
}

impl FastBackend<'_> {
    pub fn draw(list: &DrawList, cache: &mut ShapeCache, scratch: &mut FastScratch, surface: &mut Surface) {
        scratch.spare_layers.retain(|layer| layer.size() == surface.size());
        let mut backend = FastBackend {
            list,
            shapes: list.shapes(),
            fineness: 1.0,
            cache,
            scratch,
        };
        backend.draw_entries(list.entries(), Matrix::IDENTITY, Overlap::Over, surface);
    }

    /// `outer` takes the entries' coordinates to the surface.
    fn draw_entries(&mut self, entries: Entries<'_>, outer: Matrix, overlap: Overlap, surface: &mut Surface) {
        let is_in_place = outer == Matrix::IDENTITY;
        let placed = |matrix: Matrix| if is_in_place { matrix } else { outer.after(matrix) };
        let has_window = *surface.window() != surface.area();
        for entry in entries {
            if has_window && key_of(entry).is_some() && !area_of(entry, self.shapes, outer).meets(surface.window()) {
                continue;
            }
            match entry {
                DrawEntry::Draw(draw) => {
                    let ink = Ink::new(draw.brush, draw.opacity, overlap);
                    self.draw_shape(draw, placed(draw.matrix), ink, surface);
                }
                DrawEntry::Group(group, inside) => {
                    self.draw_group(group, inside, placed(group.matrix), overlap, surface)
                }
            }
        }
    }

    fn draw_shape(&mut self, draw: &Draw, matrix: Matrix, ink: Ink, surface: &mut Surface) {
        if let Some(placed) = self.shapes.image(draw.shape) {
            let matrix = matrix.after(placed.matrix);
            let size = Point::new(placed.image.width as f32, placed.image.height as f32);
            let texture = self
                .cache
                .image(self.shapes.artwork(), placed.index, matrix.stretch(), draw.is_crisp);
            texture.draw(
                matrix.after(Matrix::placing(Point::ZERO, size)),
                draw.is_crisp,
                ink,
                surface,
            );
        } else if let Some((picture, from_unit)) = self.shapes.video(draw.shape) {
            let matrix = matrix.after(from_unit);
            Texture::new(&reduced_video(picture, matrix)).draw(matrix, draw.is_crisp, ink, surface);
        } else if let Some(shading) = draw.shading {
            self.draw_shaded(draw, self.list.shading(shading), matrix, ink, surface);
        } else if let Some((polygon, matrix)) = self.cache.polygon(self.shapes, draw, matrix, self.fineness) {
            self.scratch.rasteriser.fill(polygon, matrix, ink, surface);
        }
    }

    fn draw_shaded(&mut self, draw: &Draw, shading: &Shading, matrix: Matrix, ink: Ink, surface: &mut Surface) {
        let mut from_fill = matrix;
        let found = match shading.source {
            ShadingSource::Color(color) => {
                let polygon = self.cache.polygon(self.shapes, draw, matrix, self.fineness);
                polygon.map(|(polygon, placed)| (polygon, placed, ShaderSource::Color(color)))
            }
            ShadingSource::Fill(fill) => {
                from_fill = matrix.after(fill.matrix);
                let placing = FillPlacing {
                    index: fill.index,
                    from_fill,
                    matrix,
                    fineness: self.fineness,
                };
                self.cache.filled_polygon(self.shapes, draw, placing)
            }
        };
        if let Some((polygon, placed, source)) = found {
            let shader = &Shader::new(shading, source, matrix, from_fill, draw.is_crisp);
            self.scratch
                .rasteriser
                .fill(polygon, placed, ShadedInk { ink, shader }, surface);
        }
    }

    /// `matrix` takes the group's own coordinates to the surface.
    fn draw_group(
        &mut self,
        group: &Group,
        inside: Entries<'_>,
        matrix: Matrix,
        overlap: Overlap,
        surface: &mut Surface,
    ) {
        let ink = Ink::new(group.brush.unwrap_or(OWN_COLORS), group.opacity, overlap);
        let mask = inside.mask();
        if group.needs_no_layer() && mask.is_none() && overlap == Overlap::Over {
            self.draw_entries(inside, matrix, overlap, surface);
            return;
        }
        let is_cut = mask.is_some() || group.band.is_some();
        let is_blurred = is_blurred(group, matrix);
        let live = if is_blurred {
            self.live_blur(group, inside, matrix, surface)
        } else {
            None
        };
        // A texture cannot add to what is under it.
        if is_blurred && !is_cut && (live.is_some() || overlap != Overlap::Add) {
            self.draw_blurred(group, inside, live, matrix, ink, surface);
            return;
        }
        // Solid shapes that replace each other come out as even as they would from a layer, and much sooner.
        if overlap == Overlap::Replace && !ink.multiplies && !is_cut && are_solid_shapes(inside) {
            for entry in inside {
                if let DrawEntry::Draw(draw) = entry {
                    self.draw_shape(draw, matrix.after(draw.matrix), ink, surface);
                }
            }
            return;
        }

        let mut layer = self.take_layer(surface);
        if is_blurred {
            let plain = Ink::new(OWN_COLORS, 1.0, Overlap::Over);
            self.draw_blurred(group, inside, live, matrix, plain, &mut layer);
        } else {
            self.draw_entries(inside, matrix, group.overlap, &mut layer);
        }
        if let Some(mask) = mask {
            let mut cover = self.take_layer(surface);
            self.draw_entries(mask, matrix, Overlap::Over, &mut cover);
            layer.keep_within(&cover);
            cover.clear(Color::TRANSPARENT);
            self.scratch.spare_layers.push(cover);
        }
        if let Some(band) = group.band.and_then(|band| band.mapped(matrix)) {
            surface.absorb_in_band(&mut layer, ink, band.smoothed());
        } else if group.brush.is_none() && group.opacity == 1.0 && overlap == Overlap::Over {
            surface.absorb(&mut layer);
        } else {
            surface.absorb_with(&mut layer, ink);
        }
        self.scratch.spare_layers.push(layer);
    }

    /// None for a blur that is better made in the group's own coordinates, as a texture.
    fn live_blur(&self, group: &Group, inside: Entries<'_>, matrix: Matrix, surface: &Surface) -> Option<LiveBlur> {
        if group.is_blur_steady {
            return None;
        }
        LiveBlur::new(group, inside.bounds(self.shapes)?, matrix, surface)
    }

    fn draw_blurred(
        &mut self,
        group: &Group,
        inside: Entries<'_>,
        live: Option<LiveBlur>,
        matrix: Matrix,
        ink: Ink,
        surface: &mut Surface,
    ) {
        let Some(blur) = live else {
            self.draw_as_texture(group, inside, matrix, ink, surface);
            return;
        };
        if blur.area.is_empty() {
            return;
        }
        let mut sharp = std::mem::take(&mut self.scratch.sharp);
        sharp.renew(blur.area.columns.len(), blur.area.rows.len());
        let fineness = std::mem::replace(&mut self.fineness, MOST_FINENESS.min(1 << blur.halvings) as f32);
        self.draw_entries(inside, blur.inward().after(matrix), group.overlap, &mut sharp);
        self.fineness = fineness;
        blur.lay(sharp.pixels(), ink, surface);
        self.scratch.sharp = sharp;
    }

    fn draw_as_texture(&mut self, group: &Group, inside: Entries<'_>, matrix: Matrix, ink: Ink, surface: &mut Surface) {
        let Some(plan) = BlurPlan::new(group, inside, self.shapes, matrix) else {
            return;
        };
        let placed = matrix.after(plan.outward);
        if group.is_blur_steady
            && let Some(texture) = self.cache.blurred(group, inside, &plan)
        {
            texture.draw(placed, false, ink, surface);
            return;
        }
        let [width, height] = plan.size;
        let mut sharp = Surface::new(width, height);
        self.draw_entries(inside, plan.inward, group.overlap, &mut sharp);
        let pixels = plan.blurred(sharp.pixels());
        let texture = Texture::new(&PixelGrid {
            width: width as usize,
            height: height as usize,
            pixels,
        });
        texture.draw(placed, false, ink, surface);
        if group.is_blur_steady {
            self.cache.keep_blurred(group, inside, &plan, texture);
        }
    }

    /// A transparent one with the size and the window of `surface`.
    fn take_layer(&mut self, surface: &Surface) -> Surface {
        let size = surface.size();
        let spares = &mut self.scratch.spare_layers;
        let mut layer = match spares.iter().position(|layer| layer.size() == size) {
            Some(index) => spares.swap_remove(index),
            None => {
                // Each blur has a picture of its own size, so layers for those would pile up.
                spares.truncate(MOST_SPARE_LAYERS);
                Surface::new(size[0], size[1])
            }
        };
        layer.set_window(surface.window().clone());
        layer
    }
}

fn are_solid_shapes(mut entries: Entries<'_>) -> bool {
    let is_solid = |draw: &Draw| draw.shading.is_none() && draw.opacity * draw.brush.color().alpha == 1.0;
    entries.all(|entry| matches!(entry, DrawEntry::Draw(draw) if is_solid(draw)))
}

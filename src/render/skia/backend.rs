//! Walks a draw list.

use foldhash::HashMap;
use tiny_skia::{
    BlendMode, FillRule, GradientStop, IntRect, LinearGradient, Mask, MaskType, Paint, Pixmap, RadialGradient, Shader,
    SpreadMode, Transform,
};

use super::stamp::{Stamp, is_drawable, pattern_of, pixmap_of, skia_color};
use crate::render::Surface;
use crate::render::blur::{BlurPlan, is_blurred};
use crate::render::detail::image_halvings;
use crate::render::paths::{round_stroke, skia_paths};
use crate::render::reduce::{halved, reduced, reduced_video};
use crate::runtime::draw::{
    Band, Draw, DrawEntry, DrawList, Entries, Group, Overlap, PlacedFill, Shading, ShadingSource, Shapes, blur_reach,
};
use crate::runtime::{Artwork, FillKind, Matrix, Point};

/// An outline is stroked no finer than if it were this many pixels wide, or its joins would have no end of points.
const WIDEST_STROKE: f32 = 4096.0;
/// A blur's picture is drawn up to this many pixels a side, and averaged down.
const OVERSAMPLED_SIDE: u32 = 512;

/// One artwork's images, by their index and how often each was halved.
#[derive(Default)]
pub struct SkiaImages(HashMap<(u32, u32), Option<Pixmap>>);

pub struct SkiaBackend<'a> {
    list: &'a DrawList,
    shapes: &'a Shapes,
    images: &'a mut SkiaImages,
}

impl SkiaBackend<'_> {
    pub fn draw(list: &DrawList, images: &mut SkiaImages, surface: &mut Surface) {
        let [width, height] = surface.size();
        let Some(mut whole) = IntRect::from_xywh(0, 0, width, height).and_then(Stamp::new) else {
            return;
        };
        whole.pixmap.data_mut().copy_from_slice(surface.premultiplied_rgba());
        let mut backend = SkiaBackend {
            list,
            shapes: list.shapes(),
            images,
        };
        backend.draw_entries(list.entries(), Matrix::IDENTITY, Overlap::Over, &mut whole);
        surface.set_premultiplied_rgba(whole.pixmap.data());
    }

    /// `outer` takes the entries' coordinates to those that the target's area is in.
    fn draw_entries(&mut self, entries: Entries<'_>, outer: Matrix, overlap: Overlap, target: &mut Stamp) {
        for entry in entries {
            let mut band = None;
            let mut shaded = None;
            let (stamp, brush, opacity) = match entry {
                DrawEntry::Draw(draw) => {
                    let matrix = outer.after(draw.matrix);
                    let stamp = self.shape_stamp(draw, matrix, target.area);
                    if let (Some(shape), Some(shading)) = (&stamp, draw.shading) {
                        shaded = self.shaded(shape, self.list.shading(shading), matrix, draw.is_crisp);
                    }
                    (stamp, Some(draw.brush), draw.opacity)
                }
                DrawEntry::Group(group, inside) => {
                    let matrix = outer.after(group.matrix);
                    band = group.band.and_then(|band| band.mapped(matrix)).map(Band::smoothed);
                    (
                        self.group_stamp(group, inside, matrix, target.area),
                        group.brush,
                        group.opacity,
                    )
                }
            };
            let Some(mut stamp) = stamp else {
                continue;
            };
            let mut alpha = opacity;
            if let Some(brush) = brush {
                stamp.recolor(brush);
                alpha *= brush.color().alpha;
            }
            if overlap != Overlap::Replace
                && let Some(band) = band
            {
                stamp.keep_in(band);
            }
            let top = shaded.as_ref().unwrap_or(&stamp);
            match overlap {
                Overlap::Over => target.lay_over(top, alpha),
                Overlap::Replace => target.replace_with(top, &stamp, alpha, opacity, band),
                Overlap::Add => target.add(top, alpha),
            }
        }
    }

    /// An image in its own colours, or paths in white. None if nothing of it lies `within`.
    fn shape_stamp(&mut self, draw: &Draw, matrix: Matrix, within: IntRect) -> Option<Stamp> {
        let Draw { shape, form, grow, .. } = *draw;
        let bounds = draw.bounds(self.shapes)?.mapped(matrix);
        if !is_drawable(bounds) {
            return None;
        }
        let mut stamp = Stamp::around(bounds, within)?;
        if let Some(placed) = self.shapes.image(shape) {
            let matrix = matrix.after(placed.matrix);
            let size = Point::new(placed.image.width as f32, placed.image.height as f32);
            stamp.draw_picture(
                self.images
                    .get(self.shapes.artwork(), placed.index, matrix.stretch(), draw.is_crisp)?,
                matrix.after(Matrix::placing(Point::ZERO, size)),
                draw.is_crisp,
            );
            return Some(stamp);
        }
        if let Some((picture, from_unit)) = self.shapes.video(shape) {
            let matrix = matrix.after(from_unit);
            let grid = reduced_video(picture, matrix);
            let pixmap = pixmap_of(&grid.pixels, grid.width as u32, grid.height as u32)?;
            stamp.draw_picture(&pixmap, matrix, draw.is_crisp);
            return Some(stamp);
        }
        let mut paint = Paint::default();
        paint.set_color(tiny_skia::Color::WHITE);
        let transform = stamp.transform(matrix);
        for path in skia_paths(self.shapes, shape, form) {
            if !form.is_line() {
                stamp
                    .pixmap
                    .fill_path(&path, &paint, FillRule::Winding, transform, None);
            }
            if grow > 0.0
                && let Some(band) = round_stroke(&path, grow, (2.0 * matrix.stretch()).min(WIDEST_STROKE / grow))
            {
                stamp
                    .pixmap
                    .fill_path(&band, &paint, FillRule::Winding, transform, None);
            }
        }
        Some(stamp)
    }

    /// A white shape in the colours of a shading. `matrix` starts from the shape's coordinates.
    fn shaded(&mut self, shape: &Stamp, shading: &Shading, matrix: Matrix, is_crisp: bool) -> Option<Stamp> {
        let shader = match shading.source {
            ShadingSource::Color(color) => Shader::SolidColor(skia_color(color)),
            ShadingSource::Fill(fill) => {
                let mut shader = self.shader_of(fill, matrix, is_crisp)?;
                shader.transform(shape.transform(matrix.after(fill.matrix)));
                shader
            }
        };
        let mut stamp = shape.clone();
        stamp.paint_all(shader, BlendMode::SourceIn);
        stamp.tint(shading.tint, None);
        if let Some(sweep) = shading.sweep {
            stamp.tint(sweep.color, Some(sweep.band.mapped(matrix)?.smoothed()));
        }
        Some(stamp)
    }

    /// In the fill's own coordinates.
    fn shader_of(&mut self, placed: PlacedFill, matrix: Matrix, is_crisp: bool) -> Option<Shader<'_>> {
        let artwork = self.shapes.artwork();
        let fill = &artwork.fills[placed.index as usize];
        let stops = fill
            .stops
            .iter()
            .map(|stop| GradientStop::new(stop.place, skia_color(stop.color)));
        let origin = tiny_skia::Point::zero();
        let in_place = Transform::identity();
        match fill.kind {
            FillKind::Linear(_) => {
                let end = tiny_skia::Point::from_xy(1.0, 0.0);
                LinearGradient::new(origin, end, stops.collect(), SpreadMode::Pad, in_place)
            }
            FillKind::Radial => {
                RadialGradient::new(origin, 0.0, origin, 1.0, stops.collect(), SpreadMode::Pad, in_place)
            }
            FillKind::Image(index) => {
                let stretch = matrix.after(placed.matrix).stretch() / artwork.images[index as usize].width as f32;
                Some(pattern_of(
                    self.images.get(artwork, index, stretch, is_crisp)?,
                    is_crisp,
                ))
            }
        }
    }

    /// All that is in a group, blurred and masked. `matrix` starts from the group's own coordinates.
    fn group_stamp(&mut self, group: &Group, inside: Entries<'_>, matrix: Matrix, within: IntRect) -> Option<Stamp> {
        let bounds = inside.bounds(self.shapes)?.grown(blur_reach(group.blur)).mapped(matrix);
        let mut stamp = Stamp::around(bounds, within)?;
        if is_blurred(group, matrix) {
            let plan = BlurPlan::new(group, inside, self.shapes, matrix)?;
            let [width, height] = plan.size;
            let blurred = plan.blurred(&self.sharp_pixels(group, inside, &plan)?);
            stamp.draw_picture(&pixmap_of(&blurred, width, height)?, matrix.after(plan.outward), false);
        } else {
            self.draw_entries(inside, matrix, group.overlap, &mut stamp);
        }
        if let Some(entries) = inside.mask() {
            let mut mask = Stamp::new(stamp.area)?;
            self.draw_entries(entries, matrix, Overlap::Over, &mut mask);
            stamp
                .pixmap
                .apply_mask(&Mask::from_pixmap(mask.pixmap.as_ref(), MaskType::Alpha));
        }
        Some(stamp)
    }

    /// The picture that is to be blurred. It may be far smaller than it is shown, which would magnify tiny-skia's coarse
    /// edges, so it is drawn larger and averaged.
    fn sharp_pixels(&mut self, group: &Group, inside: Entries<'_>, plan: &BlurPlan) -> Option<Vec<u32>> {
        let [width, height] = plan.size;
        let halvings = (OVERSAMPLED_SIDE / width.max(height)).max(1).ilog2();
        let mut fine = Stamp::new(IntRect::from_xywh(0, 0, width << halvings, height << halvings)?)?;
        let enlarge = Matrix::placing(Point::ZERO, Point::new(1.0, 1.0) * (1 << halvings) as f32);
        self.draw_entries(inside, enlarge.after(plan.inward), group.overlap, &mut fine);
        let (pixels, _) = fine.pixmap.data().as_chunks();
        let fine_size = [fine.area.width(), fine.area.height()];
        Some(halved(fine_size, halvings, |index| u32::from_le_bytes(pixels[index])).pixels)
    }
}

impl SkiaImages {
    /// An image, small enough to sample where a pixel of it is `stretch` pixels of the output.
    fn get(&mut self, artwork: &Artwork, index: u32, stretch: f32, is_crisp: bool) -> Option<&Pixmap> {
        let halvings = image_halvings(stretch, is_crisp);
        let pixmap = self.0.entry((index, halvings)).or_insert_with(|| {
            let grid = reduced(&artwork.images[index as usize], halvings);
            pixmap_of(&grid.pixels, grid.width as u32, grid.height as u32)
        });
        pixmap.as_ref()
    }
}

//! egui zooms a layer by stretching its glyphs' pictures. This lays their text out again at the size that it shows in.

use egui::emath::TSTransform;
use egui::epaint::TextShape;
use egui::layers::ShapeIdx;
use egui::text::LayoutJob;
use egui::{Context, LayerId, Rect, Shape};

/// Sizes are rounded to this share of a point, so that a smooth zoom does not fill the font atlas.
const SIZE_STEP: f32 = 0.25;

/// Call it once all of the layer has been drawn.
pub(super) fn sharpen(ctx: &Context, layer: LayerId, zoom: f32) {
    if zoom == 1.0 {
        return;
    }
    // A field that is being typed in has its selection painted into its text, which a new layout would lose.
    let focused = ctx
        .memory(|memory| memory.focused())
        .and_then(|id| ctx.read_response(id));
    let typed_in = focused.filter(|field| field.layer_id == layer);
    let typed_in = typed_in.map_or(Rect::NOTHING, |field| field.rect);
    for (index, text) in texts_of(ctx, layer) {
        if typed_in.intersects(text.visual_bounding_rect()) {
            continue;
        }
        let job = enlarged(&text.galley.job, zoom);
        let mut sharp = TextShape {
            galley: ctx.fonts_mut(|fonts| fonts.layout_job(job)),
            ..text.clone()
        };
        sharp.transform(TSTransform::from_scaling(1.0 / zoom));
        sharp.pos = text.pos;
        ctx.graphics_mut(|layers| {
            let list = layers.entry(layer);
            list.mutate_shape(index, |clipped| clipped.shape = Shape::Text(sharp));
        });
    }
}

fn texts_of(ctx: &Context, layer: LayerId) -> Vec<(ShapeIdx, TextShape)> {
    ctx.graphics(|layers| {
        let shapes = layers.get(layer).into_iter().flat_map(|list| list.all_entries());
        let texts = shapes.enumerate().filter_map(|(index, clipped)| match &clipped.shape {
            Shape::Text(text) => Some((ShapeIdx(index), text.clone())),
            _ => None,
        });
        texts.collect()
    })
}

fn enlarged(job: &LayoutJob, zoom: f32) -> LayoutJob {
    let mut job = job.clone();
    job.wrap.max_width *= zoom;
    job.first_row_min_height *= zoom;
    for section in &mut job.sections {
        let format = &mut section.format;
        // It is rounded down, so that what fitted still does.
        format.font_id.size = (format.font_id.size * zoom / SIZE_STEP).floor().max(1.0) * SIZE_STEP;
        format.line_height = format.line_height.map(|height| height * zoom);
        format.extra_letter_spacing *= zoom;
        section.leading_space *= zoom;
    }
    job
}

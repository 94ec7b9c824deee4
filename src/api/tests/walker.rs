//! A walk over the draw list, drawn as a host with tiny-skia would draw it.

use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Mask, MaskType, Paint,
    PathBuilder, Pattern, Pixmap, Point, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use super::hosts::{difference, painted, player_at};
use crate::api::{DrawStep, PaintKind, StepKind, Walker};
use crate::runtime::draw::View;
use crate::runtime::format::tests::varied_scenes;

const SIZE: [u32; 2] = [320, 180];

/// It has no blur, and one way to overlap.
struct Host {
    layers: Vec<Layer>,
    /// Whether the frame has needed more than that.
    is_out_of_depth: bool,
}

struct Layer {
    pixels: Pixmap,
    /// Its content, once its mask has begun.
    content: Option<Pixmap>,
    factors: [f32; 4],
    replaces: bool,
}

fn blank() -> Pixmap {
    Pixmap::new(SIZE[0], SIZE[1]).unwrap()
}

fn transform([sx, ky, kx, sy, tx, ty]: [f32; 6]) -> Transform {
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}

impl Layer {
    fn new(step_color: [f32; 4], opacity: f32, replaces: bool) -> Self {
        let [red, green, blue, alpha] = step_color;
        Self {
            pixels: blank(),
            content: None,
            factors: [red, green, blue, 1.0].map(|part| part * alpha * opacity),
            replaces,
        }
    }
}

impl Host {
    fn take(&mut self, step: &DrawStep<'_>) {
        let top = self.layers.last_mut().unwrap();
        let is_translucent = step.color[3] * step.opacity < 1.0;
        self.is_out_of_depth |= step.blur > 0.0 || (top.replaces && is_translucent);
        match step.kind {
            StepKind::Mask => top.content = Some(std::mem::replace(&mut top.pixels, blank())),
            StepKind::Close => self.close(),
            StepKind::Fill | StepKind::Line => {
                let mut own = Layer::new(step.color, step.opacity, false);
                draw_path(step, &mut own.pixels);
                self.layers.push(own);
                self.close();
            }
            kind => self
                .layers
                .push(Layer::new(step.color, step.opacity, kind == StepKind::ReplacingLayer)),
        }
    }

    fn close(&mut self) {
        let mut layer = self.layers.pop().unwrap();
        if let Some(mut content) = layer.content {
            content.apply_mask(&Mask::from_pixmap(layer.pixels.as_ref(), MaskType::Alpha));
            layer.pixels = content;
        }
        let under = self.layers.last_mut().unwrap().pixels.data_mut();
        let tops: &[u32] = bytemuck::cast_slice(layer.pixels.data());
        for (index, top) in tops.iter().enumerate().filter(|(_, top)| **top != 0) {
            let top = top.to_le_bytes();
            let kept = 1.0 - f32::from(top[3]) / 255.0 * layer.factors[3];
            for part in 0..4 {
                let under = &mut under[4 * index + part];
                *under = (f32::from(top[part]) * layer.factors[part] + f32::from(*under) * kept).round() as u8;
            }
        }
    }
}

fn draw_path(step: &DrawStep<'_>, pixels: &mut Pixmap) {
    let mut builder = PathBuilder::new();
    let mut numbers = step.points.as_flattened().iter().copied();
    let mut next = || numbers.next().unwrap();
    let is_filled = step.kind == StepKind::Fill;
    for verb in step.verbs.chars() {
        match verb {
            'L' => builder.line_to(next(), next()),
            'Q' => builder.quad_to(next(), next(), next(), next()),
            'C' => builder.cubic_to(next(), next(), next(), next(), next(), next()),
            _ => {
                if is_filled {
                    builder.close();
                }
                builder.move_to(next(), next());
            }
        }
    }
    if is_filled {
        builder.close();
    }
    let Some(path) = builder.finish() else { return };
    let image = picture_of(step);
    let paint = Paint {
        shader: shader_of(step, image.as_ref()),
        ..Paint::default()
    };
    if is_filled {
        pixels.fill_path(&path, &paint, FillRule::Winding, transform(step.matrix), None);
    }
    let stroke = Stroke {
        width: 2.0 * step.grow,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    if step.grow > 0.0 {
        pixels.stroke_path(&path, &paint, &stroke, transform(step.matrix), None);
    }
}

fn picture_of(step: &DrawStep<'_>) -> Option<Pixmap> {
    let mut picture = Pixmap::new(step.image_size[0], step.image_size[1])?;
    for (pixel, [red, green, blue, alpha]) in picture.pixels_mut().iter_mut().zip(step.image.as_chunks().0) {
        *pixel = tiny_skia::ColorU8::from_rgba(*red, *green, *blue, *alpha).premultiply();
    }
    Some(picture)
}

fn shader_of<'a>(step: &DrawStep<'_>, image: Option<&'a Pixmap>) -> Shader<'a> {
    let stop = |&[place, red, green, blue, alpha]: &[f32; 5]| {
        GradientStop::new(place, Color::from_rgba(red, green, blue, alpha).unwrap())
    };
    let stops = step.stops.iter().map(stop).collect();
    let placing = transform(step.paint_matrix);
    let origin = Point::zero();
    match (step.paint, image) {
        (PaintKind::Linear, _) => {
            LinearGradient::new(origin, Point::from_xy(1.0, 0.0), stops, SpreadMode::Pad, placing).unwrap()
        }
        (PaintKind::Radial, _) => {
            RadialGradient::new(origin, 0.0, origin, 1.0, stops, SpreadMode::Pad, placing).unwrap()
        }
        (_, Some(image)) => {
            let to_unit = placing.pre_scale(1.0 / image.width() as f32, 1.0 / image.height() as f32);
            Pattern::new(image.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, to_unit)
        }
        _ => Shader::SolidColor(Color::WHITE),
    }
}

#[test]
fn a_host_that_follows_the_steps_draws_what_the_painter_does() {
    let mut walker = Walker::default();
    let mut compared = 0;
    let mut faults = Vec::new();
    for (name, baked) in varied_scenes() {
        let view = View::fit(baked.canvas_size().unwrap(), SIZE);
        let player = player_at(&baked, baked.duration() * 0.2);
        let mut host = Host {
            layers: vec![Layer::new([1.0; 4], 1.0, false)],
            is_out_of_depth: false,
        };
        walker
            .walk(&player, view.offset.to_array(), view.scale, |step| host.take(step))
            .unwrap();
        assert_eq!(host.layers.len(), 1, "{name} leaves a layer open");
        if !host.is_out_of_depth {
            compared += 1;
            let apart = difference(host.layers[0].pixels.data(), &painted(&player, view, SIZE));
            if apart > 0.1 {
                faults.push(format!("{name}: {apart:.3}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
    assert!(compared > 50, "only {compared} scenes were compared");
}

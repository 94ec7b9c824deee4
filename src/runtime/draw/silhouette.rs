//! Shadows and glows: the whole of a sprite, blurred.

use super::pixels::snapped;
use super::sprite::{Finish, Sprite};
use super::sprite_writer::{Coloring, SpriteWriter, pictures};
use super::{Brush, Draw, DrawKey, Form, Group, Pass};
use crate::runtime::{Color, Matrix, Paint, PaintShadow, Point};

/// At a strength of 1, a glow has its full colour at the edge of a large shape, where a blur alone has half.
const GLOW_GAIN: f32 = 2.0;
/// A glow fades in over this many pixels of radius, or it would start by thickening the letters.
const FAINT_GLOW: f32 = 3.0;
/// From this alpha up, nothing shows through a fill.
const OPAQUE: f32 = 0.99;

impl SpriteWriter<'_> {
    pub fn add_shadow(&mut self, sprite: &Sprite, own: &PaintShadow, key: DrawKey) {
        let shadow = sprite.look.shadow(own);
        if shadow.color.alpha <= 0.0 {
            return;
        }
        let paint = self.paint_of(sprite);
        let finish = sprite.look.finish;
        // The offset is in the output's pixels, whichever way the glyph is turned.
        let mut offset = Matrix::IDENTITY.moved(self.placed.to_output.map_offset(shadow.offset));
        if paint.pixel {
            let corner = self.placed.view.map(Point::ZERO);
            offset = snapped(offset, corner, self.placed.view);
        }
        let group = Group {
            key: Some(key),
            matrix: sprite.matrix.moved(offset.map(Point::ZERO)),
            opacity: sprite.look.opacity,
            blur: shadow.deviation().hypot(sprite.look.blur),
            is_blur_steady: sprite.look.blur == 0.0 && finish == Finish::AT_REST,
            brush: Some(Brush::Solid(shadow.color)),
            ..Group::PLAIN
        };
        // A fill replaces the shadow under it, unless a glow lies between them.
        let is_replaced = finish.glow_of(paint).is_none();
        let body = finish.fill_opacity * if is_replaced { 1.0 } else { fill_alpha(paint) };
        let white = Coloring::of(Color::WHITE, None);
        self.add_group(sprite, group, &mut |writer| {
            writer.add_silhouette(sprite, key, body, white, false);
        });
    }

    pub fn add_glow(&mut self, sprite: &Sprite) {
        let paint = self.paint_of(sprite);
        let Some(glow) = sprite.look.finish.glow_of(paint) else {
            return;
        };
        let own = match paint.outline {
            Some(outline) if fill_alpha(paint) == 0.0 => Coloring::of(outline.color, outline.fill),
            _ => Coloring {
                tint: sprite.look.tint,
                ..Coloring::of(paint.color, paint.fill)
            },
        };
        let has_pictures = pictures(self.placed.run.artwork, sprite).next().is_some();
        let one_color = match glow.color {
            None if own.fill.is_none() && !has_pictures => Some(Color {
                alpha: 1.0,
                ..own.color.tinted(own.tint)
            }),
            given => given,
        };
        let key = sprite.key(Pass::Glow);
        let gain = GLOW_GAIN * glow.strength;
        let group = Group {
            key: Some(key),
            matrix: sprite.matrix,
            opacity: sprite.look.opacity * (glow.radius / FAINT_GLOW).min(1.0) * gain.min(1.0),
            blur: (glow.radius / 2.0).hypot(sprite.look.blur),
            gain: gain.max(1.0),
            brush: one_color.map(Brush::Solid),
            ..Group::PLAIN
        };
        let body = sprite.look.finish.fill_opacity * fill_alpha(paint);
        let coloring = if one_color.is_some() {
            Coloring::of(Color::WHITE, None)
        } else {
            own
        };
        self.add_group(sprite, group, &mut |writer| {
            writer.add_silhouette(sprite, key, body, coloring, one_color.is_none());
        });
    }

    /// Adds all of a sprite, in its cell: its outlines as far as they are drawn, and `body` of the rest.
    fn add_silhouette(&mut self, sprite: &Sprite, key: DrawKey, body: f32, coloring: Coloring, keeps_colors: bool) {
        let paint = self.paint_of(sprite);
        let finish = sprite.look.finish;
        let width = finish.outline_width(paint);
        let plain = Draw {
            shows_through: is_translucent(paint, sprite),
            ..Draw::solid(key, sprite.shape, Matrix::IDENTITY, Color::WHITE)
        };
        let letters = self.colored(sprite, plain, coloring);
        let side = if key.pass == Pass::Shadow {
            paint.extrusion
        } else {
            None
        };
        let is_whole = finish.trim == 1.0 && body == 1.0;
        let solid = Draw {
            form: side.map_or(Form::Filled, |side| Form::Swept(side.offset)),
            grow: if is_whole || side.is_some() { width } else { 0.0 },
            brush: letters.brush.faded(body),
            ..letters
        };
        self.push(sprite, solid);
        for (shape, brush) in pictures(self.placed.run.artwork, sprite) {
            let brush = if keeps_colors { brush } else { plain.brush };
            let brush = brush.faded(finish.fill_opacity);
            self.push(sprite, Draw { shape, brush, ..plain });
        }
        if !is_whole && width > 0.0 && finish.trim > 0.0 {
            let line = Draw {
                form: Form::Line(finish.trim),
                grow: width,
                ..letters
            };
            self.push(sprite, line);
        }
    }
}

/// That of a gradient or an image counts as 1.
fn fill_alpha(paint: &Paint) -> f32 {
    if paint.fill.is_some() { 1.0 } else { paint.color.alpha }
}

pub(super) fn is_translucent(paint: &Paint, sprite: &Sprite) -> bool {
    sprite.look.opacity * sprite.look.finish.fill_opacity * fill_alpha(paint) < OPAQUE
}

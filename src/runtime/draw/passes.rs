//! The order of drawing, and what each pass adds to the draw list.

use super::run::Role;
use super::silhouette::is_translucent;
use super::sprite::Sprite;
use super::sprite_writer::{Coloring, SpriteWriter, pictures};
use super::{Brush, Draw, DrawKey, Form, Group, Overlap, Pass};
use crate::runtime::{Color, Matrix, PaintOutline};

const REPLACING: Group = Group {
    overlap: Overlap::Replace,
    ..Group::PLAIN
};
const ADDING: Group = Group {
    overlap: Overlap::Add,
    ..Group::PLAIN
};

/// How many layers of each pass the sprites of one text have at most.
#[derive(Default)]
struct Depths {
    shadows: usize,
    outlines: usize,
    has_glow: bool,
    has_sides: bool,
}

/// Adds all shadows, then all glows, sides, outlines from the outermost, and fills.
pub(super) fn add_sprites(writer: &mut SpriteWriter<'_>, sprites: &[Sprite]) {
    if writer.placed.role == Role::Mask {
        for sprite in sprites {
            writer.add_as_mask(sprite);
        }
        return;
    }
    let depths = Depths::of(writer, sprites);
    // A glow lies outside the layer of the letters, so that it lights the inside of hollow ones.
    if depths.has_glow {
        if depths.shadows > 0 {
            writer.nest(REPLACING, &mut |writer| writer.add_shadows(sprites, depths.shadows));
        }
        writer.nest(ADDING, &mut |writer| {
            for sprite in sprites {
                writer.add_glow(sprite);
            }
        });
    }
    let shadows = if depths.has_glow { 0 } else { depths.shadows };
    // Plain letters do not overlap, so they are spared the cost of a layer.
    if !writer.placed.run.joined && shadows == 0 && depths.outlines == 0 && !depths.has_sides {
        writer.add_fills(sprites);
        return;
    }
    writer.nest(REPLACING, &mut |writer| {
        writer.add_shadows(sprites, shadows);
        if depths.has_sides {
            for sprite in sprites {
                writer.add_side(sprite);
            }
        }
        writer.add_outlines(sprites, depths.outlines);
        writer.add_fills(sprites);
    });
}

impl Depths {
    fn of(writer: &SpriteWriter<'_>, sprites: &[Sprite]) -> Self {
        let mut depths = Self::default();
        for sprite in sprites {
            let paint = writer.paint_of(sprite);
            let look = &sprite.look;
            if look.shadow_color.alpha > 0.0 || paint.shadows().any(|shadow| shadow.color.alpha > 0.0) {
                depths.shadows = depths.shadows.max(1 + paint.lower_shadows.len());
            }
            if look.finish.outline_width(paint) > 0.0 {
                depths.outlines = depths.outlines.max(1 + paint.outer_outlines.len());
            }
            depths.has_glow |= look.finish.glow_of(paint).is_some();
            depths.has_sides |= paint.extrusion.is_some();
        }
        depths
    }
}

impl SpriteWriter<'_> {
    /// The shape of a sprite's fill, in solid white.
    fn add_as_mask(&mut self, sprite: &Sprite) {
        let solid = Draw::solid(sprite.key(Pass::Fill), sprite.shape, sprite.matrix, Color::WHITE);
        for (shape, _) in pictures(self.placed.run.artwork, sprite) {
            self.add(sprite, Draw { shape, ..solid });
        }
        self.add(sprite, solid);
    }

    fn add_shadows(&mut self, sprites: &[Sprite], count: usize) {
        for depth in (0..count).rev() {
            for sprite in sprites {
                if let Some(shadow) = self.paint_of(sprite).shadows().nth(depth) {
                    self.add_shadow(sprite, shadow, key_at(sprite, Pass::Shadow, depth));
                }
            }
        }
    }

    /// The side runs back from the outermost outline, and comes and goes with the fill.
    fn add_side(&mut self, sprite: &Sprite) {
        let paint = self.paint_of(sprite);
        let Some(side) = paint.extrusion else { return };
        let swept = Draw {
            form: Form::Swept(side.offset),
            grow: sprite.look.finish.outline_width(paint),
            ..draw_of(sprite, sprite.key(Pass::Side))
        };
        let mut draw = self.colored(sprite, swept, Coloring::of(side.color, side.fill));
        draw.brush = draw.brush.faded(sprite.look.finish.fill_opacity);
        self.add(sprite, draw);
    }

    fn add_outlines(&mut self, sprites: &[Sprite], count: usize) {
        for depth in (0..count).rev() {
            for sprite in sprites {
                let paint = self.paint_of(sprite);
                let key = key_at(sprite, Pass::Outline, depth);
                match (sprite.look.finish.thin_outline(paint), paint.outlines().nth(depth)) {
                    (Some(thin), _) if depth == 0 => self.add_outline(sprite, thin, sprite.look.tint, key),
                    (_, Some(outline)) => self.add_outline(sprite, *outline, Color::TRANSPARENT, key),
                    _ => {}
                }
            }
        }
    }

    #[inline(always)]
    fn add_outline(&mut self, sprite: &Sprite, outline: PaintOutline, tint: Color, key: DrawKey) {
        let finish = &sprite.look.finish;
        let grow = finish.scaled(outline.width);
        if grow <= 0.0 || finish.trim <= 0.0 {
            return;
        }
        let grown = Draw {
            form: if finish.trim < 1.0 {
                Form::Line(finish.trim)
            } else {
                Form::Filled
            },
            grow,
            shows_through: is_translucent(self.paint_of(sprite), sprite),
            ..draw_of(sprite, key)
        };
        let coloring = Coloring {
            tint,
            ..Coloring::of(outline.color, outline.fill)
        };
        let draw = self.colored(sprite, grown, coloring);
        self.add(sprite, draw);
    }

    fn add_fills(&mut self, sprites: &[Sprite]) {
        let run = self.placed.run;
        // Each of two blurred letters has only half of its ink where they join, so those must add up.
        let may_add = run.joined && !self.is_tracking();
        let adds =
            |sprite: &Sprite| may_add && sprite.look.blur > 0.0 && pictures(run.artwork, sprite).next().is_none();
        for sprite in sprites {
            if run.is_picture {
                self.add_picture(sprite);
            } else if !adds(sprite) {
                self.add_fill(sprite);
            }
        }
        if may_add && sprites.iter().any(adds) {
            self.nest(ADDING, &mut |writer| {
                for sprite in sprites.iter().filter(|sprite| adds(sprite)) {
                    writer.add_fill(sprite);
                }
            });
        }
        for sprite in sprites.iter().filter(|sprite| sprite.look.sweep.is_some()) {
            self.add_sweep(sprite);
        }
    }

    /// Colour layers and images keep their own colours, and the letters lie over them.
    #[inline(always)]
    fn add_fill(&mut self, sprite: &Sprite) {
        let paint = self.paint_of(sprite);
        let share = sprite.look.finish.fill_opacity;
        let plain = draw_of(sprite, sprite.key(Pass::Fill));
        for (shape, brush) in pictures(self.placed.run.artwork, sprite) {
            let brush = brush.faded(share);
            self.add(sprite, Draw { shape, brush, ..plain });
        }
        let coloring = Coloring {
            tint: sprite.look.tint,
            sweep: if self.is_tracking() { None } else { sprite.look.sweep },
            ..Coloring::of(paint.color, paint.fill)
        };
        let mut letters = self.colored(sprite, plain, coloring);
        letters.brush = letters.brush.faded(share);
        self.add(sprite, letters);
    }

    /// The layers of a picture lie over each other as they were drawn, and then fade and take a tint together.
    fn add_picture(&mut self, sprite: &Sprite) {
        let key = sprite.key(Pass::Fill);
        let is_tinted = sprite.look.tint.alpha > 0.0;
        let group = Group {
            key: Some(key),
            matrix: sprite.matrix,
            opacity: sprite.look.opacity * sprite.look.finish.fill_opacity,
            blur: sprite.look.blur,
            brush: is_tinted.then(|| Brush::Multiply(Color::WHITE.tinted(sprite.look.tint))),
            ..Group::PLAIN
        };
        let in_place = Draw::solid(key, sprite.shape, Matrix::IDENTITY, Color::WHITE);
        self.add_group(sprite, group, &mut |writer| {
            for (shape, brush) in pictures(writer.placed.run.artwork, sprite) {
                writer.push(
                    sprite,
                    Draw {
                        shape,
                        brush,
                        ..in_place
                    },
                );
            }
        });
    }

    /// A sweep as a shape of its own, over what has no shading to carry it: pictures, and letters that are tracked.
    fn add_sweep(&mut self, sprite: &Sprite) {
        let Some(sweep) = sprite.look.sweep else { return };
        let mut shapes: Vec<_> = pictures(self.placed.run.artwork, sprite)
            .map(|(shape, _)| shape)
            .collect();
        if self.is_tracking() {
            shapes.push(sprite.shape);
        }
        if shapes.is_empty() {
            return;
        }
        let key = sprite.key(Pass::Sweep);
        let group = Group {
            key: Some(key),
            matrix: sprite.matrix,
            opacity: sprite.look.opacity * sprite.look.finish.fill_opacity * sweep.color.alpha,
            blur: sprite.look.blur,
            brush: Some(Brush::Solid(Color {
                alpha: 1.0,
                ..sweep.color
            })),
            ..Group::PLAIN
        };
        let swept = Group {
            band: Some(sweep.band),
            ..Group::PLAIN
        };
        self.add_group(sprite, group, &mut |writer| {
            writer.nest(swept, &mut |writer| {
                for shape in &shapes {
                    writer.push(sprite, Draw::solid(key, *shape, Matrix::IDENTITY, Color::WHITE));
                }
            });
        });
    }
}

/// `depth` counts the layers of a pass from the top one down.
fn key_at(sprite: &Sprite, pass: Pass, depth: usize) -> DrawKey {
    DrawKey {
        layer: u8::MAX - depth as u8,
        ..sprite.key(pass)
    }
}

/// A sprite's own shape, in white.
#[inline(always)]
fn draw_of(sprite: &Sprite, key: DrawKey) -> Draw {
    Draw {
        opacity: sprite.look.opacity,
        ..Draw::solid(key, sprite.shape, sprite.matrix, Color::WHITE)
    }
}

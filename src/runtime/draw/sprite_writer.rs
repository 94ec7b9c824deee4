//! Puts the parts of a sprite into a draw list, in their colours and under the sprite's wipe, blur and mask.

use super::pixels::pixelated;
use super::run::{BoxUse, PlacedRun, Purpose, RestingBoxes};
use super::sprite::Sprite;
use super::{
    Band, Brush, Draw, DrawList, Group, Pass, PlacedFill, Pose, Shading, ShadingSource, Shape, Sweep, blur_reach,
};
use crate::runtime::{Artwork, Bounds, Channel, Color, Matrix, Paint, PieceKind, Point};

pub(super) struct SpriteWriter<'a> {
    pub list: &'a mut DrawList,
    pub placed: PlacedRun<'a>,
    pub boxes: &'a mut RestingBoxes,
}

/// A paint's colour over its fill, and what the channels lay over both.
#[derive(Clone, Copy)]
pub(super) struct Coloring {
    pub color: Color,
    pub fill: Option<u32>,
    pub tint: Color,
    pub sweep: Option<Sweep>,
}

impl Coloring {
    /// With no tint and no sweep.
    #[inline(always)]
    pub fn of(color: Color, fill: Option<u32>) -> Self {
        Self {
            color,
            fill,
            tint: Color::TRANSPARENT,
            sweep: None,
        }
    }
}

impl<'a> SpriteWriter<'a> {
    #[inline(always)]
    pub fn paint_of(&self, sprite: &Sprite) -> &'a Paint {
        &self.placed.run.artwork.paints[sprite.paint as usize]
    }

    pub fn is_tracking(&self) -> bool {
        self.placed.purpose == Purpose::Tracking
    }

    /// A fill covers the ink of its unit, and as much more as the draw grows and is swept.
    #[inline(always)]
    pub fn colored(&mut self, sprite: &Sprite, draw: Draw, coloring: Coloring) -> Draw {
        let fill = coloring.fill.map(|fill| self.placed_fill(sprite, &draw, fill));
        with_coloring(self.list, draw, coloring.color, fill, coloring.tint, coloring.sweep)
    }

    fn placed_fill(&mut self, sprite: &Sprite, draw: &Draw, fill: u32) -> PlacedFill {
        let run = self.placed.run;
        let glyph = sprite.glyph as usize;
        let ink = self.boxes.around(run, self.list.shapes(), glyph, BoxUse::Fill(fill));
        let in_cell = ink.moved(Point::ZERO - run.layout.cells[glyph].origin());
        PlacedFill::over(draw.form.bounds_of(in_cell).grown(draw.grow), fill, run.artwork)
    }

    /// Adds a draw of a sprite as it is, but for pixel art.
    #[inline(always)]
    pub fn push(&mut self, sprite: &Sprite, mut draw: Draw) {
        if self.paint_of(sprite).pixel && !self.is_tracking() {
            let to_canvas = self.placed.view.inverse().unwrap_or(Matrix::IDENTITY);
            draw = pixelated(draw, self.list.shapes_mut(), to_canvas.after(sprite.matrix));
        }
        self.list.push(draw);
    }

    /// Adds one draw of a sprite, under the sprite's wipe, blur and mask.
    #[inline(always)]
    pub fn add(&mut self, sprite: &Sprite, draw: Draw) {
        if sprite.look.blur == 0.0 && sprite.look.band.is_none() && sprite.look.finish.mask.is_none() {
            self.push(sprite, draw);
        } else {
            self.add_in_group(sprite, draw);
        }
    }

    /// The group takes the colour, so that it replaces what is under it just as the draw would.
    fn add_in_group(&mut self, sprite: &Sprite, draw: Draw) {
        let brush = match draw.shading {
            Some(_) => Brush::Multiply(draw.brush.color()),
            None => draw.brush,
        };
        let group = Group {
            key: Some(draw.key),
            matrix: draw.matrix,
            opacity: draw.opacity,
            blur: sprite.look.blur,
            brush: Some(brush),
            ..Group::PLAIN
        };
        let in_place = Draw {
            matrix: Matrix::IDENTITY,
            opacity: 1.0,
            brush: draw.brush.in_white(),
            ..draw
        };
        self.add_group(sprite, group, &mut |writer| writer.push(sprite, in_place));
    }

    /// Adds a group of a sprite's draws. They are wiped, then blurred as the group says, then masked. A shadow or a glow
    /// is cast by what the mask leaves, so that it has no hard edge and does not jump when the mask ends.
    pub fn add_group(&mut self, sprite: &Sprite, group: Group, fill: &mut dyn FnMut(&mut Self)) {
        let Some(mask) = sprite.look.finish.mask else {
            self.add_wiped(group, sprite.look.band, fill);
            return;
        };
        let Some(into_cell) = self.layout_to_cell(sprite) else {
            return;
        };
        if self.is_tracking() {
            let mut open = self.list.open_group();
            self.add_wiped(Group::PLAIN, sprite.look.band, fill);
            self.list.start_mask(&mut open);
            let area = Shape::Rect(mask.to_rect());
            self.list
                .push(Draw::solid(sprite.key(Pass::Fill), area, into_cell, Color::WHITE));
            self.list.close_group(open, group);
            return;
        }
        let reach = self.reach_of(sprite).grown(blur_reach(group.blur)).to_rect();
        let [down, across] = Band::around(mask).map(|band| band.mapped(into_cell).filter(|band| !band.holds(reach)));
        let between = Group {
            band: across,
            ..Group::PLAIN
        };
        if group
            .key
            .is_some_and(|key| matches!(key.pass, Pass::Shadow | Pass::Glow))
        {
            self.add_wiped(group, down, &mut |writer| {
                writer.nest(between, &mut |writer| {
                    writer.add_wiped(Group::PLAIN, sprite.look.band, fill)
                });
            });
            return;
        }
        let outer = Group {
            blur: 0.0,
            gain: 1.0,
            band: down,
            ..group
        };
        let inner = Group {
            key: None,
            matrix: Matrix::IDENTITY,
            opacity: 1.0,
            brush: if group.blur > 0.0 {
                group.brush.map(Brush::in_white)
            } else {
                None
            },
            ..group
        };
        self.nest(outer, &mut |writer| {
            writer.nest(between, &mut |writer| writer.add_wiped(inner, sprite.look.band, fill));
        });
    }

    /// From the layout to a sprite's cell, as if only the glyph's own pose and translation had moved it. So a mask goes
    /// with its glyph along a path and as its line makes room. None if the glyph is flat.
    fn layout_to_cell(&self, sprite: &Sprite) -> Option<Matrix> {
        let cell = self.placed.run.layout.cells[sprite.glyph as usize];
        let values = self.placed.frame.glyph(sprite.glyph as usize);
        let position = cell.origin() + values.point(Channel::TranslationX, Channel::TranslationY);
        Pose::of(cell, values).matrix(position).inverse()
    }

    /// Bounds that hold a sprite with its outlines and its side, in its cell.
    fn reach_of(&self, sprite: &Sprite) -> Bounds {
        let paint = self.paint_of(sprite);
        let side = paint.extrusion.map_or(Point::ZERO, |side| side.offset);
        let shape = self.list.shapes().bounds(sprite.shape).unwrap_or_default();
        shape.grown(sprite.look.finish.outline_width(paint)).swept(side)
    }

    /// A wipe comes before a blur, so that the blur does not jump when the wipe ends.
    fn add_wiped(&mut self, group: Group, band: Option<Band>, fill: &mut dyn FnMut(&mut Self)) {
        if group.blur > 0.0 && band.is_some() {
            let wiped = Group { band, ..Group::PLAIN };
            self.nest(group, &mut |writer| writer.nest(wiped, fill));
        } else {
            self.nest(Group { band, ..group }, fill);
        }
    }

    /// Adds a group that holds whatever `fill` adds.
    pub fn nest(&mut self, group: Group, fill: &mut dyn FnMut(&mut Self)) {
        let open = self.list.open_group();
        fill(self);
        self.list.close_group(open, group);
    }
}

/// A draw in `color` over `fill`, under a tint and a sweep. It is shaded only where that is not one colour.
#[inline(always)]
pub(super) fn with_coloring(
    list: &mut DrawList,
    draw: Draw,
    color: Color,
    fill: Option<PlacedFill>,
    tint: Color,
    sweep: Option<Sweep>,
) -> Draw {
    let (source, tint) = match fill {
        Some(fill) if color.alpha < 1.0 => (ShadingSource::Fill(fill), tint.over(color)),
        _ if sweep.is_some() => (ShadingSource::Color(color), tint),
        _ => {
            return Draw {
                brush: Brush::Solid(color.tinted(tint)),
                ..draw
            };
        }
    };
    Draw {
        brush: Brush::Solid(Color::WHITE),
        shading: Some(list.add_shading(Shading { source, tint, sweep })),
        ..draw
    }
}

/// The colour layers and images of a sprite's figure, from the bottom up, each with the brush of its own colours.
#[inline(always)]
pub(super) fn pictures<'a>(artwork: &'a Artwork, sprite: &'a Sprite) -> impl Iterator<Item = (Shape, Brush)> + 'a {
    let (figure, pieces) = match sprite.shape {
        Shape::Letters { figure } => (figure, artwork.figures[figure as usize].as_slice()),
        Shape::Piece { .. } | Shape::Rect(_) | Shape::Made { .. } => (0, [].as_slice()),
    };
    pieces.iter().zip(0..).filter_map(move |(piece, index)| {
        let brush = match piece.kind {
            PieceKind::Letter(_) => return None,
            PieceKind::Layer(layer) => Brush::Solid(layer.color),
            PieceKind::Image(image) if artwork.images[image as usize].takes_tint => {
                Brush::Multiply(Color::WHITE.tinted(sprite.look.tint))
            }
            PieceKind::Image(_) => Brush::Multiply(Color::WHITE),
        };
        Some((Shape::Piece { figure, piece: index }, brush))
    })
}

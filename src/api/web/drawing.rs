//! A player's frame as a draw list for a page, and the shapes and fills that the list names.

use super::reply::{LETTERS, Reply};
use crate::runtime::draw::{
    Draw, DrawEntry, DrawList, DrawListBuilder, Entries, Form, Group, Overlap, Pass, Purpose, Shape, Smear, View,
};
use crate::runtime::{FillKind, Frame, Image, Player, Point, Problem};

/// What the next entry of a draw list is.
const END: u8 = 0;
const DRAW: u8 = 1;
const GROUP: u8 = 2;

#[derive(Default)]
pub(super) struct Drawer {
    frame: Frame,
    builder: DrawListBuilder,
}

impl Drawer {
    /// The draw list for a picture of `size`, with the canvas fitted in it. Then the number of samples of its motion blur,
    /// and if there are any, the corner and the size of the part that they cover and the draw list of each.
    pub fn draw(&mut self, player: &Player, size: [u32; 2], reply: &mut Reply) -> Result<(), Problem> {
        let scene = player.baked().drawable()?;
        player.frame(&mut self.frame);
        let view = View::fit(scene.layout.size(), size);
        let list = self.builder.build(scene, &self.frame, view, Purpose::Picture(size));
        write_entries(list.entries(), list, reply);
        let Some(smear) = Smear::find(&mut self.builder, scene, &self.frame, view, size) else {
            reply.count(0);
            return Ok(());
        };
        reply.number(smear.sample_count);
        reply.numbers(smear.corner);
        reply.numbers(smear.size);
        for index in 0..smear.sample_count {
            let list = smear.sample(index, &mut self.builder);
            write_entries(list.entries(), list, reply);
        }
        Ok(())
    }

    /// What a shape of the last draw list is: perhaps an image, and then its paths. `name` is as that list gave it.
    pub fn geometry(&self, name: [f64; 5], reply: &mut Reply) {
        let [kind, figure, piece, offset_x, offset_y] = name;
        let figure = figure as u32;
        let shape = if kind as u8 == LETTERS {
            Shape::Letters { figure }
        } else {
            let piece = piece as u32;
            Shape::Piece { figure, piece }
        };
        let offset = Point::new(offset_x as f32, offset_y as f32);
        let shapes = self.builder.list().shapes();
        reply.optional(shapes.image(shape), |reply, placed| {
            reply.matrix(placed.matrix);
            write_image(placed.image, reply);
        });
        let form = if offset == Point::ZERO {
            Form::Filled
        } else {
            Form::Swept(offset)
        };
        reply.paths(&shapes.paths(shape, form));
    }

    /// One of the artwork's fills: perhaps an image, whether it is radial, and its stops.
    pub fn fill(&self, index: usize, reply: &mut Reply) {
        let artwork = self.builder.artwork();
        let fill = &artwork.fills[index];
        let image = match fill.kind {
            FillKind::Image(image) => Some(&artwork.images[image as usize]),
            FillKind::Linear(_) | FillKind::Radial => None,
        };
        reply.optional(image, |reply, image| write_image(image, reply));
        reply.number(fill.kind == FillKind::Radial);
        reply.count(fill.stops.len());
        for stop in &fill.stops {
            reply.number(stop.place);
            reply.numbers(stop.color.to_array());
        }
    }
}

fn write_image(image: &Image, reply: &mut Reply) {
    reply.numbers([image.width, image.height]);
    let (pixels, _) = image.rgba.as_chunks();
    reply.numbers(pixels.iter().copied().map(u32::from_le_bytes));
}

fn write_entries(entries: Entries<'_>, list: &DrawList, reply: &mut Reply) {
    for entry in entries {
        match entry {
            DrawEntry::Draw(draw) => write_draw(draw, list, reply),
            DrawEntry::Group(group, inside) => write_group(group, inside, list, reply),
        }
    }
    reply.number(END);
}

fn write_draw(draw: &Draw, list: &DrawList, reply: &mut Reply) {
    reply.number(DRAW);
    reply.matrix(draw.matrix);
    reply.number(draw.opacity);
    reply.brush(draw.brush);
    reply.optional(draw.shading, |reply, index| reply.shading(list.shading(index)));
    reply.shape(draw, list.shapes());
    reply.number(draw.grow);
    reply.number(draw.is_crisp);
    reply.number(draw.grow > 0.0 && matches!(draw.key.pass, Pass::Outline | Pass::PlateOutline));
    reply.number(matches!(draw.key.pass, Pass::Fill | Pass::Plate));
}

fn write_group(group: &Group, inside: Entries<'_>, list: &DrawList, reply: &mut Reply) {
    reply.number(GROUP);
    reply.matrix(group.matrix);
    reply.number(group.opacity);
    reply.optional(group.brush, Reply::brush);
    reply.number(group.blur);
    reply.number(group.gain);
    reply.number(group.overlap == Overlap::Replace);
    reply.number(group.overlap == Overlap::Add);
    reply.optional(group.band, Reply::band);
    reply.optional(inside.mask(), |reply, mask| write_entries(mask, list, reply));
    // Only a blur needs to know how large its content is.
    let bounds = if group.blur > 0.0 {
        inside.bounds(list.shapes())
    } else {
        None
    };
    reply.optional(bounds, |reply, bounds| {
        reply.numbers([bounds.left, bounds.top, bounds.right, bounds.bottom])
    });
    write_entries(inside, list, reply);
}

//! What a page can ask of one baked scene.

use super::reply::{LETTERS, Reply};
use crate::runtime::draw::{
    Draw, DrawEntry, DrawList, DrawListBuilder, Entries, Form, Group, Overlap, Pass, Purpose, Shape, Shapes, Smear,
    View,
};
use crate::runtime::format::read_ktb;
use crate::runtime::{Baked, FillKind, Frame, Image, Point, Problem};

/// What the next entry of a draw list is.
const END: u8 = 0;
const DRAW: u8 = 1;
const GROUP: u8 = 2;

pub(super) struct WebScene {
    baked: Baked,
    shapes: Shapes,
    frame: Frame,
    builder: DrawListBuilder,
}

impl WebScene {
    pub fn open(ktb: &[u8]) -> Result<Self, Problem> {
        let baked = read_ktb(ktb)?;
        let shapes = Shapes::new(baked.drawable()?.artwork.clone());
        Ok(Self {
            baked,
            shapes,
            frame: Frame::default(),
            builder: DrawListBuilder::default(),
        })
    }

    /// The duration, when the first page settles, each glyph's text, and each listed property with its channel count.
    pub fn describe(&self, reply: &mut Reply) {
        let motion = &self.baked.motion;
        reply.number(motion.duration());
        reply.number(motion.first_settle_time());
        reply.count(motion.glyphs.len());
        for glyph in 0..motion.glyphs.len() {
            reply.text(motion.glyphs.text_of(glyph));
        }
        let properties = motion.listed_properties();
        reply.count(properties.len());
        for property in properties {
            reply.text(property.name);
            reply.count(property.channels.len());
        }
    }

    /// Glyph by glyph, the channels of the listed properties.
    pub fn sample(&mut self, time: f64, reply: &mut Reply) {
        self.baked.sample_frame(time, &mut self.frame);
        let properties = self.baked.motion.listed_properties();
        for glyph in 0..self.baked.glyph_count() {
            let values = self.frame.glyph(glyph);
            for property in &properties {
                reply.numbers(property.channels.iter().map(|channel| values.get(*channel)));
            }
        }
    }

    /// The draw list for a picture of `size`, with the canvas fitted in it. Then the number of samples of its motion blur,
    /// and if there are any, the corner and the size of the part that they cover and the draw list of each.
    pub fn draw(&mut self, time: f64, size: [u32; 2], reply: &mut Reply) {
        // `expect` would bring in the code that prints a problem for a programmer.
        let Ok(scene) = self.baked.drawable() else {
            unreachable!("a scene that is open has artwork");
        };
        self.baked.sample_picture(time, scene.motion.fps, &mut self.frame);
        let view = View::fit(scene.layout.size(), size);
        let list = self.builder.build(scene, &self.frame, view, Purpose::Picture(size));
        write_entries(list.entries(), list, reply);
        let Some(smear) = Smear::find(&mut self.builder, scene, &self.frame, view, size) else {
            reply.count(0);
            return;
        };
        reply.number(smear.sample_count);
        reply.numbers(smear.corner);
        reply.numbers(smear.size);
        for index in 0..smear.sample_count {
            let list = smear.sample(index, &mut self.builder);
            write_entries(list.entries(), list, reply);
        }
    }

    /// What a shape of a draw list is: perhaps an image, and then its paths, swept along `offset`.
    pub fn geometry(&self, kind: u8, figure: u32, piece: u32, offset: Point, reply: &mut Reply) {
        let shape = if kind == LETTERS {
            Shape::Letters { figure }
        } else {
            Shape::Piece { figure, piece }
        };
        reply.optional(self.shapes.image(shape), |reply, placed| {
            reply.matrix(placed.matrix);
            write_image(placed.image, reply);
        });
        let form = if offset == Point::ZERO {
            Form::Filled
        } else {
            Form::Swept(offset)
        };
        reply.paths(&self.shapes.paths(shape, form));
    }

    /// One of the artwork's fills: perhaps an image, whether it is radial, and its stops.
    pub fn fill(&self, index: u32, reply: &mut Reply) {
        let artwork = self.shapes.artwork();
        let fill = &artwork.fills[index as usize];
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

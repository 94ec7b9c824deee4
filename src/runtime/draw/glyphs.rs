//! Gathers the glyphs and bars of one text in one frame, and has them drawn into a list.

use super::passes::add_sprites;
use super::pixels::snapped;
use super::placement::LinePlacement;
#[cfg(feature = "render")]
use super::plain;
use super::plates::Plates;
use super::run::{BoxUse, PlacedRun, Purpose, RestingBoxes, Role};
use super::sprite::{Finish, Sprite, SpriteLook};
use super::sprite_writer::SpriteWriter;
use super::weights::blend_weights;
use super::wipe::Wipe;
use super::word_mark::add_word_mark;
use super::{DrawList, Shape, Shapes, ink_of};
use crate::runtime::{Channel, Frame, Matrix, Point, Rect, is_right_to_left};

/// Keep one from frame to frame: it then allocates nothing.
#[derive(Debug, Default)]
pub(super) struct GlyphGatherer {
    line: LinePlacement,
    sprites: Vec<Sprite>,
    bars: Vec<Sprite>,
    plates: Plates,
    boxes: RestingBoxes,
    /// Whether the frame uses a mask, or a channel that a [`Finish`] holds.
    has_finishes: bool,
    /// Whether its glyphs at most move, turn, grow and fade.
    has_plain_looks: bool,
}

impl GlyphGatherer {
    pub fn add(&mut self, list: &mut DrawList, placed: PlacedRun<'_>) {
        let PlacedRun { run, frame, .. } = placed;
        if frame.glyphs().is_empty() {
            return;
        }
        self.start(frame);
        #[cfg(feature = "render")]
        if let Purpose::Picture(size) = placed.purpose
            && self.has_plain_looks
            && plain::is_plain(placed, list.shapes())
        {
            plain::add_plain_text(list, placed, &mut self.line, size);
            return;
        }
        let shapes = list.shapes();
        let has_bars = run.may_have_paint(|paint| !paint.bars.is_empty());
        let has_plates = placed.role == Role::Ink && run.may_have_paint(|paint| !paint.plates.is_empty());
        for line in LinePlacement::lines_in(run.layout, frame) {
            self.line.place(&run.motion.glyphs, run.layout, frame, line);
            if let Some(alternates) = run.alternates {
                self.line.make_room(alternates, run.layout, frame);
            }
            for glyph in self.line.glyphs() {
                self.gather_glyph(placed, shapes, line, glyph);
            }
            if has_bars {
                self.gather_bars(placed, shapes, line);
            }
            if has_plates {
                self.plates.gather(placed, &self.line);
            }
        }
        self.add_bars(shapes, placed);
        blend_weights(&mut self.sprites, list.shapes_mut(), placed);
        if has_plates {
            self.plates.add_to(list, placed);
        }
        if placed.role == Role::Ink
            && let Some(mark) = &run.motion.word_mark
        {
            add_word_mark(list, placed, mark);
        }
        self.write(list, placed);
    }

    /// Adds only some glyphs, which are in order, of a text that has no bars, plates, mark or alternates.
    #[cfg(feature = "render")]
    pub fn add_glyphs(&mut self, list: &mut DrawList, placed: PlacedRun<'_>, mut glyphs: &[usize]) {
        let PlacedRun { run, frame, .. } = placed;
        self.start(frame);
        while let Some(&first) = glyphs.first() {
            let line = run.layout.line_of(first);
            self.line.place(&run.motion.glyphs, run.layout, frame, line);
            let count = glyphs.partition_point(|glyph| *glyph < self.line.glyphs().end);
            for &glyph in &glyphs[..count] {
                self.gather_glyph(placed, list.shapes(), line, glyph);
            }
            glyphs = &glyphs[count.max(1)..];
        }
        self.write(list, placed);
    }

    fn start(&mut self, frame: &Frame) {
        self.sprites.clear();
        self.boxes.clear();
        self.has_finishes = frame.has_masks() || frame.uses_any(Channel::Glow..=Channel::SweepColorA);
        self.has_plain_looks = !self.has_finishes && !frame.uses_any(Channel::ShadowOffsetX..=Channel::WipeSoftness);
    }

    #[inline(always)]
    fn gather_glyph(&mut self, placed: PlacedRun<'_>, shapes: &Shapes, line: usize, glyph: usize) {
        if let Some(sprite) = self.sprite_of(placed, shapes, line, glyph)
            && is_wanted(&sprite, shapes, placed)
        {
            self.sprites.push(sprite);
        }
    }

    fn write(&mut self, list: &mut DrawList, placed: PlacedRun<'_>) {
        let mut writer = SpriteWriter {
            list,
            placed,
            boxes: &mut self.boxes,
        };
        add_sprites(&mut writer, &self.sprites);
    }

    /// None for a glyph that is invisible.
    #[inline(always)]
    fn sprite_of(&mut self, placed: PlacedRun<'_>, shapes: &Shapes, line: usize, glyph: usize) -> Option<Sprite> {
        let PlacedRun { run, frame, .. } = placed;
        let values = frame.glyph(glyph);
        if values.fraction(Channel::Opacity) == 0.0 {
            return None;
        }
        let figure = match run.alternates {
            Some(alternates) => alternates.letter_in(frame, glyph)?.nearest_figure(frame, glyph),
            None => run.figures.at(glyph),
        };
        let shape = Shape::Letters { figure };
        let paint_index = run.paints.at(glyph);
        let paint = &run.artwork.paints[paint_index as usize];
        let cell = run.layout.cells[glyph];
        let look = if self.has_plain_looks {
            SpriteLook::plain(values.fraction(Channel::Opacity))
        } else {
            self.look_of(placed, shapes, glyph, shape)?
        };
        let mut matrix = self.line.matrix(run.layout, frame, glyph);
        if placed.to_output != Matrix::IDENTITY {
            matrix = placed.to_output.after(matrix);
        }
        if paint.pixel {
            let pen = Point::new(0.0, run.layout.lines[line].baseline - cell.y);
            matrix = snapped(matrix, pen, placed.view);
        }
        Some(Sprite {
            glyph: glyph as u32,
            bar: None,
            position: glyph as u32,
            shape,
            matrix,
            paint: paint_index,
            look,
        })
    }

    /// None for a glyph that is wiped away.
    fn look_of(&mut self, placed: PlacedRun<'_>, shapes: &Shapes, glyph: usize, shape: Shape) -> Option<SpriteLook> {
        let run = placed.run;
        let values = placed.frame.glyph(glyph);
        let cell = run.layout.cells[glyph];
        let ink = || ink_of(shapes.bounds(shape), run.paint_of(glyph), cell).unwrap_or_default();
        let band = |start: Channel| Wipe::of(values, start, ink, || is_right_to_left(run.layout.levels.at(glyph)));
        let wipe = band(Channel::WipeFrom);
        if wipe == Wipe::Nothing {
            return None;
        }
        let mut look = SpriteLook::new(values, wipe.band());
        if self.has_finishes {
            let mask_box = |unit| self.boxes.around(run, shapes, glyph, BoxUse::Mask(unit));
            look.finish = Finish::new(values, cell, values.mask().map(mask_box));
            look.set_sweep(band(Channel::SweepFrom), values.color(Channel::SweepColorA));
        }
        Some(look)
    }

    /// Each glyph carries its own part of an underline or strike, which spans its letter spacing too.
    fn gather_bars(&mut self, placed: PlacedRun<'_>, shapes: &Shapes, line: usize) {
        let run = placed.run;
        let baseline = run.layout.lines[line].baseline;
        for (place, position) in self.line.glyphs().enumerate() {
            let glyph = self.line.left_to_right()[place];
            let cell = run.layout.cells[glyph];
            let spacing = self.line.spacing(glyph);
            let width = cell.width + spacing.width;
            let bars = &run.paint_of(glyph).bars;
            if width > 0.0
                && !bars.is_empty()
                && let Some(sprite) = self.sprite_of(placed, shapes, line, glyph)
            {
                for (index, bar) in (0..).zip(bars) {
                    let top = baseline - cell.y + bar.top;
                    self.bars.push(Sprite {
                        bar: Some(index),
                        position: position as u32,
                        shape: Shape::Rect(Rect::new(-spacing.on_left, top, width, bar.thickness)),
                        ..sprite
                    });
                }
            }
        }
    }

    /// Moves the gathered bars to the end of the sprites.
    fn add_bars(&mut self, shapes: &Shapes, placed: PlacedRun<'_>) {
        self.bars.sort_unstable_by_key(|sprite| (sprite.bar, sprite.position));
        let mut bars = self.bars.iter().peekable();
        while let Some(&first) = bars.next() {
            let mut run = first;
            while placed.purpose != Purpose::Tracking
                && let Some(longer) = bars.peek().and_then(|next| run.joined_with(next, placed.run.artwork))
            {
                run = longer;
                bars.next();
            }
            if is_wanted(&run, shapes, placed) {
                self.sprites.push(run);
            }
        }
        self.bars.clear();
    }
}

#[inline(always)]
fn is_wanted(sprite: &Sprite, shapes: &Shapes, placed: PlacedRun<'_>) -> bool {
    match placed.purpose {
        Purpose::Picture(size) => sprite.is_in_sight(shapes, placed.to_output, size),
        Purpose::Placing | Purpose::Tracking => shapes.bounds(sprite.shape).is_some(),
    }
}

//! Plates: the boxes behind words, lines and texts.

use super::bent::bent_box;
use super::contours::rounded;
use super::pixels::{pixelated, snapped};
use super::placement::LinePlacement;
use super::run::{PlacedRun, Purpose};
use super::sprite_writer::with_coloring;
use super::wipe::Wipe;
use super::{Draw, DrawKey, DrawList, Form, Group, Overlap, Pass, PlacedFill, Shape};
use crate::runtime::{Bounds, Channel, Color, Matrix, PaintPlate, Point, Segment, TextUnit};

/// The plates of two lines touch if they are nearer than this many pixels.
const TOUCHING: f32 = 0.5;

/// The plates of one text in one frame. Keep one from frame to frame, for its memory.
#[derive(Debug, Default)]
pub(super) struct Plates {
    /// A paint's first plates, and those that lie over them; each from the top line down.
    layers: [Vec<PlateBox>; 2],
}

/// Neighbouring glyphs with one plate.
#[derive(Clone, Copy, Debug)]
struct PlateBox {
    plate: PaintPlate,
    is_pixel: bool,
    /// The first from the left, whether or not it is revealed.
    first_glyph: usize,
    /// Of those that are revealed and no white space.
    cells: Option<Bounds>,
    count: f32,
    translation_sum: Point,
    opacity: f32,
}

impl Plates {
    pub fn gather(&mut self, placed: PlacedRun<'_>, line: &LinePlacement) {
        let run = placed.run;
        let words = &run.motion.glyphs.words;
        for (layer, boxes) in self.layers.iter_mut().enumerate() {
            let mut before: Option<usize> = None;
            for &glyph in line.left_to_right() {
                let paint = run.paint_of(glyph);
                let Some(plate) = paint.plates.get(layer) else {
                    before = None;
                    continue;
                };
                let is_same_unit = match plate.unit {
                    TextUnit::Glyph => false,
                    TextUnit::Word => before.is_some_and(|before| words[before] == words[glyph]),
                    TextUnit::Line => before.is_some(),
                    // On a path, each line has its own bend.
                    TextUnit::Text => before.is_some() || run.layout.path.is_none(),
                };
                before = Some(glyph);
                let own = PlateBox::of_glyph(placed, line, glyph, *plate);
                match boxes.last_mut() {
                    Some(last) if is_same_unit && last.plate == *plate => last.absorb(own),
                    _ => boxes.push(own),
                }
            }
        }
    }

    /// Draws what has been gathered, and forgets it.
    pub fn add_to(&mut self, list: &mut DrawList, placed: PlacedRun<'_>) {
        for (layer, boxes) in (0..).zip(&mut self.layers) {
            boxes.retain(|plate| plate.bounds().is_some());
            if boxes.is_empty() {
                continue;
            }
            let may_join = placed.purpose != Purpose::Tracking && placed.run.layout.path.is_none();
            let even = Group {
                overlap: Overlap::Replace,
                ..Group::PLAIN
            };
            list.push_group(even, |list| {
                for pass in [Pass::PlateOutline, Pass::Plate] {
                    for joined in boxes.chunk_by(|upper, lower| may_join && upper.joins(lower)) {
                        let key = DrawKey {
                            layer,
                            ..DrawKey::of_glyph(pass, joined[0].first_glyph as u32)
                        };
                        add_plate(list, placed, key, joined);
                    }
                }
            });
            boxes.clear();
        }
    }
}

impl PlateBox {
    fn of_glyph(placed: PlacedRun<'_>, line: &LinePlacement, glyph: usize, plate: PaintPlate) -> Self {
        let PlacedRun { run, frame, .. } = placed;
        let mut own = Self {
            plate,
            is_pixel: run.paint_of(glyph).pixel,
            first_glyph: glyph,
            cells: None,
            count: 0.0,
            translation_sum: Point::ZERO,
            opacity: 0.0,
        };
        let values = frame.glyph(glyph);
        let is_wiped_away = Wipe::of(values, Channel::WipeFrom, Bounds::default, || false) == Wipe::Nothing;
        let opacity = if is_wiped_away {
            0.0
        } else {
            values.fraction(Channel::Opacity)
        };
        // A glyph that waits in sight for its intro is revealed as far as its plate goes.
        let is_revealed = opacity > 0.0 || frame.is_revealed(glyph, run.motion.revealed.at(glyph));
        if is_revealed && !run.is_whitespace(glyph) {
            let shift = Point::new(line.spacing(glyph).shift, 0.0);
            own.cells = Some(run.layout.cells[glyph].bounds().moved(shift));
            own.count = 1.0;
            // A glyph under a mask moves within its box, so the plate stays.
            if values.mask().is_none() {
                own.translation_sum = values.point(Channel::TranslationX, Channel::TranslationY);
            }
            own.opacity = opacity * values.fraction(Channel::PlateOpacity);
        }
        own
    }

    fn absorb(&mut self, other: Self) {
        self.cells = self.cells.into_iter().chain(other.cells).reduce(Bounds::union);
        self.count += other.count;
        self.translation_sum = self.translation_sum + other.translation_sum;
        self.opacity = self.opacity.max(other.opacity);
    }

    /// In the layout. None if nothing of it shows.
    fn bounds(&self) -> Option<Bounds> {
        let translation = self.translation_sum * (1.0 / self.count);
        let bounds = self.cells?.padded(self.plate.padding).moved(translation);
        (self.opacity > 0.0 && bounds.width() > 0.0 && bounds.height() > 0.0).then_some(bounds)
    }

    /// Whether the plate of a later line touches this one from below.
    fn joins(&self, lower: &Self) -> bool {
        let (Some(own), Some(other)) = (self.bounds(), lower.bounds()) else {
            return false;
        };
        self.plate == lower.plate
            && self.plate.unit == TextUnit::Line
            && own.top < other.top
            && own.bottom < other.bottom
            && other.top < own.bottom + TOUCHING
            && own.left < other.right
            && other.left < own.right
    }
}

/// Adds one plate or its outline, as the key says. `joined` are its lines from the top down.
fn add_plate(list: &mut DrawList, placed: PlacedRun<'_>, key: DrawKey, joined: &[PlateBox]) {
    let plate = joined[0].plate;
    let (grow, color, fill) = match (key.pass, plate.outline) {
        (Pass::Plate, _) => (0.0, plate.color, plate.fill),
        (_, Some(outline)) => (outline.width, outline.color, outline.fill),
        (_, None) => return,
    };
    let lines: Vec<Bounds> = joined.iter().filter_map(PlateBox::bounds).collect();
    let layout = placed.run.layout;
    let shape = match (&layout.path, &lines[..]) {
        (Some(_), _) if placed.purpose == Purpose::Tracking => return,
        (Some(path), _) => {
            let glyph = joined[0].first_glyph;
            let travel = placed.frame.glyph(glyph).get(Channel::PathOffset);
            let outline = bent_box(lines[0], plate.radius, path, layout.line_of(glyph), travel);
            list.shapes_mut().make(outline)
        }
        (None, [only]) => Shape::Rect(only.to_rect()),
        (None, _) => list.shapes_mut().make(joined_outline(&lines, plate.radius)),
    };
    let mut whole = lines.iter().copied().fold(lines[0], Bounds::union);
    if layout.path.is_some() {
        whole = list.shapes().bounds(shape).unwrap_or(whole);
    }
    let mut draw = Draw {
        form: Form::Rounded(plate.radius),
        grow,
        opacity: joined.iter().fold(0.0, |most, line| most.max(line.opacity)),
        ..Draw::solid(key, shape, placed.to_output, Color::WHITE)
    };
    if joined[0].is_pixel && placed.purpose != Purpose::Tracking {
        draw.matrix = snapped(draw.matrix, Point::new(whole.left, whole.top), placed.view);
        let to_canvas = placed.view.inverse().unwrap_or(Matrix::IDENTITY).after(draw.matrix);
        draw = pixelated(draw, list.shapes_mut(), to_canvas);
    }
    let fill = fill.map(|fill| PlacedFill::over(whole.grown(grow), fill, placed.run.artwork));
    let colored = with_coloring(list, draw, color, fill, Color::TRANSPARENT, None);
    list.push(colored);
}

/// The outline of boxes that each touch the next, and whose tops and bottoms both go down.
fn joined_outline(lines: &[Bounds], radius: f32) -> Vec<Segment> {
    let mut right_side = Vec::new();
    let mut left_side = Vec::new();
    // The boxes that the level `y` crosses are `first..end`.
    let mut first = 0;
    let mut end = 1;
    let mut y = lines[0].top;
    while first < lines.len() {
        let crossed = lines[first..end].iter().copied().fold(lines[first], Bounds::union);
        let next_top = lines.get(end).map_or(f32::INFINITY, |next| next.top);
        let is_bridged = first + 1 == end && end < lines.len();
        let until = if next_top <= lines[first].bottom || is_bridged {
            end += 1;
            next_top
        } else {
            first += 1;
            lines[first - 1].bottom
        };
        if until > y {
            extend_side(&mut right_side, crossed.right, y, until);
            extend_side(&mut left_side, crossed.left, y, until);
            y = until;
        }
    }
    right_side.extend(left_side.iter().rev());
    rounded(&right_side, radius)
}

/// Adds an upright stretch to one side of an outline, with no corner where it runs straight on.
fn extend_side(side: &mut Vec<Point>, x: f32, top: f32, bottom: f32) {
    match side.last_mut() {
        Some(last) if (last.x - x).abs() < TOUCHING => last.y = bottom,
        _ => side.extend([Point::new(x, top), Point::new(x, bottom)]),
    }
}

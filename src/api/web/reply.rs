//! The list of numbers that an answer is written into.

use crate::runtime::draw::{Band, Brush, Draw, Form, Shading, ShadingSource, Shape, Shapes};
use crate::runtime::{Event, EventKind, Matrix, Segment};

/// Its first number is how many follow.
#[derive(Default)]
pub(super) struct Reply(Vec<f64>);

/// The numbers by which the page knows the kinds of [`Shape`].
pub(super) const LETTERS: u8 = 0;
const PIECE: u8 = 1;
/// A shape of this frame alone, whose steps follow.
const PASSING: u8 = 2;

impl Reply {
    /// Starts afresh.
    pub fn start(&mut self, outcome: u8) {
        self.0.clear();
        self.numbers([0, outcome]);
    }

    pub fn finish(&mut self) -> &[f64] {
        self.0[0] = (self.0.len() - 1) as f64;
        &self.0
    }

    pub fn number(&mut self, number: impl Into<f64>) {
        self.0.push(number.into());
    }

    pub fn numbers<T: Into<f64>>(&mut self, numbers: impl IntoIterator<Item = T>) {
        self.0.extend(numbers.into_iter().map(Into::into));
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as f64);
    }

    /// How many code points it has, and then each.
    pub fn text(&mut self, text: &str) {
        self.count(text.chars().count());
        self.numbers(text.chars().map(u32::from));
    }

    /// How many there are, and then the bytes, four to a number.
    #[cfg(feature = "web-baker")]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        for chunk in bytes.chunks(4) {
            let mut word = [0; 4];
            word[..chunk.len()].copy_from_slice(chunk);
            self.number(u32::from_le_bytes(word));
        }
    }

    #[cfg(any(feature = "web-baker", feature = "web-tables"))]
    pub fn problems(&mut self, problems: &[crate::runtime::Problem]) {
        for problem in problems {
            self.text(&problem.to_string());
        }
    }

    /// Writes each event that it is given. It has one type for all callers, which keeps the module small.
    pub fn events(&mut self) -> impl FnMut(Event<'_>) {
        |event| self.event(event)
    }

    /// Its time, its name in a page, and what its kind adds.
    fn event(&mut self, event: Event<'_>) {
        self.number(event.time);
        match event.kind {
            EventKind::Glyph { index, text } => {
                self.text("glyph");
                self.count(index);
                self.text(text);
                self.numbers([event.is_space(), event.is_skipped()]);
            }
            EventKind::Marker(name) => {
                self.text("marker");
                self.text(name);
                self.count(event.attributes().count());
                for (name, value) in event.attributes() {
                    self.text(name);
                    self.text(value);
                }
            }
            EventKind::StageChanged(stage) => {
                self.text("stagechanged");
                self.number(stage as u8);
            }
            EventKind::Sound { name, pitch, volume } => {
                self.text("sound");
                self.text(name);
                self.numbers([pitch, volume]);
            }
            EventKind::Waiting => self.text("waiting"),
            EventKind::Settled => self.text("settled"),
            EventKind::LoopRestarted => self.text("looprestarted"),
            EventKind::Complete => self.text("complete"),
            EventKind::Prompt => self.text("prompt"),
        }
    }

    /// Whether there is a value, and then what `write` makes of it.
    pub fn optional<T>(&mut self, value: Option<T>, write: impl FnOnce(&mut Self, T)) {
        self.number(value.is_some());
        if let Some(value) = value {
            write(self, value);
        }
    }

    /// The number of steps, and then each. But for a move, a step is known by how many points it has.
    pub fn paths(&mut self, paths: &[Vec<Segment>]) {
        self.count(paths.iter().map(Vec::len).sum());
        for segment in paths.iter().flatten() {
            let (verb, points) = segment.verb_and_points();
            self.number(verb);
            self.numbers(points.flat_map(|point| point.to_array()));
        }
    }

    pub fn band(&mut self, band: Band) {
        self.numbers([band.axis.x, band.axis.y, band.from, band.to, band.softness]);
    }

    pub fn shading(&mut self, shading: &Shading) {
        self.number(matches!(shading.source, ShadingSource::Fill(_)));
        match shading.source {
            ShadingSource::Color(color) => self.numbers(color.to_array()),
            ShadingSource::Fill(fill) => {
                self.number(fill.index);
                self.matrix(fill.matrix);
            }
        }
        self.numbers(shading.tint.to_array());
        self.optional(shading.sweep, |reply, sweep| {
            reply.band(sweep.band);
            reply.numbers(sweep.color.to_array());
        });
    }

    pub fn matrix(&mut self, matrix: Matrix) {
        self.numbers(matrix.to_array());
    }

    pub fn brush(&mut self, brush: Brush) {
        self.number(matches!(brush, Brush::Multiply(_)));
        self.numbers(brush.color().to_array());
    }

    /// A shape that lasts is named, with the offset that it is swept along, and the page asks for its paths once.
    pub fn shape(&mut self, draw: &Draw, shapes: &Shapes) {
        let name = match draw.shape {
            Shape::Letters { figure } => Some([LETTERS.into(), figure, 0]),
            Shape::Piece { figure, piece } => Some([PIECE.into(), figure, piece]),
            Shape::Rect(_) | Shape::Made { .. } | Shape::Video { .. } => None,
        };
        match (name, draw.form) {
            (Some(name), Form::Filled) => {
                self.numbers(name);
                self.numbers([0.0; 2]);
            }
            (Some(name), Form::Swept(offset)) => {
                self.numbers(name);
                self.numbers(offset.to_array());
            }
            _ => {
                self.number(PASSING);
                self.number(draw.form.is_line());
                self.paths(&shapes.paths(draw.shape, draw.form));
            }
        }
    }
}

//! A length in a style, in pixels or in ems.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::reader::{Reader, expected};
use crate::runtime::{Point, Problem, limits};

/// No length comes to more pixels than this, whatever the size of the text.
const LONGEST: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Length {
    Pixels(f64),
    /// Times the size of the text that it is used on.
    Ems(f64),
}

impl Length {
    pub const ZERO: Self = Self::Pixels(0.0);

    /// In pixels, where an em is `size`.
    pub fn at(self, size: f32) -> f32 {
        match self {
            Self::Pixels(pixels) => pixels as f32,
            Self::Ems(ems) => (ems as f32 * size).clamp(-LONGEST, LONGEST),
        }
    }

    /// As the size of a text inside one of `size`.
    pub fn as_size(self, size: f32) -> f32 {
        self.at(size).clamp(0.01, limits::SIDE.most as f32)
    }

    /// An x and a y in pixels, where an em is `size`.
    pub fn point_at(pair: [Self; 2], size: f32) -> Point {
        Point::from(pair.map(|length| length.at(size)))
    }
}

impl Default for Length {
    fn default() -> Self {
        Self::ZERO
    }
}

/// Fingerprints rest on the form of a length in pixels, which is that of a plain `f32`.
impl Serialize for Length {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Pixels(pixels) => (pixels as f32).serialize(serializer),
            Self::Ems(ems) => (f32::NAN, ems as f32).serialize(serializer),
        }
    }
}

impl Field for Length {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let text = value.as_str().unwrap_or_default().trim().to_ascii_lowercase();
        let mut number_before = |digits: &str| f64::read(&digits.trim().into(), reader);
        if let Some(digits) = text.strip_suffix("em") {
            number_before(digits).map(Self::Ems)
        } else if let Some(digits) = text.strip_suffix("px") {
            number_before(digits).map(Self::Pixels)
        } else if text.ends_with(|letter: char| letter == '%' || letter.is_alphabetic()) {
            Err(expected("a number of pixels, or ems as in \"0.5em\"", value))
        } else {
            f64::read(value, reader).map(Self::Pixels)
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Pixels(pixels) => pixels.write(),
            Self::Ems(ems) => format!("{ems}em").into(),
        }
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        let pattern = "^-?[0-9]*\\.?[0-9]+ ?(em|px)$";
        builder.ranged(json!({ "title": "length", "type": ["number", "string"], "pattern": pattern }))
    }

    fn version(&self) -> u32 {
        match self {
            Self::Pixels(_) => 1,
            Self::Ems(_) => 2,
        }
    }
}

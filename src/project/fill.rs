//! A gradient or an image in place of a colour, as a file writes it.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::reader::{Reader, error_here, expected, number_of};
use super::record::record;
use crate::runtime::{Color, FieldPath, Problem, ProblemKind, TextUnit, choice, limits};

choice! {
    pub(crate) enum GradientKind { Linear = "linear", Radial = "radial" }
}

record! {
    /// A gradient or an image, in place of a colour.
    struct FillFields, called "Fill" {
        /// Whether a gradient runs along a line, or out from the middle.
        kind as "type": GradientKind = GradientKind::Linear;
        /// The way that a linear gradient runs, in degrees as in CSS: 180 is downwards and 90 to the right.
        angle: f64 = 180.0, in -1e6..=1e6;
        /// A gradient's colours, each as [place, colour], with places that rise from 0 to 1.
        stops: Stops = Stops::default();
        /// One of the project's images, in place of a gradient.
        image: Option<String> = None;
        /// What it is stretched over: the ink of each letter, word or line, or of the whole text.
        span: TextUnit = TextUnit::Line;
    }
}

/// It has stops or an image. Every style inside the one that gives it shares it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StyleFill(pub Arc<FillFields>);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stops(pub Vec<Stop>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stop {
    pub place: f64,
    pub color: Color,
}

impl StyleFill {
    /// A gradient that runs downwards.
    pub fn between(top: Color, bottom: Color) -> Self {
        let stops = vec![
            Stop { place: 0.0, color: top },
            Stop {
                place: 1.0,
                color: bottom,
            },
        ];
        Self(Arc::new(FillFields {
            stops: Stops(stops),
            ..FillFields::default()
        }))
    }
}

/// The form that is hashed.
impl Serialize for StyleFill {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let FillFields {
            kind,
            angle,
            stops,
            image,
            span,
            ..
        } = &*self.0;
        let stops: Vec<(f64, Color)> = stops.0.iter().map(|stop| (stop.place, stop.color)).collect();
        (kind, angle, stops, image, span).serialize(serializer)
    }
}

impl Field for StyleFill {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        const EXAMPLE: &str = r##"{ "stops": [[0, "#fff3b0"], [1, "#c77700"]] } or { "image": "name" }"##;
        if !value.is_object() {
            return Err(expected(
                &format!("a fill such as {EXAMPLE} (one colour goes in \"color\")"),
                value,
            ));
        }
        let fields = FillFields::read(value, reader)?;
        match (fields.stops.0.is_empty(), &fields.image) {
            (true, None) => {
                let message = format!("this fill has no stops and no image; write it like {EXAMPLE}");
                Err(error_here(ProblemKind::MissingValue, message))
            }
            (false, Some(_)) => Err(error_here(
                ProblemKind::BadValue,
                "this fill has both stops and an image; keep one",
            )),
            _ => Ok(Self(Arc::new(fields))),
        }
    }

    fn write(&self) -> Value {
        self.0.write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        FillFields::schema(builder)
    }
}

impl Field for Stops {
    /// A bare colour lies where it would if all were spread evenly.
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let Some(written) = value.as_array().filter(|stops| stops.len() >= 2) else {
            return Err(expected(
                r##"two stops or more, such as [[0, "#fff"], [1, "#f80"]]"##,
                value,
            ));
        };
        limits::STOPS
            .check(written.len() as u64)
            .map_err(|error| error.at(FieldPath::default()))?;
        let mut stops: Vec<Stop> = Vec::new();
        for (index, stop) in written.iter().enumerate() {
            let even_place = index as f64 / (written.len() - 1) as f64;
            let earliest = stops.last().map_or(0.0, |before| before.place);
            stops.push(reader.in_item(index, |reader| read_stop(stop, even_place, earliest, reader))?);
        }
        Ok(Self(stops))
    }

    fn write(&self) -> Value {
        self.0
            .iter()
            .map(|stop| json!([stop.place.write(), stop.color.write()]))
            .collect()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        let place = json!({ "type": "number", "minimum": 0, "maximum": 1 });
        let pair =
            json!({ "type": "array", "prefixItems": [place, Color::schema(builder)], "minItems": 2, "maxItems": 2 });
        let stop = json!({ "title": "stop", "anyOf": [pair, { "type": "string" }] });
        json!({ "type": "array", "items": stop, "minItems": 2, "maxItems": limits::STOPS.most })
    }
}

fn read_stop(value: &Value, even_place: f64, earliest: f64, reader: &mut Reader) -> Result<Stop, Problem> {
    if value.is_string() {
        let color = Color::read(value, reader)?;
        return Ok(Stop {
            place: even_place.max(earliest),
            color,
        });
    }
    let pair = value.as_array().map_or(&[][..], Vec::as_slice);
    let (Some(place), [_, color]) = (pair.first().and_then(place_of), pair) else {
        return Err(expected(r##"a stop as [place, colour], such as [0.5, "#f80"]"##, value));
    };
    if !(0.0..=1.0).contains(&place) {
        let message = format!("this stop's place is {place}; give one from 0 to 1, such as 0.5 for halfway");
        return Err(error_here(ProblemKind::BadValue, message));
    }
    if place < earliest {
        let message = format!("this stop at {place} follows one at {earliest}; put the stops in rising order");
        return Err(error_here(ProblemKind::BadValue, message));
    }
    let color = reader.in_item(1, |reader| Color::read(color, reader))?;
    Ok(Stop { place, color })
}

/// A number, or a percentage as CSS writes it.
fn place_of(value: &Value) -> Option<f64> {
    match value.as_str().and_then(|text| text.trim().strip_suffix('%')) {
        Some(percent) => Some(number_of(&percent.into())? / 100.0),
        None => number_of(value),
    }
}

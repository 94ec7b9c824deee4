//! The value of the style field `path`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::reader::{Reader, error_here, expected};
use crate::files::JsonLayout;
use crate::runtime::{Problem, ProblemKind, choice_index};

const FORMS: &str = "{ \"arc\": degrees }, { \"d\": \"an SVG path\" } or \"none\"";
const FIELDS: [&str; 2] = ["arc", "d"];

/// What a text is set along.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) enum StylePath {
    #[default]
    None,
    /// How many degrees of a circle the text covers. Above 0, it arches up.
    Arc(f64),
    /// The `d` of an SVG path, in pixels from the top left corner of the text's box.
    Svg(Arc<str>),
}

impl StylePath {
    pub const DEGREES: RangeInclusive<f64> = -360.0..=360.0;
}

impl Field for StylePath {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        if value
            .as_str()
            .is_some_and(|text| choice_index(&["none"], text).is_some())
        {
            return Ok(Self::None);
        }
        let fields = value.as_object().ok_or_else(|| expected(FORMS, value))?;
        let mut given = fields.iter().filter(|(_, value)| !value.is_null());
        let (name, own) = given.next().ok_or_else(|| expected(FORMS, value))?;
        if let Some((other, _)) = given.next() {
            let message = format!("it has both \"{name}\" and \"{other}\"; give only \"arc\" or only \"d\"");
            return Err(error_here(ProblemKind::BadValue, message));
        }
        reader.range = Self::DEGREES;
        match choice_index(&FIELDS, name).map(|index| FIELDS[index]) {
            Some("arc") => reader.in_field(name, |reader| f64::read(own, reader).map(Self::Arc)),
            Some(_) => reader.in_field(name, |reader| Ok(Self::Svg(String::read(own, reader)?.into()))),
            None => Err(expected(FORMS, value)),
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::None => json!("none"),
            Self::Arc(degrees) => json!({ "arc": degrees.write() }),
            Self::Svg(d) => json!({ "d": d }),
        }
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        builder.range = Self::DEGREES;
        let only = |name: &str, schema: Value| json!({ "type": "object", "properties": { name: schema }, "required": [name], "maxProperties": 1 });
        let arc = only("arc", f64::schema(builder));
        let outline = only("d", json!({ "type": "string" }));
        json!({ "anyOf": [{ "title": "path", "anyOf": [arc, outline] }, { "enum": ["none"] }] })
    }

    fn layout() -> JsonLayout {
        JsonLayout::OneLine
    }
}

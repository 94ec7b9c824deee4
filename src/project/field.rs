//! How each kind of value is read from JSON, written back and described in the schema.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::reader::{
    ANY_NUMBER, Reader, bool_of, describe, error_here, expected, not_one_of, number_of, past_limit, wanted_number,
};
use crate::files::JsonLayout;
use crate::runtime::{Channel, Choice, Color, Problem, ProblemKind};

/// Every whole number up to this has an exact `f64`.
pub(super) const LARGEST_WHOLE: f64 = 9e15;

/// A value that a project file can hold.
pub(crate) trait Field: Sized {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem>;

    fn write(&self) -> Value;

    /// Its JSON Schema.
    fn schema(builder: &mut SchemaBuilder) -> Value;

    /// How a save spreads it over lines.
    fn layout() -> JsonLayout {
        JsonLayout::Lines
    }

    /// The oldest version of the format that can hold it.
    fn version(&self) -> u32 {
        1
    }

    /// The same, for one of several values that may name each other. `find` looks one up.
    fn version_among<'a>(&'a self, _find: impl Fn(&str) -> Option<&'a Self>) -> u32 {
        self.version()
    }
}

pub(crate) struct SchemaBuilder {
    /// Records add themselves here.
    pub definitions: Map<String, Value>,
    /// What a number in the current field may be.
    pub range: RangeInclusive<f64>,
}

impl SchemaBuilder {
    pub fn new() -> Self {
        Self {
            definitions: Map::new(),
            range: ANY_NUMBER,
        }
    }

    /// Adds a definition, and returns a reference to it.
    pub fn define(&mut self, name: &str, schema: Value) -> Value {
        self.definitions.insert(name.to_owned(), schema);
        json!({ "$ref": format!("#/$defs/{name}") })
    }

    /// `schema` with the current range, if the field has one of its own.
    pub fn ranged(&self, mut schema: Value) -> Value {
        if self.range != ANY_NUMBER {
            schema["minimum"] = number_value(*self.range.start());
            schema["maximum"] = number_value(*self.range.end());
        }
        schema
    }

    /// One number or length, or a list of up to `most` of them.
    pub fn one_or_several<T: Field>(&mut self, most: usize) -> Value {
        let one = T::schema(self);
        self.ranged(json!({ "anyOf": [one, { "type": "array", "items": one, "maxItems": most }] }))
    }
}

/// The version that a file with all of `items` in it needs.
pub(super) fn version_of_all<'a, T: Field + 'a>(items: impl IntoIterator<Item = &'a T>) -> u32 {
    items.into_iter().map(T::version).fold(1, u32::max)
}

/// The version that a file which names all of `channels` needs.
pub(super) fn version_of_channels<'a>(channels: impl IntoIterator<Item = &'a Channel>) -> u32 {
    let are_all_old = channels.into_iter().all(|channel| channel.is_in_version_1());
    if are_all_old { 1 } else { 2 }
}

/// Whole numbers are written with no fraction.
pub(crate) fn number_value(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < LARGEST_WHOLE {
        json!(number as i64)
    } else {
        json!(number)
    }
}

/// By way of text, so that 0.1 does not become 0.10000000149.
pub(super) fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

impl Field for f64 {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let Some(number) = number_of(value) else {
            return Err(match past_limit(value, *reader.range.end()) {
                Some(message) if value.is_string() => error_here(ProblemKind::BadValue, message),
                _ => expected(wanted_number(value, "a number"), value),
            });
        };
        if number < *reader.range.start() {
            return Err(expected(&format!("at least {}", reader.range.start()), value));
        }
        if number > *reader.range.end() {
            let message = format!(
                "{} is over the limit of {}; lower it",
                describe(value),
                reader.range.end()
            );
            return Err(error_here(ProblemKind::BadValue, message));
        }
        Ok(number)
    }

    fn write(&self) -> Value {
        number_value(*self)
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        builder.ranged(json!({ "type": "number" }))
    }
}

macro_rules! whole_number_field {
    ($whole:ty) => {
        impl Field for $whole {
            fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
                let number = f64::read(value, reader)?;
                let whole = number as Self;
                if whole as f64 != number {
                    return Err(expected("a whole number", value));
                }
                Ok(whole)
            }

            fn write(&self) -> Value {
                json!(self)
            }

            fn schema(builder: &mut SchemaBuilder) -> Value {
                builder.ranged(json!({ "type": "integer" }))
            }
        }
    };
}
whole_number_field!(u32);
whole_number_field!(i64);

impl Field for bool {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        bool_of(value).ok_or_else(|| expected("true or false", value))
    }

    fn write(&self) -> Value {
        json!(self)
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({ "type": "boolean" })
    }
}

impl Field for String {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        match value {
            Value::String(text) => Ok(text.clone()),
            Value::Number(number) => Ok(number.to_string()),
            other => Err(expected("text in quotes", other)),
        }
    }

    fn write(&self) -> Value {
        json!(self)
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({ "type": ["string", "number"] })
    }
}

impl Field for Value {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        Ok(value.clone())
    }

    fn write(&self) -> Value {
        self.clone()
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({})
    }
}

pub(super) fn unknown_choice(value: &Value, names: &[&str]) -> Problem {
    error_here(ProblemKind::BadValue, not_one_of(value, names))
}

impl<T: Choice> Field for T {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        let found = value.as_str().and_then(T::from_name);
        found.ok_or_else(|| unknown_choice(value, T::NAMES))
    }

    fn write(&self) -> Value {
        json!(self.name())
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({ "enum": T::NAMES })
    }
}

fn color_of(value: &Value) -> Option<Color> {
    if let Value::String(text) = value {
        return Color::parse(text);
    }
    let mut parts = Vec::new();
    for part in value.as_array()? {
        parts.push(number_of(part).filter(|part| (0.0..=1.0).contains(part))? as f32);
    }
    match parts[..] {
        [red, green, blue] => Some(Color::new(red, green, blue, 1.0)),
        [red, green, blue, alpha] => Some(Color::new(red, green, blue, alpha)),
        _ => None,
    }
}

impl Field for Color {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        color_of(value).ok_or_else(|| expected(&format!("a colour ({})", Self::FORMS), value))
    }

    fn write(&self) -> Value {
        let has_exact_hex = Self::from_rgba8(self.to_rgba8()) == *self;
        if has_exact_hex {
            json!(self.to_hex())
        } else {
            self.to_array().map(widened).to_vec().write()
        }
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        let part = json!({ "type": "number", "minimum": 0, "maximum": 1 });
        let parts = json!({ "type": "array", "items": part, "minItems": 3, "maxItems": 4 });
        json!({ "title": "colour", "anyOf": [{ "type": "string" }, parts] })
    }
}

impl<T: Field + Copy> Field for [T; 2] {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        match Vec::<T>::read(value, reader)?[..] {
            [both] => Ok([both; 2]),
            [x, y] => Ok([x, y]),
            _ => Err(expected("[x, y]", value)),
        }
    }

    fn write(&self) -> Value {
        self.to_vec().write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        builder.one_or_several::<T>(2)
    }

    fn version(&self) -> u32 {
        version_of_all(self)
    }
}

impl<T: Field> Field for Option<T> {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        T::read(value, reader).map(Some)
    }

    fn write(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::write)
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        T::schema(builder)
    }

    fn layout() -> JsonLayout {
        T::layout()
    }

    fn version(&self) -> u32 {
        version_of_all(self)
    }
}

impl<T: Field> Field for Vec<T> {
    /// A lone item reads as a list of one.
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let Value::Array(written) = value else {
            return Ok(vec![T::read(value, reader)?]);
        };
        let mut items = Vec::new();
        for (index, item) in written.iter().enumerate() {
            items.push(reader.in_item(index, |reader| T::read(item, reader))?);
        }
        Ok(items)
    }

    fn write(&self) -> Value {
        self.iter().map(T::write).collect()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        json!({ "type": "array", "items": T::schema(builder) })
    }

    fn layout() -> JsonLayout {
        JsonLayout::Members(|_| T::layout())
    }

    fn version(&self) -> u32 {
        version_of_all(self)
    }
}

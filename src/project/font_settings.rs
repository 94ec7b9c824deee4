//! The values of the style fields `axes` and `features`.

use std::fmt;

use serde::Serialize;
use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::reader::{Reader, describe, error_here, expected};
use crate::files::JsonLayout;
use crate::runtime::{Problem, ProblemKind};

/// No font has more axes or features than this, and each style holds a copy of its list.
const MOST_SETTINGS: usize = 256;

/// The four letters by which a font names an axis or a feature. Their case matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub(crate) struct FontTag(pub [u8; 4]);

/// Values for a variable font's axes, in the order of their tags.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Axes(pub Vec<(FontTag, f64)>);

/// OpenType features, as they are written. A later one overrules an earlier.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Features(pub Vec<FontFeature>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct FontFeature {
    pub tag: FontTag,
    /// 0 is off and 1 on. More chooses among a letter's alternates.
    pub value: u16,
}

impl FontTag {
    pub const WEIGHT: Self = Self(*b"wght");

    fn parse(text: &str) -> Option<Self> {
        let letters: [u8; 4] = text.as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_alphanumeric).then_some(Self(letters))
    }
}

impl fmt::Display for FontTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl Axes {
    pub fn get(&self, tag: FontTag) -> Option<f64> {
        self.0.iter().find(|(own, _)| *own == tag).map(|(_, value)| *value)
    }

    /// With no value, the axis is left to the font.
    pub fn set(&mut self, tag: FontTag, value: Option<f64>) {
        self.0.retain(|(own, _)| *own != tag);
        self.0.extend(value.map(|value| (tag, value)));
        self.0.sort_by_key(|(tag, _)| *tag);
    }
}

fn check_count(count: usize) -> Result<(), Problem> {
    if count <= MOST_SETTINGS {
        return Ok(());
    }
    let message = format!("{count} are over the limit of {MOST_SETTINGS}; keep only those that the font has");
    Err(error_here(ProblemKind::OverLimit, message))
}

fn not_an_axis(name: &str) -> Problem {
    let mend = match name.to_ascii_lowercase().as_str() {
        "weight" => "write \"wght\"",
        "width" => "write \"wdth\"",
        "slant" => "write \"slnt\"",
        "italic" => "write \"ital\"",
        "grade" => "write \"GRAD\"",
        _ => "give its four letters, such as \"wdth\" or \"opsz\"",
    };
    let message = format!("{} is not the tag of an axis; {mend}", describe(&name.into()));
    error_here(ProblemKind::BadValue, message)
}

impl Field for Axes {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let Value::Object(written) = value else {
            return Err(expected("axes with their values, such as { \"wdth\": 80 }", value));
        };
        check_count(written.len())?;
        let mut axes = Self::default();
        for (name, value) in written {
            reader.in_field(name, |reader| {
                let tag = FontTag::parse(name).ok_or_else(|| not_an_axis(name))?;
                axes.set(tag, Some(f64::read(value, reader)?));
                Ok(())
            })?;
        }
        Ok(axes)
    }

    fn write(&self) -> Value {
        Value::Object(
            self.0
                .iter()
                .map(|(tag, value)| (tag.to_string(), value.write()))
                .collect(),
        )
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        json!({
            "type": "object",
            "propertyNames": { "pattern": "^[A-Za-z0-9]{4}$" },
            "additionalProperties": f64::schema(builder),
        })
    }

    fn layout() -> JsonLayout {
        JsonLayout::OneLine
    }
}

impl FontFeature {
    /// From `tnum`, `-kern` or `salt=2`.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (name, value) = match (text.strip_prefix('-'), text.split_once('=')) {
            (Some(name), _) => (name, 0),
            (None, Some((name, value))) => (name.trim_end(), value.trim_start().parse().ok()?),
            (None, None) => (text.strip_prefix('+').unwrap_or(text), 1),
        };
        let tag = FontTag::parse(name)?;
        Some(Self { tag, value })
    }
}

impl fmt::Display for FontFeature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            0 => write!(f, "-{}", self.tag),
            1 => write!(f, "{}", self.tag),
            value => write!(f, "{}={value}", self.tag),
        }
    }
}

impl Field for FontFeature {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        value.as_str().and_then(Self::parse).ok_or_else(|| {
            let message = format!(
                "{} is not the tag of a feature; give its four letters, such as \"tnum\", or \"-kern\" to switch one \
                 off, or \"salt=2\" to choose an alternate",
                describe(value)
            );
            error_here(ProblemKind::BadValue, message)
        })
    }

    fn write(&self) -> Value {
        json!(self.to_string())
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({ "type": "string", "pattern": "^[-+]?[A-Za-z0-9]{4}(=[0-9]+)?$" })
    }
}

impl Field for Features {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let features = Vec::read(value, reader)?;
        check_count(features.len())?;
        Ok(Self(features))
    }

    fn write(&self) -> Value {
        self.0.write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        Vec::<FontFeature>::schema(builder)
    }

    fn layout() -> JsonLayout {
        JsonLayout::OneLine
    }
}

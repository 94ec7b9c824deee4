//! A graph node as a file stores it: a type and named inputs. `node_types` says what each type takes.

use serde_json::{Map, Value, json};

use super::Named;
use super::field::{Field, SchemaBuilder, version_of_channels};
use super::node_types::{self, InputKind};
use super::reader::{ANY_NUMBER, Reader, has_field};
use super::record::{missing_field, record};
use crate::files::JsonLayout;
use crate::runtime::{Problem, choice_index};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    /// The name of its type, in lower case.
    pub kind: String,
    /// By name, in lower case. One that is left out has its default.
    pub inputs: Named<Input>,
    /// Its place on the editor's canvas.
    pub pos: Option<[f64; 2]>,
    /// A muted modifier passes its input on, a muted layer is left out and a muted `bake` makes no stage.
    pub muted: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Literal(Value),
    Link(Link),
    /// A factory's layers, bottom first.
    Links(Vec<Link>),
}

record! {
    /// A wire from another node.
    struct Link {
        /// That node's name.
        from: String = String::new(), required true;
        /// Which of its outputs, where it has several.
        pin: Option<String> = None;
    }
}

impl Input {
    pub fn links(&self) -> &[Link] {
        match self {
            Self::Literal(_) => &[],
            Self::Link(link) => std::slice::from_ref(link),
            Self::Links(links) => links,
        }
    }
}

impl Field for Input {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let is_link = |value: &Value| has_field(value, "from");
        match value {
            Value::Array(items) if items.iter().all(is_link) => Vec::read(value, reader).map(Self::Links),
            _ if is_link(value) => Link::read(value, reader).map(Self::Link),
            _ => Ok(Self::Literal(value.clone())),
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Literal(value) => value.clone(),
            Self::Link(link) => link.write(),
            Self::Links(links) => links.write(),
        }
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        json!({ "anyOf": [{ "type": ["number", "boolean", "string", "array"] }, Link::schema(builder)] })
    }
}

impl Node {
    fn read_field(&mut self, name: &str, value: &Value, reader: &mut Reader) -> Result<(), Problem> {
        match name.to_lowercase().as_str() {
            "type" => self.kind = String::read(value, reader)?.trim().to_lowercase(),
            "pos" => self.pos = Field::read(value, reader)?,
            "muted" => self.muted = Field::read(value, reader)?,
            input => {
                self.inputs.insert(input.to_owned(), Input::read(value, reader)?);
            }
        }
        Ok(())
    }
}

impl Field for Node {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let mut node = Self::default();
        reader.range = ANY_NUMBER;
        for (name, value) in Named::<Value>::read(value, reader)?.iter() {
            if !value.is_null() {
                reader.in_field(name, |reader| node.read_field(name, value, reader))?;
            }
        }
        if node.kind.is_empty() {
            return Err(missing_field("type", &[]));
        }
        Ok(node)
    }

    fn write(&self) -> Value {
        let mut fields = Map::new();
        fields.insert("type".to_owned(), self.kind.write());
        for (name, input) in self.inputs.iter() {
            fields.insert(name.clone(), input.write());
        }
        if self.muted {
            fields.insert("muted".to_owned(), Value::Bool(true));
        }
        if let Some(pos) = self.pos {
            fields.insert("pos".to_owned(), pos.write());
        }
        Value::Object(fields)
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        builder.range = ANY_NUMBER;
        let type_names: Vec<&str> = node_types::all().map(|node_type| node_type.name).collect();
        let pos = <[f64; 2]>::schema(builder);
        let properties = json!({ "type": { "enum": type_names }, "muted": { "type": "boolean" }, "pos": pos });
        let input = Input::schema(builder);
        let schema =
            json!({ "type": "object", "required": ["type"], "properties": properties, "additionalProperties": input });
        builder.define("Node", schema)
    }

    fn layout() -> JsonLayout {
        JsonLayout::OneLine
    }

    /// A node may name a channel, as a tweak does.
    fn version(&self) -> u32 {
        let Some(node_type) = node_types::find(&self.kind) else {
            return 1;
        };
        let mut named = Vec::new();
        for input in node_type.inputs {
            if let InputKind::Property { .. } = input.kind
                && let Some(Input::Literal(Value::String(name))) = self.inputs.get(input.name)
            {
                named.extend(node_types::channels_named(name).unwrap_or_default());
            }
        }
        version_of_channels(&named).max(node_type.since)
    }

    /// A link may read an output that is newer than its node.
    fn version_among<'a>(&'a self, find: impl Fn(&str) -> Option<&'a Self>) -> u32 {
        let is_newer = |link: &Link| {
            let source = find(&link.from).and_then(|source| node_types::find(&source.kind));
            let pin = link.pin.as_deref().unwrap_or_default();
            source.is_some_and(|source| choice_index(source.newer_outputs, pin).is_some())
        };
        let mut links = self.inputs.values().flat_map(Input::links);
        self.version().max(if links.any(is_newer) { 2 } else { 1 })
    }
}

//! `kinetype schema`: the project's records, joined with the table of node types.

use serde_json::{Map, Value, json};

use crate::bake::nodes::{self, InputKind, InputSpec};
use crate::project::field::Field;
use crate::project::{Project, VERSION};

pub(super) fn project_schema() -> Value {
    let mut definitions = Map::new();
    Project::schema(&mut definitions);
    let mut root = definitions.shift_remove("Project").unwrap_or_default();
    root["properties"]["version"] =
        json!({ "type": "integer", "minimum": 1, "maximum": VERSION, "description": "The format's version." });

    let types = nodes::all().map(|node| {
        let inputs: Map<_, _> = node.inputs.iter().map(|input| (input.name.to_owned(), input_schema(input))).collect();
        json!({ "if": { "properties": { "type": { "const": node.name } } }, "then": { "description": node.about, "properties": inputs } })
    });
    definitions["Node"]["allOf"] = types.collect();
    definitions["Node"]["properties"]["type"] =
        json!({ "enum": nodes::all().map(|node| node.name).collect::<Vec<_>>() });
    root["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
    root["title"] = json!("Kinetype project");
    root["$defs"] = Value::Object(definitions);
    root
}

fn input_schema(input: &InputSpec) -> Value {
    let link = json!({ "$ref": "#/$defs/Link" });
    let mut schema = match input.kind {
        InputKind::Number(_) | InputKind::OptionalNumber | InputKind::Bool(_) => {
            json!({ "anyOf": [{ "type": ["number", "boolean"] }, link] })
        }
        InputKind::Any(_) | InputKind::Color(_) => {
            json!({ "anyOf": [{ "type": ["number", "boolean", "array", "string"] }, link] })
        }
        InputKind::Choice(names) => json!({ "enum": names }),
        InputKind::Property { .. } => json!({ "enum": ([nodes::property_names(), vec!["all"]].concat()) }),
        InputKind::Animation => json!({ "type": ["string", "integer"] }),
        InputKind::Variable | InputKind::Text => json!({ "type": "string" }),
        InputKind::Layer | InputKind::LayerOrFactory => link,
        InputKind::Layers => json!({ "type": "array", "items": link }),
    };
    schema["description"] = json!(input.about);
    schema
}

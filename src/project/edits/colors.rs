//! The colours that a project uses.

use indexmap::IndexSet;
use serde_json::Value;

use crate::markup::{Token, tokenize};
use crate::project::field::Field;
use crate::project::{Project, looks};
use crate::runtime::Color;

/// Each once, in the order of the project's file. Those of a bundled look come where it is named.
pub(crate) fn colors_in(project: &Project) -> Vec<Color> {
    let mut found = IndexSet::new();
    // The file's form is searched, so that a new field with a color needs nothing here.
    gather(&project.write(), "", &mut found);
    let visible = found.into_iter().filter(|[.., alpha]| *alpha > 0);
    visible.map(Color::from_rgba8).collect()
}

fn gather(value: &Value, field: &str, found: &mut IndexSet<[u8; 4]>) {
    match (field, value) {
        ("text", Value::String(text)) => gather_from_tags(text, found),
        ("translations", Value::Object(texts)) => texts.values().for_each(|text| gather(text, "text", found)),
        ("arguments" | "name", _) => {}
        ("look", Value::String(name)) => {
            if let Some(look) = looks::all().find(name) {
                gather(&look.write(), "", found);
            }
        }
        (_, Value::String(text)) if text.starts_with('#') || field == "color" => {
            found.extend(Color::parse(text).map(Color::to_rgba8));
        }
        (_, Value::Array(items)) => items.iter().for_each(|item| gather(item, "", found)),
        (_, Value::Object(fields)) => fields.iter().for_each(|(name, value)| gather(value, name, found)),
        _ => {}
    }
}

fn gather_from_tags(text: &str, found: &mut IndexSet<[u8; 4]>) {
    for token in tokenize(text) {
        let Token::Open(tag) = token else { continue };
        for attribute in &tag.attributes {
            // In the short form `<color=red>` the tag's name says what the value is.
            let field = if attribute.name.is_empty() {
                tag.name_in(text)
            } else {
                attribute.name_in(text)
            };
            gather(&text[attribute.value.clone()].into(), &field.to_lowercase(), found);
        }
    }
}

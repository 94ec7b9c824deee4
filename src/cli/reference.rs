//! Keeps the manual's reference tables true to the engine's own. `KINETYPE_WRITE_DOCS=1 cargo test` rewrites them.

use clap::{Arg, CommandFactory};
use indexmap::IndexMap;
use serde_json::Value;

use super::program::ProgramArguments;
use crate::markup::TAGS;
use crate::project::node_types::{self, Family, InputKind, NodeType};
use crate::project::presets;
use crate::project::schema::project_schema;
use crate::project::templates;
use crate::runtime::{Channel, ChannelUnit, Choice, Compose, Easing, Property};

const MARK: &str = "<!-- Generated from the engine's tables, to the end of the page. -->\n";

pub(super) fn assert_page_ends_with(page: &str, generated: &str) {
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let (prose, written) = text.split_once(MARK).unwrap();
    if std::env::var_os("KINETYPE_WRITE_DOCS").is_some() {
        std::fs::write(path, [prose, MARK, generated].concat()).unwrap();
    } else {
        assert!(
            written == generated,
            "docs/{page} is out of date; run KINETYPE_WRITE_DOCS=1 cargo test"
        );
    }
}

fn table<const COLUMNS: usize>(heads: [&str; COLUMNS], rows: Vec<[String; COLUMNS]>) -> String {
    let mut text = format!("\n| {} |\n| {} |\n", heads.join(" | "), ["---"; COLUMNS].join(" | "));
    for row in rows {
        text += &format!("| {} |\n", row.join(" | "));
    }
    text
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    Vec::from_iter(parts).join(separator)
}

fn quoted<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    joined(names.into_iter().map(|name| format!("`{}`", name.as_ref())), ", ")
}

fn property_row(property: Property) -> [String; 4] {
    let channels = || property.channels.iter().copied();
    let mut units: Vec<&str> = channels().map(unit_name).collect();
    units.dedup();
    let mut rules: Vec<&str> = channels().map(compose_name).collect();
    rules.dedup();
    let rests = joined(channels().map(|channel| channel.rest().to_string()), ", ");
    [
        quoted(channels().map(Channel::name)),
        units.join(", "),
        rests,
        rules.join(", "),
    ]
}

fn unit_name(channel: Channel) -> &'static str {
    match channel.unit() {
        ChannelUnit::Pixels => "pixels",
        ChannelUnit::Degrees => "degrees",
        ChannelUnit::Factor => "factor",
        ChannelUnit::Fraction => "fraction",
        ChannelUnit::FontWeight => "font weight",
    }
}

fn compose_name(channel: Channel) -> &'static str {
    match channel.compose() {
        Compose::Multiply => "multiply",
        Compose::Add => "add",
        Compose::Over | Compose::WithAlpha => "over",
        Compose::BandFrom => "the greater",
        Compose::BandTo => "the lesser",
        Compose::BandAngle | Compose::BandSoftness => "the innermost that cuts",
    }
}

fn what_input_takes(kind: InputKind) -> String {
    match kind {
        InputKind::Number(usual) | InputKind::Any(usual) => format!("{} ({usual})", kind.noun()),
        InputKind::Bool(usual) => format!("{} ({usual})", kind.noun()),
        InputKind::Color(usual) => format!("{} (`{}`)", kind.noun(), usual.to_hex()),
        InputKind::Choice(names) if names == Easing::NAMES => "an easing (`linear`)".to_owned(),
        InputKind::Choice(names) => quoted(names),
        _ => kind.noun().to_owned(),
    }
}

fn node_section(node: &NodeType) -> String {
    let mut text = format!("\n### `{}`\n\n{}", node.name, node.about);
    if node.outputs.len() > 1 {
        text += &format!(" Pins: {}.", quoted(node.outputs));
    }
    text.push('\n');
    let mut rows = Vec::new();
    for input in node.inputs {
        let is_shared_by_modifiers = node.family == Family::Modifier && ["in", "where"].contains(&input.name);
        if !is_shared_by_modifiers {
            rows.push([
                quoted([input.name]),
                what_input_takes(input.kind),
                input.about.to_owned(),
            ]);
        }
    }
    if !rows.is_empty() {
        text += &table(["input", "takes", "meaning"], rows);
    }
    text
}

#[test]
fn the_channels_page_is_current() {
    let mut text = "\n## Properties\n".to_owned();
    let heads = ["channels", "unit", "at rest", "an inner effect joins an outer one by"];
    text += &table(heads, Property::all().map(property_row).collect());
    assert_page_ends_with("reference/channels.md", &text);
}

#[test]
fn the_nodes_page_is_current() {
    let mut text = String::new();
    let families = [
        (Family::Layers, "Layers"),
        (Family::Modifier, "Modifiers"),
        (Family::Source, "Sources"),
        (Family::Math, "Maths"),
        (Family::Note, "Notes"),
    ];
    for (family, title) in families {
        text += &format!("\n## {title}\n");
        text.extend(node_types::all().filter(|node| node.family == family).map(node_section));
    }
    assert_page_ends_with("reference/nodes.md", &text);
}

#[test]
fn the_presets_page_is_current() {
    let mut rows = Vec::new();
    for preset in &presets::ALL {
        let blueprint = preset.blueprint();
        let mut others = Vec::new();
        for (name, variable) in blueprint.variables.iter() {
            if name != "intensity" && name != "speed" {
                others.push(format!("`{name}` ({})", variable.default.clone().unwrap_or_default()));
            }
        }
        let intensity = blueprint.variables.find("intensity");
        rows.push([
            quoted([preset.name]),
            preset.kind.name().to_owned(),
            blueprint.description.clone(),
            intensity
                .map(|variable| variable.description.clone())
                .unwrap_or_default(),
            others.join(", "),
        ]);
    }
    let heads = ["preset", "kind", "what it does", "`intensity`", "other variables"];
    assert_page_ends_with("reference/presets.md", &table(heads, rows));
}

#[test]
fn the_markup_page_is_current() {
    let mut rows = Vec::new();
    for tag in TAGS {
        let attributes = tag
            .attributes
            .iter()
            .map(|attribute| format!("{}: {}", quoted(attribute.names), attribute.holds));
        rows.push([quoted([tag.example]), tag.about.to_owned(), joined(attributes, "; ")]);
    }
    assert_page_ends_with("reference/markup.md", &table(["tag", "meaning", "attributes"], rows));
}

/// What a JSON Schema accepts, in words.
fn type_of(schema: &Value) -> String {
    if let Some(title) = schema["title"].as_str() {
        return title.to_owned();
    }
    if let Some(target) = schema["$ref"].as_str() {
        let name = target.trim_start_matches("#/$defs/");
        let link = if name == "Node" {
            "nodes.md".to_owned()
        } else {
            format!("#{}", name.to_lowercase())
        };
        return format!("[{name}]({link})");
    }
    if let Some(names) = schema["enum"].as_array() {
        let names = || names.iter().filter_map(Value::as_str);
        if !Easing::NAMES.iter().all(|easing| names().any(|name| name == *easing)) {
            return quoted(names());
        }
        let others = names()
            .filter(|name| !Easing::NAMES.contains(name))
            .map(|name| quoted([name]));
        return joined(others.chain(["an easing".to_owned()]), " or ");
    }
    if let Some(options) = schema["anyOf"].as_array() {
        return joined(options.iter().map(type_of), " or ");
    }
    if let Some(parts) = schema["allOf"].as_array() {
        return type_of(&parts[0]);
    }
    if let Some(only) = schema["const"].as_str() {
        return quoted([only]);
    }
    match &schema["type"] {
        // A number may stand for text, which is not worth saying.
        Value::Array(kinds) if kinds[0] == "string" => "string".to_owned(),
        Value::Array(kinds) => joined(kinds.iter().map(|kind| kind.as_str().unwrap().to_owned()), " or "),
        Value::String(kind) if kind == "array" => format!("list of {}", type_of(&schema["items"])),
        Value::String(kind) if kind == "object" => format!("names to {}", type_of(&schema["additionalProperties"])),
        Value::String(kind) => kind.clone(),
        _ => "any".to_owned(),
    }
}

fn range_of(schema: &Value) -> String {
    let shortest = |number: f64| {
        if number.abs() >= 1e6 {
            format!("{number:e}")
        } else {
            number.to_string()
        }
    };
    match (schema["minimum"].as_f64(), schema["maximum"].as_f64()) {
        (Some(least), Some(most)) => format!("{} to {}", shortest(least), shortest(most)),
        _ => String::new(),
    }
}

fn record_section(name: &str, record: &Value) -> String {
    let required = record["required"].as_array().unwrap();
    let mut rows = Vec::new();
    for (field, schema) in record["properties"].as_object().unwrap() {
        let default = if required.contains(&field.as_str().into()) {
            "required".to_owned()
        } else {
            schema.get("default").map(Value::to_string).unwrap_or_default()
        };
        let description = schema["description"].as_str().unwrap();
        let (name, meaning) = match description.strip_suffix(" It needs version 2 of the format.") {
            Some(meaning) => (format!("`{field}` (2)"), meaning.to_owned()),
            None => (quoted([field]), description.to_owned()),
        };
        rows.push([name, type_of(schema), range_of(schema), default, meaning]);
    }
    let fields = table(["field", "type", "range", "default", "meaning"], rows);
    format!("\n### {name}\n\n{}\n{fields}", record["description"].as_str().unwrap())
}

#[test]
fn the_project_format_page_is_current() {
    let schema = project_schema();
    let mut text = record_section("Project", &schema);
    // A record is defined after those inside it, and the page goes from the outside in.
    for (name, record) in schema["$defs"].as_object().unwrap().iter().rev() {
        if name != "Node" {
            text += &record_section(name, record);
        }
    }
    assert_page_ends_with("reference/project-format.md", &text);
}

/// How a flag is written and its help; none for an argument that is no flag.
fn flag_columns(argument: &Arg) -> Option<[String; 2]> {
    let mut written = format!("--{}", argument.get_long()?);
    if argument.get_action().takes_values() {
        written += &format!(" {}", argument.get_value_names().unwrap()[0]);
    }
    Some([quoted([written]), argument.get_help().unwrap().to_string()])
}

#[test]
fn the_commands_page_is_current() {
    let program = ProgramArguments::command();
    let mut command_rows = Vec::new();
    let mut commands_by_flag: IndexMap<[String; 2], Vec<&str>> = IndexMap::new();
    for command in program.get_subcommands() {
        command_rows.push([quoted([command.get_name()]), command.get_about().unwrap().to_string()]);
        let shown = command.get_arguments().filter(|flag| !flag.is_hide_set());
        for flag in shown.filter_map(flag_columns) {
            commands_by_flag.entry(flag).or_default().push(command.get_name());
        }
    }
    let flag_rows = commands_by_flag
        .into_iter()
        .map(|([flag, help], commands)| [flag, help, commands.join(", ")]);
    let commands = table(["command", "does"], command_rows);
    let flags = table(["flag", "meaning", "commands"], flag_rows.collect());
    assert_page_ends_with("reference/commands.md", &(commands + &flags));
}

#[test]
fn the_templates_page_is_current() {
    let row = |template: &templates::Template| {
        let project = template.without_files();
        let scene = &project.scenes[0];
        let canvas = project.canvas_of(scene);
        let mut size = format!("{} × {}", canvas.width, canvas.height);
        if canvas.background.alpha < 1.0 {
            size += ", transparent";
        }
        let mut filled_in = quoted(scene.arguments.keys());
        if !project.images.is_empty() {
            filled_in += ", and a logo";
        }
        [
            quoted([template.name]),
            template.used_for.title().to_owned(),
            template.about.to_owned(),
            size,
            filled_in,
        ]
    };
    let rows = templates::ALL.iter().map(row).collect();
    let heads = ["template", "use", "is", "canvas", "takes"];
    assert_page_ends_with("reference/templates.md", &table(heads, rows));
}

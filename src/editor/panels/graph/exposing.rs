//! "Expose as slider": an input's value becomes a variable, which a new node reads and wires to it.

use egui::{Pos2, Rect, vec2};

use super::geometry::{FRAME_HEIGHT, node_size, stored_position};
use super::tidy;
use super::wiring::{self, Inlet};
use crate::editor::widgets::round_step;
use crate::markup::RESERVED_ATTRIBUTES;
use crate::project::edits::free_name;
use crate::project::node_types::{self, InputKind};
use crate::project::{Blueprint, Input, Link, Node, Numbers, Variable, VariableType};

/// From the new node to the one that it feeds.
const WIRE_ROOM: f32 = 60.0;
/// A slider reaches at least this many times as far as the value that it starts at.
const SLIDER_REACH: f64 = 4.0;

/// The type and the value of an input that a variable could give. None for a choice, a name or a layer.
pub(super) fn value_of(kind: InputKind, given: Option<&Input>) -> Option<(VariableType, Numbers)> {
    let written = wiring::literal_of(given).and_then(Numbers::from_value);
    let or_usual = |usual: &[f64]| written.unwrap_or(Numbers::from_slice(usual));
    Some(match kind {
        InputKind::Number(usual) => (VariableType::Float, or_usual(&[usual])),
        InputKind::OptionalNumber => (VariableType::Float, or_usual(&[1.0])),
        InputKind::Bool(usual) => (VariableType::Bool, or_usual(&[f64::from(usual)])),
        InputKind::Color(usual) => (VariableType::Color, or_usual(&usual.to_array().map(f64::from))),
        InputKind::Any(usual) => {
            let value = or_usual(&[usual]);
            (SHAPES[value.count - 1], value)
        }
        _ => return None,
    })
}

/// The types that an input of any type can be given, by their number of components.
pub(super) const SHAPES: [VariableType; 4] = [
    VariableType::Float,
    VariableType::Vec2,
    VariableType::Vec3,
    VariableType::Color,
];

/// Returns the variable's name. Nothing moves otherwise than it did.
pub(super) fn expose(blueprint: &mut Blueprint, inlet: &Inlet) -> Option<String> {
    let index = blueprint.graph.position(&inlet.node)?;
    let node = &blueprint.graph[index];
    let (kind, value) = value_of(inlet.input.kind, node.inputs.get(inlet.input.name))?;
    let is_taken = |name: &str| blueprint.variables.find(name).is_some() || RESERVED_ATTRIBUTES.contains(&name);
    let name = free_name(wanted_name(node, inlet), is_taken);
    let reader_name = free_name(&name, |name| blueprint.graph.find(name).is_some());
    let mut variable = Variable {
        kind,
        default: Some(kind.to_value(value)),
        description: inlet.input.about.replace('`', ""),
        ..Variable::default()
    };
    if kind == VariableType::Float {
        let reach = match value.parts[0].abs() {
            0.0 => 1.0,
            size => round_step(size * SLIDER_REACH),
        };
        variable.min = Some(if value.parts[0] < 0.0 { -reach } else { 0.0 });
        variable.max = Some(reach);
    }
    let mut reader = Node {
        kind: "variable".to_owned(),
        ..Node::default()
    };
    reader.inputs.set("name", Input::Literal(name.as_str().into()));
    reader.pos = Some(stored_position(free_place_before(blueprint, index, &reader)));
    blueprint.variables.set(&name, variable);
    blueprint.graph.insert(reader_name.clone(), reader);
    let link = Link {
        from: reader_name,
        ..Link::default()
    };
    wiring::set_link(blueprint, inlet, Some(link));
    Some(name)
}

/// A node's main value goes by the node's type, since "step" or "value" would say little on a slider. A speed
/// keeps its name, which is the one that the timeline's bars set.
fn wanted_name<'a>(node: &'a Node, inlet: &Inlet) -> &'a str {
    let inputs = node_types::find(&node.kind).map_or(&[][..], |kind| kind.inputs);
    let main = inputs.iter().find(|input| value_of(input.kind, None).is_some());
    let is_main = main.is_some_and(|main| main.name == inlet.input.name) || inlet.input.name == "value";
    if is_main && inlet.input.name != "speed" {
        &node.kind
    } else {
        inlet.input.name
    }
}

/// To the left of the node at `index`, and as far down as it takes to cover no other.
fn free_place_before(blueprint: &Blueprint, index: usize, new: &Node) -> Pos2 {
    let taken = tidy::rects(&blueprint.graph);
    let size = node_size(new);
    let mut rect = Rect::from_min_size(taken[index].min + vec2(-size.x - WIRE_ROOM, FRAME_HEIGHT), size);
    while let Some(other) = taken.iter().find(|other| other.intersects(rect)) {
        rect = rect.translate(vec2(0.0, other.bottom() + tidy::GAP - rect.top()));
    }
    rect.min
}

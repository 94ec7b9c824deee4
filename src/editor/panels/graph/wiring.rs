//! Changes to a graph's nodes and wires, with no window in sight.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::Pos2;

use super::geometry::{is_of_family, links_of, stored_position, usual_output};
use crate::bake::analyse;
use crate::editor::state::wording::headline;
use crate::editor::widgets::STAGES;
use crate::project::edits::free_name;
use crate::project::node_types::PinType;
use crate::project::node_types::{self, Family, InputKind, InputSpec, NodeType};
use crate::project::{Blueprint, Input, Link, Named, Node, same_name};
use crate::runtime::{Choice, Problem, Severity, Stage};

#[derive(Clone)]
pub(super) struct Outlet {
    pub link: Link,
    pub gives: PinType,
}

#[derive(Clone)]
pub(super) struct Inlet {
    pub node: String,
    pub input: &'static InputSpec,
    /// Its place in a list of layers.
    pub index: usize,
}

/// The end that a loose wire is fixed at.
#[derive(Clone)]
pub(super) enum FixedEnd {
    From(Outlet),
    To(Inlet),
}

/// A node to add.
#[derive(Clone)]
pub(super) struct NewNode {
    pub kind: &'static NodeType,
    /// An input to set to one of the blueprint's own names.
    pub preset: Option<NamedInput>,
}

#[derive(Clone)]
pub(super) struct NamedInput {
    pub input: &'static str,
    pub name: String,
}

impl Outlet {
    pub fn new(node: &str, kind: Option<&NodeType>, pin: usize, gives: PinType) -> Self {
        let pin = kind
            .filter(|kind| kind.outputs.len() > 1)
            .map(|kind| kind.outputs[pin].to_owned());
        Self {
            link: Link {
                from: node.to_owned(),
                pin,
                ..Link::default()
            },
            gives,
        }
    }

    /// The first output of a node that has just been added.
    pub fn of_new(node: &str, kind: &NodeType) -> Option<Self> {
        (!kind.outputs.is_empty()).then(|| Self::new(node, Some(kind), 0, usual_output(kind)))
    }
}

impl Inlet {
    /// A node's first input that takes such a wire.
    pub fn taking(node: &str, kind: &'static NodeType, wire: PinType) -> Option<Self> {
        let input = kind.inputs.iter().find(|input| input.kind.accepts(wire))?;
        Some(Self {
            node: node.to_owned(),
            input,
            index: 0,
        })
    }
}

/// Makes the wire, or leaves the blueprint as it is and says why not.
pub(super) fn connect(blueprint: &mut Blueprint, from: &Outlet, to: &Inlet) -> Result<(), String> {
    if depends_on(blueprint, &from.link.from, &to.node) {
        return Err(format!(
            "it makes a cycle, since \"{}\" already depends on \"{}\"",
            from.link.from, to.node
        ));
    }
    let mut wired = blueprint.clone();
    set_link(&mut wired, to, Some(from.link.clone()));
    let before = analyse("", &Arc::new(blueprint.clone()));
    let after = analyse("", &Arc::new(wired.clone()));
    // A node that was only unfinished is in error once it feeds a stage, and that is no fault of the wire.
    let was_known = |error: &Problem| {
        before
            .problems
            .iter()
            .any(|old| old.place() == error.place() && old.message() == error.message())
    };
    let is_fresh_error = |problem: &&Problem| problem.severity() == Severity::Error && !was_known(problem);
    match after.problems.iter().find(is_fresh_error) {
        Some(error) => Err(headline(error)),
        // The engine judges only finished nodes, and this may be a wire from one that is not.
        None if !to.input.kind.accepts(from.gives) => Err(format!(
            "Node \"{}\", input \"{}\": takes {}, not {}",
            to.node,
            to.input.name,
            to.input.kind.noun(),
            from.gives.noun()
        )),
        None => {
            *blueprint = wired;
            Ok(())
        }
    }
}

/// Whether `node` is `source`, or reads it by any way.
fn depends_on(blueprint: &Blueprint, node: &str, source: &str) -> bool {
    let graph = &blueprint.graph;
    let mut seen = BTreeSet::new();
    let mut waiting: Vec<usize> = graph.position(node).into_iter().collect();
    while let Some(next) = waiting.pop() {
        let is_new = seen.insert(next);
        if is_new {
            let links = graph[next].inputs.values().flat_map(Input::links);
            waiting.extend(links.filter_map(|link| graph.position(&link.from)));
        }
    }
    graph.position(source).is_some_and(|source| seen.contains(&source))
}

/// With none, the input goes back to its default.
pub(super) fn set_link(blueprint: &mut Blueprint, to: &Inlet, link: Option<Link>) {
    let Some(node) = blueprint.graph.get_mut(&to.node) else {
        return;
    };
    let input = if to.input.kind == InputKind::Layers {
        let mut links = links_of(node, to.input.name).to_vec();
        let replaced = to.index.min(links.len())..(to.index + 1).min(links.len());
        links.splice(replaced, link);
        (!links.is_empty()).then_some(Input::Links(links))
    } else {
        link.map(Input::Link)
    };
    set_input(node, to.input.name, input);
}

pub(super) fn set_input(node: &mut Node, name: &str, input: Option<Input>) {
    match input {
        Some(input) => node.inputs.set(name, input),
        None => {
            node.inputs.shift_remove(name);
        }
    }
}

/// Adds a node whose required names are filled in with likely ones, and returns its name.
pub(super) fn add(blueprint: &mut Blueprint, new: &NewNode, place: Pos2) -> String {
    let kind = new.kind;
    let mut node = Node {
        kind: kind.name.to_owned(),
        pos: Some(stored_position(place)),
        ..Node::default()
    };
    for input in kind.inputs {
        if let Some(name) = likely_name(blueprint, kind, input) {
            node.inputs.set(input.name, Input::Literal(name.into()));
        }
    }
    if let Some(NamedInput { input, name }) = &new.preset {
        node.inputs.set(input, Input::Literal(name.as_str().into()));
    }
    let name = free_name(kind.name, |name| blueprint.graph.find(name).is_some());
    blueprint.graph.insert(name.clone(), node);
    name
}

/// For an input that needs a name: the first that no other node of this type has, else the first.
fn likely_name<'a>(blueprint: &'a Blueprint, kind: &NodeType, input: &InputSpec) -> Option<&'a str> {
    let names = match input.kind {
        InputKind::Property { required: true } => vec!["translation"],
        InputKind::Choice(names) if names == Stage::NAMES => STAGES.map(Stage::name).to_vec(),
        other => own_names(blueprint, other),
    };
    let is_used = |name: &str| {
        let mut alike = blueprint.graph.values().filter(|node| node.kind == kind.name);
        alike.any(|node| match node.inputs.get(input.name) {
            Some(given @ Input::Literal(_)) => holds_name(given, name),
            _ => name == Stage::default().name(),
        })
    };
    names.iter().find(|name| !is_used(name)).or(names.first()).copied()
}

/// The blueprint's own names that an input of this kind may hold.
pub(super) fn own_names(blueprint: &Blueprint, kind: InputKind) -> Vec<&str> {
    match kind {
        InputKind::Animation => blueprint
            .animations
            .iter()
            .map(|animation| animation.name.as_str())
            .collect(),
        InputKind::Variable => blueprint.variables.keys().map(String::as_str).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn literal_of(given: Option<&Input>) -> Option<&serde_json::Value> {
    match given {
        Some(Input::Literal(value)) => Some(value),
        _ => None,
    }
}

pub(super) fn holds_name(input: &Input, name: &str) -> bool {
    matches!(input, Input::Literal(value) if value.as_str().is_some_and(|held| same_name(held, name)))
}

/// Puts a node into the middle of a wire.
pub(super) fn insert(blueprint: &mut Blueprint, node: &str, from: &Outlet, to: &Inlet) -> Result<(), String> {
    let kind = blueprint.graph.find(node).and_then(|node| node_types::find(&node.kind));
    let pins = kind.and_then(|kind| Inlet::taking(node, kind, from.gives).zip(Outlet::of_new(node, kind)));
    let (inlet, outlet) = pins.ok_or_else(|| format!("\"{node}\" cannot pass {} on", from.gives.noun()))?;
    let mut wired = blueprint.clone();
    connect(&mut wired, from, &inlet)?;
    connect(&mut wired, &outlet, to)?;
    *blueprint = wired;
    Ok(())
}

/// Removes nodes. What read a modifier is joined to what that modifier read. Returns the nodes that were left with a
/// wire fewer.
pub(super) fn remove(blueprint: &mut Blueprint, names: &BTreeSet<String>) -> BTreeSet<String> {
    let old = blueprint.graph.clone();
    blueprint.graph.retain(|name, _| !names.contains(name));
    let mut disconnected = BTreeSet::new();
    for (name, node) in blueprint.graph.iter_mut() {
        rewire(node, |link| {
            let kept = bypass(&old, names, link);
            if kept.is_none() {
                disconnected.insert(name.clone());
            }
            kept.cloned()
        });
    }
    disconnected
}

/// Follows a link up through removed modifiers, to the first node that stays.
fn bypass<'a>(graph: &'a Named<Node>, removed: &BTreeSet<String>, mut link: &'a Link) -> Option<&'a Link> {
    // The removed nodes may form a cycle, so each gets one turn.
    for _ in 0..=removed.len() {
        let source = graph.position(&link.from).and_then(|index| graph.get_index(index));
        match source {
            Some((name, node)) if removed.contains(name) => {
                if !is_of_family(node, Family::Modifier) {
                    return None;
                }
                link = links_of(node, "in").first()?;
            }
            _ => return Some(link),
        }
    }
    None
}

/// Replaces each of a node's links. One with no replacement is dropped.
pub(super) fn rewire(node: &mut Node, mut replace: impl FnMut(&Link) -> Option<Link>) {
    node.inputs.retain(|_, input| {
        match input {
            Input::Literal(_) => {}
            Input::Link(link) => match replace(link) {
                Some(replacement) => *link = replacement,
                None => return false,
            },
            Input::Links(links) => *links = links.iter().filter_map(&mut replace).collect(),
        }
        true
    });
}

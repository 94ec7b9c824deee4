//! Nodes on the clipboard. They travel as a blueprint file, with the animations and variables that they name.

use std::collections::{BTreeSet, HashMap};

use egui::Pos2;

use super::geometry::{inputs_of, stored_position};
use super::{tidy, wiring};
use crate::project::node_types::InputKind;
use crate::project::{Animation, Blueprint, Input, Link, Named, Node, edits, parse_blueprint, same_name};

pub(super) fn copy(blueprint: &Blueprint, names: &BTreeSet<String>) -> String {
    let mut graph = blueprint.graph.clone();
    graph.retain(|name, _| names.contains(name));
    let is_named = |kind, name: &str| graph.values().any(|node| node_names(node, kind, name));
    let mut animations = blueprint.animations.clone();
    animations.retain(|animation| is_named(InputKind::Animation, &animation.name));
    let mut variables = blueprint.variables.clone();
    variables.retain(|name, _| is_named(InputKind::Variable, name));
    let copied = Blueprint {
        graph,
        animations,
        variables,
        ..Blueprint::default()
    };
    copied.to_text()
}

/// Whether one of a node's inputs of this kind holds `name`.
fn node_names(node: &Node, kind: InputKind, name: &str) -> bool {
    let mut of_kind = inputs_of(node).iter().filter(|input| input.kind == kind);
    of_kind.any(|input| {
        node.inputs
            .get(input.name)
            .is_some_and(|given| wiring::holds_name(given, name))
    })
}

/// Adds the copied nodes with their top left corner at `corner`, and returns their new names. None if the text holds
/// no nodes.
pub(super) fn paste(blueprint: &mut Blueprint, text: &str, corner: Pos2) -> Option<BTreeSet<String>> {
    let mut copied = parse_blueprint(text).ok()?.blueprint;
    let places = tidy::places(&copied.graph);
    let shift = corner - places.iter().copied().reduce(Pos2::min)?;
    bring_animations(blueprint, &mut copied);
    bring_variables(blueprint, &mut copied);
    let mut new_names = HashMap::new();
    for ((name, node), place) in copied.graph.iter().zip(places) {
        let new_name = edits::free_name(name, |name| blueprint.graph.find(name).is_some());
        let placed = Node {
            pos: Some(stored_position(place + shift)),
            ..node.clone()
        };
        blueprint.graph.insert(new_name.clone(), placed);
        new_names.insert(name.to_lowercase(), new_name);
    }
    for name in new_names.values() {
        let mut node = blueprint.graph[name].clone();
        wiring::rewire(&mut node, |link| match new_names.get(&link.from.to_lowercase()) {
            Some(from) => Some(Link {
                from: from.clone(),
                ..link.clone()
            }),
            // A wire from a node that was not copied stays if this graph has that node.
            None => blueprint.graph.find(&link.from).is_some().then(|| link.clone()),
        });
        blueprint.graph[name] = node;
    }
    Some(new_names.into_values().collect())
}

/// One that is there already is shared. One whose name means another here gets a new name.
fn bring_animations(blueprint: &mut Blueprint, copied: &mut Blueprint) {
    let mut renamed = Named::default();
    for mut animation in std::mem::take(&mut copied.animations) {
        let known = |name: &str| blueprint.animations.iter().find(|known| same_name(&known.name, name));
        let differs = |known: &Animation| known.channels != animation.channels;
        let name = edits::free_name(&animation.name, |name| known(name).is_some_and(differs));
        renamed.insert(animation.name.clone(), name.clone());
        if known(&name).is_none() {
            animation.name = name;
            blueprint.animations.push(animation);
        }
    }
    follow_names(&mut copied.graph, InputKind::Animation, &renamed);
}

/// As [`bring_animations`].
fn bring_variables(blueprint: &mut Blueprint, copied: &mut Blueprint) {
    let mut renamed = Named::default();
    for (old_name, variable) in std::mem::take(&mut copied.variables).0 {
        let variables = &mut blueprint.variables;
        let name = edits::free_name(&old_name, |name| {
            variables.find(name).is_some_and(|known| *known != variable)
        });
        if variables.find(&name).is_none() {
            variables.insert(name.clone(), variable);
        }
        renamed.insert(old_name, name);
    }
    follow_names(&mut copied.graph, InputKind::Variable, &renamed);
}

/// `renamed` has the new name of each old one.
fn follow_names(graph: &mut Named<Node>, kind: InputKind, renamed: &Named<String>) {
    for node in graph.values_mut() {
        for input in inputs_of(node).iter().filter(|input| input.kind == kind) {
            let held = wiring::literal_of(node.inputs.get(input.name)).and_then(|value| value.as_str());
            if let Some(name) = held.and_then(|held| renamed.find(held)) {
                node.inputs.set(input.name, Input::Literal(name.as_str().into()));
            }
        }
    }
}

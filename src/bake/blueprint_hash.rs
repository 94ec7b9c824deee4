//! The hash of a blueprint. It leaves out node positions, comments and the order in which fields were written.

use super::graph::Graph;
use super::graph_node::{Argument, GraphNode};
use super::hash::{hash_of, sorted_by_name};
use super::value::VariableValue;
use crate::project::Blueprint;
use crate::project::node_types::{Family, InputKind, InputSpec};
use crate::runtime::CurveSet;

pub(super) fn blueprint_hash(
    blueprint: &Blueprint,
    graph: &Graph,
    library: &[CurveSet],
    defaults: &[VariableValue],
) -> u64 {
    let mut nodes: Vec<u64> = graph
        .nodes
        .iter()
        .filter_map(|node| node_hash(node, blueprint, graph))
        .collect();
    nodes.sort_unstable();
    let variables = sorted_by_name(&blueprint.variables, |index, _| defaults[index]);
    let transitions = &blueprint.transitions;
    let hash = hash_of(&(
        nodes,
        library,
        variables,
        transitions.intro,
        transitions.outro,
        transitions.ease,
    ));
    // A newer field is hashed only where it is set, so that older blueprints keep their fingerprints.
    if blueprint.once { hash_of(&(hash, "once")) } else { hash }
}

/// None for a node that changes nothing.
fn node_hash(node: &GraphNode, blueprint: &Blueprint, graph: &Graph) -> Option<u64> {
    let node_type = node.node_type.filter(|node_type| node_type.family != Family::Note)?;
    let arguments: Vec<u64> = node
        .inputs()
        .map(|(input, argument)| argument_hash(input, argument, blueprint, graph))
        .collect();
    Some(hash_of(&(
        node.name.to_lowercase(),
        node_type.name,
        node.muted,
        arguments,
    )))
}

/// Slots and variables are numbered in the file's order, so they are hashed by name.
fn argument_hash(input: &InputSpec, argument: &Argument, blueprint: &Blueprint, graph: &Graph) -> u64 {
    match argument {
        Argument::Slots(slots) => {
            let name_and_pin = |slot: &usize| {
                let source = graph.owner_of(*slot);
                (source.name.to_lowercase(), slot - source.slots.start)
            };
            hash_of(&slots.iter().map(name_and_pin).collect::<Vec<_>>())
        }
        Argument::Index(index) if input.kind == InputKind::Variable => {
            let name = blueprint
                .variables
                .get_index(*index)
                .map(|(name, _)| name.to_lowercase());
            hash_of(&name)
        }
        other => hash_of(other),
    }
}

//! What the canvas asks for, and the one place that makes edits of it.

use std::collections::BTreeSet;

use egui::{Pos2, Vec2, vec2};

use super::diagram::Diagram;
use super::geometry::stored_position;
use super::inputs::ValueChange;
use super::wiring::{self, FixedEnd, Inlet, NewNode, Outlet};
use super::{clipboard, exposing, tidy};
use crate::editor::state::actions::edit;
use crate::editor::state::{PanelRequest, PreviewSource, Studio};
use crate::project::{Blueprint, Input, default_stack};
use crate::runtime::counted;

/// How far a duplicate lies from its original.
const DUPLICATE_OFFSET: Vec2 = vec2(32.0, 32.0);
const MOST_NAMED_READERS: usize = 8;

/// Those that name no node act on the selection.
pub(super) enum GraphAction {
    Add {
        node: NewNode,
        place: Pos2,
        wire: Option<FixedEnd>,
    },
    Connect(Outlet, Inlet),
    Disconnect(Inlet),
    /// Puts the named node into a wire.
    Insert(String, Outlet, Inlet),
    ChangeValue(Inlet, ValueChange),
    Move(Vec<NodePlace>),
    ToggleMute(String),
    ToggleSolo(String),
    Copy,
    Paste(Pos2),
    Duplicate,
    Delete,
    Tidy,
    MakeEditable,
}

pub(super) struct NodePlace {
    pub name: String,
    pub place: Pos2,
}

impl GraphAction {
    pub fn apply(self, studio: &mut Studio, diagram: &Diagram) {
        let selected = studio.selection.nodes().clone();
        match self {
            Self::Add { node, place, wire } => add(studio, &node, place, wire),
            Self::Connect(from, to) => try_wiring(studio, "Connect nodes", |open| wiring::connect(open, &from, &to)),
            Self::Insert(node, from, to) => try_wiring(studio, "Insert node", |open| insert(open, &node, &from, &to)),
            Self::Disconnect(to) => {
                edit_graph(studio, "Remove wire", |open| wiring::set_link(open, &to, None));
            }
            Self::ChangeValue(inlet, change) => change_value(studio, &inlet, change),
            Self::Move(places) => {
                edit_graph(studio, "Move nodes", |open| move_nodes(open, &places));
            }
            Self::ToggleMute(name) => edit::node(studio, "Mute node", &name, |node| node.muted = !node.muted),
            Self::ToggleSolo(name) if studio.preview.shows_node_alone(&name) => {
                studio.preview.show(PreviewSource::Blueprint)
            }
            Self::ToggleSolo(name) => studio.preview.show(PreviewSource::Node(name)),
            Self::Copy | Self::Duplicate | Self::Delete if selected.is_empty() => {}
            Self::Copy => {
                studio.clipboard.copy(clipboard::copy(&diagram.blueprint, &selected));
                studio.status.say(format!("Copied {}", counted(selected.len(), "node")));
            }
            Self::Paste(corner) => {
                let text = studio.clipboard.text().to_owned();
                paste(studio, "Paste nodes", &text, corner);
            }
            Self::Duplicate => {
                let text = clipboard::copy(&diagram.blueprint, &selected);
                let corner = diagram.bounds(|name| selected.contains(name)).min + DUPLICATE_OFFSET;
                paste(studio, "Duplicate nodes", &text, corner);
            }
            Self::Delete => delete(studio, &selected),
            Self::Tidy => {
                edit_graph(studio, "Tidy nodes", tidy_up);
            }
            Self::MakeEditable => make_editable(studio),
        }
    }
}

/// Edits the graph after giving each node the place that it is shown at, so that none jumps when the wires change.
fn edit_graph<R>(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Blueprint) -> R) -> Option<R> {
    edit::blueprint(studio, label, |blueprint| {
        keep_places(blueprint);
        change(blueprint)
    })
}

fn keep_places(blueprint: &mut Blueprint) {
    let places = tidy::places(&blueprint.graph);
    for (node, place) in blueprint.graph.values_mut().zip(places) {
        node.pos.get_or_insert(stored_position(place));
    }
}

fn change_value(studio: &mut Studio, inlet: &Inlet, change: ValueChange) {
    let input = match change {
        ValueChange::Set(value) => Some(Input::Literal(value)),
        ValueChange::Reset => None,
        ValueChange::Expose => return expose(studio, inlet),
    };
    edit::node(studio, "Change node", &inlet.node, |node| {
        wiring::set_input(node, inlet.input.name, input)
    });
}

fn expose(studio: &mut Studio, inlet: &Inlet) {
    if let Some(Some(name)) = edit_graph(studio, "Expose as slider", |open| exposing::expose(open, inlet)) {
        studio
            .status
            .say(format!("\"{name}\" is now a slider wherever this effect is used"));
    }
}

fn insert(blueprint: &mut Blueprint, node: &str, from: &Outlet, to: &Inlet) -> Result<(), String> {
    wiring::insert(blueprint, node, from, to)?;
    let graph = &mut blueprint.graph;
    if let Some((inserted, source)) = graph.position(node).zip(graph.position(&from.link.from)) {
        tidy::make_room(graph, inserted, source);
    }
    Ok(())
}

fn tidy_up(blueprint: &mut Blueprint) {
    let places = tidy::tidy(&blueprint.graph);
    for (node, place) in blueprint.graph.values_mut().zip(places) {
        node.pos = Some(stored_position(place));
    }
}

fn move_nodes(blueprint: &mut Blueprint, places: &[NodePlace]) {
    for moved in places {
        if let Some(node) = blueprint.graph.get_mut(&moved.name) {
            node.pos = Some(stored_position(moved.place));
        }
    }
}

/// A refused wire changes nothing, and the status bar gives the reason.
fn try_wiring(studio: &mut Studio, label: &str, change: impl FnOnce(&mut Blueprint) -> Result<(), String>) {
    let result = edit::blueprint(studio, label, |blueprint| -> Result<(), String> {
        let mut wired = blueprint.clone();
        keep_places(&mut wired);
        change(&mut wired)?;
        *blueprint = wired;
        Ok(())
    });
    if let Some(Err(reason)) = result {
        studio.status.warn(format!("Wire refused: {reason}"));
    }
}

fn add(studio: &mut Studio, node: &NewNode, place: Pos2, wire: Option<FixedEnd>) {
    let Some(name) = edit_graph(studio, "Add node", |open| wiring::add(open, node, place)) else {
        return;
    };
    let ends = match wire {
        Some(FixedEnd::From(from)) => Inlet::taking(&name, node.kind, from.gives).map(|to| (from, to)),
        Some(FixedEnd::To(to)) => Outlet::of_new(&name, node.kind).map(|from| (from, to)),
        None => None,
    };
    if let Some((from, to)) = ends {
        try_wiring(studio, "Add node", |open| wiring::connect(open, &from, &to));
    }
    studio.selection.select_nodes([name]);
}

fn paste(studio: &mut Studio, label: &str, text: &str, corner: Pos2) {
    let Some(pasted) = edit_graph(studio, label, |open| clipboard::paste(open, text, corner)) else {
        return;
    };
    match pasted {
        Some(names) => studio.selection.select_nodes(names),
        None => studio.status.warn("The clipboard holds no nodes; copy some first"),
    }
}

fn delete(studio: &mut Studio, names: &BTreeSet<String>) {
    let disconnected = edit_graph(studio, "Delete nodes", |open| wiring::remove(open, names));
    let readers: Vec<String> = disconnected.into_iter().flatten().take(MOST_NAMED_READERS).collect();
    if !readers.is_empty() {
        studio.status.warn(format!("That was in use by {}", readers.join(", ")));
    }
}

fn make_editable(studio: &mut Studio) {
    edit::blueprint(studio, "Make editable", |blueprint| {
        let stack = default_stack(blueprint);
        blueprint.graph.extend(stack.0);
        keep_places(blueprint);
    });
    studio.workspace.request(PanelRequest::FrameNodes);
}

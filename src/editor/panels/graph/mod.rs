//! The node canvas. egui-snarl draws the nodes and drags the wires; the project stays the one source of truth, and
//! everything about a node type comes from the engine's table.

mod action;
mod clipboard;
mod crisp_text;
mod diagram;
mod exposing;
mod geometry;
mod inputs;
mod node_search;
mod painter;
mod panel;
mod pins;
mod pointer;
#[cfg(test)]
mod tests;
mod tidy;
mod view;
mod wire_hint;
mod wiring;

#[cfg(test)]
pub(crate) use diagram::nodes_overlap;
pub(super) use panel::GraphPanel;

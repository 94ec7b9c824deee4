//! Says why a wire would be refused, while it is held over a pin.

use egui::{Area, Frame, Id, Order, Pos2, Ui, vec2};
use egui_snarl::{InPinId, OutPinId};

use super::diagram::Diagram;
use super::view::GraphView;
use super::{pins, wiring};
use crate::editor::state::wording::sentence;
use crate::editor::widgets::{self, theme::Palette};

const WIDEST: f32 = 280.0;

#[derive(Clone, Copy, PartialEq)]
enum Pin {
    In(InPinId),
    Out(OutPinId),
}

#[derive(Default)]
pub(super) struct WireHint {
    /// The pin that the wire was drawn from, and the diagram in which its number holds.
    held: Option<(Pin, Id)>,
    /// The pin that it is over, and why it cannot go there. Finding that out checks the whole graph.
    target: Option<(Pin, Option<String>)>,
}

impl WireHint {
    pub fn show(&mut self, ui: &Ui, diagram: &Diagram, view: GraphView) {
        let pin_at = |place: Pos2| {
            if !view.canvas.contains(place) {
                return None;
            }
            pin_under(diagram, view.to_graph(place))
        };
        if let Some(press) = widgets::fresh_press(ui) {
            self.held = pin_at(press).map(|pin| (pin, diagram.id));
        }
        let is_down = ui.input(|input| input.pointer.primary_down());
        let held = self.held.filter(|(_, id)| is_down && *id == diagram.id);
        let (Some((held, _)), Some(pointer)) = (held, ui.pointer_latest_pos()) else {
            *self = Self::default();
            return;
        };
        let Some(over) = pin_at(pointer).filter(|over| *over != held) else {
            return;
        };
        if self.target.as_ref().is_none_or(|(known, _)| *known != over) {
            self.target = Some((over, refusal(diagram, held, over)));
        }
        if let Some((_, Some(reason))) = &self.target {
            show_beside(ui, pointer, reason);
        }
    }
}

/// `place` is in the graph.
fn pin_under(diagram: &Diagram, place: Pos2) -> Option<Pin> {
    let is_near = |pin: &Pos2| (*pin - place).abs().max_elem() <= pins::REACH / 2.0;
    let takes_wires = |pin: &InPinId| diagram.inlet(*pin).input.kind.takes_wires();
    let mut inlets = diagram.inlet_places.iter();
    let mut outlets = diagram.outlet_places.iter();
    match inlets.find(|(pin, at)| is_near(at) && takes_wires(pin)) {
        Some((pin, _)) => Some(Pin::In(*pin)),
        None => outlets.find(|(_, at)| is_near(at)).map(|(pin, _)| Pin::Out(*pin)),
    }
}

fn refusal(diagram: &Diagram, one: Pin, other: Pin) -> Option<String> {
    let ((Pin::Out(from), Pin::In(to)) | (Pin::In(to), Pin::Out(from))) = (one, other) else {
        return Some("A wire runs from a pin on the right of one node to a pin on the left of another.".to_owned());
    };
    let mut trial = diagram.blueprint.as_ref().clone();
    let wired = wiring::connect(&mut trial, &diagram.outlet(from), &diagram.inlet(to));
    wired.err().map(|reason| sentence(&reason))
}

fn show_beside(ui: &Ui, pointer: Pos2, reason: &str) {
    let area = Area::new(Id::new("wire hint"))
        .order(Order::Tooltip)
        .interactable(false)
        .default_width(WIDEST)
        .fixed_pos(pointer + vec2(14.0, 14.0));
    area.show(ui.ctx(), |ui| {
        Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_max_width(WIDEST);
            ui.colored_label(Palette::of(ui).error, reason);
        });
    });
}

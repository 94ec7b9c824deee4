//! The Graph panel: its toolbar, its commands and one frame of its canvas.

use std::sync::Arc;

use egui::{Color32, Frame, Sense, Stroke, Ui, WidgetInfo, WidgetType, vec2};
use egui_snarl::ui::{NodeLayout, PinPlacement, SelectionStyle, SnarlStyle, SnarlWidget, WireStyle};

use super::action::GraphAction;
use super::diagram::Diagram;
use super::node_search::NodeSearch;
use super::painter::NodePainter;
use super::pointer::{CanvasFrame, CanvasGesture};
use super::view::{GraphView, LEAST_ZOOM, MOST_ZOOM};
use super::wire_hint::WireHint;
use super::{crisp_text, pins};
use crate::editor::state::actions::library;
use crate::editor::state::{OpenBlueprint, PanelRequest, PreviewSource, Studio, UiCommand};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, icons};
use crate::project::Blueprint;
use crate::runtime::counted;

/// A smaller canvas is not drawn.
const LEAST_CANVAS: f32 = 24.0;

#[derive(Default)]
pub(crate) struct GraphPanel {
    diagram: Option<Diagram>,
    /// None asks for the whole graph to be framed.
    view: Option<GraphView>,
    gesture: CanvasGesture,
    search: Option<NodeSearch>,
    wire_hint: WireHint,
}

impl GraphPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let Some(open) = studio.open_blueprint() else {
            offer_blueprints(ui, studio);
            return;
        };
        if self.diagram.as_ref().is_none_or(|diagram| diagram.name != open.name) {
            *self = Self::default();
        }
        let unchanged = self
            .diagram
            .take()
            .filter(|last| Arc::ptr_eq(&last.blueprint, &open.blueprint));
        let mut diagram = unchanged.unwrap_or_else(|| Diagram::new(&open));
        let mut actions = Vec::new();
        widgets::toolbar(ui, |ui| self.toolbar(ui, studio, &open, &mut actions));
        let canvas = ui.available_rect_before_wrap();
        if canvas.size().min_elem() >= LEAST_CANVAS {
            let mut view = self
                .view
                .unwrap_or_else(|| GraphView::framing(diagram.bounds(|_| true), canvas));
            view.canvas = canvas;
            self.take_commands(ui, studio, &diagram, &mut view, &mut actions);
            actions.extend(self.draw_canvas(ui, studio, &mut diagram, &mut view));
            self.view = Some(view);
            if let Some(search) = self.search.take() {
                self.search = search.show(ui, &open.blueprint, &mut actions);
            }
            if actions.iter().any(|action| matches!(action, GraphAction::Tidy)) {
                self.view = None;
            }
            for action in actions {
                action.apply(studio, &diagram);
            }
        }
        self.diagram = Some(diagram);
    }

    fn draw_canvas(
        &mut self,
        ui: &mut Ui,
        studio: &mut Studio,
        diagram: &mut Diagram,
        view: &mut GraphView,
    ) -> Vec<GraphAction> {
        let area = ui.interact(view.canvas, ui.id().with("canvas"), Sense::hover());
        area.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Node canvas"));
        let mut snarl = diagram.snarl();
        let widget = SnarlWidget::new().id(diagram.id).style(style(ui));
        let mut painter = NodePainter::new(ui, studio, diagram, *view, self.gesture.overlay());
        let background = widget.show(&mut snarl, &mut painter, ui);
        let NodePainter {
            mut actions, dropped, ..
        } = painter;
        widgets::place_for_screen_readers(&background, view.to_screen());
        crisp_text::sharpen(ui, background.layer_id, view.to_screen().scaling);
        self.wire_hint.show(ui, diagram, *view);

        if let Some(pointer) = ui.pointer_latest_pos() {
            if dropped.is_some() || background.secondary_clicked() {
                self.search = Some(NodeSearch::new(*view, pointer, dropped));
            }
            let frame = CanvasFrame {
                background: &background,
                diagram,
                snarl: &snarl,
                pointer,
            };
            actions.extend(self.gesture.follow(&frame, view, studio));
        }
        if diagram.nodes.is_empty() {
            let advice = if diagram.blueprint.animations.is_empty() {
                "Add an animation in the Project panel, then a Layer node to play it and a Bake node to make a stage."
            } else {
                "The animations play as a plain stack. Choose Make editable to see it as nodes, or add your own."
            };
            widgets::empty_state_over(ui, view.canvas, icons::FLOW_ARROW, advice);
        }
        actions
    }

    fn toolbar(&mut self, ui: &mut Ui, studio: &mut Studio, open: &OpenBlueprint, actions: &mut Vec<GraphAction>) {
        if open.editable {
            self.editing_tools(ui, &open.blueprint, actions);
        } else {
            let copy = widgets::button(ui, icons::COPY, "Copy to project");
            if copy.on_hover_text("A preset can be read, but not changed").clicked() {
                library::copy_preset(studio, &open.name);
            }
        }
        if widgets::icon_button(ui, icons::CORNERS_OUT, "Frame the graph (F)").clicked() {
            self.view = None;
        }
        if matches!(studio.preview.source(), PreviewSource::Node(_))
            && widgets::button(ui, icons::EYE, "End solo").clicked()
        {
            studio.preview.show(PreviewSource::Blueprint);
        }
        widgets::divider(ui);
        let count = counted(open.blueprint.graph.len(), "node");
        ui.weak(format!("{} · {count}", widgets::effect_label(&open.name)));
    }

    fn editing_tools(&mut self, ui: &mut Ui, blueprint: &Blueprint, actions: &mut Vec<GraphAction>) {
        let add = widgets::button(ui, icons::PLUS, "Add node").on_hover_text("Shift+A, or right-click the canvas");
        if add.clicked()
            && let Some(view) = self.view
        {
            let place = view.canvas.center() - vec2(100.0, 120.0);
            self.search = Some(NodeSearch::new(view, place, None));
        }
        let is_plain_stack = blueprint.graph.values().all(|node| node.kind != "bake");
        if is_plain_stack && !blueprint.animations.is_empty() {
            let convert = widgets::button(ui, icons::STACK, "Make editable");
            if convert.on_hover_text("Turn the plain stack into nodes").clicked() {
                actions.push(GraphAction::MakeEditable);
            }
        }
        if widgets::icon_button(ui, icons::TREE_STRUCTURE, "Tidy the layout").clicked() {
            actions.push(GraphAction::Tidy);
        }
    }

    fn take_commands(
        &mut self,
        ui: &Ui,
        studio: &mut Studio,
        diagram: &Diagram,
        view: &mut GraphView,
        actions: &mut Vec<GraphAction>,
    ) {
        let pointer = ui.pointer_latest_pos().filter(|place| view.canvas.contains(*place));
        let place = pointer.unwrap_or(view.canvas.center());
        if studio.commands.take(UiCommand::AddNode) {
            self.search = Some(NodeSearch::new(*view, place, None));
        }
        if studio.commands.take(UiCommand::SelectAll) {
            studio
                .selection
                .select_nodes(diagram.nodes.iter().map(|node| node.name.clone()));
        }
        for (command, action) in [
            (UiCommand::Copy, GraphAction::Copy),
            (UiCommand::Paste, GraphAction::Paste(view.to_graph(place))),
            (UiCommand::Duplicate, GraphAction::Duplicate),
            (UiCommand::Delete, GraphAction::Delete),
        ] {
            if studio.commands.take(command) {
                actions.push(action);
            }
        }
        let frame_requested = studio.workspace.take_request(PanelRequest::FrameNodes);
        if studio.commands.take(UiCommand::Frame) || frame_requested {
            let selected = studio.selection.nodes();
            let bounds = diagram.bounds(|name| selected.is_empty() || selected.contains(name));
            *view = GraphView::framing(bounds, view.canvas);
        }
    }
}

fn offer_blueprints(ui: &mut Ui, studio: &mut Studio) {
    let advice = "Open a blueprint or a preset in the Project panel to see its graph, or start one.";
    widgets::empty_state(ui, icons::FLOW_ARROW, advice, |ui| {
        if widgets::primary_button(ui, "Start an empty blueprint").clicked() {
            library::add_blueprint(studio, None);
        }
    });
}

fn style(ui: &Ui) -> SnarlStyle {
    SnarlStyle {
        node_layout: Some(NodeLayout::flipped_sandwich()),
        collapsible: Some(false),
        header_drag_space: Some(egui::Vec2::ZERO),
        pin_placement: Some(PinPlacement::Edge),
        // Pins size themselves. Any room that the library kept for them would push each output row further right.
        pin_size: Some(0.0),
        wire_width: Some(2.0),
        wire_style: Some(WireStyle::Bezier3),
        wire_frame_size: Some(pins::WIRE_BEND),
        downscale_wire_frame: Some(false),
        bg_frame: Some(Frame::new().fill(Palette::of(ui).sunken)),
        min_scale: Some(LEAST_ZOOM),
        max_scale: Some(MOST_ZOOM),
        centering: Some(false),
        // The library's own selection cannot be set from outside, so it stays unseen and the editor keeps its own.
        select_stoke: Some(Stroke::NONE),
        select_fill: Some(Color32::TRANSPARENT),
        select_style: Some(SelectionStyle::default()),
        ..SnarlStyle::new()
    }
}

//! Where the panels are docked in each mode.

use egui::{Event, Id, Response, Ui, WidgetInfo, WidgetType};
use egui_dock::tab_viewer::OnCloseResponse;
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use serde::{Deserialize, Serialize};

use crate::editor::panels::Panels;
use crate::editor::state::actions::{cues, item_commands, navigate};
use crate::editor::state::{Mode, PanelId, Studio, problems};
use crate::editor::widgets::theme;

/// The viewport's share of the room that it has with the Text panel.
const ABOVE_TEXT: f32 = 0.71;
/// The Captions panel's share of the room that it has with those two.
const CAPTIONS_SHARE: f32 = 0.42;

pub(super) struct Dock {
    layouts: DockLayouts,
    panels: Panels,
}

/// The names of the fields are stored, so they must not change.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Layouts")]
pub(super) struct DockLayouts {
    designer: DockState<PanelId>,
    graph: DockState<PanelId>,
}

impl Default for DockLayouts {
    fn default() -> Self {
        // A split's fraction is the share of its left or upper part.
        let mut designer = DockState::new(vec![PanelId::Viewport]);
        let tree = designer.main_surface_mut();
        let [rest, left] = tree.split_left(NodeIndex::root(), 0.185, vec![PanelId::Project]);
        tree.split_below(left, 0.45, vec![PanelId::Presets]);
        let [upper, _] = tree.split_below(rest, 0.64, vec![PanelId::Timeline, PanelId::Problems]);
        let [middle, _] = tree.split_right(upper, 0.71, vec![PanelId::Details]);
        tree.split_below(middle, ABOVE_TEXT, vec![PanelId::Text]);

        let mut graph = DockState::new(vec![PanelId::Graph]);
        let tree = graph.main_surface_mut();
        let [rest, left] = tree.split_left(NodeIndex::root(), 0.185, vec![PanelId::Project, PanelId::Presets]);
        tree.split_below(left, 0.45, vec![PanelId::Variables]);
        let [middle, right] = tree.split_right(rest, 0.71, vec![PanelId::Viewport]);
        tree.split_below(right, 0.38, vec![PanelId::Details]);
        tree.split_below(middle, 0.75, vec![PanelId::Timeline, PanelId::Text, PanelId::Problems]);
        Self { designer, graph }
    }
}

impl DockLayouts {
    /// Gives a remembered layout the panels that it lacks, such as those that are new in this release.
    fn completed(mut self) -> Self {
        let usual = Self::default();
        add_missing_panels(&mut self.designer, &usual.designer);
        add_missing_panels(&mut self.graph, &usual.graph);
        self
    }

    fn of(&mut self, mode: Mode) -> &mut DockState<PanelId> {
        match mode {
            Mode::Designer => &mut self.designer,
            Mode::Graph => &mut self.graph,
        }
    }
}

/// Each goes behind a panel that it usually shares its place with, or else behind the first.
fn add_missing_panels(dock: &mut DockState<PanelId>, usual: &DockState<PanelId>) {
    for (_, usual_place) in usual.iter_leaves() {
        for &panel in usual_place.tabs() {
            if dock.find_tab(&panel).is_some() {
                continue;
            }
            let neighbour = usual_place.tabs().iter().find_map(|other| dock.find_tab(other));
            let host = neighbour.or_else(|| dock.find_tab_from(|_| true));
            match host.and_then(|tab| dock.leaf_mut(tab.node_path()).ok()) {
                Some(place) => place.tabs.push(panel),
                None => *dock = usual.clone(),
            }
        }
    }
}

/// Closes the Text panel, or opens it in its usual place.
fn show_text_panel(dock: &mut DockState<PanelId>, mode: Mode, is_shown: bool) {
    match (dock.find_tab(&PanelId::Text), dock.find_tab(&PanelId::Viewport)) {
        (Some(text), _) if !is_shown => {
            dock.remove_tab(text);
        }
        (None, Some(viewport)) if is_shown && mode == Mode::Designer => {
            dock[viewport.surface].split_below(viewport.node, ABOVE_TEXT, vec![PanelId::Text]);
        }
        (None, _) if is_shown => add_missing_panels(dock, DockLayouts::default().of(mode)),
        _ => {}
    }
}

/// Closes the Captions panel, or opens it: beside the viewport, or in Graph mode behind the timeline.
fn show_captions_panel(dock: &mut DockState<PanelId>, mode: Mode, is_shown: bool) {
    if let Some(captions) = dock.find_tab(&PanelId::Captions) {
        if !is_shown {
            dock.remove_tab(captions);
        }
        return;
    }
    match (dock.find_tab(&PanelId::Viewport), dock.find_tab(&PanelId::Timeline)) {
        (Some(viewport), _) if is_shown && mode == Mode::Designer => {
            let parent_of_text = dock.find_tab(&PanelId::Text).and_then(|text| text.node.parent());
            let shared_parent = viewport.node.parent().filter(|parent| Some(*parent) == parent_of_text);
            let beside = shared_parent.unwrap_or(viewport.node);
            dock[viewport.surface].split_left(beside, CAPTIONS_SHARE, vec![PanelId::Captions]);
        }
        (_, Some(timeline)) if is_shown => {
            if let Ok(place) = dock.leaf_mut(timeline.node_path()) {
                place.tabs.push(PanelId::Captions);
            }
        }
        _ => {}
    }
}

impl Dock {
    pub fn new(remembered: Option<DockLayouts>) -> Self {
        Self {
            layouts: remembered.map(DockLayouts::completed).unwrap_or_default(),
            panels: Panels::default(),
        }
    }

    pub fn layouts(&self) -> &DockLayouts {
        &self.layouts
    }

    pub fn reset(&mut self) {
        self.layouts = DockLayouts::default();
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        for mode in [Mode::Designer, Mode::Graph] {
            show_text_panel(self.layouts.of(mode), mode, !studio.settings.hides_text_panel);
            show_captions_panel(self.layouts.of(mode), mode, cues::listed_item(studio).is_some());
        }
        if let Some(panel) = studio.workspace.take_panel_to_raise() {
            self.raise(panel, studio);
        }
        let mode = studio.workspace.mode();
        let panels = &mut self.panels;
        DockArea::new(self.layouts.of(mode))
            .id(Id::new(("dock", mode)))
            .style(theme::dock_style(ui))
            .tab_context_menus(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, &mut DockTabs { panels, studio });
    }

    fn raise(&mut self, panel: PanelId, studio: &mut Studio) {
        // Graph mode has every panel.
        if self.layouts.of(studio.workspace.mode()).find_tab(&panel).is_none() {
            navigate::switch_mode(studio, Mode::Graph);
        }
        let dock = self.layouts.of(studio.workspace.mode());
        if let Some(path) = dock.find_tab(&panel) {
            let _ = dock.set_active_tab(path);
        }
    }
}

struct DockTabs<'a> {
    panels: &'a mut Panels,
    studio: &'a mut Studio,
}

/// Whether a button has just gone down in a panel.
fn is_pressed_in(ui: &Ui) -> bool {
    // A tap on a touchpad goes down and up within one frame, so only its event tells where it was.
    let place_of_press = |event: &Event| match event {
        Event::PointerButton { pos, pressed: true, .. } => Some(*pos),
        _ => None,
    };
    let Some(press) = ui.input(|input| input.events.iter().rev().find_map(place_of_press)) else {
        return false;
    };
    // The node canvas is a layer of its own, so any layer but a popup's counts as the panel's.
    let is_covered = ui
        .layer_id_at(press)
        .is_some_and(|layer| layer.order > ui.layer_id().order);
    ui.max_rect().contains(press) && !is_covered
}

impl TabViewer for DockTabs<'_> {
    type Tab = PanelId;

    fn id(&mut self, panel: &mut PanelId) -> Id {
        Id::new(*panel)
    }

    fn title(&mut self, panel: &mut PanelId) -> egui::WidgetText {
        match (*panel, problems::count(self.studio)) {
            (PanelId::Problems, count @ 1..) => format!("Problems ({count})").into(),
            _ => format!("{panel:?}").into(),
        }
    }

    fn on_tab_button(&mut self, panel: &mut PanelId, response: &Response) {
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{panel:?} panel")));
        if response.clicked() {
            self.studio.commands.focus(*panel);
        }
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut PanelId) {
        // Details is about another panel's selection, so commands keep going to that one.
        if *panel != PanelId::Details && is_pressed_in(ui) {
            self.studio.commands.focus(*panel);
        }
        self.studio.commands.set_drawing(Some(*panel));
        self.panels.show(*panel, ui, self.studio);
        // These have things of their own to cut and paste, also while none is selected.
        if !matches!(panel, PanelId::Text | PanelId::Graph | PanelId::Variables) {
            item_commands::take_leftovers(self.studio);
        }
        self.studio.commands.set_drawing(None);
    }

    fn is_closeable(&self, panel: &PanelId) -> bool {
        *panel == PanelId::Text
    }

    fn on_close(&mut self, _: &mut PanelId) -> OnCloseResponse {
        self.studio.settings.hides_text_panel = true;
        OnCloseResponse::Close
    }

    fn allowed_in_windows(&self, _: &mut PanelId) -> bool {
        false
    }

    fn scroll_bars(&self, _: &PanelId) -> [bool; 2] {
        [false, false]
    }
}

//! What the window shows as a whole.

use std::collections::BTreeSet;

use egui::Context;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) enum Mode {
    Designer,
    Graph,
}

/// Names a panel. These names are its title, and are stored in the dock's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename = "Tab")]
pub(crate) enum PanelId {
    Project,
    Presets,
    Viewport,
    Text,
    Details,
    Timeline,
    Problems,
    Graph,
    Variables,
    Captions,
}

/// Something for a panel to do when it is next drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PanelRequest {
    /// Bring the selected nodes into sight, or with none the whole graph.
    FrameNodes,
    /// Give the keyboard to the scene's text.
    FocusText,
    /// Give the keyboard to the text that is open on the canvas.
    FocusCanvas,
    /// Give the keyboard to the selected item's name.
    FocusName,
    /// Give the keyboard to the selected cue's text.
    FocusCue,
}

pub(crate) struct WindowState {
    ctx: Context,
    mode: Mode,
    shows_welcome: bool,
    is_quitting: bool,
    opened_count: usize,
    panel_to_raise: Option<PanelId>,
    requests: BTreeSet<PanelRequest>,
    /// The name of an effect that was just added, for Details to bring into sight.
    pub new_effect: Option<String>,
    /// The title of what was just kept, for the gallery to bring into sight.
    pub newly_kept: Option<String>,
}

impl WindowState {
    pub(super) fn new(ctx: &Context) -> Self {
        Self {
            ctx: ctx.clone(),
            mode: Mode::Designer,
            shows_welcome: true,
            is_quitting: false,
            opened_count: 0,
            panel_to_raise: None,
            requests: BTreeSet::new(),
            new_effect: None,
            newly_kept: None,
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    /// Whether the welcome view covers the panels.
    pub fn shows_welcome(&self) -> bool {
        self.shows_welcome
    }

    pub(super) fn toggle_welcome(&mut self) {
        self.shows_welcome = !self.shows_welcome;
    }

    pub(super) fn hide_welcome(&mut self) {
        self.shows_welcome = false;
        self.ctx.request_repaint();
    }

    /// Whether the user has agreed to close the window.
    pub fn is_quitting(&self) -> bool {
        self.is_quitting
    }

    pub(super) fn quit(&mut self) {
        self.is_quitting = true;
        self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
    }

    /// How many projects have been opened, which tells one from the next.
    pub fn opened_count(&self) -> usize {
        self.opened_count
    }

    pub(super) fn start_project(&mut self) {
        self.opened_count += 1;
        self.mode = Mode::Designer;
        self.requests.clear();
        self.hide_welcome();
    }

    /// Asks the dock to bring a panel to the front. The focus stays where it is.
    pub fn raise(&mut self, panel: PanelId) {
        self.panel_to_raise = Some(panel);
    }

    pub fn take_panel_to_raise(&mut self) -> Option<PanelId> {
        self.panel_to_raise.take()
    }

    pub fn request(&mut self, request: PanelRequest) {
        self.requests.insert(request);
    }

    pub fn is_requested(&self, request: PanelRequest) -> bool {
        self.requests.contains(&request)
    }

    /// Returns whether the request had been made.
    pub fn take_request(&mut self, request: PanelRequest) -> bool {
        self.requests.remove(&request)
    }
}

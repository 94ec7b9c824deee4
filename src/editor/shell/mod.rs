//! What surrounds the panels: the menus, the status bar and the welcome view.

mod menu_bar;
mod status_bar;
mod welcome;

pub(super) use menu_bar::menu_bar;
pub(super) use status_bar::status_bar;
pub(super) use welcome::Welcome;

//! What surrounds the panels: the menus and the status bar.

mod menu_bar;
mod status_bar;

pub(super) use menu_bar::menu_bar;
pub(super) use status_bar::status_bar;

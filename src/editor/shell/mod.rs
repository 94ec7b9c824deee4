//! What surrounds the panels: the window, the dock, the menus, the status bar, the dialogs and the welcome view.

mod app;
mod desktop;
mod dialogs;
mod dock;
mod export_progress;
mod fallback_fonts;
mod keyboard;
mod menu_bar;
mod menu_layout;
pub(super) mod speakers;
mod status_bar;
mod welcome;
mod window;

#[cfg(test)]
pub(crate) use app::Editor;
pub(crate) use window::run;

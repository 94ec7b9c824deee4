//! The Viewport panel: the canvas under a camera, with its guides and handles.

mod footage;
mod gizmo;
mod guides;
mod item_drag;
mod item_handles;
mod item_menus;
mod item_tool;
mod overlays;
mod panel;
mod placed_glyphs;
mod placed_items;
mod placed_text;
mod snapping;
mod still_text;
mod text_tool;
mod toolbar;
mod typed_letters;

pub(super) use panel::ViewportPanel;
pub(crate) use text_tool::canvas_id;

//! The viewport's toolbar.

use egui::{Button, Ui};

use super::item_menus;
use crate::editor::state::actions::item_commands::ADDING_MEDIA;
use crate::editor::state::actions::{edit, formatting, typing};
use crate::editor::state::{PreviewSource, Studio, UiCommand, ViewOptions};
use crate::editor::widgets::{self, CommandControl, NumberField, STAGES, icons, menus};

#[derive(Clone, Copy)]
pub(super) struct ShownZoom {
    /// Screen pixels for each canvas pixel.
    pub factor: f32,
    pub is_fitted: bool,
}

/// Returns the zoom that was chosen, if any.
pub(super) fn show(ui: &mut Ui, studio: &mut Studio, zoom: ShownZoom) -> Option<f32> {
    widgets::toolbar(ui, |ui| {
        if studio.typing.is_open() {
            typing_tools(ui, studio);
            return zoom_menu(ui, studio, zoom);
        }
        let is_roomy = ui.available_width() > 586.0;
        source_menu(ui, studio);
        if studio.preview.can_advance() {
            advance_button(ui, studio);
        }
        widgets::divider(ui);
        if is_roomy {
            add_buttons(ui, studio);
        } else {
            widgets::icon_menu(ui, icons::PLUS, "Add an item", |ui| item_menus::add_menu(ui, studio));
        }
        if studio.settings.recording || studio.scene().is_some_and(|scene| !scene.items.is_empty()) {
            record_button(ui, studio);
        }
        widgets::divider(ui);
        let wanted_zoom = zoom_menu(ui, studio, zoom);
        if widgets::icon_toggle(ui, icons::CORNERS_OUT, "Fit the canvas", zoom.is_fitted).clicked() {
            studio.commands.ask(UiCommand::Frame);
        }
        if is_roomy {
            widgets::icon_menu(ui, icons::FRAME_CORNERS, "Canvas size", |ui| {
                if let Some(size) = menus::canvas_sizes(ui) {
                    edit::canvas_size(studio, size);
                }
            });
            widgets::divider(ui);
            let options = &mut studio.settings.view;
            widgets::flip_toggle(ui, icons::GRID_FOUR, "Show the grid", &mut options.grid);
            widgets::flip_toggle(ui, icons::MAGNET, "Snap drags to the grid", &mut options.snap);
        }
        let more = widgets::icon_button(ui, icons::STACK, "Guides and overlays");
        widgets::popover(&more, |ui| options(ui, &mut studio.settings.view));
        wanted_zoom
    })
}

fn typing_tools(ui: &mut Ui, studio: &mut Studio) {
    if widgets::icon_button(ui, icons::CHECK, "Finish typing").clicked() {
        typing::close(studio);
    }
    widgets::divider(ui);
    if let Some(tool) = widgets::text_tools(ui, &studio.project(), studio.selection.locale().is_some()) {
        formatting::use_tool(studio, tool);
        typing::focus(studio);
    }
    widgets::divider(ui);
}

fn add_buttons(ui: &mut Ui, studio: &mut Studio) {
    item_menus::buttons(ui, studio, &[UiCommand::AddText]);
    widgets::icon_menu(ui, icons::SHAPES, "Add a shape", |ui| {
        item_menus::menu_items(ui, studio, &item_menus::SHAPES)
    });
    widgets::icon_menu(ui, icons::IMAGE, "Add an image", |ui| {
        item_menus::image_menu(ui, studio)
    });
    widgets::icon_menu(ui, icons::FILM_SLATE, "Add a scene", |ui| {
        item_menus::scene_menu(ui, studio)
    });
    widgets::icon_menu(ui, icons::WAVEFORM, "Add sound, video or captions", |ui| {
        item_menus::menu_items(ui, studio, &ADDING_MEDIA)
    });
}

fn record_button(ui: &mut Ui, studio: &mut Studio) {
    let command = UiCommand::Record;
    let mut control = CommandControl::new(command.icon(), command.label(), command.shortcut_text(ui));
    if studio.settings.recording {
        control = control.lit_with(command.icon());
    }
    if control.icon_button(ui) {
        studio.commands.ask(command);
    }
}

fn advance_button(ui: &mut Ui, studio: &mut Studio) {
    let face = (widgets::icon(UiCommand::Advance.icon()), "Advance");
    let button = widgets::named(
        ui.add(Button::new(face).selected(studio.preview.is_waiting())),
        "Advance",
    );
    if button.on_hover_text(UiCommand::Advance.tooltip(ui)).clicked() {
        studio.commands.ask(UiCommand::Advance);
    }
}

fn zoom_menu(ui: &mut Ui, studio: &mut Studio, zoom: ShownZoom) -> Option<f32> {
    let mut wanted = None;
    widgets::dropdown(ui, "Zoom", &format!("{:.0}%", zoom.factor * 100.0), |ui| {
        let keys = UiCommand::Frame.shortcut_text(ui).unwrap_or_default();
        if ui
            .add(Button::selectable(zoom.is_fitted, "Fit").shortcut_text(keys))
            .clicked()
        {
            studio.commands.ask(UiCommand::Frame);
        }
        for percent in [25, 50, 100, 200, 400, 800] {
            if ui.button(format!("{percent}%")).clicked() {
                wanted = Some(percent as f32 / 100.0);
            }
        }
    });
    wanted
}

fn source_label(source: &PreviewSource) -> String {
    match source {
        PreviewSource::Static => "Still text".to_owned(),
        PreviewSource::Scene => "Whole scene".to_owned(),
        PreviewSource::Stage(stage) => format!("{} stage", widgets::stage_name(*stage)),
        PreviewSource::Blueprint => "Blueprint alone".to_owned(),
        PreviewSource::Animation => "Open animation".to_owned(),
        PreviewSource::Node(node) => format!("Node alone: {}", node.chars().take(16).collect::<String>()),
    }
}

fn source_menu(ui: &mut Ui, studio: &mut Studio) {
    let current = studio.preview.source().clone();
    let menu = widgets::dropdown(ui, "Preview source", &source_label(&current), |ui| {
        let mut sources = vec![PreviewSource::Scene];
        sources.extend(STAGES.map(PreviewSource::Stage));
        sources.extend([
            PreviewSource::Blueprint,
            PreviewSource::Animation,
            PreviewSource::Static,
        ]);
        for source in sources {
            let is_usable = match source {
                PreviewSource::Blueprint => studio.selection.blueprint().is_some(),
                PreviewSource::Animation => studio.animation().is_some(),
                _ => true,
            };
            let item = Button::selectable(source == current, source_label(&source));
            if ui.add_enabled(is_usable, item).clicked() {
                studio.preview.show(source);
            }
        }
    });
    menu.on_hover_text("What the viewport plays");
}

fn options(ui: &mut Ui, options: &mut ViewOptions) {
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::hint(ui, "Guides");
    ui.checkbox(&mut options.rulers, "Rulers");
    ui.checkbox(&mut options.checkerboard, "Checkerboard");
    ui.checkbox(&mut options.safe_area, "Title-safe area");
    ui.horizontal(|ui| {
        ui.checkbox(&mut options.grid, "Grid");
        NumberField::whole(1.0..=1000.0, 0.2, " px").sized(ui, "Grid step", &mut options.grid_step, 60.0);
    });
    ui.checkbox(&mut options.snap, "Snap to the grid");
    ui.add_space(8.0);
    widgets::hint(ui, "Overlays");
    ui.checkbox(&mut options.baselines, "Baselines");
    ui.checkbox(&mut options.lines, "Line boxes");
    ui.checkbox(&mut options.clusters, "Letter boxes");
    ui.checkbox(&mut options.glyphs, "Boxes round the ink");
    ui.checkbox(&mut options.pivots, "Pivots");
    ui.checkbox(&mut options.motion_path, "Motion path");
}

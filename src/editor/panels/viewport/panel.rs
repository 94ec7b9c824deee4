//! Draws the viewport's layers in order, and moves its camera.

use egui::{Align2, Color32, CursorIcon, PointerButton, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};

use super::gizmo::{self, Gizmo};
use super::item_menus;
use super::item_tool::ItemTool;
use super::placed_glyphs::PlacedGlyphs;
use super::placed_items::PlacedItems;
use super::text_tool::{self, TextTool, canvas_id};
use super::toolbar::{self, ShownZoom};
use super::{footage, guides, overlays};
use crate::editor::state::actions::{chosen_files, edit};
use crate::editor::state::wording::headline;
use crate::editor::state::{FilePurpose, SceneLayout, Studio, UiCommand};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, BakedPicture, CanvasCamera, icons};
use crate::runtime::{Matrix, limits};

#[derive(Default)]
pub(crate) struct ViewportPanel {
    /// From the top left corner of the view. None fits the canvas, whatever size either has.
    camera: Option<CanvasCamera>,
    /// The camera stands still while the canvas is being resized.
    held: Option<CanvasCamera>,
    /// As it was last shown, for the toolbar.
    zoom: f32,
    picture: BakedPicture,
    gizmo: Gizmo,
    item_tool: ItemTool,
    text_tool: TextTool,
}

impl ViewportPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let Some(scene) = studio.scene() else {
            widgets::empty_state(ui, icons::FILM_SLATE, "Add a scene in the Project panel.", |_| {});
            return;
        };
        let canvas = studio.document.project().canvas_of(scene);
        let zoom = ShownZoom {
            factor: self.zoom * ui.pixels_per_point(),
            is_fitted: self.camera.is_none(),
        };
        let wanted_zoom = toolbar::show(ui, studio, zoom);
        let whole = ui.available_rect_before_wrap();
        let options = studio.settings.view;
        let has_rulers = options.rulers && whole.height() > 170.0 && whole.width() > 380.0;
        let mut area = whole;
        if has_rulers {
            area.min += Vec2::splat(guides::RULER);
        }
        if area.size().min_elem() < 8.0 {
            return;
        }
        let sense = if studio.typing.is_open() {
            Sense::click_and_drag()
        } else {
            Sense::CLICK | Sense::DRAG
        };
        let response = widgets::named(ui.interact(area, canvas_id(), sense), "Canvas");
        let page = Rect::from_min_size(Pos2::ZERO, vec2(canvas.width as f32, canvas.height as f32));
        let camera = self.navigate(ui, studio, &response, page, wanted_zoom);

        let palette = Palette::of(ui);
        let painter = ui.painter_at(area);
        let sheet = camera.rect_to_screen(page);
        painter.rect_filled(area, 0, palette.backdrop);
        guides::backdrop(&painter, sheet, widgets::color32(canvas.background), &options);
        if options.grid {
            guides::grid(&painter, sheet, camera, options.grid_step);
        }
        if options.safe_area {
            guides::safe_area(&painter, sheet);
        }
        self.text_tool.listen(ui, &response, camera, studio);
        if let Some((baked, mut frame)) = studio.trial.shown().map(|trial| (trial.baked.clone(), trial.frame(ui))) {
            footage::add_pictures(ui, camera, studio, &mut frame);
            self.picture.paint(&painter, sheet, &baked, &frame, camera);
        } else if studio.typing.is_open() {
            self.open_text(ui, &response, sheet, camera, studio);
        } else {
            self.text_and_handles(ui, &response, sheet, camera, studio);
        }
        painter.rect_stroke(sheet, 0, (1.0, palette.hovered), egui::StrokeKind::Outside);
        // An item that fills the canvas has a handle of its own in that corner.
        if studio.selection.items().is_empty() {
            self.resize_handle(ui, studio, area, sheet, camera);
        }
        item_menus::context_menu(&response, studio);
        take_dropped_images(ui, whole, camera, studio);
        if has_rulers {
            guides::rulers(ui, whole, camera, response.hover_pos());
        }
        banner(ui, area, studio);
    }

    fn open_text(&mut self, ui: &Ui, canvas: &Response, sheet: Rect, camera: CanvasCamera, studio: &mut Studio) {
        self.item_tool.stop();
        let Some(baked) = &studio.preview.baked().cloned() else {
            return;
        };
        let mut frame = studio.preview.frame();
        let still = self.text_tool.still_scene(baked, &mut frame, studio);
        footage::add_pictures(ui, camera, studio, &mut frame);
        // Letters that run off the canvas are typed too.
        let shown = if still.is_some() { canvas.rect } else { sheet };
        let painter = ui.painter_at(canvas.rect);
        self.picture.set_renderer(studio.settings.renderer);
        self.picture
            .paint(&painter, shown, still.as_ref().unwrap_or(baked), &frame, camera);
        let to_caret = self.text_tool.paint(ui, canvas, camera, studio);
        if to_caret != Vec2::ZERO {
            self.camera = Some(camera.shifted(to_caret - canvas.rect.min.to_vec2()));
            ui.request_repaint();
        }
    }

    fn text_and_handles(&mut self, ui: &Ui, canvas: &Response, sheet: Rect, camera: CanvasCamera, studio: &mut Studio) {
        let Some(baked) = studio.preview.baked().cloned() else {
            return;
        };
        if studio
            .selection
            .glyph()
            .is_some_and(|glyph| glyph >= baked.glyph_count())
        {
            studio.selection.set_glyph(None);
        }
        let painter = ui.painter_at(canvas.rect);
        let mut frame = studio.preview.frame();
        footage::add_pictures(ui, camera, studio, &mut frame);
        self.picture.set_renderer(studio.settings.renderer);
        self.picture.paint(&painter, sheet, &baked, &frame, camera);
        let mut glyphs = PlacedGlyphs::new(&baked, &frame, camera);
        let project = studio.project();
        let scene = project.scenes.get(studio.selection.scene());
        let Some(scene) = scene else { return };
        if !shows_items(studio) {
            overlays::paint(&painter, &glyphs, studio, Palette::of(ui));
            pick(canvas, &glyphs, studio);
            self.gizmo.show(ui, canvas, &glyphs, studio);
            if SceneLayout::is_on_show(studio) {
                let layout = &SceneLayout::shown(studio);
                let items = PlacedItems { scene, layout, camera };
                self.item_tool.show_lone_text(ui, canvas, &items, studio);
            } else {
                self.item_tool.stop();
            }
            return;
        }
        let layout = &SceneLayout::shown(studio);
        if let Some(main) = scene.main_item() {
            let into_box = Matrix::IDENTITY.moved(-layout.places[main].area.to_rect().origin());
            glyphs.follow_keys(layout.poses[main].matrix.after(into_box));
        }
        overlays::paint(&painter, &glyphs, studio, Palette::of(ui));
        let items = PlacedItems { scene, layout, camera };
        footage::paint_unreadable(&painter, Palette::of(ui), &items, studio);
        let is_for_glyph = self.item_tool.show(ui, canvas, &items, studio);
        if is_for_glyph {
            pick(canvas, &glyphs, studio);
        }
    }

    /// Zooms and pans as the user asks, and returns the camera on the screen.
    fn navigate(
        &mut self,
        ui: &Ui,
        studio: &mut Studio,
        response: &Response,
        page: Rect,
        wanted_zoom: Option<f32>,
    ) -> CanvasCamera {
        let area = response.rect;
        if studio.commands.take(UiCommand::Frame) {
            self.camera = None;
        }
        let fitted = CanvasCamera::fit(page, area.shrink((area.height() * 0.04).min(16.0)));
        let own = self.camera.map(|camera| camera.shifted(area.min.to_vec2()));
        let before = self.held.or(own).unwrap_or(fitted);
        let mut camera = before;
        let actual_size = studio.commands.take(UiCommand::ActualSize).then_some(1.0);
        if let Some(zoom) = wanted_zoom.or(actual_size) {
            camera.zoom_about(area.center(), zoom / ui.pixels_per_point() / before.zoom);
        }
        let wheel = ui.input(|input| input.smooth_scroll_delta());
        let pinch = ui.input(|input| input.zoom_delta());
        if let Some(pointer) = response.hover_pos()
            && (wheel != Vec2::ZERO || pinch != 1.0)
        {
            camera.zoom_about(pointer, pinch * (wheel.y / 300.0).exp());
            camera.origin.x += wheel.x;
        }
        let has_hold = self.gizmo.is_dragging() || self.item_tool.is_dragging() || self.text_tool.is_selecting();
        let is_editing = has_hold && response.dragged_by(PointerButton::Primary);
        if response.dragged() && !response.drag_started() && !is_editing {
            camera.origin += response.drag_delta();
            ui.set_cursor_icon(CursorIcon::Grabbing);
        }
        if camera != before {
            self.camera = Some(camera.shifted(-area.min.to_vec2()));
        }
        if self.zoom != camera.zoom {
            // The toolbar has already been drawn with the old zoom.
            self.zoom = camera.zoom;
            ui.request_repaint();
        }
        camera
    }

    fn resize_handle(&mut self, ui: &Ui, studio: &mut Studio, area: Rect, sheet: Rect, camera: CanvasCamera) {
        let grip = Rect::from_center_size(sheet.max, Vec2::splat(14.0));
        if !area.intersects(grip) && self.held.is_none() {
            return;
        }
        let response = widgets::named(ui.interact(grip, ui.id().with("resize"), Sense::DRAG), "Resize canvas");
        let response = response.on_hover_and_drag_cursor(CursorIcon::ResizeNwSe);
        let palette = Palette::of(ui);
        let color = if response.hovered() || response.dragged() {
            palette.accent
        } else {
            palette.weak
        };
        ui.painter_at(area).rect_filled(grip.shrink(4.0), 1, color);
        self.held = response.dragged().then_some(camera);
        if let Some(pointer) = response.interact_pointer_pos()
            && response.drag_delta() != Vec2::ZERO
        {
            let corner = camera.to_canvas(pointer);
            let step = studio.settings.view.snap_step().unwrap_or(1.0);
            let snapped = |side: f32| ((side / step).round() * step).clamp(16.0, limits::SIDE.most as f32) as u32;
            edit::canvas_size(studio, [snapped(corner.x), snapped(corner.y)]);
        }
    }
}

fn shows_items(studio: &Studio) -> bool {
    SceneLayout::is_on_show(studio) && studio.scene().is_some_and(|scene| !scene.items.is_empty())
}

fn pick(response: &Response, glyphs: &PlacedGlyphs<'_>, studio: &mut Studio) {
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        match glyphs.at(pointer, studio.selection.glyph()) {
            Some(glyph) => studio.selection.select_glyph(glyph),
            None => studio.selection.set_glyph(None),
        }
    }
}

/// Most systems do not say where a file is dropped. It then counts as dropped here, in the middle of the canvas.
fn take_dropped_images(ui: &Ui, area: Rect, camera: CanvasCamera, studio: &mut Studio) {
    let pointer = ui.pointer_hover_pos();
    if studio.dialogs.is_open() || pointer.is_some_and(|pointer| !area.contains(pointer)) {
        return;
    }
    let center = pointer.map(|pointer| camera.to_canvas(pointer));
    for file in ui.input(|input| input.raw.dropped_files.clone()) {
        if matches!(FilePurpose::of_dropped(file.path()), FilePurpose::Image(_)) {
            chosen_files::add_image_item(studio, file.path(), center.map(|at| [at.x.into(), at.y.into()]));
        }
    }
}

/// One line at the foot of the view: why it is out of date, or what the pointer can do.
fn banner(ui: &Ui, area: Rect, studio: &Studio) {
    let palette = Palette::of(ui);
    if let Some(trial) = studio.trial.shown() {
        paint_banner(ui, area, format!("Preview of {}", trial.title), palette.text);
    } else if let Some(error) = studio.document.read_error().or(studio.preview.error()) {
        let text = format!("Showing the last good result: {}", headline(error));
        paint_banner(ui, area, text, palette.error);
    } else if studio.preview.is_waiting() {
        paint_banner(
            ui,
            area,
            format!("Waiting for {}", UiCommand::Advance.tooltip(ui)),
            palette.text,
        );
    } else if studio.typing.is_open() {
        paint_banner(ui, area, typing_advice(studio), palette.weak);
    } else if studio.settings.recording && shows_items(studio) {
        let advice = "Recording: moving, turning or resizing an item sets keys at the playhead";
        paint_banner(ui, area, advice.to_owned(), palette.red);
    } else if gizmo::can_pose(studio) && studio.selection.glyph().is_none() {
        paint_banner(
            ui,
            area,
            "Click a letter for handles that set keys".to_owned(),
            palette.weak,
        );
    }
}

fn typing_advice(studio: &Studio) -> String {
    match studio.typing.argument_name() {
        _ if text_tool::is_watching(studio) => "Click the text to go on typing, or press Escape to finish".to_owned(),
        Some(name) => format!("Typing the value of \"{name}\". Press Escape to finish"),
        None => "The text stands still while you type. Press Escape to finish".to_owned(),
    }
}

fn paint_banner(ui: &Ui, area: Rect, text: String, color: Color32) {
    let palette = Palette::of(ui);
    let painter = ui.painter_at(area);
    let galley = painter.layout(text, theme::small(), color, (area.width() - 36.0).max(40.0));
    let rect = Align2::LEFT_BOTTOM.anchor_size(area.left_bottom() + vec2(14.0, -10.0), galley.size());
    let plate = rect.expand2(vec2(8.0, 4.0));
    painter.rect(plate, 5, palette.panel, (1.0, palette.line), StrokeKind::Inside);
    painter.galley(rect.min, galley, color);
}

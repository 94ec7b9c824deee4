//! The picker that every color swatch opens.

use std::sync::Arc;

use egui::color_picker::show_color_at;
use egui::{Context, Id, Popup, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::buttons::{icon_button, popover};
use super::color_sliders::{Shade, shade_sliders};
use super::eyedropper::{Eyedropper, Sampling};
use super::input::{edited, is_lit};
use super::layout::hint;
use super::mixed;
use super::number_field::NumberField;
use super::painting::color32;
use super::text_fields::committed_text;
use super::theme::{Palette, ROW};
use crate::project::Project;
use crate::project::edits::colors::colors_in;
use crate::runtime::Color;

const CHIP: f32 = 20.0;
const CHIP_GAP: f32 = 4.0;
const CHIPS_IN_A_ROW: usize = 10;
const WIDTH: f32 = (CHIP + CHIP_GAP) * CHIPS_IN_A_ROW as f32 - CHIP_GAP;
const OPACITY_WIDTH: f32 = 54.0;

/// What the picker keeps while it is open. Its lists are as they were when it opened, so that they keep still.
#[derive(Clone)]
struct OpenPicker {
    /// It remembers the hue, which a grey lacks.
    shade: Shade,
    project_colors: Vec<Color>,
    recent_colors: Vec<Color>,
    /// What was last typed, if that was no color.
    refused: Option<String>,
    eyedropper: Option<Eyedropper>,
}

/// Says whose colors the pickers offer. Call it once a frame.
pub(crate) fn offer_colors_of(ctx: &Context, project: Arc<Project>) {
    ctx.data_mut(|data| data.insert_temp(project_id(), project));
}

fn project_id() -> Id {
    Id::new("project with colours")
}

/// The recent colors are stored under this name, with the window's own state.
fn recent_id() -> Id {
    Id::new("recent colours")
}

pub(super) fn color_picker(swatch: &Response, color: &mut Color) {
    let ctx = &swatch.ctx;
    let popup = Popup::default_response_id(swatch);
    let known = ctx.data(|data| data.get_temp::<OpenPicker>(popup));
    let mut picker = match known {
        _ if swatch.clicked() => OpenPicker::new(ctx, *color),
        Some(known) if Popup::is_id_open(ctx, popup) => known,
        _ => return,
    };
    let mut picked = None;
    if let Some(eyedropper) = &mut picker.eyedropper {
        // The picker is out of the way, and comes back afterwards.
        Popup::open_id(ctx, popup);
        if let Sampling::Ended(sampled) = eyedropper.show(ctx) {
            picked = sampled;
            picker.eyedropper = None;
        }
    } else {
        popover(swatch, |ui| picked = picker.show(ui, *color));
    }
    if let Some(picked) = picked {
        *color = picked;
        mixed::note_given(ctx);
        picker.refused = None;
        picker.note_recent(ctx, picked);
    }
    ctx.data_mut(|data| data.insert_temp(popup, picker));
}

impl OpenPicker {
    fn new(ctx: &Context, color: Color) -> Self {
        let project = ctx.data(|data| data.get_temp::<Arc<Project>>(project_id()));
        let mut project_colors = project.map(|project| colors_in(&project)).unwrap_or_default();
        project_colors.truncate(2 * CHIPS_IN_A_ROW);
        let recent: Option<Vec<[u8; 4]>> = ctx.data_mut(|data| data.get_persisted(recent_id()));
        Self {
            shade: Shade::of(color),
            project_colors,
            recent_colors: recent.into_iter().flatten().map(Color::from_rgba8).collect(),
            refused: None,
            eyedropper: None,
        }
    }

    /// Each visit to the picker adds one color: the last that it gave.
    fn note_recent(&self, ctx: &Context, color: Color) {
        let newest = color.to_rgba8();
        let older = self.recent_colors.iter().map(|color| color.to_rgba8());
        let mut recent = vec![newest];
        recent.extend(older.filter(|older| *older != newest).take(CHIPS_IN_A_ROW - 1));
        ctx.data_mut(|data| data.insert_persisted(recent_id(), recent));
    }

    fn show(&mut self, ui: &mut Ui, color: Color) -> Option<Color> {
        ui.set_width(WIDTH);
        if self.shade.color().to_rgba8() != color.to_rgba8() {
            self.shade = Shade::of(color);
        }
        let mut picked = shade_sliders(ui, &mut self.shade).then(|| self.shade.color());
        picked = ui.horizontal(|ui| self.typed_row(ui, color)).inner.or(picked);
        if let Some(refused) = &self.refused {
            let advice = format!("\"{refused}\" is not a colour. Type one such as #ff8800 or orange.");
            ui.colored_label(Palette::of(ui).warning, advice);
        }
        picked = chips(ui, "In this project", "Project colour", &self.project_colors, color).or(picked);
        chips(ui, "Recent", "Recent colour", &self.recent_colors, color).or(picked)
    }

    fn typed_row(&mut self, ui: &mut Ui, color: Color) -> Option<Color> {
        if icon_button(ui, icons::EYEDROPPER, "Pick a colour from the window").clicked() {
            self.eyedropper = Some(Eyedropper::default());
        }
        let hex_width = ui.available_width() - OPACITY_WIDTH - ui.spacing().item_spacing.x;
        let hex_field = |ui: &mut Ui| committed_text(ui, "Hex", &color.to_hex(), "");
        let typed = ui.allocate_ui(vec2(hex_width, ROW), hex_field).inner;
        let percent = edited(&(f64::from(color.alpha) * 100.0).round(), |percent| {
            let field = NumberField::whole(0.0..=100.0, 0.5, "%");
            field.show(ui, "Colour opacity", percent).on_hover_text("Opacity");
        });
        if let Some(typed) = typed.filter(|typed| !typed.is_empty()) {
            // Here even digits alone are meant as hex.
            let parsed = Color::parse(&typed).or_else(|| Color::parse(&format!("#{typed}")));
            self.refused = Some(typed.chars().take(40).collect());
            return parsed;
        }
        let alpha = (percent? / 100.0) as f32;
        Some(Color::from_rgba8(Color { alpha, ..color }.to_rgba8()))
    }
}

/// A titled group of colors, each of which is called `name` and its hex. Returns the one that was clicked.
fn chips(ui: &mut Ui, title: &str, name: &str, colors: &[Color], current: Color) -> Option<Color> {
    if colors.is_empty() {
        return None;
    }
    hint(ui, title);
    let mut clicked = None;
    for row in colors.chunks(CHIPS_IN_A_ROW) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = CHIP_GAP;
            for &color in row {
                if chip(ui, name, color, color.to_rgba8() == current.to_rgba8()).clicked() {
                    clicked = Some(color);
                }
            }
        });
    }
    clicked
}

fn chip(ui: &mut Ui, name: &str, color: Color, is_current: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(CHIP, CHIP), Sense::click());
    let hex = color.to_hex();
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_current, format!("{name} {hex}")));
    show_color_at(ui.painter(), color32(color), rect.shrink(1.0));
    let palette = Palette::of(ui);
    let edge = if is_current || is_lit(&response) {
        (2.0, palette.accent)
    } else {
        (1.5, palette.hovered)
    };
    ui.painter().rect_stroke(rect, 3, edge, StrokeKind::Inside);
    response.on_hover_text(hex)
}

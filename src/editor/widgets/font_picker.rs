//! A list of every font family, each in its own face, with a search.

use std::path::PathBuf;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{Button, Popup, Response, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};
use egui_phosphor::regular as icons;

use super::buttons::{caret, paint_back, popover};
use super::font_faces::FontFaces;
use super::labels::named;
use super::painting::paint_icon;
use super::pointed::point_at;
use super::search_field::SearchField;
use super::theme::Palette;
use crate::markup::Styling;
use crate::project::{Project, same_name};

const WIDTH: f32 = 270.0;
const ROW_HEIGHT: f32 = 26.0;
const LIST_HEIGHT: f32 = 11.0 * ROW_HEIGHT;

/// What the list keeps while it is open.
struct FontList {
    families: Vec<String>,
    search: SearchField,
    faces: FontFaces,
    /// The row to bring into sight.
    wanted_row: Option<usize>,
    /// How far the list is scrolled.
    offset: f32,
    /// Whether the keyboard, and not the pointer, last chose a row.
    follows_keys: bool,
}

/// A name that this machine lacks can be typed too.
pub(crate) fn font_picker(ui: &mut Ui, name: &str, family: &mut String, project: &Project) {
    let button = Button::new(family.as_str()).right_text(caret()).truncate();
    let button = named(ui.add_sized(ui.available_size(), button), name);
    if button.clicked() {
        let list = Arc::new(Mutex::new(FontList::new(project, family)));
        ui.data_mut(|data| data.insert_temp(button.id, list));
    }
    let Some(list) = ui.data(|data| data.get_temp::<Arc<Mutex<FontList>>>(button.id)) else {
        return;
    };
    popover(&button, |ui| {
        if let Some(picked) = list.lock().show(ui, family) {
            *family = picked;
            ui.close();
        }
    });
    if !Popup::is_id_open(ui, Popup::default_response_id(&button)) {
        ui.data_mut(|data| data.remove::<Arc<Mutex<FontList>>>(button.id));
    }
}

impl FontList {
    fn new(project: &Project, current: &str) -> Self {
        let files: Vec<PathBuf> = project.fonts.iter().map(|font| project.resolve(font)).collect();
        let families = crate::text::family_names(&files);
        let current_row = families.iter().position(|family| same_name(family, current));
        let current_row = current_row.unwrap_or(0);
        Self {
            families,
            search: SearchField::with_row_lit(current_row),
            faces: FontFaces::new(project),
            wanted_row: Some(current_row),
            offset: (current_row as f32 * ROW_HEIGHT - LIST_HEIGHT / 2.0).max(0.0),
            follows_keys: false,
        }
    }

    fn show(&mut self, ui: &mut Ui, current: &str) -> Option<String> {
        ui.set_width(WIDTH);
        let find = |query: &str| matching(&self.families, query);
        let found = self.search.show(ui, "Search fonts", "Search", find);
        if found.lit_moved {
            self.wanted_row = Some(found.lit);
            self.follows_keys = true;
        } else if ui.input(|input| input.pointer.is_moving()) {
            self.follows_keys = false;
        }
        let mut area = ScrollArea::vertical()
            .max_height(LIST_HEIGHT)
            .min_scrolled_height(LIST_HEIGHT);
        if let Some(row) = self.wanted_row.take_if(|_| !ui.is_sizing_pass()) {
            let top = row as f32 * ROW_HEIGHT;
            area = area.vertical_scroll_offset(self.offset.clamp(top + ROW_HEIGHT - LIST_HEIGHT, top));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut picked = found.entered();
        let shown = area.show_rows(ui, ROW_HEIGHT, found.matches.len(), |ui, rows| {
            let in_sight: Vec<&str> = found.matches[rows.clone()].iter().map(String::as_str).collect();
            self.faces.keep_only(ui, &in_sight);
            for index in rows {
                let family = &found.matches[index];
                let is_lit = self.follows_keys && index == found.lit;
                let response = font_row(ui, &mut self.faces, family, same_name(family, current), is_lit);
                if is_lit || (response.hovered() && !self.follows_keys) {
                    point_at(ui, Styling::Font(family.clone()));
                }
                if response.clicked() {
                    picked = Some(family);
                }
            }
        });
        if self.wanted_row.is_none() {
            self.offset = shown.state.offset.y;
        }
        picked.cloned()
    }
}

/// The families that hold the query, or else the query itself.
fn matching(families: &[String], query: &str) -> Vec<String> {
    let query = query.trim();
    let wanted = query.to_lowercase();
    let holding = families.iter().filter(|family| family.to_lowercase().contains(&wanted));
    let mut found: Vec<String> = holding.cloned().collect();
    if found.is_empty() {
        found.push(query.to_owned());
    }
    found
}

fn font_row(ui: &mut Ui, faces: &mut FontFaces, family: &str, is_current: bool, is_lit: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::SelectableLabel, true, is_current, family));
    paint_back(ui, &response, rect, is_lit);
    if is_current {
        let center = rect.left_center() + vec2(12.0, 0.0);
        paint_icon(ui.painter(), center, icons::CHECK, Palette::of(ui).accent);
    }
    let room = rect.with_min_x(rect.left() + 25.0).with_max_x(rect.right() - 12.0);
    faces.paint(ui, family, room);
    response
}

//! The gallery's tabs and search, and the line that says what a click applies to.

use egui::{Key, Ui, vec2};

use super::card::GalleryTab;
use crate::editor::state::Studio;
use crate::editor::state::actions::{keeping, typing, writing};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, fields, icons};
use crate::project::EffectKind;
use crate::project::edits::links;

/// With less room than this beside the tabs, the search goes under them.
const SEARCH_ROOM: f32 = 170.0;
const USUAL_LOOK_TITLE: &str = "My look";

pub(super) struct Toolbar {
    pub tab: GalleryTab,
    pub query: String,
    /// For the look that is about to be kept.
    look_title: String,
}

impl Default for Toolbar {
    fn default() -> Self {
        Self {
            tab: GalleryTab::Effects(EffectKind::In),
            query: String::new(),
            look_title: String::new(),
        }
    }
}

impl Toolbar {
    pub fn is_searching(&self) -> bool {
        !self.query.trim().is_empty()
    }

    pub fn open(&mut self, tab: GalleryTab) {
        self.tab = tab;
        self.query.clear();
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let tabs = GalleryTab::all(studio);
        if !tabs.contains(&self.tab) {
            self.tab = tabs[0];
        }
        let tabs: Vec<_> = tabs.into_iter().map(|tab| (tab, tab.label())).collect();
        if let Some(tab) = widgets::segmented(ui, (!self.is_searching()).then_some(self.tab), &tabs) {
            self.open(tab);
        }
        if ui.available_size_before_wrap().x < SEARCH_ROOM {
            ui.end_row();
        }
        let (_, rect) = ui.allocate_space(vec2(ui.available_size_before_wrap().x, ROW));
        widgets::from_right(ui, rect, |ui| {
            self.keep_button(ui, studio);
            if !studio.kept.unreadable().is_empty() {
                let sign = egui::Button::new(widgets::icon(icons::WARNING).color(Palette::of(ui).warning));
                let name = "Part of your gallery cannot be read";
                if widgets::named(ui.add(sign.frame(false)), name)
                    .on_hover_text(name)
                    .clicked()
                {
                    keeping::explain_unreadable(studio);
                }
            }
            self.search_field(ui);
        });
    }

    fn search_field(&mut self, ui: &mut Ui) {
        // The button comes and goes, which must not change the field's id.
        let clears = |ui: &mut Ui| widgets::icon_button(ui, icons::X, "Clear the search").clicked();
        let is_cleared = ui.scope(|ui| !self.query.is_empty() && clears(ui)).inner;
        let field = fields::text(ui, "Search the gallery", &mut self.query, "Search effects and looks");
        if is_cleared || (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape))) {
            self.query.clear();
        }
    }

    fn keep_button(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let button = widgets::icon_button(ui, icons::BOOKMARK_SIMPLE, "Keep this text's look in the gallery");
        if button.clicked() {
            self.look_title.clear();
        }
        widgets::popover(&button, |ui| {
            ui.set_width(220.0);
            widgets::hint(
                ui,
                "Keep this text's font, colours and outlines as a look for any project.",
            );
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
            fields::text(ui, "Name of the look", &mut self.look_title, USUAL_LOOK_TITLE).request_focus();
            if widgets::primary_button(ui, "Keep the look").clicked() || (is_entered && !button.clicked()) {
                let title = Some(self.look_title.trim()).filter(|title| !title.is_empty());
                keeping::keep_shown_look(studio, title.unwrap_or(USUAL_LOOK_TITLE));
                ui.close();
            }
        });
    }
}

pub(super) fn target_line(ui: &mut Ui, studio: &mut Studio) {
    let mut rect = widgets::allocate_line(ui, 18.0).shrink2(vec2(9.0, 0.0));
    let words = writing::selected_words(studio).and_then(|_| writing::selected_letters(studio));
    let item = studio
        .edited_item()
        .and_then(|index| Some((studio.item(index)?, index)));
    let is_sound = item.is_some_and(|(item, _)| !item.has_box());
    let target = match (&words, item) {
        (Some(words), _) => format!("“{}”", words.lines().next().unwrap_or_default()),
        (None, Some((item, index))) => links::label(item, index),
        (None, None) => "the scene".to_owned(),
    };
    if words.is_some() {
        let deselect = |ui: &mut Ui| widgets::icon_button(ui, icons::X, "Apply to the whole scene instead");
        if widgets::from_right(ui, rect.expand(2.0), deselect).clicked() {
            typing::deselect(studio);
        }
        rect.max.x -= ROW;
    }
    let line = if is_sound {
        "A sound takes no effects".to_owned()
    } else {
        format!("A click applies to {target}")
    };
    widgets::paint_text(ui.painter(), rect, &line, theme::small(), Palette::of(ui).weak);
}

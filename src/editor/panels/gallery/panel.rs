//! The gallery's tabs, and its grid of tiles.

use egui::{Sense, Ui, vec2};

use super::{look_tiles, preset_tiles};
use crate::editor::state::actions::{typing, writing};
use crate::editor::state::{Studio, ThumbnailBakes};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, Thumbnails, icons, kind_name};
use crate::project::edits::links;
use crate::project::{EffectKind, Project, looks, presets};

/// A panel taller than this has room for larger tiles.
const TALL_PANEL: f32 = 420.0;
/// With less room than this beside the tabs, what a click applies to is said under them.
const TARGET_WIDTH: f32 = 90.0;

pub struct GalleryPanel {
    tab: GalleryTab,
    presets: Shelf,
    looks: Shelf,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum GalleryTab {
    Presets(EffectKind),
    Looks,
}

/// Thumbnails that are baked when they are first shown.
#[derive(Default)]
struct Shelf {
    bakes: ThumbnailBakes,
    thumbnails: Thumbnails,
}

impl Default for GalleryPanel {
    fn default() -> Self {
        Self {
            tab: GalleryTab::Presets(EffectKind::In),
            presets: Shelf::default(),
            looks: Shelf::default(),
        }
    }
}

impl Shelf {
    fn thumbnails(&mut self, ui: &Ui, studio: &Studio, projects: impl FnOnce() -> Vec<Project>) -> &mut Thumbnails {
        if let Some(bakes) = self.bakes.poll(ui, studio, projects) {
            self.thumbnails.set(bakes);
        }
        &mut self.thumbnails
    }
}

impl GalleryPanel {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let is_pointed_at = ui.rect_contains_pointer(ui.max_rect());
        widgets::toolbar(ui, |ui| self.toolbar(ui, studio));
        let least_width = if ui.available_height() > TALL_PANEL {
            140.0
        } else {
            100.0
        };
        widgets::scrolled(ui, ("gallery", self.tab), |ui| match self.tab {
            GalleryTab::Presets(kind) => {
                let projects = || presets::ALL.iter().map(preset_tiles::demonstration).collect();
                let thumbnails = self.presets.thumbnails(ui, studio, projects);
                if is_pointed_at {
                    thumbnails.play(ui);
                } else {
                    thumbnails.stop();
                }
                let of_kind = (0..presets::ALL.len()).filter(|index| presets::ALL[*index].kind == kind);
                grid(ui, least_width, of_kind, |ui, index, width| {
                    preset_tiles::show(ui, studio, thumbnails, index, width);
                });
            }
            GalleryTab::Looks => {
                let projects = || looks::all().iter().map(look_tiles::demonstration).collect();
                let thumbnails = self.looks.thumbnails(ui, studio, projects);
                grid(ui, least_width, 0..looks::all().len(), |ui, index, width| {
                    look_tiles::show(ui, studio, thumbnails, index, width);
                });
            }
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let mut tabs = EffectKind::ALL
            .map(|kind| (GalleryTab::Presets(kind), kind_name(kind)))
            .to_vec();
        tabs.push((GalleryTab::Looks, "Looks"));
        if let Some(tab) = widgets::segmented(ui, Some(self.tab), &tabs) {
            self.tab = tab;
        }
        if ui.available_size_before_wrap().x < TARGET_WIDTH {
            ui.end_row();
        }
        ui.add_space(4.0);
        if writing::selected_words(studio).is_some()
            && widgets::icon_button(ui, icons::X, "Apply to the whole scene instead").clicked()
        {
            typing::deselect(studio);
        }
        let target = match writing::selected_words(studio).and_then(|_| writing::selected_letters(studio)) {
            Some(words) => format!("for “{}”", words.lines().next().unwrap_or_default()),
            None => match studio
                .edited_item()
                .and_then(|index| Some((studio.item(index)?, index)))
            {
                Some((item, index)) => format!("for {}", links::label(item, index)),
                None => "for the scene".to_owned(),
            },
        };
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_size_before_wrap().x, ROW), Sense::hover());
        widgets::paint_text(ui.painter(), rect, &target, theme::small(), Palette::of(ui).weak);
    }
}

/// `show_tile` is given each of `tiles`, and the width of a column.
fn grid(
    ui: &mut Ui,
    least_width: f32,
    tiles: impl Iterator<Item = usize>,
    mut show_tile: impl FnMut(&mut Ui, usize, f32),
) {
    let gap = ui.spacing().item_spacing.x;
    let room = ui.available_width() + gap;
    let columns = ((room / (least_width + gap)) as usize).max(1);
    let width = (room / columns as f32 - gap).floor().max(8.0);
    for row in tiles.collect::<Vec<_>>().chunks(columns) {
        ui.horizontal(|ui| {
            for tile in row {
                show_tile(ui, *tile, width);
            }
        });
    }
}

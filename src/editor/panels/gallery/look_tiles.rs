//! The tiles of looks.

use egui::{Ui, vec2};

use super::tile::Tile;
use crate::editor::state::Studio;
use crate::editor::state::actions::{applying, writing};
use crate::editor::widgets::{Thumbnails, title_case};
use crate::project::{Canvas, Length, Project, Scene, Style, looks, same_name};
use crate::runtime::Color;

/// Both dark and light outlines show against it.
const BACKDROP: Color = Color::new(0.16, 0.17, 0.22, 1.0);
/// Pixel art shows its pixels only at about this size.
const PIXEL_ART_SIZE: f64 = 14.0;

/// `index` is among all looks, and among the thumbnails.
pub(super) fn show(ui: &mut Ui, studio: &mut Studio, thumbnails: &mut Thumbnails, index: usize, width: f32) {
    let Some(name) = looks::all().keys().nth(index) else {
        return;
    };
    let own_look = studio.edited_text().and_then(|text| text.style.look.clone());
    let is_applied = own_look.is_some_and(|look| same_name(&look, name)) && writing::selected_words(studio).is_none();
    let tile = Tile {
        name: format!("{} look", title_case(name)),
        caption: title_case(name),
        is_applied,
    };
    let response = tile.show(ui, width, |painter, picture| {
        thumbnails.paint(painter, index, picture, vec2(0.8, 0.72), |_| 0.0);
    });
    let advice = if is_applied {
        "Click to take it off"
    } else {
        "Click to apply"
    };
    if response.on_hover_text(advice).clicked() {
        applying::set_look(studio, (!is_applied).then_some(name));
    }
}

/// The project that a look's thumbnail shows.
pub(super) fn demonstration((name, look): (&String, &Style)) -> Project {
    let scene = Scene {
        text: "Title".to_owned(),
        style: Style {
            look: Some(name.clone()),
            size: look.pixel.map(|_| Length::Pixels(PIXEL_ART_SIZE)),
            ..Style::default()
        },
        canvas: Canvas {
            background: Some(BACKDROP),
            ..Canvas::default()
        },
        ..Scene::default()
    };
    Project {
        scenes: vec![scene],
        ..Project::default()
    }
}

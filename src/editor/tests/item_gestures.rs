//! What the tests of items ask of the editor, in canvas pixels and by name.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, Pos2, Rect, pos2, vec2};

use super::harness::Driver;
use crate::editor::state::problems;
use crate::editor::widgets::{CanvasCamera, cell_rect};
use crate::project::Item;
use crate::project::edits::keys;
use crate::runtime::{BakedItem, Channel};

pub(super) const LOGO: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
  <rect width="20" height="10" fill="#ff0000"/></svg>"##;

#[derive(Debug)]
struct FileOnDisk(PathBuf);

impl egui::DroppedFile for FileOnDisk {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Driver {
    /// The editor on one scene of 1280 x 720 with these items.
    pub fn with_items(items: &str) -> Self {
        Self::open(&format!(
            r#"{{ "version": 2, "scenes": [{{ "name": "shot", "items": [{items}] }}] }}"#
        ))
    }

    pub fn items(&self) -> Vec<Item> {
        let items = &self.studio().scene().unwrap().items;
        items.iter().map(|item| Item::clone(item)).collect()
    }

    pub fn item_names(&self) -> Vec<String> {
        self.items().into_iter().map(|item| item.name).collect()
    }

    pub fn item(&self, name: &str) -> Item {
        let found = self.items().into_iter().find(|item| item.name == name);
        found.unwrap_or_else(|| panic!("no item is called {name}; there are {:?}", self.item_names()))
    }

    pub fn selected_names(&self) -> Vec<String> {
        let names = self.item_names();
        let selected = self.studio().selection.items().iter();
        selected.map(|index| names[*index].clone()).collect()
    }

    pub fn baked_item(&self, name: &str) -> &BakedItem {
        let items = self.baked().items.as_ref().unwrap().own();
        items.iter().find(|item| &*item.name == name).unwrap()
    }

    /// An item's box as the viewport shows it.
    pub fn area(&self, name: &str) -> Rect {
        cell_rect(self.baked_item(name).area)
    }

    /// The times and values of an item's keys.
    pub fn item_keys(&self, name: &str, channel: Channel) -> Vec<(f64, f64)> {
        let item = self.item(name);
        keys::track(&item.keys.0, channel)
            .iter()
            .map(|key| (key.t, key.v))
            .collect()
    }

    /// A point of the canvas on the screen, while the canvas is fitted to the viewport.
    pub fn on_canvas(&self, x: f32, y: f32) -> Pos2 {
        let [width, height] = self.baked().canvas_size().unwrap();
        let page = Rect::from_min_size(Pos2::ZERO, vec2(width as f32, height as f32));
        let view = self.rect("Canvas");
        let margin = (view.height() * 0.04).min(16.0);
        CanvasCamera::fit(page, view.shrink(margin)).to_screen(pos2(x, y))
    }

    pub fn click_canvas(&mut self, x: f32, y: f32) {
        self.click_at(self.on_canvas(x, y));
    }

    pub fn drag_on_canvas(&mut self, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2]) {
        self.drag(self.on_canvas(x, y), self.on_canvas(to_x, to_y));
    }

    pub fn drag_handle(&mut self, label: &str, [x, y]: [f32; 2]) {
        self.drag(self.center(label), self.on_canvas(x, y));
    }

    /// Selects items by their rows in the Project panel.
    pub fn select_rows(&mut self, names: &[&str]) {
        self.click(names[0]);
        self.holding(Modifiers::SHIFT, |driver| driver.click_through(&names[1..]));
    }

    /// Runs a command from the command search.
    pub fn command(&mut self, words: &str) {
        self.ctrl(Key::K);
        self.type_text(words);
        self.press(Key::Enter);
    }

    /// Writes a file beside the project, and drops it on the window.
    pub fn drop_file(&mut self, name: &str, content: &[u8]) {
        fs::write(self.path(name), content).unwrap();
        let dropped = Arc::new(FileOnDisk(self.path(name)));
        self.harness.input_mut().dropped_files.push(dropped);
        self.settle();
    }

    #[track_caller]
    pub fn assert_no_problems(&self) {
        let found: Vec<_> = problems::all(self.studio()).collect();
        assert!(found.is_empty(), "{found:#?}");
    }
}

pub(super) fn area(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::from_min_size(pos2(x, y), vec2(width, height))
}

/// Boxes are written to a hundredth of a pixel.
#[track_caller]
pub(super) fn assert_near(found: Rect, wanted: Rect) {
    let distance = found.min.distance(wanted.min).max(found.max.distance(wanted.max));
    assert!(distance < 0.05, "{found:?} is not {wanted:?}");
}

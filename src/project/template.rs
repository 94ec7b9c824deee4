//! A scene as the template for a table's rows or a subtitle file's cues.

use std::cell::LazyCell;

use super::{Project, Scene};
use crate::content::{Cue, Table, TableRow};

/// `template` with one row as its text. Bake it with the column's locale.
pub(crate) fn scene_for_row(
    project: &Project,
    template: &Scene,
    table: &Table,
    row: &TableRow,
    column: usize,
) -> Scene {
    let mut scene = with_anchors_found_in(template, row.texts.iter().chain(&row.source));
    set_cell_text(&mut scene, project, table, row, column);
    scene
}

pub(super) fn set_cell_text(scene: &mut Scene, project: &Project, table: &Table, row: &TableRow, column: usize) {
    match table.translation(row, column) {
        Some(text) => scene.set_text(text.to_owned(), Some(&table.locales[column])),
        None => scene.set_text(table.source_text(row, project.locale.as_deref()).to_owned(), None),
    }
}

/// `template` with a cue as its text, which is taken to be in `locale`.
pub(crate) fn scene_for_cue(project: &Project, template: &Scene, cue: &Cue, locale: Option<&str>) -> Scene {
    let mut scene = with_anchors_found_in(template, [&cue.text].into_iter());
    scene.edit_main_text(|main| main.markup = true);
    scene.set_text(cue.markup(project), locale);
    scene
}

/// `texts` are one line in all its languages. An anchor applies only if one of them holds its words; the others would
/// find a near miss in some unrelated line.
fn with_anchors_found_in<'a>(template: &Scene, texts: impl Iterator<Item = &'a String>) -> Scene {
    let texts = LazyCell::new(|| Vec::from_iter(texts.map(|text| text.to_lowercase())));
    let is_found = |words: &String| {
        let words = words.to_lowercase();
        texts.iter().any(|text| text.contains(&words))
    };
    let mut scene = template.clone();
    scene.edit_main_text(|main| main.anchors.retain(|_, anchor| anchor.matches.0.values().any(is_found)));
    scene
}

//! A scene as the template for a table's rows or a subtitle file's cues.

use std::cell::LazyCell;

use super::{Align, Item, Project, Scene, VerticalAlign};
use crate::content::{Cue, Edge, Table, TableRow};
use crate::markup::with_live_choices;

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

/// `template` with a cue as its text, which is taken to be in `locale`. `is_spoken` says that an effect follows its words.
pub(crate) fn scene_for_cue(
    project: &Project,
    template: &Scene,
    cue: &Cue,
    locale: Option<&str>,
    is_spoken: bool,
) -> Scene {
    let mut scene = with_anchors_found_in(template, [&cue.text].into_iter());
    let has_reveal = scene.edit_main_text(|main| {
        main.markup = true;
        main.style.align = align_of(cue).or(main.style.align);
        main.style.valign = vertical_align_of(cue).or(main.style.valign);
        main.reveal.is_some()
    });
    let markup = if has_reveal || (cue.reveals_words() && !is_spoken) {
        cue.timed_markup(project)
    } else {
        cue.markup(project)
    };
    scene.set_text(with_live_choices(markup), locale);
    scene
}

/// One cue of a captions item, as a text item with no place and no time.
pub(crate) fn item_for_cue(project: &Project, captions: &Item, cue: &Cue, locale: Option<&str>) -> Item {
    let text = Item {
        name: captions.name.clone(),
        text: Some(String::new()),
        style: captions.style.clone(),
        effects: captions.effects.clone(),
        sequential: captions.sequential,
        reveal: captions.reveal.clone(),
        anchors: captions.anchors.clone(),
        ..Item::default()
    };
    let template = Scene {
        items: vec![text.into()],
        ..Scene::default()
    };
    let scene = scene_for_cue(project, &template, cue, locale, captions.spoken.is_some());
    Item::clone(&scene.items[0])
}

fn align_of(cue: &Cue) -> Option<Align> {
    Some(match (cue.place.across?, cue.place.follows_direction) {
        (Edge::Middle, _) => Align::Center,
        (Edge::Start, true) => Align::Start,
        (Edge::Start, false) => Align::Left,
        (Edge::End, true) => Align::End,
        (Edge::End, false) => Align::Right,
    })
}

fn vertical_align_of(cue: &Cue) -> Option<VerticalAlign> {
    Some(match cue.place.down? {
        Edge::Start => VerticalAlign::Top,
        Edge::Middle => VerticalAlign::Middle,
        Edge::End => VerticalAlign::Bottom,
    })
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

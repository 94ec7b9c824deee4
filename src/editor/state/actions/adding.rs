//! Adding items to the selected scene.

use super::{arranging, edit, navigate, typing};
use crate::editor::state::scene_layout::SceneLayout;
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::PanelId;
use crate::project::edits::links::{self, ItemSet};
use crate::project::edits::{ProjectItem, free_name, new_items};
use crate::project::{Item, Project, Scene, ShapeKind, same_name};

/// Puts what `make` gives on top, and selects it.
pub(super) fn add(studio: &mut Studio, label: &str, make: impl FnOnce(&Project, &Scene) -> Item) {
    let scene = studio.selection.scene();
    let added = edit::project(studio, label, |project| {
        new_items::make_room(project, scene);
        let item = make(project, project.scenes.get(scene)?);
        Some(new_items::push(&mut project.scenes[scene], item))
    });
    arranging::select(studio, added);
    navigate::show_panel(studio, PanelId::Viewport);
}

/// The new text is open on the canvas with its letters selected, so that typing replaces it.
pub(crate) fn text(studio: &mut Studio) {
    add(studio, "Add text", new_items::text);
    studio.selection.select_locale(None);
    typing::open(studio);
}

pub(crate) fn shape(studio: &mut Studio, kind: ShapeKind) {
    add(studio, "Add shape", |project, scene| {
        new_items::shape(project, scene, kind)
    });
}

/// One of the project's images. `center` is on the canvas.
pub(crate) fn image(studio: &mut Studio, image: &str, center: Option<[f64; 2]>) {
    let project = studio.project();
    let Some(file) = project.images.find(image) else { return };
    let size = crate::text::image_size(&project.assets, &project.resolve(file));
    let aspect = size.map_or(1.0, |[width, height]| f64::from(width) / f64::from(height.max(1)));
    add(studio, "Add image", |project, scene| {
        let mut item = new_items::image(project, scene, image, aspect);
        if let (Some(area), Some(center)) = (&mut item.area, center) {
            *area = new_items::box_around(center, [area.width, area.height]);
        }
        item
    });
}

/// The scenes that the selected one can show.
pub(crate) fn nestable_scenes(studio: &Studio) -> Vec<usize> {
    links::nestable_scenes(studio.document.project(), studio.selection.scene())
}

/// The name by which an item can show a scene. One that has none is given one.
pub(crate) fn name_of_scene(studio: &mut Studio, label: &str, index: usize) -> Option<String> {
    edit::project(studio, label, |project| {
        if project.scenes.get(index)?.name.is_empty() {
            let name = free_name("scene", |name| ProjectItem::Scene(index).is_taken(project, name));
            project.scenes[index].name = name;
        }
        Some(project.scenes[index].name.clone())
    })
}

/// Shows another scene. It follows the selected item if that is a scene with an end, so that several play in a row.
pub(crate) fn scene(studio: &mut Studio, inner: usize) {
    const LABEL: &str = "Add scene item";
    let layout = SceneLayout::exact(studio);
    let leads = |index: &usize| {
        studio.item(*index).is_some_and(|item| item.scene.is_some()) && layout.places[*index].end.is_some()
    };
    let leader: ItemSet = studio.selection.lone_item().filter(leads).into_iter().collect();
    let Some(name) = name_of_scene(studio, LABEL, inner) else {
        return;
    };
    let follows = edit::scene(studio, LABEL, |scene| {
        links::linkable_names(&mut scene.items, &leader).pop()
    });
    add(studio, LABEL, |_, _| new_items::inner_scene(&name, follows.flatten()));
    studio.preview.park();
}

/// Shows the first scene that is not shown yet. Details can choose another.
pub(super) fn next_scene(studio: &mut Studio) {
    let project = studio.project();
    let items = studio.scene().map_or(&[][..], |scene| &scene.items);
    let is_shown = |index: &usize| {
        let mut shown = items.iter().filter_map(|item| item.scene.as_deref());
        shown.any(|name| same_name(name, &project.scenes[*index].name))
    };
    match nestable_scenes(studio).into_iter().min_by_key(is_shown) {
        Some(inner) => scene(studio, inner),
        None => studio
            .status
            .warn("No other scene can be shown here; add one in the Project panel"),
    }
}

/// Puts a plate behind the selected items, or behind a scene's only text.
pub(super) fn plate(studio: &mut Studio) {
    const LABEL: &str = "Add plate";
    let layout = SceneLayout::exact(studio);
    let chosen = arranging::selected_or_own_text(studio, LABEL);
    let scene = studio.selection.scene();
    let plate = edit::project(studio, LABEL, |project| {
        new_items::add_plate(project, scene, &layout.places, &chosen)
    });
    arranging::select(studio, plate);
    studio.preview.park();
}

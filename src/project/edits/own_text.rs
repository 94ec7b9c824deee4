//! Turning a scene's own text into an item, so that it can be placed and timed.

use super::free_name;
use crate::project::{Item, Overflow, Project, Scene, Style, looks, same_name};

/// Makes the scene's own text its top item, which looks and plays the same, and gives that item's place. None if the
/// scene has no text of its own.
pub(crate) fn own_text_into_item(project: &mut Project, scene: usize) -> Option<usize> {
    let uninherited = uninherited_style(project, project.scenes.get(scene)?);
    let scene = project.scenes.get_mut(scene).filter(|scene| scene.has_own_text())?;
    let is_taken = |name: &str| scene.items.iter().any(|item| same_name(&item.name, name));
    let mut item = Item {
        name: free_name("text", is_taken),
        main: true,
        ..scene.own_text_as_item()
    };
    item.style.padding = uninherited.padding;
    item.style.plate = uninherited.plate;
    item.style.overflow = uninherited.overflow;
    item.style.path = uninherited.path;
    scene.style.padding = None;
    scene.style.plate = None;
    scene.style.overflow = None;
    scene.style.path = None;

    let mut items = std::mem::take(&mut scene.items);
    for other in &mut items {
        other.main = false;
    }
    items.push(item.into());
    *scene = Scene {
        name: std::mem::take(&mut scene.name),
        markers: std::mem::take(&mut scene.markers),
        unknown: std::mem::take(&mut scene.unknown),
        items,
        ..scene.surroundings()
    };
    Some(scene.items.len() - 1)
}

/// What a scene's text has that an item does not inherit, wherever that is set.
fn uninherited_style(project: &Project, scene: &Scene) -> Style {
    let look_of = |style: &Style| looks::find(&project.styles, style.look.as_deref()?);
    let nearest_first = [
        Some(&scene.style),
        look_of(&scene.style),
        Some(&project.style),
        look_of(&project.style),
    ];
    let styles = || nearest_first.into_iter().flatten();
    let shown = project.style_of(scene);
    Style {
        padding: styles().find_map(|style| style.padding),
        plate: shown.plate.and(styles().find_map(|style| style.plate.clone())),
        overflow: Some(shown.overflow).filter(|overflow| *overflow != Overflow::Visible),
        path: styles().find_map(|style| style.path.clone()),
        ..Style::default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_item_has_the_style_that_the_text_had() {
        for style in [
            json!({ "path": { "arc": 360 }, "padding": 9, "overflow": "shrink", "plate": { "radius": 4 } }),
            json!({ "look": "label" }),
        ] {
            let on_scene = json!({ "scenes": [{ "text": "a", "style": style }] });
            let on_project = json!({ "style": style, "scenes": [{ "text": "a" }] });
            for written in [on_scene, on_project] {
                let mut project = crate::project::parse(&written.to_string(), "".as_ref())
                    .unwrap()
                    .project;
                let before = project.style_of(&project.scenes[0]);
                own_text_into_item(&mut project, 0).unwrap();
                let scene = &project.scenes[0];
                let alone = project.item_as_scene(scene, &scene.items[0]);
                assert_eq!(project.style_of(&alone), before, "{written}");
            }
        }
    }
}

//! Adding, renaming, moving and deleting the things in a project.

use std::sync::Arc;

use super::{edit, navigate, writing};
use crate::editor::state::dialog::PendingQuestion;
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::{Mode, PanelRequest};
use crate::project::edits::ProjectItem;
use crate::project::edits::effects::{self, Joining};
use crate::project::edits::{self, Nudge, items, references};
use crate::project::{Animation, BlueprintSlot, Entry, Locale, Project, Scene, Style, effect_label};
use crate::runtime::{Color, Stage};

/// The code of a language that is yet to be named.
const UNDETERMINED_LANGUAGE: &str = "und";

/// Renames an item and all that refers to it, or says why not. The selection follows.
pub(crate) fn rename(studio: &mut Studio, item: &ProjectItem, name: &str) {
    let label = format!("Rename {}", item.noun());
    match edit::project(studio, &label, |project| items::rename(project, item, name)) {
        Ok(ProjectItem::Blueprint(name)) => studio.selection.rename_blueprint(name),
        Ok(ProjectItem::Node(_, name)) => studio.selection.select_nodes([name]),
        Ok(
            renamed @ (ProjectItem::Entry(_)
            | ProjectItem::Style(_)
            | ProjectItem::Image(_)
            | ProjectItem::Sound(_)
            | ProjectItem::Locale(_)),
        ) => navigate::select(studio, &renamed),
        Ok(_) => {}
        Err(problem) => studio.status.warn(problem.message()),
    }
}

/// Makes a preset the project's own blueprint, and opens it.
pub(crate) fn copy_preset(studio: &mut Studio, name: &str) {
    edit::project(studio, "Copy preset to project", |project| {
        edits::copy_preset(project, name)
    });
    navigate::select_blueprint(studio, name);
    studio.status.say(format!(
        "{} is now in the project, where it hides the preset",
        effect_label(name)
    ));
}

pub(crate) fn duplicate(studio: &mut Studio, item: &ProjectItem) {
    if let ProjectItem::Blueprint(name) = item
        && studio.document.project().blueprints.find(name).is_none()
    {
        copy_preset(studio, name);
        return;
    }
    let label = format!("Duplicate {}", item.noun());
    match edit::project(studio, &label, |project| items::duplicate(project, item)) {
        Some(copy) => navigate::select(studio, &copy),
        None => studio.status.warn(format!("This {} cannot be duplicated", item.noun())),
    }
}

/// Moves a scene or an animation in its list. The selection follows.
pub(crate) fn reorder(studio: &mut Studio, item: &ProjectItem, direction: Nudge) {
    match *item {
        ProjectItem::Scene(index) => {
            let moved = edit::project(studio, "Move scene", |project| {
                edits::nudge(&mut project.scenes, index, direction)
            });
            studio.selection.set_scene(moved);
        }
        ProjectItem::Animation(_, index) => {
            let moved = edit::blueprint(studio, "Move animation", |open| {
                edits::nudge(&mut open.animations, index, direction)
            });
            studio.selection.set_animation(moved.unwrap_or(index));
        }
        _ => {}
    }
}

/// Deletes an item. If it is in use, this first says where.
pub(crate) fn delete(studio: &mut Studio, item: &ProjectItem) {
    let project = studio.project();
    let places = match item {
        ProjectItem::Scene(_) if project.scenes.len() == 1 => {
            studio.status.warn("A project needs at least one scene");
            return;
        }
        ProjectItem::Blueprint(owner) | ProjectItem::Animation(owner, _)
            if project.blueprints.find(owner).is_none() =>
        {
            studio.status.warn("A preset is built in, and cannot be deleted");
            return;
        }
        ProjectItem::Font(index) => font_uses(&project, *index),
        _ => references::uses(&project, item),
    };
    if places.is_empty() {
        delete_now(studio, item);
    } else {
        let item = item.clone();
        studio.dialogs.ask(PendingQuestion::InUse { item, places });
    }
}

pub(crate) fn delete_now(studio: &mut Studio, item: &ProjectItem) {
    let name = item.name(studio.document.project());
    let noun = item.noun();
    edit::project(studio, &format!("Delete {noun}"), |project| {
        items::remove(project, item)
    });
    if matches!(item, ProjectItem::Locale(_)) {
        studio.selection.select_locale(None);
    }
    studio.status.say(format!("Deleted the {noun} \"{name}\""));
}

/// The styles that name a font file's family.
fn font_uses(project: &Project, index: usize) -> Vec<String> {
    let Some(font) = project.fonts.get(index) else {
        return Vec::new();
    };
    let Ok(family) = crate::text::family_of(&project.resolve(font)) else {
        return Vec::new();
    };
    let mut places = Vec::new();
    let mut check = |style: &Style, place: String| {
        if style
            .font
            .as_ref()
            .is_some_and(|font| font.eq_ignore_ascii_case(&family))
        {
            places.push(place);
        }
    };
    check(&project.style, "the project's style".to_owned());
    for (index, scene) in project.scenes.iter().enumerate() {
        let name = ProjectItem::Scene(index).name(project);
        check(&scene.style, format!("the scene \"{name}\""));
        for (place, item) in scene.items.iter().enumerate() {
            check(&item.style, format!("{} in \"{name}\"", item.title(place)));
        }
    }
    for (name, style) in project.styles.iter() {
        check(style, format!("the style \"{name}\""));
    }
    for (code, locale) in project.locales.iter() {
        check(&locale.style, format!("the language \"{code}\""));
    }
    places
}

/// `wanted`, or a numbered form of it that no item like `kind` has.
pub(crate) fn unused_name(studio: &Studio, kind: &ProjectItem, wanted: &str) -> String {
    edits::free_name(wanted, |name| kind.is_taken(studio.document.project(), name))
}

pub(crate) fn add_scene(studio: &mut Studio) {
    let scene = Scene {
        name: unused_name(studio, &ProjectItem::Scene(0), "scene"),
        text: "New scene".to_owned(),
        ..Scene::default()
    };
    edit::project(studio, "New scene", |project| project.scenes.push(scene));
    let last = studio.document.project().scenes.len().saturating_sub(1);
    navigate::select(studio, &ProjectItem::Scene(last));
}

/// A working in, loop or out goes straight onto the scene. With no stage, the blueprint is empty.
pub(crate) fn add_blueprint(studio: &mut Studio, stage: Option<Stage>) {
    let wanted = match stage {
        Some(Stage::Intro) => "my_in",
        Some(Stage::Default) => "my_loop",
        Some(Stage::Outro) => "my_out",
        None => "my_effect",
    };
    let name = unused_name(studio, &ProjectItem::Blueprint(String::new()), wanted);
    let scene = studio.selection.scene();
    let item = studio.edited_item();
    let has_target = writing::has_target(studio);
    let slot = BlueprintSlot {
        file: None,
        blueprint: Arc::new(effects::new_blueprint(stage)),
    };
    edit::project(studio, "New blueprint", |project| {
        project.blueprints.set(&name, slot);
        if stage.is_some() && has_target {
            effects::apply(project, scene, item, &name, Joining::Replace);
        }
    });
    let shown = match studio.workspace.mode() {
        Mode::Graph => ProjectItem::Blueprint(name),
        Mode::Designer => ProjectItem::Animation(name, 0),
    };
    navigate::select(studio, &shown);
}

/// Adds an animation to the open blueprint.
pub(crate) fn add_animation(studio: &mut Studio) {
    let Some(owner) = studio.selection.blueprint().map(str::to_owned) else {
        return;
    };
    let animation = Animation {
        name: unused_name(studio, &ProjectItem::Animation(owner.clone(), 0), "motion"),
        ..Animation::default()
    };
    let added = edit::blueprint(studio, "New animation", |blueprint| {
        blueprint.animations.push(animation);
        blueprint.animations.len() - 1
    });
    if let Some(index) = added {
        navigate::select_animation(studio, &owner, index);
    }
}

pub(crate) fn add_entry(studio: &mut Studio, entry: Entry) {
    let stem = edits::shortened_for_tag(&entry.blueprint);
    let name = unused_name(studio, &ProjectItem::Entry(String::new()), &stem);
    edit::project(studio, "New entry", |project| project.entries.set(&name, entry));
    navigate::select(studio, &ProjectItem::Entry(name));
}

/// Returns its name.
pub(crate) fn add_style(studio: &mut Studio) -> String {
    let name = unused_name(studio, &ProjectItem::Style(String::new()), "accent");
    let style = Style {
        color: Some(Color::from_rgba8([255, 200, 87, 255])),
        ..Style::default()
    };
    edit::project(studio, "New style", |project| project.styles.set(&name, style));
    navigate::select(studio, &ProjectItem::Style(name.clone()));
    name
}

/// With no code, the user is asked to type one.
pub(crate) fn add_language(studio: &mut Studio, code: Option<&str>) {
    let name = unused_name(
        studio,
        &ProjectItem::Locale(String::new()),
        code.unwrap_or(UNDETERMINED_LANGUAGE),
    );
    edit::project(studio, "New language", |project| {
        project.locales.set(&name, Locale::default())
    });
    navigate::select(studio, &ProjectItem::Locale(name));
    if code.is_none() {
        studio.workspace.request(PanelRequest::FocusName);
    }
}

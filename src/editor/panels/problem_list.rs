//! The Problems panel: every warning and error, each leading to its source.

use egui::{Label, Response, RichText, Sense, Ui, UiBuilder};

use crate::editor::state::actions::navigate;
use crate::editor::state::problems;
use crate::editor::state::wording::{file_name, headline};
use crate::editor::state::{PanelId, Studio, Subject};
use crate::editor::widgets::theme::{Palette, RADIUS};
use crate::editor::widgets::{self, icons};
use crate::project::Project;
use crate::project::edits::{ProjectItem, links};
use crate::runtime::{FieldPath, PathStep, Place, Problem};

/// More rows would only slow the panel down.
const MOST_ROWS: usize = 200;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio) {
    let total = problems::count(studio);
    let project = studio.project();
    if total == 0 {
        let advice = "No problems. Mistyped tags, missing files and graph errors would be listed here.";
        widgets::empty_state(ui, icons::CHECK_CIRCLE, advice, |_| {});
        return;
    }
    let mut clicked = None;
    widgets::scrolled(ui, "problems", |ui| {
        for problem in problems::all(studio).take(MOST_ROWS) {
            if row(ui, problem, &describe(problem, &project)).clicked() {
                clicked = Some(problem.place().clone());
            }
        }
        if total > MOST_ROWS {
            widgets::hint(ui, &format!("and {} more", total - MOST_ROWS));
        }
    });
    if let Some(place) = clicked {
        go_to(studio, &place);
    }
}

fn row(ui: &mut Ui, problem: &Problem, place: &str) -> Response {
    let palette = Palette::of(ui);
    // The highlight lies under the text, but its size is known only afterwards.
    let highlight = ui.painter().add(egui::Shape::Noop);
    let icon = widgets::severity_icon(problem.severity());
    let color = palette.severity(problem.severity());
    let shown = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        ui.take_available_width();
        ui.horizontal_wrapped(|ui| {
            ui.add_space(6.0);
            ui.label(widgets::icon(icon).color(color));
            ui.add(Label::new(headline(problem)).wrap());
            ui.label(RichText::new(place).small().weak());
        });
    });
    let response = shown.response.on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Link, true, headline(problem)));
    if widgets::is_lit(&response) {
        ui.painter().set(
            highlight,
            egui::Shape::rect_filled(response.rect, RADIUS, palette.raised),
        );
    }
    response
}

/// The place in the editor's own words.
fn describe(problem: &Problem, project: &Project) -> String {
    let place = match problem.place() {
        Place::Text {
            scene: Some(scene),
            item,
            locale,
            line,
            column,
            ..
        } => {
            let locale = locale.as_ref().map(|locale| format!(" ({locale})")).unwrap_or_default();
            format!(
                "{}{locale}, line {line}, column {column}",
                scene_and_item(project, *scene, *item)
            )
        }
        Place::Field(path) => match item_at(path) {
            Some((scene, item)) => scene_and_item(project, scene, Some(item)),
            None => path.to_string(),
        },
        Place::Node { blueprint, node, .. } => format!("{blueprint}, node {node}"),
        other => other.to_string(),
    };
    match problem.file().map(file_name) {
        Some(file) if place.is_empty() => file,
        Some(file) => format!("{file}, {place}"),
        None => place,
    }
}

fn scene_and_item(project: &Project, scene: usize, item: Option<usize>) -> String {
    let name = ProjectItem::Scene(scene).name(project);
    let label = item.and_then(|index| Some(links::label(project.scenes.get(scene)?.items.get(index)?, index)));
    match label {
        Some(label) => format!("{name}, {label}"),
        None => name,
    }
}

/// The scene and the item that a path such as `scenes[1].items[0].fit` lies in.
fn item_at(FieldPath(steps): &FieldPath) -> Option<(usize, usize)> {
    use PathStep::{Field, Item};
    match &steps[..] {
        [Field(scenes), Item(scene), Field(items), Item(item), ..] if scenes == "scenes" && items == "items" => {
            Some((*scene, *item))
        }
        _ => None,
    }
}

fn go_to(studio: &mut Studio, place: &Place) {
    match place {
        Place::Text {
            scene,
            item,
            locale,
            span,
            ..
        } => {
            if let Some(scene) = scene {
                studio.selection.set_scene(*scene);
            }
            studio.selection.select_items(*item);
            studio.selection.select_locale(locale.clone());
            studio.selection.select_text(span.clone());
            studio.table = None;
            navigate::focus_markup(studio);
        }
        Place::Node { blueprint, node, .. } => navigate::show_node(studio, blueprint, node),
        Place::Field(path) => {
            go_to_path(studio, path);
            navigate::show_panel(studio, PanelId::Details);
        }
        Place::Line { .. } => studio
            .status
            .say("Mend this in the file itself; the editor reloads it when it is saved"),
        Place::Anywhere => {
            studio.selection.set_subject(Subject::Project);
            navigate::show_panel(studio, PanelId::Details);
        }
    }
}

/// Selects what a path such as `scenes[1].effects[0]` or `entries.angry.overrides` lies in.
fn go_to_path(studio: &mut Studio, path: &FieldPath) {
    let [PathStep::Field(list), member, ..] = &path.0[..] else {
        studio.selection.set_subject(Subject::Project);
        return;
    };
    let subject = match (list.as_str(), member.clone()) {
        ("scenes", PathStep::Item(index)) => {
            studio.selection.set_scene(index);
            studio.selection.select_items(item_at(path).map(|(_, item)| item));
            return;
        }
        ("blueprints", PathStep::Field(name)) => {
            navigate::select_blueprint(studio, &name);
            Subject::Blueprint
        }
        ("entries", PathStep::Field(name)) => Subject::Entry(name),
        ("styles", PathStep::Field(name)) => Subject::Style(name),
        ("locales", PathStep::Field(code)) => Subject::Locale(code),
        ("images", PathStep::Field(name)) => Subject::Image(name),
        ("sounds", PathStep::Field(name)) => Subject::Sound(name),
        ("fonts", PathStep::Item(index)) => Subject::Font(index),
        _ => Subject::Project,
    };
    studio.selection.set_subject(subject);
}

//! The forms that fit a scene to real content: arguments, translations, anchors and languages.

use egui::Ui;

use super::heading::name_row;
use super::style::{self, StyleScope};
use crate::editor::state::Studio;
use crate::editor::state::actions::{edit, library, navigate, writing};
use crate::editor::widgets::theme::Palette;
use crate::editor::widgets::{self, ListRow, NumberField, edited, fields, form, icons, item_icon, menus};
use crate::markup::argument_names;
use crate::project::edits::{self, ProjectItem, TextOwner};
use crate::project::{Anchor, Matches, Project, Scene, same_name};

pub(super) fn arguments(ui: &mut Ui, studio: &mut Studio, owner: TextOwner) {
    let project = studio.project();
    let Some(arguments) = owner.arguments(&project) else {
        return;
    };
    for (position, (name, value)) in arguments.iter().enumerate() {
        let item = ProjectItem::Argument(owner, name.clone());
        form::card(ui, position, |ui| {
            item_heading(ui, studio, &item, &format!("{{{name}}}"));
            name_row(ui, studio, &item, "Argument name");
            let label = format!("Value of {name}");
            let changed = edited(value, |value| {
                form::row(ui, "Value", |ui| fields::text(ui, &label, value, ""))
            });
            if let Some(value) = changed {
                set_argument(studio, "Change argument", owner, name, value);
            }
        });
    }
    widgets::hint(
        ui,
        "{name} in the text is replaced by a value, which a game can set as it runs.",
    );
    if widgets::button(ui, icons::PLUS, "New argument").clicked() {
        let wanted = first_missing_argument(&project, owner);
        let name = library::unused_name(
            studio,
            &ProjectItem::Argument(owner, String::new()),
            wanted.unwrap_or("name"),
        );
        set_argument(studio, "New argument", owner, &name, String::new());
    }
}

fn set_argument(studio: &mut Studio, label: &str, owner: TextOwner, name: &str, value: String) {
    edit::project(studio, label, |project| {
        if let Some(arguments) = owner.arguments_mut(project) {
            arguments.set(name, value);
        }
    });
}

/// A scene's own text and those of its items.
fn texts_of(scene: &Scene) -> Vec<&String> {
    let of_items = scene.items.iter().filter_map(|item| item.text.as_ref());
    [&scene.text].into_iter().chain(of_items).collect()
}

/// A name that the owner's texts ask for, and that it gives no value yet.
fn first_missing_argument(project: &Project, owner: TextOwner) -> Option<&str> {
    let scene = project.scenes.get(owner.scene)?;
    let texts = match owner.item.and_then(|index| scene.items.get(index)) {
        Some(item) => match &item.scene {
            Some(inner) => texts_of(&project.scenes[project.scene_index(Some(inner)).ok()?]),
            None => item.text.iter().collect(),
        },
        None => texts_of(scene),
    };
    let arguments = owner.arguments(project)?;
    let mut names = texts.into_iter().flat_map(|text| argument_names(text));
    names.find(|name| arguments.find(name).is_none())
}

fn item_heading(ui: &mut Ui, studio: &mut Studio, item: &ProjectItem, title: &str) {
    form::heading(ui, item_icon(item), Palette::of(ui).amber, title, |ui| {
        if widgets::icon_button(ui, icons::X, &format!("Delete {title}")).clicked() {
            library::delete(studio, item);
        }
    });
}

pub(super) fn translations(ui: &mut Ui, studio: &mut Studio, scene: &Scene) {
    for code in edits::languages(studio.document.project()) {
        let note = if scene.translations.find(&code).is_some_and(|text| !text.is_empty()) {
            "translated"
        } else {
            "not translated"
        };
        let label = format!("{code}  {}", menus::language_name(&code).unwrap_or_default());
        let selected = studio.selection.locale() == Some(&code);
        let row = ListRow::new(icons::TRANSLATE, &label).note(note).selected(selected);
        if row.show(ui).clicked() {
            studio.selection.select_locale(if selected { None } else { Some(code) });
            navigate::focus_markup(studio);
        }
    }
    widgets::hint(ui, "Click a language to write its text in the Text panel.");
    widgets::dropdown(ui, "Add language", "Add language", |ui| {
        if let Some(language) = menus::new_language(ui, studio.document.project()) {
            library::add_language(studio, language.code());
        }
    });
}

pub(super) fn anchors(ui: &mut Ui, studio: &mut Studio, owner: TextOwner) {
    let project = studio.project();
    let Some(anchors) = owner.anchors(&project) else { return };
    for (position, (name, anchor)) in anchors.iter().enumerate() {
        let item = ProjectItem::Anchor(owner, name.clone());
        form::card(ui, position, |ui| {
            item_heading(ui, studio, &item, name);
            name_row(ui, studio, &item, "Anchor name");
            if let Some(changed) = edited(anchor, |anchor| anchor_fields(ui, &project, anchor)) {
                edit::text(studio, "Change anchor", |scene| {
                    if let Some(anchor) = scene.anchors.get_mut(name) {
                        *anchor = changed;
                    }
                });
            }
        });
    }
    widgets::hint(
        ui,
        "An anchor puts an effect on certain words in each language, so translators need not place tags.",
    );
    if widgets::button(ui, icons::PLUS, "New anchor").clicked() {
        let name = library::unused_name(studio, &ProjectItem::Anchor(owner, String::new()), "keyword");
        let mut anchor = Anchor {
            entry: Some("shake".to_owned()),
            ..Anchor::default()
        };
        if let Some(words) = writing::selected_letters(studio).filter(|words| !words.trim().is_empty()) {
            let code = studio.selection.locale().unwrap_or(Matches::ANY);
            anchor.matches.0.set(code, words);
        }
        edit::text(studio, "New anchor", |scene| scene.anchors.set(&name, anchor));
    }
}

fn anchor_fields(ui: &mut Ui, project: &Project, anchor: &mut Anchor) {
    let shown = anchor.entry.clone().unwrap_or("None".to_owned());
    form::row(ui, "Effect", |ui| {
        fields::combo(ui, "Anchor effect", &shown, |ui| {
            ui.selectable_value(&mut anchor.entry, None, "None");
            if let Some(effect) = menus::effect_menu(ui, project) {
                anchor.entry = Some(effect);
            }
        });
    });
    for code in anchor_languages(project, anchor) {
        let (label, hint) = if code == Matches::ANY {
            ("Words".to_owned(), "in any language")
        } else {
            (format!("Words in {code}"), "")
        };
        let before = anchor.matches.0.find(&code).cloned().unwrap_or_default();
        let changed = edited(&before, |words| {
            form::row(ui, &label, |ui| fields::text(ui, &label, words, hint))
        });
        match changed {
            Some(words) if words.is_empty() => anchor.matches.0.remove(&code),
            Some(words) => anchor.matches.0.set(&code, words),
            None => {}
        }
    }
}

/// Any language, then each that the project or the anchor has.
fn anchor_languages(project: &Project, anchor: &Anchor) -> Vec<String> {
    let of_project = project.locale.clone().into_iter().chain(edits::languages(project));
    let mut codes = vec![Matches::ANY.to_owned()];
    for code in of_project.chain(anchor.matches.0.keys().cloned()) {
        if !codes.iter().any(|known| same_name(known, &code)) {
            codes.push(code);
        }
    }
    codes
}

pub(super) fn language(ui: &mut Ui, studio: &mut Studio, code: &str) {
    let project = studio.project();
    widgets::hint(
        ui,
        "The viewport and the Text panel now show this language. What is set here applies only to it.",
    );
    let inherited = studio.scene().map(|scene| project.style_of(scene)).unwrap_or_default();
    let reveal = studio
        .edited_text()
        .and_then(|text| text.reveal.clone())
        .unwrap_or_default();
    let before = project.locales.find(code).cloned().unwrap_or_default();
    let changed = edited(&before, |locale| {
        form::optional_number(
            ui,
            "Reveal rate",
            &mut locale.cps,
            reveal.cps,
            &NumberField::REVEAL_RATE,
        );
        style::style_form(ui, &project, &mut locale.style, &inherited, StyleScope::WholeText);
    });
    if let Some(locale) = changed {
        edit::project(studio, "Change language", |project| project.locales.set(code, locale));
    }
}

//! The form of a text style, at any level.

use egui::Ui;

use crate::editor::state::Studio;
use crate::editor::state::actions::edit;
use crate::editor::widgets::{self, edited};
use crate::project::form::FormGroup;
use crate::project::{Project, ResolvedStyle, Style};

/// What a style applies to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum StyleScope {
    WholeText,
    /// It has no use for the paragraph's fields, so those show only if it has set one.
    Words,
    Shape,
    Picture,
}

pub(super) fn named_style(ui: &mut Ui, studio: &mut Studio, name: &str) {
    let project = studio.project();
    let Some(style) = project.styles.find(name) else { return };
    widgets::hint(ui, "Select some letters, and pick this under Style.");
    let inherited = studio.scene().map(|scene| project.style_of(scene)).unwrap_or_default();
    let changed = edited(style, |style| {
        style_form(ui, &project, style, &inherited, StyleScope::Words)
    });
    if let Some(style) = changed {
        edit::project(studio, "Change style", |project| project.styles.set(name, style));
    }
}

pub(super) fn style_form(
    ui: &mut Ui,
    project: &Project,
    style: &mut Style,
    inherited: &ResolvedStyle,
    scope: StyleScope,
) {
    let mut rows = style.form(&inherited.clone().with_look_of(style, &project.styles));
    let sets_paragraph = rows
        .iter()
        .any(|row| row.group == FormGroup::Paragraph && row.own.is_some());
    if scope == StyleScope::Words && !sets_paragraph {
        rows.retain(|row| row.group != FormGroup::Paragraph);
    }
    if matches!(scope, StyleScope::Shape | StyleScope::Picture) {
        let is_fill = |name: &str| scope == StyleScope::Shape && matches!(name, "color" | "fill" | "look");
        let is_for_text = |group| matches!(group, FormGroup::Main | FormGroup::Letters | FormGroup::Paragraph);
        // One that is set stays, so that it can be reset.
        rows.retain(|row| !is_for_text(row.group) || is_fill(row.name) || row.own.is_some());
        for row in rows
            .iter_mut()
            .filter(|row| is_for_text(row.group) || row.group == FormGroup::OutlineAndShadow)
        {
            row.group = FormGroup::Main;
        }
    }
    widgets::record_form(ui, project, &mut rows);
    style.set_form(&rows);
}

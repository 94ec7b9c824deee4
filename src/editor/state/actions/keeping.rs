//! Keeping the user's own blueprints and looks in the gallery, and taking them out again.

use std::path::PathBuf;
use std::sync::Arc;

use super::formatting;
use crate::editor::state::dialog::PendingQuestion;
use crate::editor::state::kept_gallery::{Keeping, KeptEntry};
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::file_name;
use crate::editor::state::workspace::PanelId;
use crate::project::edits::ProjectItem;
use crate::project::edits::kept::{Kept, whole_look};
use crate::project::{ResolvedStyle, Style, Weight, same_name};
use crate::runtime::{Problem, counted};

/// Whether it is one of the project's own blueprints or styles.
pub(crate) fn can_keep(studio: &Studio, item: &ProjectItem) -> bool {
    match item {
        ProjectItem::Blueprint(name) => studio.document.project().blueprints.find(name).is_some(),
        _ => matches!(item, ProjectItem::Style(_)),
    }
}

/// Keeps a blueprint, or a style as a look.
pub(crate) fn keep_item(studio: &mut Studio, item: &ProjectItem) {
    let project = studio.project();
    match item {
        ProjectItem::Blueprint(name) => {
            if let Some(slot) = project.blueprints.find(name) {
                keep(studio, Kept::of_blueprint(name, slot.blueprint.clone()));
            }
        }
        ProjectItem::Style(name) => {
            if let Some(style) = project.styles.find(name) {
                let shown = ResolvedStyle::default().with_style(style, &project.styles);
                keep_look(studio, name, style, &shown);
            }
        }
        _ => {}
    }
}

/// Keeps the way that the first selected letter looks, or else the edited text.
pub(crate) fn keep_shown_look(studio: &mut Studio, title: &str) {
    let of_letters = formatting::summary(studio).map(|summary| summary.value(Clone::clone).first);
    let of_text = || Some(studio.document.project().style_of(&*studio.edited_text()?));
    let Some(shown) = of_letters.or_else(of_text) else {
        return;
    };
    // These are kept even where they are plain, since another project's own would show through.
    let own = Style {
        weight: Some(Weight(shown.weight.into())),
        color: Some(shown.color),
        ..Style::default()
    };
    keep_look(studio, title, &own, &shown);
}

fn keep_look(studio: &mut Studio, title: &str, own: &Style, shown: &ResolvedStyle) {
    let project = studio.project();
    let mut fonts = Vec::new();
    if shown.font.is_some() {
        let family = studio.fonts.shaper().font_options(&project, shown).family;
        let has_family = |font: &&String| {
            crate::text::family_of(&project.resolve(font)).is_ok_and(|known| same_name(&known, &family))
        };
        fonts.extend(project.fonts.iter().filter(has_family).cloned());
    }
    keep(studio, Kept::of_look(title, whole_look(own, shown), &project, fonts));
}

fn keep(studio: &mut Studio, kept: Kept) {
    let files = kept.files();
    let title = match studio.kept.add(kept) {
        Ok(Keeping::Added(title)) if files.is_empty() => {
            studio
                .status
                .say(format!("\"{title}\" is now in the gallery of every project"));
            title
        }
        Ok(Keeping::Added(title)) => {
            let needed = listed(&files);
            let message = format!("\"{title}\" is now in the gallery. It links to {needed}, which must stay in place");
            studio.status.say(message);
            title
        }
        Ok(Keeping::ThereAlready(title)) => {
            studio
                .status
                .say(format!("The gallery has this already, as \"{title}\""));
            title
        }
        Err(problem) => return studio.dialogs.tell("It cannot be kept in the gallery", problem),
    };
    studio.workspace.newly_kept = Some(title);
    studio.workspace.raise(PanelId::Presets);
}

/// Says what the project has gained by taking a copy, and what that lacks.
pub(super) fn report_copy(studio: &mut Studio, entry: &KeptEntry, name: &str) {
    let title = entry.kept.title();
    if !entry.lost.is_empty() {
        let paths: Vec<String> = entry.lost.iter().map(|file| file.display().to_string()).collect();
        let message = format!(
            "\"{title}\" does without {}, which cannot be found",
            paths.join(" and ")
        );
        return studio.status.warn(message);
    }
    let mut message = format!("Copied \"{title}\" into the project");
    if name != title {
        message += &format!(", as \"{name}\"");
    }
    let files = entry.kept.files();
    if !files.is_empty() {
        message += &format!(". It links to {}, now listed under Fonts and images", listed(&files));
    }
    studio.status.say(message);
}

fn listed(files: &[PathBuf]) -> String {
    let names: Vec<String> = files.iter().map(|file| file_name(file)).collect();
    names.join(" and ")
}

/// Asks first, since Undo cannot bring it back.
pub(crate) fn remove(studio: &mut Studio, entry: Arc<KeptEntry>) {
    studio.dialogs.ask(PendingQuestion::RemoveKept(entry));
}

pub(crate) fn remove_now(studio: &mut Studio, entry: &KeptEntry) {
    let title = entry.kept.title();
    match studio.kept.remove(entry) {
        Ok(()) => studio.status.say(format!("Removed \"{title}\" from the gallery")),
        Err(problem) => studio.dialogs.tell("It cannot be removed from the gallery", problem),
    }
}

/// Reads the gallery's folder again, and says if some of it is of no use.
pub(super) fn read_gallery(studio: &mut Studio) {
    studio.kept.read();
    if let count @ 1.. = studio.kept.unreadable().len() {
        let files = counted(count, "file");
        let message = format!("The gallery cannot read {files}; click the warning sign in Presets to see why");
        studio.status.warn(message);
    }
}

pub(crate) fn explain_unreadable(studio: &mut Studio) {
    let mut paragraphs: Vec<String> = studio.kept.unreadable().iter().map(Problem::to_string).collect();
    paragraphs.push("Kinetype leaves such a file as it is. Mend, move or delete it to end this warning.".to_owned());
    studio
        .dialogs
        .tell("Part of your gallery cannot be read", paragraphs.join("\n\n"));
}

//! Starting an export, and reporting how it ended.

use std::path::PathBuf;

use crate::editor::state::dialog::PendingQuestion;
use crate::editor::state::export::{ExportContent, ExportKind, ExportOrder, ExportOutcome, OrderedContent, PackOrder};
use crate::editor::state::studio::Studio;
use crate::editor::state::wording::file_name;
use crate::export::{ExportSettings, TableToPack};
use crate::project::Scene;
use crate::runtime::counted;

/// What was chosen, as far as the format and the open files allow it.
pub(crate) fn content(studio: &Studio) -> ExportContent {
    match &studio.export.content {
        _ if has_fixed_content(studio) => ExportContent::Scene,
        ExportContent::Captions(_) if !studio.settings.export.has_pictures() => ExportContent::Scene,
        ExportContent::AllRows if studio.table.is_none() => ExportContent::Scene,
        chosen => chosen.clone(),
    }
}

/// Whether the content is there in more than one language.
pub(crate) fn has_languages(studio: &Studio) -> bool {
    let is_translated = |scene: &Scene| scene.translated_codes().next().is_some();
    match content(studio) {
        _ if has_fixed_content(studio) => false,
        ExportContent::Scene => studio.table.is_none() && studio.scene().is_some_and(is_translated),
        ExportContent::AllScenes => studio.document.project().scenes.iter().any(is_translated),
        ExportContent::AllRows => studio.table.as_ref().is_some_and(|open| open.locales().len() > 1),
        ExportContent::Captions(_) => false,
    }
}

pub(crate) fn takes_all_languages(studio: &Studio) -> bool {
    studio.export.all_languages && has_languages(studio)
}

/// Whether the export is several files.
pub(crate) fn fills_folder(studio: &Studio) -> bool {
    let has_several = matches!(content(studio), ExportContent::AllScenes | ExportContent::AllRows);
    has_several || takes_all_languages(studio) || is_web_element(studio)
}

/// The name as typed, else after the project and the language. A file's has the chosen format's extension.
pub(crate) fn export_name(studio: &Studio) -> String {
    let typed = studio.export.typed_name.trim();
    let fills_folder = fills_folder(studio);
    let name = match studio.selection.locale() {
        _ if !typed.is_empty() => typed.to_owned(),
        Some(code) if !fills_folder && !is_pack(studio) => format!("{}-{code}", studio.document.stem()),
        _ => studio.document.stem(),
    };
    if fills_folder {
        ExportKind::without_extension(&name).to_owned()
    } else {
        studio.settings.export.kind.file_name_from(&name)
    }
}

pub(crate) fn export_path(studio: &Studio) -> PathBuf {
    studio.document.resolve_typed(&export_name(studio))
}

/// What the engine is told. None for a baked file.
pub(crate) fn picture_settings(studio: &Studio) -> Option<ExportSettings> {
    let mut settings = studio.settings.export.picture_settings(&studio.preview)?;
    settings.renderer = studio.settings.renderer;
    Some(settings)
}

pub(crate) fn is_pack(studio: &Studio) -> bool {
    studio.settings.export.kind == ExportKind::Pack
}

pub(crate) fn is_web_element(studio: &Studio) -> bool {
    studio.settings.export.kind == ExportKind::WebElement
}

/// Whether the format leaves no choice of scenes, rows or languages.
fn has_fixed_content(studio: &Studio) -> bool {
    is_pack(studio) || is_web_element(studio)
}

/// Whether the export is a pack, or has one in it.
pub(crate) fn has_pack(studio: &Studio) -> bool {
    is_pack(studio) || (is_web_element(studio) && studio.settings.export.has_live_text)
}

fn pack_order(studio: &Studio) -> PackOrder {
    let edited = studio
        .document
        .known_cues()
        .edited(studio.document.project())
        .into_iter();
    let as_text = edited.map(|(file, cues)| {
        let text = if cues.fits_own_format() {
            cues.to_text()
        } else {
            cues.as_webvtt().to_text()
        };
        (file, text)
    });
    PackOrder {
        table: studio.table.as_ref().map(|open| TableToPack {
            path: open.path().to_owned(),
            options: open.options().clone(),
        }),
        edited_captions: as_text.collect(),
    }
}

fn order(studio: &Studio) -> Option<ExportOrder> {
    let mut scene = studio.scene()?;
    let mut inputs = studio.document.files();
    let content = match (content(studio), &studio.table) {
        (ExportContent::AllScenes, _) => OrderedContent::AllScenes,
        (ExportContent::AllRows, Some(open)) => OrderedContent::Rows {
            table: open.path().to_owned(),
            options: open.options().clone(),
        },
        (ExportContent::Captions(subtitles), _) => {
            inputs.push(subtitles.clone());
            OrderedContent::Captions { subtitles }
        }
        _ if has_pack(studio) => OrderedContent::Scene,
        _ => {
            scene = studio.preview.stand_in_scene().unwrap_or(scene);
            OrderedContent::Scene
        }
    };
    inputs.extend(studio.table.as_ref().map(|open| open.path().to_owned()));
    let choices = &studio.settings.export;
    Some(ExportOrder {
        project: studio.project(),
        scene: scene.clone(),
        scene_index: studio.selection.scene(),
        content,
        locale: studio.selection.locale().map(str::to_owned),
        all_languages: takes_all_languages(studio),
        fills_folder: fills_folder(studio),
        fonts: studio.fonts.clone(),
        kind: choices.kind,
        picture: picture_settings(studio),
        motion_only: choices.motion_only,
        pack: has_pack(studio).then(|| pack_order(studio)),
        path: export_path(studio),
        inputs,
    })
}

pub(crate) fn start(studio: &mut Studio) {
    let Some(order) = order(studio) else { return };
    // Reloads wait while the dialog is open, and an export must have the files as they are now.
    studio.fonts.notice_changes(&studio.document.project().assets);
    studio.export.start(order);
}

/// Rehearses the export for as long as its dialog offers it.
pub(super) fn keep_forecast(studio: &mut Studio) {
    let is_offered = studio.dialogs.is_export_open() && !studio.export.is_running();
    let order = if is_offered { order(studio) } else { None };
    studio.export.forecast.follow(order);
}

/// Reports an export that has ended, unless the user is answering something else.
pub(super) fn report_if_finished(studio: &mut Studio) {
    if !studio.dialogs.allows_export_report() {
        return;
    }
    let Some(finished) = studio.export.take_finished() else {
        return;
    };
    let was_watched = studio.dialogs.is_export_open();
    studio.dialogs.close();
    let ExportOutcome {
        ordered,
        written,
        notes,
        was_cancelled,
        snippet,
        ..
    } = finished.outcome;
    let name = file_name(&finished.path);
    let mut lines: Vec<String> = notes.lines().map(|(_, line)| line).collect();
    if was_cancelled {
        studio.status.say("The export was cancelled");
        return;
    }
    if written == 0 {
        studio
            .dialogs
            .tell(&format!("{name} was not exported"), lines.join("\n\n"));
        return;
    }
    studio.status.say(format!("Exported {}", finished.path.display()));
    if was_watched || !lines.is_empty() {
        let title = match ordered {
            1 => format!("Exported {name}"),
            _ if written == ordered => format!("Exported {}", counted(written, "file")),
            _ => format!("Exported {written} of {ordered} files"),
        };
        if let Some(snippet) = snippet {
            lines.insert(
                0,
                format!("Paste this into a page beside that folder. It is also in snippet.txt.\n{snippet}"),
            );
        }
        lines.insert(0, finished.path.display().to_string());
        let text = lines.join("\n\n");
        studio.dialogs.ask(PendingQuestion::Exported { title, text });
    }
}

/// Has the system's file manager show what was last exported.
pub(crate) fn show_file(studio: &mut Studio) {
    let Some(path) = &studio.export.last_written else {
        return;
    };
    // A sequence's path is only a pattern, so its folder is shown.
    let existing = path.ancestors().find(|path| path.exists()).unwrap_or(path);
    if let Err(reason) = (studio.host.show_file)(existing) {
        let path = existing.display();
        studio
            .status
            .warn(format!("No file manager could show {path}: {reason}"));
    }
}

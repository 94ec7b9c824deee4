//! Asking for a file, through the system's dialog or as a typed path.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Context;

use super::modal::{Confirmation, confirm_buttons, modal, path_note};
use crate::editor::state::actions::chosen_files;
use crate::editor::state::wording::file_name;
use crate::editor::state::{FilePurpose, Studio, TypedPath};
use crate::editor::widgets::fields;

/// With no desktop portal, the system's dialog answers at once, just as for Cancel. Nobody cancels this fast.
const TOO_QUICK: Duration = Duration::from_millis(600);

/// Asks through the system's dialog, and where that does not settle it for a typed path. Returns that while it is open.
pub(super) fn choose(
    ctx: &Context,
    window: &eframe::Frame,
    studio: &mut Studio,
    purpose: FilePurpose,
) -> Option<TypedPath> {
    let suggested = chosen_files::suggested_name(studio, &purpose);
    let mut text = suggested.clone().unwrap_or_default();
    if studio.host.native_dialogs {
        let started = Instant::now();
        match ask_system(window, studio, &purpose, suggested.as_deref()) {
            Some(picked) => {
                let path = purpose.completed(picked.clone());
                if path == picked || !path.exists() {
                    chosen_files::use_file(studio, purpose, path);
                    return None;
                }
                // The system has not asked about replacing the file with the added ending.
                text = path.display().to_string();
            }
            None if started.elapsed() > TOO_QUICK => {
                chosen_files::cancel_choice(studio, &purpose);
                return None;
            }
            None => {}
        }
    }
    let typed = TypedPath {
        purpose,
        text,
        was_focused: false,
    };
    show_typed(ctx, studio, typed)
}

/// With a `suggested` name, the file is one to write.
fn ask_system(
    window: &eframe::Frame,
    studio: &Studio,
    purpose: &FilePurpose,
    suggested: Option<&str>,
) -> Option<PathBuf> {
    let endings = match purpose {
        FilePurpose::Export => studio.settings.export.kind.extensions(),
        _ => purpose.extensions(),
    };
    let mut dialog = rfd::FileDialog::new()
        .set_parent(window)
        .set_title(purpose.title())
        .set_directory(&studio.document.project().folder);
    if matches!(purpose, FilePurpose::ExportFolder) {
        return dialog.pick_folder();
    }
    if !endings.is_empty() {
        dialog = dialog.add_filter(endings.join(", "), endings);
    }
    match suggested {
        Some(name) => dialog.set_file_name(file_name(Path::new(name))).save_file(),
        None => dialog.pick_file(),
    }
}

/// Returns the dialog while it stays open.
pub(super) fn show_typed(ctx: &Context, studio: &mut Studio, mut typed: TypedPath) -> Option<TypedPath> {
    let writes = chosen_files::suggested_name(studio, &typed.purpose).is_some();
    let path_of = |typed: &TypedPath| typed.purpose.completed(studio.document.resolve_typed(&typed.text));
    let answer = modal(ctx, typed.purpose.title(), 480.0, Confirmation::Cancel, |ui| {
        if !typed.was_focused && !ui.is_sizing_pass() {
            fields::focus_next_text(ui, "Path", &typed.text);
        }
        // The dialog before this one may hold the keyboard for a frame more.
        typed.was_focused |= fields::text(ui, "Path", &mut typed.text, "Type the file's path").has_focus();
        let path = path_of(&typed);
        let replaces = writes && path.is_file();
        path_note(ui, &path, replaces);
        let label = if replaces {
            "Replace"
        } else if writes {
            "Save"
        } else {
            "Open"
        };
        confirm_buttons(ui, label)
    });
    match answer {
        Some(Confirmation::Accept) if !typed.text.trim().is_empty() => {
            let path = path_of(&typed);
            chosen_files::use_file(studio, typed.purpose, path);
            None
        }
        Some(Confirmation::Cancel) => {
            chosen_files::cancel_choice(studio, &typed.purpose);
            None
        }
        _ => Some(typed),
    }
}

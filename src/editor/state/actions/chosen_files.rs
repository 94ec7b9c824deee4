//! Using a file that was chosen in a dialog, dropped on the window or opened by the system.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{adding, edit, exporting, locating_ffmpeg, media_files, navigate, saving, session, tables, writing};
use crate::editor::state::dialog::{Dialog, SaveRequest};
use crate::editor::state::export::ExportContent;
use crate::editor::state::file_purpose::{Departure, FilePurpose};
use crate::editor::state::media_kind::MediaKind;
use crate::editor::state::selection::Subject;
use crate::editor::state::studio::Studio;
use crate::editor::state::template_form::Logo;
use crate::editor::state::wording::{file_name, name_from};
use crate::files;
use crate::project::edits::{self, paths};
use crate::project::{self, BlueprintSlot, LoadedBlueprint};
use crate::runtime::format::is_baked_file;
use crate::runtime::{Problem, ProblemKind};
use crate::text::{family_of, image_size};

/// Enough of a file's start to tell a baked one by.
const HEAD_BYTES: u64 = 4096;

/// The name to offer, for a file that is to be written.
pub(crate) fn suggested_name(studio: &Studio, purpose: &FilePurpose) -> Option<String> {
    let stem = match purpose {
        FilePurpose::SaveProject(_) => studio.document.stem(),
        FilePurpose::SaveBlueprint(name) => name.clone(),
        FilePurpose::Export | FilePurpose::ExportFolder => return Some(exporting::export_name(studio)),
        _ => return None,
    };
    Some(stem + purpose.usual_ending()?)
}

/// Opens a project, or adds what other files hold to the open one.
pub(crate) fn use_dropped(studio: &mut Studio, paths: impl Iterator<Item = PathBuf>) {
    let mut dropped: Vec<_> = paths.map(|path| (FilePurpose::of_dropped(&path), path)).collect();
    // A video may set the canvas that the others are then fitted to.
    dropped.sort_by_key(|(purpose, _)| !matches!(purpose, FilePurpose::Media(MediaKind::Video, _)));
    for (purpose, path) in dropped {
        if !studio.dialogs.is_open() {
            use_one_dropped(studio, purpose, path);
        }
    }
}

/// Takes a file that the system opens with Kinetype as it would a dropped one.
pub(crate) fn use_opened(studio: &mut Studio, path: &Path) {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let purpose = match FilePurpose::of_dropped(&path) {
        // As when it is dropped on the canvas.
        FilePurpose::Image(_) if !wants_logo(studio) => FilePurpose::ImageItem,
        purpose => purpose,
    };
    use_one_dropped(studio, purpose, path);
}

fn use_one_dropped(studio: &mut Studio, purpose: FilePurpose, path: PathBuf) {
    match purpose {
        FilePurpose::Media(kind, _) if studio.workspace.shows_welcome() => {
            if media_files::accepts(studio, kind, &path) {
                session::leave(studio, Departure::NewWith(kind, path));
            }
        }
        FilePurpose::Image(_) if wants_logo(studio) => use_logo(studio, path),
        FilePurpose::OpenProject => match why_no_project(&path) {
            Some(text) => studio
                .dialogs
                .tell(&format!("{} cannot be opened", file_name(&path)), text),
            None => session::leave(studio, Departure::Open(path)),
        },
        purpose => {
            studio.workspace.hide_welcome();
            use_file(studio, purpose, path);
        }
    }
}

/// None for a file that may be a project or a pack, or that cannot be read. Loading it tells which.
fn why_no_project(path: &Path) -> Option<&'static str> {
    // A pipe can be read only once.
    if !path.is_file() {
        return None;
    }
    let mut head = Vec::new();
    files::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    if is_baked_file(&head) {
        return Some(
            "This is a baked file, which a game or a web page plays. It cannot be edited. \
             Open the project that it was baked from.",
        );
    }
    let is_json = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
    // Any other file is tried here, so that the user is not asked about unsaved work for one that will not open.
    if is_json || files::has_pack_extension(path) || project::load(path).is_ok() {
        return None;
    }
    Some(
        "Kinetype opens projects and packs. It also takes blueprints, fonts, images, sound, video, subtitles and \
         string tables. This file is none of those, or is a damaged project.",
    )
}

pub(crate) fn use_file(studio: &mut Studio, purpose: FilePurpose, path: PathBuf) {
    match purpose {
        FilePurpose::OpenProject => session::open_file(studio, &path),
        FilePurpose::SaveProject(then) => saving::save_as(studio, SaveRequest::new(path, then)),
        FilePurpose::Table => tables::open_table(studio, &path),
        FilePurpose::ExportedTable => {
            tables::open_table(studio, &path);
            // A notice is open if the table could not be read.
            if !studio.dialogs.is_open() {
                studio.export.content = ExportContent::AllRows;
                studio.dialogs.open(Dialog::Export);
            }
        }
        FilePurpose::Subtitles => {
            studio.export.content = ExportContent::Captions(path);
            studio.dialogs.open(Dialog::Export);
        }
        FilePurpose::Export | FilePurpose::ExportFolder => {
            studio.export.typed_name = path.display().to_string();
            studio.dialogs.open(Dialog::Export);
        }
        FilePurpose::Font(replaced) => use_font(studio, &path, replaced),
        FilePurpose::Image(replaced) => use_image(studio, &path, replaced),
        FilePurpose::ImageItem => add_image_item(studio, &path, None),
        FilePurpose::Logo => use_logo(studio, path),
        FilePurpose::ImageAtCaret => {
            if let Some(name) = keep_image(studio, &path, None) {
                writing::insert_image(studio, &name);
            }
        }
        FilePurpose::Media(kind, None) => media_files::add(studio, kind, &path),
        FilePurpose::Media(kind, Some(item)) => media_files::relink(studio, kind, item, &path),
        FilePurpose::Sound(name) => {
            media_files::keep_sound(studio, &path, Some(name));
        }
        FilePurpose::SoundAtCaret => {
            if let Some(name) = media_files::keep_sound(studio, &path, None) {
                writing::insert_sound(studio, &name);
            }
        }
        FilePurpose::TypingSound(characters) => {
            if let Some(name) = media_files::keep_sound(studio, &path, None) {
                media_files::add_typing_sound(studio, characters.as_deref(), name);
            }
        }
        FilePurpose::Ffmpeg => locating_ffmpeg::choose(studio, &path),
        FilePurpose::LinkBlueprint => {
            if let Err(problem) = link_blueprint(studio, &path) {
                studio.dialogs.tell("The blueprint cannot be linked", problem);
            }
        }
        FilePurpose::SaveBlueprint(name) => {
            if let Err(problem) = save_blueprint(studio, &path, &name) {
                studio.dialogs.tell("The blueprint was not saved", problem);
            }
        }
    }
}

/// Goes back to the dialog that asked for the file, if one did.
pub(crate) fn cancel_choice(studio: &mut Studio, purpose: &FilePurpose) {
    use FilePurpose::{Export, ExportFolder, ExportedTable, Subtitles};
    if matches!(purpose, Export | ExportFolder | ExportedTable | Subtitles) {
        studio.dialogs.open(Dialog::Export);
    }
}

/// A path as the project file writes it.
fn written_path(studio: &Studio, path: &Path) -> String {
    paths::relative(path, &studio.document.project().folder)
}

fn use_font(studio: &mut Studio, path: &Path, replaced: Option<usize>) {
    if let Err(problem) = family_of(path) {
        studio.dialogs.refuse_file(path, "a font", &problem);
        return;
    }
    let written = written_path(studio, path);
    let index = edit::project(studio, "Choose font file", |project| {
        let known = project.fonts.iter().position(|font| *font == written);
        match replaced.or(known) {
            Some(index) if index < project.fonts.len() => {
                project.fonts[index] = written;
                index
            }
            _ => {
                project.fonts.push(written);
                project.fonts.len() - 1
            }
        }
    });
    studio.selection.set_subject(Subject::Font(index));
}

/// Shows an image file as a new item. `center` is on the canvas.
pub(crate) fn add_image_item(studio: &mut Studio, path: &Path, center: Option<[f64; 2]>) {
    if let Some(name) = keep_image(studio, path, None) {
        adding::image(studio, &name, center);
    }
}

fn use_image(studio: &mut Studio, path: &Path, replaced: Option<String>) {
    // An item's form stays when its image gets another file.
    let is_for_item = replaced.is_some() && *studio.selection.subject() == Subject::Items;
    if let Some(name) = keep_image(studio, path, replaced)
        && !is_for_item
    {
        studio.selection.set_subject(Subject::Image(name));
    }
}

fn wants_logo(studio: &Studio) -> bool {
    let form = studio.template_form.as_ref();
    studio.workspace.shows_welcome() && form.is_some_and(|form| form.values.logo.is_some())
}

fn use_logo(studio: &mut Studio, path: PathBuf) {
    if accepts_image(studio, &path)
        && let Some(form) = &mut studio.template_form
    {
        form.values.logo = Some(Logo::File(path));
    }
}

/// Tells the user why, if the file is no image.
fn accepts_image(studio: &mut Studio, path: &Path) -> bool {
    let size = image_size(&studio.document.project().assets, path);
    if let Err(problem) = &size {
        studio.dialogs.refuse_file(path, "an image", problem);
    }
    size.is_ok()
}

/// Puts a file among the project's images, unless it is there, and returns its name. None if it is no image.
fn keep_image(studio: &mut Studio, path: &Path, replaced: Option<String>) -> Option<String> {
    if !accepts_image(studio, path) {
        return None;
    }
    let written = written_path(studio, path);
    let images = &studio.document.project().images;
    let known = images.iter().find(|(_, file)| **file == written);
    let name = replaced.or(known.map(|(name, _)| name.clone()));
    let name = name.unwrap_or_else(|| edits::free_name(&name_from(path), |name| images.find(name).is_some()));
    edit::project(studio, "Choose image file", |project| {
        project.images.set(&name, written)
    });
    Some(name)
}

fn link_blueprint(studio: &mut Studio, path: &Path) -> Result<(), Problem> {
    let project = studio.project();
    let LoadedBlueprint { blueprint, warnings } = project::load_blueprint(path, &project.assets)?;
    let written = written_path(studio, path);
    // Two slots for one file would overwrite each other on saving.
    for (name, slot) in project.blueprints.iter() {
        if slot.file.as_ref() == Some(&written) {
            let message = format!("it is linked already, as \"{name}\"");
            return Err(Problem::error(ProblemKind::Duplicate, message).in_file(path));
        }
    }
    let is_taken = |name: &str| project.blueprints.find(name).is_some() || project.entries.find(name).is_some();
    let name = edits::free_name(&name_from(path), is_taken);
    studio.document.known_files_mut().note(path, &blueprint.to_text());
    let slot = BlueprintSlot {
        file: Some(written),
        blueprint: Arc::new(blueprint),
    };
    edit::project(studio, "Link blueprint", |project| project.blueprints.set(&name, slot));
    studio.document.add_warnings(warnings);
    navigate::select_blueprint(studio, &name);
    Ok(())
}

fn save_blueprint(studio: &mut Studio, path: &Path, name: &str) -> Result<(), Problem> {
    let project = studio.project();
    let Some(index) = project.blueprints.position(name) else {
        return Ok(());
    };
    files::ensure_not_input(path, &studio.document.files())?;
    let text = project.blueprints[index].blueprint.to_text();
    files::write(path, text.as_bytes())?;
    let written = written_path(studio, path);
    studio.document.known_files_mut().note(path, &text);
    edit::project(studio, "Move blueprint to a file", |project| {
        project.blueprints[index].file = Some(written)
    });
    let file = file_name(path);
    studio
        .status
        .say(format!("\"{name}\" now lives in {file}, which other projects can link"));
    Ok(())
}

//! From a project and its tables to the bytes of a pack.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde_json::Value;

use super::contents::PackContents;
use super::rehearsal::Rehearsal;
use crate::content::{Subtitles, Table, TableOptions, table_from_bytes};
use crate::export::quality::FileSize;
use crate::files::{self, EntryKind, FontChoices, PackedFile, SharedBytes, name_in_pack, pack_bytes};
use crate::project::{self, Project, sound_paths_in};
use crate::runtime::{Problem, ProblemKind};
use crate::text::{SystemFontUse, font_coverage, outlines_for_web};

const PROJECT_NAME: &str = "project.kinetype.json";

pub(crate) struct PackJob<'a> {
    pub project: &'a Project,
    pub tables: &'a [TableToPack],
    /// What to store for a subtitle file whose cues are edited and not saved, by its path.
    pub edited_captions: &'a HashMap<PathBuf, String>,
    /// Once it is set, the result is of no use.
    pub cancel: &'a AtomicBool,
}

/// A string table on the disk.
#[derive(Clone, PartialEq)]
pub(crate) struct TableToPack {
    pub path: PathBuf,
    pub options: TableOptions,
}

pub(crate) struct FinishedPack {
    pub bytes: Vec<u8>,
    pub file_count: usize,
    /// One for each installed font that went in, since its licence may not allow that.
    pub font_notes: Vec<String>,
    pub warnings: Vec<Problem>,
}

impl PackJob<'_> {
    /// The same project, files and installed fonts give the same bytes.
    pub fn run(&self) -> Result<FinishedPack, Problem> {
        let project = self.project;
        project.scene_index(None)?;
        let mut rehearsal = Rehearsal::new(project, self.cancel);
        rehearsal.play_scenes()?;
        let mut contents = PackContents::default();
        let text = self.add_named_files(&mut contents)?;
        for table in self.add_tables(&mut contents)? {
            self.add_sounds_of(&table, &mut contents);
            rehearsal.play_table(&table);
        }
        let name = contents.name_or_another(PROJECT_NAME.to_owned(), "project");
        contents.add(PackedFile::new(name, EntryKind::Project, SharedBytes::new(text)));
        let outlines: Vec<PackedFile> = contents.files.iter().filter_map(outlines_for_web).collect();
        outlines.into_iter().for_each(|file| contents.add(file));
        let choices = self.add_fonts(rehearsal.font_use(), &mut contents);
        let installed = contents
            .files
            .iter()
            .filter(|file| file.entry.kind == EntryKind::InstalledFont);
        // A bake has its own words for a file that is missing.
        let is_told = |warning: &Problem| {
            warning.file().is_some() && contents.warnings.iter().any(|own| own.file() == warning.file())
        };
        rehearsal.warnings.retain(|warning| !is_told(warning));
        Ok(FinishedPack {
            bytes: pack_bytes(&contents.files, choices),
            file_count: contents.files.len(),
            font_notes: installed.map(font_note).collect(),
            warnings: Problem::distinct([contents.warnings, rehearsal.warnings].concat()),
        })
    }

    /// Gives the project's text, with the names that its files have in the pack.
    fn add_named_files(&self, contents: &mut PackContents) -> Result<String, Problem> {
        let project = self.project;
        let mut packed = project.clone();
        packed.schema = None;
        packed.replace_paths(|written, _| {
            contents.reserve(&project.resolve(written), written);
            written.to_owned()
        });
        packed.replace_paths(|written, kind| {
            let path = project.resolve(written);
            let name = contents.name_of(&path);
            contents.add_once(&name, kind, || self.read(&path, kind));
            name
        });
        let text = packed.to_text();
        let mut fields: Value = files::JsonFile::parse(&text)?.value;
        let is_changed = rename_font_files(&mut fields, &|font| {
            let file = project
                .fonts
                .iter()
                .position(|file| project.resolve(file).ends_with(font))?;
            Some(packed.fonts[file].clone()).filter(|name| !Path::new(name).ends_with(font))
        });
        Ok(if is_changed {
            project::text_of_fields(&fields)
        } else {
            text
        })
    }

    fn read(&self, path: &Path, kind: EntryKind) -> Result<SharedBytes, Problem> {
        let project = self.project;
        if kind == EntryKind::Other {
            let message = "a pack holds no video; have the game or the page play it";
            return Err(Problem::error(ProblemKind::Approximated, message).in_file(path));
        }
        if let Some(text) = self.edited_captions.get(path) {
            return Ok(SharedBytes::new(text.clone()));
        }
        // It may have been edited since it was read.
        let mut slots = project.blueprints.values();
        match slots.find(|slot| slot.file.as_ref().is_some_and(|file| project.resolve(file) == path)) {
            Some(slot) => Ok(SharedBytes::new(slot.blueprint.to_text())),
            None if kind == EntryKind::Captions => project.assets.read_shared(path).map(in_utf8),
            None => project.assets.read_shared(path),
        }
    }

    /// Those of the job, and those of a project that is a pack already.
    fn add_tables(&self, contents: &mut PackContents) -> Result<Vec<Table>, Problem> {
        let project = self.project;
        let mut tables = Vec::new();
        for TableToPack { path, options } in self.tables {
            let bytes = files::read_limited(path)?;
            let table = table_from_bytes(path, &bytes, options)?;
            if let Some(error) = table.errors().next() {
                return Err(error.clone());
            }
            contents.warnings.extend_from_slice(&table.problems);
            let name = contents.name_or_another(table_name(path, &project.folder), "tables");
            let mut file = PackedFile::new(name, EntryKind::Table, SharedBytes::new(bytes));
            file.entry.table = Some(options.reading());
            contents.add(file);
            tables.push(table);
        }
        for file in project
            .assets
            .pack()
            .into_iter()
            .flat_map(|pack| pack.of_kind(EntryKind::Table))
        {
            if !contents.has(&file.entry.name) {
                tables.push(project.table(Path::new(&file.entry.name))?);
                contents.add(file.clone());
            }
        }
        Ok(tables)
    }

    fn add_sounds_of(&self, table: &Table, contents: &mut PackContents) {
        let project = self.project;
        for text in table.rows.iter().flat_map(|row| row.texts.iter().chain(&row.source)) {
            for span in sound_paths_in(text, &project.sounds) {
                let written = htmlize::unescape(text[span].trim());
                let path = project.resolve(&written);
                if let Some(name) = name_in_pack(Path::new(&*written)) {
                    contents.add_once(&name, EntryKind::Sound, || project.assets.read_shared(&path));
                } else {
                    let message = "a table names this sound by a path outside the project's folder, so it is left out of the pack; name it in \"sounds\"";
                    contents
                        .warnings
                        .push(Problem::warning(ProblemKind::MissingFile, message).in_file(&path));
                }
            }
        }
    }

    /// Adds the installed fonts, says what each font covers, and gives the choices that were made among them.
    fn add_fonts(&self, used: SystemFontUse, contents: &mut PackContents) -> FontChoices {
        let mut choices = used.choices.clone();
        if let Some(pack) = self.project.assets.pack() {
            pack.of_kind(EntryKind::InstalledFont)
                .for_each(|file| contents.add(file.clone()));
            choices.generic.extend(pack.font_choices.generic.clone());
            choices.fallback.extend(pack.font_choices.fallback.clone());
        }
        for font in used.files() {
            let name = contents.free_name("installed", &font.path);
            contents.add(PackedFile::new(
                name,
                EntryKind::InstalledFont,
                SharedBytes::new(font.bytes),
            ));
        }
        let mut families = Vec::new();
        for file in &mut contents.files {
            if matches!(file.entry.kind, EntryKind::Font | EntryKind::InstalledFont) {
                let coverage = font_coverage(file.bytes.clone(), Path::new(&file.entry.name));
                families.extend_from_slice(&coverage.families);
                file.entry.font = Some(coverage);
            }
        }
        let is_packed = |family: &String| families.iter().any(|packed| project::same_name(packed, family));
        choices.generic.values_mut().for_each(|names| names.retain(is_packed));
        for order in choices.fallback.values_mut() {
            order.own.retain(is_packed);
            order.installed.retain(is_packed);
        }
        choices
    }
}

/// A page's baker knows no other encoding. Subtitles that cannot be decoded stay as they are, and a bake says why.
fn in_utf8(subtitles: SharedBytes) -> SharedBytes {
    if std::str::from_utf8(&subtitles).is_ok() || Subtitles::are_json(&subtitles) {
        return subtitles;
    }
    files::decode_text(&subtitles, None).map_or(subtitles, |decoded| SharedBytes::new(decoded.text))
}

/// Its path from the project's folder, or else its file's name.
fn table_name(path: &Path, folder: &Path) -> String {
    let whole = |path: &Path| std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let within = whole(path).strip_prefix(whole(folder)).ok().and_then(name_in_pack);
    within.unwrap_or_else(|| path.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

/// A style may name its font by the file's path. Returns whether any such path has changed.
fn rename_font_files(value: &mut Value, new_name: &dyn Fn(&str) -> Option<String>) -> bool {
    let mut is_changed = false;
    match value {
        Value::Array(items) => {
            for item in items {
                is_changed |= rename_font_files(item, new_name);
            }
        }
        Value::Object(fields) => {
            for (field, value) in fields {
                if field == "font"
                    && let Some(name) = value.as_str().and_then(new_name)
                {
                    *value = name.into();
                    is_changed = true;
                }
                is_changed |= rename_font_files(value, new_name);
            }
        }
        _ => {}
    }
    is_changed
}

fn font_note(file: &PackedFile) -> String {
    let families = file.entry.font.as_ref().map_or(&[][..], |font| &font.families);
    let first = families.first().map_or("", String::as_str);
    let others = if families.len() > 1 { " and others" } else { "" };
    let name = file.entry.name.rsplit('/').next().unwrap_or_default();
    let size = FileSize(file.bytes.len() as u64);
    format!(
        "the installed font {name} ({first}{others}, {size}) is in the pack; check that its licence lets you ship it"
    )
}

//! Reading projects.

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;

use super::Project;
use super::blueprint_file::{AmountRead, load_linked_blueprint};
use super::reader::Reader;
use super::version::read_versioned;
use crate::files::{self, Assets, Pack, ProjectBytes, SharedBytes};
use crate::runtime::{FieldPath, Problem, limits};

/// A project that has been read, with its linked blueprints and its captions.
#[derive(Clone, Debug)]
pub(crate) struct LoadedProject {
    pub project: Project,
    pub warnings: Vec<Problem>,
}

/// Reads a project file or a pack.
pub(crate) fn load(path: &Path) -> Result<LoadedProject, Problem> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let loaded = match ProjectBytes::read(path)? {
        ProjectBytes::Text(bytes) => files::decode_unicode(&bytes).and_then(|text| {
            drop(bytes);
            parse(&text, folder)
        }),
        ProjectBytes::Pack(bytes) => parse_pack(SharedBytes::new(bytes)),
    };
    let mut loaded = loaded.map_err(|error| error.in_file(path))?;
    files::name_file(&mut loaded.warnings, path);
    Ok(loaded)
}

pub(crate) fn parse_pack(bytes: SharedBytes) -> Result<LoadedProject, Problem> {
    let pack = Pack::from_bytes(bytes)?;
    let stored = &pack.project()?.bytes;
    limits::FILE_BYTES.check(stored.len() as u64)?;
    let text = files::decode_unicode(stored)?;
    parse_with(&text, Path::new(""), Assets::from_pack(Arc::new(pack)))
}

/// Reads a project from text. Its paths, linked blueprints among them, are relative to `folder` on the disk.
pub(crate) fn parse(text: &str, folder: &Path) -> Result<LoadedProject, Problem> {
    parse_with(text, folder, Assets::default())
}

/// As [`parse`], for a project whose files `assets` reads.
pub(crate) fn parse_with(text: &str, folder: &Path, assets: Assets) -> Result<LoadedProject, Problem> {
    let mut reader = Reader::new();
    let mut amount = AmountRead::default();
    let value = amount.parse(text)?;
    limits::SCENES
        .check(scene_count(&value) as u64)
        .map_err(|error| error.at(FieldPath::of("scenes")))?;
    let mut project: Project = read_versioned(value, &mut reader)?;
    limits::FONT_FILES
        .check(project.fonts.len() as u64)
        .map_err(|error| error.at(FieldPath::of("fonts")))?;
    project.folder = folder.to_owned();
    project.assets = assets;
    let mut warnings = reader.warnings;
    for index in 0..project.blueprints.len() {
        if let Some(file) = &project.blueprints[index].file {
            let linked = load_linked_blueprint(&project.resolve(file), &project.assets, &mut amount)?;
            project.blueprints[index].blueprint = Arc::new(linked.blueprint);
            warnings.extend(linked.warnings);
        }
    }
    project.load_captions()?;
    Ok(LoadedProject { project, warnings })
}

/// Counted before they are read, since a scene takes far more memory than its JSON.
fn scene_count(project: &Value) -> usize {
    let fields = project.as_object().into_iter().flatten();
    let lists = fields.filter(|(name, _)| name.trim().eq_ignore_ascii_case("scenes"));
    lists.filter_map(|(_, list)| list.as_array()).map(Vec::len).sum()
}

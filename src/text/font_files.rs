//! The font files that a project names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use super::face_names::FaceNames;
use super::faces::{Face, faces_in};
use super::packed_fonts::{PackedFonts, SystemFontUse, coverage_of};
use super::remote_fonts::RemoteFonts;
use super::system::{SYSTEM, SystemFonts};
use crate::files::{Assets, EntryKind, FontCoverage, IN_BROWSER, IS_SMALL_BAKER, SharedBytes};
use crate::runtime::{Problem, ProblemKind, limits, locked};

/// In a WOFF file: where the count of tables and their list are, the size of an entry, and where that gives the
/// table's unpacked length.
const WOFF_COUNT_AT: usize = 12;
const WOFF_TABLES_AT: usize = 44;
const WOFF_ENTRY_BYTES: usize = 20;
const WOFF_LENGTH_AT: usize = 12;

#[derive(Default)]
pub(super) struct ProjectFonts {
    pub paths: Vec<PathBuf>,
    pub faces: Vec<Arc<Face>>,
    pub names: FaceNames,
    pub remote: RemoteFonts,
    pub packed: PackedFonts,
    shuns_system: bool,
    system_use: Mutex<SystemFontUse>,
    /// Each file's first face, for a style that names the file.
    first_faces: Vec<(PathBuf, Arc<Face>)>,
    /// Why some of the files could not be used.
    pub warnings: Vec<Problem>,
    /// The error of files that are too large together.
    pub refusal: Option<Problem>,
}

impl ProjectFonts {
    pub fn load(assets: &Assets, paths: &[PathBuf]) -> Self {
        let mut fonts = Self {
            paths: paths.to_vec(),
            remote: RemoteFonts::of(assets.pack(), EntryKind::Font),
            packed: assets.pack().map(PackedFonts::of).unwrap_or_default(),
            shuns_system: assets.shuns_system_fonts(),
            ..Self::default()
        };
        let mut seen = HashSet::new();
        let mut byte_count = 0;
        for path in paths.iter().filter(|path| seen.insert(*path)) {
            let packed = assets.pack().and_then(|pack| pack.find(path));
            if packed.is_some_and(|file| file.content().is_none()) {
                continue;
            }
            let bytes = read_font(assets, path);
            byte_count += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
            if let Err(error) = limits::FONT_BYTES.check(byte_count) {
                let error = error.reworded(|cause| format!("this font takes the project {cause}"));
                fonts.refusal = Some(error.in_file(path));
                break;
            }
            match bytes.and_then(|bytes| faces_of(bytes, path)) {
                Ok(faces) => {
                    fonts
                        .first_faces
                        .extend(faces.first().map(|face| (path.clone(), face.clone())));
                    fonts.faces.extend(faces);
                }
                Err(error) => {
                    let warning = error.reworded(|cause| format!("{cause} (other fonts stand in for it)"));
                    fonts.warnings.push(warning.into_warning());
                }
            }
        }
        fonts.names = FaceNames::of(&fonts.faces);
        fonts
    }

    /// The installed fonts, which this scans if nothing has yet. None where the project is to do without.
    pub fn system(&self) -> Option<&'static SystemFonts> {
        if IN_BROWSER || self.shuns_system {
            None
        } else {
            Some(&SYSTEM)
        }
    }

    pub fn system_use(&self) -> MutexGuard<'_, SystemFontUse> {
        locked(&self.system_use)
    }

    /// The first face of the file that has this name, with or without its folder and extension.
    pub fn in_file_named(&self, name: &str) -> Option<Arc<Face>> {
        let is_named =
            |path: &Path| path.ends_with(name) || path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name));
        // In a pack, or once unpacked, a file may lie in another folder than the one that a tag names.
        let has_file_name = |path: &Path| path.file_name() == Path::new(name).file_name();
        let named = self.first_faces.iter().find(|(path, _)| is_named(path));
        let found = named.or_else(|| self.first_faces.iter().find(|(path, _)| has_file_name(path)));
        found.map(|(_, face)| face.clone())
    }
}

/// Reads a TTF, OTF, TTC, WOFF or WOFF2 file.
fn read_font(assets: &Assets, path: &Path) -> Result<SharedBytes, Problem> {
    unpacked(assets.read_shared(path)?).map_err(|error| error.in_file(path))
}

/// Every face of the font that was read from `path`.
fn faces_of(bytes: SharedBytes, path: &Path) -> Result<Vec<Arc<Face>>, Problem> {
    let signature = bytes.first_chunk::<4>().copied().unwrap_or_default();
    let faces = faces_in(Arc::new(bytes), &path.file_stem().unwrap_or_default().to_string_lossy());
    if !faces.is_empty() && faces.iter().all(|face| face.is_whole()) {
        return Ok(faces);
    }
    let problem = match &signature {
        b"\0\x01\0\0" | b"OTTO" | b"ttcf" | b"true" => damaged(),
        _ => Problem::error(
            ProblemKind::WrongFile,
            "this is not a font; use a TTF, OTF, TTC, WOFF or WOFF2 file",
        ),
    };
    Err(problem.in_file(path))
}

/// The font inside a web font. Any other file stays as it is.
fn unpacked(bytes: SharedBytes) -> Result<SharedBytes, Problem> {
    let font = match bytes.first_chunk() {
        _ if IS_SMALL_BAKER => return Ok(bytes),
        Some(b"wOFF") => {
            // The library sets aside as much as the file claims. For WOFF2 it has a limit of its own.
            limits::ASSET_BYTES.check(claimed_woff_bytes(&bytes).ok_or_else(damaged)?)?;
            wuff::decompress_woff1(&bytes)
        }
        Some(b"wOF2") => wuff::decompress_woff2(&bytes),
        _ => return Ok(bytes),
    };
    font.map(SharedBytes::new).map_err(|_| damaged())
}

fn claimed_woff_bytes(file: &[u8]) -> Option<u64> {
    let count = u16::from_be_bytes(*file.get(WOFF_COUNT_AT..)?.first_chunk()?);
    let entries = file.get(WOFF_TABLES_AT..)?.chunks(WOFF_ENTRY_BYTES).take(count.into());
    let length_of = |entry: &[u8]| Some(u32::from_be_bytes(*entry.get(WOFF_LENGTH_AT..)?.first_chunk()?));
    entries.map(|entry| length_of(entry).map(u64::from)).sum()
}

fn damaged() -> Problem {
    Problem::error(
        ProblemKind::Damaged,
        "this font is cut short or damaged; replace it with a whole copy",
    )
}

/// The families and letters of a font file. One that cannot be read has none.
pub(crate) fn font_coverage(bytes: SharedBytes, path: &Path) -> FontCoverage {
    let is_compressed = bytes.starts_with(b"wOF");
    let faces = unpacked(bytes).and_then(|bytes| faces_of(bytes, path));
    coverage_of(&faces.unwrap_or_default(), is_compressed)
}

/// The family of the first face in a font file on disk: the name that a style's `font` takes.
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) fn family_of(path: &Path) -> Result<String, Problem> {
    let faces = faces_of(read_font(&Assets::default(), path)?, path)?;
    Ok(faces.first().map_or("", |face| face.family()).to_owned())
}

/// Every family, width and named instance once: the project's, the bundled one, then the system's in alphabetical
/// order. Scans the system.
#[cfg(feature = "editor")]
pub(crate) fn family_names(project_fonts: &[PathBuf]) -> Vec<String> {
    let project = ProjectFonts::load(&Assets::default(), project_fonts);
    let installed = &SYSTEM;
    let mut system: Vec<&str> = installed.faces.iter().map(|face| face.family()).collect();
    system.extend(installed.names().offered.iter().map(String::as_str));
    system.sort_by_key(|family| family.to_lowercase());
    let all = project
        .faces
        .iter()
        .map(|face| face.family())
        .chain(project.names.offered.iter().map(String::as_str))
        .chain([crate::project::DEFAULT_FAMILY])
        .chain(system);
    let mut seen = HashSet::new();
    let mut names = Vec::new();
    // macOS hides the families that start with a dot.
    for family in all.filter(|family| !family.starts_with('.')) {
        let is_new = seen.insert(family.to_lowercase());
        if is_new {
            names.push(family.to_owned());
        }
    }
    names
}

//! The installed fonts that a pack carries, and learning which ones a new pack needs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use cosmic_text::fontdb::Source;
use cosmic_text::skrifa::MetadataProvider;

use super::face_names::FaceNames;
use super::faces::{self, Face, FaceStyle, faces_in};
use super::remote_fonts::RemoteFonts;
use crate::files::{EntryKind, FontChoices, FontCoverage, Pack};

/// They stand where the system's fonts stood when the pack was made, and come before those of this one.
#[derive(Default)]
pub(super) struct PackedFonts {
    pub faces: Vec<Arc<Face>>,
    pub choices: FontChoices,
    pub remote: RemoteFonts,
    names: FaceNames,
}

/// What texts have asked of the system's fonts so far.
#[derive(Clone, Default)]
pub(crate) struct SystemFontUse {
    /// One face of each file.
    faces: BTreeMap<PathBuf, Arc<Face>>,
    pub choices: FontChoices,
}

/// The file of a font that is installed.
pub(crate) struct InstalledFont {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl PackedFonts {
    pub fn of(pack: &Pack) -> Self {
        let files = pack.of_kind(EntryKind::InstalledFont);
        let mut faces: Vec<_> = files
            .filter_map(|file| file.content())
            .flat_map(|content| faces_in(Arc::new(content), ""))
            .collect();
        // As the system's are ordered.
        faces.sort_by(|a, b| a.info.post_script_name.cmp(&b.info.post_script_name));
        Self {
            names: FaceNames::of(&faces),
            choices: pack.font_choices.clone(),
            remote: RemoteFonts::of(Some(pack), EntryKind::InstalledFont),
            faces,
        }
    }

    /// By a family's name, a generic one or a face's.
    pub fn find(&self, name: &str, style: FaceStyle) -> Option<Arc<Face>> {
        let generic = self.choices.generic.get(&name.to_ascii_lowercase());
        let mut families = generic.into_iter().flatten().map(String::as_str).chain([name]);
        let in_family = families.find_map(|family| {
            self.remote.ask_for_name(family);
            faces::in_family(&self.faces, family, style)
        });
        in_family.or_else(|| self.names.find(name, style))
    }
}

impl SystemFontUse {
    /// Only a face that is installed counts.
    pub(super) fn note(&mut self, face: &Arc<Face>) {
        if let Source::File(path) | Source::SharedFile(path, _) = &face.info.source {
            self.faces.entry(path.clone()).or_insert_with(|| face.clone());
        }
    }

    pub fn files(&self) -> impl Iterator<Item = InstalledFont> {
        self.faces.iter().filter_map(|(path, face)| {
            Some(InstalledFont {
                path: path.clone(),
                bytes: face.bytes()?.to_vec(),
            })
        })
    }
}

/// The families and the letters of all the faces of one file.
pub(super) fn coverage_of(faces: &[Arc<Face>], is_compressed: bool) -> FontCoverage {
    let mut families = BTreeSet::new();
    let mut codes = BTreeSet::new();
    for face in faces {
        families.extend(face.info.families.iter().map(|(name, _)| name.clone()));
        if let Some(font) = face.font() {
            let drawn = font.charmap().mappings().filter(|(_, glyph)| glyph.to_u32() != 0);
            codes.extend(
                drawn
                    .map(|(code, _)| code)
                    .take_while(|code| *code <= u32::from(char::MAX)),
            );
        }
    }
    let mut characters: Vec<[u32; 2]> = Vec::new();
    for code in codes {
        match characters.last_mut() {
            Some([_, last]) if *last + 1 == code => *last = code,
            _ => characters.push([code, code]),
        }
    }
    FontCoverage {
        families: families.into_iter().collect(),
        characters,
        is_compressed,
        has_color: faces.iter().any(|face| face.has_color()),
    }
}

//! Typefaces, and choosing among those of a family.

use std::sync::{Arc, OnceLock};

use cosmic_text::fontdb::{Database, FaceInfo, ID, Language, Source, Stretch, Style, Weight};
use cosmic_text::skrifa::string::StringId;
use cosmic_text::skrifa::{Axis, FontRef, MetadataProvider, Tag, attribute};

use super::ink::has_ink;
use crate::project::FontTag;

pub(super) const WEIGHT_AXIS: Tag = Tag::new(b"wght");
pub(super) const REGULAR_WEIGHT: u16 = 400;

/// A damaged collection may claim billions of faces, and the database would try each.
const MOST_FACES: u32 = 65_535;

type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// What a style asks of a family.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FaceStyle {
    pub weight: u16,
    pub italic: bool,
}

/// One face of a font file. A system font's bytes are not touched until they are needed.
pub(super) struct Face {
    pub info: FaceInfo,
    /// The values of its axes, if it is a named instance of a variable font.
    pub instance: Vec<(Tag, f32)>,
    bytes: OnceLock<Option<FontBytes>>,
}

#[cfg(test)]
thread_local! {
    /// How many times this thread has asked a face for letters.
    pub(super) static LOOK_UPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

impl Face {
    pub fn new(info: FaceInfo) -> Self {
        Self {
            info,
            instance: Vec::new(),
            bytes: OnceLock::new(),
        }
    }

    /// A named instance of this face's font.
    pub fn instance(&self, settings: Vec<(Tag, f32)>) -> Self {
        let mut info = self.info.clone();
        for (axis, value) in &settings {
            match &axis.into_bytes() {
                b"wght" => info.weight = Weight(*value as u16),
                b"ital" | b"slnt" if *value != 0.0 => info.style = Style::Italic,
                _ => {}
            }
        }
        Self {
            info,
            instance: settings,
            bytes: self.bytes.clone(),
        }
    }

    pub fn bytes(&self) -> Option<&[u8]> {
        let load = || {
            let mut database = Database::new();
            let id = database.push_face_info(self.info.clone());
            // SAFETY: only installed fonts are mapped. Installers replace those files and do not write into them.
            unsafe { database.make_shared_face_data(id) }.map(|(bytes, _)| bytes)
        };
        let bytes = self.bytes.get_or_init(load).as_deref()?;
        Some(bytes.as_ref())
    }

    pub fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(self.bytes()?, self.info.index).ok()
    }

    pub fn family(&self) -> &str {
        self.info.families.first().map_or("", |(name, _)| name)
    }

    /// Whether it can draw the letters of one glyph.
    pub fn draws(&self, letters: &[char]) -> bool {
        self.lists(letters) && self.font().is_some_and(|font| has_ink(&font, letters))
    }

    /// Whether its character map has all the letters.
    pub fn lists(&self, letters: &[char]) -> bool {
        #[cfg(test)]
        LOOK_UPS.set(LOOK_UPS.get() + 1);
        self.font().is_some_and(|font| {
            let map = font.charmap();
            letters
                .iter()
                .all(|&letter| map.map(letter).is_some_and(|glyph| glyph.to_u32() != 0))
        })
    }

    pub fn has_color(&self) -> bool {
        let tables = [b"COLR", b"CBDT", b"sbix"].map(Tag::new);
        self.font()
            .is_some_and(|font| tables.into_iter().any(|tag| font.table_data(tag).is_some()))
    }

    pub fn axis(&self, tag: FontTag) -> Option<Axis> {
        self.font()?.axes().get_by_tag(Tag::new(&tag.0))
    }

    pub fn is_variable(&self) -> bool {
        self.font().is_some_and(|font| !font.axes().is_empty())
    }

    /// The weight nearest to `wanted` that the face has, on its axis if it is variable.
    pub fn weight_near(&self, wanted: u16) -> f32 {
        let axis = self.font().and_then(|font| font.axes().get_by_tag(WEIGHT_AXIS));
        axis.map_or(self.info.weight.0.into(), |axis| {
            let wanted = if self.instance.is_empty() {
                wanted
            } else {
                self.weight_when_named(wanted)
            };
            f32::from(wanted).max(axis.min_value()).min(axis.max_value())
        })
    }

    /// The weight to draw where a style names this very face and gives the weight `asked`. "Light" stays light, and
    /// "Black" stays black, unless bold is asked for and is heavier.
    pub fn weight_when_named(&self, asked: u16) -> u16 {
        match self.info.weight.0 {
            REGULAR_WEIGHT => asked,
            own if asked == REGULAR_WEIGHT => own,
            own => own.max(asked),
        }
    }

    pub fn is_in_family(&self, name: &str) -> bool {
        self.info
            .families
            .iter()
            .any(|(family, _)| name_letters(family).eq(name_letters(name)))
    }

    /// Whether the file holds every table that it lists, and those that no font can do without.
    pub fn is_whole(&self) -> bool {
        let Some(font) = self.font() else {
            return false;
        };
        let listed = font.table_directory.table_records().iter().map(|table| table.tag());
        let needed = [b"cmap", b"head", b"hmtx", b"maxp"].map(Tag::new);
        listed.chain(needed).all(|tag| font.table_data(tag).is_some())
    }
}

/// Case, spaces and hyphens aside, so that "DejaVu Sans Bold" finds `DejaVuSans-Bold`.
pub(super) fn name_letters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|letter| !matches!(letter, ' ' | '-' | '_'))
        .flat_map(char::to_lowercase)
}

/// The face nearest to a weight and slant, in the order of CSS: width, then slant, then weight.
pub(super) fn nearest<'a>(faces: impl IntoIterator<Item = &'a Arc<Face>>, style: FaceStyle) -> Option<Arc<Face>> {
    let FaceStyle { weight, italic } = style;
    let distance = |face: &&Arc<Face>| {
        let gap = face.weight_near(weight) as i32 - i32::from(weight);
        let wrong_way = if weight > 500 {
            gap < 0
        } else {
            gap > 0 && gap + i32::from(weight) > 500
        };
        let width = face.info.stretch.to_number().abs_diff(Stretch::Normal.to_number());
        (
            width,
            (face.info.style != Style::Normal) != italic,
            wrong_way,
            gap.abs(),
        )
    };
    faces.into_iter().min_by_key(distance).cloned()
}

pub(super) fn named<'a>(faces: &'a [Arc<Face>], family: &'a str) -> impl Iterator<Item = &'a Arc<Face>> {
    faces
        .iter()
        .filter(move |face| face.is_in_family(family) && face.font().is_some())
}

pub(super) fn in_family(faces: &[Arc<Face>], family: &str, style: FaceStyle) -> Option<Arc<Face>> {
    nearest(named(faces, family), style)
}

/// The faces of a font file; none if it is no font. One with no name of its own is called `file_stem`.
pub(super) fn faces_in(bytes: FontBytes, file_stem: &str) -> Vec<Arc<Face>> {
    if let [b't', b't', b'c', b'f', _, _, _, _, after_version @ ..] = (*bytes).as_ref()
        && after_version
            .first_chunk()
            .is_some_and(|count| u32::from_be_bytes(*count) > MOST_FACES)
    {
        return Vec::new();
    }
    let mut database = Database::new();
    database.load_font_source(Source::Binary(bytes.clone()));
    if database.is_empty() {
        return Vec::from_iter(unnamed_face(bytes, file_stem));
    }
    faces_of(&database)
}

/// Web fonts often have some of their names taken out, and the database refuses those.
fn unnamed_face(bytes: FontBytes, file_stem: &str) -> Option<Arc<Face>> {
    let font = FontRef::new((*bytes).as_ref()).ok()?;
    let attributes = font.attributes();
    let own_name = font.localized_strings(StringId::FAMILY_NAME).english_or_first();
    let name = own_name.map_or_else(|| file_stem.to_owned(), |name| name.to_string());
    let is_upright = attributes.style == attribute::Style::Normal;
    Some(Arc::new(Face::new(FaceInfo {
        style: if is_upright { Style::Normal } else { Style::Italic },
        weight: Weight(attributes.weight.value() as u16),
        ..plain_info(bytes, name)
    })))
}

/// It stands in for a font that is not there yet, and has no letters.
pub(super) fn unreadable_face() -> Arc<Face> {
    Arc::new(Face::new(plain_info(Arc::new([]), String::new())))
}

fn plain_info(bytes: FontBytes, name: String) -> FaceInfo {
    FaceInfo {
        id: ID::dummy(),
        index: 0,
        families: vec![(name.clone(), Language::English_UnitedStates)],
        post_script_name: name,
        style: Style::Normal,
        weight: Weight::NORMAL,
        stretch: Stretch::Normal,
        monospaced: false,
        source: Source::Binary(bytes),
    }
}

pub(super) fn faces_of(database: &Database) -> Vec<Arc<Face>> {
    database.faces().map(|info| Arc::new(Face::new(info.clone()))).collect()
}

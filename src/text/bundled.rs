//! The font that needs no file: Inter, in four faces. A page fetches each when a text first needs it.

use std::sync::{Arc, OnceLock};

use super::face_names::FaceNames;
use super::faces::{Face, FaceStyle, faces_in, name_letters, unreadable_face};
use crate::files::on_demand::{self, IN_BROWSER, Need};
use crate::project::DEFAULT_FAMILY;

/// Regular, bold, and their italics. All have the same letters.
pub(crate) static BUNDLED_FILES: [&[u8]; 4] = [
    include_bytes!("../../assets/fonts/Inter-Regular.otf"),
    include_bytes!("../../assets/fonts/Inter-Bold.otf"),
    include_bytes!("../../assets/fonts/Inter-Italic.otf"),
    include_bytes!("../../assets/fonts/Inter-BoldItalic.otf"),
];

/// Their paths in the web package.
pub(crate) const BUNDLED_PATHS: [&str; 4] = [
    "fonts/Inter-Regular.otf",
    "fonts/Inter-Bold.otf",
    "fonts/Inter-Italic.otf",
    "fonts/Inter-BoldItalic.otf",
];

/// Above this weight, CSS takes bold to be nearer than regular.
const MEDIUM_WEIGHT: u16 = 500;

static FACES: [OnceLock<Arc<Face>>; 4] = [const { OnceLock::new() }; 4];

/// None while a page is still to fetch it.
fn face_at(index: usize) -> Option<&'static Arc<Face>> {
    if let Some(face) = FACES[index].get() {
        return Some(face);
    }
    let mut faces = if IN_BROWSER {
        faces_in(
            Arc::new(on_demand::require(BUNDLED_PATHS[index], || Need::OwnFile)?),
            "",
        )
    } else {
        faces_in(Arc::new(BUNDLED_FILES[index]), "")
    };
    let face = faces.pop().unwrap_or_else(unreadable_face);
    Some(FACES[index].get_or_init(|| face))
}

pub(super) fn all() -> impl Iterator<Item = &'static Arc<Face>> {
    (0..FACES.len()).filter_map(face_at)
}

pub(super) fn nearest(style: FaceStyle) -> Arc<Face> {
    let index = usize::from(style.weight > MEDIUM_WEIGHT) + 2 * usize::from(style.italic);
    face_at(index).cloned().unwrap_or_else(unreadable_face)
}

/// By the family's name, or by a face's.
pub(super) fn find(name: &str, style: FaceStyle) -> Option<Arc<Face>> {
    let name: String = name_letters(name).collect();
    let family: String = name_letters(DEFAULT_FAMILY).collect();
    if name.strip_prefix(&family)?.is_empty() {
        return Some(nearest(style));
    }
    FaceNames::of(&Vec::from_iter(all().cloned())).find(&name, style)
}

pub(super) fn has(face: &Arc<Face>) -> bool {
    FACES.iter().filter_map(OnceLock::get).any(|own| Arc::ptr_eq(own, face))
}

#[cfg(test)]
mod tests {
    use cosmic_text::skrifa::MetadataProvider;

    use super::*;
    use crate::text::faces;

    #[test]
    fn the_one_face_that_a_page_fetches_is_the_one_that_a_search_of_all_would_find() {
        let letters =
            |face: &Arc<Face>| Vec::from_iter(face.font().unwrap().charmap().mappings().map(|(code, _)| code));
        for weight in [1, 400, 499, 500, 501, 700, 1000] {
            for italic in [false, true] {
                let style = FaceStyle { weight, italic };
                let chosen = nearest(style);
                assert!(Arc::ptr_eq(&chosen, &faces::nearest(all(), style).unwrap()));
                assert!(all().all(|other| letters(other) == letters(&chosen)));
            }
        }
    }
}

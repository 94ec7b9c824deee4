//! The fonts of a pack that a page has not fetched, and asking for those that a text may need.
//!
//! The pack's index gives the families and the letters of each. Every font that could be the one chosen is asked for, so
//! a page ends with the choice that any other host makes.

use std::path::Path;

use super::faces::name_letters;
use crate::files::{EntryKind, FontCoverage, IN_BROWSER, Pack, PackedFile};

/// Empty anywhere but in a page.
#[derive(Default)]
pub(super) struct RemoteFonts(Vec<PackedFile>);

impl RemoteFonts {
    pub fn of(pack: Option<&Pack>, kind: EntryKind) -> Self {
        let files = pack.into_iter().flat_map(|pack| pack.of_kind(kind));
        Self(files.filter(|file| file.content().is_none()).cloned().collect())
    }

    /// Asks for those that a style's `font` may mean: by family, by file, or by a face's name, which starts with its
    /// family's.
    pub fn ask_for_name(&self, name: &str) {
        if !IN_BROWSER {
            return;
        }
        let wanted: String = name_letters(name).collect();
        let longest_family = |coverage: &FontCoverage| {
            let families = coverage
                .families
                .iter()
                .map(|family| String::from_iter(name_letters(family)));
            families
                .filter(|family| wanted.starts_with(family))
                .map(|family| family.len())
                .max()
        };
        let best = self
            .coverages()
            .filter_map(|(_, coverage)| longest_family(coverage))
            .max();
        for (file, coverage) in self.coverages() {
            let is_file = Path::new(&file.entry.name)
                .file_stem()
                .zip(Path::new(name).file_stem())
                .is_some_and(|(own, named)| own.eq_ignore_ascii_case(named) || own.eq_ignore_ascii_case(name));
            if is_file || (best.is_some() && longest_family(coverage) == best) {
                file.ask_for_content();
            }
        }
    }

    /// Asks for those that have all the letters of one of the spellings of a glyph.
    pub fn ask_for_letters(&self, spellings: &[Vec<char>]) {
        if !IN_BROWSER {
            return;
        }
        for (file, coverage) in self.coverages() {
            let has = |letter: &char| {
                let code = u32::from(*letter);
                coverage
                    .characters
                    .iter()
                    .any(|[first, last]| (*first..=*last).contains(&code))
            };
            if spellings.iter().any(|letters| letters.iter().all(has)) {
                file.ask_for_content();
            }
        }
    }

    fn coverages(&self) -> impl Iterator<Item = (&PackedFile, &FontCoverage)> {
        self.0.iter().filter_map(|file| Some((file, file.entry.font.as_ref()?)))
    }
}

//! Keys and names as file names that are safe on every system.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

const LONGEST_FILE_STEM: usize = 180;

/// The stems that one folder has so far.
#[derive(Default)]
pub(crate) struct TakenStems(HashSet<String>);

impl TakenStems {
    /// Notes a name, and says whether some disk would take its stem for an earlier one.
    pub fn has_twin_of(&mut self, name: &str) -> bool {
        !self.0.insert(as_any_disk_compares(&file_stem(name, false)))
    }
}

/// Two names never share one, as long as the later of two twins is said to be one.
pub(crate) fn file_stem(name: &str, has_twin: bool) -> String {
    let is_device = names_windows_device(name);
    let mut stem = String::new();
    for (at, letter) in name.char_indices().take(LONGEST_FILE_STEM + 1) {
        let is_unsafe_start = at == 0 && (is_device || matches!(letter, '.' | '-' | ' '));
        if is_unsafe_start || letter.is_control() || "/\\:*?\"<>|%".contains(letter) {
            stem.extend(letter.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        } else {
            stem.push(letter);
        }
    }
    if stem.len() > LONGEST_FILE_STEM || has_twin {
        stem.truncate(stem.floor_char_boundary(LONGEST_FILE_STEM));
        stem += &format!("~{:016x}", cityhasher::hash::<u64>(name));
    }
    stem
}

/// Windows and macOS ignore case in file names, and macOS also how an accent is encoded.
fn as_any_disk_compares(name: &str) -> String {
    name.to_lowercase().to_uppercase().nfd().collect()
}

/// Windows keeps names such as `con` and `lpt1` for devices, whatever their extension.
fn names_windows_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_lowercase();
    matches!(
        stem.as_bytes(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    )
}

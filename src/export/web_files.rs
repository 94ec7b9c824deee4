//! A folder for a web site: a scene's file, the files of the web package, and the snippet that shows it in a page.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::formats::html::{PLAYER, as_html};
use crate::files;
use crate::runtime::Problem;
use crate::text::{BUNDLED_FILES, BUNDLED_PATHS};

const SCRIPT_NAME: &str = "kinetype.js";
const SNIPPET_NAME: &str = "snippet.txt";
/// What a name cannot hold as it is in an address.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// Each by its path in the package. `web/build-engine` and `web/build.js` make them.
macro_rules! package_files {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_bytes!(concat!("../../assets/web/", $path)))),*]
    };
}

static SCRIPT: &[u8] = include_bytes!("../../assets/web/kinetype.js");
static FONT_LICENCE: &[u8] = include_bytes!("../../assets/fonts/OFL.txt");
static BAKER_FILES: &[(&str, &[u8])] = package_files![
    "baker.wasm",
    "full-baker.wasm",
    "tables.wasm",
    "dictionaries/han-words.bin",
    "dictionaries/burmese-words.bin",
    "dictionaries/burmese-lines.bin",
    "dictionaries/khmer-words.bin",
    "dictionaries/khmer-lines.bin",
    "dictionaries/lao-words.bin",
    "dictionaries/lao-lines.bin",
    "dictionaries/thai-words.bin",
    "dictionaries/thai-lines.bin",
    "dictionaries/LICENSE.txt",
];

/// One `<kine-type>` and all that it loads.
pub(crate) struct WebElement<'a> {
    pub folder: &'a Path,
    /// The name of its baked file or its pack.
    pub file_name: String,
    pub bytes: Vec<u8>,
    /// Whether that is a pack.
    pub is_live: bool,
    pub scene: Option<&'a str>,
    pub locale: Option<&'a str>,
    pub loops: bool,
    /// What stands inside the tag.
    pub text: String,
}

impl WebElement<'_> {
    /// For a page that lies beside the folder.
    pub fn snippet(&self) -> String {
        let folder = self.folder.file_name().unwrap_or_default().to_string_lossy();
        let folder = utf8_percent_encode(&folder, ESCAPED).to_string();
        let mut attributes = format!("src=\"{folder}/{}\"", utf8_percent_encode(&self.file_name, ESCAPED));
        for (name, value) in [("scene", self.scene), ("locale", self.locale)] {
            if let Some(value) = value {
                attributes += &format!(" {name}=\"{}\"", as_html(value));
            }
        }
        attributes += if self.loops { " autoplay loop" } else { " autoplay" };
        let text = as_html(&self.text.replace('\u{fffc}', "")).replace('\n', "<br>");
        format!(
            "<script type=\"module\" src=\"{folder}/{SCRIPT_NAME}\"></script>\n<kine-type {attributes}>{text}</kine-type>"
        )
    }

    /// Each with its path in the folder.
    fn package_files(&self) -> Vec<(&'static str, &'static [u8])> {
        let mut files = vec![(SCRIPT_NAME, SCRIPT), ("player.wasm", PLAYER)];
        if self.is_live {
            files.extend(BAKER_FILES);
            files.extend(BUNDLED_PATHS.into_iter().zip(BUNDLED_FILES));
            files.push(("fonts/OFL.txt", FONT_LICENCE));
        }
        files
    }

    /// No file is written if one would replace one of the `inputs`.
    pub fn write(&self, inputs: &[PathBuf]) -> Result<(), Problem> {
        let snippet = self.snippet() + "\n";
        let mut contents: Vec<(&str, &[u8])> = self.package_files();
        contents.push((&self.file_name, &self.bytes));
        contents.push((SNIPPET_NAME, snippet.as_bytes()));
        for (name, _) in &contents {
            files::ensure_not_input(&self.folder.join(name), inputs)?;
        }
        for (name, bytes) in contents {
            let path = self.folder.join(name);
            let folder = path.parent().unwrap_or(self.folder);
            std::fs::create_dir_all(folder).map_err(|error| files::write_error(folder, &error))?;
            files::write(&path, bytes)?;
        }
        Ok(())
    }
}

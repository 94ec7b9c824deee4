//! The table of export formats. All else about a format is in its own file.

use std::path::Path;

use super::formats::{FormatInfo, apng, gif, html, lottie, png, raw, sequence, sheet, video, webp};
use crate::runtime::{Choice, Problem, ProblemKind, choice, suggestion};

macro_rules! formats {
    ($($variant:ident = $name:literal, $info:path;)*) => {
        choice! {
            pub(crate) enum Format { $($variant = $name),* }
        }

        impl Format {
            pub fn info(self) -> &'static FormatInfo {
                match self {
                    $(Self::$variant => &$info,)*
                }
            }
        }
    };
}

// Where formats share an extension, it means the earliest.
formats! {
    Png = "png", png::FORMAT;
    Sequence = "sequence", sequence::FORMAT;
    Gif = "gif", gif::FORMAT;
    Apng = "apng", apng::FORMAT;
    Webp = "webp", webp::FORMAT;
    Mov = "mov", video::PRORES;
    Webm = "webm", video::VP9;
    Mp4 = "mp4", video::H264;
    Sheet = "sheet", sheet::FORMAT;
    Lottie = "lottie", lottie::FORMAT;
    Html = "html", html::FORMAT;
    Raw = "raw", raw::FORMAT;
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of_path(path: &Path) -> Result<Self, Problem> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let candidates = || Self::ALL.iter().filter(|format| format.info().is_chosen_by_extension);
        if let Some(format) = candidates().find(|format| format.info().extensions.contains(&extension.as_str())) {
            return Ok(format.for_name(path));
        }
        let mut known: Vec<&str> = candidates().map(|format| format.info().extensions[0]).collect();
        known.sort_unstable();
        known.dedup();
        let hint = suggestion(&extension, &known);
        let message = format!(
            "the name does not say which format to write; end it in .{}{hint}",
            known.join(", .")
        );
        Err(Problem::error(ProblemKind::UnknownFormat, message).in_file(path))
    }

    /// The name of a file in this format, or the pattern of a sequence's names.
    #[cfg(any(feature = "cli", feature = "editor"))]
    pub fn file_name(self, stem: &str) -> String {
        let frame_number = if self == Self::Sequence { "_%04d" } else { "" };
        format!("{stem}{frame_number}.{}", self.info().extensions[0])
    }

    /// A PNG whose name holds `%d` or `%04d` is a sequence.
    pub(super) fn for_name(self, path: &Path) -> Self {
        if self == Self::Png && sequence::is_numbered(path) {
            Self::Sequence
        } else {
            self
        }
    }
}

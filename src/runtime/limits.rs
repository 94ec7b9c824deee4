//! The sizes past which input is refused.

use super::{Problem, ProblemKind};

/// A size past which the answer is a quick refusal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: u64,
    what: &'static str,
    mend: &'static str,
}

pub(crate) const FILE_BYTES: Limit = Limit {
    most: 64 << 20,
    what: "bytes (64 MiB) in a project, table or subtitle file",
    mend: "split the file",
};
pub(crate) const JSON_NESTING: Limit = Limit {
    most: 128,
    what: "levels of JSON nesting",
    mend: "flatten the data",
};
pub(crate) const JSON_VALUES: Limit = Limit {
    most: 2_000_000,
    what: "JSON values in a project with its linked blueprints",
    mend: "split the project",
};
pub(crate) const JSON_OBJECTS: Limit = Limit {
    most: 750_000,
    what: "JSON objects in a file",
    mend: "split the file",
};
pub(crate) const PROJECT_BYTES: Limit = Limit {
    most: 256 << 20,
    what: "bytes (256 MiB) in a project with its linked blueprints",
    mend: "split the project",
};
pub(crate) const SCENES: Limit = Limit {
    most: 200_000,
    what: "scenes in a project",
    mend: "keep the lines in a string table",
};
pub(crate) const TEXT_BYTES: Limit = Limit {
    most: 64 << 20,
    what: "bytes (64 MiB) in a text with its arguments filled in",
    mend: "split the text into scenes",
};
pub(crate) const TAGS: Limit = Limit {
    most: 1_000_000,
    what: "tags in a scene",
    mend: "split the text into scenes",
};
pub(crate) const ATTRIBUTES: Limit = Limit {
    most: 2_000_000,
    what: "attributes of tags in a scene",
    mend: "split the text into scenes",
};
pub(crate) const ANCHOR_PLACES: Limit = Limit {
    most: 1_000_000,
    what: "places where a scene's anchors are found",
    mend: "give the anchors rarer words",
};
pub(crate) const FONT_FILES: Limit = Limit {
    most: 10_000,
    what: "font files in a project",
    mend: "list only the fonts that it uses",
};
pub(crate) const FONT_NAMES: Limit = Limit {
    most: 2_000,
    what: "font names in a scene",
    mend: "use fewer fonts",
};
pub(crate) const FONT_NAME_BYTES: Limit = Limit {
    most: 500,
    what: "bytes in a font's name",
    mend: "give the family's name alone",
};
pub(crate) const CODE_POINTS: Limit = Limit {
    most: 5_000_000,
    what: "code points in a scene",
    mend: "split the text into scenes",
};
pub(crate) const MOTION_BYTES: Limit = Limit {
    most: 512 << 20,
    what: "bytes (512 MiB) of motion in one bake",
    mend: "use fewer effects, tags, layers or pages, or less text",
};
pub(crate) const ASSET_BYTES: Limit = Limit {
    most: 512 << 20,
    what: "bytes (512 MiB) in an image or font file",
    mend: "use a smaller file",
};
#[cfg(feature = "text")]
pub(crate) const UNPACKED_BYTES: Limit = Limit {
    most: 1 << 30,
    what: "bytes (1 GiB) in an unpacked image",
    mend: "use a smaller file",
};
#[cfg(feature = "text")]
pub(crate) const EMBEDDED_BYTES: Limit = Limit {
    most: 256 << 20,
    what: "bytes (256 MiB) of pictures inside an SVG, with the largest unpacked",
    mend: "embed smaller pictures",
};
#[cfg(feature = "text")]
pub(crate) const FONT_BYTES: Limit = Limit {
    most: 512 << 20,
    what: "bytes (512 MiB) of unpacked fonts in a project",
    mend: "list only the fonts that it uses",
};
pub(crate) const IMAGE_BYTES: Limit = Limit {
    most: 512 << 20,
    what: "bytes (512 MiB) of images in a scene, at four a pixel",
    mend: "use fewer or smaller images, or split the scene",
};
pub(crate) const IMAGE_BYTES_AS_TEXT: Limit = Limit {
    most: 256 << 20,
    what: "bytes (256 MiB) of images in a JSON, Lottie or HTML file, at four a pixel",
    mend: "write a .ktb file or a video, or use fewer or smaller images",
};
pub(crate) const GLYPHS: Limit = Limit {
    most: 1_000_000,
    what: "glyphs in a scene",
    mend: "split the text into scenes",
};
pub(crate) const GLYPH_LAYERS: Limit = Limit {
    most: 50_000_000,
    what: "glyph layers in one bake",
    mend: "use fewer layers or less text",
};
pub(crate) const TABLE_ROWS: Limit = Limit {
    most: 1_000_000,
    what: "rows in a table",
    mend: "split the table",
};
pub(crate) const TABLE_COLUMNS: Limit = Limit {
    most: 10_000,
    what: "columns in a table",
    mend: "split the table",
};
pub(crate) const TABLE_TEXTS: Limit = Limit {
    most: 10_000_000,
    what: "texts (rows times languages) in a table",
    mend: "split the table",
};
pub(crate) const CELL_BYTES: Limit = Limit {
    most: 4_000_000,
    what: "bytes in one text of a table",
    mend: "split the text",
};
pub(crate) const CUES: Limit = Limit {
    most: 1_000_000,
    what: "cues in a subtitle file",
    mend: "split the file",
};
pub(crate) const CUE_BYTES: Limit = Limit {
    most: 100_000,
    what: "bytes in a cue",
    mend: "split the cue",
};
pub(crate) const CAPTION_BYTES: Limit = Limit {
    most: 64 << 20,
    what: "bytes (64 MiB) in the subtitle files of a project",
    mend: "split the project",
};
pub(crate) const BAKED_CUES: Limit = Limit {
    most: 5_000,
    what: "cues of one item in a baked file, a web page or Lottie",
    mend: "write a video, or give the item a \"from\" and an \"end\"",
};
pub(crate) const NODES: Limit = Limit {
    most: 10_000,
    what: "nodes in a graph",
    mend: "split the blueprint",
};
pub(crate) const ITEMS: Limit = Limit {
    most: 10_000,
    what: "items in a scene, with those of the scenes in it",
    mend: "split the scene",
};
pub(crate) const SCENE_DEPTH: Limit = Limit {
    most: 32,
    what: "scenes inside each other",
    mend: "move the inner scenes' items further out",
};
pub(crate) const CLIP_DEPTH: Limit = Limit {
    most: 32,
    what: "items that each clip the next",
    mend: "clip to the first of them directly",
};
pub(crate) const LINKS: Limit = Limit {
    most: 100_000,
    what: "links in a graph",
    mend: "split the blueprint",
};
pub(crate) const ANIMATIONS: Limit = Limit {
    most: 10_000,
    what: "animations in a blueprint",
    mend: "split the blueprint",
};
pub(crate) const PAINT_LAYERS: Limit = Limit {
    most: 16,
    what: "outlines or shadows in a style",
    mend: "use fewer",
};
pub(crate) const STOPS: Limit = Limit {
    most: 256,
    what: "stops in a gradient",
    mend: "use fewer",
};
pub(crate) const SIDE: Limit = Limit {
    most: 16_384,
    what: "pixels on a side",
    mend: "use a smaller size",
};
#[cfg(feature = "export")]
pub(crate) const FRAMES: Limit = Limit {
    most: 1_000_000,
    what: "frames in one export",
    mend: "shorten the duration or lower the frame rate",
};

impl Limit {
    pub fn check(&self, count: u64) -> Result<(), Problem> {
        if count <= self.most {
            return Ok(());
        }
        let message = format!(
            "over the limit of {} {}; {}",
            with_commas(self.most),
            self.what,
            self.mend
        );
        Err(Problem::error(ProblemKind::OverLimit, message))
    }
}

fn with_commas(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}

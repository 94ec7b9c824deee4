//! What is remembered from one export to the next.
//!
//! The names of fields and variants are stored, so they must not change.

use serde::{Deserialize, Serialize};

use crate::editor::state::preview::Preview;
use crate::export::{ExportSettings, FileSize, Format, Holds, Loss, Playing, Quality};
use crate::runtime::{Choice, Color};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ExportChoices {
    pub kind: ExportKind,
    pub range: ExportRange,
    /// Of a custom range, in seconds.
    pub start: f64,
    pub duration: f64,
    pub scale: f64,
    /// Width and height. This and the next two are the canvas's unless they are set.
    pub size: Option<[u32; 2]>,
    pub fps: Option<f64>,
    pub background: Option<StoredColor>,
    /// The format's own unless it is set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub dithers: bool,
    /// The most kilobytes that a file may have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_kilobytes: Option<f64>,
    /// Whether a baked file leaves its layout and artwork out.
    pub motion_only: bool,
    /// Whether a web element plays a pack, and not a baked file.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_live_text: bool,
}

/// Settings hold a colour inside a second pair of brackets, which this gives it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredColor(pub Color);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Kind")]
pub(crate) enum ExportKind {
    Picture(Format),
    Baked,
    BakedJson,
    Pack,
    WebElement,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Range")]
pub(crate) enum ExportRange {
    /// For a single picture, the settled text.
    Whole,
    /// The work range, or for a single picture the playhead.
    Timeline,
    Loop,
    Custom,
}

impl ExportKind {
    pub fn all() -> impl Iterator<Item = Self> {
        let pictures = Format::ALL.iter().copied().map(Self::Picture);
        pictures.chain([Self::WebElement, Self::Baked, Self::BakedJson, Self::Pack])
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Picture(format) => format.info().label,
            Self::Baked => "Baked animation",
            Self::BakedJson => "Baked JSON",
            Self::Pack => "Pack",
            Self::WebElement => "Web element",
        }
    }

    /// The usual one is first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Picture(format) => format.info().extensions,
            Self::Baked | Self::WebElement => &["ktb"],
            Self::BakedJson => &["json"],
            Self::Pack => &[crate::files::PACK_EXTENSION],
        }
    }

    /// What it is for.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Picture(format) => format.info().summary,
            Self::Baked => "For a game: plays with no project and no fonts.",
            Self::BakedJson => "The baked animation as text, for a player of your own.",
            Self::Pack => "For a game with live text: the project and its files as one.",
            Self::WebElement => "For your own site: a folder of files, and a tag to paste into any page.",
        }
    }

    /// The name of one file among several.
    pub(super) fn file_name(self, stem: &str) -> String {
        match self {
            Self::Picture(format) => format.file_name(stem),
            _ => format!("{stem}.{}", self.extensions()[0]),
        }
    }

    /// `name` with this kind's extension, in place of any other kind's.
    pub fn file_name_from(self, name: &str) -> String {
        if self.ends(name) {
            return name.to_owned();
        }
        format!("{}.{}", Self::without_extension(name), self.extensions()[0])
    }

    /// Takes off the extension of any kind, and leaves other endings on.
    pub fn without_extension(name: &str) -> &str {
        match name.rsplit_once('.') {
            Some((stem, _)) if Self::all().any(|kind| kind.ends(name)) => stem,
            _ => name,
        }
    }

    fn ends(self, name: &str) -> bool {
        let (_, ending) = name.rsplit_once('.').unwrap_or_default();
        self.extensions().contains(&ending.to_lowercase().as_str())
    }
}

impl Default for ExportChoices {
    fn default() -> Self {
        Self {
            kind: ExportKind::Picture(Format::Gif),
            range: ExportRange::Whole,
            start: 0.0,
            duration: 2.0,
            scale: 1.0,
            size: None,
            fps: None,
            background: None,
            quality: None,
            dithers: false,
            most_kilobytes: None,
            motion_only: false,
            has_live_text: false,
        }
    }
}

impl ExportChoices {
    /// Whether the export is a single picture.
    pub fn is_still(&self) -> bool {
        matches!(self.kind, ExportKind::Picture(format) if format.info().playing == Playing::Still)
    }

    /// Whether the export is sound with no pictures.
    pub fn is_sound_alone(&self) -> bool {
        matches!(self.kind, ExportKind::Picture(format) if format.info().holds == Holds::SoundAlone)
    }

    /// Whether it has frames that captions from a subtitle file could be drawn in.
    pub fn has_pictures(&self) -> bool {
        matches!(self.kind, ExportKind::Picture(_)) && !self.is_sound_alone()
    }

    /// The chosen range, unless the format has no such thing.
    pub fn usable_range(&self) -> ExportRange {
        match self.range {
            ExportRange::Loop if self.is_still() || self.is_sound_alone() => ExportRange::Whole,
            range => range,
        }
    }

    /// Forgets what suited only the last project's canvas and length.
    pub(in crate::editor::state) fn reset_for_another_project(&mut self) {
        *self = Self {
            kind: self.kind,
            motion_only: self.motion_only,
            has_live_text: self.has_live_text,
            ..Self::default()
        };
    }

    /// None for a baked file.
    pub(in crate::editor::state) fn picture_settings(&self, preview: &Preview) -> Option<ExportSettings> {
        let ExportKind::Picture(format) = self.kind else {
            return None;
        };
        let mut settings = ExportSettings {
            format,
            ..ExportSettings::default()
        };
        if self.has_pictures() {
            settings.fps = self.fps;
            settings.scale = Some(self.scale);
            settings.size = self.size;
            settings.background = self.background.map(|StoredColor(color)| color);
        }
        // The dialog shows these only for a format that has them.
        if format.info().loss != Loss::Never {
            settings.quality = self.quality.map(Quality::new);
            settings.dithers = self.dithers && format.info().can_dither;
            let size_of = |kilobytes: f64| FileSize((kilobytes * FileSize::KILOBYTE as f64) as u64);
            settings.most_size = self.most_kilobytes.map(size_of);
        }
        match self.usable_range() {
            ExportRange::Whole => {}
            ExportRange::Loop => settings.looped = true,
            ExportRange::Timeline if self.is_still() => settings.start = Some(preview.scene_time()),
            ExportRange::Timeline => {
                settings.start = Some(preview.clock_offset() + preview.span().start);
                settings.duration = Some(preview.span().length());
            }
            ExportRange::Custom => {
                settings.start = Some(self.start);
                settings.duration = (!self.is_still()).then_some(self.duration);
            }
        }
        Some(settings)
    }
}

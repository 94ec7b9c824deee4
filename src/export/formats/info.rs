//! What the planner, the command line, the Export dialog and the docs know of a format.

use crate::export::failure::ExportFailure;
use crate::export::output::Target;
use crate::export::run::ExportRun;

type Writer = fn(&ExportRun<'_>, &mut Target<'_>) -> Result<(), ExportFailure>;

pub(crate) struct FormatInfo {
    pub label: &'static str,
    /// One line on what it is for.
    pub summary: &'static str,
    /// The first is the usual one.
    pub extensions: &'static [&'static str],
    /// False where other files end in the same way, so that it must be asked for by name.
    pub is_chosen_by_extension: bool,
    pub playing: Playing,
    pub holds: Holds,
    /// The highest rate that its players keep to.
    pub most_fps: Option<f64>,
    pub loss: Loss,
    pub can_dither: bool,
    pub has_alpha: bool,
    pub needs_even_sides: bool,
    pub is_one_file: bool,
    pub(in crate::export) rehearsal: Rehearsal,
    pub(in crate::export) write: Writer,
}

/// How a file of some format is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Playing {
    /// It is one picture.
    Still,
    Once,
    /// Again and again, so it needs a rest at its end.
    Repeating,
    /// By the engine itself, which repeats it too, and can play on for ever with no cycle.
    Live,
}

/// When a format gives up some of the picture for a smaller file, by a quality.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Loss {
    Never,
    OnRequest,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holds {
    Pictures,
    PicturesAndSound,
    SoundAlone,
    /// Shapes and their motion, for all of the scene at once, and so no video.
    Shapes,
}

impl Holds {
    /// The time near which the cues of captions are first baked. None where all must be.
    pub fn first_caption_time(self) -> Option<f64> {
        (self != Self::Shapes).then_some(0.0)
    }
}

/// How much of a format must be written to learn the warnings and errors that its plan does not have.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::export) enum Rehearsal {
    Nothing,
    /// They come from an outside program.
    OneSmallFrame,
    Whole,
}

impl FormatInfo {
    /// A format with alpha that plays once at any rate and size.
    pub(super) const fn new(
        label: &'static str,
        summary: &'static str,
        extensions: &'static [&'static str],
        write: Writer,
    ) -> Self {
        Self {
            label,
            summary,
            extensions,
            is_chosen_by_extension: true,
            playing: Playing::Once,
            holds: Holds::Pictures,
            most_fps: None,
            loss: Loss::Never,
            can_dither: false,
            has_alpha: true,
            needs_even_sides: false,
            is_one_file: true,
            rehearsal: Rehearsal::Nothing,
            write,
        }
    }
}

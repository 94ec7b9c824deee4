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
    /// The highest rate that its players keep to.
    pub most_fps: Option<f64>,
    pub has_alpha: bool,
    pub needs_even_sides: bool,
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
            most_fps: None,
            has_alpha: true,
            needs_even_sides: false,
            rehearsal: Rehearsal::Nothing,
            write,
        }
    }
}

//! A style or a canvas as the rows of a form, so that the editor needs no code for any one field.
//!
//! Get the rows with `style.form(&inherited)`, change their `own` values, and put them back with
//! `style.set_form(&rows)`.

use std::ops::RangeInclusive;

use super::fill::StyleFill;
use super::font_settings::{Axes, Features};
use super::length::Length;
use super::style_path::StylePath;
use crate::runtime::Color;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FormRow {
    /// The field's name in a file.
    pub name: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub group: FormGroup,
    /// The label of the row that it follows, where that is not the one before it in the table.
    pub after: Option<&'static str>,
    pub control: Control,
    /// What its numbers may be.
    pub range: RangeInclusive<f64>,
    /// What this level sets.
    pub own: Option<FormValue>,
    /// What the levels around it give. None where they give nothing, as for a text with no outline.
    pub inherited: Option<FormValue>,
    /// What `own` starts as when it is first set: what is inherited, else something that shows.
    pub first: FormValue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FormGroup {
    Main,
    Letters,
    OutlineAndShadow,
    GlowAndDepth,
    Plate,
    /// Fields that only a whole scene has a use for.
    Paragraph,
}

/// How a field is edited. Each says which kind of [`FormValue`] it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    /// Takes `Switch`.
    Switch,
    /// Takes `Color`.
    Color,
    /// Takes `Color`, which is often transparent.
    ColorOrNone,
    /// Takes `Choice`, an index into these names.
    Choice(&'static [&'static str]),
    /// Takes `Text`, a font family.
    Font,
    /// Takes `Number`, a font weight.
    Weight,
    /// Takes `Axes`.
    Axes,
    /// Takes `Features`.
    Features,
    /// Takes `Path`.
    Path,
    /// Takes `Number`.
    Number(NumberUnit),
    /// Takes `Lengths`, of one.
    Length,
    /// Takes `Lengths`, one for each of these names.
    Lengths(&'static [&'static str]),
    /// Takes `Text`, the name of a look.
    Look,
    /// Takes `Fill`. It stands in for the row named `color`.
    Fill,
    /// Takes `List`. It stands in for the row of this name, which is a list of one.
    List(&'static str),
    /// Takes `Parts`.
    Parts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum NumberUnit {
    Whole,
    WholePixels,
    Degrees,
    Factor,
    FramesASecond,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FormValue {
    Switch(bool),
    Color(Color),
    Choice(usize),
    Text(String),
    Axes(Axes),
    Features(Features),
    Path(StylePath),
    Number(f64),
    Lengths(Vec<Length>),
    Fill(StyleFill),
    /// The rows of a field that is a record itself, such as an outline.
    Parts(Vec<FormRow>),
    /// The rows of each record in a list.
    List(Vec<Vec<FormRow>>),
}

/// Moves each row that names the one it follows. The tables' own order cannot change, since fingerprints depend on it.
pub(super) fn in_form_order(rows: Vec<FormRow>) -> Vec<FormRow> {
    let (mut ordered, moved): (Vec<FormRow>, Vec<FormRow>) = rows.into_iter().partition(|row| row.after.is_none());
    for row in moved {
        let before = ordered.iter().position(|other| Some(other.label) == row.after);
        ordered.insert(before.map_or(ordered.len(), |index| index + 1), row);
    }
    ordered
}

impl FormGroup {
    /// In the order of the form.
    pub const ALL: [Self; 6] = [
        Self::Main,
        Self::Letters,
        Self::OutlineAndShadow,
        Self::GlowAndDepth,
        Self::Plate,
        Self::Paragraph,
    ];

    /// None for the rows that always show.
    pub fn title(self) -> Option<&'static str> {
        match self {
            Self::Main => None,
            Self::Letters => Some("More about letters"),
            Self::OutlineAndShadow => Some("Outline and shadow"),
            Self::GlowAndDepth => Some("Glow and depth"),
            Self::Plate => Some("Plate"),
            Self::Paragraph => Some("Paragraph"),
        }
    }
}

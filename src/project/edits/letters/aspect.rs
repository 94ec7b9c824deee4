//! The things that tags set on letters, and how a tag is written with one of them or without it.

use super::super::tags;
use crate::markup::written::WrittenTag;
use crate::markup::{ScriptPosition, SizeChange, Styling, built_in, is_tag_name, value_text};
use crate::project::same_name;

/// A letter has one value of each.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Aspect {
    Font,
    Size,
    Weight,
    Color,
    Look,
    Highlight,
    Italic,
    Underline,
    Strike,
    Script,
    Speed,
    Link,
    Reading,
    /// One of the project's styles, by its name in lower case.
    Style(String),
    /// By its name in lower case.
    Effect(String),
}

impl Aspect {
    pub fn of(styling: &Styling) -> Self {
        match styling {
            Styling::Font(_) => Self::Font,
            Styling::Size(_) => Self::Size,
            Styling::Bold | Styling::Weight(_) => Self::Weight,
            Styling::Color(_) => Self::Color,
            Styling::Look(_) => Self::Look,
            Styling::Plate(_) => Self::Highlight,
            Styling::Italic => Self::Italic,
            Styling::Underline => Self::Underline,
            Styling::Strike => Self::Strike,
            Styling::Script(_) => Self::Script,
            Styling::Speed(_) => Self::Speed,
            Styling::Link(_) => Self::Link,
            Styling::Reading(_) => Self::Reading,
            Styling::Named(name) => Self::Style(name.to_lowercase()),
        }
    }

    pub fn effect(name: &str) -> Self {
        Self::Effect(name.to_lowercase())
    }

    pub(super) fn all_of(tag: &WrittenTag) -> impl Iterator<Item = Self> {
        let effect = tag.effect.as_deref().map(Self::effect);
        tag.stylings.iter().map(Self::of).chain(effect)
    }

    pub(super) fn is_set_by(&self, tag: &WrittenTag) -> bool {
        Self::all_of(tag).any(|aspect| aspect == *self)
    }

    /// Whether an inner tag leaves nothing of an outer one.
    pub(super) fn is_overridden_inside(&self) -> bool {
        matches!(
            self,
            Self::Font | Self::Size | Self::Weight | Self::Color | Self::Highlight
        )
    }

    /// Whether all that it does shows in a letter's style.
    pub(super) fn is_style(&self) -> bool {
        !matches!(self, Self::Speed | Self::Link | Self::Reading | Self::Effect(_))
    }

    /// What is left of a tag that sets this, once it no longer does.
    pub(super) fn rest_of(&self, tag: &WrittenTag) -> Option<String> {
        if Self::all_of(tag).all(|aspect| aspect == *self) {
            return None;
        }
        let opening = &tag.own_opening;
        let parsed = tags::first_tag(opening)?;
        let style = tag.attributes.iter().rfind(|attribute| attribute.name == "style");
        let style = style.map_or("", |attribute| attribute.value.trim());
        let font = built_in("font").filter(|font| same_name(font.name, parsed.name_in(opening)));
        let names = match (self, font) {
            (Self::Style(name), _) if same_name(name, style) => &["style"],
            (Self::Font, Some(font)) => font.attributes[0].names,
            (Self::Color, Some(_)) => &["color"],
            (Self::Size, Some(_)) => &["size"],
            _ => return Some(style_in_attribute(style)),
        };
        Some(tags::without_attributes(&parsed, opening, names))
    }
}

/// Whether a tag means the same in two parts as it does in one. An effect would start anew, and a reading show twice.
pub(super) fn can_be_cut(tag: &WrittenTag) -> bool {
    let is_whole = |styling: &Styling| matches!(styling, Styling::Link(_) | Styling::Reading(_));
    tag.effect.is_none() && !tag.stylings.is_empty() && !tag.stylings.iter().any(is_whole)
}

fn style_in_attribute(name: &str) -> String {
    format!("<span style={}>", value_text(name))
}

/// The tag that does this and no more.
pub(super) fn opening_of(styling: &Styling) -> String {
    match styling {
        Styling::Bold => "<b>".to_owned(),
        Styling::Italic => "<i>".to_owned(),
        Styling::Underline => "<u>".to_owned(),
        Styling::Strike => "<s>".to_owned(),
        Styling::Script(ScriptPosition::Below) => "<sub>".to_owned(),
        Styling::Script(ScriptPosition::Above) => "<sup>".to_owned(),
        Styling::Color(color) => format!("<color={}>", color.to_hex()),
        Styling::Plate(color) => format!("<plate={}>", color.to_hex()),
        Styling::Size(SizeChange::Set(pixels)) => format!("<size={pixels}>"),
        Styling::Size(SizeChange::Multiply(factor)) => format!("<size={factor}em>"),
        Styling::Size(SizeChange::Add(pixels)) => format!("<size={pixels:+}>"),
        Styling::Weight(weight) => format!("<weight={weight}>"),
        Styling::Speed(factor) => format!("<speed={factor}>"),
        Styling::Font(family) => format!("<font={}>", value_text(family)),
        Styling::Look(name) => format!("<look={}>", value_text(name)),
        Styling::Link(name) => format!("<link={}>", value_text(name)),
        Styling::Reading(text) => format!("<ruby={}>", value_text(text)),
        Styling::Named(name) if is_tag_name(name) && built_in(name).is_none() => format!("<{name}>"),
        Styling::Named(name) => style_in_attribute(name),
    }
}

//! What a tag does to the style of the text inside it.

use std::ops::RangeInclusive;

use super::{FontTag, Named, ResolvedStyle, Style};
use crate::markup::{SizeChange, Styling};
use crate::runtime::limits;

pub(crate) const BOLD_WEIGHT: u16 = 700;
/// What tags may make of a size, in pixels.
pub(crate) const TAG_SIZES: RangeInclusive<f64> = 0.01..=limits::SIDE.most as f64;
/// The size of a subscript or a superscript, in ems of the text around it.
const SCRIPT_SIZE: f64 = 0.65;

impl ResolvedStyle {
    /// `limited` is given any new size, and gives the one to use.
    pub fn apply_tag(&mut self, styling: &Styling, styles: &Named<Style>, limited: impl FnOnce(f64) -> f64) {
        match styling {
            Styling::Bold => self.set_weight(self.shown_weight().max(BOLD_WEIGHT)),
            Styling::Weight(weight) => self.set_weight(*weight),
            Styling::Script(_) => self.size = limited(f64::from(self.size) * SCRIPT_SIZE) as f32,
            Styling::Link(_) | Styling::Reading(_) | Styling::Speed(_) => {}
            Styling::Plate(color) => self.highlight = Some(*color),
            Styling::Look(name) => {
                let only_look = Style {
                    look: Some(name.clone()),
                    ..Style::default()
                };
                *self = std::mem::take(self).with_style(&only_look, styles);
            }
            Styling::Italic => self.italic = true,
            Styling::Underline => self.underline = true,
            Styling::Strike => self.strike = true,
            Styling::Color(color) if self.fill.is_some() => self.color_over_fill = *color,
            Styling::Color(color) => self.color = *color,
            Styling::Font(family) => self.font = Some(family.clone()),
            Styling::Size(change) => self.size = limited(resized(self.size, *change)) as f32,
            Styling::Named(name) => {
                if let Some(named) = styles.find(name) {
                    *self = std::mem::take(self).with_style(named, styles);
                }
            }
        }
    }

    /// A value for the axis overrules the weight.
    pub fn shown_weight(&self) -> u16 {
        self.axes
            .get(FontTag::WEIGHT)
            .map_or(self.weight, |weight| weight as u16)
    }

    fn set_weight(&mut self, weight: u16) {
        self.weight = weight;
        self.axes.set(FontTag::WEIGHT, None);
    }
}

fn resized(size: f32, change: SizeChange) -> f64 {
    match change {
        SizeChange::Set(pixels) => pixels,
        SizeChange::Multiply(factor) => f64::from(size) * factor,
        SizeChange::Add(pixels) => f64::from(size) + pixels,
    }
}

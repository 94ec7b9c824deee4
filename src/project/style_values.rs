//! The kinds of value that only styles hold.

use serde::Serialize;
use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder, widened};
use super::form::FormValue;
use super::inherited::{Inheritable, replacing_value};
use super::length::Length;
use super::reader::{Reader, expected};
use crate::runtime::{Insets, Problem, choice, choice_index, limits};

/// No length in a style or a canvas is greater than a frame's longest side.
pub(super) const LONGEST_SIDE: f64 = limits::SIDE.most as f64;

choice! {
    pub(crate) enum Align { Center = "center", Start = "start", Left = "left", Right = "right", End = "end" }
}
choice! {
    pub(crate) enum VerticalAlign { Middle = "middle", Top = "top", Bottom = "bottom" }
}
choice! {
    pub(crate) enum TextDirection { Auto = "auto", Ltr = "ltr", Rtl = "rtl" }
}
choice! {
    pub(crate) enum Case { AsWritten = "none", Upper = "upper", Lower = "lower" }
}
choice! {
    pub(crate) enum Overflow { Visible = "visible", Shrink = "shrink", Page = "page" }
}
choice! {
    pub(crate) enum WordBreak { Normal = "normal", KeepAll = "keep_all" }
}

/// A font weight, also written as `normal` or `bold`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Weight(pub u32);

const WEIGHT_NAMES: [&str; 3] = ["normal", "regular", "bold"];
const NAMED_WEIGHTS: [Weight; 3] = [Weight(400), Weight(400), Weight(700)];

impl Field for Weight {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        match value.as_str().and_then(|name| choice_index(&WEIGHT_NAMES, name)) {
            Some(index) => Ok(NAMED_WEIGHTS[index]),
            None => u32::read(value, reader).map(Self),
        }
    }

    fn write(&self) -> Value {
        self.0.write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        builder.ranged(json!({ "anyOf": [{ "type": "integer" }, { "enum": WEIGHT_NAMES }] }))
    }
}

replacing_value! {
    Weight => u16,
    resolved: |weight| weight.0 as u16,
    written: |weight| Weight(weight.into()),
    shown: |weight| FormValue::Number(weight.0.into()),
    read: FormValue::Number(number) => Some(Weight(number.round() as u32)),
}

/// Fingerprints rest on the order of its sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Padding<T = f64> {
    pub top: T,
    pub right: T,
    pub bottom: T,
    pub left: T,
}

impl<T: Copy> Padding<T> {
    /// From one number, `[x, y]` or `[top, right, bottom, left]`.
    pub fn from_sides(sides: &[T]) -> Option<Self> {
        match *sides {
            [all] => Self::from_sides(&[all, all]),
            [x, y] => Self::from_sides(&[y, x, y, x]),
            [top, right, bottom, left] => Some(Self {
                top,
                right,
                bottom,
                left,
            }),
            _ => None,
        }
    }

    fn sides(self) -> Vec<T> {
        vec![self.top, self.right, self.bottom, self.left]
    }
}

impl Padding<Length> {
    /// In pixels, where an em is `size`.
    pub fn at(self, size: f32) -> Insets {
        Insets {
            top: self.top.at(size),
            right: self.right.at(size),
            bottom: self.bottom.at(size),
            left: self.left.at(size),
        }
    }
}

impl<T: Field + Copy + PartialEq> Field for Padding<T> {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let sides = Vec::<T>::read(value, reader)?;
        Self::from_sides(&sides).ok_or_else(|| expected("a number, [x, y] or [top, right, bottom, left]", value))
    }

    /// In its shortest form.
    fn write(&self) -> Value {
        if self.top != self.bottom || self.left != self.right {
            self.sides().write()
        } else if self.right != self.top {
            [self.right, self.top].write()
        } else {
            self.top.write()
        }
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        builder.one_or_several::<T>(4)
    }

    fn version(&self) -> u32 {
        self.sides().version()
    }
}

replacing_value! {
    Padding<Length> => Padding<Length>,
    resolved: |padding| padding,
    written: |padding| padding,
    shown: |padding| FormValue::Lengths(padding.sides()),
    read: FormValue::Lengths(sides) => Padding::from_sides(sides),
}

replacing_value! {
    Length => Length,
    resolved: |length| length,
    written: |length| length,
    shown: |length| FormValue::Lengths(vec![length]),
    read: FormValue::Lengths(lengths) => lengths.first().copied(),
}

replacing_value! {
    [Length; 2] => [Length; 2],
    resolved: |pair| pair,
    written: |pair| pair,
    shown: |pair| FormValue::Lengths(pair.to_vec()),
    read: FormValue::Lengths(lengths) => lengths.as_slice().try_into().ok(),
}

/// The size of a text, whose em is that of the level around it.
impl Inheritable<f32> for Length {
    fn lay_over(&self, size: &mut f32) {
        *size = self.as_size(*size);
    }

    fn unchanged(size: &f32) -> Option<Self> {
        Some(Self::Pixels(widened(*size)))
    }

    fn to_form(&self, _: &f32) -> FormValue {
        FormValue::Lengths(vec![*self])
    }

    fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
        <Self as Inheritable<Self>>::from_form(value, old)
    }
}

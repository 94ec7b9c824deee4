//! The kinds of value that only styles hold.

use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder, widened};
use super::form::FormValue;
use super::inherited::replacing_value;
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Padding {
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
    pub left: f64,
}

impl Padding {
    /// From one number, `[x, y]` or `[top, right, bottom, left]`.
    pub fn from_sides(sides: &[f64]) -> Option<Self> {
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

    fn sides(self) -> Vec<f64> {
        vec![self.top, self.right, self.bottom, self.left]
    }

    fn from_insets(insets: Insets) -> Self {
        Self {
            top: widened(insets.top),
            right: widened(insets.right),
            bottom: widened(insets.bottom),
            left: widened(insets.left),
        }
    }

    fn to_insets(self) -> Insets {
        Insets {
            top: self.top as f32,
            right: self.right as f32,
            bottom: self.bottom as f32,
            left: self.left as f32,
        }
    }
}

impl Field for Padding {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let sides = Vec::<f64>::read(value, reader)?;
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
        builder.numbers(4)
    }
}

replacing_value! {
    Padding => Insets,
    resolved: Padding::to_insets,
    written: Padding::from_insets,
    shown: |padding| FormValue::Numbers(padding.sides()),
    read: FormValue::Numbers(sides) => Padding::from_sides(sides),
}

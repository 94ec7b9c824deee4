//! The kinds of value that only items hold.

use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder, unknown_choice};
use super::reader::{Reader, SECONDS, bool_of, expected};
use super::record::record;
use super::{Animation, Channels};
use crate::files::JsonLayout;
use crate::runtime::{Point, Problem, Rect, choice, choice_index};

/// No box is larger than this many pixels, or further from its canvas.
pub(crate) const FURTHEST_BOX: f64 = 1e6;

choice! {
    pub(crate) enum ShapeKind { Rect = "rect", Ellipse = "ellipse", Path = "path" }
}

choice! {
    /// How a picture fills a box of another shape.
    pub(crate) enum Sizing { Contain = "contain", Cover = "cover", Stretch = "stretch" }
}

impl Sizing {
    /// Where a picture of its `own` size lies in a box of `size`. With `cover`, that is more than the box.
    pub fn place_of(self, own: Point, size: Point) -> Rect {
        let across = size.x / own.x;
        let down = size.y / own.y;
        let shown = match self {
            Self::Contain => own * across.min(down),
            Self::Cover => own * across.max(down),
            Self::Stretch => size,
        };
        Rect::new((size.x - shown.x) / 2.0, (size.y - shown.y) / 2.0, shown.x, shown.y)
    }

    /// The part of the box that it covers.
    pub fn seen_part(self, own: Point, size: Point) -> Rect {
        match self {
            Self::Contain => self.place_of(own, size),
            Self::Cover | Self::Stretch => Rect::of_size(size),
        }
    }
}

/// A box on a canvas, in pixels. It is written as `[x, y, width, height]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ItemBox {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl ItemBox {
    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        Self {
            x,
            y,
            width: self.right().max(other.right()) - x,
            height: self.bottom().max(other.bottom()) - y,
        }
    }

    pub fn size(self) -> Point {
        self.to_rect().size()
    }

    pub fn to_rect(self) -> Rect {
        Rect::new(self.x as f32, self.y as f32, self.width as f32, self.height as f32)
    }
}

impl Field for ItemBox {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        match Vec::<f64>::read(value, reader)?[..] {
            [x, y, width, height] if width >= 0.0 && height >= 0.0 => Ok(Self { x, y, width, height }),
            [_, _, _, _] => Err(expected("a width and a height of at least 0", value)),
            _ => Err(expected("[x, y, width, height]", value)),
        }
    }

    fn write(&self) -> Value {
        vec![self.x, self.y, self.width, self.height].write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        json!({ "type": "array", "items": f64::schema(builder), "minItems": 4, "maxItems": 4 })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Side {
    #[default]
    Right,
    Left,
    Top,
    Bottom,
}

impl Side {
    /// A side is saved under the first of its names.
    const NAMES: [&str; 6] = ["right", "left", "top", "bottom", "above", "below"];
    const NAMED: [Self; 6] = [
        Self::Right,
        Self::Left,
        Self::Top,
        Self::Bottom,
        Self::Top,
        Self::Bottom,
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl Field for Side {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        let found = value.as_str().and_then(|name| choice_index(&Self::NAMES, name));
        let index = found.ok_or_else(|| unknown_choice(value, &Self::NAMES))?;
        Ok(Self::NAMED[index])
    }

    fn write(&self) -> Value {
        json!(self.name())
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({ "enum": Self::NAMES })
    }
}

record! {
    /// Puts an item's box beside what another item holds.
    struct Beside, one_line true {
        /// The other item's name.
        item: String = String::new(), required true;
        /// Which side of it.
        side: Side = Side::Right;
        /// Pixels between the two.
        gap: f64 = 0.0, in -FURTHEST_BOX..=FURTHEST_BOX;
    }
}

record! {
    /// Starts an item when another ends.
    struct Follow, one_line true {
        /// The name of an item that has an end of its own.
        after: String = String::new(), required true;
        /// Seconds between the two. Under 0, they overlap.
        gap: f64 = 0.0, in -*SECONDS.end()..=*SECONDS.end();
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ItemStart {
    At(f64),
    After(Follow),
}

impl Field for ItemStart {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        if value.is_object() {
            Follow::read(value, reader).map(Self::After)
        } else {
            f64::read(value, reader).map(Self::At)
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::At(seconds) => seconds.write(),
            Self::After(follow) => follow.write(),
        }
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        json!({ "anyOf": [f64::schema(builder), Follow::schema(builder)] })
    }

    fn layout() -> JsonLayout {
        JsonLayout::OneLine
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum ClipTo {
    #[default]
    Nothing,
    OwnBox,
    Item(String),
}

impl Field for ClipTo {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let is_flag = value.is_boolean() || matches!(value.as_str(), Some("true" | "false"));
        match bool_of(value) {
            Some(true) if is_flag => Ok(Self::OwnBox),
            Some(false) if is_flag => Ok(Self::Nothing),
            _ => match String::read(value, reader) {
                Ok(name) => Ok(Self::Item(name)),
                Err(_) => Err(expected("true, or an item's name in quotes", value)),
            },
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Nothing => json!(false),
            Self::OwnBox => json!(true),
            Self::Item(name) => name.write(),
        }
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({ "type": ["boolean", "string"] })
    }
}

/// An item's keys. They are written as an animation's channels alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ItemKeys(pub Animation);

impl Field for ItemKeys {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        Ok(Self(Animation {
            channels: Channels::read(value, reader)?,
            ..Animation::default()
        }))
    }

    fn write(&self) -> Value {
        self.0.channels.write()
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        Channels::schema(builder)
    }

    fn layout() -> JsonLayout {
        Channels::layout()
    }
}

record! {
    /// A named moment. It is sent as an event, and drags in the editor snap to it.
    struct SceneMarker, one_line true {
        /// Seconds of scene time.
        t: f64 = 0.0, in SECONDS, required true;
        /// What its event is called.
        name: String = String::new();
    }
}

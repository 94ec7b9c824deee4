//! Animations as the author keys them, and the curves that they make.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::field::{Field, SchemaBuilder, unknown_choice, version_of_all, version_of_channels};
use super::reader::{Reader, SECONDS, given_twice, object_of};
use super::record::{UnknownField, record};
use crate::files::JsonLayout;
use crate::runtime::{
    BezierHandles, Channel, Choice, Curve, CurvePoint, CurveSet, Easing, Problem, SegmentShape, choice_index,
};

/// A handle's share of its segment when the key gives none.
pub(crate) const USUAL_WEIGHT: f64 = 1.0 / 3.0;
/// A spring's bounce when the key gives none.
const USUAL_BOUNCE: f64 = 0.3;

record! {
    /// Keys on any of the channels.
    struct Animation {
        /// What a `layer` node calls it.
        name: String = String::new();
        /// Keys by channel.
        channels: Channels = Channels::default();
    }
}

record! {
    /// A value at a time.
    struct Key, one_line true {
        /// Seconds.
        t: f64 = 0.0, in SECONDS, required true;
        /// The value.
        v: f64 = 0.0, required true;
        /// The shape of the segment after this key.
        interp: Interp = Interp::Ease(Easing::Linear);
        /// How much a `spring` swings: 0 never overshoots, and 1 overshoots by half.
        bounce: f64 = USUAL_BOUNCE, in 0.0..=1.0, since 2;
        /// The slope on arriving, in value a second; automatic if not given.
        arrive: Option<f64> = None;
        /// The slope on leaving, in value a second; automatic if not given.
        leave: Option<f64> = None;
        /// The arriving handle's share of its segment; a third if not given.
        arrive_weight: Option<f64> = None, in 0.0..=1.0;
        /// The leaving handle's share of its segment; a third if not given.
        leave_weight: Option<f64> = None, in 0.0..=1.0;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interp {
    Constant,
    Cubic,
    Spring,
    Ease(Easing),
}

/// An animation's tracks.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Channels {
    /// Keys are in time order. A track with none is an empty channel.
    pub tracks: BTreeMap<Channel, Vec<Key>>,
    unknown: Vec<UnknownField>,
}

impl Key {
    /// Only a spring keeps its bounce, so that a file with none needs no newer version.
    pub fn set_interp(&mut self, interp: Interp) {
        self.interp = interp;
        if interp != Interp::Spring {
            self.bounce = USUAL_BOUNCE;
        }
    }
}

impl Animation {
    /// Its latest key time.
    pub fn length(&self) -> f64 {
        let keys = self.channels.tracks.values().flatten();
        keys.map(|key| key.t).fold(0.0, f64::max)
    }

    pub fn curves(&self) -> CurveSet {
        let mut curves = Vec::new();
        for (channel, keys) in &self.channels.tracks {
            if let Some(curve) = curve_of(keys) {
                curves.push((*channel, curve));
            }
        }
        CurveSet {
            length: self.length(),
            curves,
        }
    }
}

/// The curve that `keys` make, or none for an empty channel. Of two keys at one time the later stands.
pub(crate) fn curve_of(keys: &[Key]) -> Option<Curve> {
    if keys.is_empty() {
        return None;
    }
    // Reversed, so that the stable sort puts the later of two keys first, where `dedup_by` keeps it.
    let mut keys: Vec<Key> = keys.iter().rev().cloned().collect();
    keys.sort_by(|a, b| a.t.total_cmp(&b.t));
    keys.dedup_by(|next, kept| next.t - kept.t < 1e-12);
    let points = keys.iter().enumerate().map(|(index, key)| CurvePoint {
        time: key.t,
        value: key.v as f32,
        shape: shape_after(&keys, index),
    });
    Some(Curve {
        points: points.collect(),
    })
}

fn shape_after(keys: &[Key], index: usize) -> SegmentShape {
    let key = &keys[index];
    let Some(next) = keys.get(index + 1) else {
        return SegmentShape::Constant;
    };
    match key.interp {
        Interp::Constant => SegmentShape::Constant,
        Interp::Ease(easing) => SegmentShape::Ease(easing),
        Interp::Spring => SegmentShape::Spring(key.bounce as f32),
        Interp::Cubic => {
            let leave = key.leave.unwrap_or_else(|| automatic_slope(keys, index));
            let arrive = next.arrive.unwrap_or_else(|| automatic_slope(keys, index + 1));
            let leave_weight = key.leave_weight.unwrap_or(USUAL_WEIGHT);
            let arrive_weight = next.arrive_weight.unwrap_or(USUAL_WEIGHT);
            let span = next.t - key.t;
            let leaving_value = key.v + leave * leave_weight * span;
            let arriving_value = next.v - arrive * arrive_weight * span;
            SegmentShape::Bezier(BezierHandles {
                times: [leave_weight as f32, (1.0 - arrive_weight) as f32],
                values: [leaving_value as f32, arriving_value as f32],
            })
        }
    }
}

/// The slope that a key has when it gives none: Fritsch and Carlson's limit, so the curve never overshoots.
pub(crate) fn automatic_slope(keys: &[Key], index: usize) -> f64 {
    if index == 0 || index + 1 >= keys.len() {
        return 0.0;
    }
    let chord = |from: usize, to: usize| (keys[to].v - keys[from].v) / (keys[to].t - keys[from].t);
    let left = chord(index - 1, index);
    let right = chord(index, index + 1);
    let limit = 3.0 * left.abs().min(right.abs());
    if left * right > 0.0 && limit.is_finite() {
        chord(index - 1, index + 1).clamp(-limit, limit)
    } else {
        0.0
    }
}

impl Interp {
    pub fn name(self) -> &'static str {
        match self {
            Self::Constant => "constant",
            Self::Cubic => "cubic",
            Self::Spring => "spring",
            Self::Ease(easing) => easing.name(),
        }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let easings = Easing::ALL.iter().copied().map(Self::Ease);
        [Self::Constant, Self::Cubic, Self::Spring].into_iter().chain(easings)
    }

    fn names() -> Vec<&'static str> {
        Self::all().map(Self::name).collect()
    }
}

impl Field for Interp {
    fn read(value: &Value, _: &mut Reader) -> Result<Self, Problem> {
        let name = value.as_str().unwrap_or_default();
        let found = Self::all().find(|known| choice_index(&[known.name()], name).is_some());
        found.ok_or_else(|| unknown_choice(value, &Self::names()))
    }

    fn write(&self) -> Value {
        json!(self.name())
    }

    fn schema(_: &mut SchemaBuilder) -> Value {
        json!({ "enum": Self::names() })
    }

    fn version(&self) -> u32 {
        if *self == Self::Spring { 2 } else { 1 }
    }
}

impl Field for Channels {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let mut channels = Self::default();
        for (name, value) in object_of(value)? {
            let Some(channel) = Channel::from_name(name) else {
                reader.warn_unknown("channel", name, Channel::NAMES.iter().copied());
                channels.unknown.push(UnknownField {
                    name: name.clone(),
                    value: value.clone(),
                });
                continue;
            };
            let mut keys = reader.in_field(name, |reader| {
                if channels.tracks.contains_key(&channel) {
                    return Err(given_twice());
                }
                Vec::<Key>::read(value, reader)
            })?;
            keys.sort_by(|a, b| a.t.total_cmp(&b.t));
            channels.tracks.insert(channel, keys);
        }
        Ok(channels)
    }

    fn write(&self) -> Value {
        let mut written = Map::new();
        for (channel, keys) in &self.tracks {
            written.insert(channel.name().to_owned(), keys.write());
        }
        for field in &self.unknown {
            written.insert(field.name.clone(), field.value.clone());
        }
        Value::Object(written)
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        let keys = Vec::<Key>::schema(builder);
        json!({ "type": "object", "propertyNames": { "enum": Channel::NAMES }, "additionalProperties": keys })
    }

    fn layout() -> JsonLayout {
        JsonLayout::Members(|_| Vec::<Key>::layout())
    }

    fn version(&self) -> u32 {
        version_of_channels(self.tracks.keys()).max(version_of_all(self.tracks.values()))
    }
}

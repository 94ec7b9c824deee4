//! What flows along a wire.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::project::node_types::PinType;
use crate::project::{Numbers, VariableType};
use crate::runtime::{BakedStage, Blend, Channel, Column, Direction, TextUnit};

/// This bound keeps any chain of tweaks finite as an `f32`.
pub(super) const LARGEST_TWEAK: f64 = 1e30;

#[derive(Clone, Debug)]
pub(super) enum WireValue {
    /// One to four numbers for each glyph.
    Numbers(Vec<Column<f64>>),
    /// As 0 and 1.
    Bool(Column<f64>),
    Layer(Box<LayerPlan>),
    Factory(Box<FactoryPlan>),
    Stage(BakedStage),
}

/// A variable, after overrides.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub(super) struct VariableValue {
    pub kind: VariableType,
    pub numbers: Numbers,
}

/// A layer on its way through the modifiers.
#[derive(Clone, Debug)]
pub(super) struct LayerPlan {
    pub animation: usize,
    pub blend: Blend,
    pub weight: Column<f64>,
    pub direction: Column<Direction>,
    pub speed: Column<f64>,
    pub loops: Column<f64>,
    pub modifications: Modifications,
}

#[derive(Clone, Debug)]
pub(super) struct FactoryPlan {
    pub layers: Arc<[LayerPlan]>,
    pub modifications: Modifications,
}

/// What modifiers set on a layer or a factory.
#[derive(Clone, Debug, Default)]
pub(super) struct Modifications {
    pub delay: Column<f64>,
    pub skip: Column<bool>,
    /// Seconds cut from the start.
    pub front: Column<f64>,
    /// Seconds cut from the end.
    pub back: Column<f64>,
    /// Each channel's steps so far, folded into a gain and an offset.
    pub tweaks: BTreeMap<Channel, Column<Affine>>,
    pub mask: Column<Option<TextUnit>>,
}

/// Maps a value to `value * gain + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Affine {
    pub gain: f64,
    pub offset: f64,
}

impl Default for Affine {
    fn default() -> Self {
        Self { gain: 1.0, offset: 0.0 }
    }
}

impl Affine {
    pub fn constant(value: f64) -> Self {
        Self {
            gain: 0.0,
            offset: value,
        }
    }

    /// The step for a layer's own value that does this to the blended one, which starts from the channel's rest.
    pub fn before_blending(self, blend: Blend, channel: Channel) -> Self {
        let rest = f64::from(channel.rest());
        let offset = match blend {
            Blend::Additive => self.offset + rest * self.gain - rest,
            Blend::Multiply if rest != 0.0 => self.offset / rest,
            Blend::Multiply | Blend::Override | Blend::CrossFade => self.offset,
        };
        Self { offset, ..self }
    }

    /// This step and then `next`.
    pub fn then(self, next: Self) -> Self {
        let bounded = |number: f64| number.clamp(-LARGEST_TWEAK, LARGEST_TWEAK);
        Self {
            gain: bounded(self.gain * next.gain),
            offset: bounded(self.offset * next.gain + next.offset),
        }
    }
}

impl FactoryPlan {
    pub fn of(layers: Arc<[LayerPlan]>) -> Self {
        Self {
            layers,
            modifications: Modifications::default(),
        }
    }
}

/// A layer stands for a factory of that one.
impl From<WireValue> for FactoryPlan {
    fn from(value: WireValue) -> Self {
        match value {
            WireValue::Factory(factory) => *factory,
            WireValue::Layer(layer) => Self::of(Arc::new([*layer])),
            _ => Self::of(Arc::new([])),
        }
    }
}

impl Modifications {
    pub fn append_tweak(&mut self, channel: Channel, applies: &Column<bool>, step: &Column<Affine>) {
        let steps = self.tweaks.entry(channel).or_default();
        *steps = steps.replaced(applies, &steps.zip(step, Affine::then));
    }
}

impl WireValue {
    pub fn number(column: Column<f64>) -> Self {
        Self::Numbers(vec![column])
    }

    pub fn bool(column: &Column<bool>) -> Self {
        Self::Bool(column.map(f64::from))
    }

    pub fn constant(numbers: Numbers) -> Self {
        Self::Numbers(numbers.as_slice().iter().copied().map(Column::Same).collect())
    }

    /// Its components; none for a layer, factory or stage.
    pub fn parts(&self) -> &[Column<f64>] {
        match self {
            Self::Numbers(parts) => parts,
            Self::Bool(column) => std::slice::from_ref(column),
            _ => &[],
        }
    }

    /// None for all but a layer and a factory.
    pub fn modifications_mut(&mut self) -> Option<&mut Modifications> {
        match self {
            Self::Layer(layer) => Some(&mut layer.modifications),
            Self::Factory(factory) => Some(&mut factory.modifications),
            _ => None,
        }
    }

    pub fn pin_type(&self) -> PinType {
        match self {
            Self::Numbers(parts) => [PinType::Number, PinType::Vec2, PinType::Vec3, PinType::Color][parts.len() - 1],
            Self::Bool(_) => PinType::Bool,
            Self::Layer(_) => PinType::Layer,
            Self::Factory(_) => PinType::Factory,
            Self::Stage(_) => PinType::Stage,
        }
    }
}

//! What a description of a node type holds, and which wires fit which inputs.

use crate::runtime::Color;

pub(crate) struct NodeType {
    pub name: &'static str,
    pub family: Family,
    pub about: &'static str,
    pub inputs: &'static [InputSpec],
    /// A link names a pin only where there are several.
    pub outputs: &'static [&'static str],
    /// The version of the format that brought it.
    pub since: u32,
    /// Those of its outputs that came with version 2.
    pub newer_outputs: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Family {
    Layers,
    /// Takes a layer or a factory as `in`, and gives the same kind.
    Modifier,
    Source,
    Math,
    Note,
}

pub(crate) struct InputSpec {
    pub name: &'static str,
    pub kind: InputKind,
    pub about: &'static str,
}

/// What an input takes, with its default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InputKind {
    Number(f64),
    /// A number whose absence means something.
    OptionalNumber,
    Bool(bool),
    /// A number, vector or colour.
    Any(f64),
    Color(Color),
    /// The first is the default.
    Choice(&'static [&'static str]),
    /// A property or one channel.
    Property {
        required: bool,
    },
    /// The name of one of the blueprint's animations.
    Animation,
    /// The name of one of the blueprint's variables.
    Variable,
    Text,
    Layer,
    LayerOrFactory,
    /// A list of layers.
    Layers,
}

/// The type of a wire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PinType {
    Bool,
    Number,
    Vec2,
    Vec3,
    Color,
    Layer,
    Factory,
    Stage,
}

pub(super) const fn input(name: &'static str, kind: InputKind, about: &'static str) -> InputSpec {
    InputSpec { name, kind, about }
}

/// What most node types share.
pub(super) const NODE: NodeType = NodeType {
    name: "",
    family: Family::Math,
    about: "",
    inputs: &[],
    outputs: &["out"],
    since: 1,
    newer_outputs: &[],
};

impl InputKind {
    /// Whether a wire of that type may be plugged in.
    pub fn accepts(self, wire: PinType) -> bool {
        match wire {
            PinType::Bool | PinType::Number => {
                matches!(
                    self,
                    Self::Number(_) | Self::OptionalNumber | Self::Bool(_) | Self::Any(_) | Self::Color(_)
                )
            }
            PinType::Vec2 => matches!(self, Self::Any(_)),
            PinType::Vec3 | PinType::Color => matches!(self, Self::Any(_) | Self::Color(_)),
            PinType::Layer => matches!(self, Self::Layer | Self::LayerOrFactory | Self::Layers),
            PinType::Factory => self == Self::LayerOrFactory,
            PinType::Stage => false,
        }
    }

    /// Whether a node may do without it.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::OptionalNumber | Self::Property { required: false })
    }

    pub fn takes_wires(self) -> bool {
        self.accepts(PinType::Number) || self.accepts(PinType::Layer)
    }

    /// As a message names it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number(_) | Self::OptionalNumber => "a number",
            Self::Bool(_) => "a switch",
            Self::Any(_) => "a number, a point or a colour",
            Self::Color(_) => "a colour",
            Self::Choice(_) => "one of its choices",
            Self::Property { .. } => "a property or channel",
            Self::Animation => "an animation's name",
            Self::Variable => "a variable's name",
            Self::Text => "text",
            Self::Layer => "a layer",
            Self::LayerOrFactory => "a layer or a factory",
            Self::Layers => "layers",
        }
    }
}

impl PinType {
    /// As a message names it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Bool => "a switch",
            Self::Number => "a number",
            Self::Vec2 => "a point",
            Self::Vec3 => "a 3D point",
            Self::Color => "a colour",
            Self::Layer => "a layer",
            Self::Factory => "a factory",
            Self::Stage => "a stage",
        }
    }
}

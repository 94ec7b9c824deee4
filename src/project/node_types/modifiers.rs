//! Nodes that change when and whether a layer plays, and the values that it gives.

use super::choices::{GroupUnit, MaskUnit, StaggerOrder, TweakOperation};
use super::spec::{Family, InputKind, InputSpec, NODE, NodeType, input};
use crate::project::Unit;
use crate::runtime::{Choice, Direction};

const IN: InputSpec = input("in", InputKind::LayerOrFactory, "The layer or factory to change.");
const WHERE: InputSpec = input("where", InputKind::Bool(true), "The letters that it applies to.");

pub(super) const TYPES: &[NodeType] = &[
    NodeType {
        name: "start_delay",
        family: Family::Modifier,
        about: "Sets each letter's delay, in place of any so far.",
        inputs: &[
            IN,
            input(
                "value",
                InputKind::Number(0.0),
                "Seconds; a negative delay is already under way.",
            ),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "stagger",
        family: Family::Modifier,
        about: "Adds a delay that grows from letter to letter, word to word or line to line.",
        inputs: &[
            IN,
            input("step", InputKind::Number(0.05), "Seconds from one unit to the next."),
            input("unit", InputKind::Choice(Unit::NAMES), "What moves together."),
            input("order", InputKind::Choice(StaggerOrder::NAMES), "Which units go first."),
            input(
                "total",
                InputKind::OptionalNumber,
                "Seconds from the first unit to the last, in place of `step`.",
            ),
            input("seed", InputKind::Number(0.0), "Changes the random order."),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "skip",
        family: Family::Modifier,
        about: "Leaves a layer out for some letters, or makes them static in a factory.",
        inputs: &[
            IN,
            input("value", InputKind::Bool(true), "Whether the letter is skipped."),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "clip",
        family: Family::Modifier,
        about: "Trims the start and the end of what plays.",
        inputs: &[
            IN,
            input(
                "front",
                InputKind::Number(0.0),
                "Seconds of playback to cut from the start.",
            ),
            input(
                "back",
                InputKind::Number(0.0),
                "Seconds of playback to cut from the end.",
            ),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "play_mode",
        family: Family::Modifier,
        about: "Sets a layer's direction, speed and repeats.",
        inputs: &[
            input("in", InputKind::Layer, "The layer to change."),
            input(
                "direction",
                InputKind::Choice(Direction::NAMES),
                "Which way its curves are read.",
            ),
            input("speed", InputKind::Number(1.0), "2 plays twice as fast."),
            input(
                "loops",
                InputKind::Number(1.0),
                "How many passes it makes; 0 is endless.",
            ),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "tweak",
        family: Family::Modifier,
        about: "Multiplies, divides, adds to or subtracts from a property. Tweaks apply in order.",
        inputs: &[
            IN,
            input(
                "property",
                InputKind::Property { required: true },
                "A property, or one channel of it.",
            ),
            input(
                "op",
                InputKind::Choice(TweakOperation::NAMES),
                "What to do with the value.",
            ),
            input(
                "value",
                InputKind::Any(1.0),
                "One number for all the channels, or one for each.",
            ),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "clear_tweaks",
        family: Family::Modifier,
        about: "Drops the tweaks so far.",
        inputs: &[
            IN,
            input(
                "property",
                InputKind::Property { required: false },
                "Whose tweaks to drop; all if not given.",
            ),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "group",
        family: Family::Modifier,
        about: "Makes the pivot, the wipe and the sweep fractions of the whole word, line or text, so that it turns and \
            scales as one, and one edge crosses it.",
        inputs: &[
            IN,
            input("unit", InputKind::Choice(GroupUnit::NAMES), "What moves as one."),
            WHERE,
        ],
        ..NODE
    },
    NodeType {
        name: "mask",
        family: Family::Modifier,
        about: "Clips each letter to a box at rest. In an intro it ends when the letter's intro does, and in an outro \
            it starts with the letter's outro.",
        inputs: &[
            IN,
            input("unit", InputKind::Choice(MaskUnit::NAMES), "Whose box it is."),
            WHERE,
        ],
        since: 2,
        ..NODE
    },
];

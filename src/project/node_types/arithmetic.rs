//! Nodes that work on numbers, vectors, colours and bools.

use super::choices::{Comparison, LogicOperation, MathOperation};
use super::spec::{InputKind, NODE, NodeType, input};
use crate::runtime::{Choice, Color, Easing};

pub(crate) const COMPONENTS: [&str; 4] = ["x", "y", "z", "w"];

pub(super) const TYPES: &[NodeType] = &[
    NodeType {
        name: "math",
        about: "Arithmetic on each part of a value. Angles are in radians, and `mod` takes the sign of `b`.",
        inputs: &[
            input("op", InputKind::Choice(MathOperation::NAMES), "The operation."),
            input("a", InputKind::Any(0.0), "The first operand."),
            input(
                "b",
                InputKind::Any(0.0),
                "The second operand, where the operation has one.",
            ),
        ],
        ..NODE
    },
    NodeType {
        name: "compare",
        about: "Compares two numbers.",
        inputs: &[
            input(
                "op",
                InputKind::Choice(Comparison::NAMES),
                "Less, at most, equal, not equal, at least or greater.",
            ),
            input("a", InputKind::Number(0.0), "The left side."),
            input("b", InputKind::Number(0.0), "The right side."),
        ],
        ..NODE
    },
    NodeType {
        name: "logic",
        about: "Joins two switches, or turns one over.",
        inputs: &[
            input("op", InputKind::Choice(LogicOperation::NAMES), "The operation."),
            input("a", InputKind::Bool(false), "The first operand."),
            input("b", InputKind::Bool(false), "The second operand; `not` has none."),
        ],
        ..NODE
    },
    NodeType {
        name: "select",
        about: "Picks one of two values for each letter.",
        inputs: &[
            input("if", InputKind::Bool(true), "The condition."),
            input("then", InputKind::Any(1.0), "The value where it holds."),
            input("else", InputKind::Any(0.0), "The value where it does not."),
        ],
        ..NODE
    },
    NodeType {
        name: "remap",
        about: "Maps a number from one range to another along an easing. It holds beyond the ends.",
        inputs: &[
            input("value", InputKind::Number(0.0), "The number to map."),
            input("in_min", InputKind::Number(0.0), "The value that gives `out_min`."),
            input("in_max", InputKind::Number(1.0), "The value that gives `out_max`."),
            input("out_min", InputKind::Any(0.0), "The result at one end."),
            input("out_max", InputKind::Any(1.0), "The result at the other."),
            input("ease", InputKind::Choice(Easing::NAMES), "The shape in between."),
        ],
        ..NODE
    },
    NodeType {
        name: "combine",
        about: "Makes a point from two numbers, a 3D point from three or a colour from four.",
        inputs: &[
            input("x", InputKind::Number(0.0), "The first part, or red."),
            input("y", InputKind::Number(0.0), "The second, or green."),
            input("z", InputKind::OptionalNumber, "The third, or blue."),
            input("w", InputKind::OptionalNumber, "Alpha."),
        ],
        ..NODE
    },
    NodeType {
        name: "split",
        about: "The parts of a point or a colour. One that it lacks is 0.",
        inputs: &[input("value", InputKind::Any(0.0), "The point or colour.")],
        outputs: &COMPONENTS,
        ..NODE
    },
    NodeType {
        name: "gradient",
        about: "A colour between two others.",
        inputs: &[
            input(
                "value",
                InputKind::Number(0.0),
                "From 0 to 1; a letter's `progress` spreads it along the text.",
            ),
            input(
                "start",
                InputKind::Color(Color::new(1.0, 0.5, 0.0, 1.0)),
                "The colour at 0.",
            ),
            input(
                "end",
                InputKind::Color(Color::new(0.5, 0.0, 1.0, 1.0)),
                "The colour at 1.",
            ),
            input("ease", InputKind::Choice(Easing::NAMES), "The shape in between."),
        ],
        ..NODE
    },
    NodeType {
        name: "hsv",
        about: "A colour from hue, saturation and value.",
        inputs: &[
            input(
                "hue",
                InputKind::Number(0.0),
                "Degrees: 0 is red, 120 green and 240 blue.",
            ),
            input("saturation", InputKind::Number(1.0), "From 0, grey, to 1."),
            input("value", InputKind::Number(1.0), "From 0, black, to 1."),
            input("alpha", InputKind::Number(1.0), "From 0 to 1."),
        ],
        ..NODE
    },
];

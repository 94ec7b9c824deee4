//! Nodes whose values come from the blueprint's variables, from the text and from chance.

use super::choices::RangeShape;
use super::spec::{Family, InputKind, InputSpec, NODE, NodeType, input};
use crate::project::Unit;
use crate::runtime::Choice;

const MIN: InputSpec = input(
    "min",
    InputKind::Any(0.0),
    "The lowest value; a point or a colour gets a draw for each part.",
);
const MAX: InputSpec = input("max", InputKind::Any(1.0), "The highest value.");
const UNIT: InputSpec = input("unit", InputKind::Choice(Unit::NAMES), "What shares one value.");
const SEED: InputSpec = input(
    "seed",
    InputKind::Number(0.0),
    "Another seed gives other values, as does the scene's.",
);

pub(super) const TYPES: &[NodeType] = &[
    NodeType {
        name: "variable",
        family: Family::Source,
        about: "The value of one of the blueprint's variables, after overrides.",
        inputs: &[input("name", InputKind::Variable, "The variable.")],
        ..NODE
    },
    NodeType {
        name: "glyph",
        family: Family::Source,
        about: "Facts about each letter. `progress` runs from 0 to 1, \
            and `size` is the font size, for distances in ems. \
            `x` and `y` are its middle at rest, from 0 at the text's left and top to 1 at its right and bottom. \
            `duration` is the seconds that its word is said for, in a caption with a `spoken` effect; else it is 1.",
        outputs: &[
            "index",
            "count",
            "progress",
            "word",
            "line",
            "size",
            "whitespace",
            "punctuation",
            "cjk",
            "decorator",
            "x",
            "y",
            "duration",
        ],
        newer_outputs: &["x", "y", "duration"],
        ..NODE
    },
    NodeType {
        name: "timing",
        family: Family::Source,
        about: "When a layer or factory plays for each letter: its `delay` and `length` in seconds, and whether it is \
            `skipped`. The length of an endless one is its period.",
        inputs: &[input("in", InputKind::LayerOrFactory, "The layer or factory to read.")],
        outputs: &["delay", "length", "skipped"],
        since: 2,
        ..NODE
    },
    NodeType {
        name: "track",
        family: Family::Source,
        about: "The stretch that `path_offset` can scroll the letters through, and keep them in sight. `length` is in \
            pixels, `place` is each letter's from 0 to 1, and `closed` is true if it leads back to its start. \
            `direction` is 1, or -1 for text that runs from right to left.",
        outputs: &["length", "place", "closed", "direction"],
        since: 2,
        ..NODE
    },
    NodeType {
        name: "range",
        family: Family::Source,
        about: "Selects a stretch of the text, as a weight from 0 to 1. Each unit is measured at its middle.",
        inputs: &[
            input(
                "start",
                InputKind::Number(0.0),
                "Where it begins, as a fraction of the text.",
            ),
            input(
                "end",
                InputKind::Number(1.0),
                "Where it ends, as a fraction of the text.",
            ),
            input("unit", InputKind::Choice(Unit::NAMES), "What shares one weight."),
            input(
                "shape",
                InputKind::Choice(RangeShape::NAMES),
                "The weight from start to end. Only the ramps hold it outside.",
            ),
        ],
        ..NODE
    },
    NodeType {
        name: "match",
        family: Family::Source,
        about: "True for the letters inside a given text, wherever it occurs and in any case.",
        inputs: &[input("text", InputKind::Text, "The text to look for.")],
        ..NODE
    },
    NodeType {
        name: "anchor",
        family: Family::Source,
        about: "True for the letters where one of the scene's anchors was found.",
        inputs: &[input("name", InputKind::Text, "The anchor.")],
        ..NODE
    },
    NodeType {
        name: "random",
        family: Family::Source,
        about: "An unrelated value for each letter, the same every time.",
        inputs: &[MIN, MAX, UNIT, SEED],
        ..NODE
    },
    NodeType {
        name: "noise",
        family: Family::Source,
        about: "A random value that changes smoothly along the text.",
        inputs: &[
            MIN,
            MAX,
            input(
                "frequency",
                InputKind::Number(0.25),
                "New values for each unit; lower is smoother.",
            ),
            input("offset", InputKind::Number(0.0), "Slides the pattern along, in units."),
            UNIT,
            SEED,
        ],
        ..NODE
    },
];

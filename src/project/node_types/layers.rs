//! The nodes that every graph is built on: layers, the factory that stacks them, and the stage that it bakes to.

use super::spec::{Family, InputKind, NODE, NodeType, input};
use crate::runtime::{Blend, Choice, Stage};

pub(super) const TYPES: &[NodeType] = &[
    NodeType {
        name: "layer",
        family: Family::Layers,
        about: "A layer plays one animation on every letter.",
        inputs: &[
            input("animation", InputKind::Animation, "The animation to play."),
            input(
                "blend",
                InputKind::Choice(Blend::NAMES),
                "How its values join those of the layers under it.",
            ),
            input(
                "weight",
                InputKind::OptionalNumber,
                "How strongly it applies; 1 if not given, or 0.5 for `cross_fade`.",
            ),
        ],
        ..NODE
    },
    NodeType {
        name: "factory",
        family: Family::Layers,
        about: "A factory stacks several layers into one, so that the nodes after it act on all of them.",
        inputs: &[input("layers", InputKind::Layers, "The layers, bottom first.")],
        ..NODE
    },
    NodeType {
        name: "bake",
        family: Family::Layers,
        about: "A bake node ends the graph. What is wired into it is worked out once, and plays as one stage of the effect.",
        inputs: &[
            input("in", InputKind::LayerOrFactory, "What plays in the stage."),
            input("stage", InputKind::Choice(Stage::NAMES), "When it plays."),
            input(
                "hide_first_frame",
                InputKind::Bool(false),
                "Hides each letter until its first layer starts.",
            ),
        ],
        outputs: &[],
        ..NODE
    },
    NodeType {
        name: "comment",
        family: Family::Note,
        about: "A note for whoever reads the graph. It changes nothing.",
        inputs: &[input("text", InputKind::Text, "The note.")],
        outputs: &[],
        ..NODE
    },
];

//! Blueprints: variables, animations and the graph that joins them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::reader::{Reader, SECONDS};
use super::record::record;
use super::version::versioned_text;
use super::{Animation, Named, Node, Variable};
use crate::files::JsonLayout;
use crate::runtime::limits::{self, Limit};
use crate::runtime::{Easing, Problem, choice};

choice! {
    /// What shows which word of a caption is being said.
    pub(crate) enum SpokenBy { Effect = "effect", Pill = "pill", Underline = "underline" }
}

record! {
    /// A reusable effect.
    struct Blueprint {
        /// One line on what it looks like.
        description: String = String::new();
        /// Whether it stresses text that is in sight. It then starts when its letters have arrived, after the reveal and every intro.
        once: bool = false, since 2;
        /// Makes it one for a caption's `spoken`. A `pill` or an `underline` is moved by the player, and set up by the variables `color`, `padding`, `radius` (both in ems) and `glide` (in seconds).
        spoken: Option<SpokenBy> = None, since 2;
        /// Values that an entry, a tag or a host may override.
        variables: Named<Variable> = Named::default();
        /// The curves that its layers play.
        animations: Vec<Animation> = Vec::new();
        /// Nodes by name. With no `bake` node, the animations play as a plain stack.
        graph: Named<Node> = Named::default();
        /// The cross-fades between its stages.
        transitions: Transitions = Transitions::default();
    }
}

record! {
    /// The cross-fades between a blueprint's stages.
    struct Transitions {
        /// Seconds from the intro into the middle stage.
        intro: f64 = 0.1, in SECONDS;
        /// Seconds into the outro.
        outro: f64 = 0.1, in SECONDS;
        /// The shape of both.
        ease: Easing = Easing::Linear;
    }
}

/// What an effect is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EffectKind {
    In,
    Loop,
    Once,
    Out,
    /// It follows the voice through a caption.
    Spoken,
}

impl EffectKind {
    /// Those that any text can have.
    pub const ALL: [Self; 4] = [Self::In, Self::Loop, Self::Once, Self::Out];

    pub fn name(self) -> &'static str {
        match self {
            Self::In => "in",
            Self::Loop => "loop",
            Self::Once => "once",
            Self::Out => "out",
            Self::Spoken => "spoken",
        }
    }
}

impl Blueprint {
    /// The blueprint as a file of its own.
    pub fn to_text(&self) -> String {
        versioned_text(self, 1)
    }
}

/// Limits a graph's nodes while its file is parsed, since parsing a million of them first would take seconds.
pub(super) fn graph_limit(name: &str, depth: u64) -> Option<Limit> {
    // At depth 2, "graph" is what the author has called a blueprint.
    let is_graph = name.eq_ignore_ascii_case("graph") && depth != 2;
    is_graph.then_some(limits::NODES)
}

/// A blueprint of a project, written in place or linked from its own file.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct BlueprintSlot {
    /// The file that it lives in, relative to the project.
    pub file: Option<String>,
    /// Shared, so that copies of a project are cheap. Edit it through `Arc::make_mut`.
    pub blueprint: Arc<Blueprint>,
}

impl Field for BlueprintSlot {
    /// A linked blueprint is left empty here; loading the project fills it.
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        match value {
            Value::String(file) => Ok(Self {
                file: Some(file.clone()),
                ..Self::default()
            }),
            other => Ok(Self {
                file: None,
                blueprint: Arc::new(Blueprint::read(other, reader)?),
            }),
        }
    }

    fn write(&self) -> Value {
        match &self.file {
            Some(file) => file.write(),
            None => self.blueprint.write(),
        }
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        json!({ "anyOf": [{ "type": "string" }, Blueprint::schema(builder)] })
    }

    fn layout() -> JsonLayout {
        Blueprint::layout()
    }

    /// A linked blueprint's own file says what it needs.
    fn version(&self) -> u32 {
        if self.file.is_some() {
            1
        } else {
            self.blueprint.version()
        }
    }
}

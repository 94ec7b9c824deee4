//! A blueprint made ready to run on any glyphs.

use std::sync::Arc;

use super::blueprint_hash::blueprint_hash;
use super::facts::InstanceFacts;
use super::graph::Graph;
use super::graph_node::{Argument, GraphNode, NodeFault};
use super::memory::{HeldBytes, MemoryTally};
use super::nodes::{self, Computation, NodeRun};
use super::value::{VariableValue, WireValue};
use crate::project::node_types::Family;
use crate::project::{Animation, Blueprint};
use crate::runtime::{BakedStage, Channel, Choice, Column, CurveSet, Effect, Problem, ProblemKind, Stage};

pub(super) struct Program {
    pub blueprint: Arc<Blueprint>,
    pub hash: u64,
    pub library: Arc<Vec<CurveSet>>,
    pub defaults: Vec<VariableValue>,
    pub graph: Graph,
    /// How many layers it bakes for a glyph, at least 1.
    pub layer_count: usize,
    pub reads_position: bool,
    /// Whether its result depends on which letters the glyphs are.
    pub reads_letters: bool,
    /// Whether it reads where glyphs rest within their text or on their track, or how long their words last.
    pub reads_places: bool,
    /// Whether it keys or tweaks a wipe or a sweep.
    pub wipes: bool,
    pub warnings: Vec<Problem>,
    /// One for each node whose type is known.
    computations: Vec<Option<&'static Computation>>,
    /// The slots that the stages need, in the order of computing.
    steps: Vec<usize>,
    /// How many times each slot is read.
    read_counts: Vec<u32>,
    stages: Vec<StageSlot>,
}

/// The slot that a `bake` node fills.
struct StageSlot {
    stage: Stage,
    slot: usize,
}

pub(super) struct ProgramOutput {
    pub effect: Effect,
    pub warnings: Vec<NodeWarning>,
}

/// A warning from running a node.
pub(super) struct NodeWarning {
    pub node: String,
    pub fault: NodeFault,
}

/// What one run of a program is given.
#[derive(Clone, Copy)]
pub(super) struct ProgramInput<'a> {
    pub facts: &'a InstanceFacts<'a>,
    pub variables: &'a [VariableValue],
}

impl Program {
    /// It has not been checked yet; `analysis` does that, and fills in `layer_count` and `warnings`.
    pub fn new(blueprint: &Arc<Blueprint>, defaults: Vec<VariableValue>) -> Self {
        let graph = Graph::new(blueprint);
        let library: Vec<CurveSet> = blueprint.animations.iter().map(Animation::curves).collect();
        let computation_of = |node: &GraphNode| nodes::computation_of(node.node_type?.name);
        let mut program = Self {
            hash: blueprint_hash(blueprint, &graph, &library, &defaults),
            wipes: names_a_wipe(&graph, &library),
            blueprint: blueprint.clone(),
            library: Arc::new(library),
            defaults,
            layer_count: 1,
            reads_position: false,
            reads_letters: false,
            reads_places: false,
            warnings: Vec::new(),
            computations: graph.nodes.iter().map(computation_of).collect(),
            steps: Vec::new(),
            read_counts: vec![0; graph.owners.len()],
            stages: Vec::new(),
            graph,
        };
        program.find_stages();
        program.find_steps();
        program
    }

    fn find_stages(&mut self) {
        for index in 0..self.graph.nodes.len() {
            let node = &self.graph.nodes[index];
            let Some(stage) = stage_baked_by(node) else { continue };
            let slot = node.slots.start;
            if let Some(taken) = self.slot_of(stage) {
                let other = &self.graph.owner_of(taken).name;
                let message = format!(
                    "\"{other}\" already bakes the {} stage; choose another stage or remove one",
                    stage.name()
                );
                self.graph.nodes[index]
                    .faults
                    .push(NodeFault::bad_graph("stage", message));
            }
            self.stages.push(StageSlot { stage, slot });
            self.read_counts[slot] += 1;
        }
    }

    /// Works back from the stages to all that they need.
    fn find_steps(&mut self) {
        for &index in self.graph.order.iter().rev() {
            let node = &self.graph.nodes[index];
            for slot in node.slots.clone() {
                if self.read_counts[slot] == 0 {
                    continue;
                }
                self.steps.push(slot);
                for (_, read) in node.reads() {
                    self.read_counts[read] += 1;
                }
                if let Some((computation, node_type)) = self.computations[index].zip(node.node_type) {
                    let pin = node_type.outputs.get(slot - node.slots.start);
                    self.reads_position |= computation.reads_position;
                    self.reads_letters |= computation.reads_letters;
                    self.reads_places |= pin.is_some_and(|pin| computation.placed_outputs.contains(pin));
                }
            }
        }
        self.steps.reverse();
    }

    /// Whether it is an out and nothing more.
    pub fn only_leaves(&self) -> bool {
        matches!(
            self.stages[..],
            [StageSlot {
                stage: Stage::Outro,
                ..
            }]
        )
    }

    fn slot_of(&self, stage: Stage) -> Option<usize> {
        self.stages
            .iter()
            .find(|known| known.stage == stage)
            .map(|known| known.slot)
    }

    /// Whether the node makes a stage or feeds one.
    pub fn needs(&self, node: &GraphNode) -> bool {
        node.slots.clone().any(|slot| self.read_counts[slot] > 0)
    }

    /// Computes one slot from the earlier `slots`.
    pub fn run_step(
        &self,
        slot: usize,
        slots: &[Option<WireValue>],
        input: ProgramInput<'_>,
        warnings: &mut Vec<NodeFault>,
    ) -> Result<WireValue, NodeFault> {
        let node = self.graph.owner_of(slot);
        let computation = self.computations[self.graph.owners[slot]];
        let Some((node_type, computation)) = node.node_type.zip(computation) else {
            return Err(NodeFault::bad_graph("type", "is not a type of node"));
        };
        if node.muted && node_type.family == Family::Modifier {
            let passed_on = node.reads().next().and_then(|(_, slot)| slots[slot].clone());
            return passed_on.ok_or_else(|| NodeFault::bad_graph("in", "is missing"));
        }
        let mut run = NodeRun {
            node_type,
            pin: slot - node.slots.start,
            arguments: &node.arguments,
            slots,
            facts: input.facts,
            variables: input.variables,
            library: &self.library,
            warnings,
        };
        let mut value = (computation.run)(&mut run)?;
        if node.muted
            && let WireValue::Layer(layer) = &mut value
        {
            layer.modifications.skip = Column::Same(true);
        }
        Ok(value)
    }

    /// Fails only past the limit on memory.
    pub fn run(&self, input: ProgramInput<'_>) -> Result<ProgramOutput, Problem> {
        let mut memory = MemoryTally::default();
        let mut slots = vec![None; self.read_counts.len()];
        let mut reads_left = self.read_counts.clone();
        let mut warnings = Vec::new();
        for &slot in &self.steps {
            let node = self.graph.owner_of(slot);
            let mut faults = Vec::new();
            match self.run_step(slot, &slots, input, &mut faults) {
                Ok(value) => slots[slot] = Some(value),
                Err(fault) if fault.problem.kind() == ProblemKind::OverLimit => return Err(fault.problem),
                Err(fault) => faults.push(fault),
            }
            warnings.extend(faults.into_iter().map(|fault| NodeWarning {
                node: node.name.clone(),
                fault,
            }));
            // A long chain would otherwise hold a column for each of its nodes.
            for (_, read) in node.reads() {
                reads_left[read] -= 1;
                if reads_left[read] == 0 {
                    slots[read] = None;
                }
            }
            // The tally does not see what has been dropped, so the live values are counted afresh before a refusal.
            if memory
                .add(slots[slot].as_ref().map_or(0, WireValue::held_bytes))
                .is_err()
            {
                memory = MemoryTally::default();
                memory.add(slots.iter().flatten().map(WireValue::held_bytes).sum())?;
            }
        }
        let transitions = &self.blueprint.transitions;
        let effect = Effect {
            intro: self.take_stage(Stage::Intro, &mut slots),
            default: self.take_stage(Stage::Default, &mut slots),
            outro: self.take_stage(Stage::Outro, &mut slots),
            intro_fade: transitions.intro,
            outro_fade: transitions.outro,
            fade_ease: transitions.ease,
        };
        Ok(ProgramOutput { effect, warnings })
    }

    fn take_stage(&self, stage: Stage, slots: &mut [Option<WireValue>]) -> Option<BakedStage> {
        match slots[self.slot_of(stage)?].take()? {
            WireValue::Stage(baked) => Some(baked),
            _ => None,
        }
    }
}

/// None for any node but a `bake` that is not muted.
pub(super) fn stage_baked_by(node: &GraphNode) -> Option<Stage> {
    if node.muted || node.node_type?.name != "bake" {
        return None;
    }
    match node.inputs().find(|(input, _)| input.name == "stage")? {
        (_, Argument::Index(index)) => Some(Stage::ALL[*index]),
        _ => None,
    }
}

fn names_a_wipe(graph: &Graph, library: &[CurveSet]) -> bool {
    let is_wipe = |channel: &Channel| channel.band_parts().is_some();
    let mut keyed = library.iter().flat_map(|set| &set.curves).map(|(channel, _)| channel);
    let mut arguments = graph.nodes.iter().flat_map(|node| &node.arguments);
    keyed.any(is_wipe)
        || arguments.any(|argument| matches!(argument, Argument::Channels(named) if named.iter().any(is_wipe)))
}

//! What a node is given when it runs.

use std::sync::Arc;

use crate::bake::facts::InstanceFacts;
use crate::bake::graph_node::{Argument, NodeFault};
use crate::bake::value::{LayerPlan, Modifications, VariableValue, WireValue};
use crate::project::node_types::NodeType;
use crate::project::reader::LARGEST;
use crate::runtime::{Channel, Choice, Column, CurveSet, Problem, ProblemKind};

pub(super) type NodeResult = Result<WireValue, NodeFault>;

/// What one type of node computes.
pub(in crate::bake) struct Computation {
    pub type_name: &'static str,
    /// Whether it reads what differs between two places that hold the same text: cells or anchors.
    pub reads_position: bool,
    /// Whether it reads which letters the glyphs are, and not only their classes.
    pub reads_letters: bool,
    /// Those of its outputs that read the glyphs' places within their own text or track, or their words' times.
    pub placed_outputs: &'static [&'static str],
    /// Computes the output that [`NodeRun::pin`] asks for.
    pub run: fn(&mut NodeRun<'_>) -> NodeResult,
}

impl Computation {
    pub(super) const fn new(type_name: &'static str, run: fn(&mut NodeRun<'_>) -> NodeResult) -> Self {
        Self {
            type_name,
            reads_position: false,
            reads_letters: false,
            placed_outputs: &[],
            run,
        }
    }

    pub(super) const fn reading_position(mut self) -> Self {
        self.reads_position = true;
        self
    }

    pub(super) const fn reading_letters(mut self) -> Self {
        self.reads_letters = true;
        self
    }

    pub(super) const fn with_placed_outputs(mut self, outputs: &'static [&'static str]) -> Self {
        self.placed_outputs = outputs;
        self
    }
}

/// One node's inputs, already checked against their kinds, so that reading them cannot fail.
pub(in crate::bake) struct NodeRun<'a> {
    pub node_type: &'static NodeType,
    /// Which of its outputs is wanted.
    pub pin: usize,
    pub arguments: &'a [Argument],
    pub slots: &'a [Option<WireValue>],
    pub facts: &'a InstanceFacts<'a>,
    pub variables: &'a [VariableValue],
    pub library: &'a [CurveSet],
    pub warnings: &'a mut Vec<NodeFault>,
}

impl<'a> NodeRun<'a> {
    fn argument(&self, name: &str) -> &'a Argument {
        let index = self.node_type.inputs.iter().position(|input| input.name == name);
        &self.arguments[index.expect("a node reads only the inputs that it lists")]
    }

    fn linked(&self, name: &str) -> impl Iterator<Item = &'a WireValue> + use<'a> {
        let slots = self.slots;
        self.argument(name)
            .slots()
            .iter()
            .filter_map(move |slot| slots[*slot].as_ref())
    }

    pub(super) fn is_given(&self, name: &str) -> bool {
        !matches!(self.argument(name), Argument::Missing)
    }

    /// A missing input reads as 0.
    pub(super) fn value(&self, name: &str) -> WireValue {
        if let Argument::Numbers(numbers) = self.argument(name) {
            return WireValue::constant(*numbers);
        }
        match self.linked(name).next() {
            Some(value) => value.clone(),
            None => WireValue::number(Column::Same(0.0)),
        }
    }

    pub(super) fn parts(&self, name: &str) -> Vec<Column<f64>> {
        self.value(name).parts().to_vec()
    }

    /// Bounded, so that sums and products of such numbers stay finite.
    pub(super) fn number(&self, name: &str) -> Column<f64> {
        let column = self.value(name).parts()[0].clone();
        if column.values().iter().all(|number| number.abs() <= LARGEST) {
            return column;
        }
        column.map(|number| number.clamp(-LARGEST, LARGEST))
    }

    pub(super) fn flag(&self, name: &str) -> Column<bool> {
        self.number(name).map(|number| number != 0.0)
    }

    /// Each component of one input with the same component of another. A lone number fills all of its own.
    pub(super) fn paired_parts(&self, first_name: &str, second_name: &str) -> Result<Vec<[Column<f64>; 2]>, NodeFault> {
        let first = self.value(first_name);
        let second = self.value(second_name);
        let width = first.parts().len().max(second.parts().len());
        for (name, value, other) in [(first_name, &first, &second), (second_name, &second, &first)] {
            if ![1, width].contains(&value.parts().len()) {
                let found = value.pin_type().noun();
                let message = format!(
                    "is {found}, but another input is {}; make them the same type",
                    other.pin_type().noun()
                );
                return Err(NodeFault::bad_graph(name, message));
            }
        }
        let part = |value: &WireValue, index: usize| value.parts()[index.min(value.parts().len() - 1)].clone();
        Ok((0..width)
            .map(|index| [part(&first, index), part(&second, index)])
            .collect())
    }

    pub(super) fn index(&self, name: &str) -> usize {
        match self.argument(name) {
            Argument::Index(index) => *index,
            _ => 0,
        }
    }

    pub(super) fn choice<T: Choice>(&self, name: &str) -> T {
        T::ALL[self.index(name)]
    }

    pub(super) fn text(&self, name: &str) -> &'a str {
        match self.argument(name) {
            Argument::Text(text) => text,
            _ => "",
        }
    }

    /// A missing input means all of them.
    pub(super) fn channels(&self, name: &str) -> &'a [Channel] {
        match self.argument(name) {
            Argument::Channels(channels) => channels,
            _ => Channel::ALL,
        }
    }

    pub(super) fn layers(&self, name: &str) -> Arc<[LayerPlan]> {
        let layers = self.linked(name).filter_map(|value| match value {
            WireValue::Layer(layer) => Some(LayerPlan::clone(layer)),
            _ => None,
        });
        layers.collect()
    }

    pub(super) fn for_each_glyph<T: Copy + PartialEq + Default>(&self, value: impl FnMut(usize) -> T) -> Column<T> {
        Column::from_fn(self.facts.count(), value)
    }

    /// A copy of `in`, after `change` has had its modifications and the glyphs for which `where` holds.
    pub(super) fn modified(&self, change: impl FnOnce(&mut Modifications, &Column<bool>)) -> WireValue {
        let mut value = self.value("in");
        if let Some(modifications) = value.modifications_mut() {
            change(modifications, &self.flag("where"));
        }
        value
    }

    /// A modifier's input after `mend`, with a warning if that changed it for a glyph that the node applies to.
    pub(super) fn mended(&mut self, name: &str, mend: impl Fn(f64) -> f64, message: &str) -> Column<f64> {
        let written = self.number(name);
        self.warn_where(name, &written.map(|number| mend(number) != number), message);
        written.map(mend)
    }

    /// Warns if the input is wrong for any glyph that the modifier applies to.
    pub(super) fn warn_where(&mut self, name: &str, is_wrong: &Column<bool>, message: &str) {
        let matters = is_wrong.zip(&self.flag("where"), |is_wrong, applies| is_wrong && applies);
        if !matters.is(false) {
            self.warnings
                .push(NodeFault::new(name, Problem::warning(ProblemKind::BadValue, message)));
        }
    }
}

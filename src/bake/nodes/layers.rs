//! Layers, the factory that stacks them, and the stage that it bakes to.

use super::run::{Computation, NodeResult, NodeRun};
use crate::bake::factory::bake_stage;
use crate::bake::graph_node::NodeFault;
use crate::bake::value::{FactoryPlan, LayerPlan, Modifications, WireValue};
use crate::runtime::{Blend, Column};

pub(super) const COMPUTATIONS: &[Computation] = &[
    Computation::new("layer", layer),
    Computation::new("factory", factory),
    Computation::new("bake", bake),
    Computation::new("comment", comment),
];

fn layer(run: &mut NodeRun<'_>) -> NodeResult {
    let blend = run.choice("blend");
    let usual_weight = if blend == Blend::CrossFade { 0.5 } else { 1.0 };
    let weight = if run.is_given("weight") {
        run.number("weight")
    } else {
        Column::Same(usual_weight)
    };
    let plan = LayerPlan {
        animation: run.index("animation"),
        blend,
        weight,
        direction: Column::default(),
        speed: Column::Same(1.0),
        loops: Column::Same(1.0),
        modifications: Modifications::default(),
    };
    Ok(WireValue::Layer(Box::new(plan)))
}

fn factory(run: &mut NodeRun<'_>) -> NodeResult {
    Ok(WireValue::Factory(Box::new(FactoryPlan::of(run.layers("layers")))))
}

fn bake(run: &mut NodeRun<'_>) -> NodeResult {
    let factory = FactoryPlan::from(run.value("in"));
    let stage = bake_stage(&factory, run.library, run.facts.count(), run.flag("hide_first_frame"));
    stage.map(WireValue::Stage).map_err(|error| NodeFault::new("in", error))
}

/// Nothing can link to a comment, so any value serves.
fn comment(_: &mut NodeRun<'_>) -> NodeResult {
    Ok(WireValue::number(Column::default()))
}

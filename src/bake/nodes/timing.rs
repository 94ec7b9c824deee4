//! Modifiers of when and whether a layer plays, and the node that reads those back.

use super::random::shuffled;
use super::run::{Computation, NodeResult, NodeRun};
use crate::bake::factory::bake_stage;
use crate::bake::graph_node::NodeFault;
use crate::bake::value::{FactoryPlan, WireValue};
use crate::project::node_types::StaggerOrder;
use crate::runtime::{BakedStage, Column, CurveSet, Interval};

pub(super) const COMPUTATIONS: &[Computation] = &[
    Computation::new("start_delay", start_delay),
    Computation::new("stagger", stagger),
    Computation::new("skip", skip),
    Computation::new("clip", clip),
    Computation::new("play_mode", play_mode),
    Computation::new("timing", timing),
];

fn start_delay(run: &mut NodeRun<'_>) -> NodeResult {
    let delay = run.number("value");
    Ok(run.modified(|so_far, applies| so_far.delay = so_far.delay.replaced(applies, &delay)))
}

fn stagger(run: &mut NodeRun<'_>) -> NodeResult {
    let unit = run.choice("unit");
    let order = run.choice("order");
    let last = run.facts.unit_count(unit) - 1;
    let shuffle = if order == StaggerOrder::Random {
        shuffled(last + 1, run.facts.scene.seed, run.number("seed").at(0))
    } else {
        Vec::new()
    };
    let from_middle = |number: usize| (2 * number).abs_diff(last) / 2;
    let rank_of = |number: usize| match order {
        StaggerOrder::Forward => number,
        StaggerOrder::Reverse => last - number,
        StaggerOrder::Center => from_middle(number),
        StaggerOrder::Edges => last / 2 - from_middle(number),
        StaggerOrder::Random => shuffle[number],
    };
    let last_rank = match order {
        StaggerOrder::Center | StaggerOrder::Edges => last / 2,
        _ => last,
    };
    let step = if !run.is_given("total") {
        run.number("step")
    } else if last_rank == 0 {
        Column::Same(0.0)
    } else {
        run.number("total").map(|total| total / last_rank as f64)
    };
    Ok(run.modified(|so_far, applies| {
        let delayed = run.for_each_glyph(|glyph| {
            let rank = rank_of(run.facts.unit(unit, glyph));
            so_far.delay.at(glyph) + rank as f64 * step.at(glyph)
        });
        so_far.delay = so_far.delay.replaced(applies, &delayed);
    }))
}

fn skip(run: &mut NodeRun<'_>) -> NodeResult {
    let is_skipped = run.flag("value");
    Ok(run.modified(|so_far, applies| so_far.skip = so_far.skip.replaced(applies, &is_skipped)))
}

fn clip(run: &mut NodeRun<'_>) -> NodeResult {
    let mut trim = |name: &str| run.mended(name, |seconds| seconds.max(0.0), "is under 0, and reads as 0");
    let front = trim("front");
    let back = trim("back");
    Ok(run.modified(|so_far, applies| {
        so_far.front = so_far.front.replaced(applies, &front);
        so_far.back = so_far.back.replaced(applies, &back);
    }))
}

fn play_mode(run: &mut NodeRun<'_>) -> NodeResult {
    let direction = Column::Same(run.choice("direction"));
    let speed = run.mended("speed", |speed| speed.max(0.001), "is under 0.001, and reads as that");
    let loops = run.mended(
        "loops",
        |loops| loops.round().max(0.0),
        "is not a whole number from 0 up, and reads as the nearest",
    );
    let applies = run.flag("where");
    let mut value = run.value("in");
    if let WireValue::Layer(layer) = &mut value {
        layer.direction = layer.direction.replaced(&applies, &direction);
        layer.speed = layer.speed.replaced(&applies, &speed);
        layer.loops = layer.loops.replaced(&applies, &loops);
    }
    Ok(value)
}

fn timing(run: &mut NodeRun<'_>) -> NodeResult {
    let pin = run.node_type.outputs[run.pin];
    let mut input = run.value("in");
    // A skipped glyph still has the times that it would play at.
    if pin != "skipped"
        && let Some(modifications) = input.modifications_mut()
    {
        modifications.skip = Column::Same(false);
    }
    let stage = bake_stage(
        &FactoryPlan::from(input),
        run.library,
        run.facts.count(),
        Column::default(),
    );
    let stage = stage.map_err(|error| NodeFault::new("in", error))?;
    let times = run.for_each_glyph(|glyph| times_of(&stage, run.library, glyph));
    Ok(match pin {
        "delay" => WireValue::number(times.map(|times| times.unwrap_or_default().start)),
        "length" => WireValue::number(times.map(|times| times.unwrap_or_default().length())),
        _ => WireValue::bool(&times.map(|times| times.is_none())),
    })
}

/// Those of a glyph's finite layers, or else one period of its slowest endless layer. None if nothing plays.
fn times_of(stage: &BakedStage, library: &[CurveSet], glyph: usize) -> Option<Interval> {
    let periods = stage.layers.iter().filter_map(|layer| {
        let start = layer.start.at(glyph);
        let period = layer.period(glyph, &library[layer.animation as usize])?;
        Some(Interval::new(start, start + period))
    });
    let slowest = || periods.max_by(|a, b| a.length().total_cmp(&b.length()));
    stage.finite_times(glyph).or_else(slowest)
}

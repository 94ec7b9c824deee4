//! Values that come from the blueprint's variables and from the text.

use std::f64::consts::TAU;
use std::ops::Range;

use super::run::{Computation, NodeResult, NodeRun};
use crate::bake::graph_node::NodeFault;
use crate::bake::places::{Track, places_in_text};
use crate::bake::search::Haystack;
use crate::bake::value::{VariableValue, WireValue};
use crate::project::node_types::RangeShape;
use crate::project::{Unit, VariableType, same_name};
use crate::runtime::{Choice, Column, GlyphClass, Problem, ProblemKind};

pub(super) const COMPUTATIONS: &[Computation] = &[
    Computation::new("variable", variable),
    Computation::new("glyph", glyph).with_placed_outputs(&["x", "y", "duration"]),
    Computation::new("track", track).with_placed_outputs(&["length", "place", "closed", "direction"]),
    Computation::new("range", range),
    Computation::new("match", matching).reading_letters(),
    Computation::new("anchor", anchor).reading_position(),
];

fn variable(run: &mut NodeRun<'_>) -> NodeResult {
    let VariableValue { kind, numbers } = run.variables[run.index("name")];
    if kind == VariableType::Bool {
        return Ok(WireValue::Bool(Column::Same(numbers.parts[0])));
    }
    Ok(WireValue::constant(numbers))
}

fn glyph(run: &mut NodeRun<'_>) -> NodeResult {
    let facts = run.facts;
    let pin = run.node_type.outputs[run.pin];
    if let Some((_, class)) = GlyphClass::NAMED.iter().find(|(name, _)| *name == pin) {
        return Ok(WireValue::bool(
            &run.for_each_glyph(|glyph| facts.class(glyph).is(*class)),
        ));
    }
    let numbers = match pin {
        "count" => Column::Same(facts.count() as f64),
        "progress" => run.for_each_glyph(|glyph| glyph as f64 / (facts.count() - 1).max(1) as f64),
        "size" => run.for_each_glyph(|glyph| facts.size(glyph)),
        "duration" => run.for_each_glyph(|glyph| facts.duration(glyph)),
        "x" | "y" => {
            let places = places_in_text(facts);
            run.for_each_glyph(|glyph| places[glyph][usize::from(pin == "y")])
        }
        index_word_or_line => {
            let unit = Unit::from_name(index_word_or_line).unwrap_or(Unit::Glyph);
            run.for_each_glyph(|glyph| facts.unit(unit, glyph) as f64)
        }
    };
    Ok(WireValue::number(numbers))
}

fn track(run: &mut NodeRun<'_>) -> NodeResult {
    let track = Track::of(run.facts);
    Ok(match run.node_type.outputs[run.pin] {
        "length" => WireValue::number(Column::Same(track.length)),
        "place" => WireValue::number(run.for_each_glyph(|glyph| track.places[glyph])),
        "closed" => WireValue::bool(&Column::Same(track.is_closed)),
        _ => WireValue::number(Column::Same(if track.is_right_to_left { -1.0 } else { 1.0 })),
    })
}

fn range(run: &mut NodeRun<'_>) -> NodeResult {
    let start = run.number("start");
    let end = run.number("end");
    let unit = run.choice("unit");
    let shape = run.choice("shape");
    let unit_count = run.facts.unit_count(unit) as f64;
    let weights = run.for_each_glyph(|glyph| {
        let middle = (run.facts.unit(unit, glyph) as f64 + 0.5) / unit_count;
        let past_start = middle - start.at(glyph);
        let width = end.at(glyph) - start.at(glyph);
        // Every unit lies outside a range of no width, on one side or the other.
        let along = if width == 0.0 {
            2.0_f64.copysign(past_start)
        } else {
            past_start / width
        };
        weight_at(shape, along)
    });
    Ok(WireValue::number(weights))
}

/// `along` is 0 at the range's start and 1 at its end.
fn weight_at(shape: RangeShape, along: f64) -> f64 {
    let from_centre = (2.0 * along - 1.0).abs();
    match shape {
        RangeShape::Ramp => along.clamp(0.0, 1.0),
        RangeShape::RampDown => 1.0 - along.clamp(0.0, 1.0),
        _ if !(0.0..1.0).contains(&along) => 0.0,
        RangeShape::Square => 1.0,
        RangeShape::Triangle => 1.0 - from_centre,
        RangeShape::Round => (1.0 - from_centre * from_centre).sqrt(),
        RangeShape::Smooth => 0.5 - 0.5 * (along * TAU).cos(),
    }
}

fn matching(run: &mut NodeRun<'_>) -> NodeResult {
    let haystack = Haystack::new(run.facts.scene.glyphs, run.facts.range.clone());
    Ok(is_inside(run, &haystack.occurrences(run.text("text")), 0))
}

fn anchor(run: &mut NodeRun<'_>) -> NodeResult {
    let name = run.text("name");
    let Some(anchor) = run
        .facts
        .scene
        .anchors
        .iter()
        .find(|anchor| same_name(&anchor.name, name))
    else {
        let message = format!("the scene has no anchor \"{name}\", so no glyph is in it");
        run.warnings.push(NodeFault::new(
            "name",
            Problem::warning(ProblemKind::UnknownName, message),
        ));
        return Ok(WireValue::bool(&Column::Same(false)));
    };
    Ok(is_inside(run, &anchor.ranges, run.facts.range.start))
}

/// `ranges` are in order, and number the instance's first glyph as `origin`.
fn is_inside(run: &NodeRun<'_>, ranges: &[Range<usize>], origin: usize) -> WireValue {
    WireValue::bool(&run.for_each_glyph(|glyph| {
        let glyph = origin + glyph;
        let passed = ranges.partition_point(|range| range.end <= glyph);
        ranges.get(passed).is_some_and(|range| range.start <= glyph)
    }))
}

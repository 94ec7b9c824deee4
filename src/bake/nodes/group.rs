//! The `group` node, under which a pivot, a wipe and a sweep are fractions of a whole word, line or text.

use super::group_bands::band_steps;
use super::run::{Computation, NodeResult, NodeRun};
use crate::bake::value::{Affine, WireValue};
use crate::project::Unit;
use crate::project::node_types::GroupUnit;
use crate::runtime::{Blend, Channel, Column, GlyphClass, Rect};

pub(super) const COMPUTATIONS: &[Computation] = &[Computation::new("group", group).reading_position()];

/// Where a glyph's cell lies along one axis.
#[derive(Clone, Copy)]
struct CellExtent {
    start: f64,
    size: f64,
}

/// Where a group's visible glyphs lie along one axis.
#[derive(Clone, Copy)]
struct GroupExtent {
    low: f64,
    high: f64,
}

fn group(run: &mut NodeRun<'_>) -> NodeResult {
    let blend = match run.value("in") {
        WireValue::Layer(layer) => layer.blend,
        _ => Blend::Override,
    };
    let numbers = group_numbers(run);
    let bands = band_steps(run, &numbers, blend);
    let across = pivot_steps(run, &numbers, blend, |cell| CellExtent {
        start: cell.x.into(),
        size: cell.width.into(),
    });
    let down = pivot_steps(run, &numbers, blend, |cell| CellExtent {
        start: cell.y.into(),
        size: cell.height.into(),
    });
    Ok(run.modified(|so_far, applies| {
        so_far.append_tweak(Channel::PivotX, applies, &across);
        so_far.append_tweak(Channel::PivotY, applies, &down);
        for (channel, steps) in &bands {
            so_far.append_tweak(*channel, applies, steps);
        }
    }))
}

/// The number of each glyph's group. They rise from 0.
fn group_numbers(run: &NodeRun<'_>) -> Vec<usize> {
    let facts = run.facts;
    let unit = run.choice("unit");
    // A word that wraps is two groups, since one pivot for both pieces would throw them across the canvas.
    let group_of = |glyph: usize| match unit {
        GroupUnit::Word => facts.unit(Unit::Word, glyph) + facts.unit(Unit::Line, glyph),
        GroupUnit::Line => facts.unit(Unit::Line, glyph),
        GroupUnit::Text => 0,
    };
    (0..facts.count()).map(group_of).collect()
}

/// For one axis, the step that turns a fraction of each glyph's group into a fraction of its own cell.
fn pivot_steps(
    run: &NodeRun<'_>,
    numbers: &[usize],
    blend: Blend,
    extent_of: impl Fn(Rect) -> CellExtent,
) -> Column<Affine> {
    let facts = run.facts;
    let empty = GroupExtent {
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
    };
    let mut groups = vec![empty; numbers[facts.count() - 1] + 1];
    for glyph in (0..facts.count()).filter(|glyph| !facts.class(*glyph).is(GlyphClass::WHITESPACE)) {
        let cell = extent_of(facts.cell(glyph));
        let group = &mut groups[numbers[glyph]];
        group.low = group.low.min(cell.start);
        group.high = group.high.max(cell.start + cell.size);
    }
    run.for_each_glyph(|glyph| pivot_step(extent_of(facts.cell(glyph)), groups[numbers[glyph]], blend))
}

fn pivot_step(cell: CellExtent, group: GroupExtent, blend: Blend) -> Affine {
    if cell.size <= 0.0 || group.low > group.high {
        return Affine::default();
    }
    let gain = (group.high - group.low) / cell.size;
    let offset = (group.low - cell.start) / cell.size;
    Affine { gain, offset }.before_blending(blend, Channel::PivotX)
}

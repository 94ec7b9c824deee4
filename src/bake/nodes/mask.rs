//! The `mask` node, which clips glyphs to their boxes at rest.

use super::run::{Computation, NodeResult, NodeRun};
use crate::project::node_types::MaskUnit;
use crate::runtime::{Column, TextUnit};

pub(super) const COMPUTATIONS: &[Computation] = &[Computation::new("mask", mask)];

fn mask(run: &mut NodeRun<'_>) -> NodeResult {
    let unit = match run.choice("unit") {
        MaskUnit::Glyph => TextUnit::Glyph,
        MaskUnit::Word => TextUnit::Word,
        MaskUnit::Line => TextUnit::Line,
        MaskUnit::Text => TextUnit::Text,
    };
    Ok(run.modified(|so_far, applies| so_far.mask = so_far.mask.replaced(applies, &Column::Same(Some(unit)))))
}

//! The checks of what a text has besides straight lines of fixed letters.

use std::ops::Range;

use crate::runtime::{PathLine, PathNode, TextPath};

/// Whether a range holds some of `count` things, and no others.
pub(super) fn is_among(range: &Range<u32>, count: usize) -> bool {
    range.start < range.end && range.end as usize <= count
}

/// Sums and products of such numbers stay finite.
fn are_moderate(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= 1e12)
}

pub(super) fn is_sound_text_path(path: &TextPath, line_count: usize, glyph_count: usize) -> bool {
    let is_sound_node = |node: &PathNode| are_moderate(&[node.point.x, node.point.y, node.distance, node.heading]);
    let is_sound_line = |line: &PathLine| are_moderate(&[line.offset, line.start, line.level]);
    path.nodes.len() >= 2
        && path.nodes.iter().all(is_sound_node)
        && path.middles.fits(glyph_count)
        && are_moderate(path.middles.values())
        && path.lines.len() == line_count
        && path.lines.iter().all(is_sound_line)
}

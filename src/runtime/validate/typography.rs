//! The checks of what a text has besides straight lines of fixed letters.

use std::ops::Range;

use crate::runtime::{Alternates, Count, CountLetters, Letter, PathLine, PathNode, TextPath};

/// Whether a range holds some of `count` things, and no others.
pub(super) fn is_among(range: &Range<u32>, count: usize) -> bool {
    range.start < range.end && range.end as usize <= count
}

/// Sums and products of such numbers stay finite.
fn are_moderate(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= 1e12)
}

pub(super) fn is_valid_text_path(path: &TextPath, line_count: usize, glyph_count: usize) -> bool {
    let is_valid_node = |node: &PathNode| are_moderate(&[node.point.x, node.point.y, node.distance, node.heading]);
    let is_valid_line = |line: &PathLine| are_moderate(&[line.offset, line.start, line.level]);
    path.nodes.len() >= 2
        && path.nodes.iter().all(is_valid_node)
        && path.middles.fits(glyph_count)
        && are_moderate(path.middles.values())
        && path.lines.len() == line_count
        && path.lines.iter().all(is_valid_line)
}

pub(super) fn are_valid_counts(counts: &[Count], glyph_count: usize) -> bool {
    let is_valid = |count: &Count| {
        let numbers = [count.from, count.to, count.start, count.duration];
        is_among(&count.glyphs, glyph_count) && numbers.iter().all(|number| number.abs() <= 1e100)
    };
    counts.iter().all(is_valid) && counts.is_sorted_by(|count, next| count.glyphs.end <= next.glyphs.start)
}

pub(super) fn are_valid_alternates(alternates: &Alternates, glyph_count: usize, figure_count: usize) -> bool {
    let Alternates {
        letters,
        glyph_letters,
        counts,
        ..
    } = alternates;
    let are_letters = |indices: &[u32]| indices.iter().all(|index| (*index as usize) < letters.len());
    let is_figure = |figure: u32| (figure as usize) < figure_count;
    let is_valid_letter = |letter: &Letter| {
        let mut masters = letter.masters.iter();
        is_figure(letter.figure)
            && are_letters(&letter.stand_ins)
            && letter.masters.is_sorted_by(|master, next| master.weight < next.weight)
            && masters.all(|master| is_figure(master.figure) && are_moderate(&[master.weight, master.growth]))
    };
    let is_valid_count = |count: &CountLetters| {
        count.glyphs().end <= glyph_count
            && are_letters(count.minus.as_slice())
            && are_moderate(&[count.anchor])
            && count.places.iter().all(|place| are_letters(&place.digits))
    };
    glyph_letters.fits(glyph_count)
        && are_letters(glyph_letters.values())
        && letters.iter().all(is_valid_letter)
        && counts.iter().all(is_valid_count)
        && counts.is_sorted_by(|count, next| count.glyphs().end <= next.glyphs().start)
}

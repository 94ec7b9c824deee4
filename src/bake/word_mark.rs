//! Sets up the pill or the underline that the player moves from word to word.

use super::facts::{InstanceFacts, SceneFacts};
use super::resolved_effect::ResolvedEffect;
use super::speech::SaidWord;
use crate::project::SpokenBy;
use crate::runtime::{Bounds, Color, Layout, MarkedWord, Rect, WordMark};

/// In ems from the baseline: a pill covers at least this, so that it is as tall on every Latin line.
const PILL_TOP: f32 = -0.8;
const PILL_BOTTOM: f32 = 0.26;
/// An underline lies so many ems below that, to be clear of a caption's outline.
const UNDERLINE_GAP: f32 = 0.08;
const UNDERLINE_THICKNESS: f32 = 0.12;
/// No variable makes a mark larger than so many ems, or slower than so many seconds.
const LARGEST: f64 = 100.0;

/// None for an effect that has no mark, and for a text with no layout. The words' times count from their pages.
pub(super) fn word_mark(effect: &ResolvedEffect, words: &[SaidWord], facts: &SceneFacts<'_>) -> Option<WordMark> {
    let shape = effect
        .program
        .blueprint
        .spoken
        .filter(|shape| *shape != SpokenBy::Effect)?;
    let layout = facts.layout()?;
    let value = |name: &str| {
        Some(
            effect.variables[effect.program.blueprint.variables.position(name)?]
                .numbers
                .parts,
        )
    };
    let number = |name: &str| value(name).map_or(0.0, |parts| parts[0].clamp(0.0, LARGEST));
    let color = value("color").map_or(Color::WHITE, |parts| {
        parts.map(|part| part.clamp(0.0, 1.0) as f32).into()
    });
    let marked = |word: &SaidWord| MarkedWord {
        glyphs: word.range.start as u32..word.range.end as u32,
        start: word.times.start,
        end: word.times.end,
        area: area_of(word, shape, number("padding") as f32, facts, layout),
    };
    Some(WordMark {
        color,
        radius: number("radius") as f32 * facts.sizes[words.first()?.range.start],
        glide: number("glide"),
        words: words.iter().map(marked).collect(),
    })
}

/// A word that is broken over lines is marked on its first. `padding` is in ems.
fn area_of(word: &SaidWord, shape: SpokenBy, padding: f32, facts: &SceneFacts<'_>, layout: &Layout) -> Rect {
    let first = word.range.start;
    let em = facts.sizes[first];
    let line_number = layout.line_of(first);
    let line = InstanceFacts::new(facts, layout.line_glyphs(line_number));
    let cells = (first..word.range.end.min(line.range.end)).map(|glyph| layout.resting_bounds(glyph));
    let mut bounds = cells.reduce(Bounds::union).unwrap_or_default();
    let baseline = layout.lines[line_number].baseline;
    bounds.left -= padding * em;
    bounds.right += padding * em;
    if layout.path.is_none() {
        // All of the line's ink counts, so that the mark glides level.
        let ink = (0..line.count())
            .filter_map(|glyph| line.ink(glyph))
            .reduce(Bounds::union);
        bounds.top = ink.map_or(baseline, |ink| ink.top).min(baseline + PILL_TOP * em);
        bounds.bottom = ink.map_or(baseline, |ink| ink.bottom).max(baseline + PILL_BOTTOM * em);
    }
    if shape == SpokenBy::Underline {
        // At the very foot of its box, which may be the canvas's, it comes up among the descenders.
        let lowest = bounds.bottom.max(layout.size()[1] as f32);
        bounds.bottom = lowest.min(bounds.bottom + (UNDERLINE_GAP + UNDERLINE_THICKNESS) * em);
        bounds.top = bounds.bottom - UNDERLINE_THICKNESS * em;
    } else if layout.path.is_none() {
        bounds.top -= padding * em / 2.0;
        bounds.bottom += padding * em / 2.0;
    }
    bounds.moved(-layout.cells[first].origin()).to_rect()
}

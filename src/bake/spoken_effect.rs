//! When an effect plays on a word that is being said.

use super::cache::BakedEffect;
use crate::runtime::{Instance, Interval, Span, SpokenTimes};

/// Later than any caption lasts.
const NEVER: f64 = 1e9;

/// Times an instance of `baked` by its word: its intro as that starts, and its outro as that ends.
pub(super) fn follow_word(instance: &mut Instance, baked: &BakedEffect, word: Interval) {
    let first_ends = baked.first_times.map(|times| times.map_or(0.0, |times| times.end));
    let first_end = word.start + first_ends.values().iter().copied().fold(0.0, f64::max);
    let effect = &baked.effect;
    let end = match &effect.outro {
        Some(outro)
            if outro
                .layers
                .iter()
                .any(|layer| layer.span.values().contains(&Span::Endless)) =>
        {
            NEVER
        }
        Some(_) => word.end + baked.outro_length.unwrap_or(0.0).max(effect.outro_fade),
        None => word.end.max(first_end),
    };
    instance.start = word.start;
    instance.default_start = if baked.has_intro() { first_end } else { word.start };
    instance.hide_before_start = false;
    instance.spoken = Some(SpokenTimes {
        outro_start: word.end,
        end,
    });
}

//! Hashes of what a bake reads. They leave out paths and the order in which fields were written.

use std::ops::Range;

use super::facts::{FoundAnchor, InstanceFacts};
use super::hash::{hash_of, sorted_by_name};
use super::places::{Track, places_in_text};
use super::resolved_effect::ResolvedEffect;
use super::resolved_effects::ResolvedEffects;
use super::styled_text::StyledText;
use crate::markup::Dialect;
use crate::project::{Project, Scene, Unit};
use crate::runtime::{Fingerprint, Rect};

/// All that one instance's graph reads, before pacing.
pub(super) fn instance_key(effect: &ResolvedEffect, facts: &InstanceFacts<'_>) -> u64 {
    let position = effect.program.reads_position.then(|| position_hash(facts));
    let ink = (effect.program.reads_position && effect.program.wipes).then(|| ink_hash(facts));
    let places = effect.program.reads_places.then(|| {
        let durations = Vec::from_iter((0..facts.count()).map(|glyph| facts.duration(glyph)));
        hash_of(&(places_in_text(facts), Track::of(facts), durations))
    });
    let letters = effect.program.reads_letters.then(|| letters_hash(facts));
    hash_of(&(
        effect.content_hash(),
        glyphs_hash(facts),
        letters,
        position,
        ink,
        places,
        facts.scene.seed,
    ))
}

pub(super) fn letters_hash(facts: &InstanceFacts<'_>) -> u64 {
    cityhasher::hash(facts.scene.glyphs.slice(facts.range.clone()))
}

/// What a wipe or a sweep across a group reads.
fn ink_hash(facts: &InstanceFacts<'_>) -> u64 {
    let of_glyph = |glyph: usize| {
        let ink = facts.ink(glyph).map(|ink| [ink.left, ink.top, ink.right, ink.bottom]);
        (ink, facts.level(glyph))
    };
    hash_of(&(0..facts.count()).map(of_glyph).collect::<Vec<_>>())
}

/// The glyphs' classes and sizes, and where words and lines start among them.
fn glyphs_hash(facts: &InstanceFacts<'_>) -> u64 {
    let mut bytes = Vec::with_capacity(facts.count() * (2 + size_of::<f32>()));
    bytes.extend((0..facts.count()).map(|glyph| facts.class(glyph).0));
    bytes.extend_from_slice(bytemuck::cast_slice(&facts.scene.sizes[facts.range.clone()]));
    let starts = |unit: Unit, glyph: usize| facts.unit(unit, glyph) != facts.unit(unit, glyph - 1);
    let start_bits = |glyph: usize| u8::from(starts(Unit::Word, glyph)) | u8::from(starts(Unit::Line, glyph)) << 1;
    bytes.extend((1..facts.count()).map(start_bits));
    cityhasher::hash(bytes)
}

/// What differs between two places that hold the same text.
fn position_hash(facts: &InstanceFacts<'_>) -> u64 {
    let cells: Vec<Rect> = (0..facts.count()).map(|glyph| facts.cell(glyph)).collect();
    let mut anchors = Vec::new();
    for FoundAnchor { name, ranges } in facts.scene.anchors {
        anchors.push((name, overlapping(ranges, &facts.range)));
    }
    hash_of(&(facts.range.start, cells, anchors))
}

/// `ranges` are in order.
fn overlapping<'a>(ranges: &'a [Range<usize>], glyphs: &Range<usize>) -> &'a [Range<usize>] {
    let later = &ranges[ranges.partition_point(|range| range.end <= glyphs.start)..];
    &later[..later.partition_point(|range| range.start < glyphs.end)]
}

/// All but the text that a scene's bake reads. Hosts keep these, so what is hashed, and its order, may not change.
pub(super) fn scene_fingerprint(
    project: &Project,
    scene: &Scene,
    text: &StyledText<'_>,
    effects: &ResolvedEffects,
) -> Fingerprint {
    let whole_text_effects: Vec<u64> = effects.whole_text.iter().map(ResolvedEffect::full_hash).collect();
    let mut named_effects: Vec<(&String, u64)> = effects
        .named
        .iter()
        .map(|(name, effect)| (name, effect.full_hash()))
        .collect();
    named_effects.sort_unstable();

    let reveal = scene.reveal.as_ref().map(|reveal| {
        let cps = text.cps.unwrap_or(reveal.cps);
        let pauses = (
            reveal.sentence_pause,
            reveal.clause_pause,
            &reveal.abbreviations,
            reveal.wait,
        );
        (cps, reveal.duration, reveal.unit, pauses)
    });
    let timing = (scene.sequential, reveal, scene.hold, scene.seed);
    let play = (scene.play.mode, scene.play.speed, scene.play.max_loops, scene.play.wait);
    let arguments = sorted_by_name(&scene.arguments, |_, value| value);
    let anchors = sorted_by_name(&scene.anchors, |_, anchor| {
        let matches = sorted_by_name(&anchor.matches.0, |_, words| words);
        (matches, &anchor.entry)
    });
    let base_style = &text.styles[0];
    let named_styles = sorted_by_name(&project.styles, |_, style| {
        base_style.clone().with_style(style, &project.styles)
    });
    let look = (project.canvas_of(scene), base_style, named_styles, &text.locale);
    let hash = hash_of(&(
        whole_text_effects,
        named_effects,
        scene.markup,
        timing,
        play,
        arguments,
        anchors,
        look,
    ));
    // What is newer is hashed only where it is set, so that older scenes keep their fingerprints.
    let hash = match project.dialect {
        Dialect::Kinetype => hash,
        dialect => hash_of(&(hash, dialect)),
    };
    let sounds = scene
        .reveal
        .as_ref()
        .filter(|reveal| reveal.sound_names().next().is_some());
    let sounds = sounds.map(|reveal| {
        let manner = [reveal.sound_gap, reveal.sound_pitch, reveal.sound_volume];
        (&reveal.sounds, Vec::from_iter(reveal.sounds_for.iter()), manner)
    });
    let spoken = effects.spoken.as_ref().map(ResolvedEffect::full_hash);
    if sounds.is_none() && spoken.is_none() {
        return Fingerprint(hash);
    }
    Fingerprint(hash_of(&(hash, sounds, spoken)))
}

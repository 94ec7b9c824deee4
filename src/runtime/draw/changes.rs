//! Which glyphs of a text look different from one frame to another.

use super::run::GlyphRun;
use crate::runtime::{Channel, Drawable, Frame, Paint};

/// How many values are compared at once. Most such stretches are alike.
const STRETCH: usize = 32;

/// The channels by which one glyph can change whether the whole text is drawn in a layer.
const LAYERING_CHANNELS: [Channel; 4] = [
    Channel::ShadowColorA,
    Channel::Glow,
    Channel::OutlineScale,
    Channel::Trim,
];

/// Whether a list of some of the scene's glyphs has just the entries that the whole list has for them, in the same groups.
pub(crate) fn draws_glyphs_alone(scene: Drawable<'_>, frame: &Frame) -> bool {
    let run = GlyphRun::main_text(scene);
    let all_or_none = |has: fn(&Paint) -> bool| !run.may_have_paint(has) || !run.may_have_paint(|paint| !has(paint));
    scene.items.is_none()
        && run.alternates.is_none()
        && run.motion.word_mark.is_none()
        && !run.may_have_paint(|paint| !paint.bars.is_empty() || !paint.plates.is_empty())
        && LAYERING_CHANNELS
            .iter()
            .all(|channel| frame.column(*channel).is_empty())
        && all_or_none(|paint| paint.shadows().any(|shadow| shadow.color.alpha > 0.0))
        && all_or_none(|paint| paint.outline_width() > 0.0 || paint.extrusion.is_some())
        && all_or_none(|paint| paint.glow.is_some_and(|glow| glow.radius > 0.0 && glow.strength > 0.0))
}

/// Lists them in order. False if there are more than `most`, or if a change may move other glyphs too.
pub(crate) fn find_changed_glyphs(before: &Frame, after: &Frame, most: usize, changed: &mut Vec<usize>) -> bool {
    changed.clear();
    let glyphs = after.glyphs();
    if before.glyphs() != glyphs {
        return false;
    }
    for channel in Channel::ALL.iter().copied() {
        let known_count = changed.len();
        add_changed_rows(
            before.column(channel),
            after.column(channel),
            channel.rest(),
            most,
            changed,
        );
        let count = changed.len() - known_count;
        if count > most || (count > 0 && channel == Channel::LetterSpacing) {
            return false;
        }
    }
    if before.masks != after.masks {
        let is_changed = |glyph: usize| before.glyph(glyph).mask() != after.glyph(glyph).mask();
        changed.extend((0..glyphs.len()).filter(|row| is_changed(glyphs.start + row)));
    }
    changed.sort_unstable();
    changed.dedup();
    for row in changed.iter_mut() {
        *row += glyphs.start;
    }
    changed.len() <= most
}

/// An empty column is at rest. It stops soon after it has added more than `most`.
fn add_changed_rows(before: &[f32], after: &[f32], rest: f32, most: usize, changed: &mut Vec<usize>) {
    let limit = changed.len() + most;
    let resting = [rest; STRETCH];
    let count = before.len().max(after.len());
    for start in (0..count).step_by(STRETCH) {
        let rows = start..count.min(start + STRETCH);
        let old = before.get(rows.clone()).unwrap_or(&resting);
        let new = after.get(rows.clone()).unwrap_or(&resting);
        let differences = || old.iter().zip(new).map(|(old, new)| old.to_bits() ^ new.to_bits());
        // The fold has no early exit, so it vectorises.
        if differences().fold(0, |all, difference| all | difference) != 0 {
            let differing = rows.zip(differences()).filter(|(_, difference)| *difference != 0);
            changed.extend(differing.map(|(row, _)| row));
            if changed.len() > limit {
                return;
            }
        }
    }
}

//! One glyph of a font, heavier or lighter than the font itself.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::drawing::PATH_UNITS;
use crate::runtime::Path;

/// How far each side of a static font's stems moves for a unit of weight, in ems. Real families are near this.
pub(super) const THICKENING: f32 = 0.00008;
/// Likewise for a font that has this letter, since Han has many strokes and little room between them.
pub(super) const DENSE_THICKENING: f32 = 0.00006;
pub(super) const DENSE_LETTER: char = '永';
/// Past these, a static font's hairlines vanish or its counters close.
pub(super) const STATIC_WEIGHTS: RangeInclusive<i16> = -200..=500;

#[derive(Clone, Default, PartialEq)]
pub(super) struct WeightedGlyph {
    pub path: Option<Arc<Path>>,
    /// What is added to its advance, in ems.
    pub growth: f32,
    /// How far its middle has moved to the right, in ems.
    pub drift: f32,
}

impl WeightedGlyph {
    pub fn verbs(&self) -> &str {
        self.path.as_ref().map_or("", |path| &path.verbs)
    }

    /// All that changes with its weight, in a path's units.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        let coordinates = self.path.iter().flat_map(|path| path.points.as_flattened());
        coordinates
            .map(|number| *number as f32)
            .chain([self.growth * PATH_UNITS])
    }
}

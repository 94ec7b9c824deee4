//! Where an instance's glyphs rest: within their own bounds, and along the track that they can scroll through.

use serde::Serialize;

use super::facts::InstanceFacts;
use crate::runtime::{Bounds, GlyphClass, Layout, TextPath, is_right_to_left};

/// Text that covers this share of a closed path goes round it, even where some of the path is out of sight.
const MOST_OF_A_LAP: f64 = 0.75;

/// A stretch of a path or a line, in the pixels that `path_offset` counts.
#[derive(Serialize)]
pub(super) struct Track {
    pub length: f64,
    /// Of each glyph's middle, as a fraction of the length.
    pub places: Vec<f64>,
    pub is_closed: bool,
    pub is_right_to_left: bool,
}

/// Where something starts and ends along a track.
#[derive(Clone, Copy)]
struct TrackExtent {
    start: f64,
    end: f64,
}

/// Each glyph's middle, as fractions of the bounds of those that are not white space.
pub(super) fn places_in_text(facts: &InstanceFacts<'_>) -> Vec<[f64; 2]> {
    let bounds_of = |glyph: usize| match facts.layout() {
        Some(layout) => layout.resting_bounds(facts.range.start + glyph),
        None => facts.cell(glyph).bounds(),
    };
    let whole = inked_glyphs(facts)
        .map(bounds_of)
        .reduce(Bounds::union)
        .unwrap_or_default();
    let place_of = |glyph: usize| {
        let middle = bounds_of(glyph).centre();
        [
            TrackExtent::new(whole.left, whole.right).fraction_at(middle.x.into()),
            TrackExtent::new(whole.top, whole.bottom).fraction_at(middle.y.into()),
        ]
    };
    (0..facts.count()).map(place_of).collect()
}

fn inked_glyphs(facts: &InstanceFacts<'_>) -> impl Iterator<Item = usize> {
    (0..facts.count()).filter(|glyph| !facts.class(*glyph).is(GlyphClass::WHITESPACE))
}

impl TrackExtent {
    fn new(start: f32, end: f32) -> Self {
        Self {
            start: start.into(),
            end: end.into(),
        }
    }

    fn length(self) -> f64 {
        self.end - self.start
    }

    fn middle(self) -> f64 {
        self.start.midpoint(self.end)
    }

    fn union(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }

    /// From 0 to 1. All is in the middle of an extent that has no length.
    fn fraction_at(self, place: f64) -> f64 {
        if self.length() > 0.0 {
            ((place - self.start) / self.length()).clamp(0.0, 1.0)
        } else {
            0.5
        }
    }
}

impl Track {
    /// Whole lines have all of their path, unless that would take them out of sight. Others have the room that they take.
    pub fn of(facts: &InstanceFacts<'_>) -> Self {
        let extents: Vec<TrackExtent> = (0..facts.count()).map(|glyph| extent_of(facts, glyph)).collect();
        let own = inked_glyphs(facts)
            .map(|glyph| extents[glyph])
            .reduce(TrackExtent::union);
        let mut whole = own.unwrap_or(extents[0]);
        let mut is_closed = false;
        if let Some(layout) = facts.layout()
            && let Some(path) = &layout.path
            && has_whole_lines(facts, layout)
        {
            let length = path.length_at(0.0);
            if !path.is_closed {
                whole = whole.union(TrackExtent {
                    start: 0.0,
                    end: length,
                });
            } else if is_in_sight(path, layout) || whole.length() >= MOST_OF_A_LAP * length {
                is_closed = true;
                whole.end = whole.start + length;
            }
        }
        let lowest_level = (0..facts.count()).map(|glyph| facts.level(glyph)).min();
        Self {
            length: whole.length(),
            places: extents.iter().map(|own| whole.fraction_at(own.middle())).collect(),
            is_closed,
            is_right_to_left: lowest_level.is_some_and(is_right_to_left),
        }
    }
}

/// Of a glyph's cell. An open path starts at 0.
fn extent_of(facts: &InstanceFacts<'_>, glyph: usize) -> TrackExtent {
    let cell = facts.cell(glyph);
    let straight = TrackExtent::new(cell.x, cell.x + cell.width);
    let along = |place: f64| {
        let Some(layout) = facts.layout() else {
            return place * facts.size(glyph);
        };
        let Some(path) = &layout.path else { return place };
        let line = path.lines[layout.line_of(facts.range.start + glyph)];
        let distance = place + f64::from(line.start);
        let own_length = path.length_at(line.offset);
        if path.is_closed && own_length > 0.0 {
            distance * path.length_at(0.0) / own_length
        } else {
            distance - path.nodes[0].distance_at(line.offset)
        }
    };
    TrackExtent {
        start: along(straight.start),
        end: along(straight.end),
    }
}

fn has_whole_lines(facts: &InstanceFacts<'_>, layout: &Layout) -> bool {
    let own = &facts.range;
    let before = layout.line_glyphs(layout.line_of(own.start)).start..own.start;
    let after = own.end..layout.line_glyphs(layout.line_of(own.end - 1)).end;
    let classes = &facts.scene.glyphs.classes;
    before
        .chain(after)
        .all(|glyph| classes[glyph].is(GlyphClass::WHITESPACE))
}

fn is_in_sight(path: &TextPath, layout: &Layout) -> bool {
    let canvas = Bounds::of_picture(layout.size());
    path.nodes.iter().all(|node| canvas.contains(Bounds::at(node.point)))
}

//! A box behind a line, bent along the line's path.

use super::contours::{contours, rounded};
use crate::runtime::{Bounds, Point, Segment, TextPath};

/// A side is cut into steps of this many pixels, but into no more than `MOST_STEPS`.
const STEP: f32 = 3.0;
const MOST_STEPS: f32 = 2048.0;

/// `bounds` are in the straight layout, and have been moved `travel` pixels along the path.
pub(super) fn bent_box(bounds: Bounds, radius: f32, path: &TextPath, line: usize, travel: f32) -> Vec<Segment> {
    let mut before = Point::ZERO;
    let mut outline = Vec::new();
    for cubic in contours(&rounded(&bounds.corners(), radius), true)
        .into_iter()
        .flatten()
    {
        if outline.is_empty() {
            before = cubic.start();
            outline.push(Segment::Move(path.bent(line, before, travel)));
        }
        for end in cubic.chord_ends() {
            // Only a move along the line bends.
            let steps = ((end.x - before.x).abs() / STEP).ceil().min(MOST_STEPS) as u32;
            for step in 1..steps {
                let between = before + (end - before) * (step as f32 / steps as f32);
                outline.push(Segment::Line(path.bent(line, between, travel)));
            }
            outline.push(Segment::Line(path.bent(line, end, travel)));
            before = end;
        }
    }
    outline
}

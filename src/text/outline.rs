//! A glyph's outline, from its font to a baked path.

use std::sync::Arc;

use cosmic_text::skrifa::instance::{Location, Size};
use cosmic_text::skrifa::outline::{DrawSettings, OutlinePen};
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::{Point, Transform};

use super::drawing::PATH_UNITS;
use crate::runtime::Path;

/// Repeated points have no direction; a few in a row is the most that fonts have.
const MOST_REPEATS: usize = 8;

const LEVEL_THICKENING: f32 = 0.6;

/// In font units, with y up.
#[derive(Default)]
pub(super) struct GlyphOutline {
    verbs: String,
    contours: Vec<Vec<Point>>,
}

impl GlyphOutline {
    /// Empty if the glyph has no outline or a damaged one.
    pub fn of_glyph(font: &FontRef<'_>, glyph: GlyphId, location: &Location) -> Self {
        let mut outline = Self::default();
        let settings = DrawSettings::unhinted(Size::unscaled(), location);
        let drawn = font
            .outline_glyphs()
            .get(glyph)
            .is_some_and(|glyph| glyph.draw(settings, &mut outline).is_ok());
        if drawn { outline } else { Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.contours.iter().all(|points| points.len() < 2)
    }

    /// Moves every side of the control polygon outwards by `distance`, as FreeType does.
    pub fn embolden(&mut self, distance: f32) {
        let area = |points: &Vec<Point>| -> f32 {
            points
                .iter()
                .zip(points.iter().cycle().skip(1))
                .map(|(a, b)| a.cross(*b))
                .sum()
        };
        let outwards = distance * self.contours.iter().map(area).sum::<f32>().signum();
        for points in &mut self.contours {
            *points = (0..points.len())
                .map(|index| moved_outwards(points, index, outwards))
                .collect();
        }
    }

    /// As `embolden`, but as in a real heavier face, level strokes gain less than upright ones.
    pub fn thicken(&mut self, distance: f32) {
        let before = self.contours.clone();
        self.embolden(distance);
        for (point, old) in self.contours.iter_mut().flatten().zip(before.iter().flatten()) {
            point.y = old.y + (point.y - old.y) * LEVEL_THICKENING;
        }
    }

    /// `to_ems` maps font units to ems with y down. None if the outline is empty.
    pub fn to_path(&self, to_ems: Transform) -> Option<Arc<Path>> {
        let bake = |&point: &Point| {
            let mut point = point;
            to_ems.map_point(&mut point);
            [point.x, point.y].map(|part| (part * PATH_UNITS).round() as i32)
        };
        let points: Vec<[i32; 2]> = self.contours.iter().flatten().map(bake).collect();
        (!points.is_empty()).then(|| {
            Arc::new(Path {
                verbs: self.verbs.clone(),
                points,
            })
        })
    }

    /// In font units.
    pub fn to_skia(&self) -> Option<tiny_skia::Path> {
        let mut builder = tiny_skia::PathBuilder::new();
        let mut points = self.contours.iter().flatten();
        for verb in self.verbs.bytes() {
            let first = points.next()?;
            match verb {
                b'M' => builder.move_to(first.x, first.y),
                b'L' => builder.line_to(first.x, first.y),
                b'Q' => {
                    let to = points.next()?;
                    builder.quad_to(first.x, first.y, to.x, to.y);
                }
                _ => {
                    let second = points.next()?;
                    let to = points.next()?;
                    builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                }
            }
        }
        builder.finish()
    }

    fn push(&mut self, verb: char, points: &[[f32; 2]]) {
        if let Some(contour) = self.contours.last_mut() {
            self.verbs.push(verb);
            contour.extend(points.iter().map(|&[x, y]| Point::from_xy(x, y)));
        }
    }
}

/// Where a corner of a contour goes when both its sides move outwards by `distance`.
fn moved_outwards(points: &[Point], index: usize, distance: f32) -> Point {
    let here = points[index];
    let count = points.len();
    let side_towards = |step: usize| {
        let others = (1..count.min(MOST_REPEATS)).map(|hops| points[(index + hops * step) % count]);
        others.map(|other| other - here).find(|side| side.length() > 0.01)
    };
    let (Some(back), Some(on)) = (side_towards(count - 1), side_towards(1)) else {
        return here;
    };
    let normal = |side: Point| Point::from_xy(side.y / side.length(), -side.x / side.length());
    let before = normal(-back);
    let after = normal(on);
    // The mitre, kept short at a sharp corner.
    let reach = distance / (1.0 + before.dot(after)).max(0.4);
    here + Point::from_xy((before.x + after.x) * reach, (before.y + after.y) * reach)
}

impl OutlinePen for GlyphOutline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.contours.push(Vec::new());
        self.push('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push('L', &[[x, y]]);
    }

    fn quad_to(&mut self, cx0: f32, cy0: f32, x: f32, y: f32) {
        self.push('Q', &[[cx0, cy0], [x, y]]);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.push('C', &[[cx0, cy0], [cx1, cy1], [x, y]]);
    }

    fn close(&mut self) {}
}

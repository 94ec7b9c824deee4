//! One part of an entry as Lottie's shapes, fills and strokes.

use serde_json::{Value, json};
use tiny_skia::Path;

use super::paints::{fill_of, stroke_of};
use super::paths::path_shapes;
use super::recording::PartTracks;
use super::track::{KeyTrack, fixed};
use crate::render::{round_stroke, skia_paths};
use crate::runtime::draw::{Form, Shape, Shapes};

/// Bars overlap their neighbours by this many pixels, or seams would show.
const BAR_OVERLAP: f32 = 0.8;
/// Likewise, a bar's outline reaches this far under it.
const RING_OVERLAP: f32 = 0.25;

/// A part's paths or rectangle in its colour. None for an image or an empty shape.
pub(super) fn filled(part: &PartTracks, shapes: &Shapes) -> Option<Value> {
    let outlines = match (part.shape, part.form) {
        (_, Form::Line(_)) => Vec::new(),
        (Shape::Rect(_), form) => vec![rectangle(&part.rect, 0.0, form)],
        (shape, form) => path_shapes(&skia_paths(shapes, shape, form)),
    };
    group(outlines, fill_of(part, shapes.artwork()))
}

/// What a part grows by: a ring round a rectangle, or a band on both sides of a path's edge, which is a filled
/// shape with `is_filled` and else a stroke.
pub(super) fn stroked(part: &PartTracks, is_filled: bool, shapes: &Shapes) -> Option<Value> {
    if part.grow <= 0.0 {
        return None;
    }
    if let Shape::Rect(_) = part.shape {
        let middle = part.grow / 2.0;
        let ring = rectangle(&part.rect, middle - RING_OVERLAP, part.form);
        let width = fixed([2.0 * (middle + RING_OVERLAP)]);
        return group(vec![ring], stroke_of(part, width, shapes.artwork()));
    }
    let paths = skia_paths(shapes, part.shape, part.whole_form());
    if !is_filled || part.has_moving_stroke() {
        let mut outlines = path_shapes(&paths);
        if !outlines.is_empty() && part.trim.any(|[percent]| percent < 100.0) {
            // Each contour is trimmed by itself.
            outlines
                .push(json!({ "ty": "tm", "s": fixed([0.0]), "e": part.trim.property(), "o": fixed([0.0]), "m": 1 }));
        }
        let width = part.growth.mapped_property(|[grow]| [2.0 * grow]);
        return group(outlines, stroke_of(part, width, shapes.artwork()));
    }
    // It is right within a tenth of a pixel, or less finely for a vast outline.
    let fineness = (1000.0 / part.grow).min(2.5);
    let bands: Vec<Path> = paths
        .iter()
        .filter_map(|path| round_stroke(path, part.grow, fineness))
        .collect();
    group(path_shapes(&bands), fill_of(part, shapes.artwork()))
}

/// It grows by `grow` on each side, with round corners.
pub(super) fn rectangle(rect: &KeyTrack<4>, grow: f32, form: Form) -> Value {
    let (radius, overlap) = match form {
        Form::Rounded(radius) => (radius, 0.0),
        Form::Filled | Form::Line(_) | Form::Swept(_) => (0.0, BAR_OVERLAP),
    };
    let centre = rect.mapped_property(|[x, y, width, height]| [x + width / 2.0, y + height / 2.0]);
    let size = rect.mapped_property(|[_, _, width, height]| [width + overlap + 2.0 * grow, height + 2.0 * grow]);
    json!({ "ty": "rc", "d": 1, "p": centre, "s": size, "r": fixed([radius + grow]) })
}

/// None with no outlines.
pub(super) fn group(mut outlines: Vec<Value>, paint: Value) -> Option<Value> {
    if outlines.is_empty() {
        return None;
    }
    // A paint applies to the shapes before it.
    outlines.push(paint);
    outlines.push(merged(json!({ "ty": "tr" }), identity_transform()));
    Some(json!({ "ty": "gr", "it": outlines }))
}

pub(super) fn identity_transform() -> Value {
    json!({
        "a": fixed([0.0; 2]),
        "p": fixed([0.0; 2]),
        "s": fixed([100.0; 2]),
        "r": fixed([0.0]),
        "o": fixed([100.0]),
    })
}

/// An object with the fields of another laid over its own.
pub(super) fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

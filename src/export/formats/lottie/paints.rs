//! Lottie's fills and strokes, in one colour or a gradient, and the warnings about looks that it cannot carry.

use serde_json::{Value, json};

use super::recording::PartTracks;
use super::track::{KeyTrack, list};
use crate::runtime::{Artwork, Fill, FillKind, Image};

pub(super) const TINTED_FILL: &str = "Lottie cannot tint a gradient, so it keeps its own colours";

type ArtworkTest = fn(&Artwork) -> bool;

/// Each warning, and whether an artwork needs it.
const LOST_LOOKS: [(&str, ArtworkTest); 5] = [
    (
        "Lottie cannot fill letters with an image, so they have its mean colour",
        |artwork| artwork.fills.iter().any(|fill| matches!(fill.kind, FillKind::Image(_))),
    ),
    (
        "Lottie draws a radial gradient as a circle, as wide as the ellipse",
        |artwork| artwork.fills.iter().any(|fill| fill.kind == FillKind::Radial),
    ),
    ("Lottie draws a glow fainter, as a plain blur", |artwork| {
        artwork.paints.iter().any(|paint| paint.glow.is_some())
    }),
    (
        "Lottie draws the plate of each line apart, with no join between them",
        |artwork| artwork.paints.iter().any(|paint| !paint.plates.is_empty()),
    ),
    (
        "Lottie players smooth every edge, so pixel art has grey pixels",
        |artwork| artwork.paints.iter().any(|paint| paint.pixel),
    ),
];

pub(super) fn lost_looks(artwork: &Artwork) -> impl Iterator<Item = &'static str> {
    let lost = LOST_LOOKS.into_iter().filter(|(_, is_lost)| is_lost(artwork));
    lost.map(|(warning, _)| warning)
}

pub(super) fn solid_fill(color: &KeyTrack<4>) -> Value {
    json!({ "ty": "fl", "c": opaque_color(color), "o": color_opacity(color), "r": 1 })
}

pub(super) fn fill_of(part: &PartTracks, artwork: &Artwork) -> Value {
    let mut fill = paint_of(part, artwork, ["fl", "gf"]);
    fill["r"] = 1.into();
    fill
}

/// With round joins and ends.
pub(super) fn stroke_of(part: &PartTracks, width: Value, artwork: &Artwork) -> Value {
    let mut stroke = paint_of(part, artwork, ["st", "gs"]);
    stroke["w"] = width;
    stroke["lc"] = 2.into();
    stroke["lj"] = 2.into();
    stroke["ml"] = 4.into();
    stroke
}

/// It has the first type in one colour, and the second as a gradient.
fn paint_of(part: &PartTracks, artwork: &Artwork, [solid, gradient]: [&str; 2]) -> Value {
    let opacity = color_opacity(&part.color);
    let Some(fill) = part.fill.map(|index| &artwork.fills[index as usize]) else {
        return json!({ "ty": solid, "c": opaque_color(&part.color), "o": opacity });
    };
    let shape = match fill.kind {
        FillKind::Linear(_) => 1,
        FillKind::Radial => 2,
        FillKind::Image(image) => {
            let color = list(mean_color(&artwork.images[image as usize]));
            return json!({ "ty": solid, "c": { "a": 0, "k": color }, "o": opacity });
        }
    };
    let no_highlight = json!({ "a": 0, "k": 0 });
    json!({
        "ty": gradient,
        "t": shape,
        "s": part.fill_ends.mapped_property(|[x, y, ..]| [x, y]),
        "e": part.fill_ends.mapped_property(|[.., x, y]| [x, y]),
        "g": { "p": fill.stops.len(), "k": { "a": 0, "k": stop_numbers(fill) } },
        "h": no_highlight,
        "a": no_highlight,
        "o": opacity,
    })
}

/// Each stop's place and colour, and then each one's place and alpha if some stop is not opaque.
fn stop_numbers(fill: &Fill) -> Vec<f64> {
    let mut numbers = Vec::new();
    for stop in &fill.stops {
        numbers.extend([stop.place, stop.color.red, stop.color.green, stop.color.blue]);
    }
    if fill.stops.iter().any(|stop| stop.color.alpha < 1.0) {
        numbers.extend(fill.stops.iter().flat_map(|stop| [stop.place, stop.color.alpha]));
    }
    numbers
        .into_iter()
        .map(|number| (f64::from(number) * 1e4).round() / 1e4)
        .collect()
}

/// Opaque. It is taken from about a thousand pixels, each weighed by its alpha.
fn mean_color(image: &Image) -> [f32; 4] {
    let (pixels, _) = image.rgba.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for [red, green, blue, alpha] in pixels.iter().step_by((pixels.len() / 1000) | 1) {
        for (sum, part) in sums.iter_mut().zip([red, green, blue, &u8::MAX]) {
            *sum += f32::from(*part) * f32::from(*alpha);
        }
    }
    let [red, green, blue, _] = sums.map(|sum| sum / sums[3].max(1.0));
    [red, green, blue, 1.0]
}

fn opaque_color(color: &KeyTrack<4>) -> Value {
    color.mapped_property(|[red, green, blue, _]| [red, green, blue, 1.0])
}

fn color_opacity(color: &KeyTrack<4>) -> Value {
    color.mapped_property(|[.., alpha]| [alpha * 100.0])
}

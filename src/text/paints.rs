//! From styles to paints: lengths in pixels, and each distinct fill stored once.

use std::collections::HashMap;
use std::sync::Arc;

use super::figures::Figures;
use super::images::ImageNeed;
use super::store::FontStore;
use crate::bake::{FillImage, ImageTally};
use crate::files::Assets;
use crate::project::{GradientKind, Length, Padding, ResolvedOutline, ResolvedPlate, ResolvedStyle, Stop, StyleFill};
use crate::runtime::{
    Color, Fill, FillKind, FillStop, Image, Insets, Paint, PaintExtrusion, PaintGlow, PaintOutline, PaintPlate,
    PaintShadow, Point, Problem, TextUnit,
};

/// A stretch of a gradient whose alpha changes is cut into this many, so that it fades as it does in CSS.
const FADE_STEPS: u32 = 16;
/// A highlighter reaches this many ems past its words from side to side, and has corners of this radius.
const HIGHLIGHT_REACH: f64 = 0.12;
const HIGHLIGHT_RADIUS: f64 = 0.16;

/// The images of fills, by their names in lower case.
pub(super) type FillImages = HashMap<String, Arc<Image>>;

pub(super) struct PaintMaker<'a> {
    /// Takes the fills, and their images.
    figures: &'a mut Figures,
    images: &'a FillImages,
    /// Multiplies every length.
    shrink: f32,
    /// The place of each fill in the artwork, by its serial form.
    known_fills: HashMap<Vec<u8>, u32>,
}

/// Reads the images of fills that may span a box of `size`. One that cannot be read gives a warning.
pub(super) fn load_fill_images(
    store: &FontStore,
    assets: &Assets,
    wanted: &[FillImage],
    size: Point,
    warnings: &mut Vec<Problem>,
) -> Result<FillImages, Problem> {
    let mut images = FillImages::new();
    let mut tally = ImageTally::default();
    for FillImage { name, path } in wanted {
        let loaded = store.image(assets, path, ImageNeed::of_height(size.x.max(size.y) / 2.0));
        warnings.extend(loaded.warning);
        if let Some(image) = loaded.image {
            tally.add(&image, || format!("the image {}", path.display()))?;
            images.insert(name.to_lowercase(), image);
        }
    }
    Ok(images)
}

impl<'a> PaintMaker<'a> {
    pub fn new(figures: &'a mut Figures, images: &'a FillImages, shrink: f32) -> Self {
        Self {
            figures,
            images,
            shrink,
            known_fills: HashMap::new(),
        }
    }

    /// Without its bars, which need a font. `whole` is the style of the whole text.
    pub fn paint_of(&mut self, style: &ResolvedStyle, whole: &ResolvedStyle) -> Paint {
        let em = style.size;
        let shrink = self.shrink;
        let (mut color, fill) = self.coloring(style.color, &style.fill);
        if style.color_over_fill.alpha > 0.0 {
            color = style.color_over_fill;
        }
        let mut outlines: Vec<_> = style
            .all_outlines()
            .iter()
            .filter_map(|own| self.outline_of(own, em))
            .collect();
        let mut shadows = style.all_shadows().iter().map(|shadow| PaintShadow {
            offset: Length::point_at(shadow.offset, em) * shrink,
            color: shadow.color,
            blur: shadow.blur.at(em) * shrink,
        });
        let extrusion = style.extrude.as_ref().map(|side| {
            let (color, fill) = self.coloring(side.color, &side.fill);
            let offset = Length::point_at(side.offset, em) * shrink;
            PaintExtrusion { offset, color, fill }
        });
        // A larger word must not cut the plate of its line in three.
        let plate_em = if style.plate == whole.plate { whole.size } else { em };
        let own_plate = style.plate.as_ref().map(|plate| self.plate_of(plate, plate_em));
        let highlight = style
            .highlight
            .map(|color| self.plate_of(&highlighter(color), whole.size));
        Paint {
            color,
            fill,
            outline: (!outlines.is_empty()).then(|| outlines.remove(0)),
            outer_outlines: outlines,
            shadow: shadows.next().unwrap_or_default(),
            lower_shadows: shadows.collect(),
            glow: style.glow.map(|glow| PaintGlow {
                radius: glow.radius.at(em) * shrink,
                color: glow.color,
                strength: glow.strength,
            }),
            extrusion: extrusion.filter(|side| side.offset != Point::ZERO && is_seen(side.color, side.fill)),
            plates: own_plate.into_iter().chain(highlight).collect(),
            bars: Vec::new(),
            pixel: style.pixel,
        }
    }

    /// None for one that is transparent.
    fn outline_of(&mut self, outline: &ResolvedOutline, em: f32) -> Option<PaintOutline> {
        let (color, fill) = self.coloring(outline.color, &outline.fill);
        let width = outline.width.at(em) * self.shrink;
        is_seen(color, fill).then_some(PaintOutline { width, color, fill })
    }

    fn plate_of(&mut self, plate: &ResolvedPlate, em: f32) -> PaintPlate {
        let (color, fill) = self.coloring(plate.color, &plate.fill);
        let padding = plate.padding.at(em);
        PaintPlate {
            unit: plate.unit,
            color,
            fill,
            padding: Insets {
                top: padding.top * self.shrink,
                right: padding.right * self.shrink,
                bottom: padding.bottom * self.shrink,
                left: padding.left * self.shrink,
            },
            radius: plate.radius.at(em) * self.shrink,
            outline: plate.outline.as_ref().and_then(|outline| self.outline_of(outline, em)),
        }
    }

    /// A fill with nothing over it, or else the colour. That also stands in for an image that is missing.
    fn coloring(&mut self, color: Color, fill: &Option<StyleFill>) -> (Color, Option<u32>) {
        match fill.as_ref().and_then(|fill| self.fill_of(fill)) {
            Some(index) => (Color::TRANSPARENT, Some(index)),
            None => (color, None),
        }
    }

    fn fill_of(&mut self, StyleFill(written): &StyleFill) -> Option<u32> {
        let kind = match (&written.image, written.kind) {
            (Some(name), _) => FillKind::Image(self.figures.image_index(self.images.get(&name.to_lowercase())?)),
            (None, GradientKind::Linear) => FillKind::Linear(written.angle as f32),
            (None, GradientKind::Radial) => FillKind::Radial,
        };
        let fill = Fill {
            kind,
            span: written.span,
            stops: even_stops(&written.stops.0),
        };
        let content = postcard::to_stdvec(&fill).expect("a fill has lists of known length");
        let fills = &mut self.figures.artwork.fills;
        Some(*self.known_fills.entry(content).or_insert_with(|| {
            fills.push(fill);
            fills.len() as u32 - 1
        }))
    }
}

fn is_seen(color: Color, fill: Option<u32>) -> bool {
    color.alpha > 0.0 || fill.is_some()
}

fn highlighter(color: Color) -> ResolvedPlate {
    let reach = Length::Ems(HIGHLIGHT_REACH);
    ResolvedPlate {
        unit: TextUnit::Line,
        color,
        padding: Padding {
            left: reach,
            right: reach,
            ..Padding::default()
        },
        radius: Length::Ems(HIGHLIGHT_RADIUS),
        ..ResolvedPlate::default()
    }
}

/// CSS weighs each colour by its alpha, so that a fade to transparent does not pass through grey. Players mix each part
/// evenly, so such a stretch gets stops in between.
fn even_stops(written: &[Stop]) -> Vec<FillStop> {
    let stop = |place: f64, color: Color| FillStop {
        place: place as f32,
        color,
    };
    let mut stops = Vec::from_iter(written.first().map(|first| stop(first.place, first.color)));
    for pair in written.windows(2) {
        let [from, to] = [pair[0], pair[1]];
        if from.color.alpha != to.color.alpha {
            for step in 0..=FADE_STEPS {
                let share = f64::from(step) / f64::from(FADE_STEPS);
                let place = (from.place + (to.place - from.place) * share).min(to.place);
                stops.push(stop(place, weighed_mix(from.color, to.color, share as f32)));
            }
        }
        stops.push(stop(to.place, to.color));
    }
    stops
}

/// One of the two is not transparent. Where the mix is, it has that one's hue.
fn weighed_mix(from: Color, to: Color, share: f32) -> Color {
    let alpha = (from.alpha * (1.0 - share) + to.alpha * share).min(1.0);
    let weight = if alpha > 0.0 {
        (to.alpha * share / alpha).min(1.0)
    } else {
        1.0 - share
    };
    let mixed = from.tinted(Color { alpha: weight, ..to });
    Color::from(Color { alpha, ..mixed }.to_array().map(|part| part.clamp(0.0, 1.0)))
}

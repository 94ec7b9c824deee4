//! A face at one weight and slant: its metrics, its shaper and the drawings of its glyphs.

use std::sync::Arc;

use cosmic_text::fontdb::Style;
use cosmic_text::harfrust::{
    self, Direction, Feature, GlyphBuffer, Language, ShapePlan, ShaperData, ShaperInstance, UnicodeBuffer,
};
use cosmic_text::skrifa::instance::{Location, Size};
use cosmic_text::skrifa::metrics::Decoration;
use cosmic_text::skrifa::{Axis, FontRef, GlyphId, MetadataProvider, Tag};
use foldhash::{HashMap, HashMapExt};

use super::color_glyph::{self, ColorDrawer};
use super::drawing::Drawing;
use super::faces::{Face, FaceStyle, WEIGHT_AXIS};
use super::outline::GlyphOutline;
use super::weighted::{DENSE_LETTER, DENSE_THICKENING, STATIC_WEIGHTS, THICKENING, WeightedGlyph};
use crate::project::{Axes, FontFeature, FontTag};
use crate::runtime::{Bar, Color, Path};

/// The tangent of 14 degrees, as in browsers.
const SLANT: f32 = 0.25;
/// How far a made-up bold grows on each side, in ems.
const BOLDNESS: f32 = 0.018;
/// From this weight up, a face that is lighter is made bold.
const LEAST_BOLD: u16 = 600;

pub(super) struct Font {
    pub face: Arc<Face>,
    pub asked_for: FaceStyle,
    /// The values that a style has given its axes.
    axes: Axes,
    pub metrics: Metrics,
    pub has_color: bool,
    /// The values of its axes, of which a later one overrules an earlier.
    settings: Vec<(Tag, f32)>,
    location: Location,
    fake_bold: bool,
    fake_italic: bool,
    /// None for a face that cannot be read.
    shaping: Option<ShapingTables>,
    plans: HashMap<PlanKey, ShapePlan>,
    drawings: HashMap<DrawingKey, GlyphDrawings>,
    /// By glyph and added weight.
    weighted: HashMap<(u32, i16), WeightedGlyph>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DrawingKey {
    glyph: u32,
    /// Pixels in an em, for a colour font.
    resolution: Option<u32>,
    /// For a glyph whose drawings hold the text's colour.
    text_color: Option<[u8; 4]>,
}

#[derive(Default)]
pub(super) struct GlyphDrawings {
    pub drawings: Vec<Drawing>,
    /// Whether the font has colours for the glyph that these lack.
    pub lack_colors: bool,
    hold_text_color: bool,
}

struct ShapingTables {
    data: ShaperData,
    instance: ShaperInstance,
}

#[derive(PartialEq, Eq, Hash)]
struct PlanKey {
    direction: Direction,
    script: harfrust::Script,
    language: Option<Language>,
    ligatures: Ligatures,
    features: Vec<FontFeature>,
}

pub(super) struct Hyphen {
    pub id: u32,
    /// In font units.
    pub advance: f32,
}

/// In ems, with y down from the baseline.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    /// One font unit.
    pub unit: f32,
    pub ascent: f32,
    pub descent: f32,
    pub underline: Bar,
    pub strike: Bar,
}

/// Which of a font's optional ligatures are used. Required ones always are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Ligatures {
    All,
    /// Contextual alternates stay, since script fonts join their letters with them.
    NoStandard,
    None,
}

impl Ligatures {
    fn features(self) -> Vec<Feature> {
        let off: &[&[u8; 4]] = match self {
            Self::All => &[],
            Self::NoStandard => &[b"liga", b"clig"],
            Self::None => &[b"liga", b"clig", b"calt"],
        };
        off.iter().map(|tag| Feature::new(Tag::new(tag), 0, ..)).collect()
    }
}

impl Metrics {
    /// For a font that does not say.
    const USUAL: Self = Self {
        unit: 1.0 / 16.0,
        ascent: 0.8,
        descent: 0.2,
        underline: Bar {
            top: 0.1,
            thickness: 0.06,
        },
        strike: Bar {
            top: -0.3,
            thickness: 0.06,
        },
    };

    fn of(font: &FontRef<'_>, location: &Location) -> Self {
        let own = font.metrics(Size::unscaled(), location);
        let unit = 1.0 / f32::from(own.units_per_em.max(16));
        let bar = |decoration: Option<Decoration>| {
            let decoration = decoration.filter(|decoration| decoration.thickness > 0.0)?;
            Some(Bar {
                top: -decoration.offset * unit,
                thickness: decoration.thickness * unit,
            })
        };
        let mut metrics = Self {
            unit,
            underline: bar(own.underline).unwrap_or(Self::USUAL.underline),
            strike: bar(own.strikeout).unwrap_or(Self::USUAL.strike),
            ..Self::USUAL
        };
        if own.ascent > 0.0 {
            metrics.ascent = own.ascent * unit;
            metrics.descent = own.descent.abs() * unit;
        }
        metrics
    }
}

/// The axis that slants a variable font, and the value to give it.
fn slant_setting(font: &FontRef<'_>) -> Option<(Tag, f32)> {
    let settings = [(Tag::new(b"ital"), 1.0), (Tag::new(b"slnt"), -14.0)];
    settings
        .into_iter()
        .find(|(tag, _)| font.axes().get_by_tag(*tag).is_some())
}

impl Font {
    pub fn new(face: Arc<Face>, style: FaceStyle, axes: Axes) -> Self {
        let font = face.font();
        let needs_slant = style.italic && face.info.style == Style::Normal;
        let slant = if needs_slant {
            font.as_ref().and_then(slant_setting)
        } else {
            None
        };
        let settings: Vec<(Tag, f32)> = face
            .instance
            .iter()
            .copied()
            .chain([(WEIGHT_AXIS, face.weight_near(style.weight))])
            .chain(slant)
            .chain(axes.0.iter().map(|(tag, value)| (Tag::new(&tag.0), *value as f32)))
            .collect();
        let location = font
            .as_ref()
            .map(|font| font.axes().location(settings.iter().copied()))
            .unwrap_or_default();
        let tables = |font: &FontRef<'_>| ShapingTables {
            data: ShaperData::new(font),
            instance: ShaperInstance::from_coords(font, location.coords().iter().copied()),
        };
        let is_too_light = style.weight >= LEAST_BOLD && face.weight_near(style.weight) < f32::from(LEAST_BOLD);
        Self {
            asked_for: style,
            metrics: font
                .as_ref()
                .map_or(Metrics::USUAL, |font| Metrics::of(font, &location)),
            has_color: face.has_color(),
            fake_bold: is_too_light && axes.get(FontTag::WEIGHT).is_none(),
            fake_italic: needs_slant && slant.is_none(),
            shaping: font.as_ref().map(tables),
            settings,
            location,
            weighted: HashMap::new(),
            plans: HashMap::new(),
            drawings: HashMap::new(),
            face,
            axes,
        }
    }

    pub fn is(&self, face: &Arc<Face>, style: FaceStyle, axes: &Axes) -> bool {
        Arc::ptr_eq(&self.face, face) && self.asked_for == style && self.axes == *axes
    }

    /// Shapes a buffer whose direction and script are set. The result is in font units.
    pub fn shape(&mut self, buffer: UnicodeBuffer, ligatures: Ligatures, asked: &[FontFeature]) -> Option<GlyphBuffer> {
        let tables = self.shaping.as_ref()?;
        let font = self.face.font()?;
        let shaper = tables.data.shaper(&font).instance(Some(&tables.instance)).build();
        let mut features = ligatures.features();
        features.extend(
            asked
                .iter()
                .map(|feature| Feature::new(Tag::new(&feature.tag.0), feature.value.into(), ..)),
        );
        let key = PlanKey {
            direction: buffer.direction(),
            script: buffer.script(),
            language: buffer.language(),
            ligatures,
            features: asked.to_vec(),
        };
        let plan = self.plans.entry(key).or_insert_with_key(|key| {
            ShapePlan::new(
                &shaper,
                key.direction,
                Some(key.script),
                key.language.as_ref(),
                &features,
            )
        });
        Some(shaper.shape_with_plan(plan, buffer, &features))
    }

    pub fn hyphen(&self) -> Option<Hyphen> {
        let font = self.face.font()?;
        let glyph = font.charmap().map('-')?;
        let advance = font
            .glyph_metrics(Size::unscaled(), &self.location)
            .advance_width(glyph)?;
        (advance > 0.0).then_some(Hyphen {
            id: glyph.to_u32(),
            advance,
        })
    }

    /// What a glyph is drawn with, when an em is `size` pixels.
    pub fn drawings(&mut self, glyph: u32, size: f32, text_color: Color) -> &GlyphDrawings {
        // Room to zoom in, for the glyphs that must be kept as pixels.
        let resolution = self
            .has_color
            .then(|| ((3.0 * size) as u32).clamp(128, 1024).next_power_of_two());
        let for_any_color = DrawingKey {
            glyph,
            resolution,
            text_color: None,
        };
        let for_this_color = DrawingKey {
            text_color: Some(text_color.to_rgba8()),
            ..for_any_color
        };
        let known = [for_any_color, for_this_color]
            .into_iter()
            .find(|key| self.drawings.contains_key(key));
        if let Some(key) = known {
            return &self.drawings[&key];
        }
        let drawn = self.draw(
            GlyphId::new(glyph),
            resolution,
            Color::from_rgba8(text_color.to_rgba8()),
        );
        let key = if drawn.hold_text_color {
            for_this_color
        } else {
            for_any_color
        };
        self.drawings.entry(key).or_insert(drawn)
    }

    /// With any made-up bold and slant, and with stems that are `thickening` ems further out on each side.
    fn path_of(&self, mut outline: GlyphOutline, thickening: f32) -> Option<Arc<Path>> {
        let unit = self.metrics.unit;
        if self.fake_bold {
            outline.embolden(BOLDNESS / unit);
        }
        if thickening != 0.0 {
            outline.thicken(thickening / unit);
        }
        let slant = if self.fake_italic { SLANT } else { 0.0 };
        outline.to_path(tiny_skia::Transform::from_row(unit, 0.0, slant * unit, -unit, 0.0, 0.0))
    }

    /// Its weight axis, and its own value on that.
    fn weight_axis(&self) -> Option<(Axis, f32)> {
        let axis = self.face.axis(FontTag::WEIGHT)?;
        let (_, asked) = self.settings.iter().rfind(|(tag, _)| *tag == WEIGHT_AXIS)?;
        let own = asked.max(axis.min_value()).min(axis.max_value());
        Some((axis, own))
    }

    /// The added weights at which its glyphs stop changing, or change their pace.
    pub fn weight_stops(&self) -> impl Iterator<Item = i16> + use<> {
        let stops = match self.weight_axis() {
            Some((axis, own)) => {
                [axis.min_value(), axis.default_value(), axis.max_value()].map(|stop| (stop - own).round() as i16)
            }
            None => [*STATIC_WEIGHTS.start(), 0, self.most_thickening()],
        };
        stops.into_iter()
    }

    /// A static face that is heavy already can take less.
    fn most_thickening(&self) -> i16 {
        let own = if self.fake_bold {
            700
        } else {
            self.face.info.weight.0.min(900) as i16
        };
        (1000 - own).min(*STATIC_WEIGHTS.end())
    }

    /// A glyph with `added` more on the weight axis, or thickened by as much if there is none.
    pub fn weighted(&mut self, glyph: u32, added: i16) -> WeightedGlyph {
        if let Some(known) = self.weighted.get(&(glyph, added)) {
            return known.clone();
        }
        let weighted = self.draw_weighted(GlyphId::new(glyph), added).unwrap_or_default();
        self.weighted.insert((glyph, added), weighted.clone());
        weighted
    }

    fn draw_weighted(&self, glyph: GlyphId, added: i16) -> Option<WeightedGlyph> {
        let font = self.face.font()?;
        let advance_at = |location: &Location| {
            let advance = font.glyph_metrics(Size::unscaled(), location).advance_width(glyph);
            advance.unwrap_or(0.0) * self.metrics.unit
        };
        let Some((_, own)) = self.weight_axis() else {
            let is_dense = font.charmap().map(DENSE_LETTER).is_some();
            let rate = if is_dense { DENSE_THICKENING } else { THICKENING };
            let thickening = f32::from(added.clamp(*STATIC_WEIGHTS.start(), self.most_thickening())) * rate;
            let path = self.path_of(GlyphOutline::of_glyph(&font, glyph, &self.location), thickening);
            let is_space_or_mark = path.is_none() || advance_at(&self.location) == 0.0;
            return Some(WeightedGlyph {
                path,
                growth: if is_space_or_mark { 0.0 } else { 2.0 * thickening },
                drift: 0.0,
            });
        };
        let settings = self
            .settings
            .iter()
            .copied()
            .chain([(WEIGHT_AXIS, own + f32::from(added))]);
        let location = font.axes().location(settings);
        let growth = advance_at(&location) - advance_at(&self.location);
        Some(WeightedGlyph {
            path: self.path_of(GlyphOutline::of_glyph(&font, glyph, &location), 0.0),
            growth,
            drift: growth / 2.0,
        })
    }

    fn draw(&self, glyph: GlyphId, resolution: Option<u32>, text_color: Color) -> GlyphDrawings {
        let Some(font) = self.face.font() else {
            return GlyphDrawings::default();
        };
        let unit = self.metrics.unit;
        let drawer = resolution.map(|resolution| ColorDrawer {
            font: &font,
            location: &self.location,
            unit,
            resolution,
            text_color,
        });
        if let Some(colored) = drawer.and_then(|drawer| drawer.draw(glyph)) {
            return GlyphDrawings {
                drawings: colored.drawings,
                lack_colors: false,
                hold_text_color: colored.hold_text_color,
            };
        }
        let path = self.path_of(GlyphOutline::of_glyph(&font, glyph, &self.location), 0.0);
        GlyphDrawings {
            drawings: Vec::from_iter(path.map(|path| Drawing::of_path(path, None))),
            lack_colors: color_glyph::has_colors(&font, glyph),
            hold_text_color: false,
        }
    }
}

//! The table of style fields. A field that a style does not set comes from the level around it.

use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::fill::StyleFill;
use super::font_settings::{Axes, Features};
use super::form::{Control, NumberUnit};
use super::inherited::inherited_record;
use super::layers::Layers;
use super::length::Length;
use super::reader::{GLYPHS_A_SECOND, Reader, object_of};
use super::style_parts::{
    Extrude, Glow, Outline, Plate, ResolvedExtrude, ResolvedGlow, ResolvedOutline, ResolvedPlate, ResolvedShadow,
    SIDES, Shadow, first_fill, make_room_for_color, roomy_plate, visible_shadow,
};
use super::style_path::StylePath;
use super::style_values::{
    Align, Case, LONGEST_SIDE, Overflow, Padding, TextDirection, VerticalAlign, Weight, WordBreak,
};
use crate::files::JsonLayout;
use crate::runtime::{Choice, Color, FieldPath, Problem};

/// The family of the bundled font.
pub(crate) const DEFAULT_FAMILY: &str = "Inter";

// Fingerprints depend on the order and the resolved types of the version 1 rows. A new row says `since 2`.
inherited_record! {
    /// How text looks.
    struct Style => ResolvedStyle {
        /// A family name; the bundled Inter if not given.
        font: String => Option<String> = None,
            form("Font", Main, Control::Font), first DEFAULT_FAMILY.to_owned();
        /// In pixels, or in ems of the size around it.
        size: Length => f32 = 64.0, in 0.01..=LONGEST_SIDE, form("Size", Main, Control::Length);
        /// 400 is regular and 700 bold.
        weight: Weight => u16 = 400, in 1.0..=1000.0,
            form("Weight", Main, Control::Weight);
        /// Slanted letters.
        italic: bool => bool = false,
            form("Italic", Main, Control::Switch, after "Colour");
        /// The colour of the letters.
        color: Color => Color = Color::WHITE,
            form("Colour", Main, Control::Color);
        /// Where lines sit from side to side.
        align: Align => Align = Align::Center,
            form("Align", Paragraph, Control::Choice(Align::NAMES));
        /// Where the text sits from top to bottom.
        valign: VerticalAlign => VerticalAlign = VerticalAlign::Middle,
            form("Vertical align", Paragraph, Control::Choice(VerticalAlign::NAMES));
        /// Room kept clear at the canvas's edges: one length, [x, y] or [top, right, bottom, left].
        padding: Padding<Length> => Padding<Length> = Padding::default(), in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Padding", Paragraph, SIDES);
        /// Whether lines break at the canvas's width less padding.
        wrap: bool => bool = true,
            form("Wrap", Paragraph, Control::Switch);
        /// A factor of `size`.
        line_height: f64 => f32 = 1.2, in 0.0..=100.0,
            form("Line height", Letters, Control::Number(NumberUnit::Factor), after "Letter spacing");
        /// Room added after each letter.
        letter_spacing: Length => Length = Length::ZERO, in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Letter spacing", Letters, Control::Length);
        /// A line around each letter.
        outline: Outline => Option<ResolvedOutline> = None,
            form("Outline", OutlineAndShadow, Control::Parts), first Outline::default();
        /// A shadow under each letter.
        shadow: Shadow => Option<ResolvedShadow> = None,
            form("Shadow", OutlineAndShadow, Control::Parts), first visible_shadow();
        /// One of the looks, or of the project's styles, under this style's own fields.
        look: String => Option<String> = None, since 2, form("Look", Main, Control::Look, after "Weight"),
            first String::new();
        /// A gradient or an image, in place of `color`.
        fill: StyleFill => Option<StyleFill> = None, since 2, form("Fill", Main, Control::Fill, after "Look"),
            first first_fill();
        /// Several outlines, innermost first, in place of `outline`. Each width is measured from the letter.
        outlines: Layers<Outline> => Vec<ResolvedOutline> = Vec::new(), since 2,
            form("Outlines", OutlineAndShadow, Control::List("outline"), after "Outline");
        /// Several shadows, top first, in place of `shadow`.
        shadows: Layers<Shadow> => Vec<ResolvedShadow> = Vec::new(), since 2,
            form("Shadows", OutlineAndShadow, Control::List("shadow"));
        /// Light around each letter.
        glow: Glow => Option<ResolvedGlow> = None, since 2, form("Glow", GlowAndDepth, Control::Parts),
            first Glow::default();
        /// The solid side of a block letter, or a long shadow.
        extrude: Extrude => Option<ResolvedExtrude> = None, since 2, form("Solid side", GlowAndDepth, Control::Parts),
            first Extrude::default();
        /// A box behind each word or line, or behind the whole text.
        plate: Plate => Option<ResolvedPlate> = None, since 2, form("Plate", Plate, Control::Parts), first roomy_plate();
        /// For pixel art: letters land on whole pixels, edges are not smoothed, and images scale by nearest neighbour.
        pixel: bool => bool = false, since 2, form("Pixel art", GlowAndDepth, Control::Switch);
        /// A line under the text.
        underline: bool => bool = false,
            form("Underline", Letters, Control::Switch);
        /// A line through the text.
        strike: bool => bool = false,
            form("Strike", Letters, Control::Switch);
        /// The base direction. With `auto`, the language or each paragraph's first strong letter decides.
        direction: TextDirection => TextDirection = TextDirection::Auto,
            form("Direction", Paragraph, Control::Choice(TextDirection::NAMES), after "Overflow");
        /// Draws the text in upper or lower case.
        case: Case => Case = Case::AsWritten,
            form("Case", Letters, Control::Choice(Case::NAMES));
        /// What happens to text that does not fit the canvas.
        overflow: Overflow => Overflow = Overflow::Visible,
            form("Overflow", Paragraph, Control::Choice(Overflow::NAMES));
        /// Values for a variable font's axes, such as { "wdth": 80 }.
        axes: Axes => Axes = Axes::default(), since 2,
            form("Axes", Letters, Control::Axes);
        /// OpenType features, such as ["tnum", "ss01"]. "-kern" switches one off, and "salt=2" chooses an alternate.
        features: Features => Features = Features::default(), since 2,
            form("Features", Letters, Control::Features);
        /// With `keep_all`, Korean, Chinese and Japanese lines break only at spaces and punctuation.
        word_break: WordBreak => WordBreak = WordBreak::Normal, since 2,
            form("Word break", Paragraph, Control::Choice(WordBreak::NAMES), after "Wrap");
        /// Sets the text along { "arc": degrees }, where 360 is a ring, or { "d": "an SVG path" }. Items do not inherit it.
        path: StylePath => StylePath = StylePath::None, since 2,
            form("Path", Paragraph, Control::Path);
    }
    unwritten {
        /// What a `<color>` tag lays over a fill.
        color_over_fill: Color;
        /// The colour of a `<plate>` tag.
        highlight: Option<Color>;
    }
    making_room make_room
}

/// A list and its single form are one slot, as a colour and a fill are. A single one builds on the list's first.
fn make_room(inherited: &mut ResolvedStyle, own: &Style) {
    make_room_for_color(&mut inherited.fill, own.color);
    if own.color.is_some() || own.fill.is_some() {
        inherited.color_over_fill = Color::TRANSPARENT;
    }
    if own.outlines.is_some() {
        inherited.outline = None;
    } else if own.outline.is_some() && !inherited.outlines.is_empty() {
        inherited.outline = inherited.outlines.drain(..).next();
    }
    if own.shadows.is_some() {
        inherited.shadow = None;
    } else if own.shadow.is_some() && !inherited.shadows.is_empty() {
        inherited.shadow = inherited.shadows.drain(..).next();
    }
}

impl Style {
    /// Every fill that it writes, each with the way to it from the style.
    pub fn fills_mut(&mut self) -> Vec<(FieldPath, &mut StyleFill)> {
        let mut slots = vec![(FieldPath::default(), &mut self.fill)];
        slots.extend(
            self.outline
                .as_mut()
                .map(|outline| (FieldPath::of("outline"), &mut outline.fill)),
        );
        for (index, outline) in self.outlines.iter_mut().flat_map(|layers| &mut layers.0).enumerate() {
            slots.push((FieldPath::of("outlines").item(index), &mut outline.fill));
        }
        slots.extend(
            self.extrude
                .as_mut()
                .map(|side| (FieldPath::of("extrude"), &mut side.fill)),
        );
        if let Some(plate) = &mut self.plate {
            let path = FieldPath::of("plate");
            slots.extend(
                plate
                    .outline
                    .as_mut()
                    .map(|outline| (path.clone().field("outline"), &mut outline.fill)),
            );
            slots.push((path, &mut plate.fill));
        }
        let fills = slots.into_iter();
        fills
            .filter_map(|(path, slot)| Some((path.field("fill"), slot.as_mut()?)))
            .collect()
    }
}

impl ResolvedStyle {
    /// Innermost first.
    pub fn all_outlines(&self) -> &[ResolvedOutline] {
        if self.outlines.is_empty() {
            self.outline.as_slice()
        } else {
            &self.outlines
        }
    }

    /// Top first.
    pub fn all_shadows(&self) -> &[ResolvedShadow] {
        if self.shadows.is_empty() {
            self.shadow.as_slice()
        } else {
            &self.shadows
        }
    }

    /// In pixels.
    pub fn spacing(&self) -> f32 {
        self.letter_spacing.at(self.size)
    }

    /// Every fill that it draws with.
    pub fn fills(&self) -> impl Iterator<Item = &StyleFill> {
        let of_plate = self.plate.iter().flat_map(|plate| &plate.outline);
        let outlines = self.all_outlines().iter().chain(of_plate);
        let of_outlines = outlines.flat_map(|outline| &outline.fill);
        let of_side = self.extrude.iter().flat_map(|side| &side.fill);
        let of_plate = self.plate.iter().flat_map(|plate| &plate.fill);
        self.fill.iter().chain(of_outlines).chain(of_side).chain(of_plate)
    }
}

/// What changes for one language: any style field, and the reveal's rate.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Locale {
    pub style: Style,
    pub cps: Option<f64>,
}

impl Field for Locale {
    fn read(value: &Value, reader: &mut Reader) -> Result<Self, Problem> {
        let is_rate = |name: &str| name.eq_ignore_ascii_case("cps");
        let mut fields = object_of(value)?.clone();
        let mut cps = None;
        if let Some((_, rate)) = fields.iter().find(|(name, _)| is_rate(name)) {
            reader.range = GLYPHS_A_SECOND;
            cps = Some(reader.in_field("cps", |reader| f64::read(rate, reader))?);
        }
        fields.retain(|name, _| !is_rate(name));
        let style = Style::read(&Value::Object(fields), reader)?;
        Ok(Self { style, cps })
    }

    fn write(&self) -> Value {
        let mut fields = self.style.write();
        if let Some(cps) = self.cps {
            fields["cps"] = cps.write();
        }
        fields
    }

    fn schema(builder: &mut SchemaBuilder) -> Value {
        builder.range = GLYPHS_A_SECOND;
        let cps = f64::schema(builder);
        json!({ "allOf": [Style::schema(builder), { "properties": { "cps": cps } }] })
    }

    fn layout() -> JsonLayout {
        Style::layout()
    }

    fn version(&self) -> u32 {
        self.style.version()
    }
}

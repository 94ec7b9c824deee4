//! The table of style fields. A field that a style does not set comes from the level around it.

use serde_json::{Value, json};

use super::field::{Field, SchemaBuilder};
use super::font_settings::{Axes, Features};
use super::form::{Control, NumberUnit};
use super::inherited::inherited_record;
use super::reader::{GLYPHS_A_SECOND, Reader, object_of};
use super::style_path::StylePath;
use super::style_values::{
    Align, Case, LONGEST_SIDE, Overflow, Padding, TextDirection, VerticalAlign, Weight, WordBreak,
};
use crate::files::JsonLayout;
use crate::runtime::{Choice, Color, Insets, Point, Problem};

/// The family of the bundled font.
pub(crate) const DEFAULT_FAMILY: &str = "Inter";

const PIXELS: Control = Control::Number(NumberUnit::Pixels);

// Fingerprints depend on the order and the resolved types of the version 1 rows. A new row says `since 2`.
inherited_record! {
    /// How text looks.
    struct Style => ResolvedStyle {
        /// A family name; the bundled Inter if not given.
        font: String => Option<String> = None,
            form("Font", Main, Control::Font), first DEFAULT_FAMILY.to_owned();
        /// In pixels.
        size: f64 => f32 = 64.0, in 0.01..=LONGEST_SIDE,
            form("Size", Main, PIXELS);
        /// 400 is regular and 700 bold.
        weight: Weight => u16 = 400, in 1.0..=1000.0,
            form("Weight", Main, Control::Weight);
        /// Slanted letters.
        italic: bool => bool = false,
            form("Italic", Main, Control::Switch, after "Color");
        /// The colour of the letters.
        color: Color => Color = Color::WHITE,
            form("Color", Main, Control::Color);
        /// Where lines sit from side to side.
        align: Align => Align = Align::Center,
            form("Align", Paragraph, Control::Choice(Align::NAMES));
        /// Where the text sits from top to bottom.
        valign: VerticalAlign => VerticalAlign = VerticalAlign::Middle,
            form("Vertical align", Paragraph, Control::Choice(VerticalAlign::NAMES));
        /// Pixels kept clear at the canvas's edges: one number, [x, y] or [top, right, bottom, left].
        padding: Padding => Insets = Insets::default(), in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Padding", Paragraph, Control::Numbers(NumberUnit::Pixels, &["top", "right", "bottom", "left"]));
        /// Whether lines break at the canvas's width less padding.
        wrap: bool => bool = true,
            form("Wrap", Paragraph, Control::Switch);
        /// A factor of `size`.
        line_height: f64 => f32 = 1.2, in 0.0..=100.0,
            form("Line height", Letters, Control::Number(NumberUnit::Factor), after "Letter spacing");
        /// Pixels added after each glyph.
        letter_spacing: f64 => f32 = 0.0, in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Letter spacing", Letters, PIXELS);
        /// A line around each letter.
        outline: Outline => Option<ResolvedOutline> = None,
            form("Outline", OutlineAndShadow, Control::Parts), first Outline::default();
        /// A shadow under each letter.
        shadow: Shadow => Option<ResolvedShadow> = None,
            form("Shadow", OutlineAndShadow, Control::Parts), first visible_shadow();
        /// A line under the text.
        underline: bool => bool = false,
            form("Underline", Letters, Control::Switch);
        /// A line through the text.
        strike: bool => bool = false,
            form("Strike", Letters, Control::Switch);
        /// The base direction. With `auto`, the locale or each paragraph's first strong letter decides.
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
}

inherited_record! {
    /// A line around each letter.
    struct Outline => #[derive(Copy)] ResolvedOutline {
        /// Pixels outside the letter.
        width: f64 => f32 = 2.0, in 0.0..=LONGEST_SIDE,
            form("Outline width", OutlineAndShadow, PIXELS);
        /// The colour of the line.
        color: Color => Color = Color::BLACK,
            form("Outline color", OutlineAndShadow, Control::Color);
    }
}

inherited_record! {
    /// A shadow under each letter.
    struct Shadow => #[derive(Copy)] ResolvedShadow {
        /// In pixels.
        offset: [f64; 2] => Point = Point::ZERO, in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Shadow offset", OutlineAndShadow, Control::Numbers(NumberUnit::Pixels, &["x", "y"]));
        /// The colour of the shadow.
        color: Color => Color = Color::new(0.0, 0.0, 0.0, 0.5),
            form("Shadow color", OutlineAndShadow, Control::Color, after "Shadow blur");
        /// The blur radius in pixels, as in CSS.
        blur: f64 => f32 = 0.0, in 0.0..=LONGEST_SIDE,
            form("Shadow blur", OutlineAndShadow, PIXELS);
    }
}

/// With no offset and no blur, a new shadow would hide behind its letters.
fn visible_shadow() -> Shadow {
    Shadow {
        offset: Some([0.0, 4.0]),
        blur: Some(8.0),
        ..Shadow::default()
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

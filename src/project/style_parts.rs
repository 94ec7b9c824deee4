//! The fields of a style that are records themselves: outlines, shadows, the glow, the side and the plate.

use super::fill::StyleFill;
use super::form::{Control, FormValue, NumberUnit};
use super::inherited::{Inheritable, inherited_record};
use super::length::Length;
use super::style_values::{LONGEST_SIDE, Padding};
use crate::runtime::{Choice, Color, TextUnit};

/// A radius costs no more for being large, so it may be far larger than a canvas.
const LARGEST_RADIUS: f64 = 1e6;

const OFFSET: Control = Control::Lengths(&["x", "y"]);
pub(super) const SIDES: Control = Control::Lengths(&["top", "right", "bottom", "left"]);

inherited_record! {
    /// A line around each letter.
    struct Outline => ResolvedOutline {
        /// How far it reaches outside the letter.
        width: Length => Length = Length::Pixels(2.0), in 0.0..=LONGEST_SIDE,
            form("Outline width", OutlineAndShadow, Control::Length);
        /// The colour of the line.
        color: Color => Color = Color::BLACK, form("Outline colour", OutlineAndShadow, Control::Color);
        /// A gradient or an image, in place of `color`.
        fill: StyleFill => Option<StyleFill> = None, since 2,
            form("Outline fill", OutlineAndShadow, Control::Fill), first first_fill();
    }
    making_room make_room_in_outline
}

inherited_record! {
    /// A shadow under each letter.
    struct Shadow => #[derive(Copy)] ResolvedShadow {
        /// From the letter to its shadow.
        offset: [Length; 2] => [Length; 2] = [Length::ZERO; 2], in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Shadow offset", OutlineAndShadow, OFFSET);
        /// The colour of the shadow.
        color: Color => Color = Color::new(0.0, 0.0, 0.0, 0.5),
            form("Shadow colour", OutlineAndShadow, Control::Color, after "Shadow blur");
        /// The blur radius, as in CSS.
        blur: Length => Length = Length::ZERO, in 0.0..=LONGEST_SIDE,
            form("Shadow blur", OutlineAndShadow, Control::Length);
    }
}

inherited_record! {
    /// Light around each letter.
    struct Glow => #[derive(Copy)] ResolvedGlow {
        /// About how far it reaches. It is twice the standard deviation, as a shadow's blur is.
        radius: Length => Length = Length::Ems(0.25), in 0.0..=LARGEST_RADIUS,
            form("Glow radius", GlowAndDepth, Control::Length);
        /// The colour of the light; that of the letters if not given.
        color: Color => Option<Color> = None, form("Glow colour", GlowAndDepth, Control::Color), first Color::WHITE;
        /// Multiplies its brightness.
        strength: f64 => f32 = 1.0, in 0.0..=100.0,
            form("Glow strength", GlowAndDepth, Control::Number(NumberUnit::Factor));
    }
}

inherited_record! {
    /// The solid side of a block letter, or a long shadow.
    struct Extrude => ResolvedExtrude {
        /// From the letter to its back. It turns with the letter.
        offset: [Length; 2] => [Length; 2] = [Length::Ems(0.06); 2], in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Side offset", GlowAndDepth, OFFSET);
        /// The colour of the side.
        color: Color => Color = Color::new(0.25, 0.25, 0.25, 1.0), form("Side colour", GlowAndDepth, Control::Color);
        /// A gradient or an image, in place of `color`.
        fill: StyleFill => Option<StyleFill> = None, form("Side fill", GlowAndDepth, Control::Fill), first first_fill();
    }
    making_room make_room_in_extrude
}

inherited_record! {
    /// A box behind the text.
    struct Plate => ResolvedPlate {
        /// What each box lies behind. The boxes of lines that touch join into one shape.
        unit: TextUnit => TextUnit = TextUnit::Line, form("Plate behind", Plate, Control::Choice(TextUnit::NAMES));
        /// The colour of the box.
        color: Color => Color = Color::new(0.0, 0.0, 0.0, 0.75), form("Plate colour", Plate, Control::Color);
        /// A gradient or an image over each box, in place of `color`.
        fill: StyleFill => Option<StyleFill> = None, form("Plate fill", Plate, Control::Fill), first first_fill();
        /// How far the box reaches past the letters' cells: one length, [x, y] or [top, right, bottom, left].
        padding: Padding<Length> => Padding<Length> = Padding::default(), in -LONGEST_SIDE..=LONGEST_SIDE,
            form("Plate padding", Plate, SIDES);
        /// Of its corners.
        radius: Length => Length = Length::ZERO, in 0.0..=LARGEST_RADIUS, form("Plate radius", Plate, Control::Length);
        /// A line around the box.
        outline: Outline => Option<ResolvedOutline> = None, form("Plate outline", Plate, Control::Parts),
            first Outline::default();
    }
    making_room make_room_in_plate
}

fn make_room_in_outline(inherited: &mut ResolvedOutline, own: &Outline) {
    make_room_for_color(&mut inherited.fill, own.color);
}

fn make_room_in_extrude(inherited: &mut ResolvedExtrude, own: &Extrude) {
    make_room_for_color(&mut inherited.fill, own.color);
}

fn make_room_in_plate(inherited: &mut ResolvedPlate, own: &Plate) {
    make_room_for_color(&mut inherited.fill, own.color);
}

/// A colour and a fill are one slot, in which the nearest level wins.
pub(super) fn make_room_for_color(inherited: &mut Option<StyleFill>, own: Option<Color>) {
    if own.is_some() {
        *inherited = None;
    }
}

pub(super) fn first_fill() -> StyleFill {
    StyleFill::between(
        Color::from_rgba8([255, 243, 176, 255]),
        Color::from_rgba8([199, 119, 0, 255]),
    )
}

/// With no offset and no blur, a new shadow would hide behind its letters.
pub(super) fn visible_shadow() -> Shadow {
    Shadow {
        offset: Some([Length::ZERO, Length::Pixels(4.0)]),
        blur: Some(Length::Pixels(8.0)),
        ..Shadow::default()
    }
}

/// A new plate leaves room around its letters.
pub(super) fn roomy_plate() -> Plate {
    Plate {
        padding: Padding::from_sides(&[Length::Ems(0.3), Length::Ems(0.08)]),
        radius: Some(Length::Ems(0.2)),
        ..Plate::default()
    }
}

impl Inheritable<Option<StyleFill>> for StyleFill {
    fn lay_over(&self, resolved: &mut Option<StyleFill>) {
        *resolved = Some(self.clone());
    }

    fn unchanged(resolved: &Option<StyleFill>) -> Option<Self> {
        resolved.clone()
    }

    fn to_form(&self, _: &Option<StyleFill>) -> FormValue {
        FormValue::Fill(self.clone())
    }

    fn from_form(value: &FormValue, old: Option<Self>) -> Option<Self> {
        let FormValue::Fill(fill) = value else { return old };
        Some(fill.clone())
    }
}

//! The table of channels: the numbers that an effect can change on a glyph.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::choice_index;

/// No value of a channel is larger than this, so none is infinite or NaN.
pub(super) const LARGEST_VALUE: f32 = 1e15;

const ANY: RangeInclusive<f32> = -LARGEST_VALUE..=LARGEST_VALUE;
const ZERO_TO_ONE: RangeInclusive<f32> = 0.0..=1.0;

macro_rules! channels {
    ($($variant:ident = $name:literal, $rest:literal, $range:expr, $unit:ident, $compose:ident;)*) => {
        /// One number of a glyph's state.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
        pub(crate) enum Channel {
            $($variant,)*
        }

        impl Channel {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const NAMES: &[&str] = &[$($name),*];
        }

        const TABLE: &[ChannelInfo] = &[
            $(ChannelInfo { rest: $rest, range: $range, unit: ChannelUnit::$unit, compose: Compose::$compose },)*
        ];
    };
}

// Each row is: the name, the value at rest, the range that evaluation keeps it in, its unit, and how it composes.
// Neighbours whose names agree up to the dot make one property. New rows go last: the first 21 are the fields of
// `GlyphState`, and their places are their numbers in version 1 files.
channels! {
    Opacity = "opacity", 1.0, ZERO_TO_ONE, Fraction, Multiply;
    LetterSpacing = "letter_spacing", 0.0, ANY, Pixels, Add;
    Rotation = "rotation", 0.0, ANY, Degrees, Add;
    TranslationX = "translation.x", 0.0, ANY, Pixels, Add;
    TranslationY = "translation.y", 0.0, ANY, Pixels, Add;
    ScaleX = "scale.x", 1.0, ANY, Factor, Multiply;
    ScaleY = "scale.y", 1.0, ANY, Factor, Multiply;
    ShearX = "shear.x", 0.0, ANY, Factor, Add;
    ShearY = "shear.y", 0.0, ANY, Factor, Add;
    PivotX = "pivot.x", 0.5, ANY, Fraction, Add;
    PivotY = "pivot.y", 0.5, ANY, Fraction, Add;
    ShadowOffsetX = "shadow_offset.x", 0.0, ANY, Pixels, Add;
    ShadowOffsetY = "shadow_offset.y", 0.0, ANY, Pixels, Add;
    ColorR = "color.r", 0.0, ZERO_TO_ONE, Fraction, WithAlpha;
    ColorG = "color.g", 0.0, ZERO_TO_ONE, Fraction, WithAlpha;
    ColorB = "color.b", 0.0, ZERO_TO_ONE, Fraction, WithAlpha;
    ColorA = "color.a", 0.0, ZERO_TO_ONE, Fraction, Over;
    ShadowColorR = "shadow_color.r", 0.0, ZERO_TO_ONE, Fraction, WithAlpha;
    ShadowColorG = "shadow_color.g", 0.0, ZERO_TO_ONE, Fraction, WithAlpha;
    ShadowColorB = "shadow_color.b", 0.0, ZERO_TO_ONE, Fraction, WithAlpha;
    ShadowColorA = "shadow_color.a", 0.0, ZERO_TO_ONE, Fraction, Over;
    Blur = "blur", 0.0, ANY, Pixels, Add;
    WipeFrom = "wipe.from", 0.0, ANY, Fraction, BandFrom;
    WipeTo = "wipe.to", 1.0, ANY, Fraction, BandTo;
    WipeAngle = "wipe.angle", 0.0, ANY, Degrees, BandAngle;
    WipeSoftness = "wipe.softness", 0.0, ANY, Fraction, BandSoftness;
    Glow = "glow", 0.0, ANY, Pixels, Add;
    OutlineScale = "outline_scale", 1.0, ANY, Factor, Multiply;
    FillOpacity = "fill_opacity", 1.0, ANY, Fraction, Multiply;
    PlateOpacity = "plate_opacity", 1.0, ANY, Fraction, Multiply;
    Trim = "trim", 1.0, ANY, Fraction, Multiply;
    SweepFrom = "sweep.from", 0.0, ANY, Fraction, BandFrom;
    SweepTo = "sweep.to", 1.0, ANY, Fraction, BandTo;
    SweepAngle = "sweep.angle", 0.0, ANY, Degrees, BandAngle;
    SweepSoftness = "sweep.softness", 0.0, ANY, Fraction, BandSoftness;
    SweepColorR = "sweep_color.r", 0.0, ANY, Fraction, WithAlpha;
    SweepColorG = "sweep_color.g", 0.0, ANY, Fraction, WithAlpha;
    SweepColorB = "sweep_color.b", 0.0, ANY, Fraction, WithAlpha;
    SweepColorA = "sweep_color.a", 0.0, ANY, Fraction, Over;
    Scramble = "scramble", 0.0, ANY, Fraction, Add;
    Weight = "weight", 0.0, ANY, FontWeight, Add;
    PathOffset = "path_offset", 0.0, ANY, Pixels, Add;
}

struct ChannelInfo {
    rest: f32,
    range: RangeInclusive<f32>,
    unit: ChannelUnit,
    compose: Compose,
}

/// What a channel's number measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ChannelUnit {
    Pixels,
    Degrees,
    /// A ratio, where 1 is the same size.
    Factor,
    /// A share of a whole.
    Fraction,
    /// As on a font's `wght` axis, where bold is 300 more than regular.
    FontWeight,
}

/// How an inner effect's value joins an outer one's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Compose {
    Multiply,
    /// Adds the distance from rest.
    Add,
    /// A colour's alpha. With the three channels before it, it is laid over the outer colour.
    Over,
    /// A colour's red, green or blue, which changes only with its alpha.
    WithAlpha,
    /// Where a band starts. The greater value stands. The band's three other channels follow it.
    BandFrom,
    /// Where a band ends. The lesser value stands.
    BandTo,
    /// That of the innermost effect whose band is not the whole.
    BandAngle,
    /// Likewise.
    BandSoftness,
}

impl Channel {
    pub const COUNT: usize = Self::ALL.len();
    /// How many channels `GlyphState` and version 1 files hold.
    pub const VERSION_1_COUNT: usize = 21;

    /// Matches in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        choice_index(Self::NAMES, name).map(|index| Self::ALL[index])
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }

    /// Its value where no effect changes it.
    #[inline(always)]
    pub fn rest(self) -> f32 {
        TABLE[self.index()].rest
    }

    #[inline(always)]
    pub fn range(self) -> RangeInclusive<f32> {
        TABLE[self.index()].range.clone()
    }

    pub fn unit(self) -> ChannelUnit {
        TABLE[self.index()].unit
    }

    #[inline(always)]
    pub fn compose(self) -> Compose {
        TABLE[self.index()].compose
    }

    /// Whether version 1 of the file formats knows it.
    pub fn is_in_version_1(self) -> bool {
        self.index() < Self::VERSION_1_COUNT
    }

    /// Whether an item as a whole lacks it, having no letters to space and no paint.
    pub fn is_for_letters(self) -> bool {
        self == Self::LetterSpacing
            || (Self::ShadowOffsetX..=Self::ShadowOffsetY).contains(&self)
            || (Self::ShadowColorR..=Self::ShadowColorA).contains(&self)
            || (Self::Glow..=Self::PathOffset).contains(&self)
    }

    /// The red, green, blue and alpha of the colour whose alpha this is.
    #[inline(always)]
    pub(super) fn color_parts(self) -> [Self; 4] {
        std::array::from_fn(|part| Self::ALL[self.index() - 3 + part])
    }

    /// The start, end, angle and softness of the band that this is one of.
    pub fn band_parts(self) -> Option<[Self; 4]> {
        let place = match self.compose() {
            Compose::BandFrom => 0,
            Compose::BandTo => 1,
            Compose::BandAngle => 2,
            Compose::BandSoftness => 3,
            Compose::Multiply | Compose::Add | Compose::Over | Compose::WithAlpha => return None,
        };
        Some(std::array::from_fn(|part| Self::ALL[self.index() - place + part]))
    }

    fn property_name(self) -> &'static str {
        let name = self.name();
        name.split_once('.').map_or(name, |(property, _)| property)
    }
}

/// Channels that belong together, such as a translation's x and y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Property {
    pub name: &'static str,
    pub channels: &'static [Channel],
}

impl Property {
    pub fn all() -> impl Iterator<Item = Self> {
        let groups = Channel::ALL.chunk_by(|a, b| a.property_name() == b.property_name());
        groups.map(|channels| Self {
            name: channels[0].property_name(),
            channels,
        })
    }

    /// Matches in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|property| choice_index(&[property.name], name).is_some())
    }

    /// Whether its channels are a red, green, blue and alpha.
    pub fn is_color(self) -> bool {
        self.channels.iter().any(|channel| channel.compose() == Compose::Over)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ChannelSet(u128);

const _: () = assert!(Channel::COUNT <= u128::BITS as usize, "widen ChannelSet");

impl ChannelSet {
    pub const EMPTY: Self = Self(0);

    #[inline(always)]
    pub fn insert(&mut self, channel: Channel) {
        self.0 |= 1 << channel.index();
    }

    #[inline(always)]
    pub fn contains(self, channel: Channel) -> bool {
        self.0 & (1 << channel.index()) != 0
    }

    /// In the table's order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Channel> {
        let mut remaining = self.0;
        std::iter::from_fn(move || {
            let channel = *Channel::ALL.get(remaining.trailing_zeros() as usize)?;
            remaining &= remaining - 1;
            Some(channel)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_channel_rests_within_its_range() {
        for channel in Channel::ALL {
            assert!(channel.range().contains(&channel.rest()), "{channel:?}");
        }
    }

    #[test]
    fn a_colour_is_four_channels_that_end_in_its_alpha() {
        use Compose::{Over, WithAlpha};
        for property in Property::all() {
            let rules: Vec<Compose> = property.channels.iter().map(|channel| channel.compose()).collect();
            if rules.contains(&Over) || rules.contains(&WithAlpha) {
                assert_eq!(rules, [WithAlpha, WithAlpha, WithAlpha, Over], "{}", property.name);
            }
        }
    }
}

//! Colours: sRGB with straight alpha.

use serde::{Deserialize, Serialize};

/// Longer text than this is no colour, and is not worth parsing.
const LONGEST_TEXT: usize = 64;

/// Each part is in 0..1. Its serial form is a list of the four, which fingerprints rest on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 4]", into = "[f32; 4]")]
pub(crate) struct Color {
    pub red: f32,
    pub green: f32,
    pub blue: f32,
    pub alpha: f32,
}

impl Color {
    pub const TRANSPARENT: Self = Self::new(0.0, 0.0, 0.0, 0.0);
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0, 1.0);
    pub const BLACK: Self = Self::new(0.0, 0.0, 0.0, 1.0);
    pub const FORMS: &str = "#rgb, #rrggbb, #rrggbbaa, a CSS name or [r, g, b, a] in 0..1";

    pub const fn new(red: f32, green: f32, blue: f32, alpha: f32) -> Self {
        Self {
            red,
            green,
            blue,
            alpha,
        }
    }

    /// Reads `#rgb`, `#rrggbb`, `#rrggbbaa`, a CSS colour or `none`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("none") {
            return Some(Self::TRANSPARENT);
        }
        // Digits with no `#` are more likely a mistaken number than a colour.
        if text.len() > LONGEST_TEXT || !text.is_ascii() || text.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let parts = csscolorparser::parse(text).ok()?.to_array();
        if parts.iter().any(|part| !part.is_finite()) {
            return None;
        }
        Some(parts.map(|part| part.clamp(0.0, 1.0)).into())
    }

    /// Whether `digits` make a colour after a `#`.
    pub fn are_hex_digits(digits: &str) -> bool {
        matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    }

    pub fn from_rgba8(bytes: [u8; 4]) -> Self {
        bytes.map(|byte| f32::from(byte) / 255.0).into()
    }

    pub fn to_array(self) -> [f32; 4] {
        [self.red, self.green, self.blue, self.alpha]
    }

    pub fn to_rgba8(self) -> [u8; 4] {
        self.to_array().map(|part| (part * 255.0).round() as u8)
    }

    /// Part by part, and with its alpha multiplied by `opacity` too.
    #[cfg(feature = "render")]
    #[inline(always)]
    pub fn multiplied(self, other: Self, opacity: f32) -> Self {
        Self::new(
            self.red * other.red,
            self.green * other.green,
            self.blue * other.blue,
            self.alpha * other.alpha * opacity,
        )
    }

    /// `#rrggbb`, or `#rrggbbaa` when not opaque.
    pub fn to_hex(self) -> String {
        match self.to_rgba8() {
            [r, g, b, 255] => format!("#{r:02x}{g:02x}{b:02x}"),
            [r, g, b, a] => format!("#{r:02x}{g:02x}{b:02x}{a:02x}"),
        }
    }

    /// Source-over. With alpha 0, `under` stays as it is, its hidden colour included.
    pub fn over(self, under: Self) -> Self {
        let top_share = self.alpha;
        let under_share = under.alpha * (1.0 - self.alpha);
        if top_share <= 0.0 {
            return under;
        }
        let total = top_share + under_share;
        let mix = |top: f32, under: f32| ((top * top_share + under * under_share) / total).min(1.0);
        Self::new(
            mix(self.red, under.red),
            mix(self.green, under.green),
            mix(self.blue, under.blue),
            total.min(1.0),
        )
    }

    /// Moved towards `tint` by the tint's alpha. Its own alpha stays.
    pub fn tinted(self, tint: Self) -> Self {
        let mix = |own: f32, other: f32| own + (other - own) * tint.alpha;
        Self::new(
            mix(self.red, tint.red),
            mix(self.green, tint.green),
            mix(self.blue, tint.blue),
            self.alpha,
        )
    }
}

impl From<[f32; 4]> for Color {
    fn from([red, green, blue, alpha]: [f32; 4]) -> Self {
        Self {
            red,
            green,
            blue,
            alpha,
        }
    }
}

impl From<Color> for [f32; 4] {
    fn from(color: Color) -> Self {
        color.to_array()
    }
}

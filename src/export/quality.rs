//! How much an export may lose, and how large it may be.

use std::fmt;

/// From 1 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Quality(u8);

/// The size of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileSize(pub u64);

impl Quality {
    pub const LEAST: Self = Self(1);
    /// That of a GIF or a video for which none is given.
    pub const USUAL: Self = Self(90);
    pub const BEST: Self = Self(100);

    /// The nearest that there is.
    pub fn new(number: u8) -> Self {
        Self(number).clamp(Self::LEAST, Self::BEST)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// How many steps it lies under the usual one.
    pub(super) fn shortfall(self) -> f64 {
        f64::from(Self::USUAL.0) - f64::from(self.0)
    }
}

impl FileSize {
    pub const KILOBYTE: u64 = 1000;

    /// A number of bytes, or a number and a unit such as `500KB` or `1.5 MiB`. None for anything else, or under a byte.
    #[cfg(feature = "cli")]
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
        let unit = match &text[number.len()..] {
            "" | "b" => 1.0,
            "k" | "kb" => 1e3,
            "m" | "mb" => 1e6,
            "g" | "gb" => 1e9,
            "kib" => 1024.0,
            "mib" => 1024.0 * 1024.0,
            "gib" => 1024.0 * 1024.0 * 1024.0,
            _ => return None,
        };
        let bytes = (number.trim().parse::<f64>().ok()? * unit).round();
        (bytes >= 1.0 && bytes.is_finite()).then_some(Self(bytes as u64))
    }
}

impl fmt::Display for FileSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0 as f64;
        match self.0 {
            1 => write!(formatter, "1 byte"),
            ..1000 => write!(formatter, "{bytes} bytes"),
            1000..1_000_000 => write!(formatter, "{} KB", (bytes / 100.0).round() / 10.0),
            _ => write!(formatter, "{} MB", (bytes / 10_000.0).round() / 100.0),
        }
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for (text, bytes) in [
            ("500KB", 500_000),
            ("1.5 mb", 1_500_000),
            ("256KiB", 262_144),
            ("8M", 8_000_000),
            (" 900 ", 900),
        ] {
            assert_eq!(FileSize::parse(text), Some(FileSize(bytes)), "{text}");
        }
        for text in ["", "KB", "0", "-5KB", "5 apples", "1,5MB", "inf", "1e999"] {
            assert_eq!(FileSize::parse(text), None, "{text}");
        }
    }
}

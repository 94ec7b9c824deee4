//! Reading the values of flags. Each error says what to give.

use crate::export::{FileSize, Quality};
use crate::project::reader::{LARGEST, not_one_of};
use crate::runtime::{Choice, Color};

/// The extensions of baked files.
const BAKED_EXTENSIONS: [&str; 2] = ["ktb", "json"];

#[derive(Clone, PartialEq)]
pub(super) struct Assignment {
    pub name: String,
    pub value: String,
}

pub(super) fn assignment(text: &str) -> Result<Assignment, String> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok(Assignment {
            name: name.trim().to_owned(),
            value: value.to_owned(),
        }),
        _ => Err("write it as NAME=VALUE".to_owned()),
    }
}

fn finite_number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub(super) fn seconds(text: &str) -> Result<f64, String> {
    finite_number(text).ok_or_else(|| "give a number of seconds, such as 1.5".to_owned())
}

pub(super) fn duration(text: &str) -> Result<f64, String> {
    let seconds = seconds(text)?;
    if !(0.0..=LARGEST).contains(&seconds) {
        return Err("give 0 seconds or more".to_owned());
    }
    Ok(seconds)
}

/// A number, or a fraction such as `24000/1001`.
pub(super) fn positive_ratio(text: &str) -> Result<f64, String> {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let ratio = finite_number(top)
        .zip(finite_number(bottom))
        .map(|(top, bottom)| top / bottom);
    match ratio {
        Some(ratio) if ratio.is_finite() && ratio > 0.0 => Ok(ratio),
        _ => Err("give a number above 0".to_owned()),
    }
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "give a width and height in pixels, such as 1920x1080".to_owned())
}

/// A side that is far too long is passed on, so that the export refuses it by naming the limit.
fn side(text: &str) -> Option<u32> {
    let pixels: u64 = text.trim().parse().ok()?;
    (pixels > 0).then(|| pixels.try_into().unwrap_or(u32::MAX))
}

pub(super) fn quality(text: &str) -> Result<Quality, String> {
    match text.trim().trim_end_matches('%').parse() {
        Ok(number @ 1..=100) => Ok(Quality::new(number)),
        _ => Err("give a whole number from 1 to 100".to_owned()),
    }
}

pub(super) fn file_size(text: &str) -> Result<FileSize, String> {
    FileSize::parse(text).ok_or_else(|| "give a size such as 500KB, 1.5MB or 256KiB".to_owned())
}

pub(super) fn color(text: &str) -> Result<Color, String> {
    Color::parse(text).ok_or_else(|| "give #rgb, #rrggbb, #rrggbbaa, a CSS name or none".to_owned())
}

pub(super) fn choice<T: Choice>(name: &str) -> Result<T, String> {
    T::from_name(name).ok_or_else(|| not_one_of(&name.into(), T::NAMES))
}

/// `ktb` or `json`, if `name` is one of them in any case.
pub(super) fn baked_extension(name: &str) -> Option<&'static str> {
    BAKED_EXTENSIONS
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(name))
}

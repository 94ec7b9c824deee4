//! The tags of Godot's RichTextLabel and Dialogue Manager, and of Yarn Spinner.

use super::effects::{GODOT_EFFECTS, translate_effect};
use super::foreign_tag::{
    ForeignTag, REMOVE_IT, SET_ALIGN, Translation, attribute_text, image, letter, open_with, pause,
};
use crate::markup::{NameKind, Names};
use crate::runtime::Color;

/// Tags whose text up to their close is not markup.
pub(super) const RAW_TAGS: [&str; 2] = ["img", "nomarkup"];

const LETTERS: [(&str, char); 18] = [
    ("lb", '['),
    ("rb", ']'),
    ("lrm", '\u{200e}'),
    ("rlm", '\u{200f}'),
    ("lre", '\u{202a}'),
    ("rle", '\u{202b}'),
    ("pdf", '\u{202c}'),
    ("lro", '\u{202d}'),
    ("rlo", '\u{202e}'),
    ("alm", '\u{61c}'),
    ("lri", '\u{2066}'),
    ("rli", '\u{2067}'),
    ("fsi", '\u{2068}'),
    ("pdi", '\u{2069}'),
    ("zwj", '\u{200d}'),
    ("zwnj", '\u{200c}'),
    ("wj", '\u{2060}'),
    ("shy", '\u{ad}'),
];

/// None for a tag that means the same to Kinetype, or nothing to either. `content` is its text, where it has a close.
pub(super) fn translate_tag(tag: &ForeignTag, content: Option<&str>, names: &dyn Names) -> Option<Translation> {
    if let Some((_, found)) = LETTERS.iter().find(|(name, _)| *name == tag.name) {
        return Some(letter(*found));
    }
    Some(match tag.name.as_str() {
        "br" => Translation::Alone("<br/>".to_owned()),
        "char" => letter(char::from_u32(u32::from_str_radix(tag.value(), 16).ok()?)?),
        "nomarkup" => Translation::Literal(content.unwrap_or_default().to_owned()),
        "code" => open_with("font", "monospace"),
        "font" => font(tag),
        "font_size" => open_with("size", tag.value()),
        "color" => open_with("color", &with_hash(tag.get(&["value", "color"])?)),
        "bgcolor" => open_with("plate", &with_hash(tag.value())),
        "url" => open_with("link", tag.get(&["value", "href"]).or(content)?),
        "img" => image(image_name(content?.trim(), names)),
        "pause" => pause(&yarn_seconds(tag.get(&["value", "pause"])?)),
        "wait" | "next" if tag.value().parse::<f64>().is_ok() => pause(tag.value()),
        "wait" | "next" => Translation::Alone("<wait/>".to_owned()),
        "plural" => yarn_choice(tag, "plural")?,
        "ordinal" => yarn_choice(tag, "selectordinal")?,
        "select" => yarn_choice(tag, "select")?,
        "center" | "left" | "right" | "fill" | "p" => Translation::Unmatched(SET_ALIGN),
        "outline_size" | "outline_color" => Translation::Unmatched("use a style that has an \"outline\""),
        "opentype_features" => Translation::Unmatched("use a style that has \"features\""),
        "fgcolor" | "hint" | "indent" | "table" | "cell" | "ul" | "ol" | "dropcap" | "hr" | "lang" => {
            Translation::Unmatched(REMOVE_IT)
        }
        _ => return translate_effect(GODOT_EFFECTS, tag, names),
    })
}

/// Godot takes a colour's digits with no `#`.
fn with_hash(color: &str) -> String {
    let is_digits = Color::are_hex_digits(color);
    // Its names have underscores, as in `dark_red`.
    let is_name = color.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    match color {
        _ if is_digits => format!("#{color}"),
        _ if is_name => color.replace('_', ""),
        _ => color.to_owned(),
    }
}

/// `coin` for `res://icons/coin.png`.
fn file_stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

fn image_name<'a>(path: &'a str, names: &dyn Names) -> &'a str {
    if names.has(NameKind::Image, path) || path.contains('{') {
        path
    } else {
        file_stem(path)
    }
}

fn font(tag: &ForeignTag) -> Translation {
    let mut written = "<font".to_owned();
    if let Some(name) = tag.get(&["value", "name", "n", "face"]) {
        written += &attribute_text("face", if name.contains('/') { file_stem(name) } else { name });
    }
    if let Some(size) = tag.get(&["size", "s"]) {
        written += &attribute_text("size", size);
    }
    Translation::Open(written + ">")
}

/// Yarn Spinner takes a whole number for milliseconds, and any other for seconds.
fn yarn_seconds(value: &str) -> String {
    if value.parse::<u32>().is_ok() {
        format!("{value}ms")
    } else {
        value.to_owned()
    }
}

/// From `[plural value={0} one="a coin" other="% coins"/]`.
fn yarn_choice(tag: &ForeignTag, kind: &str) -> Option<Translation> {
    let name = tag
        .value()
        .strip_prefix('{')?
        .strip_suffix('}')?
        .trim_start_matches('$');
    let value = if kind == "select" {
        format!("{{{name}}}")
    } else {
        "#".to_owned()
    };
    let mut written = format!("{{{name}, {kind},");
    let branches = tag
        .attributes
        .iter()
        .filter(|(selector, _)| selector != "value" && selector != "trimwhitespace");
    for (selector, text) in branches {
        let pieces: Vec<String> = text
            .split("\\%")
            .map(|piece| piece.replace('#', "&#35;").replace('%', &value))
            .collect();
        written += &format!(" {selector} {{{}}}", pieces.join("%"));
    }
    if tag.get(&["other"]).is_none() {
        written += &format!(" other {{{value}}}");
    }
    Some(Translation::Alone(written + "}"))
}

//! The tags of Unity's TextMesh Pro, and of Febucci's Text Animator.

use super::effects::{FEBUCCI_BEHAVIORS, translate_effect};
use super::foreign_tag::{
    ForeignTag, REMOVE_IT, SET_ALIGN, Translation, attribute_text, image, letter, open_with, pause,
};
use crate::markup::Names;
use crate::runtime::Color;

/// Tags whose text up to their close is not markup.
pub(super) const RAW_TAGS: [&str; 1] = ["noparse"];

/// None for a tag that means the same to Kinetype, or nothing to either. `content` is its text, where it has a close.
pub(super) fn translate_tag(tag: &ForeignTag, content: Option<&str>, names: &dyn Names) -> Option<Translation> {
    Some(match tag.name.as_str() {
        "noparse" => Translation::Literal(content.unwrap_or_default().to_owned()),
        "nbsp" => letter('\u{a0}'),
        "zwsp" => letter('\u{200b}'),
        "zwj" => letter('\u{200d}'),
        "shy" => letter('\u{ad}'),
        "strikethrough" => Translation::Open("<s>".to_owned()),
        "font" => open_with("font", tag.value().strip_suffix(" SDF")?),
        "font-weight" => open_with("weight", tag.value()),
        "mark" => open_with("plate", tag.get(&["value", "color"]).unwrap_or("#ffff0040")),
        "style" => open_with("look", tag.value()),
        "a" => open_with("link", tag.get(&["href"])?),
        "sprite" => image(tag.get(&["name", "index", "value"]).unwrap_or_default()),
        "waitfor" => pause(tag.get(&["value"]).unwrap_or("1")),
        "waitinput" => Translation::Alone("<wait/>".to_owned()),
        "align" => Translation::Unmatched(SET_ALIGN),
        "uppercase" | "allcaps" | "lowercase" => Translation::Unmatched("use a style that has a \"case\""),
        "cspace" => Translation::Unmatched("use a style that has a \"letter_spacing\""),
        "line-height" => Translation::Unmatched("set \"line_height\" in the style"),
        "gradient" => Translation::Unmatched("use a style that has a \"fill\""),
        "alpha" => Translation::Unmatched("give a colour with its alpha, as in <color=#ffffff80>"),
        "smallcaps" | "indent" | "line-indent" | "margin" | "margin-left" | "margin-right" | "material" | "mspace"
        | "nobr" | "pos" | "rotate" | "space" | "voffset" | "width" | "notype" => Translation::Unmatched(REMOVE_IT),
        _ => return translate_effect(FEBUCCI_BEHAVIORS, tag, names),
    })
}

/// What `<#f80>` or Febucci's `<?name=a,b>` comes to, given what stands between its brackets.
pub(super) fn translate_nameless(inside: &str) -> Option<Translation> {
    if let Some(digits) = inside.strip_prefix('#') {
        return Color::are_hex_digits(digits).then(|| open_with("color", inside));
    }
    let message = inside
        .strip_prefix('?')
        .filter(|message| message.starts_with(char::is_alphanumeric))?;
    let attributes = match message.split_once('=') {
        Some((name, parameters)) => attribute_text("name", name) + &attribute_text("parameters", parameters),
        None => attribute_text("name", message),
    };
    Some(Translation::Alone(format!("<event{attributes}/>")))
}

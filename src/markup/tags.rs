//! The table of built-in tags, which the parser, the editor's completion and the manual all read.

use super::attributes::{AttributeReader, AttributeSpec, LARGEST_NUMBER};
use super::count::{CountValues, read_count};
use super::{MarkKind, NameKind, Names, ScriptPosition, SizeChange, Styling, Tag};
use crate::runtime::{Color, ProblemKind};

/// A tag that needs no definition in the project.
pub(crate) struct BuiltInTag {
    pub name: &'static str,
    pub attributes: &'static [AttributeSpec],
    pub example: &'static str,
    pub about: &'static str,
    /// The version that brought it. A project may have used a name of version 2 before that, so such a tag gives way to
    /// the project's own effect or style, and with no attributes and no close it stays text.
    pub since: u32,
    pub(super) meaning: TagMeaning,
}

pub(super) enum TagMeaning {
    /// Plays the effect that it names on the text inside.
    Effect,
    /// Changes the text inside.
    Style(fn(&mut AttributeReader<'_>) -> Vec<Styling>),
    /// Stands between two glyphs.
    Mark(fn(&mut AttributeReader<'_>) -> Option<MarkKind>),
    /// Is a glyph that shows the image of this name.
    Image(fn(&mut AttributeReader<'_>) -> Option<String>),
    /// Is a number that runs.
    Count(fn(&mut AttributeReader<'_>) -> Option<CountValues>),
    /// Is this letter.
    Letter(char),
}

const fn attribute(names: &'static [&'static str], holds: &'static str) -> AttributeSpec {
    AttributeSpec { names, holds }
}

const SECONDS: &str = "a number of seconds, 0 or more";

pub(crate) static TAGS: &[BuiltInTag] = &[
    BuiltInTag {
        name: "anim",
        attributes: &[attribute(&["id", "value"], "an effect's name")],
        example: "<anim id=\"wave\">",
        about: "Plays an entry, blueprint or preset. Other attributes set its variables.",
        since: 1,
        meaning: TagMeaning::Effect,
    },
    BuiltInTag {
        name: "b",
        attributes: &[],
        example: "<b>",
        about: "Bold.",
        since: 1,
        meaning: TagMeaning::Style(|_| vec![Styling::Bold]),
    },
    BuiltInTag {
        name: "i",
        attributes: &[],
        example: "<i>",
        about: "Italic.",
        since: 1,
        meaning: TagMeaning::Style(|_| vec![Styling::Italic]),
    },
    BuiltInTag {
        name: "u",
        attributes: &[],
        example: "<u>",
        about: "Underline.",
        since: 1,
        meaning: TagMeaning::Style(|_| vec![Styling::Underline]),
    },
    BuiltInTag {
        name: "s",
        attributes: &[],
        example: "<s>",
        about: "Strike through.",
        since: 1,
        meaning: TagMeaning::Style(|_| vec![Styling::Strike]),
    },
    BuiltInTag {
        name: "color",
        attributes: &[attribute(&["color", "value"], "a colour")],
        example: "<color=#ff8800>",
        about: "The text's colour.",
        since: 1,
        meaning: TagMeaning::Style(|tag| unless_only_style(tag, "color", color)),
    },
    BuiltInTag {
        name: "size",
        attributes: &[attribute(&["size", "value"], "a size above 0")],
        example: "<size=150%>",
        about: "The size: in pixels, as a percentage or in `em`, or as a change such as `+8`.",
        since: 1,
        meaning: TagMeaning::Style(|tag| unless_only_style(tag, "size", size)),
    },
    BuiltInTag {
        name: "font",
        attributes: &[
            attribute(&["face", "name", "family", "value"], "a font's name"),
            attribute(&["color"], "a colour"),
            attribute(&["size"], "a size above 0"),
        ],
        example: "<font=\"Inter\">",
        about: "The font family. It also takes `color` and `size`.",
        since: 1,
        meaning: TagMeaning::Style(font),
    },
    BuiltInTag {
        name: "speed",
        attributes: &[attribute(&["value"], "a number above 0")],
        example: "<speed=2>",
        about: "Multiplies the rate of the reveal.",
        since: 1,
        meaning: TagMeaning::Style(|tag| Vec::from_iter(tag.required("value", speed))),
    },
    BuiltInTag {
        name: "img",
        attributes: &[attribute(&["src", "value", "name"], "an image's name")],
        example: "<img src=\"coin\"/>",
        about: "An image from the project, animated like a letter.",
        since: 1,
        meaning: TagMeaning::Image(|tag| tag.required("src", name)),
    },
    BuiltInTag {
        name: "br",
        attributes: &[],
        example: "<br/>",
        about: "A line break.",
        since: 1,
        meaning: TagMeaning::Letter('\n'),
    },
    BuiltInTag {
        name: "pause",
        attributes: &[attribute(&["seconds", "duration", "time", "value"], SECONDS)],
        example: "<pause=0.5/>",
        about: "Seconds before the text goes on.",
        since: 1,
        meaning: TagMeaning::Mark(|tag| tag.required("seconds", seconds).map(MarkKind::Pause)),
    },
    BuiltInTag {
        name: "event",
        attributes: &[attribute(&["name", "id", "value"], "a name")],
        example: "<event name=\"boom\"/>",
        about: "A marker that the player reports, with any other attributes that it has.",
        since: 1,
        meaning: TagMeaning::Mark(read_event),
    },
    BuiltInTag {
        name: "wait",
        attributes: &[],
        example: "<wait/>",
        about: "A pause until the host calls `advance`.",
        since: 1,
        meaning: TagMeaning::Mark(wait),
    },
    BuiltInTag {
        name: "page",
        attributes: &[],
        example: "<page/>",
        about: "Starts a new page.",
        since: 1,
        meaning: TagMeaning::Mark(|_| Some(MarkKind::Page)),
    },
    BuiltInTag {
        name: "at",
        attributes: &[attribute(&["time", "value"], SECONDS)],
        example: "<at=1.5/>",
        about: "Reveals the next glyph this many seconds into the page.",
        since: 1,
        meaning: TagMeaning::Mark(|tag| tag.required("time", seconds).map(MarkKind::At)),
    },
    BuiltInTag {
        name: "count",
        attributes: &[
            attribute(&["to", "value"], "a number"),
            attribute(&["from"], "a number"),
            attribute(&["duration"], SECONDS),
            attribute(&["ease"], "an easing's name"),
            attribute(&["decimals"], "a whole number from 0 to 9"),
            attribute(&["align"], "left, center or right"),
        ],
        example: "<count to=12500/>",
        about: "A number that runs, written as the language writes numbers.",
        since: 2,
        meaning: TagMeaning::Count(|tag| read_count(tag, seconds)),
    },
    BuiltInTag {
        name: "weight",
        attributes: &[attribute(&["weight", "value"], "a weight from 1 to 1000")],
        example: "<weight=600>",
        about: "The font's weight: 400 is regular and 700 bold.",
        since: 2,
        meaning: TagMeaning::Style(|tag| unless_only_style(tag, "weight", weight)),
    },
    BuiltInTag {
        name: "look",
        attributes: &[attribute(&["name", "value"], "a look's name")],
        example: "<look=gold>",
        about: "One of the looks, or of the project's styles.",
        since: 2,
        meaning: TagMeaning::Style(|tag| Vec::from_iter(tag.required("name", name).map(Styling::Look))),
    },
    BuiltInTag {
        name: "plate",
        attributes: &[attribute(&["color", "value"], "a colour")],
        example: "<plate=#ffe14d>",
        about: "A highlighter.",
        since: 2,
        meaning: TagMeaning::Style(|tag| Vec::from_iter(tag.required("color", Color::parse).map(Styling::Plate))),
    },
    BuiltInTag {
        name: "sub",
        attributes: &[],
        example: "<sub>",
        about: "A subscript.",
        since: 2,
        meaning: TagMeaning::Style(|_| vec![Styling::Script(ScriptPosition::Below)]),
    },
    BuiltInTag {
        name: "sup",
        attributes: &[],
        example: "<sup>",
        about: "A superscript.",
        since: 2,
        meaning: TagMeaning::Style(|_| vec![Styling::Script(ScriptPosition::Above)]),
    },
    BuiltInTag {
        name: "link",
        attributes: &[attribute(&["value", "name", "id"], "a name")],
        example: "<link=shop>",
        about: "Names the text inside for a host, and changes nothing in its look.",
        since: 2,
        meaning: TagMeaning::Style(|tag| Vec::from_iter(tag.required("value", name).map(Styling::Link))),
    },
    BuiltInTag {
        name: "ruby",
        attributes: &[attribute(&["text", "value"], "a reading")],
        example: "<ruby=\"reading\">",
        about: "A reading above the text inside, which appears and moves with it.",
        since: 2,
        meaning: TagMeaning::Style(|tag| Vec::from_iter(tag.required("text", name).map(Styling::Reading))),
    },
    BuiltInTag {
        name: "sound",
        attributes: &[attribute(&["src", "value", "name"], "a sound's name or file")],
        example: "<sound src=\"bell\"/>",
        about: "Plays one of the project's sounds, or a file, when the text gets here.",
        since: 2,
        meaning: TagMeaning::Mark(|tag| tag.required("src", name).map(MarkKind::Sound)),
    },
];

/// Matches in any case.
pub(crate) fn built_in(name: &str) -> Option<&'static BuiltInTag> {
    TAGS.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
}

/// The row that a name means in a project, whose own effects and styles come before the newer rows.
pub(super) fn built_in_among(name: &str, names: &dyn Names) -> Option<&'static BuiltInTag> {
    let is_taken = || names.has(NameKind::Effect, name) || names.has(NameKind::Style, name);
    built_in(name).filter(|tag| !(tag.is_newer() && is_taken()))
}

/// Whether a tag in `source` wraps text, and so wants a close.
pub(super) fn holds_text(tag: &Tag, source: &str, names: &dyn Names) -> bool {
    // A newer tag that gives nothing is paired as an unknown one is, so that it can turn out to be text.
    let may_hold_text = |known: &BuiltInTag| known.holds_text() || (known.is_newer() && tag.attributes.is_empty());
    !tag.self_closing && built_in_among(tag.name_in(source), names).is_none_or(may_hold_text)
}

impl BuiltInTag {
    /// Whether it wraps text, and so has a close.
    pub fn holds_text(&self) -> bool {
        matches!(self.meaning, TagMeaning::Effect | TagMeaning::Style(_))
    }

    /// Whether it came after the first release.
    pub fn is_newer(&self) -> bool {
        self.since > 1
    }

    pub fn plays_effect(&self) -> bool {
        matches!(self.meaning, TagMeaning::Effect)
    }

    /// The names of the attribute that names its image, if it shows one.
    pub fn image_attribute(&self) -> Option<&'static [&'static str]> {
        matches!(self.meaning, TagMeaning::Image(_)).then(|| self.attributes[0].names)
    }
}

fn unless_only_style(
    tag: &mut AttributeReader<'_>,
    attribute: &str,
    parse: fn(&str) -> Option<Styling>,
) -> Vec<Styling> {
    if tag.has_only_style() {
        return Vec::new();
    }
    Vec::from_iter(tag.required(attribute, parse))
}

fn font(tag: &mut AttributeReader<'_>) -> Vec<Styling> {
    let needs_family = !tag.has("color") && !tag.has("size") && !tag.has_only_style();
    let family = if needs_family {
        tag.required("face", name)
    } else {
        tag.optional("face", name)
    };
    let mut stylings = Vec::from_iter(family.map(Styling::Font));
    stylings.extend(tag.optional("color", color));
    stylings.extend(tag.optional("size", size));
    stylings
}

fn wait(tag: &mut AttributeReader<'_>) -> Option<MarkKind> {
    if !tag.given.is_empty() {
        tag.warn(ProblemKind::BadValue, || {
            "<wait/> takes no value; for a timed stop write <pause=0.5/>".to_owned()
        });
    }
    Some(MarkKind::Wait)
}

/// Beside a `name`, an `id` or a `value` is one more attribute for the host.
fn read_event(tag: &mut AttributeReader<'_>) -> Option<MarkKind> {
    let given = tag.given;
    let mut namings = tag.specs[0].names.iter();
    let naming = namings.find_map(|naming| given.iter().rfind(|attribute| attribute.name == *naming));
    let Some(naming) = naming.filter(|naming| !naming.value.trim().is_empty()) else {
        return tag.required("name", name).map(|name| MarkKind::Event(name, Vec::new()));
    };
    let others = given.iter().filter(|attribute| attribute.name != naming.name);
    let attributes = others.map(|attribute| (attribute.name.clone(), attribute.value.clone()));
    Some(MarkKind::Event(naming.value.trim().to_owned(), attributes.collect()))
}

fn name(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() <= LARGEST_NUMBER)
}

fn positive_number(text: &str) -> Option<f64> {
    number(text).filter(|number| *number > 0.0)
}

fn seconds(text: &str) -> Option<f64> {
    let seconds = match text.strip_suffix("ms") {
        Some(milliseconds) => number(milliseconds)? / 1000.0,
        None => number(text.strip_suffix('s').unwrap_or(text))?,
    };
    (seconds >= 0.0).then_some(seconds)
}

fn color(text: &str) -> Option<Styling> {
    Color::parse(text).map(Styling::Color)
}

fn speed(text: &str) -> Option<Styling> {
    positive_number(text.trim_end_matches('x')).map(Styling::Speed)
}

fn weight(text: &str) -> Option<Styling> {
    let weight = match text.to_ascii_lowercase().as_str() {
        "normal" | "regular" => 400.0,
        "bold" => 700.0,
        digits => number(digits)?.round(),
    };
    (1.0..=1000.0)
        .contains(&weight)
        .then_some(Styling::Weight(weight as u16))
}

fn size(text: &str) -> Option<Styling> {
    let text = text.strip_suffix("px").unwrap_or(text);
    let change = if let Some(percent) = text.strip_suffix('%') {
        SizeChange::Multiply(positive_number(percent)? / 100.0)
    } else if let Some(factor) = text.strip_suffix("em").or(text.strip_suffix('x')) {
        SizeChange::Multiply(positive_number(factor)?)
    } else if text.starts_with(['+', '-']) {
        SizeChange::Add(number(text)?)
    } else {
        SizeChange::Set(positive_number(text)?)
    };
    Some(Styling::Size(change))
}

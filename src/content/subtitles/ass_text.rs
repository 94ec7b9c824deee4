//! From the text of an ASS or SSA line to Kinetype's markup.

use super::cue_output::{ConvertedCue, CueOutput};
use super::dialect::AssLook;
use crate::runtime::Color;

/// What follows a backslash outside an override, and the letter that it stands for.
const ESCAPES: [(char, char); 5] = [('N', '\n'), ('n', ' '), ('h', '\u{a0}'), ('{', '{'), ('}', '}')];

/// Each name comes before the shorter ones that it starts with.
const OVERRIDE_NAMES: [&str; 48] = [
    "1a", "1c", "2a", "2c", "3a", "3c", "4a", "4c", "alpha", "an", "a", "be", "blur", "bord", "b", "clip", "c", "fad",
    "fa", "fe", "fn", "fr", "fsc", "fsp", "fs", "iclip", "i", "kf", "ko", "kt", "k", "K", "move", "org", "pbo", "pos",
    "p", "q", "r", "shad", "s", "t", "u", "xbord", "xshad", "ybord", "yshad", "",
];

/// One of the commands between a pair of braces.
#[derive(Clone, Copy)]
pub(super) struct Override<'a> {
    /// Empty for one that is not known.
    pub name: &'static str,
    pub value: &'a str,
}

impl<'a> Override<'a> {
    /// From what follows its backslash.
    pub fn new(written: &'a str) -> Self {
        let name = OVERRIDE_NAMES.into_iter().find(|name| written.starts_with(name));
        let name = name.unwrap_or_default();
        Self {
            name,
            value: written[name.len()..].trim(),
        }
    }

    /// The seconds that its syllable lasts, if it is a karaoke tag.
    pub fn karaoke_seconds(self) -> Option<f64> {
        let hundredths: f64 = self.value.parse().ok()?;
        let is_karaoke = matches!(self.name, "k" | "K" | "kf" | "ko");
        (is_karaoke && (0.0..1e9).contains(&hundredths)).then_some(hundredths / 100.0)
    }

    /// What it sets, if Kinetype leaves that out.
    pub fn left_out(self) -> Option<&'static str> {
        match self.name {
            "fn" | "fs" | "fsc" | "fsp" | "fe" => Some("fonts and sizes"),
            "bord" | "xbord" | "ybord" | "shad" | "xshad" | "yshad" | "3c" | "4c" => Some("outlines and shadows"),
            "pos" | "org" => Some("exact positions"),
            "move" | "fad" | "t" => Some("fades and movement"),
            "fr" | "fa" => Some("turns and slants"),
            "alpha" | "1a" | "2a" | "3a" | "4a" => Some("transparency"),
            "be" | "blur" => Some("blur"),
            "clip" | "iclip" => Some("clipping"),
            "p" | "pbo" => Some("drawings"),
            _ => None,
        }
    }
}

/// The commands in a pair of braces. Those inside an animation's brackets are passed over.
pub(super) fn overrides_in(block: &str) -> impl Iterator<Item = Override<'_>> {
    let mut depth = 0;
    let outside_brackets = block.split('\\').skip(1).filter(move |written| {
        let is_outside = depth == 0;
        depth += written.matches('(').count();
        depth = depth.saturating_sub(written.matches(')').count());
        is_outside
    });
    outside_brackets.map(Override::new)
}

/// What lies between the brace that `text` starts with and the next closing one.
pub(super) fn leading_block(text: &str) -> Option<&str> {
    let (block, _) = text.strip_prefix('{')?.split_once(['{', '}'])?;
    text[block.len() + 1..].starts_with('}').then_some(block)
}

/// A colour as `&HBBGGRR&`, or as SSA's decimal number. Its transparency is left out.
pub(super) fn ass_color(written: &str) -> Option<Color> {
    let digits = written.trim().trim_matches('&');
    let number = match digits.strip_prefix(['H', 'h']) {
        Some(hex) => i64::from_str_radix(hex, 16).ok()?,
        None if written.contains('&') => i64::from_str_radix(digits, 16).ok()?,
        None => digits.parse().ok()?,
    };
    let [red, green, blue, ..] = number.to_le_bytes();
    Some(Color::from_rgba8([red, green, blue, 255]))
}

/// Besides 0 and 1, a style writes -1 for yes, and bold may be a weight.
pub(super) fn is_switched_on(value: &str) -> Option<bool> {
    let number: i32 = value.trim().parse().ok()?;
    Some(number.abs() == 1 || number >= 600)
}

impl AssLook {
    /// An override with no value goes back to `style`.
    fn apply(&mut self, command: Override<'_>, style: Self) {
        let is_on = is_switched_on(command.value);
        match command.name {
            "b" => self.bold = is_on.unwrap_or(style.bold),
            "i" => self.italic = is_on.unwrap_or(style.italic),
            "u" => self.underline = is_on.unwrap_or(style.underline),
            "s" => self.strike = is_on.unwrap_or(style.strike),
            "c" | "1c" => {
                let color = ass_color(command.value).filter(|color| *color != style.color.unwrap_or(Color::WHITE));
                self.color = color.or(style.color);
            }
            "r" => *self = style,
            _ => {}
        }
    }

    fn tags(self) -> Vec<String> {
        let switches = [
            (self.bold, "<b>"),
            (self.italic, "<i>"),
            (self.underline, "<u>"),
            (self.strike, "<s>"),
        ];
        let switched_on = switches.into_iter().filter(|(is_on, _)| *is_on);
        let color = self.color.map(|color| format!("<color={}>", color.to_hex()));
        switched_on.map(|(_, tag)| tag.to_owned()).chain(color).collect()
    }
}

pub(super) fn convert_ass(text: &str, style: AssLook, mut output: CueOutput<'_>) -> ConvertedCue {
    let mut look = style;
    // What the tags that are open in the output give.
    let mut shown_look = AssLook::default();
    let mut is_drawing = false;
    let mut at = 0;
    while at < text.len() {
        output.reach(at);
        if let Some(block) = leading_block(&text[at..]) {
            for command in overrides_in(block) {
                look.apply(command, style);
                if command.name == "p" {
                    is_drawing = command.value != "0";
                }
            }
            output.note_tag(at..at + block.len() + 2);
            at += block.len() + 2;
            continue;
        }
        let (letter, bytes) = leading_letter(&text[at..]);
        if !is_drawing {
            if look != shown_look {
                output.close(shown_look.tags().len());
                output.open(&look.tags());
                shown_look = look;
            }
            output.add_letter(letter, at..at + bytes);
        }
        at += bytes;
    }
    output.finish(if look == style { "" } else { "{\\r}" }.to_owned())
}

/// With how many bytes it is written in.
fn leading_letter(text: &str) -> (char, usize) {
    let mut letters = text.chars();
    let first = letters.next().unwrap_or(' ');
    let second = letters.next();
    let escape = ESCAPES
        .iter()
        .find(|(written, _)| first == '\\' && second == Some(*written));
    escape.map_or((first, first.len_utf8()), |(_, letter)| (*letter, 2))
}

//! From the markup of SRT and WebVTT to Kinetype's.

use std::ops::Range;

use super::cue::Cue;
use super::cue_output::{BLANK_LINE, ConvertedCue, CueOutput};
use super::dialect::Dialect;
use super::style_sheet::StyleSheet;
use super::timestamp::timestamp;
use crate::markup::{self, NameKind, Names, Tag, Token, tokenize};
use crate::runtime::Color;

/// Tags longer or deeper than this are not markup that anyone wrote, and bounding them keeps the work linear.
const LONGEST_TAG: usize = 256;
const DEEPEST_TAG: usize = 32;
/// How far into a cue the close of an unknown tag is looked for.
const CLOSE_SEARCH_BYTES: usize = 2048;

/// The tags of subtitle formats, and of the HTML that finds its way into them.
const SUBTITLE_TAGS: [&str; 16] = [
    "b", "i", "u", "s", "em", "strong", "font", "v", "c", "ruby", "rt", "rp", "lang", "br", "span", "p",
];

/// In bytes. HTML's longest has 33.
const LONGEST_ENTITY: usize = 40;

/// The escapes of the ASS format, which find their way into SRT.
const ESCAPES: [(&str, char); 2] = [("\\N", '\n'), ("\\h", '\u{a0}')];

struct CueConverter<'a> {
    /// The start of the cue, in lower case.
    searched: String,
    is_webvtt: bool,
    sheet: &'a StyleSheet,
    names: &'a dyn Names,
    output: CueOutput<'a>,
    open: Vec<OpenCueTag>,
    /// Whether this word began as `C:\` does, so that its backslashes are text.
    is_in_path: bool,
    /// The byte of the cue's text that is being read.
    at: usize,
}

struct OpenCueTag {
    name: String,
    /// The opening tags that it became.
    translated: Vec<String>,
}

impl OpenCueTag {
    fn is_ruby_reading(&self) -> bool {
        self.name == "rt" || self.name == "rp"
    }
}

/// `names` tells which other tags are the project's.
pub(super) fn convert_tagged(cue: &Cue, names: &dyn Names, mut output: CueOutput<'_>) -> ConvertedCue {
    let text = &cue.text;
    let no_sheet = StyleSheet::default();
    let sheet = match &cue.dialect {
        Dialect::WebVtt(sheet) => sheet,
        _ => &no_sheet,
    };
    output.open(&sheet.of_cue(&cue.kept.name).tags());
    let mut converter = CueConverter {
        searched: text[..text.floor_char_boundary(CLOSE_SEARCH_BYTES)].to_lowercase(),
        is_webvtt: cue.dialect != Dialect::Srt,
        sheet,
        names,
        output,
        open: Vec::new(),
        is_in_path: false,
        at: 0,
    };
    while let Some(first) = text[converter.at..].chars().next() {
        converter.output.reach(converter.at);
        converter.at += converter.read_next(first, &text[converter.at..]);
    }
    let closing = converter.open.iter().rev().map(|tag| format!("</{}>", tag.name));
    converter.output.finish(closing.collect())
}

/// The time that a tag such as `<00:01.500>` gives.
pub(super) fn time_of_tag(written: &str) -> Option<f64> {
    timestamp(enclosed(written, '<', b'>')?.trim())
}

/// What lies between a leading `open` and the next `close`.
fn enclosed(text: &str, open: char, close: u8) -> Option<&str> {
    let inside = text.strip_prefix(open)?;
    let end = inside.bytes().take(LONGEST_TAG - 1).position(|byte| byte == close)?;
    Some(&inside[..end])
}

/// What may be an entity at the start of `text`. As in HTML, WebVTT's older entities need no semicolon.
fn possible_entity(text: &str, is_webvtt: bool) -> Option<&str> {
    let name = text.strip_prefix('&')?.bytes().take(LONGEST_ENTITY);
    let end = 1 + name
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#')
        .count();
    if text[end..].starts_with(';') {
        return Some(&text[..=end]);
    }
    is_webvtt.then_some(&text[..end])
}

/// Earlier letters are more often a speaker, as in `A:\NHello`.
fn starts_with_drive(text: &str) -> bool {
    matches!(text.as_bytes(), [b'C'..=b'H', b':', b'\\', ..])
}

/// The name of a tag, in lower case, given what stands between its brackets less any leading slash.
fn tag_name(body: &str) -> String {
    let end = body.find([' ', '\t', '.', '=', '/']).unwrap_or(body.len());
    body[..end].to_lowercase()
}

/// None unless all of `written` is one opening tag.
fn only_tag(written: &str) -> Option<Tag> {
    match &tokenize(written)[..] {
        [Token::Open(tag)] => Some(tag.clone()),
        _ => None,
    }
}

fn font_color(written: &str) -> Option<Color> {
    let tag = only_tag(written)?;
    let color = &written[tag.attribute(written, "color")?.value.clone()];
    Color::parse(color).or_else(|| Color::parse(&format!("#{color}")))
}

impl CueConverter<'_> {
    /// Reads the tag, escape or letter at the start of `rest`, and returns how many bytes that took.
    fn read_next(&mut self, first: char, rest: &str) -> usize {
        if let Some(inside) = enclosed(rest, '<', b'>') {
            let is_tag = self.read_tag(inside);
            if is_tag {
                return inside.len() + 2;
            }
        }
        // Overrides of the ASS and MicroDVD formats, such as {\an8} and {y:i}, change nothing in the text.
        if let Some(inside) = enclosed(rest, '{', b'}')
            && (inside.starts_with('\\') || inside.to_lowercase().starts_with("y:"))
        {
            self.output.note_tag(self.next_bytes(inside.len() + 2));
            return inside.len() + 2;
        }
        if let Some(written) = possible_entity(rest, self.is_webvtt)
            && let letters = htmlize::unescape(written)
            && letters != written
        {
            for letter in letters.chars() {
                self.add_letter(letter, written.len());
            }
            return written.len();
        }
        if self.is_webvtt && rest.starts_with(BLANK_LINE) {
            self.output.add_blank_line(self.next_bytes(BLANK_LINE.len()));
            return BLANK_LINE.len();
        }
        let starts_path = self.output.is_at_word_start() && starts_with_drive(rest);
        self.is_in_path = !first.is_whitespace() && (self.is_in_path || starts_path);
        if !self.is_webvtt
            && !self.is_in_path
            && let Some((written, letter)) = ESCAPES.iter().find(|(written, _)| rest.starts_with(written))
        {
            self.add_letter(*letter, written.len());
            return written.len();
        }
        self.add_letter(first, first.len_utf8());
        first.len_utf8()
    }

    fn next_bytes(&self, count: usize) -> Range<usize> {
        self.at..self.at + count
    }

    /// It is written in so many bytes.
    fn add_letter(&mut self, letter: char, bytes: usize) {
        // A ruby's reading would only repeat the word in the line.
        if !self.open.iter().any(OpenCueTag::is_ruby_reading) {
            self.output.add_letter(letter, self.next_bytes(bytes));
        }
    }

    /// False if `inside` is not a tag, and so is text.
    fn read_tag(&mut self, inside: &str) -> bool {
        let source = self.next_bytes(inside.len() + 2);
        if timestamp(inside.trim()).is_some() {
            self.output.note_tag(source);
            return true;
        }
        let closed = inside.strip_prefix('/').map(str::trim);
        let is_close = closed.is_some();
        let name = tag_name(closed.unwrap_or(inside));
        let is_known = SUBTITLE_TAGS.contains(&name.as_str())
            || self.names.has(NameKind::Style, &name)
            || self.names.is_sure_effect(&name)
            || self.is_textmeshpro_tag(&name)
            || (is_close && name.is_empty());
        if !is_known {
            // Any other tag is markup only if it is paired, so that `<3` and `<Enter>` stay.
            let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
            let is_paired = is_word && (is_close || self.has_close_of(&name));
            if is_paired {
                self.output.note_tag(source);
            }
            return is_paired;
        }
        if name == "br" {
            self.add_letter('\n', source.len());
            return true;
        }
        self.output.note_tag(source);
        if is_close {
            self.close_tag(&name);
        } else if self.open.len() < DEEPEST_TAG && !inside.ends_with('/') {
            self.open_tag(name, inside);
        }
        true
    }

    /// Only those that wrap text count, and only in a project of that dialect.
    fn is_textmeshpro_tag(&self, name: &str) -> bool {
        if self.names.dialect() != markup::Dialect::TextMeshPro {
            return false;
        }
        let written = format!("<{name}>");
        let own = markup::in_own_tags(&written, self.names);
        let is_built_in = |tag: Tag| {
            markup::built_in(tag.name_in(&own)).is_some_and(|known| known.holds_text())
                || self.names.has(NameKind::Effect, tag.name_in(&own))
        };
        only_tag(&own).is_some_and(is_built_in)
    }

    fn has_close_of(&self, name: &str) -> bool {
        self.searched.contains(&format!("</{name}>"))
    }

    fn open_tag(&mut self, name: String, body: &str) {
        // A new voice ends the one before.
        if name == "v"
            && let Some(index) = self.open.iter().position(|open| open.name == "v")
        {
            self.close_from(index);
        }
        let translated = self.translate(&name, body);
        self.push_open(OpenCueTag { name, translated });
    }

    fn translate(&self, name: &str, body: &str) -> Vec<String> {
        let written = format!("<{body}>");
        let mut tags = Vec::new();
        match name {
            "b" | "strong" => tags.push("<b>".to_owned()),
            "i" | "em" => tags.push("<i>".to_owned()),
            "u" | "s" => tags.push(format!("<{name}>")),
            "font" => tags.extend(font_color(&written).map(|color| format!("<color={}>", color.to_hex()))),
            _ if !SUBTITLE_TAGS.contains(&name) && only_tag(&written).is_some() => tags.push(written),
            _ => {}
        }
        tags.extend(self.tags_of_voice_and_classes(name, body));
        tags
    }

    /// In `<v.loud Ann>`, each of the two names one of the project's styles, or else may have colours in the file.
    fn tags_of_voice_and_classes(&self, name: &str, body: &str) -> Vec<String> {
        let (head, annotation) = body.split_once([' ', '\t']).unwrap_or((body, ""));
        let voice = (name == "v").then(|| annotation.trim());
        let voice = voice.map(|voice| (voice, self.sheet.of_voice(voice)));
        let classes = head.split('.').skip(1);
        let classes = classes.map(|class| (class, self.sheet.of_class(name, class)));
        let mut colors = self.sheet.of_tag(name);
        let mut styles = Vec::new();
        for (style, own_colors) in voice.into_iter().chain(classes) {
            if self.names.has(NameKind::Style, style) {
                let escaped = style.replace('&', "&amp;").replace('"', "&quot;");
                styles.push(format!("<span style=\"{escaped}\">"));
            } else {
                colors = colors.under(own_colors);
            }
        }
        [colors.tags(), styles].concat()
    }

    fn push_open(&mut self, tag: OpenCueTag) {
        self.output.open(&tag.translated);
        self.open.push(tag);
    }

    /// Subtitle tags may overlap, and ours must nest: those inside are closed, then opened again.
    fn close_tag(&mut self, name: &str) {
        let Some(index) = self.open.iter().rposition(|open| open.name == name || name.is_empty()) else {
            return;
        };
        for inner in self.close_from(index).into_iter().skip(1) {
            if !inner.is_ruby_reading() {
                self.push_open(inner);
            }
        }
    }

    fn close_from(&mut self, index: usize) -> Vec<OpenCueTag> {
        let closed = self.open.split_off(index);
        self.output.close(closed.iter().map(|tag| tag.translated.len()).sum());
        closed
    }
}

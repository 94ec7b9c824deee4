//! From a cue's own markup to Kinetype's.

use super::timestamp::timestamp;
use crate::markup::{NameKind, Names, Tag, Token, tokenize};
use crate::runtime::{Color, Interval};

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

/// How WebVTT's reader keeps a line of only spaces, with the line break before it.
const BLANK_LINE: &str = "\n ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SubtitleFormat {
    Srt,
    WebVtt,
}

#[derive(Default)]
pub(super) struct ConvertedCue {
    pub markup: String,
    pub plain: String,
}

struct CueConverter<'a> {
    /// The start of the cue, in lower case.
    searched: String,
    format: SubtitleFormat,
    times: Interval,
    names: &'a dyn Names,
    converted: ConvertedCue,
    open: Vec<OpenCueTag>,
    /// White space that is written only if more text follows on its line, or a line break if more lines do.
    gap: String,
    /// Lines of only spaces since the last letter.
    blank_lines: usize,
    /// Whether this word began as `C:\` does, so that its backslashes are text.
    is_in_path: bool,
    /// Tags since the last letter. They go after the gap, so that a timed word's space stays with the word before.
    pending_tags: String,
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

/// `times` are the cue's, and `names` tells which other tags are the project's.
pub(super) fn convert(text: &str, format: SubtitleFormat, times: Interval, names: &dyn Names) -> ConvertedCue {
    let mut converter = CueConverter {
        searched: text[..text.floor_char_boundary(CLOSE_SEARCH_BYTES)].to_lowercase(),
        format,
        times,
        names,
        converted: ConvertedCue::default(),
        open: Vec::new(),
        gap: String::new(),
        blank_lines: 0,
        is_in_path: false,
        pending_tags: String::new(),
    };
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let taken = converter.read_next(first, rest);
        rest = &rest[taken..];
    }
    converter.close_from(0);
    converter.converted.markup.push_str(&converter.pending_tags);
    converter.converted
}

/// What lies between a leading `open` and the next `close`.
fn enclosed(text: &str, open: char, close: u8) -> Option<&str> {
    let inside = text.strip_prefix(open)?;
    let end = inside.bytes().take(LONGEST_TAG - 1).position(|byte| byte == close)?;
    Some(&inside[..end])
}

/// What may be an entity at the start of `text`. As in HTML, WebVTT's older entities need no semicolon.
fn possible_entity(text: &str, format: SubtitleFormat) -> Option<&str> {
    let name = text.strip_prefix('&')?.bytes().take(LONGEST_ENTITY);
    let end = 1 + name
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#')
        .count();
    if text[end..].starts_with(';') {
        return Some(&text[..=end]);
    }
    (format == SubtitleFormat::WebVtt).then_some(&text[..end])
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
        // Overrides of the ASS and MicroDVD formats, such as {\an8} and {y:i}, are dropped.
        if let Some(inside) = enclosed(rest, '{', b'}')
            && (inside.starts_with('\\') || inside.to_lowercase().starts_with("y:"))
        {
            return inside.len() + 2;
        }
        if let Some(written) = possible_entity(rest, self.format) {
            for letter in htmlize::unescape(written).chars() {
                self.add_letter(letter);
            }
            return written.len();
        }
        if self.format == SubtitleFormat::WebVtt && rest.starts_with(BLANK_LINE) {
            self.blank_lines += 1;
            return BLANK_LINE.len();
        }
        let starts_word = !self.gap.is_empty() || !self.converted.plain.ends_with(char::is_alphanumeric);
        self.is_in_path = !first.is_whitespace() && (self.is_in_path || starts_word && starts_with_drive(rest));
        if self.format == SubtitleFormat::Srt
            && !self.is_in_path
            && let Some((written, letter)) = ESCAPES.iter().find(|(written, _)| rest.starts_with(written))
        {
            self.add_letter(*letter);
            return written.len();
        }
        self.add_letter(first);
        first.len_utf8()
    }

    fn add_letter(&mut self, letter: char) {
        // A ruby's reading would only repeat the word in the line.
        if self.open.iter().any(OpenCueTag::is_ruby_reading) {
            return;
        }
        match letter {
            '\n' | '\r' => self.gap = "\n".to_owned(),
            ' ' | '\t' if self.gap == "\n" => {}
            ' ' | '\t' => self.gap.push(letter),
            _ => self.add_visible_letter(letter),
        }
    }

    fn add_visible_letter(&mut self, letter: char) {
        let ConvertedCue { markup, plain } = &mut self.converted;
        if !plain.is_empty() {
            let gap = BLANK_LINE.repeat(self.blank_lines) + &self.gap;
            plain.push_str(&gap);
            markup.push_str(&gap);
        }
        self.blank_lines = 0;
        self.gap.clear();
        markup.push_str(&self.pending_tags);
        self.pending_tags.clear();
        plain.push(letter);
        // As entities, braces are never taken for an argument.
        match letter {
            '<' | '>' | '&' | '{' | '}' => markup.push_str(&format!("&#{};", u32::from(letter))),
            _ => markup.push(letter),
        }
    }

    /// False if `inside` is not a tag, and so is text.
    fn read_tag(&mut self, inside: &str) -> bool {
        if let Some(time) = timestamp(inside.trim()) {
            let into_cue = (time.min(self.times.end) - self.times.start).max(0.0);
            self.pending_tags.push_str(&format!("<at={into_cue:.3}/>"));
            return true;
        }
        let closed = inside.strip_prefix('/').map(str::trim);
        let is_close = closed.is_some();
        let name = tag_name(closed.unwrap_or(inside));
        let is_known = SUBTITLE_TAGS.contains(&name.as_str())
            || self.names.has(NameKind::Style, &name)
            || self.names.is_sure_effect(&name)
            || (is_close && name.is_empty());
        if !is_known {
            // Any other tag is markup only if it is paired, so that `<3` and `<Enter>` stay.
            let is_word = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic());
            return is_word && (is_close || self.has_close_of(&name));
        }
        if name == "br" {
            self.add_letter('\n');
        } else if is_close {
            self.close_tag(&name);
        } else if self.open.len() < DEEPEST_TAG && !inside.ends_with('/') {
            self.open_tag(name, inside);
        }
        true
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
        // A voice and each class name a style, as in `<v.loud Ann>`.
        let (head, annotation) = body.split_once([' ', '\t']).unwrap_or((body, ""));
        let voice = (name == "v").then(|| annotation.trim());
        for style in voice.into_iter().chain(head.split('.').skip(1)) {
            if self.names.has(NameKind::Style, style) {
                let escaped = style.replace('&', "&amp;").replace('"', "&quot;");
                tags.push(format!("<span style=\"{escaped}\">"));
            }
        }
        tags
    }

    fn push_open(&mut self, tag: OpenCueTag) {
        self.pending_tags.push_str(&tag.translated.concat());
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
        let count = closed.iter().map(|tag| tag.translated.len()).sum();
        let target = if self.pending_tags.is_empty() {
            &mut self.converted.markup
        } else {
            &mut self.pending_tags
        };
        target.push_str(&"</>".repeat(count));
        closed
    }
}

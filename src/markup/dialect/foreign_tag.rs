//! One tag of another tool, and what it comes to.

use crate::markup::{Tag, Token, is_tag_name, tokenize};

/// In bytes. Bounding it keeps the search for tags linear.
const LONGEST_TAG: usize = 2000;

pub(super) struct ForeignTag {
    /// In lower case.
    pub name: String,
    /// Names are in lower case, and that of the short form is `value`. Values are as written, less their quotes.
    pub attributes: Vec<(String, String)>,
    pub self_closing: bool,
}

/// What takes a tag's place.
pub(super) enum Translation {
    /// One of Kinetype's opening tags.
    Open(String),
    /// Markup that needs no close.
    Alone(String),
    /// Text that is shown as it is.
    Literal(String),
    /// Nothing, with a warning that ends in this mend.
    Unmatched(&'static str),
}

pub(super) const REMOVE_IT: &str = "remove it";
pub(super) const SET_ALIGN: &str = "set \"align\" in the style";

/// What lies between the bracket that `text` starts with and its `close`, which a value in quotes may hold.
pub(super) fn enclosed(text: &str, close: u8) -> Option<&str> {
    let (open, rest) = text.as_bytes().split_first()?;
    let mut is_quoted = false;
    for (at, byte) in rest.iter().take(LONGEST_TAG).enumerate() {
        match *byte {
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            byte if byte == close => return Some(&text[1..=at]),
            byte if byte == *open || byte == b'\n' => return None,
            _ => {}
        }
    }
    None
}

/// ` name="value"`.
pub(super) fn attribute_text(name: &str, value: &str) -> String {
    format!(" {name}=\"{}\"", value.replace('"', "&quot;"))
}

/// An opening tag with one value.
pub(super) fn open_with(name: &str, value: &str) -> Translation {
    Translation::Open(format!("<{name}{}>", attribute_text("value", value)))
}

pub(super) fn image(name: &str) -> Translation {
    Translation::Alone(format!("<img{}/>", attribute_text("src", name)))
}

pub(super) fn pause(seconds: &str) -> Translation {
    Translation::Alone(format!("<pause{}/>", attribute_text("value", seconds)))
}

pub(super) fn letter(letter: char) -> Translation {
    Translation::Alone(format!("&#{};", u32::from(letter)))
}

impl ForeignTag {
    pub fn of(tag: &Tag, source: &str) -> Self {
        let attributes = tag.attributes.iter().map(|attribute| {
            (
                attribute.name_in(source).to_ascii_lowercase(),
                source[attribute.value.clone()].to_owned(),
            )
        });
        Self {
            name: tag.name_in(source).to_ascii_lowercase(),
            attributes: attributes.collect(),
            self_closing: tag.self_closing,
        }
    }

    /// Reads what stands between a tag's brackets.
    pub fn read(inside: &str) -> Option<Self> {
        let written = format!("<{inside}>");
        if let [Token::Open(tag)] = &tokenize(&written)[..] {
            return Some(Self::of(tag, &written));
        }
        // A lone value may hold spaces, as in `[font=Noto Sans]`.
        let (name, value) = inside.split_once('=').filter(|(name, _)| is_tag_name(name))?;
        Some(Self {
            name: name.to_ascii_lowercase(),
            attributes: vec![("value".to_owned(), value.to_owned())],
            self_closing: false,
        })
    }

    /// The value of the first of `names` that it has.
    pub fn get(&self, names: &[&str]) -> Option<&str> {
        let value_of = |wanted: &&str| self.attributes.iter().rfind(|(name, _)| name == wanted);
        names.iter().find_map(value_of).map(|(_, value)| value.trim())
    }

    /// Empty if it has none.
    pub fn value(&self) -> &str {
        self.get(&["value"]).unwrap_or_default()
    }

    /// The same tag in Kinetype's brackets.
    pub fn as_it_is(&self) -> Translation {
        let attributes: String = self
            .attributes
            .iter()
            .map(|(name, value)| attribute_text(name, value))
            .collect();
        if self.self_closing {
            Translation::Alone(format!("<{}{attributes}/>", self.name))
        } else {
            Translation::Open(format!("<{}{attributes}>", self.name))
        }
    }
}

//! Matching closing tags with opening ones.

use std::collections::{BTreeMap, HashMap};

use super::tags::{BuiltInTag, holds_text};
use super::{Dialect, NameKind, Names, Tag, Token, built_in};

/// What became of a token. `close` is the index of another token.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pairing {
    /// Text, a tag that holds nothing, or a close with nothing to close.
    Alone,
    /// An unknown or newer tag with no attributes and no close of its own, such as `<Enter>`. It shows as it is written.
    AsText,
    /// An opening tag that its own close ends.
    Closed {
        close: usize,
    },
    /// An opening tag that the close of a tag around it ends.
    ClosedByOuter {
        close: usize,
    },
    LeftOpen,
    /// A close. It ends `count` open tags: its own, and those still open inside that.
    Closes {
        count: usize,
    },
}

struct OpenTag {
    token: usize,
    /// In lower case.
    name: String,
}

/// One pairing for each token.
pub(crate) fn pair(source: &str, tokens: &[Token], names: &dyn Names) -> Vec<Pairing> {
    let mut pairings = vec![Pairing::Alone; tokens.len()];
    pair_in_order(source, tokens, names, &mut pairings);
    let text_tags = tags_that_are_text(source, tokens, &pairings, names);
    if !text_tags.is_empty() {
        pairings.fill(Pairing::Alone);
        for token in text_tags {
            pairings[token] = Pairing::AsText;
        }
        pair_in_order(source, tokens, names, &mut pairings);
    }
    pairings
}

/// Pairs every token that is not marked as text.
fn pair_in_order(source: &str, tokens: &[Token], names: &dyn Names, pairings: &mut [Pairing]) {
    let mut open: Vec<OpenTag> = Vec::new();
    // Without these counts, each stray close would search the whole stack.
    let mut open_counts: HashMap<String, usize> = HashMap::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Open(tag) if holds_text(tag, source, names) && pairings[index] != Pairing::AsText => {
                let name = tag.name_in(source).to_ascii_lowercase();
                *open_counts.entry(name.clone()).or_default() += 1;
                open.push(OpenTag { token: index, name });
                pairings[index] = Pairing::LeftOpen;
            }
            Token::Close { name, .. } => {
                let name = source[name.clone()].to_ascii_lowercase();
                let closes_any = name.is_empty();
                if !closes_any && open_counts.get(&name).is_none_or(|count| *count == 0) {
                    continue;
                }
                let depth = open.len();
                while let Some(opener) = open.pop() {
                    if let Some(count) = open_counts.get_mut(&opener.name) {
                        *count -= 1;
                    }
                    if closes_any || opener.name == name {
                        pairings[opener.token] = Pairing::Closed { close: index };
                        pairings[index] = Pairing::Closes {
                            count: depth - open.len(),
                        };
                        break;
                    }
                    pairings[opener.token] = Pairing::ClosedByOuter { close: index };
                }
            }
            _ => {}
        }
    }
}

/// The doubtful tags that have no close, and those whose `</>` a known tag around them needs.
fn tags_that_are_text(source: &str, tokens: &[Token], pairings: &[Pairing], names: &dyn Names) -> Vec<usize> {
    let mut text_tags = Vec::new();
    // The doubtful tags that a `</>` has closed, by that close.
    let mut spare_closes: BTreeMap<usize, usize> = BTreeMap::new();
    // Backwards, so that each tag comes after all those inside it.
    for (index, token) in tokens.iter().enumerate().rev() {
        let Token::Open(tag) = token else { continue };
        let end = match pairings[index] {
            Pairing::Closed { close } => {
                let is_named = matches!(&tokens[close], Token::Close { name, .. } if !name.is_empty());
                if is_named {
                    // One more `</>` inside would close this tag early.
                    spare_closes.extract_if(index..close, |_, _| true).for_each(drop);
                } else if is_doubtful(tag, source, names) {
                    spare_closes.insert(close, index);
                }
                continue;
            }
            Pairing::ClosedByOuter { close } => close,
            Pairing::LeftOpen => tokens.len(),
            _ => continue,
        };
        if is_doubtful(tag, source, names) {
            text_tags.push(index);
        } else if let Some((&close, &opener)) = spare_closes.range(index..end).next() {
            spare_closes.remove(&close);
            text_tags.push(opener);
        }
    }
    text_tags
}

/// An unknown or newer name with no attributes may not have been meant as a tag.
fn is_doubtful(tag: &Tag, source: &str, names: &dyn Names) -> bool {
    let name = tag.name_in(source);
    // A project with a dialect is newer than any tag, and there a `<sub>` may run to the end.
    let may_be_text =
        |known: &BuiltInTag| known.is_newer() && (names.dialect() == Dialect::Kinetype || !known.attributes.is_empty());
    tag.attributes.is_empty()
        && built_in(name).is_none_or(may_be_text)
        && !names.is_sure_effect(name)
        && !names.has(NameKind::Style, name)
}

//! A text as it is written: where in the source each letter is, and which tags are around it. Edits start from this.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::builder::TreeBuilder;
use super::dialect::Purpose;
use super::literal::{TextDecoder, TextSyntax, first_special};
use super::native::{NativeText, in_own_tags};
use super::segment::cluster_ends;
use super::size::refuse_huge_text;
use super::{
    ArgumentValues, MarkKind, Names, NodeKind, Pairing, ParsedText, Styling, Tag, TagAttribute, TextLocales,
    TextWarnings, Token, pair, tokenize,
};
use crate::runtime::Problem;

/// All that decides how a source is read.
#[derive(Clone, Copy)]
pub(crate) struct ReadingTerms<'a> {
    pub names: &'a dyn Names,
    pub arguments: &'a dyn ArgumentValues,
    pub locale: Option<&'a str>,
    pub reads_tags: bool,
}

/// Every range is in bytes, and every list is in the order of the text.
#[derive(Default)]
pub(crate) struct WrittenText {
    pub source: String,
    pub plain: String,
    /// The byte of `plain` at which each glyph ends.
    pub glyph_ends: Vec<u32>,
    pub letters: Vec<WrittenLetter>,
    pub marks: Vec<WrittenMark>,
    pub pieces: Vec<Piece>,
    pub stretches: Vec<Stretch>,
    /// Those that hold text.
    pub tags: Vec<WrittenTag>,
}

/// The least that can be selected: a glyph, or all the glyphs of an argument, a count or a choice.
pub(crate) struct WrittenLetter {
    pub source: Range<usize>,
    pub plain: Range<usize>,
}

/// A tag between two letters, such as a pause.
pub(crate) struct WrittenMark {
    pub source: Range<usize>,
    pub kind: MarkKind,
}

/// Some of the source, and what it stands for.
pub(crate) struct Piece {
    pub source: Range<usize>,
    pub plain: Range<usize>,
    pub kind: PieceKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PieceKind {
    /// It stands for itself, and can be cut anywhere.
    Verbatim,
    Argument,
    /// An entity, a doubled brace, a line ending or a tag that holds no text.
    Other,
}

/// The source between two tags that open or close.
pub(crate) struct Stretch {
    pub source: Range<usize>,
    /// The tag that is directly around it.
    pub tag: Option<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct WrittenTag {
    /// As it is written.
    pub opening: String,
    /// The same, with Kinetype's tag in place of a dialect's.
    pub own_opening: String,
    /// Its own close, if it has one.
    pub closing: Option<String>,
    /// The source between it and whatever closes it.
    pub inside: Range<usize>,
    /// The tag that is directly around it.
    pub outer: Option<usize>,
    pub effect: Option<String>,
    pub stylings: Vec<Styling>,
    pub attributes: Vec<TagAttribute>,
}

impl Piece {
    /// Where a byte of its plain text, or its end, is written.
    fn source_of(&self, byte: usize) -> usize {
        match self.kind {
            PieceKind::Verbatim => self.source.start + byte - self.plain.start,
            _ if byte == self.plain.start => self.source.start,
            _ => self.source.end,
        }
    }
}

impl WrittenText {
    /// Fails only for a text over the limits.
    pub fn read(source: String, terms: ReadingTerms<'_>) -> Result<Self, Problem> {
        let locales = TextLocales {
            shown: terms.locale,
            written: terms.locale,
        };
        let native = if terms.reads_tags {
            NativeText::new(&source, terms.names, terms.arguments, locales, Purpose::Editing)
        } else {
            NativeText::unchanged(&source, terms.arguments)
        };
        let mut text = Self::read_own_tags(
            native.text(),
            ReadingTerms {
                arguments: &native,
                ..terms
            },
        )?;
        if !native.is_source() {
            text.move_to_source(&native, &source);
        }
        for tag in &mut text.tags {
            tag.own_opening = in_own_tags(&tag.opening, terms.names).into_owned();
        }
        text.glyph_ends = cluster_ends(&text.plain)?;
        text.find_letters();
        text.source = source;
        Ok(text)
    }

    fn read_own_tags(source: &str, terms: ReadingTerms<'_>) -> Result<Self, Problem> {
        let syntax = if terms.reads_tags {
            TextSyntax::Markup
        } else {
            TextSyntax::Literal
        };
        let decoder = TextDecoder {
            source,
            syntax,
            arguments: terms.arguments,
        };
        let tokens = if terms.reads_tags {
            refuse_huge_text(&decoder)?;
            tokenize(source)
        } else {
            vec![Token::Text(0..source.len())]
        };
        let mut builder = TreeBuilder::new(decoder, terms.names);
        builder.locale = terms.locale;
        let mut text = Self::default();
        let mut innermost = None;
        for (token, pairing) in tokens.iter().zip(pair(source, &tokens, terms.names)) {
            let plain_start = builder.plain.len();
            builder.add_token(token, pairing)?;
            let span = token.span();
            match (token, pairing) {
                (Token::Text(_), _) | (_, Pairing::AsText) => {
                    text.add_pieces(decoder, span.clone(), plain_start);
                    text.add_stretch(span, innermost);
                }
                (Token::Open(_), Pairing::Alone) => {
                    text.add_lone_tag(span.clone(), plain_start..builder.plain.len(), &builder.parsed);
                    text.add_stretch(span, innermost);
                }
                (Token::Open(tag), _) => {
                    let closing = match pairing {
                        Pairing::Closed { close } => Some(source[tokens[close].span()].to_owned()),
                        _ => None,
                    };
                    text.tags.push(WrittenTag {
                        inside: span.end..source.len(),
                        opening: source[span].to_owned(),
                        closing,
                        outer: innermost,
                        ..meaning_of(tag, &builder.parsed)
                    });
                    innermost = Some(text.tags.len() - 1);
                }
                (_, Pairing::Closes { count, .. }) => {
                    for _ in 0..count {
                        let Some(closed) = innermost else { break };
                        text.tags[closed].inside.end = span.start;
                        innermost = text.tags[closed].outer;
                    }
                }
                _ => {}
            }
        }
        text.plain = builder.plain;
        Ok(text)
    }

    /// Moves what was read in Kinetype's tags back to the text as it is written.
    fn move_to_source(&mut self, native: &NativeText<'_>, source: &str) {
        let text = native.text();
        for mut piece in std::mem::take(&mut self.pieces) {
            let span = native.source_span(piece.source.clone());
            if source[span.clone()] != text[piece.source.clone()] {
                let is_bare_bracket = source[span.clone()] == *"<";
                piece.kind = if is_bare_bracket {
                    PieceKind::Verbatim
                } else {
                    PieceKind::Other
                };
            }
            piece.source = span;
            self.push_piece(piece);
        }
        for Stretch { source: span, tag } in std::mem::take(&mut self.stretches) {
            let span = native.source_span(span);
            match self.stretches.last_mut() {
                Some(last) if span.start < last.source.end => last.source.end = last.source.end.max(span.end),
                _ => self.stretches.push(Stretch { source: span, tag }),
            }
        }
        for mark in &mut self.marks {
            mark.source = native.source_span(mark.source.clone());
        }
        for tag in &mut self.tags {
            let opening = native.source_span(tag.inside.start - tag.opening.len()..tag.inside.start);
            let close_length = tag.closing.as_ref().map_or(1, String::len);
            let close: Range<usize> = match tag.inside.end {
                end if end == text.len() => source.len()..source.len(),
                end => native.source_span(end..end + close_length),
            };
            // A `[/]` closes every tag, and so cannot be written for one.
            if tag.closing.as_deref().is_some_and(|closing| closing != "</>") {
                tag.closing = Some(source[close.clone()].to_owned());
            }
            tag.inside = opening.end..close.start.max(opening.end);
            tag.opening = source[opening].to_owned();
        }
    }

    /// Several pieces may stand for one thing that is written.
    fn push_piece(&mut self, piece: Piece) {
        match self.pieces.last_mut() {
            Some(last) if piece.source.start < last.source.end => {
                last.source.end = last.source.end.max(piece.source.end);
                last.plain.end = piece.plain.end;
                last.kind = PieceKind::Other;
            }
            _ => self.pieces.push(piece),
        }
    }

    fn add_stretch(&mut self, source: Range<usize>, tag: Option<usize>) {
        match self.stretches.last_mut() {
            Some(last) if last.source.end == source.start => last.source.end = source.end,
            _ => self.stretches.push(Stretch { source, tag }),
        }
    }

    fn add_lone_tag(&mut self, source: Range<usize>, plain: Range<usize>, parsed: &ParsedText) {
        if let Some(mark) = parsed.marks.last().filter(|mark| mark.span == source) {
            self.marks.push(WrittenMark {
                source: source.clone(),
                kind: mark.kind.clone(),
            });
        }
        self.pieces.push(Piece {
            source,
            plain,
            kind: PieceKind::Other,
        });
    }

    fn add_pieces(&mut self, decoder: TextDecoder<'_>, span: Range<usize>, mut plain_start: usize) {
        let mut at = span.start;
        while at < span.end {
            let rest = &decoder.source[at..span.end];
            let verbatim = first_special(rest).unwrap_or(rest.len());
            let (length, plain_length, kind) = if verbatim > 0 {
                (verbatim, verbatim, PieceKind::Verbatim)
            } else {
                let mut decoded = String::new();
                let length = decoder.decode_special(
                    at..span.end,
                    &mut decoded,
                    &mut Vec::new(),
                    &mut TextWarnings::default(),
                );
                (
                    length,
                    decoded.len(),
                    kind_of(&rest[..length], &decoded, decoder.syntax),
                )
            };
            self.pieces.push(Piece {
                source: at..at + length,
                plain: plain_start..plain_start + plain_length,
                kind,
            });
            at += length;
            plain_start += plain_length;
        }
    }

    fn find_letters(&mut self) {
        self.letters.reserve(self.glyph_ends.len());
        let mut start = 0;
        // The pieces that hold the letter's first byte and its last.
        let mut first = 0;
        let mut last = 0;
        for end in self.glyph_ends.iter().map(|end| *end as usize) {
            while self.pieces[first].plain.end <= start {
                first += 1;
            }
            while self.pieces[last].plain.end < end {
                last += 1;
            }
            let last = &self.pieces[last];
            if last.kind == PieceKind::Verbatim || last.plain.end == end {
                self.letters.push(WrittenLetter {
                    source: self.pieces[first].source_of(start)..last.source_of(end),
                    plain: start..end,
                });
                start = end;
            }
        }
    }

    /// A tag and those around it, from the inside out.
    pub fn tags_around(&self, tag: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(tag, |tag| self.tags[*tag].outer)
    }

    /// The tags that hold a caret, or in whose opening it stands, from the outside in.
    pub fn tags_at(&self, caret: usize) -> impl DoubleEndedIterator<Item = &WrittenTag> {
        let holds = move |tag: &&WrittenTag| tag.inside.start - tag.opening.len() < caret && caret <= tag.inside.end;
        self.tags.iter().filter(holds)
    }

    /// How many letters begin before a byte of the source.
    pub fn letters_before(&self, byte: usize) -> usize {
        self.letters.partition_point(|letter| letter.source.start < byte)
    }

    /// The letters that some of the source touches.
    pub fn letters_in(&self, source: &Range<usize>) -> &[WrittenLetter] {
        if source.is_empty() {
            return &[];
        }
        let before_end = &self.letters[..self.letters_before(source.end)];
        &before_end[before_end.partition_point(|letter| letter.source.end <= source.start)..]
    }

    /// The marks that lie wholly in some of the source.
    pub fn marks_in(&self, source: Range<usize>) -> &[WrittenMark] {
        let later = &self.marks[self.marks.partition_point(|mark| mark.source.start < source.start)..];
        &later[..later.partition_point(|mark| mark.source.end <= source.end)]
    }

    /// The pieces that some of the source touches.
    pub fn pieces_in(&self, source: &Range<usize>) -> &[Piece] {
        let later = &self.pieces[self.pieces.partition_point(|piece| piece.source.end <= source.start)..];
        &later[..later.partition_point(|piece| piece.source.start < source.end)]
    }

    /// The source between two letters, given the number of the second.
    pub fn gap_before(&self, letter: usize) -> Range<usize> {
        let start = self.letters[..letter].last().map_or(0, |before| before.source.end);
        let end = self.letters.get(letter).map(|after| after.source.start);
        start..end.unwrap_or(self.source.len())
    }

    /// The place in the plain text of a place in the source.
    pub fn plain_of(&self, byte: usize) -> usize {
        let before = self.letters[..self.letters_before(byte)].last();
        before.map_or(0, |letter| letter.plain.end)
    }

    /// How many letters begin before a byte of the plain text.
    pub fn letters_before_plain(&self, byte: usize) -> usize {
        self.letters.partition_point(|letter| letter.plain.start < byte)
    }

    /// Where the letters that some of the plain text touches are written.
    pub fn source_of(&self, plain: Range<usize>) -> Range<usize> {
        let first = self.letters.partition_point(|letter| letter.plain.end <= plain.start);
        let end = self.letters_before_plain(plain.end);
        let source_end = self.gap_before(end).start;
        self.gap_before(first).end.min(source_end)..source_end
    }

    /// Whether a piece is a tag that holds no text.
    pub fn is_lone_tag(&self, piece: &Piece) -> bool {
        piece.kind == PieceKind::Other && self.source[piece.source.clone()].starts_with('<')
    }

    /// The name of the argument that is all of the text, but for the tags around it.
    pub fn lone_argument(&self) -> Option<&str> {
        let is_mark = |piece: &&Piece| piece.kind == PieceKind::Other && piece.plain.is_empty();
        let mut shown = self.pieces.iter().filter(|piece| !is_mark(piece));
        match (shown.next(), shown.next()) {
            (Some(only), None) if only.kind == PieceKind::Argument => {
                Some(&self.source[only.source.start + 1..only.source.end - 1])
            }
            _ => None,
        }
    }
}

/// What the parser has just made of an opening tag. It makes nothing of one that it ignores.
fn meaning_of(tag: &Tag, parsed: &ParsedText) -> WrittenTag {
    let Some(node) = parsed.nodes.last().filter(|node| node.span == tag.span) else {
        return WrittenTag::default();
    };
    WrittenTag {
        effect: match &node.kind {
            NodeKind::Animation(name) => Some(name.clone()),
            _ => None,
        },
        stylings: node.stylings.clone(),
        attributes: node.attributes.clone(),
        ..WrittenTag::default()
    }
}

fn kind_of(written: &str, decoded: &str, syntax: TextSyntax) -> PieceKind {
    let names_argument = written.starts_with('{') && written.ends_with('}');
    // In markup, an argument with no value shows as it is written and is still an argument.
    if names_argument && (syntax == TextSyntax::Markup || written != decoded) {
        PieceKind::Argument
    } else if written == decoded {
        PieceKind::Verbatim
    } else {
        PieceKind::Other
    }
}

/// The word that a place is in or just after; empty if there is none.
pub(crate) fn word_at(text: &str, byte: usize) -> Range<usize> {
    let begun = text.unicode_word_indices().take_while(|(start, _)| *start <= byte);
    match begun.last() {
        Some((start, word)) if byte <= start + word.len() => start..start + word.len(),
        _ => byte..byte,
    }
}

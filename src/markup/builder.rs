//! From tokens to the render tree.

use std::ops::Range;

use super::count::{CountValues, NumberWriter};
use super::effect_tags::{EffectNaming, effect_naming};
use super::literal::{TextDecoder, TextSyntax};
use super::meaning::{LoneTag, TagReader, tag_suggestion};
use super::segment::OBJECT;
use super::size::refuse_huge_text;
use super::tags::BuiltInTag;
use super::{
    ArgumentValues, Dialect, KeptLines, Mark, NameKind, Names, NodeKind, Pairing, ParsedText, Styling, Tag,
    TagAttribute, Token, TreeNode, built_in, pair, tokenize,
};
use crate::runtime::{DisplayKind, DisplayTag, Problem, ProblemKind, limits};

const DEEPEST_ANIMATION: usize = 32;

/// Parses a text that has no markup.
pub(crate) fn parse_literal(
    source: &str,
    names: &dyn Names,
    arguments: &dyn ArgumentValues,
    lines: &mut KeptLines,
) -> Result<ParsedText, Problem> {
    let decoder = TextDecoder {
        source,
        syntax: TextSyntax::Literal,
        arguments,
    };
    let mut builder = TreeBuilder::new(decoder, names);
    builder.add_text(0..source.len());
    builder.finish(lines)
}

/// Until `finish`, every glyph position in `parsed` is a byte of `plain`.
pub(super) struct TreeBuilder<'a> {
    decoder: TextDecoder<'a>,
    names: &'a dyn Names,
    pub locale: Option<&'a str>,
    /// Made for the first count.
    numbers: Option<NumberWriter>,
    pub plain: String,
    pub parsed: ParsedText,
    /// The node of each open tag; none for one that is ignored.
    open: Vec<Option<usize>>,
    depth: usize,
    animation_depth: usize,
    /// Of all values so far, with their arguments filled in.
    attribute_bytes: usize,
}

impl<'a> TreeBuilder<'a> {
    pub fn new(decoder: TextDecoder<'a>, names: &'a dyn Names) -> Self {
        Self {
            plain: String::with_capacity(decoder.source.len()),
            decoder,
            names,
            locale: None,
            numbers: None,
            parsed: ParsedText::default(),
            open: Vec::new(),
            depth: 0,
            animation_depth: 0,
            attribute_bytes: 0,
        }
    }

    /// Reads a text in Kinetype's own tags. It fails only for one over the limits. `locale` says how counts are written.
    pub fn of_markup(decoder: TextDecoder<'a>, names: &'a dyn Names, locale: Option<&'a str>) -> Result<Self, Problem> {
        refuse_huge_text(&decoder)?;
        let tokens = tokenize(decoder.source);
        let mut builder = Self::new(decoder, names);
        builder.locale = locale;
        for (token, pairing) in tokens.iter().zip(pair(decoder.source, &tokens, names)) {
            builder.add_token(token, pairing)?;
        }
        Ok(builder)
    }

    pub fn add_token(&mut self, token: &Token, pairing: Pairing) -> Result<(), Problem> {
        let source = self.decoder.source;
        match (token, pairing) {
            (Token::Text(span), _) => self.add_text(span.clone()),
            (Token::Open(tag), Pairing::Alone) => self.add_lone_tag(tag),
            (Token::Open(tag), Pairing::AsText) => self.add_tag_as_text(tag),
            (Token::Open(tag), _) => self.open_tag(tag, pairing),
            (Token::Close { .. }, Pairing::Closes { count, .. }) => self.close_tags(count),
            (Token::Close { span, .. }, _) => self.parsed.warnings.add(span.clone(), ProblemKind::Syntax, || {
                format!(
                    "{} has nothing to close and is dropped; remove it",
                    &source[span.clone()]
                )
            }),
        }
        limits::TEXT_BYTES.check((self.plain.len() + self.attribute_bytes) as u64)
    }

    fn add_display_tag(&mut self, kind: DisplayKind) {
        self.parsed.display.push(DisplayTag {
            glyph: self.plain.len() as u32,
            kind,
        });
    }

    fn written(&self, tag: &Tag) -> String {
        self.decoder.source[tag.span.clone()].to_owned()
    }

    fn add_text(&mut self, span: Range<usize>) {
        let start = self.plain.len();
        let arguments = self
            .decoder
            .decode(span.clone(), &mut self.plain, &mut self.parsed.warnings);
        self.parsed.arguments.extend(arguments);
        if let Some(run) = self.parsed.nodes.last_mut()
            && run.kind == NodeKind::Text
            && run.depth == self.depth
        {
            run.glyphs.end = self.plain.len();
            return;
        }
        self.parsed.nodes.push(TreeNode {
            kind: NodeKind::Text,
            depth: self.depth,
            glyphs: start..self.plain.len(),
            span,
            tag: None,
            attributes: Vec::new(),
            stylings: Vec::new(),
        });
    }

    /// A tag's node, with its attributes decoded and no glyphs yet.
    fn start_node(&mut self, tag: &Tag) -> TreeNode {
        let source = self.decoder.source;
        let mut attributes = Vec::with_capacity(tag.attributes.len());
        for attribute in &tag.attributes {
            let mut value = String::new();
            self.decoder
                .decode(attribute.value.clone(), &mut value, &mut self.parsed.warnings);
            self.attribute_bytes += value.len();
            attributes.push(TagAttribute {
                name: attribute.name_in(source).to_ascii_lowercase(),
                value,
            });
            // The caller refuses the text.
            if self.attribute_bytes as u64 > limits::TEXT_BYTES.most {
                break;
            }
        }
        TreeNode {
            kind: NodeKind::Style,
            depth: self.depth,
            glyphs: self.plain.len()..self.plain.len(),
            span: tag.span.clone(),
            tag: Some(tag.name_in(source).to_ascii_lowercase()),
            attributes,
            stylings: Vec::new(),
        }
    }

    fn reader<'r>(&'r mut self, node: &'r TreeNode) -> TagReader<'r> {
        TagReader {
            name: node.tag.as_deref().unwrap_or_default(),
            attributes: &node.attributes,
            span: node.span.clone(),
            names: self.names,
            warnings: &mut self.parsed.warnings,
        }
    }

    fn add_lone_tag(&mut self, tag: &Tag) {
        let mut node = self.start_node(tag);
        node.kind = NodeKind::Decorator(None);
        match self.reader(&node).lone_tag() {
            LoneTag::Letter(letter) => self.plain.push(letter),
            LoneTag::Mark(Some(kind)) => self.parsed.marks.push(Mark {
                glyph: self.plain.len(),
                kind,
                span: tag.span.clone(),
            }),
            LoneTag::Mark(None) => {}
            LoneTag::Image(image) => {
                node.kind = NodeKind::Decorator(image);
                self.add_display_tag(DisplayKind::Image(self.written(tag)));
                self.plain.push(OBJECT);
            }
            LoneTag::Count(values) => self.add_count(values),
            LoneTag::Unknown => self.plain.push(OBJECT),
        }
        node.glyphs.end = self.plain.len();
        self.parsed.nodes.push(node);
    }

    /// Its widest value is its text. As an argument does, it keeps its own direction.
    fn add_count(&mut self, values: CountValues) {
        let numbers = self.numbers.get_or_insert_with(|| NumberWriter::new(self.locale));
        let mut count = numbers.write(values);
        let start = self.plain.len();
        self.plain.extend(count.places.iter().map(|place| place.letter));
        count.glyphs = start..self.plain.len();
        self.parsed.arguments.push(count.glyphs.clone());
        self.parsed.counts.push(count);
    }

    fn open_tag(&mut self, tag: &Tag, pairing: Pairing) {
        let Some(node) = self.opening_node(tag, pairing) else {
            self.open.push(None);
            return;
        };
        self.open.push(Some(self.parsed.nodes.len()));
        self.parsed.nodes.push(node);
        self.depth += 1;
    }

    /// None for a tag that is ignored.
    fn opening_node(&mut self, tag: &Tag, pairing: Pairing) -> Option<TreeNode> {
        let mut node = self.start_node(tag);
        let effect = self.effect_of(tag, &node);
        let is_too_deep = effect.is_some() && self.animation_depth == DEEPEST_ANIMATION;
        let mut reader = self.reader(&node);
        let name = reader.name;
        warn_of_missing_close(&mut reader, pairing);
        let mut stylings: Vec<Styling> = if effect.is_some() {
            Vec::new()
        } else {
            reader.own_stylings()
        };
        stylings.extend(reader.style_attribute());
        if is_too_deep {
            reader.warn(ProblemKind::OverLimit, || {
                format!("<{name}> is ignored: animation tags nest at most {DEEPEST_ANIMATION} deep")
            });
            return None;
        }
        node.stylings = stylings;
        match effect {
            Some(effect) => {
                node.kind = NodeKind::Animation(effect);
                self.animation_depth += 1;
            }
            None => self.add_display_tag(DisplayKind::Open(self.written(tag))),
        }
        Some(node)
    }

    /// The effect that a tag plays, if it names one that exists.
    fn effect_of(&self, tag: &Tag, node: &TreeNode) -> Option<String> {
        let name = match effect_naming(tag, self.decoder.source, self.names)? {
            EffectNaming::TagName => node.tag.as_deref()?,
            EffectNaming::Attribute(index) => node.attributes[index].value.trim(),
        };
        self.names.has(NameKind::Effect, name).then(|| name.to_owned())
    }

    fn add_tag_as_text(&mut self, tag: &Tag) {
        let name = tag.name_in(self.decoder.source);
        self.parsed
            .warnings
            .add(tag.span.clone(), ProblemKind::UnknownName, || {
                if let Some(BuiltInTag { example, .. }) = built_in(name) {
                    let mend = format!("write it like {example}, or write &lt; if that is meant");
                    return format!("<{name}> has no attributes and no close, so it shows as text; {mend}");
                }
                let hint = tag_suggestion(name, self.names, &[NameKind::Effect, NameKind::Style]);
                format!("<{name}> is not a known tag and shows as text; write &lt; if that is meant{hint}")
            });
        self.add_text(tag.span.clone());
    }

    fn close_tags(&mut self, count: usize) {
        for _ in 0..count {
            let Some(index) = self.open.pop().flatten() else {
                continue;
            };
            self.depth -= 1;
            let node = &mut self.parsed.nodes[index];
            node.glyphs.end = self.plain.len();
            match node.kind {
                NodeKind::Animation(_) => self.animation_depth -= 1,
                _ => self.add_display_tag(DisplayKind::Close),
            }
        }
    }

    pub fn finish(mut self, lines: &mut KeptLines) -> Result<ParsedText, Problem> {
        self.close_tags(self.open.len());
        limits::TEXT_BYTES.check(self.plain.len() as u64)?;
        let glyphs = lines.segment(self.plain)?;
        let mut parsed = self.parsed;
        for node in &mut parsed.nodes {
            node.glyphs = glyphs.count_before(node.glyphs.start)..glyphs.count_before(node.glyphs.end);
        }
        parsed
            .nodes
            .retain(|node| node.kind != NodeKind::Text || !node.glyphs.is_empty());
        for mark in &mut parsed.marks {
            mark.glyph = glyphs.count_before(mark.glyph);
        }
        for argument in &mut parsed.arguments {
            *argument = glyphs.count_before(argument.start)..glyphs.count_before(argument.end);
        }
        parsed.arguments.retain(|argument| !argument.is_empty());
        for count in &mut parsed.counts {
            count.glyphs = glyphs.count_before(count.glyphs.start)..glyphs.count_before(count.glyphs.end);
        }
        // A sign such as U+0600 takes the digit after it into its own glyph, and that number stands still.
        parsed.counts.retain(|count| count.glyphs.len() == count.places.len());
        for tag in &mut parsed.display {
            tag.glyph = glyphs.count_before(tag.glyph as usize) as u32;
        }
        parsed.glyphs = glyphs;
        Ok(parsed)
    }
}

fn warn_of_missing_close(reader: &mut TagReader<'_>, pairing: Pairing) {
    let fault = match pairing {
        // Other tools let a tag run to the end.
        Pairing::LeftOpen if reader.names.dialect() == Dialect::Kinetype => {
            "is never closed; add </> where it should end"
        }
        Pairing::ClosedByOuter { .. } => "is cut short by the close of a tag around it; add </> first",
        _ => return,
    };
    let name = reader.name;
    reader.warn(ProblemKind::Syntax, || format!("<{name}> {fault}"));
}

//! What some markup means, for a host that lays its own text out.

use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use serde_json::{Map, Value, json};

use crate::bake::{StyledText, check_markup};
use crate::markup::{NodeKind, TagAttribute, TreeNode};
use crate::project::{Project, Scene};
use crate::runtime::{Baked, DisplayTag, GlyphClass, Glyphs, Place, Problem, display_text};

/// Parsed markup: its glyphs, its render tree and its display text.
pub struct Parsed {
    glyphs: Glyphs,
    nodes: Vec<TreeNode>,
    display: Vec<DisplayTag>,
    warnings: Vec<Problem>,
}

/// One glyph of [`Parsed`] markup.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParsedGlyph<'a> {
    /// Its grapheme cluster.
    pub text: &'a str,
    /// The number of its word, from 0.
    pub word: usize,
    /// Whether it is a space or a line break.
    pub whitespace: bool,
    /// Whether it is punctuation.
    pub punctuation: bool,
    /// Whether it is Han, kana or Hangul.
    pub cjk: bool,
    /// Whether it stands for an image, or for an unknown tag that closes itself.
    pub decorator: bool,
}

/// One node of the render tree.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParsedNode<'a> {
    /// `text`, `style`, `animation` or `decorator`.
    pub kind: &'static str,
    /// How many nodes are around it.
    pub depth: usize,
    /// The glyphs that it holds.
    pub glyphs: Range<usize>,
    /// The name of its tag, in lower case. Text has none.
    pub tag: Option<&'a str>,
    /// Each attribute's name, in lower case, and its value. The short form `<name=x>` has the name `value`.
    pub attributes: Vec<(&'a str, &'a str)>,
}

/// Two hashes that stay the same for as long as a bake's result does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fingerprints {
    /// Of the scene's markup, after translation and before arguments.
    pub text: u64,
    /// Of all else that the bake reads.
    pub blueprint: u64,
}

impl Baked {
    /// The fingerprints of what it was baked from.
    pub fn fingerprints(&self) -> Fingerprints {
        Fingerprints {
            text: self.motion.text_fingerprint.0,
            blueprint: self.motion.blueprint_fingerprint.0,
        }
    }
}

impl Parsed {
    pub(crate) fn of_scene(project: &Project, scene: &Scene, locale: Option<&str>) -> Result<Self, Problem> {
        let text = StyledText::new(project, scene, locale)?;
        Ok(Self {
            warnings: check_markup(project, &text),
            glyphs: text.parsed.glyphs,
            nodes: text.parsed.nodes,
            display: text.parsed.display,
        })
    }

    /// The text with no markup.
    pub fn plain_text(&self) -> &str {
        &self.glyphs.text
    }

    /// The text with only its style tags and images, cut after `prefix` glyphs with the open tags closed. `None` is all.
    pub fn display_text(&self, prefix: Option<usize>) -> String {
        let shown = prefix.unwrap_or(usize::MAX).min(self.glyphs.len());
        display_text(&self.glyphs, &self.display, 0..shown)
    }

    /// The glyphs, in logical order.
    pub fn glyphs(&self) -> impl ExactSizeIterator<Item = ParsedGlyph<'_>> {
        (0..self.glyphs.len()).map(|glyph| {
            let classes = self.glyphs.classes[glyph];
            ParsedGlyph {
                text: self.glyphs.text_of(glyph),
                word: self.glyphs.words[glyph] as usize,
                whitespace: classes.is(GlyphClass::WHITESPACE),
                punctuation: classes.is(GlyphClass::PUNCTUATION),
                cjk: classes.is(GlyphClass::CJK),
                decorator: classes.is(GlyphClass::DECORATOR),
            }
        })
    }

    /// The render tree. Each node comes before those inside it.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = ParsedNode<'_>> {
        self.nodes.iter().map(|node| ParsedNode {
            kind: kind_name(&node.kind),
            depth: node.depth,
            glyphs: node.glyphs.clone(),
            tag: node.tag.as_deref(),
            attributes: node
                .attributes
                .iter()
                .map(|TagAttribute { name, value }| (&**name, &**value))
                .collect(),
        })
    }

    /// What was odd about the markup.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// All of the above, as `kinetype parse` prints it. `prefix` cuts the display text.
    pub fn to_json(&self, prefix: Option<usize>) -> String {
        let mut bytes = Vec::new();
        self.write_json(prefix, &mut bytes)
            .expect("a list takes whatever is written");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }

    /// Piece by piece, since a tree of values for a long text would take gigabytes.
    pub(crate) fn write_json(&self, prefix: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        let plain = json!(self.plain_text());
        let display = json!(self.display_text(prefix));
        let warnings: Value = self.warnings.iter().filter_map(warning_json).collect();
        write!(
            out,
            r#"{{"plain":{plain},"display":{display},"warnings":{warnings},"glyphs":["#
        )?;
        write_glyphs(&self.glyphs, out)?;
        write!(out, r#"],"tree":["#)?;
        write_tree(&self.nodes, out)?;
        write!(out, "]}}")
    }
}

impl fmt::Debug for Parsed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Parsed")
            .field("plain_text", &self.plain_text())
            .finish_non_exhaustive()
    }
}

fn kind_name(kind: &NodeKind) -> &'static str {
    match kind {
        NodeKind::Text => "text",
        NodeKind::Decorator(_) => "decorator",
        NodeKind::Style => "style",
        NodeKind::Animation(_) => "animation",
    }
}

fn warning_json(warning: &Problem) -> Option<Value> {
    let Place::Text { line, column, .. } = warning.place() else {
        return None;
    };
    Some(json!({ "line": line, "column": column, "message": warning.message() }))
}

fn write_glyphs(glyphs: &Glyphs, out: &mut dyn Write) -> io::Result<()> {
    for glyph in 0..glyphs.len() {
        let text = json!(glyphs.text_of(glyph));
        write!(
            out,
            r#"{}{{"text":{text},"word":{}"#,
            if glyph == 0 { "" } else { "," },
            glyphs.words[glyph]
        )?;
        for (name, class) in GlyphClass::NAMED {
            write!(out, r#","{name}":{}"#, glyphs.classes[glyph].is(class))?;
        }
        write!(out, "}}")?;
    }
    Ok(())
}

/// With no recursion, since tags nest to any depth.
fn write_tree(nodes: &[TreeNode], out: &mut dyn Write) -> io::Result<()> {
    const END_OF_CHILDREN: &str = "]}";
    let mut open_lists = 0;
    let mut is_list_empty = true;
    for node in nodes {
        if node.depth < open_lists {
            write!(out, "{}", END_OF_CHILDREN.repeat(open_lists - node.depth))?;
            open_lists = node.depth;
            is_list_empty = false;
        }
        write!(out, "{}", if is_list_empty { "{" } else { ",{" })?;
        write_node_fields(node, out)?;
        let has_children = matches!(node.kind, NodeKind::Style | NodeKind::Animation(_));
        if has_children {
            write!(out, r#","children":["#)?;
            open_lists += 1;
        } else {
            write!(out, "}}")?;
        }
        is_list_empty = has_children;
    }
    write!(out, "{}", END_OF_CHILDREN.repeat(open_lists))
}

fn write_node_fields(node: &TreeNode, out: &mut dyn Write) -> io::Result<()> {
    let kind = kind_name(&node.kind);
    write!(out, r#""kind":"{kind}""#)?;
    if let Some(tag) = &node.tag {
        let mut attributes = Map::new();
        for attribute in &node.attributes {
            attributes.insert(attribute.name.clone(), json!(attribute.value));
        }
        write!(out, r#","tag":"{tag}","attributes":{}"#, Value::Object(attributes))?;
    }
    write!(out, r#","range":[{},{}]"#, node.glyphs.start, node.glyphs.end)
}

//! What one tag means, given the table of built-in tags and the project's names.

use std::ops::Range;

use super::attributes::{AttributeReader, value_among};
use super::count::CountValues;
use super::tags::{BuiltInTag, TagMeaning, built_in_among};
use super::{MarkKind, NameKind, Names, Styling, TAGS, TagAttribute, TextWarnings};
use crate::runtime::{Color, ProblemKind, suggestion};

/// What a tag that holds no text stands for.
pub(super) enum LoneTag {
    Letter(char),
    /// None if its value is bad.
    Mark(Option<MarkKind>),
    /// None if the project has no such image.
    Image(Option<String>),
    Count(CountValues),
    /// An empty glyph.
    Unknown,
}

pub(super) struct TagReader<'a> {
    /// In lower case.
    pub name: &'a str,
    pub attributes: &'a [TagAttribute],
    pub span: Range<usize>,
    pub names: &'a dyn Names,
    pub warnings: &'a mut TextWarnings,
}

/// Suggests a built-in tag, or one of the project's names of the given kinds.
pub(super) fn tag_suggestion(name: &str, names: &dyn Names, kinds: &[NameKind]) -> String {
    let defined = kinds.iter().flat_map(|kind| names.all(*kind));
    suggestion(name, defined.chain(TAGS.iter().map(|tag| tag.name)))
}

impl TagReader<'_> {
    pub fn warn(&mut self, kind: ProblemKind, message: impl FnOnce() -> String) {
        self.warnings.add(self.span.clone(), kind, message);
    }

    fn attribute_reader(&mut self, tag: &BuiltInTag) -> AttributeReader<'_> {
        AttributeReader {
            tag_name: tag.name,
            example: tag.example,
            specs: tag.attributes,
            given: self.attributes,
            span: self.span.clone(),
            warnings: self.warnings,
        }
    }

    pub fn lone_tag(&mut self) -> LoneTag {
        let Self { name, names, .. } = *self;
        if let Some(tag) = built_in_among(name, names) {
            match tag.meaning {
                TagMeaning::Letter(letter) => return LoneTag::Letter(letter),
                TagMeaning::Mark(read) => return LoneTag::Mark(read(&mut self.attribute_reader(tag))),
                TagMeaning::Image(read) => {
                    let image = read(&mut self.attribute_reader(tag));
                    return LoneTag::Image(image.and_then(|image| self.known_image(image)));
                }
                TagMeaning::Count(read) => {
                    return read(&mut self.attribute_reader(tag)).map_or(LoneTag::Unknown, LoneTag::Count);
                }
                TagMeaning::Effect | TagMeaning::Style(_) => {}
            }
        }
        self.warn(ProblemKind::UnknownName, || {
            let hint = tag_suggestion(name, names, &[]);
            format!("<{name}/> is not a tag that stands alone, so it shows as an empty glyph{hint}")
        });
        LoneTag::Unknown
    }

    fn known_image(&mut self, image: String) -> Option<String> {
        let names = self.names;
        if names.has(NameKind::Image, &image) {
            return Some(image);
        }
        self.warn(ProblemKind::UnknownName, || {
            let hint = suggestion(&image, names.all(NameKind::Image));
            format!("no image is named \"{image}\" in the project's images{hint}")
        });
        None
    }

    /// What a tag that plays no effect does by its own name. A project's style comes before a built-in tag.
    pub fn own_stylings(&mut self) -> Vec<Styling> {
        if self.names.has(NameKind::Style, self.name) {
            return vec![Styling::Named(self.name.to_owned())];
        }
        let tag = built_in_among(self.name, self.names);
        if let Some(tag) = tag
            && let TagMeaning::Style(read) = tag.meaning
        {
            return read(&mut self.attribute_reader(tag));
        }
        if let Some(BuiltInTag { name, example, .. }) = tag.filter(|tag| !tag.holds_text()) {
            self.warn(ProblemKind::MissingValue, || {
                format!("<{name}> holds no text and changes nothing here; write it like {example}")
            });
            return Vec::new();
        }
        self.warn_of_no_meaning(tag);
        Vec::new()
    }

    /// `effect_tag` is the tag's row, if it is the built-in one that plays effects.
    fn warn_of_no_meaning(&mut self, effect_tag: Option<&BuiltInTag>) {
        let Self {
            name,
            names,
            attributes,
            ..
        } = *self;
        let id_names = effect_tag.map_or(&["id"][..], |tag| tag.attributes[0].names);
        if let Some(id) = value_among(attributes, id_names) {
            self.warn(ProblemKind::UnknownEffect, || {
                let hint = suggestion(id, names.all(NameKind::Effect));
                format!("no entry, blueprint or preset is named \"{id}\"{hint}")
            });
            return;
        }
        // Any tag may carry a style, as in `<span style=danger>`.
        if value_among(attributes, &["style"]).is_some() {
            return;
        }
        match effect_tag {
            Some(tag) => self.warn(ProblemKind::MissingValue, || {
                format!("<{name}> names no effect; write it like {}", tag.example)
            }),
            None => self.warn(ProblemKind::UnknownName, || {
                let hint = tag_suggestion(name, names, &[NameKind::Effect, NameKind::Style]);
                format!("the tag <{name}> is not known and changes nothing{hint}")
            }),
        }
    }

    /// What the `style` attribute, which any tag may have, adds.
    pub fn style_attribute(&mut self) -> Option<Styling> {
        let names = self.names;
        let style = value_among(self.attributes, &["style"])?;
        if names.has(NameKind::Style, style) {
            return Some(Styling::Named(style.to_owned()));
        }
        if self.name == "color"
            && let Some(color) = Color::parse(style)
        {
            return Some(Styling::Color(color));
        }
        self.warn(ProblemKind::UnknownName, || {
            format!(
                "no style is named \"{style}\"{}",
                suggestion(style, names.all(NameKind::Style))
            )
        });
        None
    }
}

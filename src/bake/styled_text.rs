//! A scene's text in one language: parsed, with each glyph's style resolved.

use std::collections::{BTreeSet, HashSet};
use std::ops::RangeInclusive;

use foldhash::{HashMap, HashMapExt};

use super::hash::hash_of;
use super::word_tags::readings_of;
use super::{BakeOptions, FillImage, InlineImage, Typography};
use crate::content::locale;
use crate::files::TextPosition;
use crate::markup::{
    self, KeptLines, MarkKind, NodeKind, ParsedText, ScriptPosition, Styling, TextWarning, TextWarnings,
};
use crate::project::{Overflow, Project, ResolvedStyle, Scene, TAG_SIZES, looks};
use crate::runtime::{Column, Place, Problem, ProblemKind, limits};

/// How far a subscript and a superscript are from the baseline, in ems of the text around them.
const SUBSCRIPT_DROP: f32 = 0.15;
const SUPERSCRIPT_RISE: f32 = 0.36;
/// What tags may make of the speed of a reveal.
const SPEEDS: RangeInclusive<f64> = 1e-6..=1e6;

pub(crate) struct StyledText<'a> {
    /// The markup, after translation.
    pub source: &'a str,
    pub parsed: ParsedText,
    /// The language asked for, else the project's; canonical.
    pub locale: Option<String>,
    /// The name of the translation in use, as the scene spells it.
    pub translation: Option<&'a str>,
    /// The locale's own rate of reveal.
    pub cps: Option<f64>,
    /// The first is the scene's own.
    pub styles: Vec<ResolvedStyle>,
    pub glyph_styles: Vec<u32>,
    /// Each glyph's product of `<speed>` factors.
    pub speeds: Column<f64>,
    pub typography: Typography,
    /// Whether the language asked for has no text, so that the scene's own stands in.
    pub untranslated: bool,
}

/// What holds inside one node of the tree.
#[derive(Clone, Copy)]
struct NodeStyle {
    /// Into the text's `styles`.
    index: u32,
    speed: f64,
    /// In pixels above the baseline.
    rise: f32,
}

impl NodeStyle {
    const OUTERMOST: Self = Self {
        index: 0,
        speed: 1.0,
        rise: 0.0,
    };
}

impl<'a> StyledText<'a> {
    pub fn new(project: &Project, scene: &'a Scene, wanted_locale: Option<&str>) -> Result<Self, Problem> {
        Self::with_kept_lines(project, scene, wanted_locale, &mut KeptLines::default())
    }

    pub(super) fn with_kept_lines(
        project: &Project,
        scene: &'a Scene,
        wanted_locale: Option<&str>,
        lines: &mut KeptLines,
    ) -> Result<Self, Problem> {
        let own = project.locale.as_deref().map(locale::canonical);
        let wanted = wanted_locale.map(locale::canonical);
        // An empty translation is one that nobody has written yet.
        let translation = wanted
            .as_ref()
            .and_then(|code| scene.translations.for_locale(code).find(|(_, text)| !text.is_empty()));
        let is_own_language = wanted.as_deref().map(locale::language_of) == own.as_deref().map(locale::language_of);
        let untranslated = wanted.is_some() && translation.is_none() && !is_own_language;
        let source = translation.map_or(&scene.text, |(_, text)| text);
        let written_in = if untranslated {
            own.clone()
        } else {
            wanted.clone().or(own.clone())
        };
        let code = wanted.or(own);

        let base_style = project.style_in(scene, code.as_deref());
        let cps = code
            .as_ref()
            .and_then(|code| project.locales.for_locale(code).find_map(|(_, changes)| changes.cps));
        let parsed = if scene.markup {
            let locales = markup::TextLocales {
                shown: code.as_deref(),
                written: written_in.as_deref(),
            };
            markup::parse(source, project, &scene.arguments, locales, lines)?
        } else {
            markup::parse_literal(source, project, &scene.arguments, lines)?
        };
        let mut text = Self {
            source,
            parsed,
            cps,
            locale: code,
            translation: translation.map(|(name, _)| name.as_str()),
            styles: vec![base_style],
            glyph_styles: Vec::new(),
            speeds: Column::Same(1.0),
            typography: Typography::default(),
            untranslated,
        };
        text.resolve_styles(project)?;
        let page_breaks = text.page_breaks();
        text.typography.readings = readings_of(&mut text.parsed, &page_breaks);
        text.typography.counts = std::mem::take(&mut text.parsed.counts);
        Ok(text)
    }

    fn resolve_styles(&mut self, project: &Project) -> Result<(), Problem> {
        let mut font_names = HashSet::new();
        count_font(&self.styles[0], &mut font_names)?;
        let mut indices_by_hash = HashMap::new();
        // By the style around a tag and the tag as it is written. Most tags of a long text come again and again.
        let mut known_styles: HashMap<(u32, &str), u32> = HashMap::new();
        // One for each node around the current one.
        let mut around: Vec<NodeStyle> = Vec::new();
        let mut speeds = Vec::with_capacity(self.parsed.glyphs.len());
        for node in &self.parsed.nodes {
            around.truncate(node.depth);
            let mut inside = around.last().copied().unwrap_or(NodeStyle::OUTERMOST);
            let key = (inside.index, &self.source[node.span.clone()]);
            let known = if node.stylings.is_empty() {
                Some(&inside.index)
            } else {
                known_styles.get(&key)
            };
            if let Some(&index) = known {
                inside.index = index;
            } else {
                let mut style = self.styles[inside.index as usize].clone();
                let mut limited = |what: &str, number: f64, range: RangeInclusive<f64>| {
                    let kept = number.clamp(*range.start(), *range.end());
                    // A size at the limit has been rounded on its way through a style.
                    if kept as f32 != number as f32 {
                        self.parsed.warnings.add(node.span.clone(), ProblemKind::BadValue, || {
                            format!("this takes the {what} past the limit of {kept}, so that is used; change the value")
                        });
                    }
                    kept
                };
                for styling in &node.stylings {
                    apply(styling, &mut style, &mut inside, project, &mut limited);
                }
                for styling in &node.stylings {
                    if let Styling::Look(name) = styling
                        && looks::find(&project.styles, name).is_none()
                    {
                        self.parsed
                            .warnings
                            .add(node.span.clone(), ProblemKind::UnknownName, || {
                                looks::unknown_look(name, project.styles.keys().map(String::as_str))
                            });
                    }
                }
                count_font(&style, &mut font_names)?;
                if indices_by_hash.is_empty() {
                    indices_by_hash.insert(hash_of(&self.styles[0]), 0);
                }
                inside.index = *indices_by_hash.entry(hash_of(&style)).or_insert_with(|| {
                    self.styles.push(style);
                    self.styles.len() as u32 - 1
                });
                if node.stylings.iter().all(only_sets_style) {
                    known_styles.insert(key, inside.index);
                }
            }
            around.push(inside);
            let is_leaf = matches!(node.kind, NodeKind::Text | NodeKind::Decorator(_));
            if is_leaf && node.glyphs.end > speeds.len() {
                if inside.rise != 0.0 {
                    self.typography.rises.resize(speeds.len(), 0.0);
                    self.typography.rises.resize(node.glyphs.end, inside.rise);
                }
                self.glyph_styles.resize(node.glyphs.end, inside.index);
                speeds.resize(node.glyphs.end, inside.speed);
            }
        }
        self.speeds = Column::from_fn(speeds.len(), |glyph| speeds[glyph]);
        Ok(())
    }

    pub fn images(&self, project: &Project) -> Vec<InlineImage> {
        let mut images = Vec::new();
        for node in self.parsed.nodes.iter().filter(|node| !node.glyphs.is_empty()) {
            if let NodeKind::Decorator(Some(name)) = &node.kind
                && let Some(file) = project.images.find(name)
            {
                images.push(InlineImage {
                    glyph: node.glyphs.start,
                    path: project.resolve(file),
                });
            }
        }
        images
    }

    /// The names of the images that its styles fill with, perhaps more than once.
    pub fn fill_image_names(&self) -> impl Iterator<Item = &str> {
        let fills = self.styles.iter().flat_map(ResolvedStyle::fills);
        fills.filter_map(|fill| fill.0.image.as_deref())
    }

    pub fn fill_images(&self, project: &Project) -> Vec<FillImage> {
        let names: BTreeSet<&str> = self.fill_image_names().collect();
        let found = |name: &str| {
            Some(FillImage {
                name: name.to_owned(),
                path: project.resolve(project.images.find(name)?),
            })
        };
        names.into_iter().filter_map(found).collect()
    }

    /// Takes out the waits and pages of a text that is not the main one, with a warning for each.
    pub(super) fn forget_waits(&mut self) {
        let ParsedText { marks, warnings, .. } = &mut self.parsed;
        for mark in marks.extract_if(.., |mark| matches!(mark.kind, MarkKind::Wait | MarkKind::Page)) {
            warnings.add(mark.span, ProblemKind::NoEffect, || {
                "only the main text waits and pages; take this tag out, or give this item \"main\": true".to_owned()
            });
        }
        if self.styles[0].overflow == Overflow::Page {
            self.styles[0].overflow = Overflow::Visible;
        }
    }

    /// The glyphs before which a `<page/>` starts a page that has something on it.
    pub fn page_breaks(&self) -> Vec<u32> {
        let glyphs = &self.parsed.glyphs;
        let mut breaks = Vec::new();
        for mark in self
            .parsed
            .marks
            .iter()
            .filter(|mark| mark.kind == MarkKind::Page && mark.glyph > 0)
        {
            // A line break straight after the tag is how people lay the source out, not an empty first line.
            let is_before_line_break = mark.glyph < glyphs.len() && glyphs.text_of(mark.glyph) == "\n";
            let first = if is_before_line_break {
                mark.glyph + 1
            } else {
                mark.glyph
            };
            if first < glyphs.len() {
                breaks.push(first as u32);
            }
        }
        breaks.dedup();
        breaks
    }

    /// The glyphs before which a `<wait/>` or a `<page/>` stands. A wait that ends a page is one break.
    pub(super) fn authored_breaks(&self) -> Vec<u32> {
        let waits = self.parsed.marks.iter().filter(|mark| mark.kind == MarkKind::Wait);
        let mut breaks: Vec<u32> = waits.map(|mark| mark.glyph as u32).collect();
        let wait_count = breaks.len();
        for page_break in self.page_breaks() {
            let next_wait = breaks[..wait_count].partition_point(|wait| wait + 1 < page_break);
            if breaks[next_wait..wait_count]
                .first()
                .is_none_or(|wait| *wait > page_break)
            {
                breaks.push(page_break);
            }
        }
        breaks.sort_unstable();
        breaks
    }

    /// Gives warnings about the text their lines and columns, in text order.
    pub fn placed(&self, warnings: &TextWarnings, options: &BakeOptions) -> Vec<Problem> {
        let mut problems = Vec::new();
        for TextWarning { span, kind, message } in warnings.in_text_order() {
            let TextPosition { line, column } = TextPosition::of_byte(self.source, span.start);
            let place = Place::Text {
                scene: options.scene_index,
                item: options.item_index,
                locale: self.translation.map(str::to_owned),
                span: span.clone(),
                line,
                column,
            };
            problems.push(Problem::warning(*kind, message).at(place));
        }
        problems
    }
}

/// Whether it gives no speed and no rise, and can give no warning.
fn only_sets_style(styling: &Styling) -> bool {
    !matches!(
        styling,
        Styling::Speed(_) | Styling::Script(_) | Styling::Size(_) | Styling::Look(_)
    )
}

/// Each style holds a copy of its font's name, and each name is searched for among all fonts.
fn count_font(style: &ResolvedStyle, names: &mut HashSet<String>) -> Result<(), Problem> {
    if let Some(name) = &style.font
        && !names.contains(name)
    {
        limits::FONT_NAME_BYTES.check(name.len() as u64)?;
        names.insert(name.clone());
    }
    limits::FONT_NAMES.check(names.len() as u64)
}

/// `limited` is given what a number is, the number and its range, and gives the number to use.
fn apply(
    styling: &Styling,
    style: &mut ResolvedStyle,
    inside: &mut NodeStyle,
    project: &Project,
    limited: &mut impl FnMut(&str, f64, RangeInclusive<f64>) -> f64,
) {
    match styling {
        Styling::Script(ScriptPosition::Below) => inside.rise += -SUBSCRIPT_DROP * style.size,
        Styling::Script(ScriptPosition::Above) => inside.rise += SUPERSCRIPT_RISE * style.size,
        Styling::Speed(factor) => inside.speed = limited("speed", inside.speed * factor, SPEEDS),
        _ => {}
    }
    style.apply_tag(styling, &project.styles, |size| limited("size", size, TAG_SIZES));
}

//! Finds ways to finish the tag that is being typed.

use std::collections::HashSet;
use std::ops::Range;

use crate::editor::widgets::{icons, kind_name};
use crate::markup::{TAGS, is_name_letter, is_tag_name};
use crate::project::Project;
use crate::project::edits::effects::kind_of;

/// Ways to finish the word at the caret. There is at least one.
pub(super) struct Completions {
    /// The bytes of that word.
    pub word: Range<usize>,
    pub choices: Vec<Completion>,
}

pub(super) struct Completion {
    pub icon: &'static str,
    pub name: String,
    pub note: String,
    /// What follows the name when it is taken.
    ending: String,
}

impl Completion {
    fn new(icon: &'static str, name: &str, note: &str, ending: &str) -> Self {
        Self {
            icon,
            name: name.to_owned(),
            note: note.to_owned(),
            ending: ending.to_owned(),
        }
    }

    /// What takes the word's place.
    pub fn text(&self) -> String {
        format!("{}{}", self.name, self.ending)
    }
}

pub(super) fn completions_at(project: &Project, text: &str, caret: usize) -> Option<Completions> {
    let (before, after) = text.split_at(caret);
    let opening = before.rfind(['<', '>', '\n'])?;
    let in_tag = before[opening..].strip_prefix('<')?;
    // What the tag holds before the word, and what follows the word.
    let lead = in_tag.trim_end_matches(is_name_letter);
    let rest = after.trim_start_matches(is_name_letter);
    let start = opening + 1 + lead.len();
    let tag_is_closed = rest
        .find(['<', '>', '\n'])
        .is_some_and(|at| rest[at..].starts_with('>'));
    let end = if tag_is_closed { text.len() - rest.len() } else { caret };

    let mut choices = if let Some(mut names) = names_after(project, lead) {
        // In a tag that is already closed, only the word is replaced.
        if tag_is_closed {
            for choice in &mut names {
                choice.ending.clear();
            }
        }
        names
    } else {
        attributes(project, lead, rest)?
    };
    keep_matching(&mut choices, &text[start..caret]);
    let is_finished = choices.first()?.text() == text[start..end];
    (!is_finished).then_some(Completions {
        word: start..end,
        choices,
    })
}

/// The tags, effects, styles or images that may follow `lead`.
fn names_after(project: &Project, lead: &str) -> Option<Vec<Completion>> {
    let is_in_quotes_of = |attribute: &str| lead.to_lowercase().ends_with(&format!(" {attribute}=\""));
    if lead.is_empty() {
        let mut choices = styles(project, ">");
        choices.extend(effect_names(project, ">"));
        choices.extend(built_in_tags());
        choices.retain(|choice| is_tag_name(&choice.name));
        Some(choices)
    } else if is_in_quotes_of("id") {
        Some(effect_names(project, "\">"))
    } else if is_in_quotes_of("style") {
        Some(styles(project, "\">"))
    } else if image_attributes().any(is_in_quotes_of) {
        let image = |name: &String| Completion::new(icons::IMAGE, name, "Image", "\"/>");
        Some(project.images.keys().map(image).collect())
    } else {
        None
    }
}

/// The usual name of the attribute, of each tag that shows an image.
fn image_attributes() -> impl Iterator<Item = &'static str> {
    TAGS.iter().filter_map(|tag| tag.image_attribute()?.first().copied())
}

fn styles(project: &Project, ending: &str) -> Vec<Completion> {
    let style = |name: &String| Completion::new(icons::PAINT_BRUSH, name, "Style", ending);
    project.styles.keys().map(style).collect()
}

fn effect_names(project: &Project, ending: &str) -> Vec<Completion> {
    let effect = |name| {
        let kind = project
            .blueprint_of_effect(name)
            .map_or("", |(_, blueprint)| kind_name(kind_of(blueprint)));
        Completion::new(icons::SPARKLE, name, kind, ending)
    };
    project.effect_names().map(effect).collect()
}

fn built_in_tags() -> impl Iterator<Item = Completion> {
    TAGS.iter().map(|tag| {
        // A tag that names something of the project stops at its opening quote, where those names are offered.
        let names_something = tag.plays_effect() || tag.image_attribute().is_some();
        let ending = match tag.attributes.first() {
            Some(attribute) if names_something => format!(" {}=\"", attribute.names[0]),
            _ => tag.example[tag.name.len() + 1..].to_owned(),
        };
        Completion::new(icons::CODE, tag.name, tag.example, &ending)
    })
}

/// The attributes of the effect that `lead` names, if one may start after it.
fn attributes(project: &Project, lead: &str, rest: &str) -> Option<Vec<Completion>> {
    let is_in_quotes = !lead.matches('"').count().is_multiple_of(2);
    if is_in_quotes || !lead.ends_with(' ') {
        return None;
    }
    let from_name = match lead.split_once("id=") {
        Some((_, id)) => id.trim_start_matches(['"', '\'']),
        None => lead,
    };
    let effect = from_name.split(|letter| !is_name_letter(letter)).next()?;
    let (_, blueprint) = project.blueprint_of_effect(effect)?;
    let ending = if rest.starts_with('=') { "" } else { "=" };
    let attribute = |name: &str, note: &str| Completion::new(icons::SLIDERS_HORIZONTAL, name, note, ending);
    let mut choices: Vec<_> = blueprint
        .variables
        .iter()
        .map(|(name, variable)| attribute(name, &variable.description))
        .collect();
    choices.push(attribute("start", "A delay, or settled"));
    Some(choices)
}

/// Keeps one of each name that holds what was typed: the name itself first, then those that start with it.
fn keep_matching(choices: &mut Vec<Completion>, typed: &str) {
    let typed = typed.to_lowercase();
    choices.retain(|choice| choice.name.to_lowercase().contains(&typed));
    let mut seen = HashSet::new();
    choices.retain(|choice| seen.insert(choice.name.to_lowercase()));
    choices.sort_by_key(|choice| {
        let is_exact = choice.name.eq_ignore_ascii_case(&typed);
        let is_prefix = choice.name.to_lowercase().starts_with(&typed);
        (!is_exact, !is_prefix)
    });
}

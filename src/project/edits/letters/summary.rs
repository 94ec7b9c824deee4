//! What the selected letters have, for a form to show.

use std::ops::Range;

use super::super::tags::first_tag;
use super::aspect::Aspect;
use super::runs::Runs;
use super::text::Letters;
use crate::markup::written::WrittenTag;
use crate::markup::{AttributeRole, Styling, attribute_roles};
use crate::project::{Entry, ResolvedStyle, Start, same_name};
use crate::runtime::Problem;

pub(crate) struct LetterSummary {
    /// One for each stretch of letters.
    stretches: Vec<StyledStretch>,
    /// In the order in which they first come.
    pub effects: Vec<EffectOnLetters>,
}

struct StyledStretch {
    /// A subscript or a superscript has the size that it is a part of.
    style: ResolvedStyle,
    /// What its tags set, from the outside in.
    stylings: Vec<Styling>,
}

pub(crate) struct EffectOnLetters {
    /// As its first tag writes it.
    pub name: String,
    /// The values and the start that its tags give. There is at least one.
    pub uses: Vec<Entry>,
    /// Whether every selected letter has it.
    pub is_on_all: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SharedValue<T> {
    /// That of the first letter.
    pub first: T,
    pub is_mixed: bool,
}

impl<T: PartialEq> SharedValue<T> {
    fn of(first: T, mut others: impl Iterator<Item = T>) -> Self {
        Self {
            is_mixed: others.any(|other| other != first),
            first,
        }
    }

    /// The value that all have, if there is one.
    pub fn common(self) -> Option<T> {
        (!self.is_mixed).then_some(self.first)
    }
}

impl Letters {
    /// Fails if no letter is selected.
    pub fn summary(&self, selected: Range<usize>) -> Result<LetterSummary, Problem> {
        let runs = Runs::new(self, self.formatted_range(selected)?)?;
        let mut stretches = Vec::new();
        let mut effects: Vec<EffectOnLetters> = Vec::new();
        for run in runs.selected_with_letters() {
            let tags = || run.stack.iter().map(|tag| runs.tag(*tag));
            for effect in &mut effects {
                let aspect = Aspect::effect(&effect.name);
                effect.is_on_all &= tags().any(|tag| aspect.is_set_by(tag));
            }
            for tag in tags() {
                note_effect(&mut effects, tag, stretches.is_empty());
            }
            stretches.push(StyledStretch {
                style: runs.unscripted_style_of(&run.stack),
                stylings: runs.stylings(&run.stack).cloned().collect(),
            });
        }
        Ok(LetterSummary { stretches, effects })
    }
}

fn note_effect(effects: &mut Vec<EffectOnLetters>, tag: &WrittenTag, is_on_first_letter: bool) {
    let Some(name) = &tag.effect else { return };
    let entry = entry_of(tag);
    match effects.iter_mut().find(|known| same_name(&known.name, name)) {
        Some(known) if known.uses.last() == Some(&entry) => {}
        Some(known) => known.uses.push(entry),
        None => effects.push(EffectOnLetters {
            name: name.clone(),
            uses: vec![entry],
            is_on_all: is_on_first_letter,
        }),
    }
}

/// What an effect's tag sets, as an entry would set it.
fn entry_of(tag: &WrittenTag) -> Entry {
    let name = first_tag(&tag.own_opening).map_or("", |parsed| parsed.name_in(&tag.own_opening));
    let names = tag.attributes.iter().map(|attribute| attribute.name.as_str());
    let mut entry = Entry::default();
    for (attribute, role) in tag.attributes.iter().zip(attribute_roles(name, names)) {
        let value = attribute.value.as_str().into();
        match role {
            AttributeRole::Name => {}
            AttributeRole::Start => entry.start = Start::from_value(&value).or(entry.start),
            AttributeRole::Variable(variable) => entry.overrides.set(variable, value),
        }
    }
    entry
}

impl StyledStretch {
    fn tagged(&self, aspect: &Aspect) -> Option<Styling> {
        let mut stylings = self.stylings.iter();
        stylings.rfind(|styling| Aspect::of(styling) == *aspect).cloned()
    }
}

impl LetterSummary {
    pub fn value<T: PartialEq>(&self, read: impl Fn(&ResolvedStyle) -> T) -> SharedValue<T> {
        self.shared(|stretch| read(&stretch.style))
    }

    /// What the innermost tag that sets `aspect` gives, if any tag does.
    pub fn tagged(&self, aspect: &Aspect) -> SharedValue<Option<Styling>> {
        self.shared(|stretch| stretch.tagged(aspect))
    }

    /// The same, of the letters that have such a tag. It is mixed if others have none.
    pub fn some_tagged(&self, aspect: &Aspect) -> Option<SharedValue<Styling>> {
        Some(SharedValue {
            first: self.stretches.iter().find_map(|stretch| stretch.tagged(aspect))?,
            is_mixed: self.tagged(aspect).is_mixed,
        })
    }

    fn shared<T: PartialEq>(&self, read: impl Fn(&StyledStretch) -> T) -> SharedValue<T> {
        SharedValue::of(read(&self.stretches[0]), self.stretches[1..].iter().map(read))
    }

    /// Whether a tag sets `aspect` on some of the letters.
    pub fn has_tag(&self, aspect: &Aspect) -> bool {
        self.some_tagged(aspect).is_some()
    }

    /// Whether [`Change::ClearAll`](super::Change::ClearAll) has anything to take off.
    pub fn is_formatted(&self) -> bool {
        let mut stylings = self.stretches.iter().flat_map(|stretch| &stretch.stylings);
        !self.effects.is_empty() || stylings.any(|styling| !matches!(styling, Styling::Link(_) | Styling::Reading(_)))
    }

    pub fn all_have_effect(&self, name: &str) -> bool {
        let mut effects = self.effects.iter();
        effects.any(|effect| effect.is_on_all && same_name(&effect.name, name))
    }
}

impl EffectOnLetters {
    pub fn value<T: PartialEq>(&self, read: impl Fn(&Entry) -> T) -> SharedValue<T> {
        SharedValue::of(read(&self.uses[0]), self.uses[1..].iter().map(read))
    }
}

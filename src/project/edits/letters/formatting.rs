//! Giving the selected letters a style or an effect, or taking one off.

use std::ops::Range;

use super::super::tags;
use super::aspect::{Aspect, opening_of};
use super::placing::place;
use super::removing::{Rivals, reach_of, remove_idle_tags, remove_rivals, replace_tags};
use super::runs::{Joins, Runs};
use super::text::{Letters, Rewritten};
use crate::markup::written::{WrittenTag, WrittenText};
use crate::markup::{Styling, is_tag_name, value_text};
use crate::project::BOLD_WEIGHT;
use crate::runtime::{Problem, ProblemKind};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Change {
    Set(Styling),
    /// Takes off the tags that set it, so that the text's own style shows.
    Clear(Aspect),
    /// Takes off every style and effect. Links and readings stay.
    ClearAll,
    AddEffect(String),
    /// Sets one of an effect's variables, or its `start`, where the letters have that effect. With no value, resets it.
    Tune {
        effect: String,
        variable: String,
        value: Option<String>,
    },
}

impl Letters {
    /// `selected` is in the source. Outside it, every letter keeps its style and its effects.
    pub fn format(&self, selected: Range<usize>, change: &Change) -> Result<Rewritten, Problem> {
        self.require_tags()?;
        let mut runs = Runs::new(self, self.formatted_range(selected)?)?;
        runs.join_styles(runs.selected.clone());
        match change {
            Change::Set(styling) => runs = with_styling(runs, styling)?,
            Change::Clear(aspect) => clear(&mut runs, aspect)?,
            Change::ClearAll => clear_all(&mut runs)?,
            Change::AddEffect(name) => add_effect(&mut runs, name)?,
            Change::Tune {
                effect,
                variable,
                value,
            } => tune(&mut runs, effect, variable, value.as_deref())?,
        }
        runs.write_checked(|written, places| written.plain == self.written.plain && has_tags_of(&runs, written, places))
    }

    /// What a built-in tag does here.
    pub fn styling_of(&self, opening: &str) -> Result<Styling, Problem> {
        self.require_tags()?;
        match self.read_tag(opening)?.stylings.pop() {
            Some(Styling::Named(_)) | None => Err(taken_name(opening)),
            Some(styling) => Ok(styling),
        }
    }

    pub fn require_tags(&self) -> Result<(), Problem> {
        if self.reads_tags {
            return Ok(());
        }
        let message = "This text is taken literally; switch on Read tags in its Details";
        Err(Problem::error(ProblemKind::NoEffect, message))
    }

    /// Whole letters, and all of a word that has a reading.
    pub(super) fn formatted_range(&self, selected: Range<usize>) -> Result<Range<usize>, Problem> {
        let letters = self.written.letters_in(&selected);
        let (Some(first), Some(last)) = (letters.first(), letters.last()) else {
            return Err(Problem::error(ProblemKind::MissingValue, "Select some letters first"));
        };
        let start = self.read_word_at(first.source.start).unwrap_or(first.source.clone());
        let end = self.read_word_at(last.source.end - 1).unwrap_or(last.source.clone());
        // A letter may lie partly outside a tag.
        let whole = self.written.letters_in(&(start.start..end.end));
        Ok(whole[0].source.start..whole[whole.len() - 1].source.end)
    }

    /// The source inside the `<ruby>` that a byte is in.
    fn read_word_at(&self, byte: usize) -> Option<Range<usize>> {
        let mut around = self.written.tags.iter().filter(|tag| tag.inside.contains(&byte));
        Some(around.find(|tag| Aspect::Reading.is_set_by(tag))?.inside.clone())
    }
}

/// Whether each run, at its place in `written`, is inside the tags that it should be, and they mean what they did.
fn has_tags_of(runs: &Runs<'_>, written: &WrittenText, places: &[Range<usize>]) -> bool {
    let meaning = |tag: &WrittenTag| (tag.opening.clone(), tag.effect.clone());
    runs.list.iter().zip(places).all(|(run, place)| {
        let index = written
            .stretches
            .partition_point(|stretch| stretch.source.end <= place.start);
        let found = written.tags_around(written.stretches.get(index).and_then(|stretch| stretch.tag));
        let wanted = run.stack.iter().rev().map(|tag| meaning(runs.tag(*tag)));
        found.map(|tag| meaning(&written.tags[tag])).eq(wanted)
    })
}

/// Reads a tag that is to be added, which must set `aspect`.
fn new_tag(letters: &Letters, opening: &str, aspect: &Aspect) -> Result<WrittenTag, Problem> {
    let tag = letters.read_tag(opening)?;
    if aspect.is_set_by(&tag) {
        return Ok(tag);
    }
    Err(taken_name(opening))
}

fn taken_name(opening: &str) -> Problem {
    let message = format!("{opening} means something else in this project; rename the style or effect of that name");
    Problem::error(ProblemKind::BadValue, message)
}

/// Tries each way to write it, and takes the first of those with the fewest tags.
fn with_styling<'a>(mut runs: Runs<'a>, styling: &Styling) -> Result<Runs<'a>, Problem> {
    let aspect = Aspect::of(styling);
    // A look brings its own.
    if aspect == Aspect::Look {
        for hidden in [Aspect::Color, Aspect::Weight] {
            remove_rivals(&mut runs, &hidden, Rivals::Kept)?;
        }
    }
    let ways: &[Rivals] = if aspect.is_overridden_inside() {
        &[Rivals::Cut, Rivals::Flattened, Rivals::Kept]
    } else {
        &[Rivals::Cut]
    };
    let neighbourhood = reach_of(&runs, &aspect);
    let mut best: Option<Runs<'a>> = None;
    for rivals in ways {
        let mut tried = runs.clone();
        tried.join_styles(neighbourhood.clone());
        remove_rivals(&mut tried, &aspect, *rivals)?;
        let opening = opening_of(shortest(&tried, styling));
        let tag = tried.add_tag(new_tag(runs.letters, &opening, &aspect)?);
        place(&mut tried, tag, &aspect);
        remove_idle_tags(&mut tried, &aspect, neighbourhood.clone());
        if best.as_ref().is_none_or(|best| tried.tag_count() < best.tag_count()) {
            best = Some(tried);
        }
    }
    Ok(best.unwrap_or(runs))
}

/// `<b>` gives the weight of bold to letters that are no heavier.
fn shortest<'a>(runs: &Runs<'_>, styling: &'a Styling) -> &'a Styling {
    let mut weights = runs
        .selected_with_letters()
        .map(|run| runs.style_of(&run.stack).shown_weight());
    if *styling == Styling::Weight(BOLD_WEIGHT) && weights.all(|weight| weight <= BOLD_WEIGHT) {
        &Styling::Bold
    } else {
        styling
    }
}

fn clear(runs: &mut Runs<'_>, aspect: &Aspect) -> Result<(), Problem> {
    let neighbourhood = reach_of(runs, aspect);
    if let Aspect::Effect(_) = aspect {
        begin_effect_change(runs, aspect);
    }
    remove_rivals(runs, aspect, Rivals::Cut)?;
    remove_idle_tags(runs, aspect, neighbourhood);
    Ok(())
}

fn clear_all(runs: &mut Runs<'_>) -> Result<(), Problem> {
    let mut aspects = Vec::new();
    for tag in runs.list[runs.selected.clone()].iter().flat_map(|run| &run.stack) {
        for aspect in Aspect::all_of(runs.tag(*tag)) {
            if !matches!(aspect, Aspect::Link | Aspect::Reading) && !aspects.contains(&aspect) {
                aspects.push(aspect);
            }
        }
    }
    aspects.iter().try_for_each(|aspect| clear(runs, aspect))
}

/// Where only some of the letters have the effect, it spreads to the rest with its values.
fn add_effect(runs: &mut Runs<'_>, name: &str) -> Result<(), Problem> {
    let aspect = Aspect::effect(name);
    let tag_in = |stack: &[usize]| stack.iter().copied().find(|tag| aspect.is_set_by(runs.tag(*tag)));
    if runs.selected_with_letters().all(|run| tag_in(&run.stack).is_some()) {
        return Ok(());
    }
    let known = runs.selected_with_letters().find_map(|run| tag_in(&run.stack));
    let opening = match known.map(|tag| runs.tag(tag)) {
        Some(tag) if tag.stylings.is_empty() => tag.opening.clone(),
        _ => tags::effect_tag(&runs.letters.project, name),
    };
    let tag = runs.add_tag(new_tag(runs.letters, &opening, &aspect)?);
    begin_effect_change(runs, &aspect);
    remove_rivals(runs, &aspect, Rivals::Cut)?;
    place(runs, tag, &aspect);
    Ok(())
}

fn tune(runs: &mut Runs<'_>, effect: &str, variable: &str, value: Option<&str>) -> Result<(), Problem> {
    if !is_tag_name(variable) {
        let message = format!("A tag cannot set \"{variable}\"; rename the variable, or set it in an entry");
        return Err(Problem::error(ProblemKind::BadValue, message));
    }
    let aspect = Aspect::effect(effect);
    let value = value.map(value_text);
    begin_effect_change(runs, &aspect);
    replace_tags(runs, |_, tag| {
        if !aspect.is_set_by(tag) {
            return None;
        }
        let parsed = tags::first_tag(&tag.own_opening)?;
        let opening = tags::with_setting(&parsed, &tag.own_opening, variable, value.as_deref());
        (opening != tag.own_opening).then_some(Some(opening))
    })
}

/// Lets the parts of other effects join again where only this one's start or end has parted them.
fn begin_effect_change(runs: &mut Runs<'_>, effect: &Aspect) {
    for index in runs.selected.start.max(1)..(runs.selected.end + 1).min(runs.list.len()) {
        let shared = runs.shared(&runs.list[index - 1].stack, &runs.list[index].stack, Joins::Nothing);
        let mut parted = runs.list[index - 1..=index].iter().flat_map(|run| &run.stack[shared..]);
        if parted.any(|tag| effect.is_set_by(runs.tag(*tag))) {
            runs.list[index].joins = Joins::Effects;
        }
    }
    runs.changed_effect = Some(effect.clone());
}

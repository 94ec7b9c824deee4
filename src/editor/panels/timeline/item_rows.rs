//! Which rows the Items view has, as its items and words are folded and unfolded.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::editor::state::ItemBars;
use crate::runtime::Motion;

#[derive(Clone)]
pub(super) struct Row {
    /// The place of the bar that it belongs to.
    pub item: usize,
    pub kind: RowKind,
}

#[derive(Clone)]
pub(super) enum RowKind {
    Item,
    Effect(EffectRow),
    /// With its glyphs.
    Word(Range<usize>),
    Glyph(usize),
    /// The words of all the cues of a captions item.
    CueWords,
}

/// An instance on a page. One from the list of effects has the same place on every page that has glyphs.
#[derive(Clone, Copy)]
pub(super) struct EffectRow {
    pub page: usize,
    pub instance: usize,
    pub is_listed: bool,
}

#[derive(Default)]
pub(super) struct Folds {
    open_items: BTreeSet<usize>,
    /// Each by its item and its first glyph.
    open_words: BTreeSet<(usize, usize)>,
}

impl Folds {
    /// None for a row that has nothing under it.
    pub fn is_open(&self, row: &Row) -> Option<bool> {
        match &row.kind {
            RowKind::Item => Some(self.open_items.contains(&row.item)),
            RowKind::Word(glyphs) => Some(self.open_words.contains(&(row.item, glyphs.start))),
            RowKind::Effect(_) | RowKind::Glyph(_) | RowKind::CueWords => None,
        }
    }

    pub fn toggle(&mut self, row: &Row) {
        match &row.kind {
            RowKind::Word(glyphs) => {
                let word = (row.item, glyphs.start);
                if !self.open_words.remove(&word) {
                    self.open_words.insert(word);
                }
            }
            _ => {
                if !self.open_items.remove(&row.item) {
                    self.open_items.insert(row.item);
                }
            }
        }
    }

    pub fn open_item(&mut self, item: usize) {
        self.open_items.insert(item);
    }

    /// Unfolds items one step further: to their words, then to their glyphs, and then folds them again.
    pub fn cycle(&mut self, bars: &ItemBars, items: &BTreeSet<usize>) {
        if !items.is_subset(&self.open_items) {
            self.open_items.extend(items);
            return;
        }
        let mut words = BTreeSet::new();
        for row in self.rows(bars) {
            if let RowKind::Word(glyphs) = row.kind
                && items.contains(&row.item)
            {
                words.insert((row.item, glyphs.start));
            }
        }
        if words.is_subset(&self.open_words) {
            self.open_items.retain(|item| !items.contains(item));
            self.open_words.retain(|(item, _)| !items.contains(item));
        } else {
            self.open_words.extend(words);
        }
    }

    /// The top item comes first, as in the picture.
    pub fn rows(&self, bars: &ItemBars) -> Vec<Row> {
        let mut rows = Vec::with_capacity(bars.spans().len());
        for item in (0..bars.spans().len()).rev() {
            let mut add = |kind| rows.push(Row { item, kind });
            add(RowKind::Item);
            if !self.open_items.contains(&item) {
                continue;
            }
            if bars.item(item).is_some_and(|item| item.captions.is_some()) {
                add(RowKind::CueWords);
                continue;
            }
            let Some(text) = bars.bar(item).text else { continue };
            for effect in effect_rows(&text.motion, bars.listed_effect_count(item)) {
                add(RowKind::Effect(effect));
            }
            if bars.item(item).is_some_and(|item| item.text.is_none()) {
                continue;
            }
            for glyphs in words(&text.motion) {
                add(RowKind::Word(glyphs.clone()));
                if self.open_words.contains(&(item, glyphs.start)) {
                    glyphs.map(RowKind::Glyph).for_each(&mut add);
                }
            }
        }
        rows
    }
}

fn effect_rows(motion: &Motion, listed_count: usize) -> Vec<EffectRow> {
    let mut rows = Vec::new();
    for (page, baked) in motion.pages.iter().enumerate() {
        let first = if rows.is_empty() { 0 } else { listed_count };
        rows.extend((first..baked.instances.len()).map(|instance| EffectRow {
            page,
            instance,
            is_listed: instance < listed_count,
        }));
    }
    rows
}

/// The glyphs of each word, with the spaces that go with it.
fn words(motion: &Motion) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    motion.glyphs.words.chunk_by(|a, b| a == b).map(move |word| {
        let start = next;
        next += word.len();
        start..next
    })
}

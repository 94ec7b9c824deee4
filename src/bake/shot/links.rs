//! What a scene's items say of each other, by name, and the order that this puts them in.

use std::collections::HashMap;

use crate::bake::BakeOptions;
use crate::bake::order::dependency_order;
use crate::project::{ClipTo, Item, ItemStart, SharedItem};
use crate::runtime::{FieldPath, ItemClip, Problem, ProblemKind, limits, suggestion_or};

/// A message lists no more of a circle than this.
const MOST_LISTED: usize = 8;

/// The items of one scene, and the way to them in their file.
#[derive(Clone, Copy)]
pub(super) struct ItemList<'a> {
    pub items: &'a [SharedItem],
    pub options: &'a BakeOptions,
}

/// The items that one item names, by their places in the scene.
#[derive(Clone, Default)]
pub(super) struct ItemLinks {
    pub fit: Vec<usize>,
    pub beside: Option<usize>,
    pub follows: Option<usize>,
    clipped_by: Option<usize>,
}

pub(super) struct Links {
    pub of_items: Vec<ItemLinks>,
    /// Each item comes after those that its box depends on.
    pub box_order: Vec<usize>,
    /// Each item comes after the one that it follows.
    pub time_order: Vec<usize>,
}

#[derive(Clone, Copy)]
enum NamedItem {
    One(usize),
    Several,
}

struct NameFinder<'a> {
    list: ItemList<'a>,
    /// By name in lower case. It is filled when the first name is looked up.
    known: HashMap<String, NamedItem>,
}

impl ItemList<'_> {
    pub fn path(self, index: usize) -> FieldPath {
        self.options.path_of("items").item(index)
    }

    /// `complaint` goes on from the item's name.
    pub fn error(self, kind: ProblemKind, index: usize, field: &str, complaint: &str) -> Problem {
        let message = format!("{} {complaint}", self.items[index].title(index));
        Problem::error(kind, message).at(self.path(index).field(field))
    }

    fn circle(self, field: &str, members: &[usize]) -> Problem {
        let last = members[members.len() - 1];
        let names = members.iter().take(MOST_LISTED);
        let mut names: Vec<String> = names.map(|index| format!("\"{}\"", self.items[*index].name)).collect();
        if members.len() > MOST_LISTED {
            names.push("others".to_owned());
        }
        let complaint = match members {
            [_] => format!("names itself in \"{field}\"; name another item"),
            _ => format!(
                "closes a circle with its \"{field}\", since {} each depend on the next; take one link out",
                names.join(", ")
            ),
        };
        self.error(ProblemKind::Circle, last, field, &complaint)
    }

    /// `links` gives each item that one depends on, with the field that says so.
    fn ordered<L: Iterator<Item = (&'static str, usize)>>(
        self,
        links: impl Fn(usize) -> L,
    ) -> Result<Vec<usize>, Problem> {
        let mut circle = None;
        let order = dependency_order(self.items.len(), links, |field, members| {
            circle.get_or_insert_with(|| self.circle(field, members));
        });
        circle.map_or(Ok(order), Err)
    }
}

impl Links {
    pub fn new(list: ItemList<'_>) -> Result<Self, Problem> {
        let mut finder = NameFinder {
            list,
            known: HashMap::new(),
        };
        let mut of_items = Vec::with_capacity(list.items.len());
        for index in 0..list.items.len() {
            of_items.push(finder.links_of(index)?);
        }
        let box_order = list.ordered(|index| {
            let links: &ItemLinks = &of_items[index];
            let fitted = links.fit.iter().map(|other| ("fit", *other));
            fitted.chain(links.beside.map(|other| ("after", other)))
        })?;
        let time_order = list.ordered(|index| of_items[index].follows.map(|other| ("start", other)).into_iter())?;
        let clip_order = list.ordered(|index| of_items[index].clipped_by.map(|other| ("clip", other)).into_iter())?;
        let mut depths = vec![0; of_items.len()];
        for index in clip_order {
            depths[index] = of_items[index].clipped_by.map_or(0, |other| depths[other] + 1);
            let within_limit = limits::CLIP_DEPTH.check(depths[index]);
            within_limit.map_err(|error| error.at(list.path(index).field("clip")))?;
        }
        Ok(Self {
            of_items,
            box_order,
            time_order,
        })
    }
}

/// Whether one item can take the other's place with no change to its scene's [`Links`].
pub(super) fn has_same_links(item: &Item, other: &Item) -> bool {
    fn beside(item: &Item) -> Option<&String> {
        item.after.as_ref().map(|beside| &beside.item)
    }
    fn leader(item: &Item) -> Option<&String> {
        match &item.start {
            ItemStart::At(_) => None,
            ItemStart::After(follow) => Some(&follow.after),
        }
    }
    item.name == other.name
        && item.fit == other.fit
        && item.clip == other.clip
        && beside(item) == beside(other)
        && leader(item) == leader(other)
}

impl ItemLinks {
    /// The items that its box depends on.
    pub fn box_sources(&self) -> impl Iterator<Item = usize> {
        self.fit.iter().copied().chain(self.beside)
    }

    /// Another item is given by its place in the scene.
    pub fn clip(&self, item: &Item) -> ItemClip {
        match self.clipped_by {
            Some(other) => ItemClip::Item(other as u32),
            None if item.clip == ClipTo::OwnBox => ItemClip::OwnBox,
            None => ItemClip::Nothing,
        }
    }
}

impl NameFinder<'_> {
    fn links_of(&mut self, index: usize) -> Result<ItemLinks, Problem> {
        let item = &self.list.items[index];
        let mut links = ItemLinks::default();
        for name in &item.fit {
            links.fit.push(self.find(index, "fit", name)?);
        }
        if let Some(beside) = &item.after {
            links.beside = Some(self.find(index, "after", &beside.item)?);
        }
        if let ItemStart::After(follow) = &item.start {
            links.follows = Some(self.find(index, "start", &follow.after)?);
        }
        if let ClipTo::Item(name) = &item.clip {
            links.clipped_by = Some(self.find(index, "clip", name)?);
        }
        Ok(links)
    }

    /// The item that `name`, in a field of the item at `index`, means.
    fn find(&mut self, index: usize, field: &str, name: &str) -> Result<usize, Problem> {
        let named_items = || {
            self.list
                .items
                .iter()
                .enumerate()
                .filter(|(_, item)| !item.name.is_empty())
        };
        if self.known.is_empty() {
            for (place, item) in named_items() {
                let entry = self.known.entry(item.name.to_lowercase());
                entry
                    .and_modify(|known| *known = NamedItem::Several)
                    .or_insert(NamedItem::One(place));
            }
        }
        match self.known.get(&name.to_lowercase()) {
            Some(NamedItem::One(found)) => Ok(*found),
            Some(NamedItem::Several) => {
                let complaint = format!("names \"{name}\", which several items are called; rename all but one");
                Err(self.list.error(ProblemKind::Duplicate, index, field, &complaint))
            }
            None => {
                let mend = suggestion_or(
                    name,
                    named_items().map(|(_, item)| item.name.as_str()),
                    "give an item that name",
                );
                let complaint = format!("names \"{name}\", but no item of its scene is called that{mend}");
                Err(self.list.error(ProblemKind::UnknownName, index, field, &complaint))
            }
        }
    }
}

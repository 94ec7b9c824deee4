//! What the gallery lists, and how a search finds it.

use std::sync::Arc;

use crate::editor::state::actions::cues;
use crate::editor::state::{KeptEntry, Offer, Studio};
use crate::editor::widgets::kind_name;
use crate::project::presets::{self, Preset};
use crate::project::{EffectKind, looks};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(super) enum GalleryTab {
    Effects(EffectKind),
    Looks,
}

/// Each has its place among all of its sort, which is also that of its thumbnail.
#[derive(Clone)]
pub(super) enum Card {
    Kept(usize, Arc<KeptEntry>),
    Preset(usize, &'static Preset),
    Look(usize, &'static str),
}

impl GalleryTab {
    /// Only captions have a use for the effects that follow a voice.
    pub fn all(studio: &Studio) -> Vec<Self> {
        let spoken = cues::are_edited(studio).then_some(EffectKind::Spoken);
        let kinds = EffectKind::ALL.into_iter().chain(spoken);
        kinds.map(Self::Effects).chain([Self::Looks]).collect()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Effects(kind) => kind_name(kind),
            Self::Looks => "Looks",
        }
    }
}

impl Card {
    /// The user's own come first.
    pub fn all(studio: &Studio) -> Vec<Self> {
        let kept = studio.kept.entries().iter().cloned().enumerate();
        let mut cards: Vec<Self> = kept.map(|(index, entry)| Self::Kept(index, entry)).collect();
        cards.extend(
            presets::ALL
                .iter()
                .enumerate()
                .map(|(index, preset)| Self::Preset(index, preset)),
        );
        cards.extend(
            looks::all()
                .keys()
                .enumerate()
                .map(|(index, name)| Self::Look(index, name)),
        );
        let tabs = GalleryTab::all(studio);
        cards.retain(|card| tabs.contains(&card.tab()));
        cards
    }

    /// Those that have every word of the query, the ones with all in their titles first.
    pub fn matching(studio: &Studio, query: &str) -> Vec<Self> {
        let query = query.to_lowercase().replace('_', " ");
        let has_query = |text: String| {
            let text = text.to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        let mut cards = Self::all(studio);
        cards.retain(|card| has_query(format!("{} {} {}", card.name(), card.tab().label(), card.description())));
        cards.sort_by_key(|card| !has_query(card.offer().title()));
        cards
    }

    pub fn offer(&self) -> Offer {
        match self {
            Self::Kept(_, entry) => Offer::Kept(entry.clone()),
            Self::Preset(_, preset) => Offer::Effect(preset.name.to_owned()),
            Self::Look(_, name) => Offer::Look((*name).to_owned()),
        }
    }

    pub fn tab(&self) -> GalleryTab {
        match self {
            Self::Kept(_, entry) => entry.kept.kind().map_or(GalleryTab::Looks, GalleryTab::Effects),
            Self::Preset(_, preset) => GalleryTab::Effects(preset.kind),
            Self::Look(..) => GalleryTab::Looks,
        }
    }

    /// Its title and its sort, as a screen reader says them.
    pub fn name(&self) -> String {
        let sort = match (self, self.tab()) {
            (Self::Kept(..), GalleryTab::Looks) => "kept look",
            (Self::Kept(..), _) => "kept effect",
            (Self::Preset(..), _) => "preset",
            (Self::Look(..), _) => "look",
        };
        format!("{} {sort}", self.offer().title())
    }

    pub fn description(&self) -> &str {
        match self {
            Self::Kept(_, entry) => entry.kept.blueprint().map_or("", |blueprint| &blueprint.description),
            Self::Preset(_, preset) => &preset.blueprint().description,
            Self::Look(_, name) => looks::description(name),
        }
    }
}

//! What the user has picked. None of it is part of the project.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::project::edits::keys::{self, KeySet};
use crate::project::edits::{ProjectItem, cues};
use crate::project::{Item, Project, same_name};
use crate::runtime::Channel;

/// What the Details panel shows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Project,
    #[default]
    Scene,
    /// The open blueprint, or the node that is selected in it.
    Blueprint,
    /// The open animation, or the keys that are selected in it.
    Animation,
    Entry(String),
    Style(String),
    Locale(String),
    Font(usize),
    Image(String),
    Sound(String),
    Glyph,
    /// The selected items of the scene.
    Items,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum TimeView {
    #[default]
    Items,
    DopeSheet,
    Curves,
}

/// A cue of a captions item, or one of its words. Each is given by its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CuePick {
    pub item: usize,
    pub cue: usize,
    pub word: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Selection {
    subject: Subject,
    time_view: TimeView,
    scene: usize,
    /// By their places in the scene.
    items: BTreeSet<usize>,
    /// Whether an item was picked after the open animation, so that the key views show the item's keys.
    prefers_item_keys: bool,
    /// By its place in the scene.
    marker: Option<usize>,
    /// Of the one selected item.
    cue: Option<CuePick>,
    locale: Option<String>,
    blueprint: Option<String>,
    animation: Option<usize>,
    nodes: BTreeSet<String>,
    keys: KeySet,
    channels: BTreeSet<Channel>,
    glyph: Option<usize>,
    /// The byte of the text at which the selection began.
    anchor: usize,
    caret: usize,
}

impl Selection {
    /// How a project opens: on its first scene and its first blueprint.
    pub(super) fn first_of(project: &Project) -> Self {
        Self {
            blueprint: project.blueprints.keys().next().cloned(),
            ..Self::default()
        }
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    pub fn set_subject(&mut self, subject: Subject) {
        self.subject = subject;
    }

    /// The item that the subject stands for.
    pub fn item(&self) -> Option<ProjectItem> {
        match &self.subject {
            Subject::Project | Subject::Glyph | Subject::Items => None,
            Subject::Scene => Some(ProjectItem::Scene(self.scene)),
            Subject::Blueprint => self.blueprint.clone().map(ProjectItem::Blueprint),
            Subject::Animation => Some(ProjectItem::Animation(self.blueprint.clone()?, self.animation?)),
            Subject::Entry(name) => Some(ProjectItem::Entry(name.clone())),
            Subject::Style(name) => Some(ProjectItem::Style(name.clone())),
            Subject::Locale(name) => Some(ProjectItem::Locale(name.clone())),
            Subject::Image(name) => Some(ProjectItem::Image(name.clone())),
            Subject::Sound(name) => Some(ProjectItem::Sound(name.clone())),
            Subject::Font(index) => Some(ProjectItem::Font(*index)),
        }
    }

    pub fn time_view(&self) -> TimeView {
        self.time_view
    }

    pub(super) fn set_time_view(&mut self, view: TimeView) {
        self.time_view = view;
        if view == TimeView::Items && self.keyed_item().is_some() {
            self.keys.clear();
        }
    }

    pub fn scene(&self) -> usize {
        self.scene
    }

    /// Goes to another scene, and lets go of the items, the text and the glyph that were selected in the last.
    pub(super) fn switch_scene(&mut self, index: usize) {
        self.scene = index;
        self.leave_item_keys();
        self.items.clear();
        self.cue = None;
        self.marker = None;
        self.glyph = None;
        self.select_text(0..0);
    }

    /// Changes only the index, as when the scene has moved in the list.
    pub fn set_scene(&mut self, index: usize) {
        self.scene = index;
    }

    /// The selected items, by their places in the scene.
    pub fn items(&self) -> &BTreeSet<usize> {
        &self.items
    }

    /// The item that is selected, if it is the only one.
    pub fn lone_item(&self) -> Option<usize> {
        if self.items.len() == 1 {
            self.items.first().copied()
        } else {
            None
        }
    }

    /// Selects items, and shows them in Details; with none, the scene.
    pub fn select_items(&mut self, items: impl IntoIterator<Item = usize>) {
        let items: BTreeSet<usize> = items.into_iter().collect();
        if items != self.items {
            self.glyph = None;
            self.select_text(0..0);
            self.leave_item_keys();
        }
        if !self.prefers_item_keys && items.len() == 1 {
            self.prefers_item_keys = true;
            self.keys.clear();
            self.channels.clear();
        }
        self.marker = None;
        self.cue = None;
        self.subject = if items.is_empty() {
            Subject::Scene
        } else {
            Subject::Items
        };
        self.items = items;
    }

    /// The item whose keys the key views show, in place of the open animation's.
    pub fn keyed_item(&self) -> Option<usize> {
        if self.prefers_item_keys { self.lone_item() } else { None }
    }

    /// Turns the key views back to the open animation.
    pub(super) fn leave_item_keys(&mut self) {
        if self.prefers_item_keys {
            self.prefers_item_keys = false;
            self.keys.clear();
            self.channels.clear();
        }
    }

    pub fn marker(&self) -> Option<usize> {
        self.marker
    }

    pub fn select_marker(&mut self, marker: Option<usize>) {
        self.marker = marker;
    }

    pub fn cue(&self) -> Option<CuePick> {
        self.cue
    }

    /// Selects its item too.
    pub fn select_cue(&mut self, pick: CuePick) {
        self.clear_nodes();
        self.select_items([pick.item]);
        self.cue = Some(pick);
    }

    /// The language that is shown and edited; none is the scene's own `text`.
    pub fn locale(&self) -> Option<&str> {
        self.locale.as_deref()
    }

    pub fn select_locale(&mut self, code: Option<String>) {
        if self.locale != code {
            self.locale = code;
            self.select_text(0..0);
        }
    }

    /// The open blueprint or preset.
    pub fn blueprint(&self) -> Option<&str> {
        self.blueprint.as_deref()
    }

    pub(super) fn select_blueprint(&mut self, name: &str) {
        let is_open = self.blueprint().is_some_and(|open| same_name(open, name));
        if !is_open {
            self.blueprint = Some(name.to_owned());
            self.select_animation(0);
        }
        self.leave_item_keys();
        self.nodes.clear();
        self.subject = Subject::Blueprint;
    }

    /// Follows the open blueprint to its new name.
    pub(super) fn rename_blueprint(&mut self, name: String) {
        self.blueprint = Some(name);
    }

    /// The open animation, among the open blueprint's.
    pub fn animation(&self) -> Option<usize> {
        self.animation
    }

    pub(super) fn select_animation(&mut self, index: usize) {
        self.leave_item_keys();
        self.animation = Some(index);
        self.subject = Subject::Animation;
        self.keys.clear();
        self.channels.clear();
    }

    /// Changes only the index, as when the animation has moved in the list.
    pub(super) fn set_animation(&mut self, index: usize) {
        self.animation = Some(index);
    }

    /// In the open blueprint's graph.
    pub fn nodes(&self) -> &BTreeSet<String> {
        &self.nodes
    }

    pub fn select_nodes(&mut self, names: impl IntoIterator<Item = String>) {
        self.nodes = names.into_iter().collect();
    }

    pub fn clear_nodes(&mut self) {
        self.nodes.clear();
    }

    /// In the open animation, or among the keyed item's.
    pub fn keys(&self) -> &KeySet {
        &self.keys
    }

    /// Selects keys, and shows them in Details if there are any.
    pub fn select_keys(&mut self, ids: KeySet) {
        if !ids.is_empty() {
            self.marker = None;
            self.subject = match self.keyed_item() {
                Some(_) => Subject::Items,
                None => Subject::Animation,
            };
        }
        self.keys = ids;
    }

    /// Selects keys, and leaves Details on what it shows.
    pub fn set_keys(&mut self, ids: KeySet) {
        self.keys = ids;
    }

    /// The tracks that Set key keys; all of them if none is chosen.
    pub fn channels(&self) -> &BTreeSet<Channel> {
        &self.channels
    }

    pub fn select_channels(&mut self, channels: impl IntoIterator<Item = Channel>) {
        self.channels = channels.into_iter().collect();
    }

    pub fn glyph(&self) -> Option<usize> {
        self.glyph
    }

    /// Selects a glyph, and shows it in Details.
    pub fn select_glyph(&mut self, glyph: usize) {
        self.glyph = Some(glyph);
        self.subject = Subject::Glyph;
    }

    /// Selects a glyph or none, and leaves Details on what it shows.
    pub fn set_glyph(&mut self, glyph: Option<usize>) {
        self.glyph = glyph;
    }

    /// A byte of the text on show.
    pub fn caret(&self) -> usize {
        self.caret
    }

    /// The byte at which the selection of text began.
    pub fn anchor(&self) -> usize {
        self.anchor
    }

    pub(super) fn text_range(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    pub fn select_text(&mut self, range: Range<usize>) {
        self.anchor = range.start;
        self.caret = range.end;
    }

    /// Moves the caret, with nothing selected.
    pub fn place_caret(&mut self, byte: usize) {
        self.select_text(byte..byte);
    }

    /// Moves the caret, and keeps the selection's other end.
    pub fn extend_text_to(&mut self, byte: usize) {
        self.caret = byte;
    }

    /// Lets go of whatever the project no longer has, as after an undo or a reload.
    pub(super) fn keep_valid(&mut self, project: &Project) {
        self.scene = self.scene.min(project.scenes.len().saturating_sub(1));

        let scene = project.scenes.get(self.scene);
        let items = scene.map_or(&[][..], |scene| &scene.items);
        self.items.retain(|item| *item < items.len());
        if self.lone_item().is_none() {
            self.leave_item_keys();
        }
        self.cue = self
            .cue
            .filter(|pick| self.lone_item() == Some(pick.item) && has_cue(&items[pick.item], *pick));
        let marker_count = scene.map_or(0, |scene| scene.markers.len());
        self.marker = self.marker.filter(|marker| *marker < marker_count);

        let open = self.blueprint().and_then(|name| project.blueprint(name));
        self.blueprint = open.map(|(name, _)| name.to_owned());
        let blueprint = open.map(|(_, blueprint)| blueprint);
        self.nodes
            .retain(|node| blueprint.is_some_and(|blueprint| blueprint.graph.find(node).is_some()));

        let animations = blueprint.map_or(&[][..], |blueprint| &blueprint.animations);
        let last = animations.len().checked_sub(1);
        self.animation = last.map(|last| self.animation.unwrap_or(0).min(last));
        let animation = match self.keyed_item() {
            Some(index) => Some(&items[index].keys.0),
            None => self.animation.map(|index| &animations[index]),
        };
        self.keys
            .retain(|id| animation.is_some_and(|open| id.index < keys::track(open, id.channel).len()));
        self.channels
            .retain(|channel| animation.is_some_and(|open| open.channels.tracks.contains_key(channel)));

        if !self.subject_exists(project) {
            self.subject = Subject::Scene;
        }
    }

    fn subject_exists(&self, project: &Project) -> bool {
        match &self.subject {
            Subject::Project | Subject::Scene => true,
            Subject::Blueprint => self.blueprint.is_some(),
            Subject::Animation => self.animation.is_some(),
            Subject::Entry(name) => project.entries.find(name).is_some(),
            Subject::Style(name) => project.styles.find(name).is_some(),
            Subject::Locale(code) => ProjectItem::Locale(String::new()).is_taken(project, code),
            Subject::Font(index) => *index < project.fonts.len(),
            Subject::Image(name) => project.images.find(name).is_some(),
            Subject::Sound(name) => project.sounds.find(name).is_some(),
            Subject::Glyph => self.glyph.is_some(),
            Subject::Items => !self.items.is_empty(),
        }
    }
}

fn has_cue(item: &Item, pick: CuePick) -> bool {
    let cue = cues::of_item(item).and_then(|subtitles| subtitles.cues.get(pick.cue));
    cue.is_some_and(|cue| pick.word.is_none_or(|word| word < cue.words().words.len()))
}

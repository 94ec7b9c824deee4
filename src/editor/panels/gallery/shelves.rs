//! The thumbnails of the gallery's cards. Each sort is baked when it is first shown.

use std::sync::Arc;

use egui::{Painter, Rect, Ui, vec2};

use super::card::{Card, GalleryTab};
use crate::content::Subtitles;
use crate::editor::state::{KeptEntry, Studio, ThumbnailBakes, look_demonstration};
use crate::editor::widgets::Thumbnails;
use crate::project::{EffectKind, EffectUse, Item, Project, Scene, Style, Weight, looks, presets};
use crate::runtime::{Baked, Color};

#[derive(Default)]
pub(super) struct Shelves {
    kept: Shelf,
    /// What the shelf of kept ones was made from.
    kept_entries: Vec<Arc<KeptEntry>>,
    presets: Shelf,
    looks: Shelf,
}

#[derive(Default)]
struct Shelf {
    bakes: ThumbnailBakes,
    thumbnails: Thumbnails,
}

impl Shelf {
    fn stock(&mut self, ui: &Ui, studio: &Studio, projects: impl FnOnce() -> Vec<Project>) {
        if let Some(bakes) = self.bakes.poll(ui, studio, projects) {
            self.thumbnails.set(bakes);
        }
    }
}

impl Shelves {
    /// Has the thumbnails of these cards baked, and moves those of effects if `may_move`.
    pub fn prepare(&mut self, ui: &Ui, studio: &Studio, cards: &[Card], may_move: bool) {
        let entries = studio.kept.entries();
        if !entries
            .iter()
            .map(Arc::as_ptr)
            .eq(self.kept_entries.iter().map(Arc::as_ptr))
        {
            self.kept = Shelf::default();
            self.kept_entries = entries.to_vec();
        }
        if cards.iter().any(|card| matches!(card, Card::Kept(..))) {
            let projects = || entries.iter().map(|entry| kept_demonstration(entry)).collect();
            self.kept.stock(ui, studio, projects);
        }
        if cards.iter().any(|card| matches!(card, Card::Preset(..))) {
            let of_preset = |preset: &presets::Preset| playing(Project::default(), preset.name, preset.kind);
            self.presets
                .stock(ui, studio, || presets::ALL.iter().map(of_preset).collect());
        }
        if cards.iter().any(|card| matches!(card, Card::Look(..))) {
            let of_look = |name: &String| look_demonstration(Project::default(), Some(name), "Title");
            self.looks
                .stock(ui, studio, || looks::all().keys().map(of_look).collect());
        }
        let moves = may_move && cards.iter().any(|card| card.tab() != GalleryTab::Looks);
        for shelf in [&mut self.kept, &mut self.presets] {
            if moves {
                shelf.thumbnails.play(ui);
            } else {
                shelf.thumbnails.stop();
            }
        }
    }

    pub fn paint(&mut self, painter: &Painter, card: &Card, rect: Rect) {
        let (shelf, index) = match *card {
            Card::Kept(index, _) => (&mut self.kept, index),
            Card::Preset(index, _) => (&mut self.presets, index),
            Card::Look(index, _) => (&mut self.looks, index),
        };
        let thumbnails = &mut shelf.thumbnails;
        match card.tab() {
            GalleryTab::Effects(kind) => {
                thumbnails.paint(painter, index, rect, vec2(0.8, 0.52), |baked| poster(baked, kind))
            }
            GalleryTab::Looks => thumbnails.paint(painter, index, rect, vec2(0.8, 0.72), |_| 0.0),
        }
    }
}

fn kept_demonstration(entry: &KeptEntry) -> Project {
    let mut project = Project::default();
    let name = entry.kept.copy_into(&mut project);
    match entry.kept.kind() {
        Some(kind) => playing(project, &name, kind),
        None => look_demonstration(project, Some(&name), "Title"),
    }
}

/// The project with a scene that plays one of its effects.
fn playing(project: Project, effect: &str, kind: EffectKind) -> Project {
    let style = Style {
        weight: Some(Weight(700)),
        ..Style::default()
    };
    if kind == EffectKind::Spoken {
        return speaking(project, effect, style);
    }
    let scene = Scene {
        text: "Big idea".to_owned(),
        effects: vec![EffectUse::named(effect)],
        style,
        hold: (kind != EffectKind::Loop).then_some(0.6),
        ..Scene::default()
    };
    Project {
        scenes: vec![scene],
        ..project
    }
}

/// The project with a scene whose captions are marked by one of its effects.
fn speaking(project: Project, effect: &str, style: Style) -> Project {
    let cues = Subtitles::parse("00:00:00,000 --> 00:00:01,600\nBig idea\n");
    let captions = Item {
        captions: Some("thumbnail.srt".to_owned()),
        subtitles: Some(cues.map(Arc::new)),
        spoken: Some(EffectUse::named(effect)),
        style: Style {
            color: Some(Color::WHITE),
            ..Style::default()
        },
        ..Item::default()
    };
    // A thumbnail frames the scene's own text, so the same words lie unseen under the cue.
    let scene = Scene {
        text: "Big idea".to_owned(),
        style: Style {
            color: Some(Color::TRANSPARENT),
            ..style
        },
        items: vec![captions.into()],
        hold: Some(0.0),
        ..Scene::default()
    };
    Project {
        scenes: vec![scene],
        ..project
    }
}

/// A moment at which the effect is under way and most of the text can be read.
fn poster(baked: &Baked, kind: EffectKind) -> f64 {
    let Some(page) = baked.motion.pages.first() else {
        return 0.0;
    };
    match kind {
        EffectKind::In => page.settle * 0.42,
        EffectKind::Loop => 0.3,
        EffectKind::Once => page.settle * 0.15,
        EffectKind::Spoken => 1.1,
        EffectKind::Out => page.outro_start + page.outro_length * 0.45,
    }
}

//! Puts a scene's placed items together as one baked scene.

use std::sync::Arc;

use super::clips::gather_media;
use super::kept::KeptScene;
use super::listing::{ListedItem, list_items};
use super::part::Part;
use super::placed::{PlacedItem, PlacedScene};
use super::scene::SceneBaker;
use super::scene_use::SceneUse;
use super::shared_artwork::SharedArtwork;
use crate::bake::resolved_effects::VariableNames;
use crate::bake::text_baker::TextBaker;
use crate::bake::{BakeOptions, SceneMedia};
use crate::project::{Project, Scene};
use crate::runtime::{
    Baked, BakedItem, Color, Fingerprint, GlyphLooks, InnerScene, ItemClip, ItemGlyphs, Items, Point, Problem,
};

/// What a baker keeps of the last scene that had items.
#[derive(Default)]
pub(in crate::bake) struct ShotCache {
    /// The project that it was baked in, without its scenes.
    definitions: Project,
    scene: KeptScene,
    /// None after a bake that failed.
    placed: Option<PlacedScene>,
    artwork: SharedArtwork,
    /// One for each listed item. They hold for as long as the artwork does.
    shown_parts: Vec<ShownPart>,
}

/// What a baked item takes from its part.
struct ShownPart {
    part: Arc<Part>,
    name: Arc<str>,
    glyphs: Option<Arc<ItemGlyphs>>,
}

pub(in crate::bake) struct BakedShot {
    pub baked: Baked,
    pub warnings: Vec<Problem>,
    /// Gathered only where the options set a variable.
    pub variable_names: VariableNames,
    /// Whether the main text does.
    pub overflows: bool,
    pub breaks: Vec<u32>,
    pub media: SceneMedia,
}

impl ShotCache {
    /// The names of the last scene's own items whose text does not fit their box.
    pub fn overflowing_items(&self) -> impl Iterator<Item = &Arc<str>> {
        let parts = self.placed.iter().flat_map(|scene| &scene.items).map(|item| &item.part);
        let overflowing = parts.filter(|part| part.typeset.as_ref().is_some_and(|typeset| typeset.overflows));
        overflowing.map(|part| &part.name)
    }
}

/// With a `time`, only the cues near that are baked.
pub(in crate::bake) fn bake_shot(
    texts: &mut TextBaker,
    cache: &mut ShotCache,
    project: &Project,
    scene: &Scene,
    options: &BakeOptions,
    time: Option<f64>,
) -> Result<BakedShot, Problem> {
    if !cache.definitions.has_same_definitions(project) {
        cache.definitions = Project {
            scenes: Vec::new(),
            ..project.clone()
        };
        cache.scene.mark_stale();
        cache.placed = None;
    }
    let mut baker = SceneBaker::new(project, texts);
    let used = SceneUse {
        scene,
        surroundings: &scene.surroundings(),
        options,
        time,
    };
    let mut placed = baker.bake(used, &mut cache.scene, cache.placed.take())?;
    let mut motion = std::mem::take(&mut placed.motion);
    let listed = list_items(&placed);
    motion.blueprint_fingerprint = fingerprint(&placed.main_part, &listed);
    let mut variable_names = VariableNames::default();
    if !options.variables.is_empty() {
        for item in &listed {
            variable_names.add(&item.placed.part.variable_names);
        }
    }

    let mut baked = Baked {
        motion: Arc::new(motion),
        layout: None,
        artwork: None,
        items: None,
    };
    let main_typeset = placed.main_part.typeset.as_ref();
    if let Some(main) = main_typeset {
        let mut sources = Vec::with_capacity(listed.len() + 1);
        sources.push(&main.artwork);
        sources.extend(listed.iter().filter_map(|item| item.placed.artwork.as_ref()));
        let is_new = cache.artwork.follow(&sources, placed.canvas.background);
        if is_new {
            cache.shown_parts.clear();
        }
        update_shown_parts(&mut cache.shown_parts, &listed, &cache.artwork.looks[1..]);
        let corner = placed
            .main
            .map_or(Point::ZERO, |index| placed.items[index].area.origin());
        baked.layout = Some(Arc::new(main.layout.moved(corner)));
        baked.artwork = Some(cache.artwork.artwork.clone());
        baked.items = Some(Arc::new(baked_items(&placed, &listed, &cache.shown_parts)));
    }
    let overflows = main_typeset.is_some_and(|typeset| typeset.overflows);
    let media = gather_media(project, &listed);
    let breaks = placed.main_part.breaks.clone();
    cache.placed = Some(placed);
    Ok(BakedShot {
        baked,
        warnings: baker.warnings,
        variable_names,
        overflows,
        breaks,
        media,
    })
}

fn update_shown_parts(shown: &mut Vec<ShownPart>, listed: &[ListedItem<'_>], looks: &[GlyphLooks]) {
    for (index, (item, looks)) in listed.iter().zip(looks).enumerate() {
        let part = &item.placed.part;
        match shown.get_mut(index) {
            Some(known) if Arc::ptr_eq(&known.part, part) => {}
            Some(known) => *known = ShownPart::new(part, looks),
            None => shown.push(ShownPart::new(part, looks)),
        }
    }
}

impl ShownPart {
    fn new(part: &Arc<Part>, looks: &GlyphLooks) -> Self {
        Self {
            part: part.clone(),
            name: part.name.clone(),
            glyphs: glyphs_of(part, looks).map(Arc::new),
        }
    }
}

fn baked_items(scene: &PlacedScene, listed: &[ListedItem<'_>], parts: &[ShownPart]) -> Items {
    let mut all = Vec::with_capacity(listed.len());
    for (index, (item, part)) in listed.iter().zip(parts).enumerate() {
        let placed = item.placed;
        let is_main_text = scene.main == Some(index);
        all.push(BakedItem {
            name: part.name.clone(),
            area: placed.area,
            timing: placed.timed.timing,
            keys: placed.keys.as_ref().map(|keys| keys.curves.clone()),
            clip: match placed.clip {
                ItemClip::Item(neighbour) => ItemClip::Item(item.first_neighbour + neighbour),
                other => other,
            },
            hidden: placed.hidden || (placed.file.is_some() && placed.cues().is_none()),
            glyphs: if is_main_text { None } else { part.glyphs.clone() },
            scene: inner_scene(placed, item.first_inside),
        });
    }
    Items {
        all,
        own_count: scene.items.len() as u32,
    }
}

/// Captions are a scene of their cues, on a canvas that is their box.
fn inner_scene(placed: &PlacedItem, first_inside: u32) -> Option<InnerScene> {
    let items = first_inside..first_inside + placed.items_inside()?.len() as u32;
    Some(match &placed.inner {
        Some(inner) => InnerScene {
            items,
            size: inner.canvas.size(),
            background: inner.canvas.background,
            outro_start: inner.motion.outro_start(),
            is_uncropped: false,
        },
        None => InnerScene {
            items,
            size: Point::new(placed.area.width.max(1.0), placed.area.height.max(1.0)),
            background: Color::TRANSPARENT,
            outro_start: 0.0,
            is_uncropped: true,
        },
    })
}

fn glyphs_of(part: &Part, looks: &GlyphLooks) -> Option<ItemGlyphs> {
    Some(ItemGlyphs {
        motion: part.motion.clone(),
        layout: part.typeset.as_ref()?.layout.clone(),
        looks: GlyphLooks {
            is_picture: part.is_picture,
            ..looks.clone()
        },
        reach: part.reach,
    })
}

/// Of the items as they are placed, which may follow from the main text's words.
fn fingerprint(main: &Part, listed: &[ListedItem<'_>]) -> Fingerprint {
    let mut hashes = vec![main.fingerprint.to_le_bytes()];
    hashes.extend(listed.iter().map(|item| item.placed.fingerprint.to_le_bytes()));
    Fingerprint(cityhasher::hash(hashes.as_flattened()))
}

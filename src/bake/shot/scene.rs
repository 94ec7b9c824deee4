//! Bakes the items of one scene, and of the scenes inside it, and places them in space and time.

use super::boxes::PlacedBox;
use super::kept::{KeptItem, KeptScene};
use super::links::{ItemLinks, ItemList};
use super::part::{PartJob, PartTerms, content_of};
use super::placed::{Arrangement, PlacedItem, PlacedScene, scene_motion};
use super::review::{idle_placing, idle_text_fields};
use super::tally::{PartSize, ShotTally};
use super::timing::{ItemSpan, TimedItem, events_of};
use crate::bake::BakeOptions;
use crate::bake::hash::hash_of;
use crate::bake::text_baker::TextBaker;
use crate::project::{Item, ItemContent, Project, Scene, SharedItem, same_name};
use crate::runtime::{ItemTiming, Motion, Problem, ProblemKind, limits, suggestion};

pub(super) struct SceneBaker<'a> {
    project: &'a Project,
    texts: &'a mut TextBaker,
    /// The scenes that are being baked, outermost first, by their places in the project.
    open_scenes: Vec<Option<usize>>,
    item_count: u64,
    tally: ShotTally,
    pub warnings: Vec<Problem>,
}

/// A scene as it is played in one place.
#[derive(Clone, Copy)]
pub(super) struct SceneUse<'a> {
    pub scene: &'a Scene,
    /// What its items share: its own, with the arguments and the seed that reach it from outside.
    pub surroundings: &'a Scene,
    pub options: &'a BakeOptions,
}

impl<'a> SceneBaker<'a> {
    pub fn new(project: &'a Project, texts: &'a mut TextBaker) -> Self {
        Self {
            project,
            texts,
            open_scenes: Vec::new(),
            item_count: 0,
            tally: ShotTally::default(),
            warnings: Vec::new(),
        }
    }

    /// `last` is what the bake before gave for this `kept`, under the same definitions.
    pub fn bake(
        &mut self,
        used: SceneUse<'_>,
        kept: &mut KeptScene,
        last: Option<PlacedScene>,
    ) -> Result<PlacedScene, Problem> {
        let SceneUse { scene, options, .. } = used;
        self.item_count += scene.items.len() as u64;
        let within_limit = limits::ITEMS.check(self.item_count);
        within_limit.map_err(|error| error.at(options.path_of("items")))?;
        // The last place is for the scene's own text.
        let has_same_terms = kept.follow(used.surroundings, options, scene.items.len() + 1);
        let (kept_items, kept_text) = kept.items.split_at_mut(scene.items.len());

        // In a caption, each item's end depends on when all the others leave.
        let can_go_on = has_same_terms && options.fit.is_none();
        let progress = Progress::new(scene, if can_go_on { last } else { None });
        self.open_scenes.push(options.scene_index);
        let (mut items, arrangement) = self.place_items(used, kept_items, progress)?;
        self.open_scenes.pop();

        let mut main = arrangement.main_item;
        let main_part = match main {
            Some(index) => items[index].part.clone(),
            None => {
                let own_text = self.place_own_text(used, &mut kept_text[0])?;
                let part = own_text.part.clone();
                if scene.has_own_text() {
                    main = Some(items.len());
                    items.push(own_text);
                }
                part
            }
        };
        if !scene.has_own_text() {
            self.warnings.extend(idle_text_fields(scene, options));
        }
        Ok(PlacedScene {
            canvas: self.project.canvas_of(scene),
            motion: scene_motion(scene, &items, &main_part),
            items,
            main,
            main_part,
            arrangement,
        })
    }

    fn place_items(
        &mut self,
        used: SceneUse<'_>,
        kept: &mut [KeptItem],
        mut progress: Progress,
    ) -> Result<(Vec<PlacedItem>, Arrangement), Problem> {
        let list = used.item_list();
        let mut inner_scenes = self.bake_inner_scenes(used, kept, &mut progress)?;
        let mut arrangement = match progress.arrangement {
            Some(arrangement) => arrangement,
            None => Arrangement::new(list, progress.main_item)?,
        };
        let Progress {
            mut placed, mut is_due, ..
        } = progress;
        update_spans(list, &mut arrangement, &inner_scenes, &mut is_due)?;
        let Arrangement {
            links, spans, boxes, ..
        } = &mut arrangement;

        let canvas = self.project.canvas_box(used.scene);
        let longest_leave = || list.items.iter().map(|item| item.leave).fold(0.0, f64::max);
        let caption_outro = used.options.fit.map(|seconds| seconds - longest_leave());
        let mut has_moved = vec![false; kept.len()];
        for &index in &links.box_order {
            let item_links = &links.of_items[index];
            if is_due[index] || item_links.box_sources().any(|source| has_moved[source]) {
                let item = &list.items[index];
                let mut own_box = PlacedBox::new(item, item_links, boxes, canvas);
                let placing = Placing {
                    item,
                    index: Some(index),
                    is_main: progress.main_item == Some(index),
                    links: item_links,
                    own_box,
                    span: match caption_outro {
                        Some(outro) => spans[index].cut_off_at((outro + item.leave).max(0.0)),
                        None => spans[index],
                    },
                    inner: inner_scenes[index].take(),
                };
                let one = self.place(used, placing, &mut kept[index])?;
                if item.text.is_some() {
                    own_box.hold_cells(one.part.cells);
                }
                has_moved[index] = own_box != boxes[index];
                boxes[index] = own_box;
                placed[index] = Some(one);
            }
            if let Some(one) = &placed[index] {
                self.count(used, Some(index), one)?;
            }
        }
        let items = placed
            .into_iter()
            .map(|one| one.expect("the order of boxes has every item"));
        Ok((items.collect(), arrangement))
    }

    /// With no text of its own, this is an empty one.
    fn place_own_text(&mut self, used: SceneUse<'_>, kept: &mut KeptItem) -> Result<PlacedItem, Problem> {
        let mut item = Item {
            text: Some(String::new()),
            ..Item::default()
        };
        let mut span = ItemSpan::default().cut_off_at(0.0);
        if used.scene.has_own_text() {
            item = used.scene.own_text_as_item();
            span = used
                .options
                .fit
                .map_or(ItemSpan::default(), |seconds| ItemSpan::default().cut_off_at(seconds));
        }
        let placing = Placing {
            item: &item.into(),
            index: None,
            is_main: true,
            links: &ItemLinks::default(),
            own_box: PlacedBox::holding(self.project.canvas_box(used.scene)),
            span,
            inner: None,
        };
        let placed = self.place(used, placing, kept)?;
        self.count(used, None, &placed)?;
        Ok(placed)
    }

    fn place(&mut self, used: SceneUse<'_>, placing: Placing<'_>, kept: &mut KeptItem) -> Result<PlacedItem, Problem> {
        let Placing {
            item,
            is_main,
            own_box,
            span,
            inner,
            ..
        } = placing;
        let job = PartJob {
            project: self.project,
            surroundings: used.surroundings,
            options: used.options,
            item,
            terms: PartTerms {
                size: own_box.area.size(),
                length: span.length(),
                is_main,
                index: placing.index,
            },
        };
        let part = kept.part(self.texts, &job)?;
        let mut warnings = Vec::new();
        if let Some(index) = placing.index {
            idle_placing(used.item_list(), index, is_main, &mut warnings);
        }
        warnings.extend_from_slice(&part.warnings);

        let outro_length = part.motion.pages.last().map_or(0.0, |last| last.outro_length);
        let timing = ItemTiming {
            start: span.start,
            end: span.end,
            leave: item.leave,
            outro_length,
            leaving_length: outro_length.max(inner.as_deref().map_or(0.0, PlacedScene::leaving_length)),
        };
        let keys = kept.keys(&item.keys.0);
        let inner_motion = inner.as_ref().map(|inner| &inner.motion);
        let keys_length = keys.as_ref().map_or(0.0, |keys| keys.curves.length);
        let other_settle = inner_motion.map_or(0.0, Motion::settle_time).max(keys_length);
        let events = if is_main {
            Vec::new()
        } else {
            events_of(inner_motion.unwrap_or(&part.motion), timing)
        };

        let area = own_box.area.to_rect();
        let clip = placing.links.clip(item);
        // A plate around nothing is no plate.
        let hidden = item.hidden || own_box.held.is_none();
        let keys_hash = keys.as_ref().map(|keys| keys.hash);
        Ok(PlacedItem {
            fingerprint: hash_of(&(part.fingerprint, area, timing, keys_hash, clip, hidden)),
            artwork: part.typeset.as_ref().map(|typeset| typeset.artwork.clone()),
            size: PartSize::of(&part),
            timed: TimedItem::new(timing, &part.motion, other_settle, is_main),
            part,
            area,
            keys,
            clip,
            hidden,
            inner,
            events,
            warnings,
        })
    }

    /// Adds an item's size and warnings to those of the whole bake. The scene's own text has no `index`.
    fn count(&mut self, used: SceneUse<'_>, index: Option<usize>, placed: &PlacedItem) -> Result<(), Problem> {
        self.warnings.extend(placed.warnings.iter().cloned());
        let within_limits = self.tally.add(placed.size);
        within_limits.map_err(|error| error.at(used.options.path_of("items")))?;
        if !placed.size.has_images {
            return Ok(());
        }
        let name = || match index.and_then(|index| used.scene.items[index].image.as_ref()) {
            Some(name) => format!("the image \"{name}\""),
            None => "an image in this text".to_owned(),
        };
        let path = || index.map_or_else(|| used.options.path_of("text"), |index| used.item_list().path(index));
        for image in placed.artwork.iter().flat_map(|artwork| &artwork.images) {
            self.tally.images.add(image, name).map_err(|error| error.at(path()))?;
        }
        Ok(())
    }

    /// One for each item. A scene item is always due, since an edit to the scene that it shows leaves it untouched.
    fn bake_inner_scenes(
        &mut self,
        used: SceneUse<'_>,
        kept: &mut [KeptItem],
        progress: &mut Progress,
    ) -> Result<Vec<Option<Box<PlacedScene>>>, Problem> {
        let mut inner_scenes = Vec::with_capacity(kept.len());
        for (index, kept) in kept.iter_mut().enumerate() {
            let last = progress.placed[index].as_mut().and_then(|placed| placed.inner.take());
            progress.is_due[index] |= last.is_some();
            if progress.is_due[index] {
                inner_scenes.push(self.bake_inner_scene(used, index, kept, last.map(|last| *last))?);
            } else {
                inner_scenes.push(None);
            }
        }
        Ok(inner_scenes)
    }

    /// None for an item that is no scene.
    fn bake_inner_scene(
        &mut self,
        outer: SceneUse<'_>,
        index: usize,
        kept: &mut KeptItem,
        last: Option<PlacedScene>,
    ) -> Result<Option<Box<PlacedScene>>, Problem> {
        let list = outer.item_list();
        let ItemContent::Scene(name) = content_of(list, index)? else {
            kept.inner = None;
            return Ok(None);
        };
        let scene_index = self.find_scene(list, index, name)?;
        let scene = &self.project.scenes[scene_index];
        let mut surroundings = scene.surroundings();
        surroundings.seed = scene.seed.wrapping_add(outer.surroundings.seed);
        let arguments = outer
            .surroundings
            .arguments
            .iter()
            .chain(list.items[index].arguments.iter());
        for (name, value) in arguments {
            surroundings.arguments.set(name, value.clone());
        }
        let options = BakeOptions {
            locale: outer.options.locale.clone(),
            variables: outer.options.variables.clone(),
            ..BakeOptions::for_scene(scene_index)
        };
        let used = SceneUse {
            scene,
            surroundings: &surroundings,
            options: &options,
        };
        Ok(Some(Box::new(self.bake(
            used,
            kept.inner.get_or_insert_default(),
            last,
        )?)))
    }

    fn find_scene(&self, list: ItemList<'_>, index: usize, name: &str) -> Result<usize, Problem> {
        let names = || self.project.scenes.iter().map(|scene| scene.name.as_str());
        let Some(found) = names().position(|known| same_name(known, name)) else {
            let hint = suggestion(name, names());
            let mend = if hint.is_empty() {
                "; give a scene that name"
            } else {
                &hint
            };
            let complaint = format!("shows \"{name}\", but no scene is called that{mend}");
            return Err(list.error(ProblemKind::UnknownName, index, "scene", &complaint));
        };
        if self.open_scenes.contains(&Some(found)) {
            let complaint = format!("shows the scene \"{name}\", which it is inside of; show another scene");
            return Err(list.error(ProblemKind::Circle, index, "scene", &complaint));
        }
        let within_limit = limits::SCENE_DEPTH.check(self.open_scenes.len() as u64);
        within_limit.map_err(|error| error.at(list.path(index).field("scene")))?;
        Ok(found)
    }
}

/// One item, with its box and its times.
struct Placing<'a> {
    item: &'a SharedItem,
    /// None for the scene's own text.
    index: Option<usize>,
    is_main: bool,
    links: &'a ItemLinks,
    own_box: PlacedBox,
    span: ItemSpan,
    inner: Option<Box<PlacedScene>>,
}

/// What still holds of a scene's last bake. Its lists are in the items' order.
struct Progress {
    main_item: Option<usize>,
    arrangement: Option<Arrangement>,
    placed: Vec<Option<PlacedItem>>,
    /// Whether an item must be placed again.
    is_due: Vec<bool>,
}

impl Progress {
    fn new(scene: &Scene, last: Option<PlacedScene>) -> Self {
        let main_item = scene.main_item();
        if let Some(mut last) = last
            && last.arrangement.main_item == main_item
            && let Some(edited) = last.arrangement.follow(&scene.items)
        {
            last.items.truncate(scene.items.len());
            return Self {
                main_item,
                arrangement: Some(last.arrangement),
                placed: last.items.into_iter().map(Some).collect(),
                is_due: edited,
            };
        }
        Self {
            main_item,
            arrangement: None,
            placed: scene.items.iter().map(|_| None).collect(),
            is_due: vec![true; scene.items.len()],
        }
    }
}

impl<'a> SceneUse<'a> {
    fn item_list(self) -> ItemList<'a> {
        ItemList {
            items: &self.scene.items,
            options: self.options,
        }
    }
}

/// Times the items that are due, and their followers. One whose times change becomes due.
fn update_spans(
    list: ItemList<'_>,
    arrangement: &mut Arrangement,
    inner_scenes: &[Option<Box<PlacedScene>>],
    is_due: &mut [bool],
) -> Result<(), Problem> {
    let Arrangement { links, spans, .. } = arrangement;
    for &index in &links.time_order {
        let leader = links.of_items[index].follows;
        if is_due[index] || leader.is_some_and(|leader| is_due[leader]) {
            let own_length = inner_scenes[index].as_deref().and_then(PlacedScene::length);
            let span = ItemSpan::new(list, index, leader.map(|leader| spans[leader]), own_length)?;
            is_due[index] |= span != spans[index];
            spans[index] = span;
        }
    }
    Ok(())
}

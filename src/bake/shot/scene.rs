//! Bakes the items of one scene, and of the scenes inside it, and places them in space and time.

use std::collections::HashMap;

use super::boxes::PlacedBox;
use super::item_file::{FileContent, ItemFile, Voices};
use super::kept::{KeptItem, KeptScene};
use super::links::{ItemLinks, ItemList};
use super::part::content_of;
use super::placed::{Arrangement, PlacedItem, PlacedScene, scene_motion};
use super::placing::Placing;
use super::review::idle_text_fields;
use super::scene_use::SceneUse;
use super::tally::ShotTally;
use super::timing::ItemSpan;
use crate::bake::BakeOptions;
use crate::bake::text_baker::TextBaker;
use crate::project::{Item, ItemContent, Project, Scene, same_name};
use crate::runtime::{Interval, Problem, ProblemKind, limits, suggestion_or};

pub(super) struct SceneBaker<'a> {
    project: &'a Project,
    texts: &'a mut TextBaker,
    /// The scenes that are being baked, outermost first, by their places in the project.
    open_scenes: Vec<Option<usize>>,
    item_count: u64,
    tally: ShotTally,
    pub warnings: Vec<Problem>,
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
        let placing = LastPlacing::new(scene, if can_go_on { last } else { None });
        self.open_scenes.push(options.scene_index);
        let (mut items, arrangement, own_voice) = self.place_items(used, kept_items, placing)?;
        self.open_scenes.pop();

        let mut main = arrangement.main_item;
        let main_part = match main {
            Some(index) => items[index].part.clone(),
            None => {
                let own_text = self.place_own_text(used, own_voice, &mut kept_text[0])?;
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

    /// It also gives the times of the voice that the scene's own text follows.
    fn place_items(
        &mut self,
        used: SceneUse<'_>,
        kept: &mut [KeptItem],
        mut placing: LastPlacing,
    ) -> Result<(Vec<PlacedItem>, Arrangement, Option<Interval>), Problem> {
        let list = used.item_list();
        let mut arrangement = match placing.arrangement.take() {
            Some(arrangement) => arrangement,
            None => Arrangement::new(list, placing.main_item)?,
        };
        let mut contents = self.time_items(used, kept, &mut arrangement, &mut placing)?;
        let LastPlacing { mut placed, is_due, .. } = placing;
        let Arrangement {
            links, spans, boxes, ..
        } = &mut arrangement;
        let voices = Voices {
            project: self.project,
            list,
            spans,
            files: &contents.files,
        };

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
                    is_main: placing.main_item == Some(index),
                    links: item_links,
                    own_box,
                    span: match caption_outro {
                        Some(outro) => spans[index].cut_off_at((outro + item.leave).max(0.0)),
                        None => spans[index],
                    },
                    inner: contents.scenes.remove(&index),
                    file: contents.files.get(&index),
                    voice: voices.of(item.reveal.as_ref(), || list.path(index))?,
                };
                let one = placing.place(self.project, self.texts, used, &mut kept[index])?;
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
        let own_voice = voices.of(used.scene.reveal.as_ref(), || used.options.path())?;
        Ok((items.collect(), arrangement, own_voice))
    }

    /// With no text of its own, this is an empty one.
    fn place_own_text(
        &mut self,
        used: SceneUse<'_>,
        voice: Option<Interval>,
        kept: &mut KeptItem,
    ) -> Result<PlacedItem, Problem> {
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
            file: None,
            voice,
        };
        let placed = placing.place(self.project, self.texts, used, kept)?;
        self.count(used, None, &placed)?;
        Ok(placed)
    }

    /// Adds an item's size and warnings to those of the whole bake. The scene's own text has no `index`.
    fn count(&mut self, used: SceneUse<'_>, index: Option<usize>, placed: &PlacedItem) -> Result<(), Problem> {
        self.warnings.extend(placed.warnings.iter().cloned());
        for cue in placed.cues().unwrap_or_default() {
            self.item_count += u64::from(used.time.is_none());
            let within_limit = limits::ITEMS.check(self.item_count);
            within_limit.map_err(|error| error.at(used.options.path_of("items")))?;
            self.count(used, index, cue)?;
        }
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

    /// Times the items that are due and their followers, with the scenes and the files that they play. One whose times
    /// change becomes due.
    fn time_items(
        &mut self,
        used: SceneUse<'_>,
        kept: &mut [KeptItem],
        arrangement: &mut Arrangement,
        placing: &mut LastPlacing,
    ) -> Result<ItemContents, Problem> {
        let list = used.item_list();
        let Arrangement { links, spans, .. } = arrangement;
        let mut contents = ItemContents::default();
        for &index in &links.time_order {
            let last = placing.placed[index].as_mut();
            // A scene, a file or a voice can change while the item stays untouched.
            placing.is_due[index] |= last.as_ref().is_some_and(|placed| placed.depends_on_more);
            let leader = links.of_items[index].follows;
            if !placing.is_due[index] && !leader.is_some_and(|leader| placing.is_due[leader]) {
                continue;
            }
            let start = ItemSpan::start_of(list, index, leader.map(|leader| spans[leader]))?;
            let kept = &mut kept[index];
            let mut own_length = None;
            if let ItemContent::Scene(name) = content_of(list, index)? {
                let last = last.and_then(|placed| placed.inner.take()).map(|last| *last);
                let shown = SceneUse {
                    time: used.time.map(|time| time - start),
                    ..used
                };
                let inner = self.bake_inner_scene(shown, index, name, kept, last)?;
                own_length = inner.length();
                contents.scenes.insert(index, Box::new(inner));
            } else {
                kept.inner = None;
            }
            if let Some(file) = ItemFile::open(self.project, &list.items[index], kept.pages.take().as_ref()) {
                if let FileContent::Captions(pages) = &file.content {
                    kept.pages = Some(pages.clone());
                }
                own_length = Some(file.length);
                contents.files.insert(index, file);
            }
            let span = ItemSpan::new(list, index, start, own_length)?;
            placing.is_due[index] |= span != spans[index];
            spans[index] = span;
        }
        Ok(contents)
    }

    /// `outer` has the inner scene's time.
    fn bake_inner_scene(
        &mut self,
        outer: SceneUse<'_>,
        index: usize,
        name: &str,
        kept: &mut KeptItem,
        last: Option<PlacedScene>,
    ) -> Result<PlacedScene, Problem> {
        let list = outer.item_list();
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
            shows_guides: outer.options.shows_guides,
            ..BakeOptions::for_scene(scene_index)
        };
        let used = SceneUse {
            scene,
            surroundings: &surroundings,
            options: &options,
            time: outer.time,
        };
        self.bake(used, kept.inner.get_or_insert_default(), last)
    }

    fn find_scene(&self, list: ItemList<'_>, index: usize, name: &str) -> Result<usize, Problem> {
        let names = || self.project.scenes.iter().map(|scene| scene.name.as_str());
        let Some(found) = names().position(|known| same_name(known, name)) else {
            let mend = suggestion_or(name, names(), "give a scene that name");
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

/// What the items that are due play, by their places.
#[derive(Default)]
struct ItemContents {
    scenes: HashMap<usize, Box<PlacedScene>>,
    files: HashMap<usize, ItemFile>,
}

/// What still holds of a scene's last bake. Its lists are in the items' order.
struct LastPlacing {
    main_item: Option<usize>,
    arrangement: Option<Arrangement>,
    placed: Vec<Option<PlacedItem>>,
    /// Whether an item must be placed again.
    is_due: Vec<bool>,
}

impl LastPlacing {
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

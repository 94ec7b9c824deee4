//! One item, baked alone.

use std::sync::Arc;

use super::links::ItemList;
use crate::bake::hash::hash_of;
use crate::bake::memory::MemoryTally;
use crate::bake::motion::FixedLength;
use crate::bake::resolved_effects::VariableNames;
use crate::bake::text_baker::{TextBaker, TextJob, TextRole};
use crate::bake::{BakeOptions, Figure, Speech, Typeset};
use crate::project::{ItemContent, Project, Scene, ShapeKind, SharedItem, Style};
use crate::runtime::draw::paint_reach;
use crate::runtime::{Bounds, Channel, Compose, Interval, Motion, Point, Problem, ProblemKind, Rect, suggestion_or};

/// The one glyph of a shape, a picture or a scene.
const OBJECT: &str = "\u{fffc}";

/// What an item's glyphs depend on, besides its own fields and its scene.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PartTerms {
    /// Of its box.
    pub size: Point,
    pub length: Option<FixedLength>,
    pub is_main: bool,
    /// Its place in the scene. None for the scene's own text.
    pub index: Option<usize>,
    /// The part of its own time in which the voice of its reveal speaks.
    pub voice: Option<Interval>,
    /// Of a video's pictures, if it can be read.
    pub video_size: Option<Point>,
}

pub(super) struct PartJob<'a> {
    pub project: &'a Project,
    /// What the scene's items share.
    pub surroundings: &'a Scene,
    pub options: &'a BakeOptions,
    pub item: &'a SharedItem,
    pub terms: PartTerms,
    /// For a caption.
    pub speech: Option<Arc<Speech>>,
}

impl PartJob<'_> {
    /// They lead to the item, and not to its scene.
    pub fn own_options(&self) -> BakeOptions {
        BakeOptions {
            item_index: self.terms.index,
            has_replaced_text: self.options.has_replaced_text && self.terms.is_main,
            speech: self.speech.clone(),
            ..self.options.clone()
        }
    }
}

pub(super) struct Part {
    pub name: Arc<str>,
    pub motion: Arc<Motion>,
    pub typeset: Option<Arc<Typeset>>,
    pub warnings: Vec<Problem>,
    pub variable_names: VariableNames,
    pub glyph_layers: u64,
    pub memory: MemoryTally,
    pub breaks: Vec<u32>,
    /// Bounds of the cells that are not white space, from the corner of its box. None if there are none.
    pub cells: Option<Bounds>,
    pub reach: Option<Bounds>,
    pub is_picture: bool,
    /// Of all that it was baked from, but for a main text's own words.
    pub fingerprint: u64,
}

/// What an item shows, or the error of one that gives nothing or too much.
pub(super) fn content_of(list: ItemList<'_>, index: usize) -> Result<ItemContent<'_>, Problem> {
    let item = &list.items[index];
    let mut contents = item.contents();
    let Some(content) = contents.next() else {
        let title = item.title(index);
        let message = format!(
            "{title} shows nothing; give it a \"text\", \"shape\", \"image\", \"scene\", \"video\", \"sound\" or \"captions\""
        );
        return Err(Problem::error(ProblemKind::MissingValue, message).at(list.path(index)));
    };
    match contents.next() {
        None => Ok(content),
        Some(second) => {
            let complaint = format!(
                "has both \"{}\" and \"{}\"; make them two items",
                content.field(),
                second.field()
            );
            Err(list.error(ProblemKind::BadValue, index, second.field(), &complaint))
        }
    }
}

impl Part {
    pub fn outro_length(&self) -> f64 {
        self.motion.pages.last().map_or(0.0, |last| last.outro_length)
    }

    pub fn bake(texts: &mut TextBaker, job: &PartJob<'_>) -> Result<Self, Problem> {
        let PartJob {
            project, item, terms, ..
        } = *job;
        let options = job.own_options();
        let named = |problem: Problem| match terms.index {
            Some(index) if !item.name.is_empty() => {
                problem.reworded(|cause| format!("in {}, {cause}", item.title(index)))
            }
            _ => problem,
        };
        let role = role_of(job, &options).map_err(named)?;
        let scene = scene_of(job);
        let baked = texts.bake(&TextJob {
            project,
            scene: &scene,
            options: &options,
            size: terms.size,
            length: terms.length,
            role,
            voice: terms.voice,
        });
        let text = baked.map_err(named)?;
        let motion = text.motion;
        let typeset = text.typeset.as_deref();
        let words = (!terms.is_main).then_some(motion.text_fingerprint.0);
        let figure = (item.shape, item.radius, &item.d, &item.image, item.sizing);
        Ok(Self {
            name: item.name.as_str().into(),
            fingerprint: hash_of(&(
                motion.blueprint_fingerprint.0,
                words,
                figure,
                terms.voice.map(|voice| [voice.start, voice.end]),
            )),
            cells: match typeset {
                Some(typeset) => typeset.layout.inked_cells(&motion.glyphs),
                None => Some(Rect::of_size(terms.size).bounds()),
            },
            // The cues of captions may lie anywhere.
            reach: match typeset {
                Some(typeset) if item.captions.is_none() => reach_of(&motion, typeset),
                _ => None,
            },
            is_picture: item.image.is_some() || item.video.is_some(),
            motion: Arc::new(motion),
            typeset: text.typeset,
            warnings: text.warnings,
            variable_names: text.variable_names,
            glyph_layers: text.glyph_layers,
            memory: text.memory,
            breaks: text.breaks,
        })
    }
}

/// The item as a scene of one text.
fn scene_of(job: &PartJob<'_>) -> Scene {
    let mut scene = job.project.item_as_scene(job.surroundings, job.item);
    if job.terms.index.is_none() {
        scene.inherited_style = Some(job.project.style_of(job.surroundings));
    }
    // The other items' own holds show what the scene's should be, where it gives none.
    if !job.terms.is_main {
        scene.hold = None;
    }
    if job.item.text.is_none() {
        scene.text = OBJECT.to_owned();
        scene.reveal = None;
        scene.translations.clear();
        scene.anchors.clear();
    }
    // A sound shows nothing, and the look and effects of captions are for their cues.
    if job.item.sound.is_some() || job.item.captions.is_some() {
        scene.effects.clear();
        scene.style = Style::default();
    }
    scene
}

fn role_of<'a>(job: &PartJob<'a>, options: &BakeOptions) -> Result<TextRole<'a>, Problem> {
    let item = job.item;
    let figure = match item.contents().next() {
        Some(ItemContent::Text(_)) if job.terms.is_main => return Ok(TextRole::Main),
        Some(ItemContent::Text(_)) => return Ok(TextRole::Other),
        Some(ItemContent::Shape(ShapeKind::Rect)) => Figure::Rect { radius: item.radius },
        Some(ItemContent::Shape(ShapeKind::Ellipse)) => Figure::Ellipse,
        Some(ItemContent::Shape(ShapeKind::Path)) => Figure::Path(&item.d),
        Some(ItemContent::Image(name)) => {
            let images = &job.project.images;
            let Some(file) = images.find(name) else {
                let mend = suggestion_or(name, images.keys(), "add its file to \"images\"");
                let message = format!("no image is named \"{name}\"{mend}");
                return Err(Problem::error(ProblemKind::UnknownName, message).at(options.path_of("image")));
            };
            Figure::Image {
                path: job.project.resolve(file),
                sizing: item.sizing,
                image_count: images.len(),
            }
        }
        Some(ItemContent::Video(_)) => match job.terms.video_size {
            Some(own) => Figure::Video(item.sizing.seen_part(own, job.terms.size)),
            None => Figure::Empty,
        },
        Some(ItemContent::Scene(_) | ItemContent::Sound(_) | ItemContent::Captions(_)) | None => Figure::Empty,
    };
    Ok(TextRole::Figure(figure))
}

/// Bounds that hold all cells and all ink. None if some effect may move a glyph.
fn reach_of(motion: &Motion, typeset: &Typeset) -> Option<Bounds> {
    let moves_ink = |channel: Channel| {
        let is_color = matches!(channel.compose(), Compose::Over | Compose::WithAlpha);
        !is_color && channel != Channel::Opacity && channel.band_parts().is_none()
    };
    if motion.channels_in_use().iter().any(moves_ink) || !motion.counts.is_empty() {
        return None;
    }
    let artwork = &typeset.artwork;
    let figures = artwork.figure_bounds();
    let layout = &typeset.layout;
    let reach_of_glyph = |glyph: usize| {
        let cell = layout.resting_bounds(glyph);
        let paint = artwork.paint_of(glyph);
        let figure = figures[artwork.glyph_figures.at(glyph) as usize];
        let ink = figure.map(|figure| figure.mapped(layout.resting_matrix(glyph)));
        let whole = ink.map_or(cell, |ink| ink.union(cell));
        whole.grown(paint_reach(paint))
    };
    (0..layout.cells.len()).map(reach_of_glyph).reduce(Bounds::union)
}

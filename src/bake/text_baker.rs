//! Bakes one text, or one shape or picture as a glyph: a whole scene, or one of its items.

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use foldhash::HashMap;

use super::anchors::find_anchors;
use super::cache::BakeCache;
use super::facts::SceneFacts;
use super::hash::hash_of;
use super::letter_changes::letter_changes;
use super::memory::MemoryTally;
use super::motion::{FixedLength, MotionBuilder, MotionSources};
use super::resolved_effects::{EffectSources, ResolvedEffects, VariableNames};
use super::scene_media::check_text_sounds;
use super::style_places::StyleLevels;
use super::word_tags::links_of;
use super::{BakeOptions, Figure, FigureRequest, StyledText, Typeset, TypesetRequest, Typesetter};
use crate::markup::{KeptLines, ParsedText};
use crate::project::{Project, ResolvedStyle, Scene};
use crate::runtime::{Interval, Motion, Point, Problem, ProblemKind, Severity};

#[derive(Default)]
pub(super) struct TextBaker {
    pub cache: BakeCache,
    /// What this bake has had to do so far.
    pub work: BakeWork,
    pub typesetter: Option<Box<dyn Typesetter>>,
    lines: KeptLines,
    /// By the hash of their requests. Each is kept while some baked text holds it.
    layouts: HashMap<u64, Arc<Typeset>>,
    /// Layouts that were only the step to another, each kept while that other is.
    first_layouts: Vec<(Arc<Typeset>, Weak<Typeset>)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct BakeWork {
    pub instances_baked: usize,
    pub reshaped: bool,
}

pub(super) struct TextJob<'a> {
    pub project: &'a Project,
    /// A scene of one text.
    pub scene: &'a Scene,
    pub options: &'a BakeOptions,
    /// The width and height of its box.
    pub size: Point,
    pub length: Option<FixedLength>,
    pub role: TextRole<'a>,
    /// The part of its time in which the voice of its reveal speaks.
    pub voice: Option<Interval>,
}

pub(super) enum TextRole<'a> {
    Main,
    /// It has no waits and no pages.
    Other,
    /// Its text is one glyph, which shows this.
    Figure(Figure<'a>),
}

pub(super) struct BakedText {
    pub motion: Motion,
    /// None without a typesetter.
    pub typeset: Option<Arc<Typeset>>,
    pub warnings: Vec<Problem>,
    pub variable_names: VariableNames,
    pub glyph_layers: u64,
    pub memory: MemoryTally,
    /// The glyphs before which the author put a wait or a page break.
    pub breaks: Vec<u32>,
}

impl TextBaker {
    pub fn new(typesetter: Option<Box<dyn Typesetter>>) -> Self {
        Self {
            typesetter,
            ..Self::default()
        }
    }

    /// Forgets what is no longer in use, and gives the work that the bake did.
    pub fn finish_bake(&mut self) -> BakeWork {
        self.cache.finish_bake();
        self.forget_unused_layouts();
        std::mem::take(&mut self.work)
    }

    pub fn forget_unused_layouts(&mut self) {
        self.layouts.retain(|_, typeset| Arc::strong_count(typeset) > 1);
        self.first_layouts.retain(|(_, second)| second.strong_count() > 0);
    }

    pub fn bake(&mut self, job: &TextJob<'_>) -> Result<BakedText, Problem> {
        let TextJob {
            project,
            scene,
            options,
            ..
        } = *job;
        let mut text = styled_text(job, &mut self.lines).map_err(|error| error.at(options.path_of("text")))?;
        let mut text_warnings = std::mem::take(&mut text.parsed.warnings);
        let mut warnings = Vec::from_iter(missing_translation(&text, job));
        let anchors = find_anchors(project, scene, &text, options, &mut warnings)?;

        // This checks the limit on glyph layers, which must come before the slow work of shaping.
        let sources = EffectSources {
            project,
            scene,
            options,
            parsed: &text.parsed,
            anchors: &anchors,
        };
        let effects = ResolvedEffects::new(&sources, &mut self.cache, &mut warnings, &mut text_warnings)?;
        let mut typeset = self.lay_out(job, &text)?;
        let levels = StyleLevels {
            project,
            scene,
            options,
            text: &text,
        };
        warnings.extend(levels.unknown_names());
        if let Some(typeset) = &typeset {
            for problem in typeset.style_faults.iter().map(|fault| levels.placed(fault)) {
                if problem.severity() == Severity::Error {
                    return Err(problem);
                }
                warnings.push(problem);
            }
        }

        let mut facts = SceneFacts::new(&text, typeset.as_deref(), &anchors, scene.seed);
        if let Some(speech) = &options.speech {
            facts.said_words = speech.words_in(&text.parsed.glyphs);
        }
        let page_starts = match &typeset {
            Some(typeset) => typeset.layout.pages.clone(),
            None => [vec![0], text.page_breaks()].concat(),
        };
        let mut builder = MotionBuilder::new(MotionSources {
            project,
            scene,
            text: &text,
            facts: &facts,
            effects: &effects,
            voice: job.voice,
        });
        let baked_pages = builder.bake_pages(&page_starts, &mut self.cache, &mut warnings);
        baked_pages.map_err(|error| error.at(options.path_of("text")))?;
        let memory = builder.memory;
        self.work.instances_baked += builder.instances_baked;
        let mut motion = builder.finish(job.length, &mut text_warnings);

        warnings.splice(0..0, text.placed(&text_warnings, options));
        if let Some(typeset) = &typeset {
            warnings.extend_from_slice(&typeset.warnings);
        }
        check_text_sounds(project, &motion, &mut warnings);
        let glyph_layers = effects.glyph_layers(text.parsed.glyphs.len());
        motion.links = links_of(&text.parsed);
        // Motion depends on the layout, so the letters that it changes to come from a second one.
        let glyph_count = text.parsed.glyphs.len();
        if let Some(changes) = letter_changes(&motion, glyph_count, scene.seed) {
            text.typography.changes = changes;
            let first = std::mem::replace(&mut typeset, self.lay_out(job, &text)?);
            self.keep_with(first, typeset.as_ref());
        }
        let breaks = text.authored_breaks();
        motion.glyphs = Arc::new(text.parsed.glyphs);
        motion.display = Arc::new(text.parsed.display);
        Ok(BakedText {
            motion,
            typeset,
            warnings,
            variable_names: effects.variable_names(options),
            glyph_layers,
            memory,
            breaks,
        })
    }

    /// Keeps the layout that motion was baked on, so that the next bake of the same text shapes nothing.
    fn keep_with(&mut self, first: Option<Arc<Typeset>>, second: Option<&Arc<Typeset>>) {
        let (Some(first), Some(second)) = (first, second) else {
            return;
        };
        let is_kept = self
            .first_layouts
            .iter()
            .any(|(_, known)| known.as_ptr() == Arc::as_ptr(second));
        if !is_kept && !Arc::ptr_eq(&first, second) {
            self.first_layouts.push((first, Arc::downgrade(second)));
        }
    }

    fn lay_out(&mut self, job: &TextJob<'_>, text: &StyledText<'_>) -> Result<Option<Arc<Typeset>>, Problem> {
        if self.typesetter.is_none() {
            return Ok(None);
        }
        let TextJob {
            project, scene, size, ..
        } = *job;
        let canvas = project.canvas_of(scene);
        if let TextRole::Figure(figure) = &job.role {
            // Its em is the shorter side of its box.
            let style = ResolvedStyle {
                size: text.styles[0].size,
                ..project.style_of(scene)
            };
            let request = FigureRequest {
                figure,
                size,
                locale: text.locale.as_deref(),
                style: &style,
                fill_images: &text.fill_images(project),
                canvas,
                assets: &project.assets,
            };
            let laid_out = self.layout(hash_of(&request), |typesetter| typesetter.typeset_figure(&request));
            return laid_out.map_err(|error| error.at(job.options.path_of("d")));
        }
        let fonts: Vec<PathBuf> = project.fonts.iter().map(|font| project.resolve(font)).collect();
        let request = TypesetRequest {
            glyphs: &text.parsed.glyphs,
            styles: &text.styles,
            glyph_styles: &text.glyph_styles,
            images: &text.images(project),
            fill_images: &text.fill_images(project),
            page_breaks: &text.page_breaks(),
            arguments: &text.parsed.arguments,
            typography: &text.typography,
            canvas,
            size,
            locale: text.locale.as_deref(),
            fonts: &fonts,
            assets: &project.assets,
        };
        let laid_out = self.layout(hash_of(&request), |typesetter| typesetter.typeset(&request));
        laid_out.map_err(|error| match error.file() {
            Some(_) => error,
            None => error.at(job.options.path_of("text")),
        })
    }

    /// The layout under `key`. If there is none, `typeset` makes it.
    fn layout(
        &mut self,
        key: u64,
        typeset: impl FnOnce(&mut dyn Typesetter) -> Result<Typeset, Problem>,
    ) -> Result<Option<Arc<Typeset>>, Problem> {
        if let Some(typesetter) = &mut self.typesetter
            && !self.layouts.contains_key(&key)
        {
            self.layouts.insert(key, Arc::new(typeset(typesetter.as_mut())?));
            self.work.reshaped = true;
        }
        Ok(self.layouts.get(&key).cloned())
    }
}

fn styled_text<'a>(job: &TextJob<'a>, lines: &mut KeptLines) -> Result<StyledText<'a>, Problem> {
    let mut text = StyledText::with_kept_lines(job.project, job.scene, job.options.locale.as_deref(), lines)?;
    match job.role {
        TextRole::Main => text.cps = job.options.cps.or(text.cps),
        TextRole::Other => text.forget_waits(),
        TextRole::Figure(_) => text.styles[0].size = job.size.x.min(job.size.y),
    }
    Ok(text)
}

fn missing_translation(text: &StyledText<'_>, job: &TextJob<'_>) -> Option<Problem> {
    let is_item = job.options.item_index.is_some();
    let is_in_shot = job.scene.inherited_style.is_some();
    if !text.untranslated || (is_in_shot && !has_own_words(text)) {
        return None;
    }
    let code = text.locale.as_ref()?;
    let owner = if is_item { "item" } else { "scene" };
    let message = format!("there is no text for \"{code}\", so the {owner}'s own is shown; add a translation");
    Some(Problem::warning(ProblemKind::Translation, message).at(job.options.path_of("translations")))
}

/// A text that is only a number, or an argument such as a speaker's name, has nothing to translate.
fn has_own_words(text: &StyledText<'_>) -> bool {
    let ParsedText { glyphs, arguments, .. } = &text.parsed;
    let is_argument = |glyph: &usize| {
        let next = arguments.partition_point(|argument| argument.end <= *glyph);
        arguments.get(next).is_some_and(|argument| argument.contains(glyph))
    };
    let mut own = (0..glyphs.len()).filter(|glyph| !is_argument(glyph));
    own.any(|glyph| glyphs.text_of(glyph).contains(char::is_alphabetic))
}

//! The animator: what a game holds for one piece of text.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::host_changes::{HostChanges, HostText, RevealPace};
use super::{BakeOutput, Baker, Cooldown};
use crate::project::{GLYPHS_A_SECOND, Project, SECONDS, Scene, same_name};
use crate::runtime::{Event, Landmarks, Player, Problem, ProblemKind, limits};

/// A scene of a project whose text and values can change while it plays.
///
/// The setters only mark it stale. It bakes again in [`Animator::start`], in [`Animator::refresh`] or on a later
/// [`Animator::tick`], at most once in 3 ticks, and reuses what has not changed. After a change of size, language, pace or
/// project the reader keeps their place in the text, and so they do after a change of an argument in a text with waits.
/// The clock always keeps its time.
pub struct Animator {
    project: Arc<Project>,
    scene_index: usize,
    changes: HostChanges,
    baker: Baker,
    cooldown: Cooldown,
    /// Whether the next bake is to keep the reader's place.
    keeps_place: bool,
    player: Player,
    report: BakeReport,
    /// Why the last bake failed, if it did.
    error: Option<Problem>,
}

// Engines keep their components where any thread can reach them.
const _: fn(&Animator) -> &(dyn Send + Sync) = |animator| animator;

/// What is kept of a bake besides its scene.
struct BakeReport {
    warnings: Vec<Problem>,
    breaks: Vec<u32>,
    overflows: bool,
    overflowing_items: Vec<Arc<str>>,
}

impl BakeReport {
    fn take_from(output: &mut BakeOutput, baker: &Baker) -> Self {
        let mut warnings = std::mem::take(&mut output.warnings);
        warnings.append(&mut output.unused_variables);
        Self {
            warnings,
            breaks: std::mem::take(&mut output.breaks),
            overflows: output.overflows,
            overflowing_items: baker.overflowing_items(),
        }
    }
}

fn check_range(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), Problem> {
    if range.contains(&value) {
        return Ok(());
    }
    let message = format!("the {what} is {value}; give {} to {}", range.start(), range.end());
    Err(Problem::error(ProblemKind::BadValue, message))
}

impl Animator {
    pub(crate) fn with_baker(project: Arc<Project>, scene_index: usize, mut baker: Baker) -> Result<Self, Problem> {
        let changes = HostChanges::default();
        let mut output = baker.bake(&project, &project.scenes[scene_index], &changes.options(scene_index))?;
        Ok(Self {
            project,
            scene_index,
            changes,
            report: BakeReport::take_from(&mut output, &baker),
            baker,
            cooldown: Cooldown::default(),
            keeps_place: false,
            player: Player::new(output.baked),
            error: None,
        })
    }

    /// Goes on with the scene of the same name in another project, or with its first if the scene has no name.
    pub(crate) fn change_project(&mut self, project: Arc<Project>, baker: Baker) -> Result<(), Problem> {
        let name = self.own_scene().name.as_str();
        self.scene_index = project.scene_index(Some(name).filter(|name| !name.is_empty()))?;
        self.project = project;
        self.baker = baker;
        self.mark_stale_in_place();
        Ok(())
    }

    fn own_scene(&self) -> &Scene {
        &self.project.scenes[self.scene_index]
    }

    /// For a page, once it has supplied what the last bake lacked.
    #[cfg(feature = "web-baker")]
    pub(crate) fn bake_again(&mut self) {
        self.cooldown.mark_stale();
    }

    fn mark_stale_in_place(&mut self) {
        self.keeps_place = true;
        self.cooldown.mark_stale();
    }

    /// Replaces the main text's markup, in every language. An anchor applies to it only where its words are there whole.
    pub fn set_text(&mut self, text: &str) {
        let is_own = |main: &mut Scene| main.text == text && main.translations.values().all(|other| other == text);
        if self.changes.text.is_some() || !self.own_scene().clone().edit_main_text(is_own) {
            self.replace_text(HostText::Markup(text.to_owned()));
        }
    }

    /// The same for a text in which nothing is a tag or an argument, such as one that a player has typed.
    pub fn set_plain_text(&mut self, text: &str) {
        self.replace_text(HostText::Plain(text.to_owned()));
    }

    fn replace_text(&mut self, text: HostText) {
        if self.changes.text.as_ref() != Some(&text) {
            self.changes.text = Some(text);
            self.cooldown.mark_stale();
        }
    }

    /// Replaces the main text's effects with these entries, blueprints or presets, outermost first.
    pub fn set_effects(&mut self, names: &[&str]) {
        self.changes.effects = Some(names.iter().map(|name| (*name).to_owned()).collect());
        self.cooldown.mark_stale();
    }

    /// Sets a variable in every effect that has it. The value is written as in a tag: `2`, `true`, `0,-1` or `#f80`.
    pub fn set_variable(&mut self, name: &str, value: impl ToString) {
        self.changes.set_variable(None, name, value.to_string());
        self.cooldown.mark_stale();
    }

    /// The same for one entry, blueprint or preset, by the name that the scene or a tag uses. This value wins.
    pub fn set_entry_variable(&mut self, entry: &str, name: &str, value: impl ToString) {
        self.changes.set_variable(Some(entry), name, value.to_string());
        self.cooldown.mark_stale();
    }

    /// Sets what `{name}` stands for, in every item. The value is literal text, never markup.
    pub fn set_argument(&mut self, name: &str, value: impl ToString) {
        self.changes.arguments.set(name, value.to_string());
        // A longer value may move the waits and the pages of a dialogue.
        self.keeps_place |= !self.report.breaks.is_empty() || self.player.baked().page_count() > 1;
        self.cooldown.mark_stale();
    }

    /// Chooses a language, such as `pt-BR`. `None` is the project's own. For a line from a table, set its translation too
    /// before the next tick.
    pub fn set_locale(&mut self, code: Option<&str>) {
        self.keeps_place |= self.changes.locale.as_deref() != code;
        self.changes.locale = code.map(str::to_owned);
        self.cooldown.mark_stale();
    }

    /// Changes everything random.
    pub fn set_seed(&mut self, seed: i64) {
        self.changes.seed = Some(seed);
        self.cooldown.mark_stale();
    }

    /// Sets the canvas's width and height in pixels, so that the text wraps and breaks into pages anew.
    pub fn set_size(&mut self, size: [u32; 2]) -> Result<(), Problem> {
        for (what, side) in ["width", "height"].into_iter().zip(size) {
            check_range(what, side.into(), 1.0..=limits::SIDE.most as f64)?;
        }
        if self.changes.size != Some(size) {
            self.changes.size = Some(size);
            self.mark_stale_in_place();
        }
        Ok(())
    }

    /// Reveals the main text at so many glyphs a second, in any language.
    pub fn set_rate(&mut self, glyphs_a_second: f64) -> Result<(), Problem> {
        check_range("rate", glyphs_a_second, GLYPHS_A_SECOND)?;
        self.set_reveal(RevealPace::GlyphsASecond(glyphs_a_second));
        Ok(())
    }

    /// Reveals each page of the main text over so many seconds, in place of a rate.
    pub fn set_duration(&mut self, seconds: f64) -> Result<(), Problem> {
        check_range("duration", seconds, SECONDS)?;
        self.set_reveal(RevealPace::Seconds(seconds));
        Ok(())
    }

    fn set_reveal(&mut self, pace: RevealPace) {
        if self.changes.reveal != Some(pace) {
            self.changes.reveal = Some(pace);
            self.mark_stale_in_place();
        }
    }

    /// Sets whether each outermost animation tag of the main text waits for the one before.
    pub fn set_sequential(&mut self, sequential: bool) {
        self.changes.sequential = Some(sequential);
        self.mark_stale_in_place();
    }

    /// Bakes now if need be, so that what is measured or drawn next has every change.
    ///
    /// After a bake has failed, it fails too until a setter has mended the cause.
    pub fn refresh(&mut self) -> Result<(), Problem> {
        let is_due = self.cooldown.take();
        if is_due {
            self.rebake()?;
        }
        self.error.clone().map_or(Ok(()), Err)
    }

    /// Refreshes, and plays from the beginning; with `reveal_all`, from the settled text with no events.
    pub fn start(&mut self, reveal_all: bool) -> Result<(), Problem> {
        self.refresh()?;
        self.player.play();
        if reveal_all {
            self.player.seek(self.player.baked().motion.settle_time());
        }
        Ok(())
    }

    /// Bakes if a change is due, then ticks the player. After an error the last good bake plays on. It allocates only
    /// when it bakes.
    pub fn tick(&mut self, seconds: f64, on_event: impl FnMut(Event<'_>)) -> Result<(), Problem> {
        let is_due = self.cooldown.frame();
        let baked = if is_due { self.rebake() } else { Ok(()) };
        self.player.tick(seconds, on_event);
        baked
    }

    /// Takes this animator as a template, and gives a small playing copy with these arguments: a damage number. The copy has
    /// all of the animator's changes and its player's settings, and holds no cache of its own.
    pub fn spawn(&mut self, arguments: &[(&str, &str)]) -> Result<Player, Problem> {
        let mut scene = self.changes.applied_to(self.own_scene());
        for (name, value) in arguments {
            scene.arguments.set(name, (*value).to_owned());
        }
        let output = self.bake(&scene)?;
        Ok(self.player.sibling(output.baked))
    }

    fn bake(&mut self, scene: &Scene) -> Result<BakeOutput, Problem> {
        self.baker
            .bake(&self.project, scene, &self.changes.options(self.scene_index))
    }

    fn rebake(&mut self) -> Result<(), Problem> {
        let baked = self.bake(&self.changes.applied_to(self.own_scene()));
        self.error = baked.as_ref().err().cloned();
        let mut output = baked?;
        let report = BakeReport::take_from(&mut output, &self.baker);
        if std::mem::take(&mut self.keeps_place) {
            let landmarks = Landmarks {
                old: &self.report.breaks,
                new: &report.breaks,
            };
            self.player.replace_in_place(output.baked, landmarks);
        } else {
            self.player.replace(output.baked);
        }
        self.report = report;
        Ok(())
    }

    /// Whether a change has not been baked yet.
    pub fn is_stale(&self) -> bool {
        self.cooldown.is_stale()
    }

    /// The warnings of the last bake.
    pub fn warnings(&self) -> &[Problem] {
        &self.report.warnings
    }

    /// Whether some of the text of the item of that name lies outside its box, in the last bake. `None` is the main text.
    pub fn overflows(&self, item: Option<&str>) -> bool {
        match item {
            Some(name) => self.report.overflowing_items.iter().any(|known| same_name(known, name)),
            None => self.report.overflows,
        }
    }

    /// For states, text and the baked scene.
    pub fn player(&self) -> &Player {
        &self.player
    }

    /// For `advance`, `dismiss`, `pause` and the other controls.
    pub fn player_mut(&mut self) -> &mut Player {
        &mut self.player
    }
}

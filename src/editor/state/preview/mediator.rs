//! The one owner of what the viewport shows. It follows the project with bakes, and the clock with the playhead.

use std::sync::Arc;

use egui::Context;

use super::baker::{BakeStats, PreviewResult};
use super::playback::{KeyScaling, PlayedAnimation, SourceView};
use super::queue::BakeQueue;
use super::request::PreviewRequest;
use super::schedule::{GlyphSchedule, TimedText};
use super::source::PreviewSource;
use super::transport::Transport;
use crate::bake::SceneMedia;
use crate::editor::state::fonts::SharedFonts;
use crate::editor::state::host::Host;
use crate::editor::state::selection::Selection;
use crate::editor::state::sound::{Programme, SoundOutput};
use crate::project::{Project, Scene};
use crate::runtime::{Baked, Channel, Frame, Interval, Player, Problem, StopKind};

/// A longer frame moves the playhead only this many seconds.
const LONGEST_STEP: f32 = 0.25;

pub(crate) struct Preview {
    ctx: Context,
    view: SourceView,
    transport: Transport,
    queue: BakeQueue,
    /// Of the last good bake.
    media: Arc<SceneMedia>,
    /// Whether that has anything to hear.
    has_sound: bool,
    sound: SoundOutput,
    is_muted: bool,
    /// The scene time whose cues were last asked for.
    captions_time: f64,
    /// The blueprint that the last good bake shows alone.
    alone: Option<String>,
    error: Option<Problem>,
    stats: BakeStats,
    stand_in: Option<Scene>,
}

impl Preview {
    pub fn new(ctx: &Context, host: &Host) -> Self {
        Self {
            ctx: ctx.clone(),
            view: SourceView {
                source: PreviewSource::Scene,
                baked: None,
                animation: None,
            },
            transport: Transport::default(),
            queue: BakeQueue::new(ctx, host.bake_timeout),
            media: Arc::default(),
            has_sound: false,
            sound: SoundOutput::new(host.open_speaker.clone()),
            is_muted: false,
            captions_time: 0.0,
            alone: None,
            error: None,
            stats: BakeStats::default(),
            stand_in: None,
        }
    }

    pub fn source(&self) -> &PreviewSource {
        &self.view.source
    }

    pub fn show(&mut self, source: PreviewSource) {
        if self.view.source != source {
            self.view.source = source;
            self.transport.clear_work_range();
            self.park();
        }
    }

    /// Whether this node of the open blueprint is being played alone.
    pub fn shows_node_alone(&self, node: &str) -> bool {
        matches!(self.source(), PreviewSource::Node(alone) if alone == node)
    }

    /// The last good bake.
    pub fn baked(&self) -> Option<&Baked> {
        self.view.baked.as_ref()
    }

    /// The sounds, videos and files of the last good bake.
    pub fn media(&self) -> &Arc<SceneMedia> {
        &self.media
    }

    /// The blueprint that the last good bake shows alone.
    pub fn blueprint_alone(&self) -> Option<&str> {
        self.alone.as_deref()
    }

    /// Why the viewport shows an older bake than the project asks for.
    pub fn error(&self) -> Option<&Problem> {
        self.error.as_ref()
    }

    pub fn stats(&self) -> BakeStats {
        self.stats
    }

    /// How many bakes have been started.
    pub fn bake_count(&self) -> usize {
        self.queue.started_count()
    }

    pub fn is_baking(&self) -> bool {
        self.queue.is_busy()
    }

    /// Whether a bake of this project is still to come.
    pub fn is_behind(&self, project: &Arc<Project>) -> bool {
        self.queue.is_behind(project)
    }

    /// Has the next change baked at once, as a keystroke must be.
    pub fn hurry(&mut self) {
        self.queue.hurry();
        self.ctx.request_repaint();
    }

    /// Text that stands in for the scene's, such as a row of a string table.
    pub fn stand_in(&self) -> Option<&str> {
        self.stand_in_scene().map(Scene::main_text)
    }

    /// The scene with that text in it.
    pub(in crate::editor::state) fn stand_in_scene(&self) -> Option<&Scene> {
        self.stand_in.as_ref()
    }

    /// Forgets the project, for another to be opened.
    pub(in crate::editor::state) fn start_over(&mut self) {
        self.queue.forget_project();
        self.view.source = PreviewSource::Scene;
        self.view.baked = None;
        self.media = Arc::default();
        self.captions_time = 0.0;
        self.alone = None;
        self.transport = Transport::default();
        self.error = None;
        self.stand_in = None;
    }

    /// Follows the project and moves the clock on. Call it once a frame. A `draft` is the scene as it shows while
    /// it is being typed in.
    pub fn update(
        &mut self,
        project: &Arc<Project>,
        selection: &Selection,
        fonts: &SharedFonts,
        stand_in: Option<Scene>,
        draft: Option<Scene>,
    ) {
        self.stand_in = stand_in;
        self.follow_selection(project, selection);
        let request = PreviewRequest::new(self.source(), selection, fonts, self.stand_in.clone().or(draft));
        self.bake_if_due(project, request.clone());
        if self.is_playing() {
            self.ctx.request_repaint();
        }
        let seconds = self.ctx.input(|input| input.stable_dt).min(LONGEST_STEP);
        self.move_on(project, seconds.into());
        if self.needs_other_cues() {
            self.captions_time = self.item_time();
            self.queue.hurry();
            self.bake_if_due(project, request);
        }
    }

    /// Moves the playhead and the sound on by a frame that took `seconds`.
    fn move_on(&mut self, project: &Arc<Project>, seconds: f64) {
        let step = self.sound.paced(self.item_time(), seconds);
        let had_player = self.transport.player().is_some();
        self.transport.tick(&self.view, step);
        let baked = match &self.view.baked {
            Some(baked) if self.is_heard() => baked,
            _ => return self.sound.stop(),
        };
        let player = self.transport.player();
        if had_player != player.is_some() {
            self.sound.note_change();
        }
        let time = self.item_time();
        let span = self.span();
        let offset = self.clock_offset();
        let from = (time - step).max(offset + span.start);
        self.sound.follow(from, time, || Programme {
            project: project.clone(),
            baked: baked.clone(),
            media: self.media.clone(),
            player: player.cloned(),
            end: player.map_or(offset + span.end, |_| f64::INFINITY),
        });
    }

    /// Sound plays only forwards, and at its own speed.
    fn is_heard(&self) -> bool {
        let is_running = match self.transport.player() {
            Some(player) => player.runs_at_plain_speed(),
            None => self.time() < self.span().end,
        };
        let is_wanted = self.has_sound() && !self.is_muted && self.is_on_scene_clock();
        is_wanted && self.is_playing() && is_running && self.speed() == 1.0
    }

    /// Whether the last good bake has anything to hear.
    pub fn has_sound(&self) -> bool {
        self.has_sound && self.view.baked.is_some()
    }

    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    pub fn toggle_mute(&mut self) {
        self.is_muted = !self.is_muted;
    }

    pub(in crate::editor::state) fn take_sound_warning(&mut self) -> Option<String> {
        self.sound.take_warning()
    }

    /// While playing, the next cues are baked once half of the time before them has passed.
    fn needs_other_cues(&self) -> bool {
        let Some(baked) = self.media.baked_captions else {
            return false;
        };
        let time = self.item_time();
        let runs_low = self.is_playing() && time > self.captions_time.midpoint(baked.end);
        let is_new = time != self.captions_time && !self.is_baking();
        is_new && (runs_low || !self.media.has_captions_at(time))
    }

    fn bake_if_due(&mut self, project: &Arc<Project>, request: PreviewRequest) {
        self.queue.ask(project, request.near(self.captions_time));
        if !self.queue.has_job() {
            self.view.baked = None;
            self.media = Arc::default();
            self.error = None;
            self.transport.drop_player();
        }
        if let Some(result) = self.queue.finished() {
            self.receive(result);
        }
        if let Some(result) = self.queue.start_if_due(&self.ctx) {
            self.receive(result);
        }
    }

    /// Leaves a source that is no longer there, and reads the open animation's keys.
    fn follow_selection(&mut self, project: &Project, selection: &Selection) {
        let blueprint = selection
            .blueprint()
            .and_then(|name| project.blueprint(name))
            .map(|(_, open)| open);
        let animation = blueprint.and_then(|open| open.animations.get(selection.animation()?));
        match (self.source(), blueprint) {
            (PreviewSource::Blueprint | PreviewSource::Node(_) | PreviewSource::Animation, None) => {
                self.show(PreviewSource::Scene)
            }
            (PreviewSource::Node(node), Some(open)) if open.graph.find(node).is_none() => {
                self.show(PreviewSource::Blueprint)
            }
            (PreviewSource::Animation, _) if animation.is_none() => self.show(PreviewSource::Blueprint),
            _ => {}
        }
        self.view.animation = match (self.source(), selection.animation(), animation) {
            (PreviewSource::Animation, Some(index), Some(animation)) => Some(PlayedAnimation {
                index,
                curves: animation.curves(),
            }),
            _ => None,
        };
    }

    fn receive(&mut self, result: PreviewResult) {
        self.error = result.error;
        self.stats = result.stats;
        if let Some(baked) = result.baked {
            self.transport.swap_in(&baked);
            self.has_sound = result.media.has_sound(&baked);
            self.sound.note_change();
            self.view.baked = Some(baked);
            self.media = result.media;
            self.alone = result.alone;
        }
    }

    /// Seconds on the source's own clock.
    pub fn time(&self) -> f64 {
        self.transport.time()
    }

    /// The scene time at which the source's own clock starts.
    pub fn clock_offset(&self) -> f64 {
        self.view.window().start
    }

    /// The playhead in scene time.
    pub fn scene_time(&self) -> f64 {
        self.clock_offset() + self.time()
    }

    /// The scene time that items are shown and heard at. Unlike the playhead, it runs on during a wait.
    pub fn item_time(&self) -> f64 {
        match (self.transport.player(), self.baked()) {
            (Some(player), _) => player.time(),
            (None, Some(baked)) if *self.source() == PreviewSource::Static => baked.motion.settle_time(),
            (None, _) => self.scene_time(),
        }
    }

    /// Whether the scene plays, or a stage of it.
    pub fn is_on_scene_clock(&self) -> bool {
        matches!(self.source(), PreviewSource::Scene | PreviewSource::Stage(_))
    }

    pub fn length(&self) -> f64 {
        self.view.window().length()
    }

    /// What plays: the work range, else the whole source.
    pub fn span(&self) -> Interval {
        self.transport.span(&self.view)
    }

    pub fn has_work_range(&self) -> bool {
        self.transport.work_range().is_some()
    }

    pub fn set_work_range(&mut self, start: f64, end: f64) {
        self.transport.set_work_range(Interval::new(start, end));
        self.sound.note_change();
    }

    pub fn clear_work_range(&mut self) {
        self.transport.clear_work_range();
        self.sound.note_change();
    }

    /// Stops playing and puts the playhead at `time`, which may be past the end.
    pub fn seek(&mut self, time: f64) {
        self.transport.seek(time);
        self.ctx.request_repaint();
    }

    /// Sends the playhead to where the text can be read, or while playing to the start.
    pub fn park(&mut self) {
        self.transport.park();
        self.ctx.request_repaint();
    }

    pub fn is_playing(&self) -> bool {
        self.transport.is_playing()
    }

    pub fn toggle_play(&mut self) {
        self.transport.toggle_play(&self.view);
    }

    pub fn is_looping(&self) -> bool {
        self.transport.looping
    }

    pub fn toggle_looping(&mut self) {
        self.transport.looping = !self.transport.looping;
    }

    pub fn speed(&self) -> f64 {
        self.transport.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.transport.speed = speed;
    }

    /// Whether the scene has anything for Advance to do.
    pub fn can_advance(&self) -> bool {
        let Some(Baked { motion, .. }) = self.view.whole_scene() else {
            return false;
        };
        let mut stops = motion.pages.iter().flat_map(|page| &page.stops);
        motion.play.wait || motion.hides_unrevealed || stops.any(|stop| matches!(stop.kind, StopKind::Wait(_)))
    }

    /// Whether the text is held until Advance.
    pub fn is_waiting(&self) -> bool {
        self.transport.player().is_some_and(Player::is_waiting)
    }

    /// What a game's one dialogue button does. The first press starts the scene.
    pub fn advance(&mut self) {
        self.show(PreviewSource::Scene);
        self.transport.advance(&self.view);
        self.sound.note_advance();
    }

    /// The glyphs at the playhead.
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::default();
        match self.transport.player() {
            Some(player) => player.frame(&mut frame),
            None => self.sample_frame(self.time(), &mut frame),
        }
        frame
    }

    /// Fills `frame` with the glyphs at a time on the source's clock.
    pub fn sample_frame(&self, time: f64, frame: &mut Frame) {
        self.view.sample_frame(time, frame);
    }

    /// What the graph does to the open animation's keys on one glyph.
    pub fn key_scaling(&self, glyph: usize, channel: Channel) -> KeyScaling {
        self.view.key_scaling(glyph, channel)
    }

    pub fn glyph_schedule(&self, glyph: usize) -> GlyphSchedule {
        self.baked().map_or_else(GlyphSchedule::default, |baked| {
            TimedText::main_of(&baked.motion).glyph_schedule(glyph, self.blueprint_alone())
        })
    }
}

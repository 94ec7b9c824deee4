//! The player: a clock over one baked scene, with its events.

use super::evaluate::{evaluate, expose};
use super::event::{Cause, event_kind};
use super::time::LATEST_TIME;
use super::timeline::Timeline;
use super::{Baked, Channel, Event, EventKind, Frame, GlyphState, PlayMode, Stage, TIME_EPSILON, display_text};

/// Frames that one tick may advance while the hitch guard is on.
const HITCH_FRAMES: f64 = 5.0;
/// Passes that one tick may finish. More would be a hang, for a scene of no length or a step of years.
const PASSES_A_TICK: u32 = 10_000;

/// What a [`Player`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayState {
    /// At the start, and not yet told to play.
    Stopped,
    /// Ticks move the clock.
    Playing,
    /// Ticks do nothing until `resume`.
    Paused,
    /// The last pass has ended. Endless layers keep moving.
    Complete,
}

/// Plays one baked scene. Methods that can pass events give them to `on_event`, in time order.
#[derive(Clone, Debug)]
pub struct Player {
    baked: Baked,
    timeline: Timeline,
    state: PlayState,
    time: f64,
    backwards: bool,
    /// How many of the timeline's events lie behind the clock.
    sent: usize,
    loops: u32,
    hitch_guard: bool,
    /// Seconds that the hitch guard has kept for later ticks.
    carried: f64,
    injected: Option<Vec<GlyphState>>,
}

impl Player {
    /// A stopped player at the start of `baked`.
    pub fn new(baked: Baked) -> Self {
        let mut player = Self {
            timeline: Timeline::new(&baked.motion),
            baked,
            state: PlayState::Stopped,
            time: 0.0,
            backwards: false,
            sent: 0,
            loops: 0,
            hitch_guard: true,
            carried: 0.0,
            injected: None,
        };
        player.stop();
        player
    }

    /// Starts from the beginning, or from the end in reverse mode.
    pub fn play(&mut self) {
        self.stop();
        self.state = PlayState::Playing;
    }

    /// Holds the clock of a playing player.
    pub fn pause(&mut self) {
        if self.state == PlayState::Playing {
            self.state = PlayState::Paused;
        }
    }

    /// Goes on after `pause` or `seek`.
    pub fn resume(&mut self) {
        if self.state == PlayState::Paused {
            self.state = PlayState::Playing;
        }
    }

    /// Goes back to where `play` starts, and stays there.
    pub fn stop(&mut self) {
        self.backwards = self.baked.motion.play.mode == PlayMode::Reverse;
        self.seek(if self.backwards { self.baked.duration() } else { 0.0 });
        self.state = PlayState::Stopped;
        self.loops = 0;
    }

    /// Goes to a plain scene time, with no events, and forgets earlier calls of `advance` and `dismiss`. A stopped or
    /// complete player is left paused.
    pub fn seek(&mut self, time: f64) {
        self.time = if time.is_finite() { time.max(0.0) } else { 0.0 };
        self.timeline.rewind(&self.baked.motion, self.time);
        self.sent = if self.time > 0.0 {
            self.timeline.events_until(self.time)
        } else {
            0
        };
        self.carried = 0.0;
        if self.state != PlayState::Playing {
            self.state = PlayState::Paused;
        }
    }

    /// Moves the clock on by `seconds`. Allocates nothing.
    pub fn tick(&mut self, seconds: f64, mut on_event: impl FnMut(Event<'_>)) {
        if !matches!(self.state, PlayState::Playing | PlayState::Complete) {
            return;
        }
        let mut distance = (self.take_step(seconds) * self.baked.motion.play.speed).min(LATEST_TIME);
        for _ in 0..PASSES_A_TICK {
            if self.state == PlayState::Complete {
                if !self.backwards {
                    self.time += distance;
                }
                return;
            }
            let room = if self.backwards {
                self.time
            } else {
                self.timeline.end() - self.time
            };
            let room = room.max(0.0);
            let ends_pass = distance + TIME_EPSILON >= room;
            let travelled = if ends_pass { room } else { distance };
            let goal = if self.backwards {
                self.time - travelled
            } else {
                self.time + travelled
            };
            self.travel_to(goal, &mut on_event);
            if !ends_pass {
                return;
            }
            distance = (distance - room).max(0.0);
            self.end_pass(&mut on_event);
            if self.timeline.end() <= TIME_EPSILON && self.state != PlayState::Complete {
                return;
            }
        }
    }

    /// The seconds that this tick advances. The hitch guard keeps the rest.
    fn take_step(&mut self, seconds: f64) -> f64 {
        if seconds.is_finite() {
            self.carried += seconds.max(0.0);
        }
        let step = if self.hitch_guard {
            self.carried.min(HITCH_FRAMES / self.baked.motion.fps)
        } else {
            self.carried
        };
        self.carried -= step;
        step
    }

    fn travel_to(&mut self, time: f64, on_event: &mut impl FnMut(Event<'_>)) {
        let events = &self.timeline.events;
        let due = self.timeline.events_until(time);
        if self.backwards {
            for index in (due..self.sent).rev() {
                if matches!(events[index].planned.cause, Cause::Stage(_)) {
                    let kind = EventKind::StageChanged(self.stage_after(index));
                    on_event(Event {
                        time: events[index].time,
                        kind,
                    });
                }
            }
            self.sent = due;
        } else {
            for event in events.get(self.sent..due).unwrap_or_default() {
                on_event(Event {
                    time: event.time,
                    kind: event_kind(&self.baked.motion, &event.planned),
                });
            }
            self.sent = due.max(self.sent);
        }
        self.time = time;
    }

    fn end_pass(&mut self, on_event: &mut impl FnMut(Event<'_>)) {
        if self.baked.motion.play.mode == PlayMode::PingPong && !self.backwards {
            self.backwards = true;
        } else if self.is_last_loop() {
            self.state = PlayState::Complete;
            on_event(Event {
                time: self.time,
                kind: EventKind::Complete,
            });
        } else {
            self.loops = self.loops.saturating_add(1);
            self.backwards = false;
            self.time = 0.0;
            self.sent = 0;
            self.timeline.rewind(&self.baked.motion, 0.0);
            on_event(Event {
                time: 0.0,
                kind: EventKind::LoopRestarted,
            });
        }
    }

    fn is_last_loop(&self) -> bool {
        let play = self.baked.motion.play;
        !matches!(play.mode, PlayMode::Loop | PlayMode::PingPong) || self.loops.saturating_add(1) == play.max_loops
    }

    /// Goes forward to `time`, and completes if that ends the last pass.
    fn jump_to(&mut self, time: f64, on_event: &mut impl FnMut(Event<'_>)) {
        if self.state == PlayState::Stopped {
            self.state = PlayState::Playing;
        }
        // The sounds of all that is skipped would come at once.
        self.travel_to(time.max(self.time), &mut |event| {
            let is_skipped = matches!(event.kind, EventKind::Sound { .. }) && event.time + TIME_EPSILON < time;
            if !is_skipped {
                on_event(event);
            }
        });
        let turns = self.baked.motion.play.mode == PlayMode::PingPong;
        if self.time + TIME_EPSILON >= self.timeline.end() && self.is_last_loop() && !turns {
            self.end_pass(on_event);
        }
    }

    /// Goes to the settled text of the last page, with every event on the way.
    pub fn skip_to_end(&mut self, mut on_event: impl FnMut(Event<'_>)) {
        if self.state == PlayState::Complete {
            return;
        }
        if self.backwards {
            self.seek(self.baked.motion.settle_time());
            return;
        }
        let motion = &self.baked.motion;
        self.timeline.end_all_waits(motion, self.time, self.sent);
        let last = self.timeline.last_page;
        let is_whole_shot = motion.shot.is_some() && !self.timeline.is_leaving(motion, self.time);
        let settled = if is_whole_shot {
            self.timeline.settle()
        } else {
            self.timeline.after_waits(last, motion.pages[last].settle)
        };
        self.jump_to(settled, &mut on_event);
    }

    /// The one button of a dialogue box. While text is appearing, it reveals up to the next wait or the page's end; at
    /// a wait it goes on; on the finished last page it dismisses.
    pub fn advance(&mut self, mut on_event: impl FnMut(Event<'_>)) {
        if self.backwards || self.state == PlayState::Complete || self.is_leaving() {
            return;
        }
        let page = self.page();
        let appeared = self.appeared_at(page);
        match self.timeline.next_wait(self.time) {
            Some(wait) if self.time + TIME_EPSILON < wait.start => self.jump_to(wait.start, &mut on_event),
            Some(wait) => {
                self.travel_to(self.time, &mut on_event);
                self.timeline
                    .end_wait(&self.baked.motion, wait.index, self.time, self.sent);
                self.jump_to(self.time, &mut on_event);
            }
            None if self.time + TIME_EPSILON < appeared => self.jump_to(appeared, &mut on_event),
            None if page == self.timeline.last_page => self.dismiss(on_event),
            None => self.jump_to(self.timeline.after_waits(page, f64::INFINITY), &mut on_event),
        }
    }

    /// The scene time at which all of a page's text has arrived; with no text, at which the items have.
    fn appeared_at(&self, page: usize) -> f64 {
        let motion = &self.baked.motion;
        if motion.shot.is_some() && motion.glyphs.len() == 0 {
            return self.timeline.settle();
        }
        self.timeline.after_waits(page, motion.pages[page].intro_end)
    }

    fn is_leaving(&self) -> bool {
        self.timeline.is_leaving(&self.baked.motion, self.time)
    }

    /// Starts the outro now. What is unrevealed stays so, later pages and items that have not started included.
    pub fn dismiss(&mut self, mut on_event: impl FnMut(Event<'_>)) {
        if self.backwards || self.state == PlayState::Complete {
            return;
        }
        self.timeline.dismiss(&self.baked.motion, self.time, self.sent);
        self.jump_to(self.time, &mut on_event);
    }

    /// Swaps in a new bake of the same scene, keeping the clock and the host's choices. Sends no events.
    pub(crate) fn replace(&mut self, baked: Baked) {
        let old = std::mem::replace(&mut self.timeline, Timeline::new(&baked.motion));
        let turned = baked.motion.play.mode != self.baked.motion.play.mode;
        self.baked = baked;
        self.timeline.adopt(&self.baked.motion, &old);
        self.sent = if self.sent > 0 {
            self.timeline.events_until(self.time)
        } else {
            0
        };
        if turned {
            self.backwards = self.baked.motion.play.mode == PlayMode::Reverse;
        }
        match self.state {
            PlayState::Stopped => self.stop(),
            PlayState::Complete if !self.backwards && self.time + TIME_EPSILON < self.timeline.end() => {
                self.state = PlayState::Playing;
            }
            _ => {}
        }
    }

    /// With the guard on, as it is at first, one tick advances at most 5 frames and carries the rest into later ticks.
    pub fn set_hitch_guard(&mut self, on: bool) {
        self.hitch_guard = on;
    }

    /// Makes these states stand in for the evaluated ones of the first glyphs, until it is called with `None`.
    pub fn inject_states(&mut self, states: Option<&[GlyphState]>) {
        self.injected = states.map(<[GlyphState]>::to_vec);
    }

    /// The scene that it plays.
    pub fn baked(&self) -> &Baked {
        &self.baked
    }

    /// Stopped, playing, paused or complete.
    pub fn state(&self) -> PlayState {
        self.state
    }

    /// Seconds of scene time, with waits as long as they have lasted.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The time for a playhead: at a wait it stops just short of the wait's baked end, and then jumps there.
    #[cfg(feature = "editor")]
    pub(crate) fn plain_time(&self) -> f64 {
        self.timeline.plain_time(&self.baked.motion, self.time)
    }

    /// Whether a second of ticks moves the clock a second on.
    #[cfg(feature = "editor")]
    pub(crate) fn runs_at_plain_speed(&self) -> bool {
        !self.backwards && self.baked.motion.play.speed == 1.0
    }

    /// The events of this pass as the host's choices have them so far. Those behind an open wait are years away.
    #[cfg(feature = "editor")]
    pub(crate) fn planned_events(&self) -> impl Iterator<Item = Event<'_>> {
        let events = self.timeline.events.iter().filter(|event| event.time.is_finite());
        events.map(|event| Event {
            time: event.time,
            kind: event_kind(&self.baked.motion, &event.planned),
        })
    }

    /// The stage that the text is in.
    pub fn stage(&self) -> Stage {
        self.stage_after(self.timeline.events_until(self.time))
    }

    /// The stage once the first `count` events have passed.
    fn stage_after(&self, count: usize) -> Stage {
        for event in self.timeline.events[..count].iter().rev() {
            if let Cause::Stage(stage) = event.planned.cause {
                return stage;
            }
        }
        Stage::default()
    }

    /// The page on show, from 0.
    pub fn page(&self) -> usize {
        self.timeline.page_at(self.time)
    }

    /// Whether nothing more will appear until `advance`: the time to show a "press to go on" sign.
    pub fn is_waiting(&self) -> bool {
        let since = match self.timeline.next_wait(self.time) {
            Some(wait) => wait.start,
            None if self.baked.motion.play.wait => self.appeared_at(self.page()),
            None => return false,
        };
        self.time + TIME_EPSILON >= since && !self.is_leaving()
    }

    /// How many glyphs have been revealed, on all pages so far.
    pub fn revealed_count(&self) -> usize {
        self.revealed_pages().count()
    }

    /// The page of each glyph that has been revealed.
    fn revealed_pages(&self) -> impl Iterator<Item = usize> {
        let due = &self.timeline.events[..self.timeline.events_until(self.time)];
        due.iter()
            .filter(|event| matches!(event.planned.cause, Cause::Glyph(_)))
            .map(|event| event.planned.page)
    }

    /// The whole text with no markup.
    pub fn plain_text(&self) -> &str {
        self.baked.plain_text()
    }

    /// What has been revealed of the page, with its style tags: what a host's own rich text widget shows.
    pub fn display_text(&self) -> String {
        let motion = &self.baked.motion;
        let page = self.page();
        let first = motion.pages[page].glyphs.start as usize;
        let count = self.revealed_pages().filter(|on| *on == page).count();
        display_text(&motion.glyphs, &motion.display, first..first + count)
    }

    /// Fills `states` with the glyphs' states, from glyph 0 for as many as fit. Allocates nothing.
    pub fn states(&self, states: &mut [GlyphState]) {
        self.states_from(0, states);
    }

    /// The state of one glyph. For many, [`Player::states`] is much quicker.
    pub fn glyph_state(&self, glyph: usize) -> Option<GlyphState> {
        if glyph >= self.baked.glyph_count() {
            return None;
        }
        let mut state = [GlyphState::IDENTITY];
        self.states_from(glyph, &mut state);
        Some(state[0])
    }

    fn states_from(&self, first: usize, states: &mut [GlyphState]) {
        let motion = &self.baked.motion;
        let end = (first + states.len()).min(self.baked.glyph_count());
        evaluate(motion, &self.timeline.moment(motion, self.time), first..end, states);
        for (state, injected) in states.iter_mut().zip(self.injected_states().iter().skip(first)) {
            *state = *injected;
        }
    }

    /// Fills `frame` with what is on show now.
    pub(crate) fn frame(&self, frame: &mut Frame) {
        let motion = &self.baked.motion;
        let moment = self.timeline.moment(motion, self.time);
        let injected = self.injected_states();
        // An injected state may show a glyph of any page.
        frame.reset(if injected.is_empty() {
            moment.page.glyph_range()
        } else {
            0..self.baked.glyph_count()
        });
        evaluate(motion, &moment, frame.glyphs(), frame);
        frame.clock = Some(self.timeline.clock(self.time));
        // Where injected states were a moment ago is not known, so those frames are sharp.
        if let Some(blur) = motion.motion_blur
            && injected.is_empty()
        {
            expose(motion, &moment, blur.exposure(motion.fps), frame);
        }
        for (glyph, state) in injected.iter().enumerate() {
            for (channel, value) in Channel::ALL.iter().zip(state.values()) {
                frame.column_mut(*channel)[glyph] = *value;
            }
        }
    }

    fn injected_states(&self) -> &[GlyphState] {
        let states = self.injected.as_deref().unwrap_or_default();
        &states[..states.len().min(self.baked.glyph_count())]
    }
}

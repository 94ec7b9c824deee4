//! The player's clock, and the controls that move it.

use std::sync::Arc;

use crate::runtime::event::Cause;
use crate::runtime::time::LATEST_TIME;
use crate::runtime::timeline::{Delivery, Timeline};
use crate::runtime::{Baked, Event, EventKind, GlyphState, Motion, PlayMode, Playback, Stage, TIME_EPSILON};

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
    /// At the chosen reveal speed.
    pub(super) baked: Baked,
    /// The motion as it was baked.
    pub(super) own_motion: Arc<Motion>,
    pub(super) timeline: Timeline,
    pub(super) pace: ChosenPace,
    pub(super) state: PlayState,
    pub(super) time: f64,
    pub(super) backwards: bool,
    /// How many of the timeline's events lie behind the clock.
    pub(super) sent: usize,
    /// Whether one of those is still owed to the host.
    pub(super) owes_events: bool,
    loops: u32,
    /// Seconds that the hitch guard has kept for later ticks.
    carried: f64,
    pub(super) injected: Option<Vec<GlyphState>>,
}

/// What a host has set. With none, the scene's own value holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChosenPace {
    pub mode: Option<PlayMode>,
    pub speed: Option<f64>,
    pub max_loops: Option<u32>,
    pub reveal_speed: f64,
    pub auto_advance: AutoAdvance,
    /// The share of all motion that is taken away.
    pub calm: f32,
    pub hitch_guard: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AutoAdvance {
    Never,
    AfterSeconds(f64),
    /// Each wait lasts as long as it does in an export.
    #[cfg_attr(not(feature = "web-player"), allow(dead_code))]
    AsBaked,
}

impl ChosenPace {
    const AS_BAKED: Self = Self {
        mode: None,
        speed: None,
        max_loops: None,
        reveal_speed: 1.0,
        auto_advance: AutoAdvance::Never,
        calm: 0.0,
        hitch_guard: true,
    };
}

impl Player {
    /// A stopped player at the start of `baked`.
    pub fn new(baked: Baked) -> Self {
        let mut player = Self::at_start(baked);
        if player.playback().mode == PlayMode::Reverse {
            player.stop();
        }
        player
    }

    /// Stopped at time 0, whatever its mode.
    pub(super) fn at_start(baked: Baked) -> Self {
        Self {
            timeline: Timeline::new(&baked.motion),
            own_motion: baked.motion.clone(),
            baked,
            pace: ChosenPace::AS_BAKED,
            state: PlayState::Stopped,
            time: 0.0,
            backwards: false,
            sent: 0,
            owes_events: false,
            loops: 0,
            carried: 0.0,
            injected: None,
        }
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
        self.backwards = self.playback().mode == PlayMode::Reverse;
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
        self.owes_events = false;
        if self.state != PlayState::Playing {
            self.state = PlayState::Paused;
        }
    }

    /// Moves the clock on by `seconds`. Allocates nothing.
    pub fn tick(&mut self, seconds: f64, mut on_event: impl FnMut(Event<'_>)) {
        if !matches!(self.state, PlayState::Playing | PlayState::Complete) {
            return;
        }
        let mut distance = (self.take_step(seconds) * self.playback().speed).min(LATEST_TIME);
        self.send_owed(&mut on_event);
        for _ in 0..PASSES_A_TICK {
            if self.state == PlayState::Complete {
                if !self.backwards {
                    self.time += distance;
                }
                return;
            }
            if let Some(due) = self.auto_advance_time().filter(|due| *due <= self.time + distance) {
                distance = (distance - (due - self.time)).max(0.0);
                self.travel_to(due, &mut on_event);
                self.advance(&mut on_event);
                continue;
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

    /// The scene's own way to play, under the host's choices.
    pub(super) fn playback(&self) -> Playback {
        let own = self.baked.motion.play;
        let mode = self.pace.mode.unwrap_or(own.mode);
        let is_fast = |mode: PlayMode| mode == PlayMode::FastForward;
        let speed_of_mode = if is_fast(mode) == is_fast(own.mode) {
            own.speed
        } else {
            mode.usual_speed()
        };
        Playback {
            mode,
            speed: self.pace.speed.unwrap_or(speed_of_mode),
            max_loops: self.pace.max_loops.unwrap_or(own.max_loops),
            wait: own.wait,
        }
    }

    /// The scene time, now or later, at which the player is to advance by itself.
    fn auto_advance_time(&self) -> Option<f64> {
        let delay = match self.pace.auto_advance {
            AutoAdvance::Never => return None,
            AutoAdvance::AfterSeconds(seconds) => seconds * self.playback().speed,
            AutoAdvance::AsBaked => self.timeline.baked_length_of_next_wait(&self.baked.motion, self.time)?,
        };
        if self.backwards || self.is_leaving() {
            return None;
        }
        Some((self.prompt_time()? + delay).max(self.time))
    }

    /// The seconds that this tick advances. The hitch guard keeps the rest.
    fn take_step(&mut self, seconds: f64) -> f64 {
        if seconds.is_finite() {
            self.carried += seconds.max(0.0);
        }
        let step = if self.pace.hitch_guard {
            self.carried.min(HITCH_FRAMES / self.baked.motion.fps)
        } else {
            self.carried
        };
        self.carried -= step;
        step
    }

    fn travel_to(&mut self, time: f64, on_event: &mut impl FnMut(Event<'_>)) {
        self.send_owed(on_event);
        let events = &self.timeline.events;
        let due = self.timeline.events_until(time);
        if self.backwards {
            for index in (due..self.sent).rev() {
                if matches!(events[index].planned.cause, Cause::Stage(_)) {
                    let kind = EventKind::StageChanged(self.stage_after(index));
                    on_event(Event::new(events[index].time, kind));
                }
            }
            self.sent = due;
        } else {
            for event in events.get(self.sent..due).unwrap_or_default() {
                if event.delivery != Delivery::Early {
                    on_event(event.for_host(&self.baked.motion));
                }
            }
            self.sent = due.max(self.sent);
        }
        self.time = time;
    }

    /// Sends the events that a new bake has put behind the clock.
    fn send_owed(&mut self, on_event: &mut impl FnMut(Event<'_>)) {
        if !std::mem::take(&mut self.owes_events) {
            return;
        }
        for event in &mut self.timeline.events {
            if event.delivery == Delivery::Owed {
                event.delivery = Delivery::Usual;
                on_event(event.for_host(&self.baked.motion));
            }
        }
    }

    fn end_pass(&mut self, on_event: &mut impl FnMut(Event<'_>)) {
        if self.playback().mode == PlayMode::PingPong && !self.backwards {
            self.backwards = true;
        } else if self.is_last_loop() {
            self.state = PlayState::Complete;
            on_event(Event::new(self.time, EventKind::Complete));
        } else {
            self.loops = self.loops.saturating_add(1);
            self.backwards = false;
            self.time = 0.0;
            self.sent = 0;
            self.timeline.rewind(&self.baked.motion, 0.0);
            on_event(Event::new(0.0, EventKind::LoopRestarted));
        }
    }

    fn is_last_loop(&self) -> bool {
        let play = self.playback();
        let repeats = matches!(play.mode, PlayMode::Loop | PlayMode::PingPong);
        !repeats || (play.max_loops > 0 && self.loops.saturating_add(1) >= play.max_loops)
    }

    /// Goes forward to `time`, and completes if that ends the last pass.
    fn jump_to(&mut self, time: f64, on_event: &mut impl FnMut(Event<'_>)) {
        if self.state == PlayState::Stopped {
            self.state = PlayState::Playing;
        }
        let skips = time > self.time + TIME_EPSILON;
        self.travel_to(time.max(self.time), &mut |event| {
            // The sounds of all that is skipped would come at once.
            let is_silenced = matches!(event.kind, EventKind::Sound { .. }) && event.time + TIME_EPSILON < time;
            if !is_silenced {
                on_event(if skips { event.skipped() } else { event });
            }
        });
        let turns = self.playback().mode == PlayMode::PingPong;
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
        let appeared = self.timeline.appeared_at(&self.baked.motion, page);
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

    /// Makes these states stand in for the evaluated ones of the first glyphs, until it is called with `None`.
    pub fn inject_states(&mut self, states: Option<&[GlyphState]>) {
        self.injected = states.map(<[GlyphState]>::to_vec);
    }

    /// The scene that it plays, at the chosen reveal speed.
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
        !self.backwards && self.playback().speed == 1.0
    }

    /// The events of this pass as the host's choices have them so far. Those behind an open wait are years away.
    #[cfg(feature = "editor")]
    pub(crate) fn planned_events(&self) -> impl Iterator<Item = Event<'_>> {
        let events = self.timeline.events.iter().filter(|event| event.time.is_finite());
        events.map(|event| event.for_host(&self.baked.motion))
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
        let has_begun = self
            .prompt_time()
            .is_some_and(|since| self.time + TIME_EPSILON >= since);
        has_begun && !self.is_leaving()
    }

    /// The scene time from which the page on show waits for `advance`. None if it does not.
    pub(super) fn prompt_time(&self) -> Option<f64> {
        let motion = &self.baked.motion;
        match self.timeline.next_wait(self.time) {
            Some(wait) => Some(wait.start),
            None if motion.play.wait => Some(self.timeline.appeared_at(motion, self.page())),
            None => None,
        }
    }
}

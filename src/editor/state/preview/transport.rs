//! The playhead. Nothing here bakes.

use super::playback::SourceView;
use super::source::PreviewSource;
use crate::project::edits::keys::LATEST;
use crate::runtime::{Baked, Interval, PlayState, Player, TIME_EPSILON};

/// Seconds that a loop rests on text which has come to a stop, so that it can be read.
const REST: f64 = 0.7;

pub(super) struct Transport {
    /// Seconds on the source's own clock.
    time: f64,
    playing: bool,
    pub looping: bool,
    pub speed: f64,
    work_range: Option<Interval>,
    /// Until the user places the playhead, it stays where the text can be read, and Play starts from the beginning.
    parked: bool,
    /// Seconds spent at the end of this loop.
    rested: f64,
    /// Plays the scene as a game would, with its play mode and its waits.
    player: Option<Player>,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            time: 0.0,
            playing: false,
            looping: true,
            speed: 1.0,
            work_range: None,
            parked: true,
            rested: 0.0,
            player: None,
        }
    }
}

impl Transport {
    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    pub fn work_range(&self) -> Option<Interval> {
        self.work_range
    }

    /// A range with nothing in it clears the work range.
    pub fn set_work_range(&mut self, range: Interval) {
        let range = Interval::new(range.start.max(0.0), range.end);
        self.work_range = (range.start < range.end).then_some(range);
    }

    pub fn clear_work_range(&mut self) {
        self.work_range = None;
    }

    pub fn span(&self, view: &SourceView) -> Interval {
        self.work_range.unwrap_or_else(|| view.whole_span())
    }

    pub fn seek(&mut self, time: f64) {
        self.time = time.clamp(0.0, LATEST);
        self.player = None;
        self.playing = false;
        self.parked = false;
    }

    pub fn park(&mut self) {
        self.parked = true;
        self.player = None;
    }

    pub fn drop_player(&mut self) {
        self.player = None;
    }

    /// Goes on from the same moment in a new bake. The player's own clock counts the time spent at waits, so it is kept
    /// only while it still leads to the playhead.
    pub fn swap_in(&mut self, baked: &Baked) {
        let Some(player) = &mut self.player else { return };
        player.replace(baked.clone());
        if (player.plain_time() - self.time).abs() > TIME_EPSILON {
            self.player = None;
        }
    }

    pub fn toggle_play(&mut self, view: &SourceView) {
        self.playing = !self.playing;
        let span = self.span(view);
        let finished = match &self.player {
            Some(player) => player.state() == PlayState::Complete,
            None => self.time >= span.end || self.time < span.start,
        };
        if self.playing && finished {
            self.park();
        }
    }

    pub fn advance(&mut self, view: &SourceView) {
        self.work_range = None;
        if !self.playing {
            self.toggle_play(view);
        }
        if !self.parked
            && let Some(player) = self.player_at_playhead(view)
        {
            player.advance(|_| {});
        }
    }

    /// The player, made if need be. Only the whole scene has one.
    fn player_at_playhead(&mut self, view: &SourceView) -> Option<&mut Player> {
        let baked = match view.whole_scene() {
            Some(baked) if self.work_range.is_none() && baked.duration() > 0.0 => baked,
            _ => {
                self.player = None;
                return None;
            }
        };
        Some(self.player.get_or_insert_with(|| {
            let mut player = Player::new(baked.clone());
            player.set_hitch_guard(false);
            player.play();
            if self.time > 0.0 {
                player.seek(self.time);
            }
            player
        }))
    }

    /// Moves on by a frame that took `seconds`.
    pub fn tick(&mut self, view: &SourceView, seconds: f64) {
        if self.playing {
            self.play(view, seconds * self.speed);
        } else if self.parked {
            self.time = view.readable_time();
            // Keys move the end of an animation, and the playhead must not follow them about.
            self.parked = view.source != PreviewSource::Animation;
        }
    }

    fn play(&mut self, view: &SourceView, step: f64) {
        let span = self.span(view);
        if self.parked {
            self.parked = false;
            self.time = span.start;
            self.rested = 0.0;
        }
        let mut time = self.time + step;
        let finished = match self.player_at_playhead(view) {
            Some(player) => {
                player.tick(step, |_| {});
                time = player.plain_time();
                player.state() == PlayState::Complete
            }
            None => {
                time = time.max(span.start);
                time >= span.end
            }
        };
        self.time = time.min(span.end);
        if !finished {
            return;
        }
        if !self.looping {
            self.playing = false;
        } else if self.work_range.is_none() && view.comes_to_rest() && self.rested < REST {
            self.rested += step;
        } else {
            self.time = span.start + (time - span.end).max(0.0) % span.length();
            self.rested = 0.0;
            self.player = None;
        }
    }
}

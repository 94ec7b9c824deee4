//! What a host sets of a player's pace. Each setting lasts through `play`, `stop` and new bakes.

use super::clock::AutoAdvance;
use super::{Landmarks, PlayState, Player};
use crate::runtime::{Baked, PlayMode, Problem, ProblemKind};

const FASTEST: f64 = 1e6;
const SLOWEST_REVEAL: f64 = 1e-3;

fn require(is_in_range: bool, message: &str) -> Result<(), Problem> {
    if is_in_range {
        Ok(())
    } else {
        Err(Problem::error(ProblemKind::BadValue, message))
    }
}

impl Player {
    /// Sets the direction and the repeats. A player that is under way goes on from where it is.
    pub fn set_play_mode(&mut self, mode: PlayMode) {
        let last_mode = self.playback().mode;
        self.pace.mode = Some(mode);
        if mode == last_mode {
            return;
        }
        if self.state == PlayState::Stopped {
            self.stop();
            return;
        }
        let backwards = mode == PlayMode::Reverse;
        if backwards != self.backwards && self.state == PlayState::Complete {
            self.time = self.time.min(self.timeline.end());
            self.state = PlayState::Playing;
        }
        self.backwards = backwards;
    }

    /// Sets how many seconds of the scene pass in a second of ticks. The hitch guard does not hold this back.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), Problem> {
        require(
            (0.0..=FASTEST).contains(&speed),
            "the speed is out of range; give 0 to 1,000,000, where 1 is as baked",
        )?;
        self.pace.speed = Some(speed);
        Ok(())
    }

    /// Sets how often [`PlayMode::Loop`] and [`PlayMode::PingPong`] play. 0 is endless.
    pub fn set_loops(&mut self, loops: u32) {
        self.pace.max_loops = Some(loops);
    }

    /// A game's text speed: the main text appears and pauses this many times as fast, and each effect keeps its own
    /// speed. Infinity shows all up to the next wait at once. The reader keeps their place.
    pub fn set_reveal_speed(&mut self, speed: f64) -> Result<(), Problem> {
        require(
            speed >= SLOWEST_REVEAL,
            "the reveal speed is out of range; give 0.001 or more, where 1 is as baked",
        )?;
        if speed != self.pace.reveal_speed {
            self.pace.reveal_speed = speed;
            let own = Baked {
                motion: self.own_motion.clone(),
                ..self.baked.clone()
            };
            self.replace_in_place(own, Landmarks::default());
        }
        Ok(())
    }

    /// Makes the player call `advance` by itself once it has waited so many seconds. `None` turns that off.
    pub fn set_auto_advance(&mut self, seconds: Option<f64>) -> Result<(), Problem> {
        require(
            seconds.is_none_or(|seconds| (0.0..=FASTEST).contains(&seconds)),
            "the seconds before an auto-advance are out of range; give 0 to 1,000,000",
        )?;
        self.pace.auto_advance = seconds.map_or(AutoAdvance::Never, AutoAdvance::AfterSeconds);
        Ok(())
    }

    /// For a page that has no script to advance it. A scene with `play.wait` is a dialogue, and still waits for its reader.
    #[cfg(any(feature = "web-player", all(test, feature = "text")))]
    pub(crate) fn play_through_waits(&mut self) {
        if !self.baked.motion.play.wait {
            self.pace.auto_advance = AutoAdvance::AsBaked;
        }
    }

    /// Reduces motion. 1 is as baked, and less blends every channel towards rest. At 0 nothing moves, and each intro
    /// and outro is a plain fade of the same length.
    pub fn set_motion(&mut self, share: f32) -> Result<(), Problem> {
        require(
            (0.0..=1.0).contains(&share),
            "the share of motion is out of range; give 0 for none to 1 for all",
        )?;
        self.pace.calm = 1.0 - share;
        Ok(())
    }

    /// With the guard on, as it is at first, one tick advances at most 5 frames and carries the rest into later ticks.
    pub fn set_hitch_guard(&mut self, on: bool) {
        self.pace.hitch_guard = on;
    }

    /// A playing player of another scene, with these settings.
    pub(crate) fn sibling(&self, baked: Baked) -> Self {
        let own_motion = baked.motion.clone();
        let mut player = Self::at_start(self.at_reveal_speed(baked));
        player.own_motion = own_motion;
        player.pace = self.pace;
        player.state = PlayState::Playing;
        if player.playback().mode == PlayMode::Reverse {
            player.play();
        }
        player
    }
}

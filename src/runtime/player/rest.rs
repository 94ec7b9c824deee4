//! Whether a player can be left alone.

use super::clock::AutoAdvance;
use super::{PlayState, Player};

impl Player {
    /// Whether ticks would change nothing and send nothing until the host does something. In doubt it says no.
    pub(crate) fn is_at_rest(&self) -> bool {
        match self.state {
            PlayState::Stopped | PlayState::Paused => true,
            PlayState::Complete => self.backwards || !self.moves_for_ever(),
            PlayState::Playing => self.has_waited_out_all_motion() && !self.moves_for_ever(),
        }
    }

    fn moves_for_ever(&self) -> bool {
        let motion = &self.baked.motion;
        let in_items = motion.shot.as_ref().is_some_and(|shot| !shot.periods.is_empty());
        let in_text = motion.pages[self.page()].instances.iter().any(|instance| {
            let library = &motion.libraries[instance.library as usize];
            motion.effects[instance.effect as usize]
                .periods(library)
                .next()
                .is_some()
        });
        self.pace.calm < 1.0 && (in_items || in_text)
    }

    /// What was under way when a wait began takes no longer than its page. Items and markers keep their own times.
    fn has_waited_out_all_motion(&self) -> bool {
        if !self.is_waiting() || self.backwards || self.owes_events || self.pace.auto_advance != AutoAdvance::Never {
            return false;
        }
        let motion = &self.baked.motion;
        let text_end = self.prompt_time().unwrap_or(self.time) + motion.pages[self.page()].settle;
        let items_end = if motion.shot.is_some() { motion.duration() } else { 0.0 };
        let last_marker = motion.markers.last().map_or(0.0, |marker| marker.time);
        self.time > text_end.max(items_end).max(last_marker)
    }
}

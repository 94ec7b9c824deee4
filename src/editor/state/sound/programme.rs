//! What there is to hear, as the preview stands.

use std::sync::Arc;

use crate::bake::{SceneMedia, event_sounds};
use crate::media::SoundClip;
use crate::project::Project;
use crate::runtime::{Baked, Interval, Player, TIME_EPSILON};

/// Its times are those that items are shown at, which run on during a wait.
pub(in crate::editor::state) struct Programme {
    pub project: Arc<Project>,
    pub baked: Baked,
    pub media: Arc<SceneMedia>,
    /// With none, the text is typed at plain scene time.
    pub player: Option<Player>,
    /// Nothing is heard after this.
    pub end: f64,
}

/// When the sounds of the text cannot come as planned.
#[derive(Clone, Copy, Default)]
pub(super) struct TextLimits {
    /// Advance has skipped those before this.
    pub skipped_until: f64,
    /// These times had gone to the device before Advance gave them sounds, which come at their end instead.
    pub missed: Interval,
}

impl Programme {
    pub(super) fn clips(&self, limits: TextLimits) -> Vec<SoundClip> {
        let mut clips = match &self.player {
            Some(player) => event_sounds(&self.project, player.planned_events()),
            None => event_sounds(&self.project, self.baked.events()),
        };
        clips.retain(|clip| clip.times.start + TIME_EPSILON >= limits.skipped_until);
        for clip in &mut clips {
            let delay = limits.missed.end - clip.times.start;
            if delay > 0.0 && clip.times.start + TIME_EPSILON >= limits.missed.start {
                clip.times = Interval::new(limits.missed.end, clip.times.end + delay);
                clip.cut = clip.times.end;
            }
        }
        clips.extend_from_slice(&self.media.sounds);
        for clip in &mut clips {
            clip.cut = clip.cut.min(self.end);
        }
        clips
    }
}

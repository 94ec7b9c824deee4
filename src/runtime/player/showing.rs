//! What a player shows now: its text, its glyphs' states, and its frame.

use super::Player;
use crate::runtime::evaluate::{evaluate, expose};
use crate::runtime::event::Cause;
use crate::runtime::moment::Moment;
use crate::runtime::{Channel, Frame, GlyphState, SceneClock, display_text};

impl Player {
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
        evaluate(motion, &self.moment(), first..end, states);
        for (state, injected) in states.iter_mut().zip(self.injected_states().iter().skip(first)) {
            *state = *injected;
        }
    }

    /// Fills `frame` with what is on show now.
    pub(crate) fn frame(&self, frame: &mut Frame) {
        let motion = &self.baked.motion;
        let moment = self.moment();
        let injected = self.injected_states();
        // An injected state may show a glyph of any page.
        frame.reset(if injected.is_empty() {
            moment.page.glyph_range()
        } else {
            0..self.baked.glyph_count()
        });
        evaluate(motion, &moment, frame.glyphs(), frame);
        frame.clock = Some(self.scene_clock());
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

    pub(super) fn moment(&self) -> Moment<'_> {
        Moment {
            calm: self.pace.calm,
            ..self.timeline.moment(&self.baked.motion, self.time)
        }
    }

    pub(super) fn scene_clock(&self) -> SceneClock {
        SceneClock {
            calm: self.pace.calm,
            ..self.timeline.clock(self.time)
        }
    }

    fn injected_states(&self) -> &[GlyphState] {
        let states = self.injected.as_deref().unwrap_or_default();
        &states[..states.len().min(self.baked.glyph_count())]
    }
}

//! Swapping a new bake into a player, at the same time or at the same place in the text.

use std::sync::Arc;

use super::markers::{carry_over, markers_sent};
use super::{PlayState, Player};
use crate::runtime::event::Cause;
use crate::runtime::reveal_speed::at_reveal_speed;
use crate::runtime::timeline::{Delivery, TimedEvent, Timeline};
use crate::runtime::{Baked, EventKind, Motion, PlayMode, TIME_EPSILON};

/// The glyphs before which the author broke an old and a new text, with a wait or a page. The first break of one is
/// taken to be the first of the other, and so on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Landmarks<'a> {
    pub old: &'a [u32],
    pub new: &'a [u32],
}

/// How far a reader has come.
#[derive(Clone, Copy)]
struct ReadingPlace {
    /// The first glyph that is not revealed.
    glyph: usize,
    /// Whether the glyph before that is on show, and not on a page that has been turned.
    follows_text: bool,
    /// Whether a wait before that glyph has been ended.
    is_past_wait: bool,
    is_waiting: bool,
    /// Seconds since the last glyph was revealed, or the page began.
    since: f64,
}

/// What a swap has taken out of a player.
struct OldBake {
    motion: Arc<Motion>,
    timeline: Timeline,
    sent: usize,
}

impl Player {
    /// Hot reload: goes on in a new bake of the same scene, with all its settings. The reader keeps their place.
    pub fn set_baked(&mut self, baked: Baked) {
        self.replace_in_place(baked, Landmarks::default());
    }

    /// Swaps in a new bake of the same scene, keeping the clock and the host's choices. Sends no events.
    pub(crate) fn replace(&mut self, baked: Baked) {
        // What the host is still owed is known by its place in the text.
        if self.owes_events {
            self.replace_in_place(baked, Landmarks::default());
        } else {
            self.replace_at_same_time(baked);
        }
    }

    fn replace_at_same_time(&mut self, baked: Baked) {
        let has_early = self
            .timeline
            .events
            .iter()
            .any(|event| event.delivery == Delivery::Early);
        let old = self.swap(baked);
        self.timeline.adopt(&self.baked.motion, &old.timeline, self.time);
        self.count_sent();
        if has_early {
            self.carry_markers(&old);
        }
        let has_more = !self.backwards && self.time + TIME_EPSILON < self.timeline.end();
        match self.state {
            PlayState::Stopped => self.stop(),
            PlayState::Complete if has_more => self.state = PlayState::Playing,
            _ => {}
        }
    }

    /// Swaps in a bake of another size, language or pace. The clock goes on, and the text is moved in time so that the
    /// reader is where they were. Each marker still reaches the host once.
    pub(crate) fn replace_in_place(&mut self, baked: Baked, landmarks: Landmarks<'_>) {
        let dismissed_at = self.timeline.dismissed_at;
        let now = dismissed_at.unwrap_or(self.time);
        if self.sent == 0 || self.backwards || now < self.baked.motion.text_start() {
            self.replace_at_same_time(baked);
            return;
        }
        let place = self.reading_place(now);
        let had_debts = self.owes_events;
        let was_told_to_wait = place.is_waiting && self.prompt().is_none_or(|event| event.delivery != Delivery::Owed);
        let old = self.swap(baked);
        let motion = &self.baked.motion;
        if has_same_reveal(&old.motion, motion) && !had_debts {
            self.timeline.adopt(motion, &old.timeline, now);
        } else {
            let glyph = landmarks.find(place.glyph, old.motion.glyphs.len(), motion.glyphs.len());
            self.go_to_place(ReadingPlace { glyph, ..place }, now);
            if dismissed_at.is_some() {
                self.timeline.dismiss(&self.baked.motion, now, 0);
            }
        }
        self.count_sent();
        if self.is_waiting()
            && !was_told_to_wait
            && let Some(prompt) = self.prompt()
        {
            prompt.delivery = Delivery::Owed;
        }
        self.carry_markers(&old);
    }

    pub(super) fn at_reveal_speed(&self, mut baked: Baked) -> Baked {
        if self.pace.reveal_speed != 1.0 {
            baked.motion = Arc::new(at_reveal_speed(&baked.motion, self.pace.reveal_speed));
        }
        baked
    }

    fn swap(&mut self, baked: Baked) -> OldBake {
        let old_motion = self.baked.motion.clone();
        let old_mode = self.playback().mode;
        self.own_motion = baked.motion.clone();
        self.baked = self.at_reveal_speed(baked);
        let mode = self.playback().mode;
        if mode != old_mode {
            self.backwards = mode == PlayMode::Reverse;
        }
        OldBake {
            motion: old_motion,
            timeline: std::mem::replace(&mut self.timeline, Timeline::new(&self.baked.motion)),
            sent: self.sent,
        }
    }

    /// A player that has sent nothing yet still has the events at its start to send.
    fn count_sent(&mut self) {
        if self.sent > 0 {
            self.sent = self.timeline.events_until(self.time);
        }
    }

    fn carry_markers(&mut self, old: &OldBake) {
        let sent_before = markers_sent(&old.timeline.events, &old.motion, old.sent);
        let events = &mut self.timeline.events;
        carry_over(sent_before, events, &self.baked.motion, self.sent);
        self.owes_events = events.iter().any(|event| event.delivery == Delivery::Owed);
    }

    /// The last event behind the clock that tells of a wait.
    fn prompt(&mut self) -> Option<&mut TimedEvent> {
        let motion = &self.baked.motion;
        let mut behind = self.timeline.events[..self.sent].iter_mut();
        behind.rfind(|event| matches!(event.for_host(motion).kind, EventKind::Waiting | EventKind::Prompt))
    }

    fn reading_place(&self, now: f64) -> ReadingPlace {
        let motion = &self.baked.motion;
        let number = self.timeline.page_at(now);
        let glyphs = motion.pages[number].glyph_range();
        let mut glyph = glyphs.start;
        let mut last_time = self.timeline.pages[number].start;
        for time in reveal_times(&self.timeline, number).take_while(|time| *time <= now + TIME_EPSILON) {
            glyph += 1;
            last_time = time;
        }
        let is_past_wait = self.timeline.has_passed_wait(number, glyph, now);
        let is_turned = is_past_wait && glyph == glyphs.end && number + 1 < motion.pages.len();
        ReadingPlace {
            glyph,
            follows_text: glyph > glyphs.start && !is_turned,
            is_past_wait,
            is_waiting: self.is_waiting(),
            since: if is_turned { 0.0 } else { now - last_time },
        }
    }

    /// Moves the pages in time, so that `place` is reached at `now`.
    fn go_to_place(&mut self, place: ReadingPlace, now: f64) {
        let motion = &self.baked.motion;
        let shown_glyph = place.glyph.saturating_sub(place.follows_text.into());
        let later_pages = &motion.pages[1..];
        let number = later_pages.partition_point(|page| page.glyphs.start as usize <= shown_glyph);
        let first_open = place.glyph + usize::from(place.is_past_wait);
        self.timeline.pass_waits(motion, number, first_open);

        let revealed = place.glyph.saturating_sub(motion.pages[number].glyphs.start as usize);
        let last_time = reveal_times(&self.timeline, number).take(revealed).last();
        let last_time = last_time.unwrap_or(self.timeline.pages[number].start);
        let next_time = reveal_times(&self.timeline, number).find(|time| *time > last_time + TIME_EPSILON);
        let latest = next_time.map_or(f64::INFINITY, |time| time - 2.0 * TIME_EPSILON);
        let mut time = last_time + place.since;
        if place.is_waiting {
            let wait = self.timeline.next_wait(last_time);
            time = time.max(wait.map_or(self.timeline.appeared_at(motion, number), |wait| wait.start));
        }
        self.timeline.put_off(motion, now - time.min(latest));

        // More may be revealed at the same instant as the reader's last glyph.
        let behind = self.timeline.events_until(now);
        let shown = self.timeline.events[..behind]
            .iter_mut()
            .filter(|event| is_glyph_of(event, number));
        for event in shown.skip(revealed) {
            event.delivery = Delivery::Owed;
        }
    }
}

impl Landmarks<'_> {
    /// The place in the new text that lies as far between two breaks as `glyph` does in the old.
    fn find(self, glyph: usize, old_count: usize, new_count: usize) -> usize {
        let mut old = 0..old_count;
        let mut new = 0..new_count;
        for (&old_break, &new_break) in self.old.iter().zip(self.new) {
            if old_break as usize >= glyph {
                old.end = old_break as usize;
                new.end = new_break as usize;
                break;
            }
            old.start = old_break as usize;
            new.start = new_break as usize;
        }
        if glyph >= old.end {
            return new.end;
        }
        let read = (glyph - old.start) as u64 * new.len() as u64 / old.len() as u64;
        // Whoever has read into a stretch is past the wait before it.
        let least = usize::from(glyph > old.start && !new.is_empty());
        new.start + (read as usize).max(least)
    }
}

fn is_glyph_of(event: &TimedEvent, page: usize) -> bool {
    event.planned.page == page && matches!(event.planned.cause, Cause::Glyph(_))
}

/// When each glyph of a page is revealed, in time order, but for those that the host is owed.
fn reveal_times(timeline: &Timeline, page: usize) -> impl Iterator<Item = f64> {
    let glyphs = timeline.events.iter().filter(move |event| is_glyph_of(event, page));
    glyphs
        .filter(|event| event.delivery != Delivery::Owed)
        .map(|event| event.time)
}

/// Whether the same glyphs appear at the same times, with the same waits between them.
fn has_same_reveal(old: &Motion, new: &Motion) -> bool {
    let mut pages = old.pages.iter().zip(&new.pages);
    old.revealed == new.revealed
        && old.pages.len() == new.pages.len()
        && pages.all(|(old, new)| old.glyphs == new.glyphs && old.stops == new.stops)
}

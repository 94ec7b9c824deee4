//! The choices of a host that move a timeline: ending waits, dismissing, and going on in a new bake.

use super::timeline::Timeline;
use super::{Motion, TIME_EPSILON};

impl Timeline {
    /// Ends a wait at `time`. One that ends a page dismisses it too, since the reader has asked for the next.
    pub fn end_wait(&mut self, motion: &Motion, index: usize, time: f64, sent: usize) {
        self.waits[index].length = Some((time - self.waits[index].start).max(0.0));
        let page = self.page_at(time);
        if self.ends_page(page, index) {
            self.pages[page].dismissed = Some(time - self.pages[page].start);
        }
        self.refresh(motion, sent);
    }

    /// How long the next open wait holds the text where no host decides. One that ends a page lasts until its outro.
    pub fn baked_length_of_next_wait(&self, motion: &Motion, time: f64) -> Option<f64> {
        let index = self.next_wait(time)?.index;
        let page = self.page_at(time);
        let wait = &self.waits[index];
        Some(if self.ends_page(page, index) {
            wait.baked_length.max(motion.pages[page].outro_start - wait.baked_time)
        } else {
            wait.baked_length
        })
    }

    fn ends_page(&self, page: usize, wait: usize) -> bool {
        page + 1 < self.pages.len() && wait + 1 == self.pages[page].waits.end
    }

    /// Whether a wait of the page, before `glyph` or later in the text, has been ended by `time`.
    pub fn has_passed_wait(&self, page: usize, glyph: usize, time: f64) -> bool {
        self.pages[page].waits.clone().any(|index| {
            let wait = &self.waits[index];
            let is_over = wait.length.is_some() && wait.start <= time + TIME_EPSILON;
            is_over && self.delays[index].glyph as usize >= glyph
        })
    }

    /// Lets the waits of the pages before `page` last as they were baked, and those of its own that lie before `glyph`.
    pub fn pass_waits(&mut self, motion: &Motion, page: usize, glyph: usize) {
        let own = self.pages[page].waits.clone();
        for index in 0..own.end {
            if index < own.start || (self.delays[index].glyph as usize) < glyph {
                self.waits[index].length = Some(self.waits[index].baked_length);
            }
        }
        self.refresh(motion, 0);
    }

    /// Makes the pages come so many seconds later, or earlier.
    pub fn put_off(&mut self, motion: &Motion, seconds: f64) {
        self.lead += seconds;
        self.refresh(motion, 0);
    }

    /// Ends every undecided wait as soon as it can, which is no earlier than `time`.
    pub fn end_all_waits(&mut self, motion: &Motion, time: f64, sent: usize) {
        for wait in &mut self.waits {
            wait.length.get_or_insert((time - wait.start).max(0.0));
        }
        self.refresh(motion, sent);
    }

    /// Starts the outro of the page at `time`, unless it has begun, and makes that page the last.
    pub fn dismiss(&mut self, motion: &Motion, time: f64, sent: usize) {
        self.last_page = self.page_at(time);
        let dismissed_at = *self.dismissed_at.get_or_insert(time);
        let text_leaves = dismissed_at + motion.shot.as_ref().map_or(0.0, |shot| shot.text.leave);
        let page = &mut self.pages[self.last_page];
        if text_leaves + TIME_EPSILON < page.start + page.outro_start {
            page.dismissed = Some((text_leaves - page.start).max(0.0));
        }
        self.refresh(motion, sent);
    }

    /// Takes over another timeline's choices, for as far as the two have the same waits and pages. A page that the host
    /// has turned to by `time` keeps its start, however long those before it now are.
    pub fn adopt(&mut self, motion: &Motion, old: &Self, time: f64) {
        for (wait, old) in self.waits.iter_mut().zip(&old.waits) {
            wait.length = old.length;
        }
        for (page, old) in self.pages.iter_mut().zip(&old.pages) {
            page.dismissed = old.dismissed;
        }
        self.dismissed_at = old.dismissed_at;
        self.lead = old.lead;
        if old.last_page + 1 < old.pages.len() {
            self.last_page = self.last_page.min(old.last_page);
        }
        self.refresh(motion, 0);
        let page = old.page_at(time);
        let is_by_host = old.lead != 0.0 || old.pages[..=page].iter().any(|times| times.dismissed.is_some());
        let has_same_waits = self
            .pages
            .get(page)
            .is_some_and(|new| new.waits == old.pages[page].waits);
        if is_by_host && has_same_waits {
            self.put_off(motion, old.pages[page].start - self.pages[page].start);
            // An outro that has become shorter must not take the next page's first events behind the clock.
            if self.page_at(time) > page {
                self.put_off(motion, time + 2.0 * TIME_EPSILON - self.pages[page].end);
            }
        }
    }
}

//! A baked scene's times, moved by the moments that a host chose: how long each wait lasted, and when a page was
//! dismissed. Nothing here allocates after `new`.

use std::ops::Range;

use super::event::{Cause, PlannedEvent, planned_events};
use super::moment::{Moment, WaitDelay};
use super::{Event, Motion, SceneClock, Shot, Stage, StopKind, TIME_EPSILON};

/// Stands for a wait that has not ended: 31 years, and small enough that sums with it stay exact to a microsecond.
const UNDECIDED: f64 = 1e9;

#[derive(Clone, Debug)]
pub(super) struct Timeline {
    pub waits: Vec<Wait>,
    /// In step with `waits`.
    pub delays: Vec<WaitDelay>,
    pub pages: Vec<PageTimes>,
    /// Whether the last outro is kept back until it is dismissed.
    holds: bool,
    /// When the scene settles, when its last outro starts unless it is dismissed, and when it ends.
    settle: f64,
    outro_start: f64,
    end: f64,
    pub dismissed_at: Option<f64>,
    /// Seconds by which the pages are put off, so that a reader has kept their place in a new bake.
    pub lead: f64,
    /// The page that ends the scene; a dismissal brings it forward.
    pub last_page: usize,
    /// In time order. One that a dismissal has cancelled is at infinity.
    pub events: Vec<TimedEvent>,
}

#[derive(Clone, Debug)]
pub(super) struct Wait {
    pub baked_time: f64,
    pub baked_length: f64,
    /// In scene time.
    pub start: f64,
    /// None until it has ended.
    pub length: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct PageTimes {
    pub waits: Range<usize>,
    /// In scene time.
    pub start: f64,
    pub end: f64,
    /// From the page's start.
    pub outro_start: f64,
    pub dismissed: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TimedEvent {
    /// In scene time.
    pub time: f64,
    /// Its place in text order, which breaks ties.
    order: usize,
    pub planned: PlannedEvent,
    pub delivery: Delivery,
}

/// A new bake may move an event to the other side of the clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Delivery {
    /// It is sent as the clock passes it.
    Usual,
    /// The host has had it, wherever it lies.
    Early,
    /// It lies behind the clock, and the host has not had it.
    Owed,
}

impl TimedEvent {
    pub fn for_host<'a>(&self, motion: &'a Motion) -> Event<'a> {
        Event::of_planned(motion, &self.planned, self.time)
    }
}

/// A wait that the host has not ended yet.
pub(super) struct OpenWait {
    pub index: usize,
    /// In scene time.
    pub start: f64,
}

impl Timeline {
    pub fn new(motion: &Motion) -> Self {
        let mut timeline = Self {
            waits: Vec::new(),
            delays: Vec::new(),
            pages: Vec::new(),
            holds: false,
            settle: 0.0,
            outro_start: 0.0,
            end: 0.0,
            dismissed_at: None,
            lead: 0.0,
            last_page: 0,
            events: Vec::new(),
        };
        for page in &motion.pages {
            let first = timeline.waits.len();
            for stop in &page.stops {
                if let StopKind::Wait(baked_length) = stop.kind {
                    timeline.waits.push(Wait {
                        baked_time: stop.time,
                        baked_length,
                        start: 0.0,
                        length: None,
                    });
                    timeline.delays.push(WaitDelay {
                        glyph: stop.glyph,
                        seconds: 0.0,
                    });
                }
            }
            timeline.pages.push(PageTimes {
                waits: first..timeline.waits.len(),
                ..PageTimes::default()
            });
        }
        let planned = planned_events(motion).into_iter().enumerate();
        timeline.events = planned
            .map(|(order, planned)| TimedEvent {
                time: 0.0,
                order,
                planned,
                delivery: Delivery::Usual,
            })
            .collect();
        timeline.rewind(motion, 0.0);
        timeline
    }

    /// Forgets the host's choices. What lies before `time` has lasted as baked, and the rest is undecided.
    pub fn rewind(&mut self, motion: &Motion, time: f64) {
        let mut page_start = motion.text_start();
        for (times, page) in self.pages.iter_mut().zip(&motion.pages) {
            for wait in &mut self.waits[times.waits.clone()] {
                let over = time > 0.0 && page_start + wait.baked_time + wait.baked_length <= time + TIME_EPSILON;
                wait.length = over.then_some(wait.baked_length);
            }
            times.dismissed = None;
            page_start += page.duration();
        }
        self.holds = motion.play.wait && (time <= 0.0 || time + TIME_EPSILON < motion.outro_start());
        self.dismissed_at = None;
        self.lead = 0.0;
        for event in &mut self.events {
            event.delivery = Delivery::Usual;
        }
        self.last_page = self.pages.len() - 1;
        self.refresh(motion, 0);
    }

    /// Works all times out again, but for those of the first `sent` events.
    pub fn refresh(&mut self, motion: &Motion, sent: usize) {
        self.place_pages(motion);
        for index in sent..self.events.len() {
            self.events[index].time = self.time_of(motion, &self.events[index].planned);
        }
        self.events[sent..].sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then(a.order.cmp(&b.order)));
    }

    fn place_pages(&mut self, motion: &Motion) {
        let page_count = self.pages.len();
        let held = if self.holds { UNDECIDED } else { 0.0 };
        let mut start = motion.text_start() + self.lead;
        for (number, (times, page)) in self.pages.iter_mut().zip(&motion.pages).enumerate() {
            let mut delay = 0.0;
            let mut waits_end = 0.0;
            for index in times.waits.clone() {
                let wait = &mut self.waits[index];
                let length = wait.length.unwrap_or(UNDECIDED);
                wait.start = start + (wait.baked_time + delay).max(waits_end);
                waits_end = wait.start - start + length;
                delay += length - wait.baked_length;
                self.delays[index].seconds = delay;
            }
            let mut outro_start = (page.outro_start + delay).max(waits_end);
            if number + 1 == page_count {
                self.settle = start + (page.settle + delay).max(waits_end);
                if let Some(shot) = &motion.shot {
                    self.settle = shot.settle_with(self.settle);
                    self.outro_start = self.settle + shot.hold + held;
                    if shot.text_stays() {
                        outro_start = self.outro_start + shot.text.leave - start;
                    }
                } else {
                    outro_start += held;
                    self.outro_start = start + outro_start;
                }
            }
            times.outro_start = times.dismissed.unwrap_or(outro_start);
            times.start = start;
            times.end = start + times.outro_start + page.outro_length;
            start = times.end;
        }
        self.end = match &motion.shot {
            Some(shot) => self.end_of_shot(shot),
            None => self.pages[self.last_page].end,
        };
    }

    fn end_of_shot(&self, shot: &Shot) -> f64 {
        let others_end = shot.others_end(self.outro_start, self.dismissed_at);
        if shot.text.ever_starts(self.clock(0.0)) {
            others_end.max(self.pages[self.last_page].end)
        } else {
            others_end.max(self.dismissed_at.unwrap_or(0.0))
        }
    }

    fn time_of(&self, motion: &Motion, event: &PlannedEvent) -> f64 {
        if let Cause::Marker(_) = event.cause {
            return self.unless_cancelled(event.time);
        }
        if event.cause == Cause::Prompt {
            let appeared = self.appeared_at(motion, event.page);
            return if self.holds {
                self.unless_cancelled(appeared)
            } else {
                f64::INFINITY
            };
        }
        let Some(shot) = &motion.shot else {
            return self.time_in_page(event);
        };
        let is_of_last_page = event.page + 1 == self.pages.len();
        match event.cause {
            _ if event.opens_page && event.page == 0 => 0.0,
            Cause::Stage(Stage::Outro) if event.page == self.last_page => self.leaving_from().min(self.end),
            Cause::Settled if is_of_last_page => self.unless_cancelled(self.settle),
            Cause::Stage(Stage::Default) if is_of_last_page && !event.opens_page => {
                let text_arrived = if shot.text_stays() {
                    self.time_in_page(event)
                } else {
                    0.0
                };
                self.unless_cancelled(text_arrived.max(shot.settle))
            }
            _ if shot.text.ever_starts(self.clock(0.0)) => self.time_in_page(event),
            _ => f64::INFINITY,
        }
    }

    /// A scene time, or infinity if the scene has been dismissed or has ended before it.
    fn unless_cancelled(&self, time: f64) -> f64 {
        let last_moment = self.dismissed_at.unwrap_or(self.end);
        if time > last_moment + TIME_EPSILON {
            f64::INFINITY
        } else {
            time
        }
    }

    /// When the scene's last outro starts.
    fn leaving_from(&self) -> f64 {
        self.dismissed_at
            .map_or(self.outro_start, |time| time.min(self.outro_start))
    }

    fn time_in_page(&self, event: &PlannedEvent) -> f64 {
        let page = &self.pages[event.page];
        if event.page > self.last_page {
            return f64::INFINITY;
        }
        if event.cause == Cause::Stage(Stage::Outro) {
            return page.start + page.outro_start;
        }
        let waits_before = &self.delays[page.waits.start..][..event.waits];
        let time = (event.time + waits_before.last().map_or(0.0, |delay| delay.seconds)).max(0.0);
        if page.dismissed.is_some_and(|dismissal| time > dismissal + TIME_EPSILON) {
            return f64::INFINITY;
        }
        (page.start + time).min(page.end)
    }

    pub fn end(&self) -> f64 {
        self.end
    }

    /// When the scene has settled, with the waits as long as they have lasted.
    pub fn settle(&self) -> f64 {
        self.settle
    }

    pub fn clock(&self, time: f64) -> SceneClock {
        SceneClock {
            time,
            outro_start: self.outro_start,
            dismissed_at: self.dismissed_at,
            calm: 0.0,
        }
    }

    /// How many events are due by `time`.
    pub fn events_until(&self, time: f64) -> usize {
        self.events.partition_point(|event| event.time <= time + TIME_EPSILON)
    }

    pub fn page_at(&self, time: f64) -> usize {
        self.pages
            .partition_point(|page| page.start <= time + TIME_EPSILON)
            .saturating_sub(1)
            .min(self.last_page)
    }

    /// Where `time` would be had every wait lasted as baked and nothing been dismissed.
    #[cfg(feature = "editor")]
    pub fn plain_time(&self, motion: &Motion, time: f64) -> f64 {
        /// Seconds by which an open wait stays before what it holds back.
        const HELD_SHORT: f64 = 1e-3;
        let number = self.page_at(time);
        let times = &self.pages[number];
        let page = &motion.pages[number];
        let waits = &self.waits[times.waits.clone()];
        let latest_wait = waits.iter().enumerate().rfind(|(_, wait)| wait.start <= time);
        let within = if time >= times.start + times.outro_start {
            page.outro_start + time - times.start - times.outro_start
        } else if let Some((index, wait)) = latest_wait {
            let since = time - wait.start;
            let length = wait.length.unwrap_or(UNDECIDED);
            let passed = if since < length {
                // What has appeared goes on moving during a wait. One that ends a page holds back only the outro.
                let ends_page = number + 1 < self.pages.len() && index + 1 == waits.len();
                let longest = if ends_page {
                    page.outro_start - wait.baked_time
                } else {
                    wait.baked_length
                };
                since.min(longest - HELD_SHORT).max(0.0)
            } else {
                wait.baked_length + since - length
            };
            (wait.baked_time + passed).min(page.outro_start)
        } else {
            (time - times.start).min(page.outro_start)
        };
        let earlier_pages: f64 = motion.pages[..number].iter().map(super::Page::duration).sum();
        motion.text_start() + earlier_pages + within
    }

    pub fn moment<'a>(&'a self, motion: &'a Motion, time: f64) -> Moment<'a> {
        let number = self.page_at(time);
        let times = &self.pages[number];
        let is_on_screen = motion.shot.as_ref().is_none_or(|shot| {
            let now = time + TIME_EPSILON;
            let has_started = now >= shot.text.start && shot.text.ever_starts(self.clock(time));
            has_started && (shot.text_stays() || now < self.pages[self.last_page].end)
        });
        Moment {
            page: &motion.pages[number],
            time: time - times.start,
            outro_start: times.outro_start,
            dismissed: times.dismissed.is_some(),
            is_on_screen,
            delays: &self.delays[times.waits.clone()],
            calm: 0.0,
        }
    }

    /// The scene time of something that was baked at `time` in a page, after all of that page's waits.
    pub fn after_waits(&self, page: usize, time: f64) -> f64 {
        let times = &self.pages[page];
        let delay = self.delays[times.waits.clone()].last().map_or(0.0, |last| last.seconds);
        let waits_end = self.waits[times.waits.clone()]
            .last()
            .map_or(0.0, |last| last.start + last.length.unwrap_or(0.0));
        (times.start + time + delay)
            .max(waits_end)
            .min(times.start + times.outro_start)
    }

    /// The scene time at which all of a page's text has arrived; with no text, at which the items have.
    pub fn appeared_at(&self, motion: &Motion, page: usize) -> f64 {
        if motion.shot.is_some() && motion.glyphs.len() == 0 {
            return self.settle;
        }
        self.after_waits(page, motion.pages[page].intro_end)
    }

    /// Whether the scene, or a page before its last, is in its outro.
    pub fn is_leaving(&self, motion: &Motion, time: f64) -> bool {
        match &motion.shot {
            Some(_) if self.dismissed_at.is_some() => true,
            // A main text with an end of its own may still wait when the other items leave.
            Some(shot) if self.page_at(time) == self.last_page => {
                let is_outro = shot.something_stays() && time + TIME_EPSILON >= self.outro_start;
                is_outro && self.next_wait(time).is_none()
            }
            _ => self.is_page_leaving(time),
        }
    }

    fn is_page_leaving(&self, time: f64) -> bool {
        let page = &self.pages[self.page_at(time)];
        time + TIME_EPSILON >= page.start + page.outro_start
    }

    /// The first undecided wait of the page at `time`.
    pub fn next_wait(&self, time: f64) -> Option<OpenWait> {
        let page = &self.pages[self.page_at(time)];
        if page.dismissed.is_some() {
            return None;
        }
        let index = page.waits.clone().find(|index| self.waits[*index].length.is_none())?;
        Some(OpenWait {
            index,
            start: self.waits[index].start,
        })
    }
}

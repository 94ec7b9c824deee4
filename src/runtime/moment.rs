//! A time in one page of a scene, with what the host has chosen so far.

use super::time::bounded;
use super::{ItemTiming, Motion, Page, SceneClock, TIME_EPSILON};

pub(super) struct Moment<'a> {
    pub page: &'a Page,
    /// From the page's start.
    pub time: f64,
    pub outro_start: f64,
    /// Whether the host started the outro, which leaves unrevealed glyphs hidden.
    pub dismissed: bool,
    /// False for a main text before its start and from its end on.
    pub is_on_screen: bool,
    /// One for each of the page's waits.
    pub delays: &'a [WaitDelay],
    /// The share of all motion that the host takes away.
    pub calm: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WaitDelay {
    /// The glyph after the wait.
    pub glyph: u32,
    /// How much longer than baked this wait and those before it have lasted.
    pub seconds: f64,
}

impl<'a> Moment<'a> {
    /// The moment at plain scene time, where every wait lasts as it was baked. None only for a scene with no page.
    pub fn at_plain_time(motion: &'a Motion, time: f64) -> Option<Self> {
        let scene_time = bounded(time);
        let is_on_screen = motion.shot.as_ref().is_none_or(|shot| {
            let now = scene_time + TIME_EPSILON;
            now >= shot.text.start && shot.text.end.is_none_or(|end| now < end)
        });
        let mut time = scene_time - motion.text_start();
        let (mut page, earlier) = motion.pages.split_last()?;
        for candidate in earlier {
            if time + TIME_EPSILON < candidate.duration() {
                page = candidate;
                break;
            }
            time -= candidate.duration();
        }
        Some(Self {
            page,
            time,
            outro_start: page.outro_start,
            dismissed: false,
            is_on_screen,
            delays: &[],
            calm: 0.0,
        })
    }

    /// The moment that an item's own `motion` has reached. Its waits last as they were baked.
    pub fn of_item(motion: &'a Motion, timing: &ItemTiming, clock: SceneClock) -> Option<Self> {
        let elapsed = clock.time - timing.start;
        let outro_start = timing.outro_start(clock) - timing.start;
        // No page is turned once the item has begun to leave.
        let page_time = elapsed.min(outro_start);
        let on_page = Self::at_plain_time(motion, page_time)?;
        let page_start = page_time - on_page.time;
        let is_last_page = motion.pages.last().is_some_and(|last| std::ptr::eq(last, on_page.page));
        let own_outro = if is_last_page {
            f64::INFINITY
        } else {
            on_page.outro_start
        };
        Some(Self {
            time: elapsed - page_start,
            outro_start: own_outro.min(outro_start - page_start),
            dismissed: timing.early_outro(clock).is_some(),
            calm: clock.calm,
            ..on_page
        })
    }

    /// How much later than baked `glyph` is.
    pub fn delay(&self, glyph: usize) -> f64 {
        self.delays[..self.waits_before(glyph)]
            .last()
            .map_or(0.0, |delay| delay.seconds)
    }

    /// How much later than baked the page's end is.
    pub fn whole_delay(&self) -> f64 {
        self.delays.last().map_or(0.0, |delay| delay.seconds)
    }

    /// The first glyph after the wait that follows `glyph`.
    pub fn next_wait(&self, glyph: usize) -> Option<usize> {
        self.delays
            .get(self.waits_before(glyph))
            .map(|delay| delay.glyph as usize)
    }

    fn waits_before(&self, glyph: usize) -> usize {
        self.delays.partition_point(|delay| delay.glyph as usize <= glyph)
    }
}

//! Keeps the sound and the playhead together. The playhead says where the sound starts, and then keeps to its pace.

use std::sync::mpsc::{self, Sender};

use super::playing::{SharedReport, SoundOrder, SoundThread};
use super::programme::Programme;
use super::speaker::SpeakerOpener;

/// A playhead this many seconds from where its steps lead has jumped.
const JUMP: f64 = 1e-4;
/// A playhead further than this from the sound goes straight there. A nearer one closes in smoothly.
const FAR_APART: f64 = 0.1;
/// How many times a second that smooth approach would close the gap.
const CLOSING_RATE: f64 = 8.0;
/// A device that has taken nothing for this many seconds is not waited for.
const STALLED: f64 = 0.5;

pub(in crate::editor::state) struct SoundOutput {
    open_speaker: SpeakerOpener,
    /// None until something has played.
    orders: Option<Sender<SoundOrder>>,
    report: SharedReport,
    /// Counts the starts.
    take: u64,
    /// Where the playhead was in the last frame. None while nothing plays.
    time: Option<f64>,
    is_out_of_date: bool,
    has_advanced: bool,
    has_told_of_silence: bool,
    last_warning: Option<String>,
}

impl SoundOutput {
    pub fn new(open_speaker: SpeakerOpener) -> Self {
        Self {
            open_speaker,
            orders: None,
            report: SharedReport::default(),
            take: 0,
            time: None,
            is_out_of_date: false,
            has_advanced: false,
            has_told_of_silence: false,
            last_warning: None,
        }
    }

    /// Has the next frame hand over its programme.
    pub fn note_change(&mut self) {
        self.is_out_of_date = true;
    }

    pub fn note_advance(&mut self) {
        self.is_out_of_date = true;
        self.has_advanced = true;
    }

    fn goes_on_from(&self, time: f64) -> bool {
        self.time.is_some_and(|last| (last - time).abs() < JUMP)
    }

    /// How far a playhead at `time` is to move in a frame of `seconds`, to be at what is heard.
    pub fn paced(&self, time: f64, seconds: f64) -> f64 {
        let progress = self.report.lock().progress;
        let Some(progress) = progress.filter(|progress| progress.take == self.take && self.goes_on_from(time)) else {
            return seconds;
        };
        let age = progress.measured_at.elapsed().as_secs_f64();
        if age > STALLED {
            return seconds;
        }
        let heard = (progress.queued.start + age).min(progress.queued.end);
        let gap = heard - (time + seconds);
        let share = if gap.abs() > FAR_APART {
            1.0
        } else {
            (seconds * CLOSING_RATE).min(1.0)
        };
        (seconds + gap * share).max(0.0)
    }

    /// Call it on each frame that is to be heard. In this one the playhead went `from` one time `to` another.
    pub fn follow(&mut self, from: f64, to: f64, programme: impl FnOnce() -> Programme) {
        let is_out_of_date = std::mem::take(&mut self.is_out_of_date);
        let has_advanced = std::mem::take(&mut self.has_advanced);
        if !self.goes_on_from(from) {
            self.take += 1;
            self.send(SoundOrder::Start {
                programme: Box::new(programme()),
                time: from,
                take: self.take,
                has_skipped: has_advanced,
            });
        } else if is_out_of_date {
            self.send(SoundOrder::Change {
                programme: Box::new(programme()),
                advanced_at: has_advanced.then_some(from),
            });
        }
        self.time = Some(to);
    }

    pub fn stop(&mut self) {
        self.has_advanced = false;
        if self.time.take().is_some() {
            self.send(SoundOrder::Stop);
        }
    }

    fn send(&mut self, order: SoundOrder) {
        let orders = self.orders.get_or_insert_with(|| {
            let (orders, inbox) = mpsc::channel();
            let thread = SoundThread {
                open_speaker: self.open_speaker.clone(),
                report: self.report.clone(),
            };
            std::thread::spawn(move || thread.run(inbox));
            orders
        });
        // A thread that has met a fault is started again by the next order.
        if orders.send(order).is_err() {
            self.orders = None;
        }
    }

    /// What the status bar is to warn of. Nothing is said twice in a row, and a missing device only once.
    pub fn take_warning(&mut self) -> Option<String> {
        let mut report = self.report.lock();
        if let Some(reason) = report.failure.take()
            && !self.has_told_of_silence
        {
            self.has_told_of_silence = true;
            return Some(format!(
                "No sound device can be used ({reason}), so the preview is silent; exports still have their sound"
            ));
        }
        let warning = report.warning.take()?;
        let is_new = self.last_warning.replace(warning.clone()).as_ref() != Some(&warning);
        is_new.then_some(warning)
    }
}

//! The thread that mixes and plays. It holds a device only while something plays, and else sleeps.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Instant;

use super::programme::{Programme, TextLimits};
use super::speaker::{Speaker, SpeakerOpener};
use crate::media::{Mixer, SAMPLE_RATE};
use crate::runtime::{Interval, locked};

/// Samples that are mixed at a time.
const BLOCK: usize = SAMPLE_RATE as usize / 100;

pub(super) enum SoundOrder {
    /// Plays from a time. `take` tells its progress from that of earlier starts.
    Start {
        programme: Box<Programme>,
        time: f64,
        take: u64,
        has_skipped: bool,
    },
    /// Goes on with no break.
    Change {
        programme: Box<Programme>,
        advanced_at: Option<f64>,
    },
    Stop,
}

/// What the thread tells the window.
#[derive(Clone, Default)]
pub(super) struct SharedReport(Arc<Mutex<SoundReport>>);

#[derive(Default)]
pub(super) struct SoundReport {
    pub progress: Option<Progress>,
    /// Why there is no device.
    pub failure: Option<String>,
    /// The latest trouble with a file.
    pub warning: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub take: u64,
    /// From the time that was being heard, to the last that had gone to the device.
    pub queued: Interval,
    pub measured_at: Instant,
}

pub(super) struct SoundThread {
    pub open_speaker: SpeakerOpener,
    pub report: SharedReport,
}

struct Playing {
    speaker: Box<dyn Speaker>,
    mixer: Mixer,
    take: u64,
    limits: TextLimits,
}

impl SharedReport {
    pub fn lock(&self) -> MutexGuard<'_, SoundReport> {
        locked(&self.0)
    }
}

impl SoundThread {
    /// Returns once no more orders can come.
    pub fn run(self, orders: Receiver<SoundOrder>) {
        let mut playing = None;
        loop {
            let order = match playing {
                Some(_) => orders.try_recv(),
                None => orders.recv().map_err(TryRecvError::from),
            };
            let next = match order {
                Ok(order) => self.obey(order, playing),
                Err(TryRecvError::Empty) => playing.map(|playing| self.play_block(playing)).transpose(),
                Err(TryRecvError::Disconnected) => return,
            };
            playing = next.unwrap_or_else(|reason| {
                self.report.lock().failure = Some(reason);
                None
            });
        }
    }

    fn obey(&self, order: SoundOrder, playing: Option<Playing>) -> Result<Option<Playing>, String> {
        match order {
            SoundOrder::Start {
                programme,
                time,
                take,
                has_skipped,
            } => {
                let speaker = match playing {
                    Some(playing) => playing.speaker,
                    None => (self.open_speaker)()?,
                };
                let limits = TextLimits {
                    skipped_until: if has_skipped { time } else { 0.0 },
                    ..TextLimits::default()
                };
                Ok(Some(Playing {
                    speaker,
                    mixer: Mixer::new(programme.clips(limits), time),
                    take,
                    limits,
                }))
            }
            SoundOrder::Change { programme, advanced_at } => {
                let Some(mut playing) = playing else { return Ok(None) };
                if let Some(time) = advanced_at {
                    playing.limits.missed = Interval::new(time, playing.mixer.time());
                }
                playing.mixer.replace(programme.clips(playing.limits));
                Ok(Some(playing))
            }
            SoundOrder::Stop => Ok(None),
        }
    }

    fn play_block(&self, mut playing: Playing) -> Result<Playing, String> {
        let mut samples = [[0.0; 2]; BLOCK];
        playing.mixer.fill(&mut samples);
        let delay = playing.speaker.play(&samples)?;
        let written = playing.mixer.time();
        let mut report = self.report.lock();
        report.progress = Some(Progress {
            take: playing.take,
            queued: Interval::new(written - delay, written),
            measured_at: Instant::now(),
        });
        if let Some(warning) = playing.mixer.take_warnings().pop() {
            report.warning = Some(warning.to_string());
        }
        Ok(playing)
    }
}

//! What the tests of sound and footage share: files to play, and a speaker that remembers.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use super::harness::{Driver, FILE, host_in};
use crate::editor::state::{Host, Speaker};
use crate::media::tests::{strikes, write_wav};
use crate::media::{SAMPLE_RATE, Stereo};

pub(super) const BEATS: [f64; 4] = [0.5, 1.25, 2.0, 2.75];

/// `music.wav` is struck at [`BEATS`] and lasts 4 s. `tick.wav` and `ding.wav` last 20 ms.
pub(super) fn write_sounds(folder: &Path) {
    write_wav(&folder.join("music.wav"), SAMPLE_RATE, 4.0, strikes(&BEATS, 440.0));
    for (name, hertz) in [("tick.wav", 1000.0), ("ding.wav", 2000.0)] {
        write_wav(&folder.join(name), SAMPLE_RATE, 0.02, |time| {
            0.5 * (TAU * hertz * time).sin()
        });
    }
}

/// The seconds at which a sound starts out of quiet.
pub(super) fn onsets(samples: &[f32]) -> Vec<f64> {
    let mut onsets = Vec::new();
    let mut last_loud = f64::NEG_INFINITY;
    for (index, sample) in samples.iter().enumerate() {
        let time = index as f64 / f64::from(SAMPLE_RATE);
        if sample.abs() > 0.1 {
            if time - last_loud > 0.03 {
                onsets.push(time);
            }
            last_loud = time;
        }
    }
    onsets
}

#[track_caller]
pub(super) fn assert_times(found: &[f64], wanted: &[f64], within: f64) {
    let is_near = found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= within);
    assert!(is_near && found.len() == wanted.len(), "{found:?} is not {wanted:?}");
}

/// The left side of what was played, from each time that a device was opened.
#[derive(Clone, Default)]
pub(super) struct Recording(Arc<Mutex<Vec<Vec<f32>>>>);

struct RecordingSpeaker(Recording);

impl Speaker for RecordingSpeaker {
    fn play(&mut self, samples: &[Stereo]) -> Result<f64, String> {
        std::thread::sleep(Duration::from_secs_f64(samples.len() as f64 / f64::from(SAMPLE_RATE)));
        let mut takes = self.0.0.lock().unwrap();
        takes.last_mut().unwrap().extend(samples.iter().map(|[left, _]| left));
        Ok(0.0)
    }
}

impl Recording {
    pub fn open_count(&self) -> usize {
        self.0.lock().unwrap().len()
    }

    /// Of the latest opening.
    pub fn onsets(&self) -> Vec<f64> {
        self.0.lock().unwrap().last().map_or(Vec::new(), |take| onsets(take))
    }

    pub fn seconds(&self) -> f64 {
        self.0.lock().unwrap().last().map_or(0, Vec::len) as f64 / f64::from(SAMPLE_RATE)
    }

    pub fn take_place_of_device(&self, host: &mut Host) {
        let recording = self.clone();
        host.open_speaker = Arc::new(move || {
            recording.0.lock().unwrap().push(Vec::new());
            Ok(Box::new(RecordingSpeaker(recording.clone())))
        });
    }
}

impl Driver {
    /// The editor on one small scene at 20 frames a second, beside the files of [`write_sounds`].
    pub(super) fn with_sounds(scene: Value, change_host: impl FnOnce(&mut Host)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        write_sounds(folder.path());
        let canvas = json!({ "width": 320, "height": 180, "fps": 20, "background": "black" });
        let project = json!({ "version": 2, "canvas": canvas, "style": { "size": 40 }, "scenes": [scene] });
        fs::write(folder.path().join(FILE), project.to_string()).unwrap();
        let mut host = host_in(folder.path());
        change_host(&mut host);
        Self::start_on(host, Arc::new(folder), Some(FILE))
    }

    pub(super) fn recorded(scene: Value) -> (Self, Recording) {
        let recording = Recording::default();
        let driver = Self::with_sounds(scene, |host| recording.take_place_of_device(host));
        (driver, recording)
    }

    /// Drops a file that is beside the project.
    pub(super) fn drop_existing(&mut self, name: &str) {
        let content = fs::read(self.path(name)).unwrap();
        self.drop_file(name, &content);
    }

    pub(super) fn marker_times(&self) -> Vec<f64> {
        self.project().scenes[0].markers.iter().map(|marker| marker.t).collect()
    }

    pub(super) fn wait_for_beats(&mut self) {
        self.wait_until("the beats", |driver| !driver.studio().beats.is_busy());
    }

    pub(super) fn choose_export(&mut self, format: &str) {
        self.ctrl(egui::Key::E);
        self.click_through(&["Format", format]);
        self.wait_until("the forecast", |driver| !driver.shows("Looking for problems"));
    }

    /// The onsets in a WAV file that was exported.
    pub(super) fn onsets_in(&self, name: &str) -> Vec<f64> {
        let mut file = hound::WavReader::open(self.path(name)).unwrap();
        let left = file.samples::<i16>().step_by(2);
        onsets(&Vec::from_iter(left.map(|sample| f32::from(sample.unwrap()) / 32768.0)))
    }
}

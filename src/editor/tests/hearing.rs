//! What the preview plays. The times are counts of samples, and never the clock's.

use std::process::Command;

use egui::{Key, Modifiers};
use serde_json::{Value, json};

use super::harness::Driver;
use super::media_tools::{Recording, assert_times};
use crate::media::tests::write_wav;

const EXACT: f64 = 0.003;

fn music() -> Value {
    json!({ "items": [{ "name": "music", "sound": "music.wav" }] })
}

fn dialogue(text: &str) -> Value {
    json!({ "text": text, "hold": 60, "reveal": { "cps": 10, "sounds": ["tick.wav"], "sound_pitch": 0 } })
}

fn hear(driver: &mut Driver, recording: &Recording, count: usize) -> Vec<f64> {
    driver.wait_until("the sounds", |_| recording.onsets().len() >= count);
    recording.onsets()[..count].to_vec()
}

fn gaps(times: &[f64]) -> Vec<f64> {
    times.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn a_dialogue_line_with_typing_sounds_is_heard_in_the_preview_and_in_the_export() {
    let (mut driver, recording) = Driver::recorded(json!({ "text": "Go on?", "hold": 2 }));
    driver.click_through(&["Reveal section", "Type it out", "Add a typing sound", "From a file…"]);
    driver.give_path("tick.wav");
    driver.click_through(&[
        "Sounds for some characters",
        "Add a typing sound for ?!",
        "From a file…",
    ]);
    driver.give_path("ding.wav");
    let reveal = driver.project().scenes[0].reveal.clone().unwrap();
    assert_eq!(reveal.sound_names().collect::<Vec<_>>(), ["tick", "ding"]);
    assert_eq!(recording.open_count(), 0, "nothing has played yet");

    driver.click("Play or pause");
    let heard = hear(&mut driver, &recording, 5);
    assert_times(&gaps(&heard), &[0.1, 0.2, 0.1, 0.1], EXACT);
    driver.click("Play or pause");
    driver.choose_export("WAV sound");
    assert!(driver.shows("Stereo sound") && !driver.shows("Frame size") && !driver.shows("One loop"));
    driver.export("Export");
    assert_times(&driver.onsets_in("test.wav"), &heard, EXACT);
}

#[test]
fn sound_starts_at_the_playhead_and_goes_on_unbroken_through_edits() {
    let (mut driver, recording) = Driver::recorded(music());
    driver.fill("Playhead", "1");
    driver.press(Key::L);
    driver.press(Key::Space);
    driver.press(Key::M);
    assert!(driver.preview().is_playing() || driver.preview().time() == 4.0);
    assert_times(&hear(&mut driver, &recording, 3), &[0.25, 1.0, 1.75], EXACT);
    assert!(driver.marker_times()[0] > 1.0);
    assert_eq!(recording.open_count(), 1);
}

#[test]
fn a_work_range_loops_with_nothing_from_outside_it() {
    let (mut driver, recording) = Driver::recorded(music());
    driver.studio_mut().preview.set_work_range(1.1, 1.9);
    driver.press(Key::Space);
    let heard = hear(&mut driver, &recording, 3);
    assert_times(&heard[..1], &[0.15], EXACT);
    // The beat at 2 s would come 0.75 s after the one in the range.
    assert!(gaps(&heard).iter().all(|gap| *gap > 0.77), "{heard:?}");
}

#[test]
fn typing_sounds_wait_for_advance_and_skipped_letters_make_none() {
    let (mut driver, recording) = Driver::recorded(dialogue("ab<wait/>cd<pause=30/>efghijk<wait/>l"));
    driver.press(Key::Space);
    driver.wait_until("the wait to pass", |_| recording.seconds() > 1.6);
    assert_eq!(recording.onsets().len(), 2);
    driver.press_with(Modifiers::SHIFT, Key::Space);
    hear(&mut driver, &recording, 4);
    driver.press_with(Modifiers::SHIFT, Key::Space);
    let skipped_at = recording.seconds();
    driver.wait_until("the second wait", |_| recording.seconds() > skipped_at + 1.0);
    assert!(driver.preview().is_waiting());
    assert!(recording.onsets().len() <= 5, "{:?}", recording.onsets());
}

#[test]
fn no_device_is_opened_when_muted_at_another_speed_or_with_nothing_to_hear() {
    let (mut silent, recording) = Driver::recorded(json!({ "text": "Hi", "effects": ["fade_in"] }));
    silent.press(Key::Space);
    assert_eq!(recording.open_count(), 0);

    let (mut driver, recording) = Driver::recorded(music());
    driver.click_through(&["Mute", "Play or pause", "Playback speed", "0.1×", "Mute"]);
    assert!(driver.preview().is_playing());
    assert_eq!(recording.open_count(), 0);
    driver.click_through(&["Playback speed", "1×"]);
    hear(&mut driver, &recording, 1);
}

#[test]
fn with_no_device_it_plays_on_in_silence_and_says_so_once() {
    let mut driver = Driver::with_sounds(music(), |_| {});
    driver.press(Key::Space);
    driver.wait_until("the warning", |driver| driver.message().contains("No sound device"));
    assert!(driver.preview().time() > 0.0);
    driver.press(Key::Space);
    driver.studio_mut().status.say("Later");
    driver.press(Key::Home);
    driver.press(Key::Space);
    driver.wait_until("the playhead", |driver| driver.preview().time() > 0.5);
    assert_eq!(driver.message(), "Later");
}

#[test]
#[ignore = "needs espeak-ng"]
fn a_reveal_follows_the_speech_of_the_voice_that_is_chosen() {
    let mut driver = Driver::with_sounds(
        json!({ "text": "Beware the dragon", "reveal": { "cps": 1000 } }),
        |_| {},
    );
    let mut espeak = Command::new("espeak-ng");
    espeak.arg("-w").arg(driver.path("spoken.wav")).arg("Beware the dragon");
    assert!(espeak.status().unwrap().success());
    let mut spoken = hound::WavReader::open(driver.path("spoken.wav")).unwrap();
    let rate = spoken.spec().sample_rate;
    let samples: Vec<i16> = spoken.samples().map(Result::unwrap).collect();
    let last_loud = samples.iter().rposition(|sample| sample.unsigned_abs() > 1000).unwrap();
    let speech_end = 1.0 + last_loud as f64 / f64::from(rate);
    write_wav(&driver.path("line.wav"), rate, speech_end + 1.0, |time| {
        let sample = samples.get(((time - 1.0) * f64::from(rate)) as usize);
        sample
            .filter(|_| time >= 1.0)
            .map_or(0.0, |sample| f64::from(*sample) / 32768.0)
    });
    driver.drop_existing("line.wav");
    driver.click_through(&["text", "Reveal section", "Voice", "line"]);
    driver.assert_no_problems();
    let revealed = [0, 16].map(|glyph| driver.preview().glyph_schedule(glyph).revealed_at);
    assert_times(&revealed, &[1.0, speech_end], 0.15);
}

#[cfg(target_os = "linux")]
mod through_pulseaudio {
    use std::fs::{self, File};
    use std::path::Path;
    use std::process::{Child, Stdio};
    use std::sync::Arc;

    use super::*;
    use crate::editor::shell::speakers::pulse;
    use crate::editor::tests::media_tools::{BEATS, onsets};

    /// It is ended when this is dropped.
    struct Running(Child);

    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    /// A program that knows nothing of the user's own server, settings or bus.
    fn apart(program: &str, home: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", home).env("XDG_RUNTIME_DIR", home);
        command
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("DBUS_SYSTEM_BUS_ADDRESS", "disabled:");
        command.stderr(Stdio::null());
        command
    }

    #[test]
    #[ignore = "needs pulseaudio"]
    fn music_and_typing_reach_a_real_sound_server_in_order() {
        let home = tempfile::tempdir().unwrap();
        let socket = home.path().join("socket");
        let scene = json!({ "hold": 60, "items": [
            { "sound": "music.wav", "end": 1.6 },
            { "text": "a bc", "start": 2, "reveal": { "cps": 5, "sounds": ["tick.wav"], "sound_pitch": 0 } },
        ] });
        let mut driver = Driver::with_sounds(scene, |host| {
            let socket = socket.clone();
            host.open_speaker = Arc::new(move || pulse::open_at(&socket, Vec::new()));
        });
        let mut server = apart("pulseaudio", home.path());
        server.args([
            "-n",
            "--daemonize=no",
            "--exit-idle-time=60",
            "--realtime=no",
            "--high-priority=no",
        ]);
        server.args(["-L", "module-null-sink sink_name=heard rate=48000 norewinds=1", "-L"]);
        server.arg(format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        ));
        let _server = Running(server.spawn().unwrap());
        driver.wait_until("the server", |_| socket.exists());

        let recorded = home.path().join("heard.raw");
        let mut recorder = apart("parec", home.path());
        recorder.arg(format!("--server=unix:{}", socket.display()));
        recorder.args([
            "-d",
            "heard.monitor",
            "--format=float32ne",
            "--rate=48000",
            "--channels=1",
        ]);
        recorder
            .arg("--latency-msec=50")
            .stdout(File::create(&recorded).unwrap());
        let _recorder = Running(recorder.spawn().unwrap());
        driver.wait_until("the recorder", |_| fs::metadata(&recorded).unwrap().len() > 0);

        let heard = || {
            let bytes = fs::read(&recorded).unwrap();
            let samples = bytes.as_chunks().0.iter().map(|sample| f32::from_ne_bytes(*sample));
            onsets(&Vec::from_iter(samples))
        };
        driver.press(Key::Space);
        driver.wait_until("the sounds", |_| heard().len() >= 5);
        let planned = [BEATS[0], BEATS[1], 2.0, 2.4, 2.6];
        assert_times(&gaps(&heard()), &gaps(&planned), 0.08);
        assert_eq!(driver.message(), "");
    }
}

//! Sound items, typing sounds and voices, through the command.

use serde_json::{Value, json};

use crate::program::Folder;

pub const RATE: f64 = 48_000.0;

/// One channel of 16 bits, at the rate of the mix. `sample_at` is given seconds.
pub fn wav(seconds: f64, sample_at: impl Fn(f64) -> f64) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for index in 0..(seconds * RATE).round() as u32 {
        writer
            .write_sample((sample_at(f64::from(index) / RATE) * 32767.0) as i16)
            .unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// The left side of a WAV file.
pub fn samples_of(wav: &[u8]) -> Vec<f64> {
    let samples = hound::WavReader::new(wav).unwrap().into_samples::<i16>();
    samples
        .step_by(2)
        .map(|sample| f64::from(sample.unwrap()) / 32768.0)
        .collect()
}

/// The hundredths of a second at which a sound follows silence.
pub fn onsets(samples: &[f64]) -> Vec<u32> {
    let loud = (0..samples.len())
        .filter(|index| samples[*index].abs() > 0.1)
        .collect::<Vec<_>>();
    let runs = loud.chunk_by(|before, after| after - before < 480);
    runs.map(|run| (run[0] as f64 / RATE * 100.0).round() as u32).collect()
}

fn folder_with(scenes: Value) -> Folder {
    let folder = Folder::new();
    let project = json!({ "canvas": { "width": 64, "height": 32, "fps": 10 }, "style": { "size": 12 },
                          "sounds": { "bell": "tick.wav" }, "scenes": scenes });
    folder.write("a.json", project.to_string());
    folder.write("level.wav", wav(2.0, |_| 0.5));
    folder.write("tick.wav", wav(0.01, |_| 0.5));
    folder
}

fn mix(folder: &Folder, flags: &[&str]) -> Vec<f64> {
    folder.ok(&[&["render", "a.json", "-o", "mix.wav"], flags].concat());
    samples_of(&folder.read("mix.wav"))
}

fn sound_events(folder: &Folder, arguments: &[&str]) -> Vec<Value> {
    let info = folder.json(&[&["info", "--json"], arguments].concat());
    let events = info["events"].as_array().unwrap().iter();
    events.filter(|event| event["type"] == "sound").cloned().collect()
}

#[test]
fn sounds_play_at_their_times_also_inside_scenes_and_not_as_guides() {
    let folder = folder_with(json!([
        { "items": [
            { "name": "first", "sound": "level.wav", "start": 0.5, "from": 1.5, "volume": 0.5 },
            { "scene": "inner", "start": { "after": "first", "gap": 0.5 }, "end": 2.5 },
            { "sound": "level.wav", "guide": true },
            { "sound": "level.wav", "hidden": true },
            { "sound": "bell", "start": 3 }] },
        { "name": "inner", "items": [{ "sound": "level.wav", "start": 0.25, "fade_in": 1 }] },
    ]));
    let samples = mix(&folder, &[]);
    assert_eq!(samples.len(), (3.01 * RATE).round() as usize);
    for (time, expected) in [
        (0.49, 0.0),
        (0.5, 0.25),
        (1.01, 0.0),
        (2.25, 0.25),
        (2.51, 0.0),
        (3.005, 0.5),
    ] {
        assert!((samples[(time * RATE) as usize] - expected).abs() < 0.001, "at {time}");
    }
    assert_eq!(onsets(&mix(&folder, &["--start", "2.8", "--duration", "1"])), [20]);
}

#[test]
fn typing_is_heard_on_letters_with_a_gap_and_is_sent_as_events() {
    let reveal = json!({ "cps": 10, "sounds": ["tick.wav", "bell"], "sound_gap": 0.15, "sounds_for": { "!": ["bell"], "x": [] } });
    let folder = folder_with(json!([{ "text": "abc  d!xx<sound src=bell/>", "reveal": reveal, "hold": 0.5 }]));
    assert_eq!(onsets(&mix(&folder, &[])), [0, 20, 50, 60, 90]);
    let events = sound_events(&folder, &["a.json"]);
    assert_eq!((&events[3]["name"], &events[4]["pitch"]), (&json!("bell"), &json!(1.0)));
    assert!(events[0]["pitch"] != events[1]["pitch"]);
    assert!(events != sound_events(&folder, &["a.json", "--seed", "1"]));
    folder.ok(&["bake", "a.json", "-o", "a.ktb"]);
    assert_eq!(sound_events(&folder, &["a.ktb"]), events);

    let as_item =
        json!([{ "items": [{ "text": "Main" }, { "text": "ab", "start": 1, "reveal": { "sounds": ["bell"] } }] }]);
    assert_eq!(onsets(&mix(&folder_with(as_item), &[])), [100, 110]);
}

#[test]
fn a_reveal_is_stretched_to_its_voice() {
    let text = json!({ "text": "abcd", "start": 0.5, "reveal": { "voice": "Line" } });
    let folder = folder_with(json!([{ "items": [text, { "name": "line", "sound": "voice.wav", "start": 1 }] }]));
    folder.write(
        "voice.wav",
        wav(3.0, |time| if (0.5..2.5).contains(&time) { 0.4 } else { 0.002 }),
    );
    let info = folder.json(&["info", "a.json", "--json"]);
    let glyphs = info["events"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|event| event["type"] == "glyph");
    assert_eq!(
        Vec::from_iter(glyphs.map(|event| event["time"].as_f64().unwrap())),
        [1.5, 2.0, 2.5, 3.0]
    );

    let misspelt = folder_with(
        json!([{ "items": [{ "text": "a", "reveal": { "voice": "lime" } }, { "name": "line", "sound": "bell" }] }]),
    );
    misspelt.says(
        &["check", "a.json"],
        1,
        &["items[0].reveal.voice", "did you mean \"line\""],
    );
}

#[test]
fn a_missing_damaged_or_silent_file_is_named_and_the_rest_plays() {
    let items = ["gone.wav", "damaged.mp3", "silent.wav", "bell"].map(|file| json!({ "sound": file }));
    let folder = folder_with(json!([{ "text": "a<sound src=lost.ogg/>", "items": items }]));
    folder
        .write("damaged.mp3", "no sound")
        .write("silent.wav", wav(0.5, |_| 0.0));
    let named = [
        "gone.wav: no such file",
        "damaged.mp3: this cannot be read as sound",
        "silent.wav: this file holds only silence",
        "lost.ogg",
    ];
    folder.says(&["render", "a.json", "-o", "mix.wav"], 0, &named);
    assert_eq!(onsets(&samples_of(&folder.read("mix.wav"))), [0]);
    folder.says(&["check", "a.json", "--strict"], 1, &named);
}

#[test]
fn formats_say_what_they_leave_out_and_no_export_replaces_a_sound() {
    let folder = folder_with(json!([{ "text": "a<sound src=other.wav/>", "items": [{ "sound": "bell" }] }]));
    folder.write("other.wav", wav(0.1, |_| 0.5));
    for name in ["a.gif", "a.html"] {
        folder.says(
            &["render", "a.json", "-o", name],
            0,
            &["carries no sound", "other.wav, tick.wav"],
        );
    }
    folder.says(
        &["bake", "a.json", "-o", "a.ktb"],
        0,
        &["a baked file carries no sound", "out tick.wav"],
    );
    for name in ["tick.wav", "other.wav"] {
        let before = folder.read(name);
        folder.says(&["render", "a.json", "-o", name], 1, &[name]);
        assert!(folder.read(name) == before);
    }
    folder.says(&["render", "--text", "a", "-o", "none.wav"], 0, &["has no sound"]);
}

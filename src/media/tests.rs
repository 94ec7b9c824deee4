//! Reading sound and footage. The files are made here, the packed ones by ffmpeg.

use std::f64::consts::TAU;
use std::path::Path;
use std::process::Command;

use super::*;
use crate::files::Assets;
use crate::runtime::{Interval, ProblemKind};

/// One channel of 16 bits. `sample_at` is given seconds.
pub(crate) fn write_wav(path: &Path, rate: u32, seconds: f64, sample_at: impl Fn(f64) -> f64) {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(path, spec).unwrap();
    for index in 0..(seconds * f64::from(rate)).round() as u32 {
        let sample = sample_at(f64::from(index) / f64::from(rate));
        writer.write_sample((sample * 32767.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
}

/// A note that is struck at each of `times`, and dies away.
pub(crate) fn strikes(times: &[f64], hertz: f64) -> impl Fn(f64) -> f64 {
    move |time| {
        let struck = times.iter().map(|start| time - start).filter(|since| *since >= 0.0);
        struck
            .map(|since| 0.6 * (TAU * hertz * since).sin() * (-since * 25.0).exp())
            .sum()
    }
}

/// Runs ffmpeg in a folder, and returns what it prints.
pub(crate) fn run_ffmpeg(folder: &Path, arguments: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    command.current_dir(folder).args(["-loglevel", "error", "-y"]);
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn source(path: &Path) -> SoundSource {
    SoundSource {
        path: path.to_owned(),
        assets: Assets::default(),
        is_footage: false,
    }
}

fn mixed(clips: Vec<SoundClip>, times: Interval) -> Vec<f32> {
    let mut mixer = Mixer::new(clips, times.start);
    let mut samples = vec![[0.0; 2]; (times.length() * f64::from(SAMPLE_RATE)) as usize];
    samples.chunks_mut(1000).for_each(|some| mixer.fill(some));
    assert_eq!(mixer.take_warnings(), []);
    samples.iter().map(|[left, _]| *left).collect()
}

fn first_sound(samples: &[f32]) -> f64 {
    samples.iter().position(|sample| sample.abs() > 0.1).unwrap() as f64 / f64::from(SAMPLE_RATE)
}

/// `source` is struck at 0.5 s and 3.25 s.
#[track_caller]
fn assert_in_step(source: SoundSource) {
    let clip = SoundClip::whole(source, Interval::new(10.0, 14.0));
    for (start, expected) in [(10.0, 0.5), (10.3, 0.2), (13.0, 0.25)] {
        let found = first_sound(&mixed(vec![clip.clone()], Interval::new(start, start + 0.7)));
        assert!(
            (found - expected).abs() < 0.002,
            "{:?} from {start}: {found}",
            clip.source.path
        );
    }
}

#[test]
fn a_sound_starts_on_its_sample_and_has_its_volume_and_fades() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.wav");
    write_wav(&path, SAMPLE_RATE, 1.0, |time| time / 2.0);
    let whole = SoundClip::whole(source(&path), Interval::new(0.25, 0.75));
    let faded = SoundClip {
        from: 0.5,
        volume: 2.0,
        fade_in: 0.1,
        fade_out: 0.2,
        ..whole.clone()
    };
    let times = [0.249, 0.3, 0.5, 0.65, 0.751];
    for (clips, expected) in [
        (vec![faded], [0.0, 0.275, 0.75, 0.45, 0.0]),
        (vec![whole; 6], [0.0, 0.15, 0.75, 1.0, 0.0]),
    ] {
        let samples = mixed(clips, Interval::new(0.0, 1.0));
        for (time, expected) in times.into_iter().zip(expected) {
            let found = samples[(time * f64::from(SAMPLE_RATE)) as usize];
            assert!((found - expected).abs() < 0.001, "{found} at {time}");
        }
    }
}

#[test]
fn another_rate_or_pitch_keeps_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.wav");
    write_wav(&path, 22_050, 4.0, strikes(&[0.5, 3.25], 1000.0));
    assert_in_step(source(&path));
    let higher = SoundClip {
        pitch: 2.0,
        ..SoundClip::whole(source(&path), Interval::new(0.0, 2.0))
    };
    assert!((first_sound(&mixed(vec![higher], Interval::new(0.0, 0.5))) - 0.25).abs() < 0.001);
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_kind_of_file_has_its_length_and_keeps_time_from_anywhere() {
    let folder = tempfile::tempdir().unwrap();
    write_wav(&folder.path().join("a.wav"), 44_100, 4.0, strikes(&[0.5, 3.25], 1000.0));
    for name in [
        "a.mp3",
        "a.ogg",
        "a.flac",
        "a.m4a",
        "-ac 6 six.wav",
        "-c:a pcm_f32le float.wav",
    ] {
        run_ffmpeg(folder.path(), &format!("-i a.wav {name}"));
        let source = source(&folder.path().join(name.rsplit(' ').next().unwrap()));
        assert!((sound_info(&source).unwrap().length - 4.0).abs() < 0.025, "{name}");
        assert_in_step(source);
    }
    run_ffmpeg(folder.path(), "-f lavfi -i color=s=16x16:d=4 -i a.wav a.mp4");
    assert_in_step(SoundSource {
        is_footage: true,
        ..source(&folder.path().join("a.mp4"))
    });
    // Its loud start makes a guess at its length far too short.
    write_wav(
        &folder.path().join("loud.wav"),
        44_100,
        8.0,
        strikes(&[0.0, 0.1, 0.2, 0.3, 7.5], 1000.0),
    );
    run_ffmpeg(folder.path(), "-i loud.wav -q:a 0 -write_xing 0 bare.mp3");
    let bare = Loudness::of(&source(&folder.path().join("bare.mp3"))).unwrap();
    assert!(bare.peaks[750..760].iter().any(|peak| *peak > 0.3));

    run_ffmpeg(folder.path(), "-i a.wav a.opus");
    let refusal = sound_info(&source(&folder.path().join("a.opus"))).unwrap_err();
    assert!(refusal.message().contains("Opus"), "{refusal}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_damaged_sound_is_refused_or_played_as_far_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    write_wav(&folder.path().join("a.wav"), 8000, 0.3, strikes(&[0.0], 500.0));
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for name in ["b.wav", "a.mp3", "a.ogg", "a.flac", "a.m4a", "a.aac"] {
        run_ffmpeg(folder.path(), &format!("-i a.wav {name}"));
        let whole = std::fs::read(folder.path().join(name)).unwrap();
        for trial in 0..40 {
            let mut bytes = whole[..if trial % 4 == 0 {
                random.usize(..whole.len())
            } else {
                whole.len()
            }]
                .to_vec();
            for _ in 0..bytes.len().min(4) {
                let place = random.usize(..bytes.len());
                bytes[place] = random.u8(..);
            }
            let path = folder.path().join(format!("{trial}{name}"));
            std::fs::write(&path, bytes).unwrap();
            match sound_info(&source(&path)) {
                Ok(_) => assert!(
                    Loudness::of(&source(&path))
                        .unwrap()
                        .peaks
                        .iter()
                        .all(|peak| *peak <= 1.0)
                ),
                Err(error) => refused += usize::from(error.kind() == ProblemKind::Damaged),
            }
        }
    }
    assert!((10..200).contains(&refused), "{refused}");
}

#[test]
fn beats_are_where_notes_are_struck_and_nowhere_else() {
    let folder = tempfile::tempdir().unwrap();
    let beats_of = |name: &str, sound: &dyn Fn(f64) -> f64| {
        write_wav(&folder.path().join(name), SAMPLE_RATE, 3.0, sound);
        find_beats(&source(&folder.path().join(name))).unwrap()
    };
    let drums = [0.25, 1.25, 2.25];
    let bells = [0.753, 1.75, 1.9];
    let chord = |time: f64| 0.05 * ((TAU * 220.0 * time).sin() + (TAU * 277.0 * time).sin()) * (time * 2.0).min(1.0);
    let music = |time: f64| strikes(&drums, 60.0)(time) + 0.4 * strikes(&bells, 3000.0)(time) + chord(time);
    let found = beats_of("music.wav", &music);
    let expected = [0.25, 0.753, 1.25, 1.75, 1.9, 2.25];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(found, expected)| (found - expected).abs() < 0.016),
        "{found:?}"
    );

    let cut_note = |time: f64| {
        if (1.0..2.003).contains(&time) {
            0.5 * (TAU * 440.0 * time).sin()
        } else {
            0.0
        }
    };
    assert_eq!(beats_of("note.wav", &cut_note), [1.0]);
    assert_eq!(beats_of("silence.wav", &|_| 0.0), [0.0; 0]);
}

/// A reader of a clip in which each frame is of one grey, and the number of the frame that it gives for a time.
fn numbered_frames(path: &Path, fps: f64) -> impl FnMut(f64) -> u8 + use<> {
    let request = FrameRequest {
        path: path.to_owned(),
        info: video_info(path).unwrap(),
        size: [32, 16],
        is_cropped: false,
        fps,
        layout: PixelLayout::Yuv420,
    };
    let mut reader = FrameReader::new(request, 2);
    move |time| reader.bytes_at(time).unwrap()[0] - 20
}

const NUMBERED: &str = "-f lavfi -i color=s=32x16:r=30:d=6,format=yuv420p,geq=lum=20+N:cb=128:cr=128";
const LOSSLESS: &str = "-c:v libx264 -qp 0 -g 45 -colorspace bt709";

#[test]
#[ignore = "needs ffmpeg"]
fn each_time_has_its_own_frame_however_it_is_reached() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.mp4", "a.mkv", "-output_ts_offset 7 late.mkv", "a.avi"] {
        run_ffmpeg(folder.path(), &format!("{NUMBERED} {LOSSLESS} {name}"));
        let path = folder.path().join(name.rsplit(' ').next().unwrap());
        let info = video_info(&path).unwrap();
        assert!(
            (info.length - 6.0).abs() < 0.002 && info.fps == 30.0,
            "{name}: {info:?}"
        );
        let mut frame_at = numbered_frames(&path, 30.0);
        for frame in (0..20).chain([19, 18, 2, 170, 179, 89, 90, 91]) {
            assert_eq!(frame_at(f64::from(frame) / 30.0), frame, "{name}");
        }
        assert_eq!(
            [frame_at(3.02), frame_at(6.0), frame_at(50.0)],
            [90, 179, 179],
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_frame_that_stays_long_shows_for_all_of_its_time() {
    let folder = tempfile::tempdir().unwrap();
    let uneven = "-vf select=lt(n\\,10)+eq(n\\,100)+gt(n\\,150) -fps_mode passthrough";
    run_ffmpeg(folder.path(), &format!("{NUMBERED} {uneven} {LOSSLESS} a.mp4"));
    let expected = |frame: u8| match frame {
        10..100 => 9,
        100..=150 => 100,
        _ => frame,
    };
    let mut frame_at = numbered_frames(&folder.path().join("a.mp4"), 10.0);
    for frame in (0..180).step_by(3).chain([60, 120, 3]) {
        assert_eq!(frame_at(f64::from(frame) / 30.0), expected(frame));
    }
}

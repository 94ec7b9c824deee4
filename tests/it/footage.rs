//! Video items and captions over a clip, through the command and a real ffmpeg.

use std::process::Command;

use serde_json::{Value, json};

use crate::program::Folder;
use crate::sound::{onsets, samples_of, wav};

/// Two seconds at 10 frames a second. It is red on the left and blue on the right, and white from 1 s to 1.1 s.
const PICTURES: &str = "-f lavfi -i color=red:s=160x96:r=10:d=2,drawbox=80:0:80:96:blue:fill,\
                        drawbox=c=white:t=fill:enable=eq(n\\,10)";
const CAPTIONS: &str = "1\n00:00:00,500 --> 00:00:01,500\nHHH\n";

fn ffmpeg(folder: &Folder, arguments: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    command.current_dir(folder.path("")).args(["-loglevel", "error", "-y"]);
    let output = command.args(arguments.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Its `clip.mp4` clicks as it flashes.
fn folder_with(items: Value) -> Folder {
    let folder = Folder::new();
    folder.write(
        "click.wav",
        wav(2.0, |time| {
            if (1.0..1.02).contains(&time) {
                (time * 6000.0).sin() * 0.8
            } else {
                0.0
            }
        }),
    );
    ffmpeg(
        &folder,
        &format!("{PICTURES} -i click.wav -pix_fmt yuv420p -crf 5 clip.mp4"),
    );
    let project = json!({ "canvas": { "width": 160, "height": 96, "fps": 10 }, "scenes": [{ "items": items }] });
    folder.write("a.json", project.to_string()).write("a.srt", CAPTIONS);
    folder
}

/// The first letter of the name of the colour at a place in each frame: r, g, b, w, or k for black. A dot is clear.
fn colors_at(frames: &[u8], size: [usize; 2], [x, y]: [usize; 2]) -> String {
    let letter = |frame: &[u8]| match frame[(y * size[0] + x) * 4..][..4] {
        [.., 0] => '.',
        [230..=255, 0..25, 0..25, 255] => 'r',
        [0..25, 230..=255, 0..25, 255] => 'g',
        [0..25, 0..25, 230..=255, 255] => 'b',
        [230..=255, 230..=255, 230..=255, 255] => 'w',
        [0..25, 0..25, 0..25, 255] => 'k',
        _ => '?',
    };
    frames.chunks(size[0] * size[1] * 4).map(letter).collect()
}

fn decoded(folder: &Folder, name: &str) -> Vec<u8> {
    ffmpeg(
        folder,
        &format!("-i {name} -fps_mode passthrough -f rawvideo -pix_fmt rgba -"),
    )
}

fn heard(folder: &Folder, name: &str) -> Vec<u32> {
    ffmpeg(folder, &format!("-i {name} -af aresample=first_pts=0 heard.wav"));
    onsets(&samples_of(&folder.read("heard.wav")))
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_is_an_item_like_any_other() {
    let folder = folder_with(json!([
        { "shape": "rect", "box": [0, 0, 20, 96], "style": { "color": "lime" } },
        { "video": "clip.mp4", "box": [10, 0, 48, 96], "sizing": "cover", "start": 0.2, "from": 0.7, "end": 1.8 },
        { "name": "hole", "shape": "ellipse", "box": [80, 0, 80, 96], "hidden": true },
        { "video": "clip.mp4", "sizing": "stretch", "clip": "hole", "volume": 0 },
        { "video": "clip.mp4", "guide": true }]));
    for renderer in ["fast", "tiny-skia"] {
        let frames = folder.ok(&["render", "a.json", "-o", "-", "--renderer", renderer]);
        assert_eq!(colors_at(&frames, [160, 96], [15, 2]), "ggrrrwrrrrrrrrrrrrgg");
        assert_eq!(colors_at(&frames, [160, 96], [50, 90]), "..bbbwbbbbbbbbbbbb..");
        assert_eq!(colors_at(&frames, [160, 96], [120, 48]), "bbbbbbbbbbwbbbbbbbbb");
        assert_eq!(colors_at(&frames, [160, 96], [158, 2]), ".".repeat(20));
    }
    let on_threads = |count: &str| folder.ok(&["render", "a.json", "-o", "-", "--threads", count]);
    assert!(on_threads("1") == on_threads("5"));
    folder.says(
        &["render", "a.json", "-o", "a.html"],
        0,
        &["no sound or video", "clip.mp4"],
    );
}

#[test]
#[ignore = "needs ffmpeg"]
fn sound_and_picture_agree_in_every_video_format() {
    let folder = folder_with(json!([{ "video": "clip.mp4", "from": 0.3 }]));
    for name in ["a.mp4", "a.mov", "a.webm"] {
        folder.ok(&["render", "a.json", "-o", name]);
        assert_eq!(
            colors_at(&decoded(&folder, name), [160, 96], [9, 9]),
            "rrrrrrrwrrrrrrrrr",
            "{name}"
        );
        assert!(matches!(heard(&folder, name)[..], [69..=71]), "{name}");
    }
    assert_eq!(folder.list("").iter().filter(|name| name.starts_with('.')).count(), 0);
    folder.says(&["render", "a.json", "-o", "clip.mp4"], 1, &["clip.mp4"]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn captions_take_the_size_rate_length_and_sound_of_a_turned_clip() {
    let folder = folder_with(json!([]));
    ffmpeg(&folder, "-i clip.mp4 -c copy turned.mp4");
    // Each ffmpeg has its own flag for this, so the track's matrix is written here: a quarter turn clockwise.
    let mut bytes = folder.read("turned.mp4");
    let matrix = bytes.windows(4).position(|name| name == b"tkhd").unwrap() + 44;
    let turn = [0, 0x1_0000, 0, -0x1_0000, 0].map(i32::to_be_bytes);
    bytes[matrix..matrix + 20].copy_from_slice(turn.as_flattened());
    let name = "-concat:a b|%d.mp4";
    folder.write(name, bytes);
    let flags = ["captions", "--subtitles", "a.srt", &format!("--video={name}"), "-o"];
    folder.ok(&[&flags[..], &["a.mp4"]].concat());
    let frames = decoded(&folder, "a.mp4");
    assert_eq!(colors_at(&frames, [96, 160], [90, 9]), "rrrrrrrrrrwrrrrrrrrr");
    assert_eq!(colors_at(&frames, [96, 160], [9, 150]), "bbbbbbbbbbwbbbbbbbbb");
    assert_eq!(heard(&folder, "a.mp4"), [100]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn what_is_laid_over_a_clip_in_yuv_looks_as_it_does_in_rgb() {
    let plate = json!({ "shape": "rect", "box": [41, 21, 77, 40], "style": { "color": "#20d08080" } });
    let folder = folder_with(json!([{ "video": "clip.mp4" }, plate, { "captions": "a.srt", "style": { "size": 30 } }]));
    folder.ok(&["render", "a.json", "-o", "a.mp4"]);
    let encoded = decoded(&folder, "a.mp4");
    let drawn = folder.ok(&["render", "a.json", "-o", "-"]);
    assert_eq!(encoded.len(), drawn.len());
    let pixel = |frames: &[u8], frame: usize, x: usize| frames[((frame * 96 + 28) * 160 + x) * 4..][..3].to_vec();
    for (frame, x) in [(0, 60), (7, 100), (10, 100)] {
        let pairs = pixel(&encoded, frame, x).into_iter().zip(pixel(&drawn, frame, x));
        assert!(
            pairs.clone().all(|(found, expected)| found.abs_diff(expected) <= 4),
            "{pairs:?}"
        );
    }
    let far_apart = encoded
        .iter()
        .zip(&drawn)
        .filter(|(found, expected)| found.abs_diff(**expected) > 100);
    assert!(far_apart.count() < encoded.len() / 500);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_clip_that_cannot_be_read_is_named_and_the_rest_is_drawn() {
    let videos =
        ["gone.mp4", "a.srt", "cut.mp4", "short.mp4"].map(|file| json!({ "video": file, "box": [0, 0, 40, 24] }));
    let square = json!({ "shape": "rect", "box": [100, 50, 9, 9], "style": { "color": "lime" } });
    let folder = folder_with(json!([&videos[..], &[square]].concat()));
    ffmpeg(
        &folder,
        "-f lavfi -i testsrc=s=160x96:r=10:d=4 -g 1 -movflags +faststart long.mp4",
    );
    let long = folder.read("long.mp4");
    folder
        .write("cut.mp4", &folder.read("clip.mp4")[..600])
        .write("short.mp4", &long[..long.len() / 3]);
    let named = [
        "gone.mp4: no such file",
        "a.srt: this has no pictures",
        "cut.mp4: this cannot be read",
        "short.mp4: its pictures cannot be read past",
    ];
    folder.says(&["render", "a.json", "-o", "a.rgba"], 0, &named);
    assert_eq!(colors_at(&folder.read("a.rgba"), [160, 96], [104, 54]), "g".repeat(40));
    folder.says(
        &["captions", "--subtitles", "a.srt", "--video", "cut.mp4", "-o", "a.mp4"],
        1,
        &["cut.mp4"],
    );

    // On a Mac, Homebrew's would be found.
    if cfg!(target_os = "macos") {
        return;
    }
    let without_ffmpeg = folder
        .command(&["render", "a.json", "-o", "a.png"])
        .env("PATH", "")
        .output()
        .unwrap();
    assert!(without_ffmpeg.status.success());
    assert!(String::from_utf8_lossy(&without_ffmpeg.stderr).contains("not on the PATH"));
}

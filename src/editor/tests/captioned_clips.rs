//! From a clip and its subtitle file to a captioned video.

use egui::{Key, Modifiers};

use super::cues::{WHISPER, held, texts, word_times};
use super::harness::Driver;
use crate::media;
use crate::media::tests::run_ffmpeg;

const SIZE: [u32; 2] = [360, 640];

/// Of the exported frame at `time`, whose clip is black: how many pixels are white, and how far across the coloured
/// ones are on average.
fn letters_and_pill(driver: &Driver, name: &str, time: f64) -> (usize, Option<usize>) {
    let frame = run_ffmpeg(
        driver.folder.path(),
        &format!("-ss {time} -i {name} -frames:v 1 -f rawvideo -pix_fmt rgb24 -"),
    );
    let mut white = 0;
    let mut colored = 0;
    let mut across = 0;
    for (index, pixel) in frame.chunks(3).enumerate() {
        let least = pixel.iter().min().unwrap();
        let most = pixel.iter().max().unwrap();
        white += usize::from(*least > 200);
        if most - least > 80 {
            colored += 1;
            across += index % SIZE[0] as usize;
        }
    }
    (white, (colored > 50).then(|| across / colored))
}

/// The first cue is from 0.2 to 1.4 seconds. It is mended and made a frame later, and the result is `mended.mp4`.
fn caption_a_clip(file: &str, cues: &str, misheard: &str, mended: &str) -> Driver {
    let mut driver = Driver::welcome();
    let sources = "-f lavfi -i color=black:s=360x640:r=10:d=3 -f lavfi -i sine=440:d=3";
    run_ffmpeg(driver.folder.path(), &format!("{sources} -pix_fmt yuv420p clip.mp4"));
    driver.drop_existing("clip.mp4");
    driver.drop_file(file, cues.as_bytes());
    driver.click_through(&[misheard, "Spoken word", "Spoken pill"]);
    driver.fill("Cue line 1", mended);
    driver.press_with(Modifiers::ALT, Key::ArrowRight);
    assert_eq!(texts(&held(&driver))[0], mended);

    driver.ctrl(Key::E);
    driver.click("Custom");
    driver.click_through(&["Format", "MP4 video"]);
    driver.fill("File name", "mended");
    driver.export("Export");
    let info = media::video_info(&driver.path("mended.mp4")).unwrap();
    assert_eq!(info.size, SIZE);
    let sound = run_ffmpeg(driver.folder.path(), "-ss 1 -t 1 -i mended.mp4 -f s8 -ac 1 -");
    assert!(sound.iter().any(|sample| (*sample as i8) > 5), "the clip is heard");
    assert_eq!(letters_and_pill(&driver, "mended.mp4", 0.2), (0, None));
    assert!(
        letters_and_pill(&driver, "mended.mp4", 1.4).0 > 100,
        "the cue is a frame later"
    );
    assert_eq!(driver.read(file), cues, "an export saves nothing");
    driver
}

/// How far the pill goes to the right between the first word and the last.
fn glide(driver: &Driver) -> isize {
    let [first, last] = [0.4, 1.4].map(|time| letters_and_pill(driver, "mended.mp4", time).1.unwrap());
    last as isize - first as isize
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_portrait_clip_is_captioned_from_whispers_json() {
    let driver = caption_a_clip("talk.json", WHISPER, "Hello their world", "Hello there world");
    assert_eq!(word_times(&held(&driver), 0), [[0.3, 0.5], [0.6, 1.2], [1.3, 1.5]]);
    assert!(glide(&driver) > 30);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_portrait_clip_is_captioned_from_a_plain_srt() {
    let cues = "1\n00:00:00,200 --> 00:00:01,400\nHello their world\n";
    let driver = caption_a_clip("talk.srt", cues, "Hello their world", "Hello there world");
    assert!(glide(&driver) > 30);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_portrait_clip_is_captioned_in_arabic() {
    let cues = "1\n00:00:00,200 --> 00:00:01,400\nمرحبا بكن جميعا\n";
    let driver = caption_a_clip("talk.srt", cues, "مرحبا بكن جميعا", "مرحبا بكم جميعا");
    assert!(glide(&driver) < -30);
}

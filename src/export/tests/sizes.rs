//! Small files: what each format keeps, and what a quality or a limit takes away.

use std::io::Cursor;

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;
use image::codecs::webp::WebPDecoder;

use super::*;
use crate::export::{FileSize, Quality};
use crate::runtime::ProblemKind;

const WIDTH: usize = 120;
const FPS: f64 = 20.0;
const FRAME_COUNT: usize = 12;
const ANIMATIONS: [Format; 3] = [Format::Gif, Format::Apng, Format::Webp];

/// One word is typed and stands still, and then another moves.
fn scene(background: &str, style: Value) -> Baked {
    let canvas = json!({ "width": WIDTH, "height": 48, "fps": FPS, "background": background });
    let scene = json!({ "text": "To <wave>go</>", "effects": ["fade_in"], "reveal": { "cps": 15 } });
    bake(&json!({ "canvas": canvas, "style": style, "scenes": [scene] })).baked
}

fn plain(background: &str) -> Baked {
    scene(background, json!({ "size": 30, "padding": 2 }))
}

fn colorful(background: &str) -> Baked {
    let fill = json!({ "stops": ["red", "yellow", "teal"], "angle": 70 });
    scene(
        background,
        json!({ "size": 30, "padding": 2, "fill": fill, "glow": { "radius": 6 } }),
    )
}

fn settings(format: Format, quality: Option<u8>) -> ExportSettings {
    ExportSettings {
        duration: Some(FRAME_COUNT as f64 / FPS),
        quality: quality.map(Quality::new),
        ..settings_for(format)
    }
}

fn file_of(baked: &Baked, settings: &ExportSettings) -> Vec<u8> {
    std::fs::read(&export(baked, settings).path).unwrap()
}

fn frames_in(file: &[u8], format: Format) -> Vec<TestPicture> {
    let frames = match format {
        Format::Gif => return gif_frames(file),
        Format::Apng => PngDecoder::new(Cursor::new(file))
            .unwrap()
            .apng()
            .unwrap()
            .into_frames(),
        _ => WebPDecoder::new(Cursor::new(file)).unwrap().into_frames(),
    };
    frames
        .map(|frame| TestPicture::new(WIDTH, frame.unwrap().buffer()))
        .collect()
}

fn gif_frames(file: &[u8]) -> Vec<TestPicture> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let mut canvas = TestPicture::new(WIDTH, &vec![0; WIDTH * usize::from(decoder.height()) * 4]);
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, width, height] = [frame.left, frame.top, frame.width, frame.height].map(usize::from);
        let places = (0..width * height).map(|at| (top + at / width) * WIDTH + left + at % width);
        for (place, pixel) in places.clone().zip(frame.buffer.as_chunks::<4>().0) {
            if pixel[3] > 0 {
                canvas.pixels[place] = *pixel;
            }
        }
        frames.push(canvas.clone());
        if frame.dispose == gif::DisposalMethod::Background {
            places.for_each(|place| canvas.pixels[place] = [0; 4]);
        }
    }
    frames
}

fn true_frames(baked: &Baked) -> Vec<TestPicture> {
    (0..FRAME_COUNT)
        .map(|index| TestPicture::at(baked, index as f64 / FPS))
        .collect()
}

fn squared_error(found: &[TestPicture], expected: &[TestPicture]) -> u64 {
    assert_eq!(found.len(), expected.len());
    let differences = found
        .iter()
        .zip(expected)
        .flat_map(|(found, expected)| found.differences(expected));
    differences.map(|difference| u64::from(difference).pow(2)).sum()
}

#[test]
fn lossless_animations_hold_every_pixel_in_few_colours_and_in_many() {
    for background in ["none", "#204060", "#20406080"] {
        for baked in [plain(background), colorful(background)] {
            for format in [Format::Apng, Format::Webp] {
                let found = frames_in(&file_of(&baked, &settings(format, None)), format);
                assert!(found == true_frames(&baked), "{format:?} on {background}");
            }
        }
    }
}

#[test]
fn a_webp_stores_a_still_picture_once_for_as_long_as_it_lasts() {
    let canvas = json!({ "width": WIDTH, "height": 48, "fps": FPS });
    let scene = json!({ "text": "To", "reveal": { "cps": 4 }, "style": { "size": 30, "padding": 2 } });
    let baked = bake(&json!({ "canvas": canvas, "scenes": [scene] })).baked;
    let file = file_of(&baked, &settings(Format::Webp, None));
    let frames = WebPDecoder::new(Cursor::new(&file)).unwrap().into_frames();
    let delays: Vec<_> = frames.map(|frame| frame.unwrap().delay().numer_denom_ms()).collect();
    assert_eq!(delays, [(250, 1), (350, 1)]);
    let mut expected = true_frames(&baked);
    expected.dedup();
    assert!(frames_in(&file, Format::Webp) == expected);
}

#[test]
fn a_transparent_gif_shows_just_the_pixels_of_each_frame() {
    let baked = plain("none");
    for quality in [None, Some(100)] {
        let mut expected = true_frames(&baked);
        for pixel in expected.iter_mut().flat_map(|frame| &mut frame.pixels) {
            *pixel = if pixel[3] < 128 { [0; 4] } else { [255; 4] };
        }
        assert!(gif_frames(&file_of(&baked, &settings(Format::Gif, quality))) == expected);
    }
}

#[test]
fn a_lower_quality_is_smaller_and_further_from_the_frames() {
    let baked = colorful("#204060");
    let expected = true_frames(&baked);
    for format in ANIMATIONS {
        let files = [100, 60, 10].map(|quality| file_of(&baked, &settings(format, Some(quality))));
        let sizes = files.each_ref().map(Vec::len);
        let errors = files.map(|file| squared_error(&frames_in(&file, format), &expected));
        assert!(sizes.is_sorted_by(|a, b| a > b), "{format:?}: {sizes:?}");
        assert!(errors.is_sorted_by(|a, b| a < b), "{format:?}: {errors:?}");
        assert!(
            errors[2] < 150 * (FRAME_COUNT * expected[0].pixels.len()) as u64,
            "{format:?}: {errors:?}"
        );
    }
}

#[test]
fn dithering_brings_a_gradient_nearer_and_leaves_flat_colour_flat() {
    let item = json!({ "shape": "rect", "box": [0, 0, 112, 8], "style": { "fill": { "stops": ["navy", "gold"], "angle": 90 } } });
    let canvas = json!({ "width": WIDTH, "height": 16, "background": "#123456" });
    let baked = bake(&json!({ "canvas": canvas, "scenes": [{ "items": [item] }] })).baked;
    let expected = TestPicture::at(&baked, 0.0);
    let [banded, dithered] = [false, true].map(|dithers| {
        let settings = ExportSettings {
            dithers,
            ..settings(Format::Gif, Some(1))
        };
        let found = gif_frames(&file_of(&baked, &settings)).remove(0);
        assert!(found.pixels[9 * WIDTH..] == expected.pixels[9 * WIDTH..]);
        let red_of = |picture: &TestPicture, x: usize| -> i32 {
            (0..32)
                .map(|at| i32::from(picture.pixels[at / 4 * WIDTH + x + at % 4][0]))
                .sum()
        };
        let misses = (0..112)
            .step_by(4)
            .map(|x| (red_of(&found, x) - red_of(&expected, x)).abs());
        misses.sum::<i32>()
    });
    assert!(dithered * 2 < banded, "{dithered} and {banded}");
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let baked = colorful("none");
    for format in ANIMATIONS {
        let [one, three] = [1, 3].map(|threads| ExportSettings {
            threads: Some(threads),
            ..settings(format, Some(70))
        });
        assert!(file_of(&baked, &one) == file_of(&baked, &three), "{format:?}");
    }
}

fn limited(format: Format, bytes: usize) -> ExportSettings {
    ExportSettings {
        most_size: Some(FileSize(bytes as u64)),
        ..settings(format, None)
    }
}

#[test]
fn a_limit_lowers_the_quality_and_then_the_rate_and_says_so() {
    let baked = colorful("#204060");
    for format in ANIMATIONS {
        let whole = file_of(&baked, &settings(format, None));
        let fitting = export(&baked, &limited(format, whole.len()));
        assert!(fitting.warnings.is_empty() && std::fs::read(&fitting.path).unwrap() == whole);

        let fair_size = file_of(&baked, &settings(format, Some(30))).len();
        for (bytes, lowers_rate) in [(whole.len() - 1, false), (fair_size * 2 / 3, true)] {
            let exported = export(&baked, &limited(format, bytes));
            let file = std::fs::read(&exported.path).unwrap();
            let said = exported.warnings[0].message();
            assert!(file.len() <= bytes && file.len() > bytes / 8, "{format:?}: {said}");
            assert_eq!(
                frames_in(&file, format).len() < FRAME_COUNT,
                lowers_rate,
                "{format:?}: {said}"
            );
            assert_eq!(said.contains("frames a second"), lowers_rate, "{said}");
            assert!(
                said.contains("quality") && said.contains(&FileSize(file.len() as u64).to_string()),
                "{said}"
            );
            assert_eq!(exported.folder.path().read_dir().unwrap().count(), 1);
        }
    }
}

#[test]
fn a_limit_that_cannot_be_kept_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old");
    std::fs::write(&path, "old").unwrap();
    for (format, kind) in [
        (Format::Gif, ProblemKind::OverLimit),
        (Format::Png, ProblemKind::OverLimit),
        (Format::Lottie, ProblemKind::OverLimit),
        (Format::Sheet, ProblemKind::BadValue),
    ] {
        let found = run(&plain("black"), &limited(format, 40), &path);
        assert!(
            matches!(&found, Err(ExportFailure::Problem(problem)) if problem.kind() == kind),
            "{found:?}"
        );
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn video_takes_a_quality_and_a_limit() {
    let baked = colorful("#204060");
    for format in [Format::Mov, Format::Webm, Format::Mp4] {
        let sizes = [Some(100), None, Some(1)].map(|quality| file_of(&baked, &settings(format, quality)).len());
        assert!(sizes.is_sorted_by(|a, b| a > b), "{format:?}: {sizes:?}");
        let most = sizes[1].midpoint(sizes[2]);
        assert!(file_of(&baked, &limited(format, most)).len() <= most);
    }
}

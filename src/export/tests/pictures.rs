//! Pictures and video, read back by ImageMagick and ffmpeg.

use super::*;

const SIZE: [usize; 2] = [201, 101];
const TO_RGBA: &str = "-f rawvideo -pix_fmt rgba -";

/// The sample has 11 frames, a twentieth of a second apart.
#[track_caller]
fn assert_frames(found: &[TestPicture], baked: &Baked, tolerance: u8, share: f64) {
    assert_eq!(found.len(), 11);
    for (index, found) in found.iter().enumerate() {
        assert_alike(found, &TestPicture::at(baked, index as f64 / 20.0), tolerance, share);
    }
}

fn grey(picture: &TestPicture) -> TestPicture {
    let pixel = |&[red, green, blue, alpha]: &[u8; 4]| {
        let luma = (0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)) as u8;
        [luma, luma, luma, alpha]
    };
    TestPicture {
        width: picture.width,
        pixels: picture.pixels.iter().map(pixel).collect(),
    }
}

fn delays(path: &Path) -> Vec<u32> {
    let text = String::from_utf8(outside("identify -format %T, @", path)).unwrap();
    text.split_terminator(',').map(|delay| delay.parse().unwrap()).collect()
}

#[test]
#[ignore = "needs ImageMagick and ffmpeg"]
fn lossless_formats_hold_our_frames_exactly() {
    for baked in [sample("none"), sample("#204060")] {
        let still = export(&baked, &settings_for(Format::Png));
        assert!(TestPicture::new(201, &outside("convert @ rgba:-", &still.path)) == TestPicture::at(&baked, 0.5));
        for (format, reader) in [
            (
                Format::Raw,
                format!("ffmpeg -f rawvideo -pix_fmt rgba -s 201x101 -i @/out.rgba {TO_RGBA}"),
            ),
            (Format::Sequence, format!("ffmpeg -i @/out_%04d.png {TO_RGBA}")),
            (
                Format::Apng,
                format!("ffmpeg -i @/out.apng -fps_mode passthrough {TO_RGBA}"),
            ),
        ] {
            let exported = export(&baked, &settings_for(format));
            assert_frames(
                &pictures(&outside(&reader, exported.folder.path()), SIZE),
                &baked,
                0,
                0.0,
            );
        }
    }
}

/// ImageMagick 6 blends every frame, so a WebP with transparency is read back in `sizes`.
#[test]
#[ignore = "needs ImageMagick"]
fn an_opaque_webp_holds_our_frames_exactly() {
    let baked = sample("#204060");
    let webp = export(&baked, &settings_for(Format::Webp));
    let found = pictures(&outside("convert @ -coalesce rgba:-", &webp.path), SIZE);
    assert_frames(&found, &baked, 0, 0.0);
}

#[test]
#[ignore = "needs ImageMagick"]
fn a_sheets_list_finds_its_frames() {
    let baked = sample("none");
    let sheet = export(&baked, &settings_for(Format::Sheet));
    let list: Value = serde_json::from_slice(&std::fs::read(sheet.path.with_extension("json")).unwrap()).unwrap();
    let cut = |entry: &Value| {
        let [x, y, width, height] = ["x", "y", "w", "h"].map(|key| &entry["frame"][key]);
        TestPicture::new(
            201,
            &outside(&format!("convert @ -crop {width}x{height}+{x}+{y} rgba:-"), &sheet.path),
        )
    };
    assert_frames(
        &list["frames"].as_array().unwrap().iter().map(cut).collect::<Vec<_>>(),
        &baked,
        0,
        0.0,
    );
}

#[test]
#[ignore = "needs ImageMagick"]
fn a_gif_is_near_our_frames_and_rests_on_the_last() {
    let baked = sample("#204060");
    let gif = export(&baked, &settings_for(Format::Gif));
    assert_frames(
        &pictures(&outside("convert @ -coalesce rgba:-", &gif.path), SIZE),
        &baked,
        8,
        0.0,
    );
    assert_eq!(delays(&gif.path), [5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 105]);

    let baked = sample("none");
    let found = pictures(
        &outside(
            "convert @ -coalesce rgba:-",
            &export(&baked, &settings_for(Format::Gif)).path,
        ),
        SIZE,
    );
    let mut expected = TestPicture::at(&baked, 0.5);
    for [.., alpha] in &mut expected.pixels {
        *alpha = if *alpha < 128 { 0 } else { 255 };
    }
    assert_alike(&found[10], &expected, 2, 0.0);
}

#[test]
#[ignore = "needs ImageMagick"]
fn a_second_of_gif_lasts_a_second_at_any_rate() {
    for fps in [24.0, 30.0, 50.0, 60.0, 144.0] {
        let settings = ExportSettings {
            duration: Some(1.0),
            fps: Some(fps),
            scale: Some(0.1),
            ..settings_for(Format::Gif)
        };
        let delays = delays(&export(&sample("black"), &settings).path);
        assert!(
            delays.iter().sum::<u32>() == 100 && delays.iter().all(|&delay| delay >= 2),
            "{fps}: {delays:?}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn video_is_tagged_and_keeps_colour_and_alpha() {
    for (format, background, decoder) in [
        (Format::Mov, "none", "prores"),
        (Format::Webm, "none", "libvpx-vp9"),
        (Format::Mp4, "#2060c0", "h264"),
    ] {
        let baked = sample(background);
        let video = export(&baked, &settings_for(format));
        let tags = outside(
            "ffprobe -show_entries stream=color_space,color_transfer,color_primaries,r_frame_rate -of csv=p=0 @",
            &video.path,
        );
        assert_eq!(
            String::from_utf8(tags).unwrap().trim(),
            "bt709,bt709,bt709,20/1",
            "{format:?}"
        );
        // A ProRes frame has its bitstream version in the fourth byte after its mark.
        let bytes = std::fs::read(&video.path).unwrap();
        let is_old_prores = bytes.windows(8).any(|head| head.starts_with(b"icpf") && head[7] == 0);
        assert_eq!(
            video.warnings.len(),
            usize::from(format == Format::Mp4 || is_old_prores),
            "only H.264 is padded to even sides, and only the ProRes of an old ffmpeg may lose its alpha"
        );

        let convert = "-vf scale=flags=accurate_rnd+full_chroma_int,format=rgba,crop=201:101:0:0";
        let found = pictures(
            &outside(&format!("ffmpeg -c:v {decoder} -i @ {convert} {TO_RGBA}"), &video.path),
            SIZE,
        );
        assert_eq!(found.len(), 11);
        for (index, found) in found.iter().enumerate() {
            let expected = TestPicture::at(&baked, index as f64 / 20.0);
            match format {
                Format::Mov => assert_alike(found, &expected, 6, 0.0),
                // Half-resolution chroma blurs the edges between colours, so here only brightness is compared.
                _ => assert_alike(&grey(found), &grey(&expected), 16, 0.005),
            }
        }
        let expected = TestPicture::at(&baked, 0.5);
        let pixels = &expected.pixels;
        let differences = found[10].differences(&expected);
        for color in [pixels[0], [240, 128, 32, 255]] {
            let is_flat =
                |at: usize| (0..7).all(|row| pixels[at + row * 201..][..7].iter().all(|pixel| *pixel == color));
            let mut errors: Vec<u8> = (0..201 * 93)
                .filter(|&at| is_flat(at))
                .map(|at| differences[at + 3 * 202])
                .collect();
            errors.sort_unstable();
            assert!(
                errors[errors.len() * 9 / 10] <= 6,
                "{format:?} {color:?}: {}",
                errors[errors.len() * 9 / 10]
            );
        }
    }
}

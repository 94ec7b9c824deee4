//! Frame ranges, limits, threads and failures.

use std::sync::atomic::Ordering;

use super::*;
use crate::export::{FootageInfo, plan_export};
use crate::render::RendererKind;
use crate::runtime::{Choice, Color};

fn footage(duration: f64, settle: f64, periods: &[f64]) -> FootageInfo {
    FootageInfo {
        size: [64, 32],
        fps: 30.0,
        background: Color::BLACK,
        duration,
        settle,
        periods: periods.to_vec(),
        has_hold: false,
        has_outro: false,
        has_motion_blur: false,
        names: Default::default(),
        follows_files: false,
        ends_on_cut: false,
    }
}

#[test]
fn names_choose_formats_and_the_manual_has_each() {
    for (name, format) in [
        ("a.PNG", Format::Png),
        ("a_%04d.png", Format::Sequence),
        ("100%.png", Format::Png),
        ("a.mov", Format::Mov),
    ] {
        assert_eq!(Format::of_path(Path::new(name)), Ok(format));
    }
    assert!(
        Format::of_path(Path::new("a.giff"))
            .unwrap_err()
            .message()
            .contains("did you mean \"gif\"")
    );
    let manual = include_str!("../../../docs/reference/export.md");
    for format in Format::ALL {
        assert!(manual.contains(&format!("| `{}` |", format.name())), "{format:?}");
        assert!(manual.contains(format.info().summary), "{format:?}");
    }
}

#[test]
fn frames_run_to_the_end_or_for_the_duration() {
    let frames =
        |settings: ExportSettings, duration| plan_export(&settings, &footage(duration, 0.7, &[])).unwrap().frames;
    assert_eq!(
        [0.0, 1.0, 1.01].map(|duration| frames(settings_for(Format::Raw), duration).count),
        [1, 31, 32]
    );
    let part = frames(
        ExportSettings {
            start: Some(0.5),
            duration: Some(0.35),
            fps: Some(24.0),
            ..settings_for(Format::Gif)
        },
        1.0,
    );
    assert_eq!((part.count, part.time(6), part.length()), (8, 0.75, 8.0 / 24.0));
    assert_eq!(frames(settings_for(Format::Png), 1.0).time(0), 0.7);
    assert_eq!(
        [Format::Gif, Format::Mov].map(|format| (frames(settings_for(format), 1.0).length() * 30.0).round()),
        [61.0, 31.0]
    );
}

#[test]
fn a_loop_covers_the_periods_least_common_multiple() {
    let plan = |periods: &[f64]| plan_export(&settings_for(Format::Gif), &footage(2.0, 0.0, periods)).unwrap();
    assert_eq!(
        (plan(&[0.8, 1.2]).frames.count, plan(&[0.8, 1.2]).warnings.len()),
        (72, 0)
    );
    assert_eq!(
        (plan(&[1.7, 2.3]).frames.count, plan(&[1.7, 2.3]).warnings.len()),
        (69, 1)
    );
    let uneven = plan(&[0.71]).frames;
    assert!((uneven.time(1) * uneven.count as f64 - 0.71).abs() < 1e-9);
}

#[test]
fn a_loop_has_no_intro_and_no_outro() {
    let with = |effects: Value| {
        let mut project = project("black");
        project["scenes"][0] = json!({ "text": "ab", "effects": effects, "hold": 0.1 });
        let exported = export(
            &bake(&project).baked,
            &ExportSettings {
                looped: true,
                fps: Some(5.0),
                ..settings_for(Format::Raw)
            },
        );
        pictures(&std::fs::read(exported.path).unwrap(), [201, 101])
    };
    let framed = with(json!(["fade_in", "wave", "fade_out"]));
    let alone = with(json!(["fade_in", "wave"]));
    assert!(framed == alone && framed.len() > 2 && framed[0] != framed[1]);
}

#[test]
fn bad_settings_and_limits_are_refused_by_name() {
    let base = settings_for(Format::Gif);
    for (settings, cause) in [
        (
            ExportSettings {
                scale: Some(1000.0),
                ..base.clone()
            },
            "16,384",
        ),
        (
            ExportSettings {
                duration: Some(1e300),
                ..base.clone()
            },
            "1,000,000 frames",
        ),
        (
            ExportSettings {
                duration: Some(-1.0),
                ..base.clone()
            },
            "holds no frame",
        ),
        (
            ExportSettings {
                fps: Some(0.0),
                ..base.clone()
            },
            "frame rate",
        ),
        (
            ExportSettings {
                start: Some(f64::NAN),
                ..base.clone()
            },
            "start",
        ),
        (
            ExportSettings {
                size: Some([0, 9]),
                ..base.clone()
            },
            "size",
        ),
    ] {
        assert!(
            plan_export(&settings, &footage(1.0, 1.0, &[]))
                .unwrap_err()
                .message()
                .contains(cause),
            "{cause}"
        );
    }
}

#[test]
fn the_chosen_renderer_draws_the_frames() {
    let baked = sample("none");
    for &renderer in RendererKind::ALL {
        let exported = export(
            &baked,
            &ExportSettings {
                renderer,
                time: Some(0.1),
                ..settings_for(Format::Raw)
            },
        );
        let expected = TestPicture::fitted(renderer, &baked, &baked.frame_at(0.1), [201, 101]);
        assert!(
            TestPicture::new(201, &std::fs::read(exported.path).unwrap()) == expected,
            "{renderer:?}"
        );
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let baked = sample("#204060");
    for format in [Format::Raw, Format::Gif, Format::Apng, Format::Webp, Format::Sheet] {
        let bytes = |threads| {
            std::fs::read(
                &export(
                    &baked,
                    &ExportSettings {
                        threads: Some(threads),
                        ..settings_for(format)
                    },
                )
                .path,
            )
            .unwrap()
        };
        assert!(bytes(1) == bytes(3), "{format:?}");
    }
}

fn cancel_leaves_the_old_file(formats: &[Format]) {
    for &format in formats {
        let folder = tempfile::tempdir().unwrap();
        let cancel = &AtomicBool::new(false);
        let path = folder.path().join("old");
        std::fs::write(&path, "old").unwrap();
        let footage = &sample("none");
        let progress = &|_, _| cancel.store(true, Ordering::Relaxed);
        let job = ExportJob {
            footage,
            settings: &settings_for(format),
            output: Output::File(&path),
            inputs: &[],
            progress,
            cancel,
        };
        assert_eq!(job.run(), Err(ExportFailure::Cancelled), "{format:?}");
        assert_eq!(
            (std::fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
            (b"old".to_vec(), 1)
        );
    }
}

#[test]
fn a_cancelled_animation_leaves_the_old_file() {
    cancel_leaves_the_old_file(&[
        Format::Gif,
        Format::Apng,
        Format::Webp,
        Format::Sheet,
        Format::Lottie,
        Format::Raw,
    ]);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_cancelled_video_leaves_the_old_file() {
    cancel_leaves_the_old_file(&[Format::Mov, Format::Webm, Format::Mp4]);
}

#[test]
fn a_sheets_list_never_replaces_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = &[folder.path().join("a.json")];
    let path = folder.path().join("a.png");
    std::fs::write(&inputs[0], "project").unwrap();
    let footage = &sample("none");
    let settings = &settings_for(Format::Sheet);
    let cancel = &AtomicBool::new(false);
    let job = ExportJob {
        footage,
        settings,
        output: Output::File(&path),
        inputs,
        progress: &|_, _| (),
        cancel,
    };
    assert!(matches!(job.run(), Err(ExportFailure::Problem(problem)) if problem.message().contains("its own inputs")));
    assert_eq!(std::fs::read(&inputs[0]).unwrap(), b"project");
}

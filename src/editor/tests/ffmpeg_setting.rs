//! The setting that names ffmpeg. It holds for the whole process, so no test here sets one that does not work.

use std::fs;

use super::harness::{Driver, SMALL};
use crate::media::ffmpeg::Program;

fn choose(driver: &mut Driver, file: &str) {
    driver.click_through(&["File", "Locate ffmpeg…", "Choose a file…"]);
    driver.give_path(file);
}

#[test]
fn a_file_that_is_no_ffmpeg_is_refused() {
    let mut driver = Driver::open(SMALL);
    fs::write(driver.path("notes.txt"), "words").unwrap();
    fs::create_dir(driver.path("bin")).unwrap();
    for (name, cause) in [
        ("notes.txt", "cannot be run"),
        ("bin", "is a folder"),
        ("gone", "No such file"),
    ] {
        choose(&mut driver, name);
        assert!(driver.shows(&format!("{name} cannot be used as ffmpeg")));
        assert!(driver.shows(cause), "{cause}");
        driver.click("OK");
    }
    assert_eq!(driver.studio().settings.ffmpeg, None);
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_is_kept_until_it_is_forgotten_and_ffprobe_is_refused() {
    let mut driver = Driver::open(SMALL);
    let ffmpeg = Program::Ffmpeg.find().unwrap();
    choose(&mut driver, ffmpeg.to_str().unwrap());
    assert!(driver.shows("is ready"));
    driver.click("OK");

    choose(&mut driver, Program::Ffprobe.find().unwrap().to_str().unwrap());
    assert!(driver.shows("does not say that it is ffmpeg"));
    driver.click("OK");
    assert_eq!(driver.studio().settings.ffmpeg, Some(ffmpeg));

    driver.click_through(&["File", "Locate ffmpeg…", "Forget my choice"]);
    assert!(driver.shows("that Kinetype found"));
    assert_eq!(driver.studio().settings.ffmpeg, None);
}

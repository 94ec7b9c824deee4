//! The real editor in a real window, driven by xdotool on a display of its own.

#![cfg(all(target_os = "linux", feature = "editor", feature = "cli"))]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::Running;

const FILE: &str = "drop.kinetype.json";
const PROJECT: &str = r##"{
  "canvas": { "width": 320, "height": 120, "background": "#000000" },
  "blueprints": { "drop": { "animations": [{ "name": "fall", "channels": {
    "translation.y": [{ "t": 0, "v": -30 }, { "t": 0.8, "v": 0 }] } }] } },
  "scenes": [{ "text": "Hello", "effects": ["drop"] }]
}"##;

/// Places in the usual layout at 1280 x 720. xdotool cannot find a widget by its label.
const ANIMATION_ROW: [i32; 2] = [80, 194];
const TEXT_FIELD: [i32; 2] = [700, 430];
const RULER: [i32; 2] = [800, 531];
const FIRST_KEY: [i32; 2] = [534, 551];
/// Parts of the screen, as ImageMagick writes them.
const WHOLE_SCREEN: &str = "1280x720+0+0";
const VIEWPORT: &str = "600x200+300+110";

struct VirtualDesktop {
    folder: TempDir,
    display: String,
    _server: Running,
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(
            started.elapsed() < Duration::from_secs(60),
            "gave up waiting for {what}"
        );
        sleep(Duration::from_millis(100));
    }
}

impl VirtualDesktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(server.spawn().expect("Xvfb is installed"));
        // It picks a free display, and prints the number.
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let desktop = Self {
            folder: tempfile::tempdir().unwrap(),
            display: format!(":{}", number.trim()),
            _server: server,
        };
        fs::write(desktop.path(FILE), PROJECT).unwrap();
        desktop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.path("data"));
        command.env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn output(&self, program: &str, arguments: &str) -> Vec<u8> {
        self.command(program)
            .args(arguments.split(' '))
            .output()
            .unwrap_or_else(|_| panic!("{program} is installed"))
            .stdout
    }

    fn xdotool(&self, script: &str) -> String {
        String::from_utf8(self.output("xdotool", script))
            .unwrap()
            .trim()
            .to_owned()
    }

    fn start(&self, arguments: &[&str]) -> Running {
        self.start_by(self.command(env!("CARGO_BIN_EXE_kinetype")).args(arguments))
    }

    fn start_by(&self, command: &mut Command) -> Running {
        let editor = Running(command.spawn().unwrap());
        let window = eventually("the window", || {
            self.xdotool("search --onlyvisible --name Kinetype").parse::<u64>().ok()
        });
        self.xdotool(&format!(
            "windowmove {window} 0 0 windowsize --sync {window} 1280 720 windowfocus --sync {window}"
        ));
        self.at_rest(WHOLE_SCREEN);
        editor
    }

    /// A part of the screen, once it has stopped changing.
    fn at_rest(&self, part: &str) -> Vec<u8> {
        let mut last = Vec::new();
        eventually("the window to rest", || {
            sleep(Duration::from_millis(400));
            let now = self.output("import", &format!("-silent -window root -crop {part} -depth 8 rgb:-"));
            let is_drawn = now.iter().any(|byte| *byte > 0);
            if is_drawn && now == last {
                return Some(now);
            }
            last = now;
            None
        })
    }

    /// Does something, and waits for the viewport to show it.
    fn wait_for_viewport_after(&self, what: &str, action: impl FnOnce()) {
        let before = self.at_rest(VIEWPORT);
        action();
        eventually(what, || (self.at_rest(VIEWPORT) != before).then_some(()));
    }

    fn click(&self, [x, y]: [i32; 2]) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.3 click 1 sleep 0.3"));
    }

    fn drag_right(&self, [x, y]: [i32; 2], distance: i32) {
        self.xdotool(&format!("mousemove {x} {y} sleep 0.4 mousedown 1 sleep 0.4"));
        for moved in [distance * 2 / 5, distance] {
            self.xdotool(&format!("mousemove {} {y} sleep 0.4", x + moved));
        }
        self.xdotool("mouseup 1");
    }

    /// Presses each of some keys, which spaces part.
    fn press(&self, keys: &str) {
        for key in keys.split(' ') {
            self.xdotool(&format!("key {key} sleep 0.4"));
        }
    }

    fn wait_for_title(&self, title: &str) {
        eventually(title, || {
            (self.xdotool("search --onlyvisible --name Kinetype getwindowname") == title).then_some(())
        });
    }

    fn save_and_read(&self) -> Value {
        self.wait_for_title("drop.kinetype.json* - Kinetype");
        self.press("ctrl+s");
        self.wait_for_title("drop.kinetype.json - Kinetype");
        serde_json::from_slice(&fs::read(self.path(FILE)).unwrap()).unwrap()
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_project_is_scrubbed_keyed_reloaded_and_exported() {
    let desktop = VirtualDesktop::new();
    // Choices are remembered, so this is how a user who last exported a baked file finds the dialog.
    fs::create_dir_all(desktop.path("data/kinetype")).unwrap();
    fs::write(
        desktop.path("data/kinetype/app.ron"),
        r#"{ "settings": "(export: (kind: Baked))" }"#,
    )
    .unwrap();
    let _editor = desktop.start(&[FILE]);
    desktop.click(ANIMATION_ROW);
    desktop.wait_for_viewport_after("the scrub", || desktop.click(RULER));
    desktop.wait_for_viewport_after("the key's drag", || desktop.drag_right(FIRST_KEY, 200));
    let mut project = desktop.save_and_read();
    let time = project["blueprints"]["drop"]["animations"][0]["channels"]["translation.y"][0]["t"]
        .as_f64()
        .unwrap();
    assert!(time > 0.2 && time < 0.4, "{time}");

    project["scenes"][0]["text"] = "Again".into();
    desktop.wait_for_viewport_after("the reload", || {
        fs::write(desktop.path("new"), project.to_string()).unwrap();
        fs::rename(desktop.path("new"), desktop.path(FILE)).unwrap();
    });
    desktop.press("ctrl+e Return");
    eventually("the export", || desktop.path("drop.ktb").exists().then_some(()));
    let frame = |file: &str| {
        desktop.output(
            env!("CARGO_BIN_EXE_kinetype"),
            &format!("render {file} --time 0.5 -o -"),
        )
    };
    let exported = frame("drop.ktb");
    assert!(exported.chunks(4).any(|pixel| pixel[0] > 200), "the text shows");
    assert!(exported == frame(FILE), "the export draws what the project does");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn an_edit_outlives_a_kill() {
    let desktop = VirtualDesktop::new();
    let editor = desktop.start(&[FILE]);
    desktop.click(TEXT_FIELD);
    desktop.xdotool("type There");
    let copies = || {
        fs::read_dir(desktop.path("data/kinetype/recovery"))
            .unwrap()
            .flatten()
            .map(|entry| entry.path())
    };
    let is_whole = |copy: PathBuf| {
        copy.extension().is_some_and(|ending| ending == "json")
            && fs::read_to_string(copy).is_ok_and(|text| text.contains("HelloThere"))
    };
    eventually("the recovery copy", || copies().any(is_whole).then_some(()));
    drop(editor);
    assert_eq!(fs::read_to_string(desktop.path(FILE)).unwrap(), PROJECT);

    let _editor = desktop.start(&[FILE]);
    desktop.press("Return");
    assert_eq!(desktop.save_and_read()["scenes"][0]["text"], "HelloThere");
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and ffmpeg"]
fn a_chosen_ffmpeg_exports_in_the_next_run_with_none_on_the_path() {
    let desktop = VirtualDesktop::new();
    let path = std::env::var_os("PATH").unwrap();
    let mut files = std::env::split_paths(&path).map(|folder| folder.join("ffmpeg"));
    let ffmpeg = files.find(|file| file.exists()).expect("ffmpeg is installed");
    std::os::unix::fs::symlink(ffmpeg, desktop.path("encoder")).unwrap();
    let settings = desktop.path("data/kinetype/app.ron");
    fs::create_dir_all(settings.parent().unwrap()).unwrap();
    fs::write(&settings, r#"{ "settings": "(export: (kind: Picture(mp4)))" }"#).unwrap();
    let mut bare = desktop.command(env!("CARGO_BIN_EXE_kinetype"));
    // With no session bus, the editor asks for a typed path.
    for variable in ["KINETYPE_FFMPEG", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR"] {
        bare.env_remove(variable);
    }
    bare.env("PATH", "").arg(FILE);

    let mut editor = desktop.start_by(&mut bare);
    desktop.press("ctrl+k");
    for (words, keys) in [("ffmpeg", "Return Return"), ("encoder", "Return Return ctrl+q")] {
        desktop.at_rest(WHOLE_SCREEN);
        desktop.xdotool(&format!("type {words}"));
        for key in keys.split(' ') {
            desktop.at_rest(WHOLE_SCREEN);
            desktop.press(key);
        }
    }
    eventually("the editor to quit", || editor.0.try_wait().unwrap());
    assert!(fs::read_to_string(&settings).unwrap().contains("encoder"));

    let _editor = desktop.start_by(&mut bare);
    desktop.press("ctrl+e Return");
    eventually("the export", || desktop.path("drop.mp4").exists().then_some(()));
}

#[test]
fn with_no_display_the_editor_says_so_and_points_to_help() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kinetype"));
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .env("XDG_DATA_HOME", folder.path());
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains("no display") && said.contains("--help"), "{said}");
}

//! The command's dealings with ffmpeg, played here mostly by shell scripts.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::program::Folder;

/// Renders over the folder's `out/old.mov`, with `script` as the only ffmpeg.
fn render_with(script: Option<&str>, folder: &Folder) -> Command {
    fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/old.mov", "old");
    if let Some(script) = script {
        folder.write("ffmpeg", format!("#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n"));
        fs::set_permissions(folder.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = folder.command(&["render", "--text", "Hi", "-o", "out/old.mov"]);
    command.args(["--size", "320x180", "--duration", "0.2"]);
    command.env("PATH", folder.path(""));
    command
}

fn assert_only_the_old_file(folder: &Folder) {
    assert_eq!(folder.read("out/old.mov"), b"old");
    assert_eq!(folder.list("out"), ["old.mov"]);
}

#[test]
fn a_missing_or_failing_ffmpeg_is_explained_and_leaves_the_old_file() {
    let writes_half = "cat >/dev/null; for last; do :; done; echo half >\"${last#file:}\"; exit 3";
    let cases = [
        // On a Mac, Homebrew's would be found.
        #[cfg(not(target_os = "macos"))]
        (None, "not on the PATH"),
        (Some("echo Unknown encoder >&2; exit 1"), "Unknown encoder"),
        (Some(writes_half), "exit status: 3"),
        (Some("exit 0"), "stopped early"),
        (Some("cat >/dev/null"), "wrote nothing"),
        (Some(&writes_half.replace("exit 3", "exit 0")), "unfinished"),
    ];
    for (script, expected) in cases {
        let folder = Folder::new();
        let output = render_with(script, &folder).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains("ffmpeg") && message.contains(expected), "{message}");
        assert_only_the_old_file(&folder);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_ends_ffmpeg_too_and_leaves_the_old_file() {
    use crate::program::{Running, interrupt, wait_until};

    let folder = Folder::new();
    // It sleeps for longer than the test waits, so only the interrupt can end it in time.
    let mut render = render_with(Some("echo $$ >new; mv new id; exec sleep 200"), &folder);
    let mut running = Running(render.stderr(std::process::Stdio::null()).spawn().unwrap());
    wait_until("ffmpeg to start", || folder.path("id").exists());
    let id = String::from_utf8(folder.read("id")).unwrap();
    interrupt(&running.0);
    // A process that has ended has no command line, whether or not it has been reaped.
    let command_line = format!("/proc/{}/cmdline", id.trim());
    wait_until("ffmpeg to end", || {
        fs::read(&command_line).unwrap_or_default().is_empty()
    });
    assert!(!running.0.wait().unwrap().success());
    assert_only_the_old_file(&folder);
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_write_that_fails_at_any_point_leaves_the_old_video() {
    for name in ["a.mp4", "a.webm", "a.mov"] {
        let folder = Folder::new();
        let arguments = [
            "render",
            "--text",
            "<wave>Hello</>",
            "--size",
            "320x180",
            "--duration",
            "0.5",
            "-o",
            name,
        ];
        folder.ok(&arguments);
        let good = folder.read(name);
        // In blocks of 512 bytes.
        let last_block = (good.len() - 1) / 512;
        for limit in [1, last_block / 2, last_block] {
            let script = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" \"$@\"");
            let mut limited = Command::new("sh");
            limited
                .args(["-c", &script, env!("CARGO_BIN_EXE_kinetype")])
                .args(arguments);
            let output = limited.current_dir(folder.path("")).output().unwrap();
            assert_eq!(output.status.code(), Some(1), "{name} in {limit} blocks");
            assert!(folder.read(name) == good);
            assert_eq!(folder.list(""), [name]);
        }
    }
}

/// The part of a script that writes the smallest whole QuickTime file, with one ProRes frame's head.
fn writes_movie(prores_version: u8) -> String {
    let boxes = format!(r"\0\0\0\24mdat\0\0\0\14icpf\0\0\0\{prores_version}\0\0\0\10moov");
    format!("cat >/dev/null; for last; do :; done; printf '{boxes}' >\"${{last#file:}}\"")
}

#[test]
fn prores_of_bitstream_version_0_is_warned_of_where_it_has_alpha() {
    for (version, background, warns) in [(0, "none", true), (1, "none", false), (0, "black", false)] {
        let folder = Folder::new();
        let mut render = render_with(Some(&writes_movie(version)), &folder);
        let output = render.args(["--background", background]).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{said}");
        assert_eq!(said.contains("ffmpeg 7"), warns, "{said}");
    }
}

#[test]
fn the_variable_names_ffmpeg_ahead_of_the_path() {
    let folder = Folder::new();
    let mut render = render_with(Some(&writes_movie(1)), &folder);
    let output = render.env("KINETYPE_FFMPEG", "my tools/gone").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains("KINETYPE_FFMPEG names my tools/gone"), "{said}");
    assert_only_the_old_file(&folder);

    fs::rename(folder.path("ffmpeg"), folder.path("encoder")).unwrap();
    let output = render.env("KINETYPE_FFMPEG", "encoder").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(folder.read("out/old.mov").ends_with(b"moov"));
}

#[test]
fn without_libx264_the_first_other_h264_encoder_that_works_is_used() {
    let cases = [
        ("h264_qsv h264_nvenc", Some("made by h264_qsv")),
        ("h264_nvenc", None),
        // Its failure is then no cause to try another.
        ("libx264 h264_qsv", None),
    ];
    for (listed, warning) in cases {
        let script = format!(
            "case \"$*\" in *-encoders*) echo {listed};; *'-c:v h264_qsv -b:v'*) {};; *) exit 1;; esac",
            writes_movie(0)
        );
        let folder = Folder::new();
        let output = render_with(Some(&script), &folder)
            .args(["--format", "mp4"])
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.success(), warning.is_some(), "{said}");
        match warning {
            Some(words) => assert!(said.contains(words), "{said}"),
            None => assert_only_the_old_file(&folder),
        }
    }
}

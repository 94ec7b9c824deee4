//! What is particular to Windows: its shell, its names, its open files, and what is built into the program.

use std::fs;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use kinetype::Baked;
use serde_json::json;
use windows_sys::Win32::System::Console::{
    AttachConsole, CTRL_C_EVENT, FreeConsole, GenerateConsoleCtrlEvent, SetConsoleCtrlHandler,
};

use crate::program::{Folder, Running, in_repository, wait_until};

const PROGRAM: &str = env!("CARGO_BIN_EXE_kinetype");
const CONSOLE_SUBSYSTEM: u8 = 3;

/// Whether Windows takes a program for one with a console or one with only windows.
fn subsystem_of(program: &str) -> u8 {
    const HEADER_POINTER: usize = 0x3c;
    const SUBSYSTEM_IN_HEADER: usize = 0x5c;
    let bytes = fs::read(program).unwrap();
    let header = u32::from_le_bytes(bytes[HEADER_POINTER..][..4].try_into().unwrap());
    bytes[header as usize + SUBSYSTEM_IN_HEADER]
}

#[test]
fn the_command_is_a_console_program_and_the_editor_is_not() {
    assert_eq!(subsystem_of(PROGRAM), CONSOLE_SUBSYSTEM);
    #[cfg(feature = "windows-editor")]
    {
        const WINDOWS_SUBSYSTEM: u8 = 2;
        assert_eq!(subsystem_of(env!("CARGO_BIN_EXE_kinetype-editor")), WINDOWS_SUBSYSTEM);
    }
}

#[test]
fn the_program_holds_its_icon_manifest_and_version() {
    let program = fs::read(PROGRAM).unwrap();
    // The resources come after the code, so a search from the end is far shorter.
    let holds = |part: &[u8]| program.windows(part.len()).rev().any(|window| window == part);
    let icon = fs::read(in_repository("assets/windows/kinetype.ico")).unwrap();
    assert!(holds(&icon[icon.len() - 256..]));
    assert!(holds(b">detached</consoleAllocationPolicy>"));
    let version = concat!("ProductVersion\0", env!("CARGO_PKG_VERSION"), "\0");
    let wide: Vec<u8> = version.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(holds(&wide));
}

#[test]
fn cmd_redirects_pipes_waits_and_sees_the_exit_code() {
    let folder = Folder::new();
    let script = [
        r#"@"%KINETYPE%" --version > version.txt"#,
        r#"@echo Piped| "%KINETYPE%" bake --text-file - -o piped.ktb"#,
        "@copy /b piped.ktb waited.ktb",
        r#"@"%KINETYPE%" check gone.json 2> errors.txt"#,
        "@exit %errorlevel%",
    ];
    folder.write("run.bat", script.join("\r\n"));
    let mut cmd = Command::new("cmd");
    cmd.raw_arg("/c run.bat").env("KINETYPE", PROGRAM);
    let output = cmd.current_dir(folder.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    assert!(folder.read("version.txt").starts_with(b"kinetype "));
    assert_eq!(Baked::load(folder.path("waited.ktb")).unwrap().plain_text(), "Piped");
    assert!(String::from_utf8_lossy(&folder.read("errors.txt")).contains("no such file"));
}

#[test]
fn paths_may_have_spaces_any_letters_either_slash_and_any_length() {
    let folder = Folder::new();
    let deep = ["mon été 夏"; 30].join("\\");
    fs::create_dir_all(folder.path(&format!("{deep}\\art"))).unwrap();
    let picture = folder.path(&format!("{deep}\\art\\a.png"));
    fs::copy(in_repository("assets/icon.png"), &picture).unwrap();
    let images = json!({ "a": "art/a.png", "b": "art\\a.png", "c": picture });
    let project = json!({ "images": images, "scenes": [{ "text": "<img src=a><img src=b><img src=c>" }] });
    let [file, output] = ["a.json", "a.ktb"].map(|name| format!("{deep}\\{name}"));
    folder.write(&file, project.to_string());
    folder.ok(&["check", "--strict", &file]);
    folder.ok(&["bake", &file, "-o", &output]);
    assert_eq!(Baked::load(folder.path(&output)).unwrap().glyph_count(), 3);
}

#[test]
fn an_output_that_another_program_holds_is_kept_and_explained() {
    const SHARE_ONLY_READING: u32 = 1;
    let folder = Folder::new();
    folder.write("a.ktb", "old");
    let mut options = fs::File::options();
    options.read(true).share_mode(SHARE_ONLY_READING);
    let _held = options.open(folder.path("a.ktb")).unwrap();
    folder.says(
        &["bake", "--text", "a", "-o", "a.ktb"],
        1,
        &["a.ktb", "close any program"],
    );
    assert_eq!(folder.read("a.ktb"), b"old");
    assert_eq!(folder.list(""), ["a.ktb"]);
}

#[test]
fn a_missing_ffmpeg_is_explained_for_windows() {
    let folder = Folder::new();
    let mut render = folder.command(&["render", "--text", "a", "-o", "a.mp4"]);
    let output = render.env("PATH", folder.path("")).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(said.contains("winget install"), "{said}");
    assert!(folder.list("").is_empty());
}

/// Joins a process's console for good, and presses Ctrl+C there.
fn press_ctrl_c_for(process: u32) {
    // SAFETY: none of these calls takes a pointer.
    unsafe {
        FreeConsole();
        assert_ne!(AttachConsole(process), 0);
        assert_ne!(SetConsoleCtrlHandler(None, 1), 0);
        assert_ne!(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0), 0);
    }
}

/// Ctrl+C reaches every process of a console. So the command gets one of its own, and a second run of this test presses it.
#[test]
fn ctrl_c_ends_quietly_and_leaves_nothing() {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const TARGET: &str = "KINETYPE_TEST_INTERRUPT";
    if let Ok(process) = std::env::var(TARGET) {
        press_ctrl_c_for(process.parse().unwrap());
        return;
    }
    let folder = Folder::new();
    let mut render = folder.command(&["render", "--text", "<wave>Hello</>", "--duration", "9000"]);
    render.args(["--size", "320x180", "-o", "a.apng"]);
    render.creation_flags(CREATE_NO_WINDOW).stderr(Stdio::piped());
    let mut running = Running(render.spawn().unwrap());
    wait_until("the write to begin", || !folder.list("").is_empty());

    let mut presser = Command::new(std::env::current_exe().unwrap());
    presser.arg("ctrl_c_ends_quietly_and_leaves_nothing");
    let pressed = presser.env(TARGET, running.0.id().to_string()).output().unwrap();
    assert!(pressed.status.success(), "{pressed:?}");
    wait_until("the command to end", || running.0.try_wait().unwrap().is_some());
    assert_eq!(running.0.wait().unwrap().code(), Some(130));
    assert_eq!(std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap(), "");
    assert!(folder.list("").is_empty());
}

//! Opening the window.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::app::Editor;
use super::{desktop, speakers};
use crate::editor::state::wording::sentence;
use crate::editor::state::{Host, OpenedFiles};
use crate::runtime::{Problem, ProblemKind};

const APP_ID: &str = "kinetype";

/// Opens the editor on `file`, or on the welcome view, and returns when its window is closed.
pub(crate) fn run(file: Option<PathBuf>) -> Result<(), Problem> {
    desktop::close_own_console();
    let result = open_window(file);
    if let Err(problem) = &result
        && !desktop::shows_printed_errors()
    {
        show_in_box(problem);
    }
    result
}

fn show_in_box(problem: &Problem) {
    let text = match problem.file() {
        Some(_) => problem.to_string(),
        None => sentence(problem.message()),
    };
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Kinetype cannot start")
        .set_description(text)
        .show();
}

fn open_window(file: Option<PathBuf>) -> Result<(), Problem> {
    let opened_files = OpenedFiles::default();
    if let Some(file) = file {
        crate::files::open(&file)?;
        opened_files.add(file);
    }
    #[cfg(target_os = "macos")]
    let _listener = desktop::FinderListener::start(opened_files.clone());
    let host = Host {
        recovery_folder: eframe::storage_dir(APP_ID).map(|folder| folder.join("recovery")),
        gallery_folder: eframe::storage_dir(APP_ID).map(|folder| folder.join("gallery")),
        start_folder: start_folder(),
        native_dialogs: system_has_file_dialog(),
        show_file: |path| opener::reveal(path).map_err(|error| error.to_string()),
        open_speaker: Arc::new(speakers::open),
        bake_timeout: Duration::from_millis(6),
        check_timeout: Duration::ZERO,
        is_lockstep: false,
    };
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png")).unwrap_or_default();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title("Kinetype")
        .with_inner_size([1440.0, 860.0])
        .with_min_inner_size([900.0, 560.0])
        .with_icon(icon);
    let options = eframe::NativeOptions {
        viewport,
        event_loop_builder: Some(Box::new(leave_out_system_menu)),
        ..Default::default()
    };
    let create: eframe::AppCreator<'_> = Box::new(|creation| Ok(Box::new(Editor::new(creation, host, opened_files))));
    eframe::run_native(APP_ID, options, create).map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) | eframe::Error::Winit(_) => "there is no display".to_owned(),
            eframe::Error::Glutin(_) | eframe::Error::NoGlutinConfigs(..) | eframe::Error::OpenGL(_) => {
                format!("it needs OpenGL 2 or later ({error}); install the graphics card's driver")
            }
            other => other.to_string(),
        };
        Problem::error(ProblemKind::OutsideProgram, format!("the editor cannot open: {cause}"))
    })
}

/// Where an unsaved project's files go. The Finder and Explorer start a program in a folder that is no place for them.
fn start_folder() -> PathBuf {
    let is_from_desktop = cfg!(any(windows, target_os = "macos")) && !desktop::shows_printed_errors();
    match std::env::home_dir() {
        Some(home) if is_from_desktop => home,
        _ => std::env::current_dir().unwrap_or_default(),
    }
}

/// The Quit of that menu ends the program with no question. With no menu, Cmd+Q reaches the editor as any key does.
#[cfg(target_os = "macos")]
fn leave_out_system_menu<Event>(builder: &mut eframe::EventLoopBuilder<Event>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    builder.with_default_menu(false);
}

#[cfg(not(target_os = "macos"))]
fn leave_out_system_menu<Event>(_: &mut eframe::EventLoopBuilder<Event>) {}

/// False where there is plainly none: on Linux and its kin, with neither a session bus for a portal nor zenity.
fn system_has_file_dialog() -> bool {
    let holds = |variable: &str, name: &str| {
        std::env::var_os(variable)
            .is_some_and(|folders| std::env::split_paths(&folders).any(|folder| folder.join(name).exists()))
    };
    let has_bus = std::env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some() || holds("XDG_RUNTIME_DIR", "bus");
    cfg!(any(windows, target_os = "macos")) || has_bus || holds("PATH", "zenity")
}

//! The application: one frame, from keys and files in to panels and dialogs out.

use std::panic::{self, AssertUnwindSafe};

use egui::{Context, Frame, Theme, Ui, ViewportCommand};

use super::dialogs::DialogLayer;
use super::dock::Dock;
use super::fallback_fonts::FallbackFonts;
use super::keyboard::SpaceBar;
use super::welcome::WelcomeView;
use super::{keyboard, menu_bar, status_bar};
use crate::editor::state::actions::{chosen_files, dispatch, locating_ffmpeg, reload, session, trying, upkeep};
use crate::editor::state::{FileFollower, Host, Offer, OpenedFiles, Recovery, Studio, TimeUnit, UiCommand};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, TimeFormat, TimeStyle};

const SETTINGS_KEY: &str = "settings";
const LAYOUTS_KEY: &str = "layouts";

pub(crate) struct Editor {
    pub studio: Studio,
    dock: Dock,
    dialogs: DialogLayer,
    welcome: WelcomeView,
    opened_files: OpenedFiles,
    follower: FileFollower,
    recovery: Recovery,
    fallback_fonts: FallbackFonts,
    space_bar: SpaceBar,
    title: String,
}

impl Editor {
    pub fn new(creation: &eframe::CreationContext<'_>, host: Host, opened_files: OpenedFiles) -> Self {
        let ctx = &creation.egui_ctx;
        theme::install(ctx);
        let settings = creation
            .storage
            .and_then(|storage| eframe::get_value(storage, SETTINGS_KEY));
        let layouts = creation
            .storage
            .and_then(|storage| eframe::get_value(storage, LAYOUTS_KEY));
        let recovery = Recovery::new(host.recovery_folder.as_deref());
        let follower = FileFollower::new(ctx, &host);
        let mut studio = Studio::new(ctx, host, settings.unwrap_or_default());
        locating_ffmpeg::apply_setting(&studio);
        opened_files.wake(ctx);
        use_opened_files(&mut studio, &opened_files);
        session::offer_recovery(&mut studio);
        Self {
            studio,
            dock: Dock::new(layouts),
            dialogs: DialogLayer::default(),
            welcome: WelcomeView::default(),
            opened_files,
            follower,
            recovery,
            fallback_fonts: FallbackFonts::default(),
            space_bar: SpaceBar::default(),
            title: String::new(),
        }
    }

    fn frame(&mut self, ui: &mut Ui, window: &eframe::Frame) {
        let ctx = &ui.ctx().clone();
        self.studio.document.begin_frame();
        reload::follow_files(ctx, &mut self.studio, &mut self.follower);
        self.take_input(ctx);
        upkeep::before_drawing(ctx, &mut self.studio);
        self.fallback_fonts.update(ctx, &self.studio);
        self.draw(ui, window);
        trying::follow_offer(ctx, &mut self.studio);
        self.studio.document.end_frame();
        upkeep::keep_recovery_copy(&mut self.studio, &mut self.recovery);
        self.update_window(ctx);
    }

    /// Acts on the commands of the last frame, and on this frame's shortcuts and files.
    fn take_input(&mut self, ctx: &Context) {
        for command in self.studio.commands.begin_frame() {
            self.perform(ctx, command);
        }
        if self.space_bar.take_tap(ctx, &self.studio) {
            self.perform(ctx, UiCommand::Play);
        }
        for command in keyboard::take_shortcuts(ctx, &mut self.studio) {
            self.perform(ctx, command);
        }
        let dropped = ctx.input(|input| input.raw.dropped_files.clone());
        chosen_files::use_dropped(&mut self.studio, dropped.iter().map(|file| file.path().to_owned()));
        use_opened_files(&mut self.studio, &self.opened_files);
    }

    fn perform(&mut self, ctx: &Context, command: UiCommand) {
        if command == UiCommand::ResetLayout {
            self.studio.settings.hides_text_panel = false;
            self.dock.reset();
        } else {
            dispatch::perform(&mut self.studio, command);
        }
        ctx.request_repaint();
    }

    fn draw(&mut self, ui: &mut Ui, window: &eframe::Frame) {
        let studio = &mut self.studio;
        let style = match studio.settings.time_unit {
            TimeUnit::Seconds => TimeStyle::Seconds,
            TimeUnit::Frames => TimeStyle::Frames,
            TimeUnit::Timecode => TimeStyle::Timecode,
        };
        let fps = studio.fps();
        TimeFormat { style, fps }.install(ui);
        widgets::offer_colors_of(ui, studio.project());
        menu_bar::show(ui, studio);
        if !studio.workspace.shows_welcome() {
            status_bar::show(ui, studio);
        }
        let palette = Palette::of(ui);
        // The welcome view's fields would not show against the light backdrop.
        let is_light_welcome = studio.workspace.shows_welcome() && studio.settings.light;
        let frame = Frame::new().fill(if is_light_welcome {
            palette.sunken
        } else {
            palette.backdrop
        });
        egui::CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            if studio.workspace.shows_welcome() {
                self.welcome.show(ui, studio);
            } else {
                self.dock.show(ui, studio);
            }
        });
        self.dialogs.show(ui.ctx(), window, studio);
        if let Some(styling) = widgets::take_pointed(ui) {
            studio.trial.offer(Offer::Setting(styling));
        }
    }

    fn update_window(&mut self, ctx: &Context) {
        let document = &self.studio.document;
        let title = if document.is_unsaved() {
            format!("{}* - Kinetype", document.name())
        } else if self.studio.workspace.shows_welcome() {
            "Kinetype".to_owned()
        } else {
            format!("{} - Kinetype", document.name())
        };
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let is_light = self.studio.settings.light;
        ctx.set_theme(if is_light { Theme::Light } else { Theme::Dark });
    }
}

/// A file waits for as long as a dialog is open, since it might replace that with a question of its own.
fn use_opened_files(studio: &mut Studio, files: &OpenedFiles) {
    while !studio.dialogs.is_open()
        && let Some(file) = files.take_next()
    {
        chosen_files::use_opened(studio, &file);
    }
}

impl eframe::App for Editor {
    /// This runs even while the window is hidden, when it can still be closed from the taskbar.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.studio.workspace.is_quitting() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.perform(ctx, UiCommand::Quit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        // The window system may abort rather than unwind, so the work is saved before the panic gets that far.
        if let Err(fault) = panic::catch_unwind(AssertUnwindSafe(|| self.frame(ui, window))) {
            self.recovery.write_now(&self.studio.document);
            panic::resume_unwind(fault);
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, SETTINGS_KEY, &self.studio.settings);
        eframe::set_value(storage, LAYOUTS_KEY, self.dock.layouts());
    }
}

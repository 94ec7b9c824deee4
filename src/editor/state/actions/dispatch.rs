//! What each command does.

use super::{cues, edit, item_commands, keying, locating_ffmpeg, navigate, saving, session, timing, typing, writing};
use crate::editor::state::command::UiCommand;
use crate::editor::state::dialog::Dialog;
use crate::editor::state::file_purpose::{Departure, FilePurpose};
use crate::editor::state::settings::TimeUnit;
use crate::editor::state::studio::Studio;
use crate::editor::state::workspace::{Mode, PanelId};
use crate::project::edits::keys;
use crate::render::RendererKind;

/// A playhead this near to a frame, in frames, is on it.
const FRAME_EPSILON: f64 = 1e-3;

/// Whether a command can do anything just now.
pub(crate) fn is_enabled(studio: &Studio, command: UiCommand) -> bool {
    use UiCommand::*;
    match command {
        New | Open | Quit | LocateFfmpeg | SwitchTheme | FastRenderer | SkiaRenderer | Search | Keys | Welcome => true,
        _ if studio.workspace.shows_welcome() => false,
        Undo | Redo => history_step(studio, command).is_some(),
        SetKey | PreviousKey | NextKey => studio.animation().is_some(),
        ReverseKeys => studio.selection.keys().len() > 1,
        EditText if studio.selection.cue().is_some() => true,
        EditText => writing::has_text(studio) && studio.selection.items().len() < 2 && writing::has_target(studio),
        AddNode => studio.selection.blueprint().is_some(),
        _ if timing::handles(command) => timing::is_enabled(studio, command),
        ClearRange => studio.preview.has_work_range(),
        Export => studio.scene().is_some(),
        // These go to the focused panel, which may have a use for them besides items.
        Cut | Copy | Paste | Duplicate | Delete | SelectAll => true,
        _ => item_commands::is_enabled(studio, command).unwrap_or(true),
    }
}

/// Whether a command is one of several choices, and the one in force.
pub(crate) fn is_chosen(studio: &Studio, command: UiCommand) -> bool {
    let settings = &studio.settings;
    match command {
        UiCommand::Record => settings.recording,
        UiCommand::Mute => studio.preview.is_muted(),
        UiCommand::TextPanel => !settings.hides_text_panel,
        UiCommand::FastRenderer => settings.renderer == RendererKind::Fast,
        UiCommand::SkiaRenderer => settings.renderer == RendererKind::TinySkia,
        UiCommand::ShowSeconds => settings.time_unit == TimeUnit::Seconds,
        UiCommand::ShowFrames => settings.time_unit == TimeUnit::Frames,
        UiCommand::ShowTimecode => settings.time_unit == TimeUnit::Timecode,
        _ => false,
    }
}

/// The step that Undo or Redo would cross.
pub(crate) fn history_step(studio: &Studio, command: UiCommand) -> Option<&str> {
    match command {
        UiCommand::Undo => studio.document.history().undo_label(),
        UiCommand::Redo => studio.document.history().redo_label(),
        _ => None,
    }
}

/// The number of the frame that the playhead is in.
pub(crate) fn current_frame(studio: &Studio) -> f64 {
    (studio.preview.time() * studio.fps() + FRAME_EPSILON).floor()
}

/// Carries a command out, or offers it to the focused panel.
pub(crate) fn perform(studio: &mut Studio, command: UiCommand) {
    if !is_enabled(studio, command) {
        return;
    }
    let time = studio.preview.time();
    let fps = studio.fps();
    let span = studio.preview.span();
    match command {
        UiCommand::New => session::leave(studio, Departure::New),
        UiCommand::Open => session::leave(studio, Departure::Choose),
        UiCommand::Quit => session::leave(studio, Departure::Quit),
        UiCommand::Save => saving::save(studio, None),
        UiCommand::SaveAs => studio.dialogs.ask_for_file(FilePurpose::SaveProject(None)),
        UiCommand::Export => studio.dialogs.open(Dialog::Export),
        UiCommand::OpenTable => studio.dialogs.ask_for_file(FilePurpose::Table),
        UiCommand::LocateFfmpeg => locating_ffmpeg::show_setting(studio),
        UiCommand::Search => studio.dialogs.open(Dialog::CommandSearch),
        UiCommand::Keys => studio.dialogs.open(Dialog::Shortcuts),
        UiCommand::Welcome => studio.workspace.toggle_welcome(),
        UiCommand::Undo => typing::through_history(studio, edit::undo),
        UiCommand::Redo => typing::through_history(studio, edit::redo),
        UiCommand::Cut => {
            studio.commands.offer(UiCommand::Copy);
            studio.commands.offer(UiCommand::Delete);
        }
        UiCommand::EditText if studio.selection.cue().is_some() => cues::focus_text(studio),
        UiCommand::EditText => typing::open(studio),
        UiCommand::TextPanel if studio.settings.hides_text_panel => navigate::focus_markup(studio),
        UiCommand::TextPanel => studio.settings.hides_text_panel = true,
        UiCommand::AddNode => offer_to(studio, PanelId::Graph, command),
        UiCommand::ActualSize => offer_to(studio, PanelId::Viewport, command),
        UiCommand::Designer => navigate::switch_mode(studio, Mode::Designer),
        UiCommand::Graph => navigate::switch_mode(studio, Mode::Graph),
        UiCommand::SwitchTheme => studio.settings.light = !studio.settings.light,
        UiCommand::FastRenderer => studio.settings.renderer = RendererKind::Fast,
        UiCommand::SkiaRenderer => studio.settings.renderer = RendererKind::TinySkia,
        UiCommand::ShowSeconds => studio.settings.time_unit = TimeUnit::Seconds,
        UiCommand::ShowFrames => studio.settings.time_unit = TimeUnit::Frames,
        UiCommand::ShowTimecode => studio.settings.time_unit = TimeUnit::Timecode,
        UiCommand::Play => studio.preview.toggle_play(),
        UiCommand::Advance => studio.preview.advance(),
        UiCommand::Loop => studio.preview.toggle_looping(),
        UiCommand::Mute => studio.preview.toggle_mute(),
        UiCommand::ToStart => studio.preview.seek(span.start),
        UiCommand::ToEnd => studio.preview.seek(span.end),
        UiCommand::PreviousFrame => studio.preview.seek(((time * fps - FRAME_EPSILON).ceil() - 1.0) / fps),
        UiCommand::NextFrame => studio.preview.seek((current_frame(studio) + 1.0) / fps),
        UiCommand::RangeStart => studio.preview.set_work_range(time, span.end.max(time + 1.0 / fps)),
        UiCommand::RangeEnd => studio.preview.set_work_range(span.start.min(time - 1.0 / fps), time),
        UiCommand::ClearRange => studio.preview.clear_work_range(),
        UiCommand::Compile => studio.fonts.forget_files(),
        UiCommand::SetKey => keying::set_key(studio),
        UiCommand::ReverseKeys => keying::change_keys(studio, "Reverse keys", keys::reverse),
        _ if timing::handles(command) => timing::perform(studio, command),
        UiCommand::PreviousKey => keying::go_to_previous_key(studio),
        UiCommand::NextKey => keying::go_to_next_key(studio),
        UiCommand::Copy | UiCommand::Paste | UiCommand::Duplicate | UiCommand::Delete | UiCommand::SelectAll => {
            studio.commands.offer(command)
        }
        _ if item_commands::is_enabled(studio, command).is_some() => item_commands::perform(studio, command),
        _ => studio.commands.offer(command),
    }
}

fn offer_to(studio: &mut Studio, panel: PanelId, command: UiCommand) {
    navigate::show_panel(studio, panel);
    studio.commands.offer(command);
}

//! What each command does to items. Any panel that shows items can ask for these.

use super::{adding, arranging, edit, item_clipboard};
use crate::editor::state::command::UiCommand::{self, *};
use crate::editor::state::file_purpose::FilePurpose;
use crate::editor::state::media_kind::MediaKind;
use crate::editor::state::studio::Studio;
use crate::project::edits::arranging::{Axis, Restack};
use crate::project::{ClipTo, ShapeKind};

pub(crate) const ADDING: [UiCommand; 6] = [AddText, AddRectangle, AddEllipse, AddPath, AddImage, AddScene];
pub(crate) const ADDING_MEDIA: [UiCommand; 3] = [AddSound, AddVideo, AddCaptions];
pub(crate) const ALIGNING: [UiCommand; 6] = [AlignLeft, AlignCenter, AlignRight, AlignTop, AlignMiddle, AlignBottom];
pub(crate) const DISTRIBUTING: [UiCommand; 2] = [DistributeAcross, DistributeDown];
pub(crate) const ORDERING: [UiCommand; 4] = [ToFront, Forward, Backward, ToBack];

/// Whether a command can do anything to items just now. None for one that is not about items.
pub(crate) fn is_enabled(studio: &Studio, command: UiCommand) -> Option<bool> {
    let scene = studio.scene();
    let selected = studio.selection.items();
    let has_own_text = scene.is_some_and(|scene| scene.has_own_text());
    Some(match command {
        AddText | AddRectangle | AddEllipse | AddPath | AddImage | Record | Paste => scene.is_some(),
        AddSound | AddVideo | AddCaptions => scene.is_some(),
        AddScene => studio.document.project().scenes.len() > 1,
        TextIntoItem => has_own_text,
        SelectAll | SelectAbove | SelectBelow => scene.is_some_and(|scene| !scene.items.is_empty()),
        AlignLeft | AlignCenter | AlignRight | AlignTop | AlignMiddle | AlignBottom | AddPlate => {
            arranging::has_selected_box(studio) || (selected.is_empty() && has_own_text)
        }
        DistributeAcross | DistributeDown => selected.len() > 2,
        StopClipping => {
            let mut items = selected.iter().filter_map(|index| studio.item(*index));
            items.any(|item| item.clip != ClipTo::Nothing)
        }
        ClipToBelow => arranging::has_selected_box(studio),
        Cut | Copy | Duplicate | Delete | ToFront | Forward | Backward | ToBack | Hide | Lock => !selected.is_empty(),
        _ => return None,
    })
}

/// Carries a command out on the items, whichever panel has the focus.
pub(crate) fn perform(studio: &mut Studio, command: UiCommand) {
    // An undo earlier in this frame may have taken selected items away.
    let project = studio.project();
    studio.selection.keep_valid(&project);
    if is_enabled(studio, command) != Some(true) {
        return;
    }
    let selected = studio.selection.items().clone();
    match command {
        AddText => adding::text(studio),
        AddRectangle => adding::shape(studio, ShapeKind::Rect),
        AddEllipse => adding::shape(studio, ShapeKind::Ellipse),
        AddPath => adding::shape(studio, ShapeKind::Path),
        AddImage => studio.dialogs.ask_for_file(FilePurpose::ImageItem),
        AddSound => studio.dialogs.ask_for_file(FilePurpose::Media(MediaKind::Sound, None)),
        AddVideo => studio.dialogs.ask_for_file(FilePurpose::Media(MediaKind::Video, None)),
        AddCaptions => studio
            .dialogs
            .ask_for_file(FilePurpose::Media(MediaKind::Captions, None)),
        AddScene => adding::next_scene(studio),
        AddPlate => adding::plate(studio),
        TextIntoItem => {
            let item = edit::own_text_into_item(studio, "Make the text an item");
            arranging::select(studio, item);
        }
        Record => studio.settings.recording = !studio.settings.recording,
        SelectAll => arranging::select_all(studio),
        SelectAbove => arranging::select_neighbour(studio, 1),
        SelectBelow => arranging::select_neighbour(studio, -1),
        AlignLeft => arranging::align(studio, Axis::Across, 0.0),
        AlignCenter => arranging::align(studio, Axis::Across, 0.5),
        AlignRight => arranging::align(studio, Axis::Across, 1.0),
        AlignTop => arranging::align(studio, Axis::Down, 0.0),
        AlignMiddle => arranging::align(studio, Axis::Down, 0.5),
        AlignBottom => arranging::align(studio, Axis::Down, 1.0),
        DistributeAcross => arranging::distribute(studio, Axis::Across),
        DistributeDown => arranging::distribute(studio, Axis::Down),
        ToFront => arranging::restack(studio, Restack::Front),
        Forward => arranging::restack(studio, Restack::Forward),
        Backward => arranging::restack(studio, Restack::Backward),
        ToBack => arranging::restack(studio, Restack::Back),
        Hide => arranging::toggle_hidden(studio, &selected),
        Lock => arranging::toggle_locked(studio, &selected),
        ClipToBelow => arranging::clip_to_item_below(studio),
        StopClipping => arranging::stop_clipping(studio),
        Cut => {
            item_clipboard::copy(studio);
            arranging::delete(studio);
        }
        Copy => item_clipboard::copy(studio),
        Paste => item_clipboard::paste(studio),
        Duplicate => item_clipboard::duplicate(studio),
        Delete => arranging::delete(studio),
        _ => {}
    }
}

/// Gives the items the Edit menu's commands that the panel being drawn has not taken for itself.
pub(crate) fn take_leftovers(studio: &mut Studio) {
    // With letters selected on the canvas, Delete must not take their whole item.
    if studio.typing.is_open() {
        return;
    }
    for command in [SelectAll, Copy, Delete, Paste, Duplicate] {
        if studio.commands.take(command) {
            perform(studio, command);
        }
    }
}

//! Which commands each menu holds.

use crate::editor::state::UiCommand::{self, *};
use crate::editor::state::actions::item_commands::{ADDING, ADDING_MEDIA, ALIGNING, DISTRIBUTING, ORDERING};
use crate::editor::state::actions::timing::{BAR_COMMANDS, MARKER_COMMANDS, NUDGE_COMMANDS};

pub(super) struct CommandMenu {
    pub title: &'static str,
    /// A line is drawn between them.
    pub groups: &'static [&'static [UiCommand]],
    /// Where the list of shortcuts puts it.
    pub shortcut_column: usize,
}

pub(super) const MENUS: [CommandMenu; 8] = [
    CommandMenu {
        title: "File",
        groups: &[
            &[New, Open, Welcome],
            &[Save, SaveAs],
            &[Export, OpenTable],
            &[LocateFfmpeg],
            &[Quit],
        ],
        shortcut_column: 0,
    },
    CommandMenu {
        title: "Edit",
        groups: &[
            &[Undo, Redo],
            &[Cut, Copy, Paste, Duplicate, Delete, SelectAll],
            &[EditText, SetKey, ReverseKeys, AddNode],
        ],
        shortcut_column: 0,
    },
    CommandMenu {
        title: "Add",
        groups: &[&ADDING, &ADDING_MEDIA, &[AddPlate, TextIntoItem]],
        shortcut_column: 1,
    },
    CommandMenu {
        title: "Item",
        groups: &[
            &ALIGNING,
            &DISTRIBUTING,
            &ORDERING,
            &[ClipToBelow, StopClipping, Hide, Lock],
            &[SelectAbove, SelectBelow, Record],
        ],
        shortcut_column: 1,
    },
    CommandMenu {
        title: "View",
        groups: &[
            &[Designer, Graph],
            &[Frame, ActualSize],
            &[ShowSeconds, ShowFrames, ShowTimecode],
            &[FastRenderer, SkiaRenderer],
            &[SwitchTheme, TextPanel, ResetLayout],
        ],
        shortcut_column: 0,
    },
    CommandMenu {
        title: "Timing",
        groups: &[MARKER_COMMANDS, BAR_COMMANDS, NUDGE_COMMANDS],
        shortcut_column: 1,
    },
    CommandMenu {
        title: "Playback",
        groups: &[
            &[Play, Advance, Loop, Mute],
            &[ToStart, ToEnd, PreviousFrame, NextFrame, PreviousKey, NextKey],
            &[RangeStart, RangeEnd, ClearRange],
            &[Compile],
        ],
        shortcut_column: 2,
    },
    CommandMenu {
        title: "Help",
        groups: &[&[Search, Keys]],
        shortcut_column: 0,
    },
];

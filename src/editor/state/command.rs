//! Everything that a menu, a key or the command search can ask for, described once.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use egui_phosphor::regular as icons;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);
const ALT: Modifiers = Modifiers::ALT;
const ALT_SHIFT: Modifiers = ALT.plus(SHIFT);

macro_rules! commands {
    ($($command:ident $label:literal $icon:ident $($modifiers:ident + $key:ident)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum UiCommand { $($command),* }

        impl UiCommand {
            pub const ALL: &[Self] = &[$(Self::$command),*];

            pub fn label(self) -> &'static str {
                match self { $(Self::$command => $label),* }
            }

            pub fn icon(self) -> &'static str {
                match self { $(Self::$command => icons::$icon),* }
            }

            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $(Self::$command => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] }),* }
            }
        }
    };
}

commands! {
    New "New" FILE_PLUS CTRL + N;
    Open "Open…" FOLDER_OPEN CTRL + O;
    Save "Save" FLOPPY_DISK CTRL + S;
    SaveAs "Save as…" FLOPPY_DISK_BACK CTRL_SHIFT + S;
    Export "Export…" EXPORT CTRL + E;
    OpenTable "Preview a string table…" TABLE;
    LocateFfmpeg "Locate ffmpeg…" FILM_STRIP;
    Welcome "Templates and recent files" HOUSE;
    Quit "Quit" SIGN_OUT CTRL + Q;
    Undo "Undo" ARROW_U_UP_LEFT CTRL + Z;
    Redo "Redo" ARROW_U_UP_RIGHT CTRL_SHIFT + Z CTRL + Y;
    Cut "Cut" SCISSORS CTRL + X;
    Copy "Copy" COPY CTRL + C;
    Paste "Paste" CLIPBOARD CTRL + V;
    Duplicate "Duplicate" COPY_SIMPLE CTRL + D;
    Delete "Delete" TRASH PLAIN + Delete PLAIN + Backspace;
    SelectAll "Select all" SELECTION_ALL CTRL + A;
    EditText "Type in the text" CURSOR_TEXT PLAIN + Enter;
    SetKey "Set key" DIAMOND PLAIN + K;
    ReverseKeys "Reverse keys" ARROWS_LEFT_RIGHT;
    AddNode "Add node" PLUS_SQUARE SHIFT + A;
    AddText "Add a text" TEXT_T PLAIN + T;
    AddRectangle "Add a rectangle" SQUARE;
    AddEllipse "Add an ellipse" CIRCLE;
    AddPath "Add a path" STAR;
    AddImage "Add an image…" IMAGE;
    AddScene "Add a scene as an item" FILM_SLATE;
    AddSound "Add a sound…" WAVEFORM;
    AddVideo "Add a video…" VIDEO_CAMERA;
    AddCaptions "Add captions…" CLOSED_CAPTIONING;
    AddPlate "Add a plate behind" SUBTITLES;
    TextIntoItem "Make the text an item" BOUNDING_BOX;
    SelectAbove "Select the item above" CARET_UP PLAIN + PageUp;
    SelectBelow "Select the item below" CARET_DOWN PLAIN + PageDown;
    AlignLeft "Align left" ALIGN_LEFT;
    AlignCenter "Align centres" ALIGN_CENTER_HORIZONTAL;
    AlignRight "Align right" ALIGN_RIGHT;
    AlignTop "Align top" ALIGN_TOP;
    AlignMiddle "Align middles" ALIGN_CENTER_VERTICAL;
    AlignBottom "Align bottom" ALIGN_BOTTOM;
    DistributeAcross "Distribute across" COLUMNS;
    DistributeDown "Distribute down" ROWS;
    ToFront "Bring to the front" ARROW_LINE_UP CTRL_SHIFT + ArrowUp;
    Forward "Bring forward" ARROW_UP CTRL + ArrowUp;
    Backward "Send backward" ARROW_DOWN CTRL + ArrowDown;
    ToBack "Send to the back" ARROW_LINE_DOWN CTRL_SHIFT + ArrowDown;
    ClipToBelow "Clip to the item below" INTERSECT_SQUARE;
    StopClipping "Stop clipping" EXCLUDE_SQUARE;
    Hide "Hide or show" EYE_SLASH SHIFT + H;
    Lock "Lock or unlock" LOCK_SIMPLE SHIFT + L;
    Record "Record keys" RECORD PLAIN + R;
    Designer "Designer mode" PEN_NIB CTRL + Num1;
    Graph "Graph mode" FLOW_ARROW CTRL + Num2;
    Frame "Frame selection" CORNERS_OUT PLAIN + F;
    ActualSize "Zoom to 100%" MAGNIFYING_GLASS SHIFT + F;
    SwitchTheme "Switch dark and light" CIRCLE_HALF;
    ShowSeconds "Time in seconds" TIMER;
    ShowFrames "Time in frames" FILM_STRIP;
    ShowTimecode "Time as a timecode" CLOCK;
    FastRenderer "Renderer: Fast" GAUGE;
    SkiaRenderer "Renderer: tiny-skia" PAINT_BRUSH_BROAD;
    TextPanel "Show the Text panel" CODE;
    ResetLayout "Reset panels" LAYOUT;
    Play "Play or pause" PLAY PLAIN + Space;
    ToStart "Go to start" SKIP_BACK PLAIN + Home;
    ToEnd "Go to end" SKIP_FORWARD PLAIN + End;
    PreviousFrame "Previous frame" CARET_LEFT PLAIN + ArrowLeft;
    NextFrame "Next frame" CARET_RIGHT PLAIN + ArrowRight;
    PreviousKey "Previous key" CARET_LINE_LEFT PLAIN + Comma;
    NextKey "Next key" CARET_LINE_RIGHT PLAIN + Period;
    Loop "Loop playback" REPEAT PLAIN + L;
    Mute "Mute" SPEAKER_HIGH;
    RangeStart "Start work range here" ARROW_LINE_LEFT PLAIN + I;
    RangeEnd "End work range here" ARROW_LINE_RIGHT PLAIN + O;
    ClearRange "Clear work range" ARROWS_OUT_LINE_HORIZONTAL;
    AddMarker "Add a marker" MAP_PIN_SIMPLE PLAIN + M;
    RenameMarker "Rename the marker" PENCIL_SIMPLE SHIFT + M;
    DeleteMarker "Delete the marker" TRASH;
    PreviousMarker "Previous marker" CARET_DOUBLE_LEFT CTRL + ArrowLeft;
    NextMarker "Next marker" CARET_DOUBLE_RIGHT CTRL + ArrowRight;
    FindBeats "Find beats" METRONOME;
    StartHere "Move to the playhead" ARROW_ELBOW_DOWN_RIGHT SHIFT + I;
    TrimStart "Trim the start to the playhead" ALIGN_LEFT_SIMPLE ALT + I;
    TrimEnd "Trim the end to the playhead" ALIGN_RIGHT_SIMPLE ALT + O;
    ClearEnd "Stay until the scene leaves" INFINITY;
    Unfold "Unfold or fold" TREE_VIEW PLAIN + U;
    Earlier "A frame earlier" ARROW_LEFT ALT + ArrowLeft;
    Later "A frame later" ARROW_RIGHT ALT + ArrowRight;
    MuchEarlier "Ten frames earlier" ARROW_FAT_LEFT ALT_SHIFT + ArrowLeft;
    MuchLater "Ten frames later" ARROW_FAT_RIGHT ALT_SHIFT + ArrowRight;
    Snap "Snap in time" MAGNET PLAIN + S;
    Advance "Advance" ARROW_FAT_LINE_RIGHT SHIFT + Space;
    Compile "Compile" LIGHTNING PLAIN + F7;
    Search "Search commands…" MAGNIFYING_GLASS CTRL + K;
    Keys "Keyboard shortcuts" KEYBOARD PLAIN + F1;
}

/// Which keys the widget with the keyboard's focus needs for itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum KeyboardUse {
    /// No widget has the focus.
    Free,
    /// The Text panel or a text on the canvas, whose undo is the project's.
    Markup,
    /// Any other field.
    Field,
}

impl UiCommand {
    /// Its first shortcut as this system writes it, or nothing.
    pub fn shortcut_text(self, ctx: &Context) -> Option<String> {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut))
    }

    /// Its label with no ellipsis, for where it opens nothing.
    pub fn bare_label(self) -> &'static str {
        self.label().trim_end_matches('…')
    }

    pub fn tooltip(self, ctx: &Context) -> String {
        match self.shortcut_text(ctx) {
            Some(keys) => format!("{} ({keys})", self.bare_label()),
            None => self.label().to_owned(),
        }
    }

    fn fires_during(self, keyboard: KeyboardUse) -> bool {
        use UiCommand::*;
        match self {
            New | Open | Save | SaveAs | Export | Quit | Designer | Graph | Compile | Search | Keys => true,
            Undo | Redo => keyboard != KeyboardUse::Field,
            _ => keyboard == KeyboardUse::Free,
        }
    }

    /// The command that an input event stands for. The clipboard's keys arrive as events of their own.
    pub fn of_event(event: &Event, keyboard: KeyboardUse) -> Option<Self> {
        let command = match event {
            Event::Cut => Self::Cut,
            Event::Copy => Self::Copy,
            Event::Paste(_) => Self::Paste,
            Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } => Self::of_keys(*key, *modifiers)?,
            _ => return None,
        };
        command.fires_during(keyboard).then_some(command)
    }

    fn of_keys(key: Key, modifiers: Modifiers) -> Option<Self> {
        let is_pressed = |keys: &KeyboardShortcut| keys.logical_key == key && modifiers.matches_exact(keys.modifiers);
        Self::ALL
            .iter()
            .copied()
            .find(|command| command.shortcuts().iter().any(is_pressed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_shortcut_and_each_has_one_command() {
        let manual = include_str!("../../../docs/reference/shortcuts.md");
        for &command in UiCommand::ALL.iter().filter(|command| !command.shortcuts().is_empty()) {
            let keys: Vec<_> = command
                .shortcuts()
                .iter()
                .map(|keys| keys.format(&egui::ModifierNames::NAMES, false))
                .collect();
            let row = format!("| {} | {} |", command.bare_label(), keys.join(" or "));
            assert!(manual.contains(&row), "{row}");
            for &KeyboardShortcut {
                logical_key: key,
                modifiers,
            } in command.shortcuts()
            {
                let event = Event::Key {
                    key,
                    physical_key: None,
                    pressed: true,
                    repeat: false,
                    modifiers,
                };
                assert_eq!(UiCommand::of_event(&event, KeyboardUse::Free), Some(command));
            }
        }
    }
}

//! The Timeline panel: the transport, one playhead and three views of time.

mod areas;
mod axis;
mod bar_drag;
mod bar_painting;
mod bar_pointer;
mod controls;
mod cue_bars;
mod curves;
mod dope_sheet;
mod grips;
mod item_rows;
mod items;
mod key_commands;
mod key_layout;
mod key_pointer;
mod markers;
mod panel;
mod row_labels;
mod ruler;
mod schedule;
mod snapping;
mod toolbar;
mod track_header;
mod tracks;
mod value_scale;
mod waveform;

pub(super) use panel::TimelinePanel;

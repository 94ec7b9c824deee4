//! The controls that panels share. They are handed their values, and know nothing of the editor's state.
//!
//! Each has an accessibility label, which is also how tests find it.

mod axis_sliders;
mod buttons;
mod camera;
mod caret_map;
mod chosen_font;
mod color_picker;
mod color_sliders;
mod command_control;
mod easing_picker;
mod eyedropper;
mod feature_picker;
pub(crate) mod fields;
mod fill_form;
mod font_faces;
mod font_picker;
pub(crate) mod form;
pub(crate) mod glossary;
mod input;
mod labels;
mod layout;
mod length_field;
mod line_field;
mod list_row;
pub(crate) mod menus;
mod mixed;
mod number_field;
mod painting;
mod path_picker;
mod picture;
mod pointed;
mod record_form;
mod search_field;
mod steps;
mod stop_bar;
mod text_fields;
mod text_sheet;
mod text_tools;
pub(crate) mod theme;
mod thumbnails;
mod time_format;
mod typist;

pub(crate) use buttons::{
    button, dropdown, flip_toggle, icon_button, icon_menu, icon_toggle, menu_heading, menu_style, popover,
    primary_button, segmented,
};
pub(crate) use camera::{CanvasCamera, cell_rect};
pub(crate) use caret_map::{CaretMap, PageEnd};
pub(crate) use color_picker::offer_colors_of;
pub(crate) use command_control::CommandControl;
pub(crate) use easing_picker::easing_picker;
pub(crate) use egui_phosphor::regular as icons;
pub(crate) use font_picker::font_picker;
pub(crate) use input::{
    adds_to_selection, along_one_axis, common_value, edited, fresh_press, is_lit, middle_drag, pointer_over,
    wants_to_pan,
};
pub(crate) use labels::{
    NUDGES, STAGES, channel_label, content_icon, effect_label, item_icon, kind_name, named, place_for_screen_readers,
    property_label, severity_icon, stage_name, title_case, variable_type_label,
};
pub(crate) use layout::{
    allocate_line, divider, empty_state, empty_state_over, from_left, from_right, group_title, hint, scrolled, toolbar,
    within,
};
pub(crate) use list_row::{ListRow, rows_around, rows_in_sight};
pub(crate) use mixed::{MIXED, mixed_if};
pub(crate) use number_field::{NumberField, short};
pub(crate) use painting::{color32, icon, paint_icon, paint_selection_box, paint_sentence, paint_text};
pub(crate) use picture::BakedPicture;
pub(crate) use pointed::take_pointed;
pub(crate) use record_form::{look_picker, record_form, weight_picker};
pub(crate) use search_field::SearchField;
pub(crate) use steps::{multiples, round_step};
pub(crate) use text_sheet::{SheetGlyphs, SheetStyle, TextSheet, has_right_to_left};
pub(crate) use text_tools::{tag_title, text_tools};
pub(crate) use thumbnails::Thumbnails;
pub(crate) use time_format::{TimeFormat, TimeStyle};
pub(crate) use typist::{TextSelection, TypedText, Typist, announce_caret};

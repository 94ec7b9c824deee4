//! What the author edits: the model, loading and saving, the presets, and the types of node.

mod anchor;
mod animation;
mod blueprint;
mod blueprint_file;
pub(crate) mod bundled_files;
mod canvas;
mod default_stack;
#[cfg(any(feature = "editor", test))]
pub(crate) mod edits;
mod entry;
pub(crate) mod field;
#[cfg(any(feature = "cli", feature = "editor", test))]
mod file_paths;
mod fill;
mod font_settings;
pub(crate) mod form;
#[cfg(any(feature = "editor", feature = "unstable-bench", test))]
#[cfg_attr(not(feature = "editor"), allow(dead_code))]
pub(crate) mod history;
mod inherited;
mod item;
mod item_text;
mod item_values;
mod layers;
mod length;
mod line_scenes;
mod load;
pub(crate) mod looks;
mod media_files;
mod model;
mod named;
mod narrowed;
mod node;
pub(crate) mod node_types;
pub(crate) mod presets;
pub(crate) mod reader;
mod record;
mod reveal;
pub(crate) mod samples;
mod save;
mod scene;
pub(crate) mod schema;
mod shared_item;
mod style;
mod style_parts;
mod style_path;
mod style_values;
#[cfg(feature = "cli")]
mod table_template;
mod tag_style;
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) mod templates;
#[cfg(test)]
mod tests;
#[cfg(feature = "editor")]
mod titles;
mod variable;
mod version;

pub(crate) use anchor::{Anchor, Matches};
pub(crate) use animation::{Animation, Channels, Interp, Key, USUAL_WEIGHT, automatic_slope, curve_of};
pub(crate) use blueprint::{Blueprint, BlueprintSlot, EffectKind, SpokenBy};
pub(crate) use blueprint_file::{LoadedBlueprint, load_blueprint, parse_blueprint};
pub(crate) use canvas::{Canvas, ResolvedCanvas};
pub(crate) use default_stack::default_stack;
pub(crate) use entry::{EffectUse, Entry, Start};
#[cfg(any(feature = "cli", feature = "editor"))]
pub(crate) use file_paths::sound_paths_in;
pub(crate) use fill::{FillFields, GradientKind, Stop, Stops, StyleFill};
pub(crate) use font_settings::{Axes, Features, FontFeature, FontTag};
pub(crate) use item::{Item, ItemContent};
#[cfg(any(feature = "editor", test))]
pub(crate) use item_values::{Beside, Follow};
pub(crate) use item_values::{ClipTo, FURTHEST_BOX, ItemBox, ItemStart, SceneMarker, ShapeKind, Side, Sizing};
pub(crate) use length::Length;
pub(crate) use line_scenes::{item_for_cue, scene_for_cue, scene_for_row};
pub(crate) use load::{LoadedProject, load, parse, parse_pack, parse_with};
pub(crate) use model::Project;
pub(crate) use model::text_of_fields;
pub(crate) use named::{Named, same_name};
pub(crate) use narrowed::NarrowedScene;
pub(crate) use node::{Input, Link, Node};
pub(crate) use reader::{GLYPHS_A_SECOND, SECONDS};
pub(crate) use reveal::{Reveal, Unit};
pub(crate) use samples::starter;
pub(crate) use save::{files_to_save, has_comments, save};
pub(crate) use scene::{Play, Scene};
pub(crate) use shared_item::SharedItem;
pub(crate) use style::{DEFAULT_FAMILY, Locale, ResolvedStyle, Style};
pub(crate) use style_parts::{ResolvedOutline, ResolvedPlate};
pub(crate) use style_path::StylePath;
pub(crate) use style_values::{Align, Case, Overflow, Padding, TextDirection, VerticalAlign, Weight, WordBreak};
#[cfg(feature = "cli")]
pub(crate) use table_template::TableTemplate;
#[cfg(any(feature = "editor", test))]
pub(crate) use tag_style::BOLD_WEIGHT;
pub(crate) use tag_style::TAG_SIZES;
#[cfg(feature = "editor")]
pub(crate) use titles::{effect_label, title_case};
pub(crate) use variable::{Numbers, Variable, VariableType};

//! Menus that several panels open. Each returns what was clicked.

use egui::{Button, Ui};
use egui_phosphor::regular as icons;

use super::buttons::menu_heading;
use super::labels::{kind_name, named};
use super::painting::icon;
use super::theme::Palette;
use crate::content::locale;
use crate::project::edits::ProjectItem;
use crate::project::edits::effects::stage_of;
use crate::project::{EffectKind, Project, effect_label, presets};
use crate::runtime::Stage;

struct ListedLanguage {
    code: &'static str,
    /// In English.
    name: &'static str,
}

const fn language(code: &'static str, name: &'static str) -> ListedLanguage {
    ListedLanguage { code, name }
}

/// Offered when a language is added. Any other code can be typed as its name.
const LANGUAGES: [ListedLanguage; 20] = [
    language("ar", "Arabic"),
    language("zh-Hans", "Chinese, simplified"),
    language("zh-Hant", "Chinese, traditional"),
    language("nl", "Dutch"),
    language("en", "English"),
    language("fr", "French"),
    language("de", "German"),
    language("he", "Hebrew"),
    language("hi", "Hindi"),
    language("it", "Italian"),
    language("ja", "Japanese"),
    language("ko", "Korean"),
    language("pl", "Polish"),
    language("pt", "Portuguese"),
    language("ru", "Russian"),
    language("es", "Spanish"),
    language("th", "Thai"),
    language("tr", "Turkish"),
    language("uk", "Ukrainian"),
    language("vi", "Vietnamese"),
];

/// A usual size for a canvas.
struct CanvasFormat {
    name: &'static str,
    size: [u32; 2],
}

const fn format_of(name: &'static str, width: u32, height: u32) -> CanvasFormat {
    CanvasFormat {
        name,
        size: [width, height],
    }
}

const CANVAS_FORMATS: [CanvasFormat; 8] = [
    format_of("HD", 1280, 720),
    format_of("Full HD", 1920, 1080),
    format_of("4K", 3840, 2160),
    format_of("Square", 1080, 1080),
    format_of("Portrait", 1080, 1920),
    format_of("Banner", 1280, 360),
    format_of("Dialogue box", 960, 240),
    format_of("Sticker", 512, 512),
];

pub(crate) enum NewLanguage {
    Listed(&'static str),
    Another,
}

impl NewLanguage {
    pub fn code(self) -> Option<&'static str> {
        match self {
            Self::Listed(code) => Some(code),
            Self::Another => None,
        }
    }
}

pub(crate) enum NewBlueprint {
    /// A working effect for this stage, or with none an empty one.
    Start(Option<Stage>),
    LinkFile,
}

struct EffectItem<'a> {
    icon: &'static str,
    name: &'a str,
}

/// The project's entries and blueprints, then the presets by kind.
pub(crate) fn effect_menu(ui: &mut Ui, project: &Project) -> Option<String> {
    effect_groups(ui, project, entry_items(project), &EffectKind::ALL)
}

/// The project's entries and blueprints, then the presets that follow a voice.
pub(crate) fn spoken_menu(ui: &mut Ui, project: &Project) -> Option<String> {
    effect_groups(ui, project, entry_items(project), &[EffectKind::Spoken])
}

fn entry_items(project: &Project) -> Vec<EffectItem<'_>> {
    let item = |name| EffectItem { icon: icons::TAG, name };
    project.entries.keys().map(String::as_str).map(item).collect()
}

/// The project's blueprints, then the presets by kind.
pub(crate) fn blueprint_menu(ui: &mut Ui, project: &Project) -> Option<String> {
    effect_groups(ui, project, Vec::new(), &EffectKind::ALL)
}

fn effect_groups<'a>(
    ui: &mut Ui,
    project: &'a Project,
    mut own: Vec<EffectItem<'a>>,
    kinds: &[EffectKind],
) -> Option<String> {
    let blueprint = |name| EffectItem {
        icon: icons::SPARKLE,
        name,
    };
    own.extend(project.blueprints.keys().map(|name| blueprint(name.as_str())));
    let mut clicked = effect_group(ui, project, "In this project", &own);
    for &kind in kinds {
        let of_kind = presets::ALL.iter().filter(|preset| preset.kind == kind);
        let mut items: Vec<_> = of_kind.map(|preset| blueprint(preset.name)).collect();
        items.retain(|item| project.blueprints.find(item.name).is_none());
        let title = format!("{} presets", kind_name(kind));
        clicked = effect_group(ui, project, &title, &items).or(clicked);
    }
    clicked
}

fn effect_group(ui: &mut Ui, project: &Project, title: &str, items: &[EffectItem<'_>]) -> Option<String> {
    if items.is_empty() {
        return None;
    }
    menu_heading(ui, title);
    let mut clicked = None;
    for item in items {
        let blueprint = project.blueprint_of_effect(item.name).map(|(_, blueprint)| blueprint);
        let tint = Palette::of(ui).stage(blueprint.map(|blueprint| stage_of(blueprint)).unwrap_or_default());
        let label = effect_label(item.name);
        let mut button = named(ui.button((icon(item.icon).color(tint), &label)), &label);
        if let Some(blueprint) = blueprint
            && !blueprint.description.is_empty()
        {
            button = button.on_hover_text(&blueprint.description);
        }
        if button.clicked() {
            clicked = Some(item.name.to_owned());
        }
    }
    clicked
}

/// Its name in English, if it is listed.
pub(crate) fn language_name(code: &str) -> Option<&'static str> {
    let code = locale::canonical(code);
    let listed = |code: &str| LANGUAGES.iter().find(|known| known.code == code);
    locale::widening(&code).find_map(listed).map(|known| known.name)
}

pub(crate) fn new_language(ui: &mut Ui, project: &Project) -> Option<NewLanguage> {
    let mut clicked = None;
    for ListedLanguage { code, name } in LANGUAGES {
        let is_taken = ProjectItem::Locale(String::new()).is_taken(project, code);
        if !is_taken && named(ui.add(Button::new(name).shortcut_text(code)), name).clicked() {
            clicked = Some(NewLanguage::Listed(code));
        }
    }
    if ui.button("Another language…").clicked() {
        clicked = Some(NewLanguage::Another);
    }
    clicked
}

pub(crate) fn new_blueprint(ui: &mut Ui) -> Option<NewBlueprint> {
    let starts = [
        ("Start from an in", Some(Stage::Intro)),
        ("Start from a loop", Some(Stage::Default)),
        ("Start from an out", Some(Stage::Outro)),
        ("Start empty", None),
    ];
    let mut clicked = None;
    for (label, stage) in starts {
        if ui.button(label).clicked() {
            clicked = Some(NewBlueprint::Start(stage));
        }
    }
    ui.separator();
    if ui.button("Link a blueprint file…").clicked() {
        clicked = Some(NewBlueprint::LinkFile);
    }
    clicked
}

/// The name of a usual width and height.
pub(crate) fn canvas_size_name(size: [u32; 2]) -> Option<&'static str> {
    CANVAS_FORMATS
        .iter()
        .find(|format| format.size == size)
        .map(|format| format.name)
}

pub(crate) fn canvas_sizes(ui: &mut Ui) -> Option<[u32; 2]> {
    let mut clicked = None;
    for CanvasFormat { name, size } in CANVAS_FORMATS {
        let [width, height] = size;
        let item = ui.add(Button::new(name).shortcut_text(format!("{width} × {height}")));
        if named(item, name).clicked() {
            clicked = Some(size);
        }
    }
    clicked
}

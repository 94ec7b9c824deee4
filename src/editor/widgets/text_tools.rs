//! The buttons and menus that format the selected letters, and that put things at the caret.

use egui::Ui;
use egui_phosphor::regular as icons;

use super::buttons::{button, dropdown, icon_button, menu_heading};
use super::labels::title_case;
use super::menus;
use crate::markup::{Styling, TAGS};
use crate::project::Project;
use crate::project::edits::letters::TextTool;

/// These have buttons of their own, or rows in Details.
const TAGS_IN_NO_MENU: [&str; 11] = [
    "anim", "b", "i", "u", "color", "size", "font", "weight", "look", "img", "sound",
];

/// The icon and the name by which the editor knows a built-in tag.
pub(crate) fn tag_title(name: &str) -> (&'static str, String) {
    let (icon, title) = match name {
        "s" => (icons::TEXT_STRIKETHROUGH, "Strike through"),
        "speed" => (icons::GAUGE, "Reveal speed"),
        "plate" => (icons::HIGHLIGHTER, "Highlight"),
        "sub" => (icons::TEXT_SUBSCRIPT, "Subscript"),
        "sup" => (icons::TEXT_SUPERSCRIPT, "Superscript"),
        "link" => (icons::LINK_SIMPLE, "Link"),
        "ruby" => (icons::TRANSLATE, "Reading above"),
        "br" => (icons::KEY_RETURN, "Line break"),
        "pause" => (icons::PAUSE, "Pause"),
        "event" => (icons::MAP_PIN_SIMPLE, "Event"),
        "wait" => (icons::HAND_TAP, "Wait for Advance"),
        "page" => (icons::FILE_PLUS, "New page"),
        "at" => (icons::CLOCK, "Reveal at a time"),
        "sound" => (icons::SPEAKER_HIGH, "Sound"),
        "count" => (icons::HASH, "Running number"),
        other => return (icons::TAG, title_case(other)),
    };
    (icon, title.to_owned())
}

/// For a toolbar. A translation is also offered its original.
pub(crate) fn text_tools(ui: &mut Ui, project: &Project, is_translation: bool) -> Option<TextTool> {
    let mut chosen = None;
    for (icon, label, styling) in [
        (icons::TEXT_B, "Bold", Styling::Bold),
        (icons::TEXT_ITALIC, "Italic words", Styling::Italic),
        (icons::TEXT_UNDERLINE, "Underline words", Styling::Underline),
    ] {
        if icon_button(ui, icon, label).clicked() {
            chosen = Some(TextTool::Toggle(styling));
        }
    }
    let effect = dropdown(ui, "Effect on words", "Effect", |ui| {
        chosen = menus::effect_menu(ui, project).map(TextTool::Effect);
    });
    effect.on_hover_text("Animate the selected words");
    let style = dropdown(ui, "Style on words", "Style", |ui| chosen = style_menu(ui, project));
    style.on_hover_text("Change how the selected words look");
    let insert = dropdown(ui, "Insert", "Insert", |ui| {
        chosen = insert_menu(ui, project, is_translation);
    });
    insert.on_hover_text("Put a pause, a page, a number, a sound or an image at the caret");
    chosen
}

/// The items of one menu.
#[derive(Default)]
struct ToolMenu {
    chosen: Option<TextTool>,
}

impl ToolMenu {
    fn item(&mut self, ui: &mut Ui, icon: &str, label: &str, tool: TextTool) {
        if button(ui, icon, label).clicked() {
            self.chosen = Some(tool);
        }
    }

    /// `tool` is given a tag's example.
    fn tags(&mut self, ui: &mut Ui, hold_text: bool, tool: fn(&'static str) -> TextTool) {
        let listed = TAGS.iter().filter(|tag| !TAGS_IN_NO_MENU.contains(&tag.name));
        for tag in listed.filter(|tag| tag.holds_text() == hold_text) {
            let (icon, title) = tag_title(tag.name);
            if button(ui, icon, &title)
                .on_hover_text(tag.about.replace('`', ""))
                .clicked()
            {
                self.chosen = Some(tool(tag.example));
            }
        }
    }
}

fn style_menu(ui: &mut Ui, project: &Project) -> Option<TextTool> {
    let mut menu = ToolMenu::default();
    menu.item(ui, icons::PALETTE, "Font, size and colour…", TextTool::ShowDetails);
    menu.tags(ui, true, TextTool::ToggleTag);
    menu.item(ui, icons::ERASER, "Clear formatting", TextTool::ClearAll);
    menu_heading(ui, "Styles");
    for name in project.styles.keys() {
        menu.item(
            ui,
            icons::PAINT_BRUSH,
            name,
            TextTool::Toggle(Styling::Named(name.clone())),
        );
    }
    menu.item(ui, icons::PLUS, "New style for these words", TextTool::NewStyle);
    menu.chosen
}

fn insert_menu(ui: &mut Ui, project: &Project, is_translation: bool) -> Option<TextTool> {
    let mut menu = ToolMenu::default();
    if is_translation {
        menu.item(
            ui,
            icons::COPY,
            "The original text, with its tags",
            TextTool::InsertOriginal,
        );
    }
    menu.tags(ui, false, TextTool::InsertTag);
    menu.item(ui, icons::SPEAKER_HIGH, "Sound…", TextTool::InsertSoundFile);
    if !project.sounds.is_empty() {
        menu_heading(ui, "Sounds");
    }
    for name in project.sounds.keys() {
        menu.item(ui, icons::SPEAKER_HIGH, name, TextTool::InsertSound(name.clone()));
    }
    menu_heading(ui, "Images");
    for name in project.images.keys() {
        menu.item(ui, icons::IMAGE, name, TextTool::InsertImage(name.clone()));
    }
    menu.item(ui, icons::PLUS, "Add an image file…", TextTool::InsertImageFile);
    menu.chosen
}

//! The top of the welcome view: a field for the user's own words, and some looks to start them in.

use egui::{CursorIcon, Key, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use crate::editor::state::actions::session;
use crate::editor::state::{Departure, Studio, ThumbnailBakes, look_demonstration};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, Thumbnails, fields, title_case};
use crate::project::Project;

/// None is the plain text of a new project.
const LOOKS: [Option<&str>; 6] = [
    None,
    Some("gold"),
    Some("neon"),
    Some("comic"),
    Some("sticker"),
    Some("retro"),
];
const STAND_IN: &str = "Your words";
/// A card shows no more letters than this.
const MOST_SHOWN: usize = 60;
const PICTURE_HEIGHT: f32 = 62.0;
const CAPTION_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub(super) struct OwnWords {
    words: String,
    was_focused: bool,
    /// What the latest bake is of.
    baked_words: String,
    bakes: ThumbnailBakes,
    thumbnails: Thumbnails,
}

impl OwnWords {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, gap: f32) {
        self.field(ui, studio);
        self.follow_words(ui, studio);
        ui.add_space(4.0);
        let width = ((ui.available_width() + gap) / LOOKS.len() as f32 - gap).floor();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = gap;
            for (index, look) in LOOKS.into_iter().enumerate() {
                if self.card(ui, index, width) {
                    self.start(studio, look);
                }
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let hint = "Type your words, then click a look";
        let shown = ui.allocate_ui(vec2(ui.available_width(), ROW), |ui| {
            fields::text(ui, "Your words", &mut self.words, hint)
        });
        let field = shown.inner;
        // A question about recovered work keeps the keyboard until it is answered.
        if !studio.dialogs.is_open() && !std::mem::replace(&mut self.was_focused, true) {
            field.request_focus();
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered && !self.words.trim().is_empty() {
            self.start(studio, None);
        }
    }

    fn shown_words(&self) -> &str {
        Some(self.words.trim())
            .filter(|words| !words.is_empty())
            .unwrap_or(STAND_IN)
    }

    fn start(&self, studio: &mut Studio, look: Option<&'static str>) {
        let words = self.shown_words().to_owned();
        session::leave(studio, Departure::OwnWords { words, look });
    }

    /// The cards keep the old words until the new ones are baked.
    fn follow_words(&mut self, ui: &Ui, studio: &Studio) {
        let words: String = self.shown_words().chars().take(MOST_SHOWN).collect();
        if words != self.baked_words && !self.bakes.is_busy() {
            self.baked_words.clone_from(&words);
            self.bakes.start_over();
        }
        let projects = || {
            LOOKS
                .map(|look| look_demonstration(Project::default(), look, &words))
                .to_vec()
        };
        if let Some(bakes) = self.bakes.poll(ui, studio, projects) {
            self.thumbnails.set(bakes);
            ui.request_repaint();
        }
    }

    /// Returns whether it was clicked.
    fn card(&mut self, ui: &mut Ui, index: usize, width: f32) -> bool {
        let title = title_case(LOOKS[index].unwrap_or("plain"));
        let (rect, response) = ui.allocate_exact_size(vec2(width, PICTURE_HEIGHT + CAPTION_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Start in {title}")));
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let is_lit = widgets::is_lit(&response);
        let (picture, caption) = rect.split_top_bottom_at_y(rect.top() + PICTURE_HEIGHT);
        self.thumbnails
            .paint(painter, index, picture, vec2(0.84, 0.62), |_| 0.0);
        let outline = if is_lit { palette.accent } else { palette.line };
        painter.rect_stroke(picture, 5, (1.0, outline), StrokeKind::Inside);
        let caption = caption.shrink2(vec2(3.0, 0.0));
        widgets::paint_text(painter, caption, &title, theme::small(), palette.text_if(is_lit));
        response.on_hover_cursor(CursorIcon::PointingHand).clicked()
    }
}

//! The welcome view's cards: a tab of templates for each use, and one of samples.

use egui::{CursorIcon, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use crate::editor::state::actions::session;
use crate::editor::state::{Departure, Studio, TemplateForm, ThumbnailBakes};
use crate::editor::widgets::theme::{self, Palette};
use crate::editor::widgets::{self, Thumbnails};
use crate::project::Project;
use crate::project::samples::{self, SampleProject};
use crate::project::templates::{self, Template, TemplateUse};
use crate::runtime::Baked;

const COLUMNS: usize = 3;
const CAPTION_HEIGHT: f32 = 48.0;
/// Around a card's picture.
const BORDER: f32 = 5.0;

#[derive(Default)]
pub(super) struct WelcomeShelves {
    shelf: WelcomeShelf,
    bakes: ThumbnailBakes,
    thumbnails: Thumbnails,
}

#[derive(Clone, Copy, PartialEq)]
enum WelcomeShelf {
    Templates(TemplateUse),
    Samples,
}

#[derive(Clone, Copy)]
enum WelcomeCard {
    Template(&'static Template),
    Sample(&'static SampleProject),
}

impl WelcomeShelves {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio, gap: f32) {
        self.tabs(ui);
        let cards = self.shelf.cards();
        let projects = || cards.iter().map(|card| card.project()).collect();
        if let Some(bakes) = self.bakes.poll(ui, studio, projects) {
            self.thumbnails.set(bakes);
        }
        self.thumbnails.play(ui);

        let width = ((ui.available_width() + gap) / COLUMNS as f32 - gap).floor();
        for (row, cards) in cards.chunks(COLUMNS).enumerate() {
            ui.add_space(gap - ui.spacing().item_spacing.y);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = gap;
                for (column, card) in cards.iter().enumerate() {
                    if self.card(ui, row * COLUMNS + column, *card, width).clicked() {
                        card.choose(studio);
                        ui.request_repaint();
                    }
                }
            });
        }
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let of_templates = TemplateUse::ALL.map(|used_for| (WelcomeShelf::Templates(used_for), used_for.title()));
        let tabs: Vec<_> = of_templates
            .into_iter()
            .chain([(WelcomeShelf::Samples, "Samples")])
            .collect();
        if let Some(shelf) = widgets::segmented(ui, Some(self.shelf), &tabs)
            && shelf != self.shelf
        {
            *self = Self {
                shelf,
                ..Self::default()
            };
        }
    }

    fn card(&mut self, ui: &mut Ui, index: usize, card: WelcomeCard, width: f32) -> Response {
        let picture_height = ((width - 2.0 * BORDER) * 9.0 / 16.0).round();
        let size = vec2(width, BORDER + picture_height + CAPTION_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, card.title()));
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let is_lit = widgets::is_lit(&response);
        let outline = if is_lit { palette.accent } else { palette.line };
        painter.rect(rect, 9, palette.panel, (1.0, outline), StrokeKind::Inside);

        let (picture, caption) = rect
            .shrink(BORDER)
            .split_top_bottom_at_y(rect.bottom() - CAPTION_HEIGHT);
        match card {
            WelcomeCard::Template(_) => self.thumbnails.paint_canvas(painter, index, picture),
            WelcomeCard::Sample(_) => {
                let settled = |baked: &Baked| baked.motion.pages.first().map_or(0.0, |page| page.settle);
                self.thumbnails
                    .paint(painter, index, picture, vec2(0.84, 0.74), settled);
            }
        }
        let (name, about) = caption.shrink2(vec2(6.0, 5.0)).split_top_bottom_at_fraction(0.56);
        widgets::paint_text(painter, name, card.title(), theme::bold(13.0), palette.text);
        widgets::paint_text(painter, about, card.about(), theme::small(), palette.weak);
        let response = response.on_hover_cursor(CursorIcon::PointingHand);
        let whole_line = painter.layout_no_wrap(card.about().to_owned(), theme::small(), palette.weak);
        if whole_line.size().x > about.width() {
            response.on_hover_text(card.about())
        } else {
            response
        }
    }
}

impl Default for WelcomeShelf {
    fn default() -> Self {
        Self::Templates(TemplateUse::Game)
    }
}

impl WelcomeShelf {
    fn cards(self) -> Vec<WelcomeCard> {
        match self {
            Self::Templates(used_for) => {
                let of_use = templates::ALL.iter().filter(|template| template.used_for == used_for);
                of_use.map(WelcomeCard::Template).collect()
            }
            Self::Samples => samples::ALL.iter().map(WelcomeCard::Sample).collect(),
        }
    }
}

impl WelcomeCard {
    fn title(self) -> &'static str {
        match self {
            Self::Template(template) => template.title,
            Self::Sample(sample) => sample.title,
        }
    }

    fn about(self) -> &'static str {
        match self {
            Self::Template(template) => template.about,
            Self::Sample(sample) => sample.about,
        }
    }

    fn project(self) -> Project {
        match self {
            Self::Template(template) => template.project(),
            Self::Sample(sample) => sample.project(),
        }
    }

    fn choose(self, studio: &mut Studio) {
        match self {
            Self::Template(template) => studio.template_form = Some(TemplateForm::new(template)),
            Self::Sample(sample) => session::leave(studio, Departure::Sample(sample)),
        }
    }
}

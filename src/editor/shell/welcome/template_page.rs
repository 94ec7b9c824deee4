//! A chosen template, playing beside its words, colours and logo.

use egui::{Align, FontId, Label, Layout, Rect, RichText, ScrollArea, Ui, vec2};

use crate::editor::state::actions::session;
use crate::editor::state::wording::file_name;
use crate::editor::state::{Departure, FilePurpose, Logo, Studio, TemplateForm, TemplateValues, ThumbnailBakes};
use crate::editor::widgets::theme::{self, Palette, ROW};
use crate::editor::widgets::{self, Thumbnails, fields, form, icons, title_case};
use crate::project::ResolvedCanvas;
use crate::project::templates::Template;
use crate::runtime::Problem;

const MOST_SIZE: egui::Vec2 = vec2(1400.0, 780.0);
const HEADER_HEIGHT: f32 = 52.0;
const CAPTION_HEIGHT: f32 = 26.0;
const FORM_WIDTH: f32 = 340.0;
const GAP: f32 = 24.0;

#[derive(Default)]
pub(super) struct TemplatePage {
    /// What the latest bake is of.
    baked_values: Option<TemplateValues>,
    canvas: Option<ResolvedCanvas>,
    bakes: ThumbnailBakes,
    preview: Thumbnails,
    problems: Vec<Problem>,
    was_focused: bool,
}

impl TemplatePage {
    pub fn show(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let Some(mut form) = studio.template_form.take() else {
            return;
        };
        let room = ui.available_rect_before_wrap().shrink2(vec2(32.0, 16.0));
        let page = Rect::from_center_size(room.center(), room.size().min(MOST_SIZE));
        let (head, body) = page.split_top_bottom_at_y(page.top() + HEADER_HEIGHT);
        let body = body.with_min_y(body.top() + 12.0);
        let (picture, side) = body.split_left_right_at_x(body.right() - FORM_WIDTH);

        widgets::within(ui, side, Layout::top_down(Align::Min), |ui| {
            let area = ScrollArea::vertical().auto_shrink(false);
            area.show(ui, |ui| self.rows(ui, studio, &mut form));
        });
        self.follow_values(ui, studio, &form);
        self.picture(ui, picture.with_max_x(picture.right() - GAP));
        let template = form.template;
        studio.template_form = Some(form);
        header(ui, head, studio, template);
    }

    fn picture(&mut self, ui: &Ui, room: Rect) {
        let Some(canvas) = &self.canvas else { return };
        let height_at_full_width = room.width() * canvas.height as f32 / canvas.width as f32;
        let height = height_at_full_width.min(room.height() - CAPTION_HEIGHT);
        let (picture, below) = room.split_top_bottom_at_y(room.top() + height.round());
        self.preview.play(ui);
        self.preview.paint_canvas(ui.painter(), 0, picture);

        let mut caption = format!("{} × {} pixels", canvas.width, canvas.height);
        if canvas.background.alpha < 1.0 {
            caption += ", with a transparent background";
        }
        let line = below.with_max_y(below.top() + CAPTION_HEIGHT);
        widgets::paint_text(ui.painter(), line, &caption, theme::small(), Palette::of(ui).weak);
    }

    fn rows(&mut self, ui: &mut Ui, studio: &mut Studio, form: &mut TemplateForm) {
        widgets::group_title(ui, "Words");
        for (name, words) in form.values.words.iter_mut() {
            let label = title_case(name);
            ui.weak(&label);
            ui.allocate_ui(vec2(ui.available_width(), ROW), |ui| {
                if !std::mem::replace(&mut self.was_focused, true) {
                    fields::focus_next_text(ui, &label, words);
                }
                fields::text(ui, &label, words, "");
            });
            ui.add_space(4.0);
        }
        for problem in &self.problems {
            let message = RichText::new(problem.message()).color(Palette::of(ui).warning);
            ui.add(Label::new(message).wrap());
        }
        ui.add_space(8.0);
        color_rows(ui, form.template, &mut form.values);
        if let Some(logo) = &mut form.values.logo {
            ui.add_space(8.0);
            logo_rows(ui, studio, logo);
        }
    }

    /// The preview keeps the old values until the new ones are baked, and then shows the scene as it settles.
    fn follow_values(&mut self, ui: &Ui, studio: &Studio, form: &TemplateForm) {
        if self.baked_values.as_ref() != Some(&form.values) && !self.bakes.is_busy() {
            self.baked_values = Some(form.values.clone());
            self.bakes.start_over();
        }
        let projects = || {
            let project = form.project(&studio.host.start_folder);
            self.canvas = Some(project.canvas_of(&project.scenes[0]));
            vec![project]
        };
        let outputs = self.bakes.poll_outputs(ui, studio, projects);
        match outputs.and_then(|mut outputs| outputs.pop()) {
            None => return,
            Some(Ok(output)) => {
                self.problems = output.warnings;
                self.preview.set(vec![Some(output.baked)]);
                self.preview.stop();
            }
            Some(Err(problem)) => self.problems = vec![problem],
        }
        ui.request_repaint();
    }
}

fn header(ui: &mut Ui, rect: Rect, studio: &mut Studio, template: &Template) {
    let palette = Palette::of(ui);
    let (name, about) = rect.split_top_bottom_at_fraction(0.6);
    widgets::paint_text(ui.painter(), name, template.title, theme::bold(24.0), palette.text);
    widgets::paint_text(
        ui.painter(),
        about,
        template.about,
        FontId::proportional(14.0),
        palette.weak,
    );
    widgets::from_right(ui, rect, |ui| {
        ui.spacing_mut().button_padding = vec2(16.0, 8.0);
        let open = widgets::primary_button(ui, "Open in the editor");
        if open.on_hover_text("Everything can still be changed there.").clicked()
            && let Some(form) = studio.template_form.clone()
        {
            session::leave(studio, Departure::Template(form));
        }
        if widgets::button(ui, icons::ARROW_LEFT, "All templates").clicked() {
            studio.template_form = None;
            ui.request_repaint();
        }
    });
}

fn color_rows(ui: &mut Ui, template: &Template, values: &mut TemplateValues) {
    widgets::group_title(ui, "Colours");
    let own_colors = template.own_colors();
    for (index, color) in values.colors.iter_mut().enumerate() {
        let label = template.colors[index].label;
        let own = own_colors[index];
        let mut chosen = (*color != own).then_some(*color);
        // A colour may have the label of some words too.
        form::optional(ui, label, &mut chosen, own, |ui, label, color| {
            fields::color(ui, &format!("{label} colour"), color);
        });
        *color = chosen.unwrap_or(own);
    }
}

fn logo_rows(ui: &mut Ui, studio: &mut Studio, logo: &mut Logo) {
    widgets::group_title(ui, "Logo");
    ui.horizontal(|ui| {
        if widgets::button(ui, icons::IMAGE, "Choose a logo").clicked() {
            studio.dialogs.ask_for_file(FilePurpose::Logo);
        }
        if *logo == Logo::Hidden {
            if widgets::button(ui, icons::EYE, "Show the placeholder").clicked() {
                *logo = Logo::Placeholder;
            }
        } else if widgets::button(ui, icons::EYE_SLASH, "No logo").clicked() {
            *logo = Logo::Hidden;
        }
    });
    match logo {
        Logo::File(path) => widgets::hint(ui, &file_name(path)),
        Logo::Placeholder | Logo::Hidden => {
            widgets::hint(ui, "Choose a PNG, JPEG, WebP or SVG file, or drop one here.")
        }
    }
}

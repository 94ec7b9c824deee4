//! The bundle of state that panels are handed.

use std::borrow::Cow;
use std::sync::Arc;

use egui::Context;

use super::canvas_typing::CanvasTyping;
use super::checker::Checker;
use super::clipboard::Clipboard;
use super::dialog::DialogSlot;
use super::document::OpenProject;
use super::export::Exporter;
use super::fonts::SharedFonts;
use super::footage::FootageFeed;
use super::host::Host;
use super::kept_gallery::KeptGallery;
use super::letter_cache::LetterCache;
use super::preview::{ItemBars, Preview, Trial};
use super::router::CommandRouter;
use super::selection::Selection;
use super::settings::EditorSettings;
use super::sound::{BeatFinder, Waveforms};
use super::status::StatusLine;
use super::table::OpenTable;
use super::template_form::TemplateForm;
use super::wording::UNTITLED;
use super::workspace::WindowState;
use crate::project::{self, Animation, Blueprint, Item, Project, Scene};

/// The parts of the editor's state. It changes nothing itself: each part has its own methods, and `actions` has what
/// concerns several.
pub(crate) struct Studio {
    pub host: Host,
    pub settings: EditorSettings,
    pub document: OpenProject,
    pub selection: Selection,
    pub typing: CanvasTyping,
    pub letter_cache: LetterCache,
    pub fonts: SharedFonts,
    pub preview: Preview,
    pub trial: Trial,
    pub footage: FootageFeed,
    pub waveforms: Waveforms,
    pub beats: BeatFinder,
    pub kept: KeptGallery,
    pub checker: Checker,
    pub export: Exporter,
    /// A string table whose rows stand in for the scene's text.
    pub table: Option<OpenTable>,
    /// The template that the welcome view shows, to be filled in.
    pub template_form: Option<TemplateForm>,
    pub workspace: WindowState,
    pub commands: CommandRouter,
    pub dialogs: DialogSlot,
    pub status: StatusLine,
    pub clipboard: Clipboard,
}

/// The blueprint that the graph, the variables and the timeline show.
#[derive(Clone)]
pub(crate) struct OpenBlueprint {
    pub name: String,
    pub blueprint: Arc<Blueprint>,
    /// False for a preset, until it is copied to the project.
    pub editable: bool,
}

impl Studio {
    pub fn new(ctx: &Context, host: Host, settings: EditorSettings) -> Self {
        let starter = Project {
            folder: host.start_folder.clone(),
            ..project::starter()
        };
        Self {
            document: OpenProject::new(ctx, starter, None, UNTITLED),
            selection: Selection::default(),
            typing: CanvasTyping::default(),
            letter_cache: LetterCache::default(),
            fonts: SharedFonts::default(),
            preview: Preview::new(ctx, &host),
            trial: Trial::new(ctx, host.bake_timeout),
            footage: FootageFeed::new(ctx, host.bake_timeout),
            waveforms: Waveforms::new(ctx),
            beats: BeatFinder::new(ctx),
            kept: KeptGallery::new(host.gallery_folder.clone()),
            checker: Checker::new(ctx, host.check_timeout),
            export: Exporter::new(ctx),
            table: None,
            template_form: None,
            workspace: WindowState::new(ctx),
            commands: CommandRouter::new(ctx),
            dialogs: DialogSlot::new(ctx),
            status: StatusLine::new(ctx),
            clipboard: Clipboard::new(ctx),
            host,
            settings,
        }
    }

    /// The project as it is now. The snapshot stays as it is through later edits.
    pub fn project(&self) -> Arc<Project> {
        self.document.project().clone()
    }

    pub fn scene(&self) -> Option<&Scene> {
        self.document.project().scenes.get(self.selection.scene())
    }

    /// The item whose text and effects are edited: the one that is selected, else the one with the main text. None for
    /// the scene's own text.
    pub fn edited_item(&self) -> Option<usize> {
        let scene = self.scene()?;
        let selected = self.selection.lone_item().filter(|index| *index < scene.items.len());
        selected.or_else(|| scene.main_item())
    }

    /// One of the selected scene's items.
    pub fn item(&self, index: usize) -> Option<&Item> {
        self.scene()?.items.get(index).map(|item| &**item)
    }

    /// The edited item as a scene of one text, or the scene itself. `edit::text` changes it.
    pub fn edited_text(&self) -> Option<Cow<'_, Scene>> {
        let scene = self.scene()?;
        Some(match self.edited_item() {
            Some(index) => Cow::Owned(self.document.project().item_as_scene(scene, &scene.items[index])),
            None => Cow::Borrowed(scene),
        })
    }

    /// When each item of the selected scene is on screen.
    pub fn item_bars(&self) -> Option<ItemBars> {
        ItemBars::new(self.project(), self.selection.scene(), &self.preview)
    }

    /// The frame rate of the selected scene.
    pub fn fps(&self) -> f64 {
        self.scene()
            .map_or(60.0, |scene| self.document.project().canvas_of(scene).fps)
    }

    pub fn open_blueprint(&self) -> Option<OpenBlueprint> {
        let project = self.document.project();
        let (name, blueprint) = project.blueprint(self.selection.blueprint()?)?;
        Some(OpenBlueprint {
            name: name.to_owned(),
            blueprint: blueprint.clone(),
            editable: project.blueprints.find(name).is_some(),
        })
    }

    /// What the key views show: the keyed item's keys, else the open animation.
    pub fn animation(&self) -> Option<&Animation> {
        if let Some(index) = self.selection.keyed_item() {
            return Some(&self.item(index)?.keys.0);
        }
        let (_, blueprint) = self.document.project().blueprint(self.selection.blueprint()?)?;
        blueprint.animations.get(self.selection.animation()?)
    }
}

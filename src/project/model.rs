//! The project: everything that an author edits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::field::Field;
use super::record::record;
use super::version::versioned_text;
use super::{
    Blueprint, BlueprintSlot, Canvas, Entry, ItemBox, Locale, Named, ResolvedCanvas, ResolvedStyle, Scene, Style,
    presets, same_name,
};
use crate::content::{Table, TableFile, TableOptions};
use crate::files::{Assets, json_text};
use crate::markup::{Dialect, NameKind, Names};
use crate::runtime::{FieldPath, Problem, ProblemKind, suggestion};

/// How many scenes a message lists.
const MOST_LISTED_SCENES: usize = 20;

record! {
    /// A Kinetype project.
    struct Project {
        /// Where a text editor finds this schema.
        schema as "$schema": Option<String> = None;
        /// The picture that scenes play in.
        canvas: Canvas = Canvas::default();
        /// How text looks.
        style: Style = Style::default();
        /// Styles that tags can name.
        styles: Named<Style> = Named::default();
        /// Font files, relative to the project.
        fonts: Vec<String> = Vec::new();
        /// Image files for `<img>` and for items, relative to the project.
        images: Named<String> = Named::default();
        /// Sound files for `<sound>`, for typing and for items, relative to the project.
        sounds: Named<String> = Named::default(), since 2;
        /// Another tool's tags that every text may use besides Kinetype's.
        dialect: Dialect = Dialect::Kinetype, since 2;
        /// The language of each scene's `text`.
        locale: Option<String> = None;
        /// Changes for each language, by language code: any style field, and `cps` in place of a reveal's own.
        locales: Named<Locale> = Named::default();
        /// Effects, written in place or as the path of a blueprint file.
        blueprints: Named<BlueprintSlot> = Named::default();
        /// Blueprints with values of their own.
        entries: Named<Entry> = Named::default();
        /// The texts and how they play.
        scenes: Vec<Scene> = Vec::new(), required true;
    }
    unsaved {
        /// What its paths are relative to.
        folder: PathBuf;
        /// What reads the files at those paths.
        assets: Assets;
    }
}

impl Project {
    /// The project's own file. Linked blueprints appear as their paths.
    pub fn to_text(&self) -> String {
        versioned_text(self, if self.lists_newer_preset() { 2 } else { 1 })
    }

    /// Whether an entry, an anchor or a list of effects plays a preset that the first release lacks.
    fn lists_newer_preset(&self) -> bool {
        let is_bundled = |name: &str| self.blueprints.find(name).is_none() && presets::is_newer(name);
        let in_scene = |scene: &Scene| {
            let of_items = scene.items.iter().flat_map(|item| &item.effects);
            let listed = scene.effects.iter().chain(of_items).map(|effect| &effect.0.blueprint);
            let of_anchors = scene.anchors.values().filter_map(|anchor| anchor.entry.as_ref());
            listed.chain(of_anchors).any(|name| self.is_newer_preset(name))
        };
        self.entries.values().any(|entry| is_bundled(&entry.blueprint)) || self.scenes.iter().any(in_scene)
    }

    /// Where a path that the project names is. `\` reads as `/`.
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.folder.join(path.replace('\\', "/"))
    }

    /// Reads a string table from wherever the project's files are. A pack knows how each of its own is to be read.
    pub fn table(&self, path: &Path) -> Result<Table, Problem> {
        self.table_file(path)?.read()
    }

    pub fn table_file(&self, path: &Path) -> Result<TableFile, Problem> {
        let mut options = TableOptions {
            project_locale: self.locale.clone(),
            ..TableOptions::default()
        };
        let bytes = if let Some(packed) = self.assets.pack().and_then(|pack| pack.table(path)) {
            options.fill_from(packed.entry.table.clone().unwrap_or_default());
            packed.bytes.to_vec()
        } else {
            self.assets.refuse_device(path)?;
            self.assets.read_limited(path)?
        };
        let path = path.to_owned();
        Ok(TableFile { path, bytes, options })
    }

    /// Every file on the disk that the project names: blueprints, fonts, images, sounds, videos and captions.
    pub fn named_files(&self) -> Vec<PathBuf> {
        if !self.assets.is_disk() {
            return Vec::new();
        }

        let blueprints = self.blueprints.values().filter_map(|slot| slot.file.as_ref());
        let paths = blueprints.chain(&self.fonts).chain(self.images.values());
        paths.map(|path| self.resolve(path)).chain(self.media_files()).collect()
    }

    /// The project's blueprint of that name, else the preset, with the name as it is spelled there.
    pub fn blueprint(&self, name: &str) -> Option<(&str, &Arc<Blueprint>)> {
        if let Some((name, slot)) = self.blueprints.find_with_name(name) {
            return Some((name, &slot.blueprint));
        }
        presets::find(name).map(|preset| (preset.name, preset.blueprint()))
    }

    /// The blueprint that an entry, a blueprint or a preset of that name plays, with its own name.
    pub fn blueprint_of_effect(&self, effect: &str) -> Option<(&str, &Arc<Blueprint>)> {
        let entry = self.entries.find(effect);
        self.blueprint(entry.map_or(effect, |entry| &entry.blueprint))
    }

    /// Every name that a tag or an effect may use.
    pub fn effect_names(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str).chain(self.blueprint_names())
    }

    /// The project's own blueprints, then the presets.
    pub fn blueprint_names(&self) -> impl Iterator<Item = &str> {
        let own = self.blueprints.keys().map(String::as_str);
        own.chain(presets::ALL.iter().map(|preset| preset.name))
    }

    /// The index of the scene of that name, or of the first.
    pub fn scene_index(&self, name: Option<&str>) -> Result<usize, Problem> {
        if self.scenes.is_empty() {
            let message = "the project has no scenes; add one with a \"text\"";
            return Err(Problem::error(ProblemKind::MissingValue, message).at(FieldPath::of("scenes")));
        }
        let Some(name) = name else { return Ok(0) };
        let names = || self.scenes.iter().map(|scene| scene.name.as_str());
        names().position(|known| same_name(known, name)).ok_or_else(|| {
            let listed: Vec<&str> = names().take(MOST_LISTED_SCENES).collect();
            let hint = suggestion(name, names());
            let message = format!("no scene is named \"{name}\" (there are: {}){hint}", listed.join(", "));
            Problem::error(ProblemKind::UnknownName, message).at(FieldPath::of("scenes"))
        })
    }

    pub fn canvas_of(&self, scene: &Scene) -> ResolvedCanvas {
        ResolvedCanvas::default().with(&self.canvas).with(&scene.canvas)
    }

    /// A scene's whole canvas, as the box of an item.
    pub fn canvas_box(&self, scene: &Scene) -> ItemBox {
        let canvas = self.canvas_of(scene);
        ItemBox {
            width: canvas.width.into(),
            height: canvas.height.into(),
            ..ItemBox::default()
        }
    }

    /// The style of a scene's untagged text, before any locale's changes.
    pub fn style_of(&self, scene: &Scene) -> ResolvedStyle {
        self.style_under(scene).with_style(&scene.style, &self.styles)
    }

    /// A scene's style with the changes for a language, whose code is canonical.
    pub fn style_in(&self, scene: &Scene, code: Option<&str>) -> ResolvedStyle {
        let narrowest_first: Vec<_> = code
            .into_iter()
            .flat_map(|code| self.locales.for_locale(code))
            .collect();
        let widest_first = narrowest_first.into_iter().rev();
        widest_first.fold(self.style_of(scene), |style, (_, changes)| {
            style.with_style(&changes.style, &self.styles)
        })
    }

    /// What a scene's own style is laid over.
    pub fn style_under(&self, scene: &Scene) -> ResolvedStyle {
        match &scene.inherited_style {
            Some(style) => style.clone(),
            None => ResolvedStyle::default().with_style(&self.style, &self.styles),
        }
    }

    /// Whether the two differ in nothing but their scenes.
    pub fn has_same_definitions(&self, other: &Self) -> bool {
        // Every field is named, so that a new one is not forgotten.
        let Self {
            canvas,
            style,
            styles,
            fonts,
            images,
            sounds,
            dialect,
            locale,
            locales,
            blueprints,
            entries,
            folder,
            assets,
            schema: _,
            scenes: _,
            unknown: _,
        } = self;
        *canvas == other.canvas
            && *style == other.style
            && *styles == other.styles
            && *fonts == other.fonts
            && *images == other.images
            && *sounds == other.sounds
            && *dialect == other.dialect
            && *locale == other.locale
            && *locales == other.locales
            && *blueprints == other.blueprints
            && *entries == other.entries
            && *folder == other.folder
            && *assets == other.assets
    }
}

/// The text of a project's file, from its JSON.
pub(crate) fn text_of_fields(fields: &serde_json::Value) -> String {
    json_text(fields, Project::layout())
}

impl Names for Project {
    fn dialect(&self) -> Dialect {
        self.dialect
    }

    fn has(&self, kind: NameKind, name: &str) -> bool {
        match kind {
            NameKind::Effect => {
                presets::find(name).is_some()
                    || self.entries.find(name).is_some()
                    || self.blueprints.find(name).is_some()
            }
            NameKind::Style => self.styles.find(name).is_some(),
            NameKind::Image => self.images.find(name).is_some(),
        }
    }

    fn is_newer_preset(&self, name: &str) -> bool {
        presets::is_newer(name) && self.entries.find(name).is_none() && self.blueprints.find(name).is_none()
    }

    fn all(&self, kind: NameKind) -> Vec<&str> {
        match kind {
            NameKind::Effect => self.effect_names().collect(),
            NameKind::Style => self.styles.keys().map(String::as_str).collect(),
            NameKind::Image => self.images.keys().map(String::as_str).collect(),
        }
    }
}

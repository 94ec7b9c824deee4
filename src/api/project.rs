//! The library's front door: a project to bake from.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use super::{Parsed, Table};
use crate::bake::{Animator, BakeOptions, Baker, SharedPrograms};
use crate::content::TableFile;
use crate::files::{Assets, EntryKind, SharedBytes};
use crate::project::{self, LoadedProject, Scene};
use crate::runtime::{Baked, Problem};

/// A loaded project. It is cheap to clone and safe to share between threads.
///
/// Its clones, and every bake and [`Animator`] that is made from it, share one copy of its fonts, outlines, images and
/// compiled blueprints.
#[derive(Clone)]
pub struct Project {
    model: Arc<project::Project>,
    warnings: Vec<Problem>,
    programs: SharedPrograms,
    #[cfg(feature = "text")]
    shaper: crate::text::Shaper,
}

impl Project {
    /// Reads a project file and the blueprint files that it links, or a pack.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problem> {
        project::load(path.as_ref()).map(Self::new)
    }

    /// Reads a project from its text. The paths in it are relative to `folder`.
    pub fn from_json(text: &str, folder: impl AsRef<Path>) -> Result<Self, Problem> {
        project::parse(text, folder.as_ref()).map(Self::new)
    }

    /// Reads a project from its text, and the files that it names through `read` and never from the disk.
    ///
    /// `read` is given each path as the project writes it, with `/` for `\`. It is asked for linked blueprints now, and
    /// for fonts and images when a bake first needs them.
    pub fn from_json_with(
        text: &str,
        read: impl Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync + 'static,
    ) -> Result<Self, Problem> {
        project::parse_with(text, Path::new(""), Assets::from_host(read)).map(Self::new)
    }

    /// Reads a pack from memory, such as a `Vec<u8>`, an `Arc<[u8]>` or a `&'static [u8]`. It keeps the bytes, and uses
    /// the fonts where they lie in them.
    pub fn from_pack(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<Self, Problem> {
        project::parse_pack(SharedBytes::new(bytes)).map(Self::new)
    }

    /// The same project, which never looks for installed fonts, and so looks the same on every machine.
    #[must_use]
    pub fn without_system_fonts(self) -> Self {
        let mut project = Arc::unwrap_or_clone(self.model);
        project.assets = project.assets.without_system_fonts();
        Self::new(LoadedProject {
            project,
            warnings: self.warnings,
        })
    }

    fn new(loaded: LoadedProject) -> Self {
        Self {
            model: Arc::new(loaded.project),
            warnings: loaded.warnings,
            programs: SharedPrograms::default(),
            #[cfg(feature = "text")]
            shaper: crate::text::Shaper::new(),
        }
    }

    /// What was odd about the file, such as unknown fields.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// The scenes' names, in order.
    pub fn scene_names(&self) -> impl Iterator<Item = &str> {
        self.model.scenes.iter().map(|scene| scene.name.as_str())
    }

    /// The content of a file, from the pack, the host's reader or the disk. `name` is one of the project's `sounds`, as
    /// a sound event gives it, or else a path as the project writes it.
    pub fn file(&self, name: &str) -> Result<Vec<u8>, Problem> {
        self.model.assets.read(&self.model.sound_file(name))
    }

    /// Reads a string table, from the pack, the host's reader or the disk. `name` is its path from the project's
    /// folder; in a pack its file's name is enough.
    pub fn table(&self, name: &str) -> Result<Table, Problem> {
        Table::of_file(self.table_file(name)?)
    }

    pub(super) fn table_file(&self, name: &str) -> Result<TableFile, Problem> {
        self.model.table_file(&self.model.resolve(name))
    }

    /// The names of the tables in its pack. Any other project has none.
    pub fn table_names(&self) -> impl Iterator<Item = &str> {
        let pack = self.model.assets.pack().into_iter();
        pack.flat_map(|pack| pack.of_kind(EntryKind::Table))
            .map(|file| file.entry.name.as_str())
    }

    /// Reads markup with the project's effects, styles, images and dialect, and bakes nothing. `None` as the locale is
    /// the project's own, and `arguments` are names with their values. It fails only for a text over the limits.
    pub fn parse(&self, markup: &str, locale: Option<&str>, arguments: &[(&str, &str)]) -> Result<Parsed, Problem> {
        let mut scene = Scene::default();
        scene.set_text(markup.to_owned(), locale);
        for (name, value) in arguments {
            scene.arguments.set(name, (*value).to_owned());
        }
        Parsed::of_scene(&self.model, &scene, locale)
    }

    /// Bakes the scene of that name, or the first. With the `text` feature the result has layout and artwork; without
    /// it, motion alone. To choose a language or to read the bake's warnings, use an [`Animator`].
    pub fn bake(&self, scene: Option<&str>) -> Result<Baked, Problem> {
        let index = self.model.scene_index(scene)?;
        let options = BakeOptions {
            scene_index: Some(index),
            ..BakeOptions::default()
        };
        Ok(self
            .baker()
            .bake(&self.model, &self.model.scenes[index], &options)?
            .baked)
    }

    /// A baker that sees the project's files as they are now.
    #[cfg(feature = "text")]
    fn baker(&self) -> Baker {
        self.shaper.notice_changes(&self.model.assets);
        Baker::new(Some(Box::new(self.shaper.clone()))).sharing(&self.programs)
    }

    #[cfg(not(feature = "text"))]
    fn baker(&self) -> Baker {
        Baker::new(None).sharing(&self.programs)
    }
}

impl fmt::Debug for Project {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Project")
            .field("model", &self.model)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}

impl Animator {
    /// A stopped animator for the scene of that name, or the first.
    pub fn new(project: &Project, scene: Option<&str>) -> Result<Self, Problem> {
        Self::with_baker(
            project.model.clone(),
            project.model.scene_index(scene)?,
            project.baker(),
        )
    }

    /// Hot reload: goes on with the scene of the same name in another project, with all that the setters have changed.
    pub fn set_project(&mut self, project: &Project) -> Result<(), Problem> {
        self.change_project(project.model.clone(), project.baker())
    }
}

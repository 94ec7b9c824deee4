//! The fonts and images of the samples and templates. They are built into the program, and unpacked on first use.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::{Project, parse};
use crate::files;
use crate::runtime::{Problem, ProblemKind};

struct BundledFile {
    /// As a project names it.
    name: &'static str,
    bytes: &'static [u8],
    /// What goes wherever it goes.
    licence: Option<&'static BundledFile>,
}

/// The folder is that of the projects that name the file, from the crate's root.
macro_rules! bundled {
    ($folder:literal, $name:literal, $licence:expr) => {
        BundledFile {
            name: $name,
            bytes: include_bytes!(concat!("../../", $folder, "/", $name)),
            licence: $licence,
        }
    };
}

static NOTO_OFL: BundledFile = bundled!("projects", "fonts/OFL.txt", None);
static DISPLAY_OFL: BundledFile = bundled!("projects/templates", "fonts/OFL-display-fonts.txt", None);

static NAMED_FILES: &[BundledFile] = &[
    bundled!("projects", "fonts/SampleArabic.ttf", Some(&NOTO_OFL)),
    bundled!("projects", "fonts/SampleDevanagari.ttf", Some(&NOTO_OFL)),
    bundled!("projects", "fonts/SampleHebrew.ttf", Some(&NOTO_OFL)),
    bundled!("projects", "fonts/SampleJapanese.otf", Some(&NOTO_OFL)),
    bundled!("projects", "fonts/SampleThai.ttf", Some(&NOTO_OFL)),
    bundled!("projects", "images/globe.svg", None),
    bundled!("projects", "images/key.png", None),
    bundled!("projects/templates", "fonts/AlegreyaSC-Medium.ttf", Some(&DISPLAY_OFL)),
    bundled!(
        "projects/templates",
        "fonts/CormorantGaramond-SemiBold.ttf",
        Some(&DISPLAY_OFL)
    ),
    bundled!(
        "projects/templates",
        "fonts/JetBrainsMono-Medium.ttf",
        Some(&DISPLAY_OFL)
    ),
    bundled!("projects/templates", "fonts/Oswald-SemiBold.ttf", Some(&DISPLAY_OFL)),
    bundled!("projects/templates", "fonts/Pacifico-Regular.ttf", Some(&DISPLAY_OFL)),
    bundled!("projects/templates", "fonts/Rubik-Black.ttf", Some(&DISPLAY_OFL)),
    bundled!("projects/templates", "fonts/Rubik-Medium.ttf", Some(&DISPLAY_OFL)),
    bundled!("projects/templates", "fonts/Tektur-SemiBold.ttf", Some(&DISPLAY_OFL)),
    bundled!("projects/templates", "fonts/Tiny5-Regular.ttf", Some(&DISPLAY_OFL)),
    bundled!(
        "projects/templates",
        "fonts/Unbounded-ExtraBold.ttf",
        Some(&DISPLAY_OFL)
    ),
    bundled!("projects/templates", "images/logo-dark.svg", None),
    bundled!("projects/templates", "images/logo-light.svg", None),
];

/// Where the files lie until a project that names them is saved somewhere.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| unpack_files().unwrap_or_default());

impl BundledFile {
    /// A different file of that name is replaced.
    fn put_in(&self, folder: &Path) -> Result<(), Problem> {
        if let Some(licence) = self.licence {
            licence.put_in(folder)?;
        }
        if self.is_in(folder) {
            return Ok(());
        }
        self.write_to(folder)
    }

    /// A different file of that name is left alone, and is an error.
    fn add_to(&self, folder: &Path) -> Result<(), Problem> {
        let path = folder.join(self.name);
        if !path.exists() {
            self.write_to(folder)?;
        } else if !self.is_in(folder) {
            let message = "a different file has this name already; move it, or choose another folder";
            return Err(Problem::error(ProblemKind::Duplicate, message).in_file(&path));
        }
        match self.licence {
            // Many fonts come with a licence of the same name.
            Some(licence) if !folder.join(licence.name).exists() => licence.write_to(folder),
            _ => Ok(()),
        }
    }

    fn write_to(&self, folder: &Path) -> Result<(), Problem> {
        let path = folder.join(self.name);
        if let Some(parent) = path.parent() {
            // If this fails, the write says why.
            let _ = std::fs::create_dir_all(parent);
        }
        files::write(&path, self.bytes)
    }

    fn is_in(&self, folder: &Path) -> bool {
        std::fs::read(folder.join(self.name)).is_ok_and(|bytes| bytes == self.bytes)
    }

    /// The name is compared first, so that the files are unpacked only for a project that may use them.
    fn is_unpacked_at(&self, path: &Path) -> bool {
        path.ends_with(self.name) && path == FOLDER.join(self.name)
    }
}

/// A project that is built into the program, in the folder that has its files.
pub(super) fn built_in(source: &str) -> Project {
    let mut project = without_files(source);
    if !project.named_files().is_empty() {
        project.folder = FOLDER.clone();
    }
    project
}

/// A built-in project whose files are not unpacked, for a caller that does not bake it.
pub(super) fn without_files(source: &str) -> Project {
    let loaded = parse(source, Path::new("")).expect("a test loads every built-in project");
    loaded.project
}

/// Returns the first folder that takes them all.
fn unpack_files() -> Option<PathBuf> {
    let homes = data_folder().into_iter().chain([std::env::temp_dir()]);
    let mut folders = homes.map(|home| home.join("kinetype").join("samples"));
    folders.find(|folder| NAMED_FILES.iter().all(|file| file.put_in(folder).is_ok()))
}

/// Copies the unpacked files that a project names into its own folder and points it there, so that the folder can go to
/// another machine. A different file of the same name is left alone, and the path with it.
pub(crate) fn bring_files(project: &mut Project) {
    for path in project.fonts.iter_mut().chain(project.images.values_mut()) {
        let unpacked = NAMED_FILES.iter().find(|file| file.is_unpacked_at(Path::new(path)));
        if let Some(file) = unpacked
            && file.add_to(&project.folder).is_ok()
        {
            *path = file.name.to_owned();
        }
    }
}

/// Writes the files that a built-in project names into another folder, where it is to be saved as it is.
#[cfg(feature = "cli")]
pub(crate) fn write_files_of(project: &Project, folder: &Path) -> Result<(), Problem> {
    for path in project.fonts.iter().chain(project.images.values()) {
        if let Some(file) = NAMED_FILES.iter().find(|file| file.name == path) {
            file.add_to(folder)?;
        }
    }
    Ok(())
}

fn data_folder() -> Option<PathBuf> {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_DATA_HOME" };
    if let Some(named) = std::env::var_os(variable)
        && !named.is_empty()
    {
        return Some(named.into());
    }
    let usual = if cfg!(target_os = "macos") {
        "Library/Application Support"
    } else {
        ".local/share"
    };
    Some(std::env::home_dir()?.join(usual))
}

//! Finding ffmpeg and ffprobe.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::runtime::{Problem, ProblemKind, locked};

const VARIABLE: &str = "KINETYPE_FFMPEG";
/// Homebrew's on Apple and Intel processors, and MacPorts'. An app that the Finder starts has none on its PATH.
const MAC_FOLDERS: [&str; 3] = ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"];
const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "install it with `winget install Gyan.FFmpeg` and start Kinetype again"
} else if cfg!(target_os = "macos") {
    "install it with `brew install ffmpeg`"
} else {
    "install the system's ffmpeg package, as with `sudo apt install ffmpeg`"
};

/// The file that the editor's setting names.
static CHOSEN: Mutex<Option<PathBuf>> = Mutex::new(None);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Program {
    Ffmpeg,
    Ffprobe,
}

/// Where to look, in this order.
#[derive(Default)]
struct Places {
    chosen: Option<PathBuf>,
    in_variable: Option<PathBuf>,
    folders: Vec<PathBuf>,
}

/// Has the whole process use this ffmpeg. With none it is looked for again.
pub(crate) fn choose(file: Option<PathBuf>) {
    *locked(&CHOSEN) = file;
}

impl Program {
    /// It is looked for each time, so that one that has just been installed is found.
    pub fn find(self) -> Result<PathBuf, Problem> {
        Places::of_this_process().find(self)
    }

    /// The one that goes with this ffmpeg.
    pub fn find_with(self, ffmpeg: &Path) -> Result<PathBuf, Problem> {
        let places = Places {
            chosen: Some(ffmpeg.to_owned()),
            ..Places::of_this_process()
        };
        places.find(self)
    }

    fn file_name(self) -> String {
        match self {
            Self::Ffmpeg => format!("ffmpeg{EXE_SUFFIX}"),
            Self::Ffprobe => format!("ffprobe{EXE_SUFFIX}"),
        }
    }
}

impl Places {
    fn of_this_process() -> Self {
        // With no PATH at all, Unix has a default one.
        let path = env::var_os("PATH").or_else(|| cfg!(unix).then(|| "/bin:/usr/bin".into()));
        let mut folders: Vec<PathBuf> = path.iter().flat_map(env::split_paths).collect();
        // An empty entry would stand for the working folder, which may be a stranger's project.
        folders.retain(|folder| !folder.as_os_str().is_empty());
        if cfg!(target_os = "macos") {
            folders.extend(MAC_FOLDERS.map(PathBuf::from));
        }
        if let Some(own_folder) = env::current_exe().ok().as_deref().and_then(Path::parent) {
            folders.push(own_folder.to_owned());
            // The Windows download has the editor one folder above the command, and one ffmpeg is to serve both.
            folders.push(own_folder.join("bin"));
        }
        Self {
            chosen: locked(&CHOSEN).clone(),
            in_variable: env::var_os(VARIABLE).filter(|file| !file.is_empty()).map(PathBuf::from),
            folders,
        }
    }

    fn find(&self, program: Program) -> Result<PathBuf, Problem> {
        let ffmpeg = match self.named()? {
            Some(named) => Some(named),
            None => self.in_folders(Program::Ffmpeg),
        };
        let found = match program {
            Program::Ffmpeg => ffmpeg,
            Program::Ffprobe => {
                let beside = ffmpeg.map(|ffmpeg| ffmpeg.with_file_name(program.file_name()));
                beside.filter(|file| can_run(file)).or_else(|| self.in_folders(program))
            }
        };
        found.ok_or_else(|| missing(program))
    }

    /// No other is tried in place of a named one, since that would hide the mistake.
    fn named(&self) -> Result<Option<PathBuf>, Problem> {
        let (file, namer, mend) = match (&self.chosen, &self.in_variable) {
            (Some(file), _) => (file, "the setting", "choose another under File > Locate ffmpeg"),
            (None, Some(file)) => (file, VARIABLE, "set it to ffmpeg's own file"),
            (None, None) => return Ok(None),
        };
        if !can_run(file) {
            let file = file.display();
            let message = format!("video needs ffmpeg, and {namer} names {file}, where there is no program; {mend}");
            return Err(Problem::error(ProblemKind::OutsideProgram, message));
        }
        // A bare name would be looked for on the PATH.
        Ok(Some(std::path::absolute(file).unwrap_or_else(|_| file.clone())))
    }

    fn in_folders(&self, program: Program) -> Option<PathBuf> {
        let mut files = self.folders.iter().map(|folder| folder.join(program.file_name()));
        files.find(|file| can_run(file))
    }
}

#[cfg(unix)]
fn can_run(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    file.metadata()
        .is_ok_and(|data| data.is_file() && data.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn can_run(file: &Path) -> bool {
    file.is_file()
}

fn missing(program: Program) -> Problem {
    let name = match program {
        Program::Ffmpeg => "ffmpeg",
        Program::Ffprobe => "ffmpeg's ffprobe",
    };
    let message = format!(
        "video needs {name}, which is not on the PATH; {HOW_TO_INSTALL}, \
         or name ffmpeg's file in {VARIABLE} or under File > Locate ffmpeg in the editor"
    );
    Problem::error(ProblemKind::OutsideProgram, message)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::Program::{Ffmpeg, Ffprobe};
    use super::*;

    fn install(folder: &Path, program: Program) -> PathBuf {
        fs::create_dir_all(folder).unwrap();
        let file = folder.join(program.file_name());
        fs::write(&file, "").unwrap();
        #[cfg(unix)]
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        file
    }

    #[test]
    fn the_setting_comes_before_the_variable_and_that_before_the_folders() {
        let root = tempfile::tempdir().unwrap();
        let folder = |name: &str| root.path().join(name);
        let [chosen, in_variable, first, _] = ["a", "b", "c", "d"].map(|name| install(&folder(name), Ffmpeg));
        fs::create_dir_all(folder("decoy").join(Ffmpeg.file_name())).unwrap();
        let mut places = Places {
            chosen: Some(chosen.clone()),
            in_variable: Some(in_variable.clone()),
            folders: ["none", "decoy", "c", "d"].map(folder).into(),
        };
        assert_eq!(places.find(Ffmpeg), Ok(chosen));
        places.chosen = None;
        assert_eq!(places.find(Ffmpeg), Ok(in_variable));
        places.in_variable = None;
        assert_eq!(places.find(Ffmpeg), Ok(first));
    }

    #[test]
    fn ffprobe_is_taken_from_beside_ffmpeg_and_else_from_the_folders() {
        let root = tempfile::tempdir().unwrap();
        let places = Places {
            chosen: Some(install(&root.path().join("own"), Ffmpeg)),
            folders: vec![root.path().join("usual")],
            ..Places::default()
        };
        assert!(places.find(Ffprobe).unwrap_err().message().contains("ffprobe"));
        for folder in ["usual", "own"] {
            let ffprobe = install(&root.path().join(folder), Ffprobe);
            assert_eq!(places.find(Ffprobe), Ok(ffprobe));
        }
    }

    #[test]
    fn a_chosen_file_that_has_gone_is_an_error_though_there_is_another() {
        let root = tempfile::tempdir().unwrap();
        install(root.path(), Ffmpeg);
        let places = Places {
            chosen: Some(root.path().join("gone")),
            folders: vec![root.path().to_owned()],
            ..Places::default()
        };
        let error = places.find(Ffmpeg).unwrap_err().to_string();
        assert!(error.contains("gone") && error.contains("Locate ffmpeg"), "{error}");
    }
}

//! The manual's examples run, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::program::{Folder, in_repository};

struct ManualPage {
    path: PathBuf,
    text: String,
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.push(path);
        }
    }
    files
}

fn pages() -> Vec<ManualPage> {
    let mut paths = files_under(Path::new(&in_repository("docs")));
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.push(in_repository("README.md").into());
    let read = |path: PathBuf| ManualPage {
        text: fs::read_to_string(&path).unwrap().replace("\r\n", "\n"),
        path,
    };
    paths.into_iter().map(read).collect()
}

/// The page's code blocks in one language.
fn blocks<'a>(page: &'a ManualPage, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.text.split("```").skip(1).step_by(2);
    fenced.filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// The words of a shell line that uses single quotes at most, without its comment or redirection.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, piece) in line.split('\'').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(piece);
        } else {
            words.extend(piece.split_whitespace());
        }
    }
    words
        .into_iter()
        .take_while(|word| !["#", ">", "|"].contains(word))
        .collect()
}

fn folder_with_samples() -> Folder {
    let folder = Folder::new();
    for file in files_under(Path::new(&in_repository("projects"))) {
        let copy = folder.path("").join(file.strip_prefix(in_repository("")).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
    folder
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_commands_in_the_manual_run() {
    let mut count = 0;
    for page in pages() {
        let folder = folder_with_samples();
        let lines = blocks(&page, "sh").flat_map(str::lines);
        for arguments in lines.filter_map(|line| line.strip_prefix("kinetype ")) {
            folder.ok(&words(arguments));
            count += 1;
        }
    }
    assert!(count > 10);
}

/// Checks those that show a video, or else the others, and gives how many they were.
fn check_projects(folder: &Folder, with_video: bool) -> usize {
    let mut count = 0;
    for page in pages() {
        let projects = blocks(&page, "json").filter(|json| json.contains("\"scenes\""));
        for project in projects.filter(|json| json.contains("\"video\"") == with_video) {
            folder.write("a.json", project).ok(&["check", "--strict", "a.json"]);
            count += 1;
        }
    }
    count
}

#[test]
fn the_projects_in_the_manual_pass_a_strict_check() {
    assert!(check_projects(&Folder::new(), false) > 2);
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_projects_with_footage_in_the_manual_pass_a_strict_check() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sounds")).unwrap();
    folder.write(
        "talk.json",
        r#"{ "segments": [{ "start": 0, "end": 2, "text": "Good evening" }] }"#,
    );
    for (source, name) in [
        ("color=s=32x32:r=5:d=15", "street.mp4"),
        ("color=s=32x32:r=5:d=2", "talk.mp4"),
        ("sine=d=10", "music.mp3"),
        ("sine=d=0.02", "sounds/tick.wav"),
    ] {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg
            .args(["-loglevel", "error", "-f", "lavfi", "-i", source])
            .arg(folder.path(name));
        assert!(ffmpeg.status().unwrap().success());
    }
    assert!(check_projects(&folder, true) > 1);
}

#[test]
fn the_links_in_the_manual_lead_somewhere() {
    for ManualPage { path, text } in pages() {
        for link in text.split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            let is_there = target.contains("://") || path.parent().unwrap().join(target).exists();
            assert!(is_there, "{}: {target}", path.display());
        }
    }
}

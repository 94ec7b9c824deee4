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
    for readme in ["README.md", "web/README.md", "integrations/bevy/README.md"] {
        paths.push(in_repository(readme).into());
    }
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

/// The page without its code blocks, in which a line may start with `#` and be no heading.
fn prose(text: &str) -> String {
    text.split("```").step_by(2).collect()
}

/// The anchor of each heading, as GitHub makes them.
fn anchors(text: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    for line in prose(text).lines().filter(|line| line.starts_with('#')) {
        let heading = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        let is_kept = |letter: &char| letter.is_alphanumeric() || ['-', '_'].contains(letter);
        anchors.push(heading.chars().filter(is_kept).collect());
    }
    anchors
}

/// A link or a picture that leads to a file of the repository.
struct Link {
    written: String,
    file: PathBuf,
    anchor: Option<String>,
}

fn links(page: &ManualPage) -> Vec<Link> {
    let text = prose(&page.text);
    let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
    let mut links = Vec::new();
    for target in targets.filter(|target| !target.contains("://")) {
        let (file, anchor) = match target.split_once('#') {
            Some((file, anchor)) => (file, Some(anchor.to_owned())),
            None => (target, None),
        };
        let file = if file.is_empty() {
            page.path.clone()
        } else {
            page.path.with_file_name(file)
        };
        let written = format!("{}: {target}", page.path.display());
        let file = file.canonicalize().unwrap_or_else(|_| panic!("{written} is missing"));
        links.push(Link { written, file, anchor });
    }
    links
}

#[test]
fn every_link_anchor_and_picture_in_the_manual_exists() {
    let mut count = 0;
    for link in pages().iter().flat_map(links) {
        if let Some(anchor) = &link.anchor {
            let text = fs::read_to_string(&link.file).unwrap();
            assert!(anchors(&text).contains(anchor), "{} names no heading", link.written);
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn the_index_lists_every_page_and_some_page_shows_every_picture() {
    let index = Path::new(&in_repository("docs/README.md")).canonicalize().unwrap();
    let mut listed = vec![index.clone()];
    let mut shown = Vec::new();
    for page in pages() {
        let files = links(&page).into_iter().map(|link| link.file);
        if page.path.canonicalize().unwrap() == index {
            listed.extend(files);
        } else {
            shown.extend(files);
        }
    }
    for file in files_under(index.parent().unwrap()) {
        let is_page = file.extension().is_some_and(|extension| extension == "md");
        let is_reached = listed.contains(&file) || (!is_page && shown.contains(&file));
        assert!(is_reached, "nothing leads to {}", file.display());
    }
}

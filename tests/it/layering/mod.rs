//! The folders of `src/` keep their order, and no files use each other in a circle.

mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use modules::Modules;

/// Each uses only those before it.
const FOLDERS: [&str; 14] = [
    "runtime", "files", "media", "markup", "content", "project", "bake", "text", "render", "export", "api", "editor",
    "cli", "fuzzing",
];
const EDITOR_FLOORS: [&str; 4] = ["state", "widgets", "panels", "shell"];
/// Stands for a folder's `mod.rs` among its files.
const FOLDER_ITSELF: &str = "mod.rs";

/// For each folder, which of its files and subfolders use which.
type Uses = BTreeMap<String, BTreeSet<(String, String)>>;

fn uses_in(modules: &Modules) -> Uses {
    let mut uses = Uses::new();
    for (user, owner) in modules.dependencies() {
        let shared = user.iter().zip(&owner).take_while(|(a, b)| a == b).count();
        let member = |path: &[String]| path.get(shared).map_or(FOLDER_ITSELF, String::as_str).to_owned();
        let folder = uses.entry(user[..shared].join("/")).or_default();
        folder.insert((member(&user), member(&owner)));
    }
    uses
}

/// The pairs that lie on a circle.
fn circular(pairs: &BTreeSet<(String, String)>) -> Vec<&(String, String)> {
    let reaches = |start: &String, goal: &String| {
        let mut seen = BTreeSet::from([start]);
        let mut pending = vec![start];
        while let Some(next) = pending.pop() {
            let used = pairs.iter().filter(|(user, _)| user == next).map(|(_, owner)| owner);
            pending.extend(used.filter(|owner| seen.insert(owner)));
        }
        seen.contains(goal)
    };
    pairs.iter().filter(|(user, owner)| reaches(owner, user)).collect()
}

/// Whether the rules forbid `user` to use `owner`, where both are members of `folder`.
fn is_forbidden(folder: &str, user: &str, owner: &str) -> bool {
    let order: &[&str] = match folder {
        _ if user == FOLDER_ITSELF => return false,
        "" => &FOLDERS,
        "editor" if user == "widgets" => return true,
        "editor" => &EDITOR_FLOORS,
        "editor/panels" => return true,
        _ => return false,
    };
    let rank = |name: &str| order.iter().position(|known| *known == name);
    match (rank(user), rank(owner)) {
        (Some(user), Some(owner)) => user < owner,
        _ => true,
    }
}

fn faults_in(source: &Path) -> Vec<String> {
    let modules = Modules::read(source);
    let mut faults = Vec::new();
    for module in modules.passing_on_everything() {
        faults.push(format!("{module} passes names on with *; list them"));
    }
    for (folder, pairs) in uses_in(&modules) {
        for (user, owner) in &pairs {
            if is_forbidden(&folder, user, owner) {
                faults.push(format!("in src/{folder}, {user} may not use {owner}"));
            }
        }
        for (user, owner) in circular(&pairs) {
            faults.push(format!("in src/{folder}, {user} uses {owner}, which leads back to it"));
        }
    }
    faults
}

#[test]
fn the_source_keeps_its_layers() {
    let faults = faults_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_kind_of_fault_is_found() {
    let source = tempfile::tempdir().unwrap();
    let files = [
        ("lib.rs", "mod runtime; mod files; mod editor;"),
        ("runtime/mod.rs", "mod a; mod b; pub use a::A; pub use b::B;"),
        ("runtime/a.rs", "use super::B; pub struct A(B);"),
        (
            "runtime/b.rs",
            "pub struct B; fn f() { println!(\"{}\", crate::runtime::A::NAME); crate::files::read(); }",
        ),
        ("files.rs", "pub use std::fs::*; pub fn read() {}"),
        ("editor/mod.rs", "mod state; mod widgets; mod panels;"),
        (
            "editor/state.rs",
            "pub struct Studio; mod tests { use crate::editor::panels::one; }",
        ),
        ("editor/widgets.rs", "use super::state; fn f(_: state::Studio) {}"),
        ("editor/panels/mod.rs", "mod one; mod two;"),
        (
            "editor/panels/one.rs",
            "use crate::editor::{panels::two::show, state::Studio};",
        ),
        ("editor/panels/two.rs", "pub fn show() {}"),
    ];
    for (name, text) in files {
        let path = source.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let expected = [
        "files passes names on with *; list them",
        "in src/, runtime may not use files",
        "in src/editor, widgets may not use state",
        "in src/editor/panels, one may not use two",
        "in src/runtime, a uses b, which leads back to it",
        "in src/runtime, b uses a, which leads back to it",
    ];
    assert_eq!(faults_in(source.path()), expected);
}

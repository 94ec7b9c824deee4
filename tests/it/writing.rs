//! Outputs on disks that are awkward, and after runs that were killed.

use std::fs;

use crate::program::{Folder, Running, wait_until};

#[test]
fn a_read_only_output_is_refused() {
    let folder = Folder::new();
    for (command, name) in [("bake", "a.ktb"), ("render", "a.png")] {
        folder.write(name, "old");
        let mut permissions = fs::metadata(folder.path(name)).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(folder.path(name), permissions).unwrap();
        folder.says(&[command, "--text", "a", "-o", name], 1, &[name, "read-only"]);
        assert_eq!(folder.read(name), b"old");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_cannot_sync_is_written_to_and_one_whose_sync_fails_is_not() {
    let source = fs::read_to_string(crate::program::in_repository("tests/faults/fsync_unsupported.c")).unwrap();
    for (error, is_written) in [("EOPNOTSUPP", true), ("EINVAL", true), ("ENOTTY", true), ("EIO", false)] {
        let folder = Folder::new();
        folder
            .write("sync.c", source.replace("EOPNOTSUPP", error))
            .write("a.ktb", "old");
        let mut compile = std::process::Command::new("cc");
        compile
            .args(["-shared", "-fPIC", "sync.c", "-o", "sync.so"])
            .current_dir(folder.path(""));
        assert!(compile.status().unwrap().success());
        let mut bake = folder.command(&["bake", "--text", "a", "-o", "a.ktb"]);
        let output = bake.env("LD_PRELOAD", folder.path("sync.so")).output().unwrap();
        assert_eq!(output.status.success(), is_written, "{error}");
        assert_eq!(folder.read("a.ktb") != b"old", is_written, "{error}");
    }
}

#[test]
fn the_next_batch_clears_the_temporary_files_of_one_that_was_killed() {
    let folder = Folder::new();
    // The other rows are slow, so the first is still waiting for its group when the kill comes.
    let slow_rows: String = (0..100)
        .map(|row| format!("r{row},{}\n", "word ".repeat(20_000)))
        .collect();
    folder.write("a.json", r#"{ "scenes": [{ "text": "" }] }"#);
    folder.write("t.csv", format!("key,en\na,Hi\n{slow_rows}"));
    fs::create_dir_all(folder.path("out/en")).unwrap();
    let arguments = ["batch", "a.json", "--strings", "t.csv", "-o", "out"];
    let running = Running(
        folder
            .command(&arguments)
            .stdout(std::process::Stdio::null())
            .spawn()
            .unwrap(),
    );
    wait_until("a file to be begun", || !folder.list("out/en").is_empty());
    drop(running);
    assert!(folder.list("out/en")[0].starts_with(".kinetype-"));

    folder.write("t.csv", "key,en\na,Hi\n").ok(&arguments);
    assert_eq!(folder.list("out/en"), ["a.ktb"]);
}

#[test]
fn a_run_leaves_the_temporary_file_of_another_that_is_still_writing() {
    let folder = Folder::new();
    // At the best quality a GIF has no shared palette to choose first, so it is written from the start.
    let endless = [
        "render",
        "--text",
        "<wave>a</>",
        "--duration",
        "9000",
        "--size",
        "320x180",
        "--quality",
        "100",
        "-o",
        "a.gif",
    ];
    let _running = Running(folder.command(&endless).spawn().unwrap());
    let has_begun = |name: &String| fs::metadata(folder.path(name)).is_ok_and(|data| data.len() > 0);
    wait_until("the write to begin", || folder.list("").iter().any(has_begun));
    let temporary = folder.list("").remove(0);
    folder.ok(&["bake", "--text", "a", "-o", "b.ktb"]);
    assert_eq!(folder.list(""), [&temporary, "b.ktb"]);
}

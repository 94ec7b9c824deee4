//! Gives the programs their icon, version and manifest on Windows. The library gets nothing from here.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "cli")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_windows_resources();
    }
}

#[cfg(feature = "cli")]
fn add_windows_resources() {
    use embed_resource::ParamsMacrosAndIncludeDirs;

    const FOLDER: &str = "assets/windows";
    println!("cargo::rerun-if-changed={FOLDER}");
    let version = [
        concat!("MAJOR=", env!("CARGO_PKG_VERSION_MAJOR")),
        concat!("MINOR=", env!("CARGO_PKG_VERSION_MINOR")),
        concat!("PATCH=", env!("CARGO_PKG_VERSION_PATCH")),
    ];
    let parameters = ParamsMacrosAndIncludeDirs(version, [FOLDER]);
    let result = embed_resource::compile(format!("{FOLDER}/kinetype.rc"), parameters);
    // The program works without them, so a missing resource compiler does not fail the build.
    if let Err(cause) = result.manifest_required() {
        println!("cargo::warning=the program will have no icon, version or manifest: {cause}");
    }
}

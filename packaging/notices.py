"""notices.py TARGET: prints the licence of each crate in the program for a target, from the crates' own files."""

import json
import subprocess
import sys
from pathlib import Path

LICENCE_NAMES = ("license", "licence", "copying", "copyright", "notice", "unlicense")
# The licences of the C libraries and fonts that some crates hold.
INNER_LICENCES = {
    "libwebp-sys": ["vendor/COPYING", "vendor/PATENTS"],
    "libdeflate-sys": ["libdeflate/COPYING"],
    "epaint_default_fonts": [
        "fonts/Hack-Regular.txt",
        "fonts/OFL.txt",
        "fonts/UFL.txt",
        "fonts/emoji-icon-font-mit-license.txt",
    ],
}


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def licence_files(crate: str, folder: Path) -> list[Path]:
    own = [file for file in sorted(folder.iterdir()) if file.is_file() and file.name.lower().startswith(LICENCE_NAMES)]
    return own + [folder / name for name in INNER_LICENCES.get(crate, [])]


def main(triple: str) -> None:
    tree = cargo("tree", "--target", triple, "--edges", "normal", "--prefix", "none")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()[1:]}
    packages = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", triple))["packages"]
    lines = ["Kinetype is built with these Rust crates. Each is published with its source.", ""]
    crates_by_text: dict[str, list[str]] = {}
    for package in packages:
        crate = f"{package['name']} v{package['version']}"
        if crate not in used:
            continue
        facts = [package["license"], ", ".join(package["authors"]), package["repository"]]
        lines.append(f"{crate}: " + "; ".join(fact for fact in facts if fact))
        for file in licence_files(package["name"], Path(package["manifest_path"]).parent):
            text = file.read_text(encoding="utf-8", errors="replace").strip()
            crates_by_text.setdefault(text, []).append(crate)
    for text, crates in crates_by_text.items():
        lines += ["", "=" * 80, *crates, "", text]
    sys.stdout.buffer.write("\n".join(lines).encode() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1])

# shellcheck shell=bash
# Read by each system's `package` script, from the repository's root.
source packaging/toolchain.sh

version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml | head -n 1)
dist=$target/dist

# Sets `name` and `stage`: an empty folder, named for the version and a system, that becomes the archive.
begin_archive() {
  name=kinetype-$version-$1
  stage=$dist/$name
  rm -rf "$stage" "$stage.zip" "$stage.tar.gz"
  mkdir -p "$stage"
}

# Fills a folder with the licences of all that the program for a target holds.
add_licences() {
  local folder=$1 triple=$2 file
  mkdir -p "$folder"
  cp LICENSE-MIT LICENSE-APACHE "$folder"
  find assets projects -type f \( -iname '*OFL*' -o -iname 'LICEN[CS]E*' \) | while read -r file; do
    cp "$file" "$folder/${file//\//-}"
  done
  python3 packaging/notices.py "$triple" >"$folder/crates.txt"
}

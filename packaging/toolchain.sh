# shellcheck shell=bash
# Read by the scripts that build for another system, from the repository's root.
#
# They use the Rust on the PATH, or the one whose `bin` is in the folder that CROSS_TOOLCHAIN names.
if [ -n "${CROSS_TOOLCHAIN:-}" ]; then
  export PATH="$CROSS_TOOLCHAIN/bin:$PATH"
fi
target=${CARGO_TARGET_DIR:-target}
mkdir -p "$target"
target=$(cd "$target" && pwd)

# Runs cargo for the target that is named first. Where `rustup target add` has not installed its standard library, that
# is built from the toolchain's sources, which a stable toolchain does only with RUSTC_BOOTSTRAP.
cargo_for() {
  local triple=$1 action=$2
  shift 2
  local libraries
  libraries=$(rustc --print sysroot)/lib/rustlib
  if [ -d "$libraries/$triple" ]; then
    cargo "$action" --locked --target "$triple" "$@"
  elif [ -d "$libraries/src" ]; then
    RUSTC_BOOTSTRAP=1 cargo "$action" --locked --target "$triple" -Zbuild-std "$@"
  else
    echo "this Rust cannot build for $triple; run: rustup target add $triple" >&2
    return 1
  fi
}

# shellcheck shell=bash
# Functions that get Rust's standard library for another target. Source this file in the root of
# the repository.

# Succeeds if the standard library for the target $1 is installed, or rustup can install it.
add_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
}

# The fallback without rustup: fetches the standard library's source from conda-forge, and sets the
# unstable variables with which `cargo -Zbuild-std` compiles it.
use_std_source() {
    local source="$PWD/target/ci/rust-src"
    [ -d "$source/lib" ] || micromamba create -q -y -p "$source" -c conda-forge --no-deps \
        "rust-src=$(rustc --version | cut -d ' ' -f 2)"
    export RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$source/lib/rustlib/src/rust/library"
}

#!/usr/bin/env bash
# Builds vaultbake for Windows on Linux, and runs the Rust tests against that build under Wine.
# Arguments go to `cargo test`. docs/project/development.md says what to install.
#
#   VAULTBAKE_WINDOWS   Keeps the build and the Wine prefix between runs. The default is target/windows.
#   VAULTBAKE_RUST_SRC  For a toolchain that has no Windows target: the folder of rust-src that holds `library`.
set -euo pipefail
cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
compiler=x86_64-w64-mingw32-gcc

fail() {
  echo "error: $*" >&2
  exit 2
}
for program in cargo wine wineserver "$compiler"; do
  command -v "$program" > /dev/null || fail "$program is not installed; see docs/project/development.md"
done

work=$(realpath -m "${VAULTBAKE_WINDOWS:-target/windows}")
mkdir -p "$work"
# Optimising would take longer than it saves in one run of the tests. Unlike `dev`, `release` has no exceptions to undo.
options=(--target "$target" --target-dir "$work/target" --profile wine)
for setting in 'inherits="release"' opt-level=0 'lto="off"' debug-assertions=true overflow-checks=true incremental=true; do
  options+=(--config "profile.wine.$setting")
done

# Cargo builds the standard library from a sysroot of links, so that the installed toolchain stays as it is.
use_standard_library_from_source() {
  local source=$1 installed sysroot=$work/sysroot object
  installed=$(rustc --print sysroot)
  [[ -d $source/library/std ]] || fail "$source has no library/std"
  export RUSTC_BOOTSTRAP=1 RUSTC=$work/rustc
  options+=(-Zbuild-std)
  [[ -x $RUSTC ]] && return

  rm -rf "$sysroot"
  mkdir -p "$sysroot"
  cp --archive --symbolic-link "$installed/lib" "$sysroot"
  rm -rf "$sysroot/lib/rustlib/src"
  mkdir -p "$sysroot/lib/rustlib/"{src,"$target/lib"}
  ln -s "$source" "$sysroot/lib/rustlib/src/rust"
  for object in rsbegin rsend; do
    rustc --target "$target" --emit obj -o "$sysroot/lib/rustlib/$target/lib/$object.o" \
      "$source/library/rtstartup/$object.rs"
  done
  printf '#!/usr/bin/env bash\nexec %q --sysroot %q "$@"\n' "$installed/bin/rustc" "$sysroot" > "$RUSTC"
  chmod +x "$RUSTC"
}

# Rust takes random numbers from a library that Wine 8 lacks.
add_random_numbers_to_wine() {
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [[ -e $library ]] || "$compiler" -shared -o "$library" -x c - -ladvapi32 << 'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
  return SystemFunction036(buffer, (ULONG)length);
}
C
}

if [[ -n ${VAULTBAKE_RUST_SRC:-} ]]; then
  use_standard_library_from_source "$(realpath "$VAULTBAKE_RUST_SRC")"
elif [[ ! -d $(rustc --print target-libdir --target "$target") ]]; then
  fail "run \`rustup target add $target\`, or set VAULTBAKE_RUST_SRC"
fi

# The overrides keep Wine from offering to download Mono and Gecko.
export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
trap 'wineserver --kill || true' EXIT
[[ -d $WINEPREFIX ]] || wine wineboot --init
add_random_numbers_to_wine

# Wine 8 misses changes in some subfolders of a watched folder, and does not tell when that folder is deleted. So the
# watchers of these tests poll.
polled=(
  healing::a_layer_that_is_deleted_file_by_file_keeps_its_outputs
  healing::outputs_that_are_moved_over_written_or_deleted_come_back
  long_paths::a_deep_file_is_built_played_watched_and_unpacked
  model::a_watched_tree_equals_a_clean_build
  watch::new_folders_moved_folders_and_a_branch_switch
  watch::outputs_deleted_by_hand_come_back
)
export VAULTBAKE_POLLED_TESTS=${polled[*]}
# Wine 8 cannot send Ctrl-Break, and has no git and no ffmpeg.
skipped=(--skip ctrl_break --skip gits_ --skip ffmpegs_)
[[ " $* " == *" -- "* ]] || skipped=(-- "${skipped[@]}")

export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER='timeout --foreground 30m wine'
cargo test --workspace --locked --no-fail-fast "${options[@]}" "$@" "${skipped[@]}"

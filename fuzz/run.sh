#!/usr/bin/env bash
# Usage: fuzz/run.sh TARGET [libFuzzer's flags]. Fuzzes for five minutes, or to the first fault.
set -euo pipefail
cd "$(dirname "$0")"
# The parsers are fuzzed with the versions of the libraries that are shipped.
[ Cargo.lock -nt ../Cargo.lock ] || cp ../Cargo.lock .
flags=(-max_total_time=300 -rss_limit_mb=1024 -timeout=25 -max_len=16384)
if [ -e "corpus/$1.dict" ]; then flags+=("-dict=corpus/$1.dict"); fi
features=$(grep -q vaultbake::fuzzing "fuzz_targets/$1.rs" && echo vaultbake || true)
exec cargo fuzz run --sanitizer none --debug-assertions --codegen-units 16 --features "$features" "$1" -- "${flags[@]}" "${@:2}"

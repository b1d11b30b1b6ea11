#!/usr/bin/env bash
# Installs the committed tree outside the checkout, from `cargo package`'s crates and by `cargo install --git`.
# Each binary must then build the sample, run a script and serve the viewer, with no other program on its PATH.
# Arguments go to `cargo install`; --debug makes it quicker.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2> /dev/null || true; rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target}

git clone --quiet "$repository" "$scratch/clone"
cp -r "$scratch/clone/sample" "$scratch/clone/config.toml" "$scratch"
(cd "$scratch/clone" && cargo package --workspace --no-verify --quiet)
cd "$scratch"

# Our crates are in no registry yet, so their packaged copies stand in.
mkdir unpacked
patches=()
for crate in "$CARGO_TARGET_DIR"/package/vaultbake-*.crate; do
  tar -xzf "$crate" -C unpacked
  folder=$(basename "$crate" .crate)
  name=${folder%-*}
  [[ $name == vaultbake ]] || patches+=(--config "patch.crates-io.$name.path='$scratch/unpacked/$folder'")
done
cargo install --quiet --path unpacked/vaultbake-[0-9]* --root from-crates "$@" "${patches[@]}"
cargo install --quiet --locked --git "file://$scratch/clone" --root from-git "$@" vaultbake
rm -rf clone unpacked

for root in from-crates from-git; do
  alone=(env -i PATH=/nowhere "$scratch/$root/bin/vaultbake")
  rm -rf out
  "${alone[@]}" build --deny warnings
  echo 'procedure start begin display_msg("ran " + 7 / 2); end' > probe.ssl
  [[ $("${alone[@]}" run probe.ssl) == "ran 3" ]]

  exec 3< <(exec "${alone[@]}" watch --listen 0 --format json)
  daemon=$!
  url=$(grep -m1 -o 'http://127[0-9.:]*' <&3)
  page=$(curl --fail --silent --noproxy '*' "$url/")
  for path in manifest.json $(grep -o '@web/[a-z/.-]*' <<< "$page"); do
    curl --fail --silent --noproxy '*' --output /dev/null "$url/$path"
  done
  [[ $page == *@web/* ]]
  kill "$daemon"
  wait "$daemon"
  echo "$root: built the sample, ran a script and served the viewer"
done

#!/usr/bin/env bash
# Fills fuzz/corpus from the repository's own files, and from what vaultbake makes of them.
set -euo pipefail
cd "$(dirname "$0")/.."
vaultbake=${VAULTBAKE:-target/debug/vaultbake}
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT

# add TARGET: stores standard input under its checksum.
add() {
  local folder=fuzz/corpus/$1
  mkdir -p "$folder"
  cat >"$folder/new"
  mv "$folder/new" "$folder/$(cksum <"$folder/new" | tr ' ' -)"
}

# files PATTERN: our inputs whose path ends so, in any letter case.
files() {
  git ls-files sample tests/cases tests/scripts | grep -iE "($1)\$"
}

# copy TARGET PATTERN
copy() {
  for file in $(files "$2"); do add "$1" <"$file"; done
}

# convert TARGET FILE EXTENSION...
convert() {
  for extension in "${@:3}"; do
    rm -f "$scratch/1.$extension"
    "$vaultbake" encode "$2" -o "$scratch/1.$extension" 2>/dev/null
    add "$1" <"$scratch/1.$extension"
  done
}

# dictionary TARGET SOURCE...: the short string literals of its parser.
dictionary() {
  grep -rohE '"[!#-Z^-~]{2,24}"' "${@:2}" | sort -u >"fuzz/corpus/$1.dict"
}

zeros() {
  head -c "$1" /dev/zero
}

# word FILE OFFSET: a big-endian word.
word() {
  echo $((16#$(od -An -tx1 -j "$2" -N 4 "$1" | tr -d ' ')))
}

# A map with all elevations marked absent, so that mutations are not spent on squares.
without_squares() {
  local flags squares after
  flags=$(word "$1" 40)
  squares=$((236 + 4 * ($(word "$1" 32) + $(word "$1" 48))))
  after=$((squares + 40000 * (!(flags & 2) + !(flags & 4) + !(flags & 8))))
  head -c 40 "$1"
  printf '\0\0\0\16'
  head -c "$squares" "$1" | tail -c +45
  tail -c +$((after + 1)) "$1"
}

copy dat '\.dat'
copy records '\.pro|cases/.*\.(fr.|pal)|items/.*\.frm'
copy world 'cases/world/.*'
copy text '\.msg|\.lst|\.gam'
for file in $(files '\.map'); do without_squares "$file" | tee "$scratch/$(basename "$file")" | add map; done

# The sample has no sound, splash screen, mask or font.
{ printf '\227\50\3\1\0\1\0\0\1\0\42\126\102\0' && zeros 200; } | add acm
{ printf 'RIX3\2\0\2\0\257\0' && zeros 772; } | add pictures
{ printf 'AAFF\0\2\0\1\0\3\0\1\0\2\0\2' && zeros 2048; } | add pictures
{ printf '\1\0\0\0\2\0\0\0' && zeros 12 && printf '\3' && zeros 9; } | add pictures
zeros 13200 | add pictures

{ printf 'RIFF\44\1\0\0WAVEfmt \20\0\0\0\1\0\1\0\42\126\0\0\104\254\0\0\2\0\20\0data\0\1\0\0' && zeros 256; } | add imports
{ printf 'BM\76\0\0\0\0\0\0\0\66\0\0\0\50\0\0\0\2\0\0\0\1\0\0\0\1\0\30\0' && zeros 32; } | add imports
printf 'GIF89a\1\0\1\0\200\0\0\0\0\0\377\377\377!\371\4\1\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;' | add imports

{ printf '\0\0\0\2' && zeros 16 && printf '\0\0\0\1\0\0\0\0\0\0\0\1hi1\0\0\0\0\0VOC\0\2' && zeros 8; } >"$scratch/1.lip"
{ printf 'EDGE\0\0\0\1' && zeros 20 && printf '\0\0\0\1' && zeros 16 && printf '\0\0\0\2' && zeros 16; } >"$scratch/1.edg"
zeros 432 >"$scratch/1.gcd"
printf '5:War.\r\n20:\r\n' | tee "$scratch/1.bio" >"$scratch/1.sve"
for file in "$scratch"/1.{lip,edg,gcd,bio,sve}; do
  add small <"$file"
  "$vaultbake" inspect --format json "$file" | add small
done

{
  printf '#. note\n#: dialog/a.msg:1 cuts/a.sve:5\n#, fuzzy\n#| msgid "A"\nmsgctxt "v1"\nmsgid "Ready?"\nmsgstr ""\n"Việt\\n"\n\n'
  printf 'msgctxt "female"\nmsgid "Ready?"\nmsgstr "b"\n\n#~ msgid "Gone"\n#~ msgstr "c"\n\f{1}{v1}{Ready?}\n{2}{}{Gone}\n'
} | add po

for file in "$scratch"/*.map $(files 'sample/.*\.pro|flame\.frm|items/.*\.frm'); do
  add editable <"$file"
  "$vaultbake" inspect --format json "$file" | add editable
done
head -c 770 sample/color.pal | tee "$scratch/short.pal" | add editable
"$vaultbake" inspect --format json "$scratch/short.pal" | add editable

for file in "$scratch"/*.map sample/proto/{items,critters}/00000002.pro sample/text/english/dialog/door.msg; do
  if [[ $file == *.msg ]]; then cat "$file"; else "$vaultbake" inspect --format json --names "$file"; fi >"$scratch/text"
  # Three versions must fit in one input.
  grep -v '^        {.*"fid":"\(front\|side\|fence\|blocker\)' "$scratch/text" >"$scratch/base"
  { cat "$scratch/base" && printf '\f' && sed s/1/2/ "$scratch/base" && printf '\f' && sed s/3/4/ "$scratch/base"; } | add merge
done
copy habits 'sample/.*(\.h|\.gam|scripts\.lst|scrname\.msg)|maps\.txt'

"$vaultbake" build --out "$scratch/out" >/dev/null
for name in items/shared scenery/door; do
  { cat "$scratch/out/art/$name".*.json && printf '\f' && cat "$scratch/out/art/$name".*.png; } | add sheet
done

copy settings '\.mes|\.dlg|items\.lst'
printf '[Misc] ; a\r\nPatchFile = "patch%%03d.dat"\r\n' | add settings
printf 'base.dat\r\n; off.dat\r\nmods\\Town ; a\r\n' | add settings
printf '/* a */\n#define SCRIPT_INN (0x12) // inn.int\n' | add settings
printf 'compile.exe -q -p -O2 -s a.ssl' | add settings
printf 'global.12=-1.5' | add settings
printf 'has_trait(_, "a,b", 0x2)=7' | add settings

add config <config.toml
# shellcheck disable=SC2016
for page in docs/*/*.md; do
  sed -n '/^```toml/,/^```$/{//!p}' "$page" | add config
done
printf '%s\n' -q -O2 -mA=1 -Ilib a.ssl -o a.int --jobs=2 --format json --deny warnings | add config

for file in $(files '\.ssl'); do
  { cat "$file" && printf '\f' && cat tests/scripts/language/macros.h; } | tee "$scratch/both" | add ssl
  add editor <"$scratch/both"
  # Some of the cases are meant not to compile.
  for level in 0 2; do
    "$vaultbake" compile -p -O$level "$file" -o "$scratch/1.int" >/dev/null 2>&1 || continue 2
    add bytecode <"$scratch/1.int"
  done
  "$vaultbake" decompile "$scratch/1.int" 2>/dev/null | add ssl
  "$vaultbake" decompile --asm "$scratch/1.int" | add listing
done
add listing <<'NAMES'
version = 1
checksum = "blake3:00"
[names]
gvar_12 = { name = "ferry", status = "guess", group = "fer", comment = "a", was = ["boat"] }
"gvar_12=1" = { name = "SUNK" }
"sub_01A4.local_0" = { name = "count" }
L01B0 = { title = "Pay" }
NAMES

copy playthrough '\.play'
for file in sample/scripts_src/keeper.ssl $(files 'language/.*\.ssl'); do
  { cat sample/scripts_src/headers/{ids,camp,talk}.h "$file" | grep -v '#include'; } | add explore
done

copy reactions '\.loom|\.config'
copy sock_monkey '\.sock'
copy blocks '\.blocks'
for file in $(files '\.loom|\.config'); do convert reactions "$file" config ccf json; done
for file in $(files '\.sock'); do convert sock_monkey "$file" scr json; done
for file in $(files '\.blocks'); do convert blocks "$file" cblk json; done

dictionary ssl crates/ssl/src/{lex,preprocess}
dictionary editor crates/ssl/src/{lex,preprocess}
dictionary listing crates/ssl/src/decompile/{assemble,item.rs,opcodes.rs}
dictionary explore crates/explore/src
dictionary playthrough crates/playthrough/src
dictionary world crates/world/src
dictionary po crates/translations/src/{po,settings}.rs
dictionary reactions crates/dialects/src/reactions
dictionary sock_monkey crates/dialects/src/sock_monkey
dictionary blocks crates/dialects/src/blocks

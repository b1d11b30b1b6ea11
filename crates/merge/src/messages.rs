//! Merges message files by number. It works on their bytes, so remarks and spacing stay, in any code page.

use crate::judge::{Judge, Subject};
use crate::values::{ours_unless_unchanged, shown, uncontested};
use crate::{Three, each};
use encoding_rs::Encoding;
use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::{FxHashMap, FxHashSet};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::msg;

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

/// Tells a piece of a file from the others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PieceKey<'a> {
    /// A number, and how many later entries have it too. The game uses the one with 0.
    Entry(i32, usize),
    /// A line without an entry, less its ending.
    Remark(&'a [u8]),
}

impl Default for PieceKey<'_> {
    fn default() -> Self {
        PieceKey::Remark(b"")
    }
}

/// An entry's bytes, cut around what its audio and text fields hold: before, audio, between, text, after.
type EntryParts<'a> = [&'a [u8]; 5];

#[derive(Default)]
struct MessageFile<'a> {
    pieces: Vec<PieceKey<'a>>,
    entries: FxHashMap<PieceKey<'a>, EntryParts<'a>>,
}

/// Gives the text with one ASCII character for each byte, in which only real braces are braces.
fn masked(bytes: &[u8], encoding: &'static Encoding) -> String {
    // Git hands over UTF-8 for a file that has a `working-tree-encoding`.
    let has_pairs = !encoding.is_single_byte() && str::from_utf8(bytes).is_err();
    let mut is_second = false;
    let mask = |&byte: &u8| {
        let is_hidden = byte >= 0x80 || is_second && byte != b'\n';
        let is_half_width = encoding == encoding_rs::SHIFT_JIS && (0xA1..=0xDF).contains(&byte);
        is_second = has_pairs && !is_second && byte > 0x80 && !is_half_width;
        if is_hidden { '?' } else { char::from(byte) }
    };
    bytes.iter().map(mask).collect()
}

impl<'a> MessageFile<'a> {
    /// `bytes` have LF alone at the end of each line, the last one too.
    fn read(name: &str, bytes: &'a [u8], encoding: &'static Encoding) -> Result<Self, Diagnostic> {
        let text = masked(bytes, encoding);
        let entries = msg::entries(&text, |_| 0).map_err(|error| {
            Diagnostic::new(Code::Malformed, error.problem).at(Location::in_text(name, &text, error.offset))
        })?;
        let fields = Vec::from_iter(msg::field_ranges(text.as_bytes()));
        let mut later: FxHashMap<i32, usize> = FxHashMap::default();
        entries.iter().for_each(|entry| *later.entry(entry.number).or_default() += 1);
        let (mut file, mut done) = (MessageFile::default(), 0);
        let remarks = |lines: &'a [u8]| {
            lines.split_inclusive(|&byte| byte == b'\n').map(|line| PieceKey::Remark(&line[..line.len() - 1]))
        };
        for (at, (entry, [_, audio, words])) in entries.iter().zip(fields.as_chunks().0).enumerate() {
            let start = text[done..entry.offset].rfind('\n').map_or(done, |end| done + end + 1);
            let next = entries.get(at + 1).map_or(text.len(), |next| next.offset);
            let end = text[words.end..next].find('\n').map_or(next, |end| words.end + end + 1);
            let key =
                PieceKey::Entry(entry.number, *later.entry(entry.number).and_modify(|count| *count -= 1).or_default());
            file.pieces.extend(remarks(&bytes[done..start]).chain([key]));
            let cuts = [start, audio.start, audio.end, words.start, words.end, end];
            file.entries.insert(key, std::array::from_fn(|part| &bytes[cuts[part]..cuts[part + 1]]));
            done = end;
        }
        file.pieces.extend(remarks(&bytes[done..]));
        Ok(file)
    }
}

/// How one side's pieces differ from the ancestor's.
struct SideEdits<'a> {
    is_removed: Vec<bool>,
    /// Holds the pieces that are new before each of the ancestor's, and at the end.
    inserted: Vec<&'a [PieceKey<'a>]>,
}

fn edits<'a>(base: &[PieceKey<'a>], side: &'a [PieceKey<'a>]) -> SideEdits<'a> {
    let mut input = InternedInput::default();
    input.update_before(base.iter().copied());
    input.update_after(side.iter().copied());
    let mut edits = SideEdits { is_removed: vec![false; base.len()], inserted: vec![&[]; base.len() + 1] };
    for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
        edits.is_removed[hunk.before.start as usize..hunk.before.end as usize].fill(true);
        edits.inserted[hunk.before.end as usize] = &side[hunk.after.start as usize..hunk.after.end as usize];
    }
    edits
}

/// Lays out the pieces of both sides. An entry may be there twice, or though it is not to be kept.
fn interleave<'a>([base, ours, theirs]: &'a Three<MessageFile<'a>>) -> Vec<PieceKey<'a>> {
    let sides = [ours, theirs].map(|side| edits(&base.pieces, &side.pieces));
    let first_number = |run: &&[PieceKey]| {
        run.iter().find_map(|piece| if let PieceKey::Entry(number, _) = piece { Some(*number) } else { None })
    };
    let mut pieces = Vec::new();
    for at in 0..=base.pieces.len() {
        let mut runs = sides.each_ref().map(|side| side.inserted[at]);
        runs.sort_by_key(first_number);
        let shared = runs[0].iter().zip(runs[1]).take_while(|(one, other)| one == other).count();
        pieces.extend(runs[0].iter().chain(&runs[1][shared..]));
        let Some(piece) = base.pieces.get(at) else { break };
        // An entry that one side deleted may yet be kept for the other's sake. One that was moved has its new place.
        let is_gone = |(edits, file): (&SideEdits, &MessageFile)| {
            edits.is_removed[at] && (matches!(piece, PieceKey::Remark(_)) || file.entries.contains_key(piece))
        };
        pieces.extend((!sides.iter().zip([ours, theirs]).any(is_gone)).then_some(*piece));
    }
    pieces
}

fn merge_entry(
    judge: &mut Judge,
    subject: &Subject,
    versions: Three<Option<&EntryParts>>,
    encoding: &'static Encoding,
) -> Vec<u8> {
    // The game drops the line breaks inside a field.
    let field = |parts: &EntryParts, part: usize| {
        let bytes = Vec::from_iter(parts[part].iter().copied().filter(|&byte| byte != b'\n'));
        String::from_utf8(bytes)
            .unwrap_or_else(|error| encoding.decode_without_bom_handling(error.as_bytes()).0.into_owned())
    };
    let [Some(base), Some(ours), Some(theirs)] = versions else {
        let meanings = versions.map(|parts| parts.map(|parts| [1, 3].map(|part| field(parts, part))));
        let account = |side: usize| match (&meanings[side], versions[0]) {
            (None, _) => "removed it".into(),
            (Some([_, text]), None) => format!("added it as {}", shown(&text.as_str().into())),
            (Some([_, text]), Some(_)) => format!("made it {}", shown(&text.as_str().into())),
        };
        return versions[judge.pick(meanings.each_ref(), || subject.clone(), account)]
            .map(|parts| parts.concat())
            .unwrap_or_default();
    };
    let merge_part = |part: usize| {
        let texts = [base, ours, theirs].map(|parts| parts[part]);
        if let Some(text) = uncontested(texts) {
            return text;
        } else if part != 1 && part != 3 {
            if part == 4 && texts[2].trim_ascii().len() > 1 {
                judge.notes.push(format!("both sides changed the remark after {}, and ours is kept", subject.words));
            }
            return texts[1];
        }
        let meanings = [base, ours, theirs].map(|parts| field(parts, part));
        let subject = || if part == 1 { subject.field("audio") } else { subject.clone() };
        texts[judge
            .pick(meanings.each_ref(), subject, |side| format!("made it {}", shown(&meanings[side].as_str().into())))]
    };
    [0, 1, 2, 3, 4].map(merge_part).concat()
}

pub fn merge(judge: &mut Judge, versions: Three<&[u8]>, encoding: &'static Encoding) -> Result<Vec<u8>, Diagnostic> {
    let plain = versions.map(|bytes| {
        let lines = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).split_inclusive(|&byte| byte == b'\n');
        let bare =
            lines.map(|line| line.strip_suffix(b"\n").map_or(line, |line| line.strip_suffix(b"\r").unwrap_or(line)));
        Vec::from_iter(bare.flat_map(|line| line.iter().chain(b"\n")).copied())
    });
    let files = each(plain.each_ref(), |name, bytes| MessageFile::read(name, bytes, encoding))?;
    let (mut merged, mut done) = (Vec::new(), FxHashSet::default());
    for piece in interleave(&files) {
        match piece {
            PieceKey::Remark(line) => merged.extend(line.iter().chain(b"\n")),
            PieceKey::Entry(number, later) if done.insert(piece) => {
                let hidden = if later == 0 { String::new() } else { format!(" (which {later} later ones hide)") };
                let subject = Subject::whole(&format!("message {number}{hidden}"));
                merged.extend(merge_entry(
                    judge,
                    &subject,
                    files.each_ref().map(|file| file.entries.get(&piece)),
                    encoding,
                ));
            }
            PieceKey::Entry(..) => {}
        }
    }
    let habit = |has: fn(&[u8]) -> bool| ours_unless_unchanged(versions.map(has));
    if habit(|bytes| !bytes.is_empty() && !bytes.ends_with(b"\n")) {
        merged.pop_if(|last| *last == b'\n');
    }
    let ending: &[u8] = if habit(|bytes| bytes.windows(2).any(|pair| pair == b"\r\n")) { b"\r\n" } else { b"\n" };
    let mark = if habit(|bytes| bytes.starts_with(BYTE_ORDER_MARK)) { BYTE_ORDER_MARK } else { b"" };
    Ok([mark, &Vec::from_iter(merged.split(|&byte| byte == b'\n')).join(ending)].concat())
}

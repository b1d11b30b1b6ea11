//! Picks out the parts of a script's headers that can matter to it, so that other edits do not rebuild it.

use super::unit::{Unit, UnitItem};

/// A filter of this many bits spares most macros the search among a script's names.
const FILTER_BITS: usize = 1 << 15;

/// A header without its comments and its `#define`s.
pub struct Outline {
    digest: u128,
    /// Each macro has the hash of its name, and the number of the outline's tokens that come before it.
    macros: Vec<(u32, u32)>,
    slots: usize,
}

impl Outline {
    fn of(unit: &Unit) -> Outline {
        let mut bytes = Vec::from(if unit.fault.is_some() { "!" } else { "" });
        bytes.extend(unit.text.spaced_continuations.iter().flat_map(|line| line.to_le_bytes()));
        let mut macros = Vec::with_capacity(unit.macros.len());
        let runs = unit.items.iter().filter_map(|item| if let UnitItem::Text(run) = item { Some(run) } else { None });
        let mut code = runs.peekable();
        let (mut index, mut kept, mut last_line) = (0, 0, u32::MAX);
        while let Some(token) = unit.tokens.get(index) {
            if let Some(definition) = unit.macros.get(macros.len()).filter(|next| next.first_token as usize == index) {
                macros.push((definition.name.symbol.hash, kept));
                index = definition.body().end;
                continue;
            }
            while code.next_if(|run| run.end <= index).is_some() {}
            let (line, column) = unit.text.line_and_column(token.offset);
            // The place of code matters too, because source maps show it.
            if code.peek().is_some_and(|run| run.start <= index) || token.text() == b"__LINE__" {
                bytes.extend([line, column].map(u32::to_le_bytes).as_flattened());
            }
            bytes.extend(token.text());
            bytes.extend([0, u8::from(token.is_spaced()), u8::from(line != last_line)]);
            (index, kept, last_line) = (index + 1, kept + 1, line);
        }
        let slots = unit.macro_slots.iter().max().map_or(0, |&last| last as usize + 1);
        Outline { digest: xxhash_rust::xxh3::xxh3_128(&bytes), macros, slots }
    }
}

/// All that a script can learn from `headers`, if it asks only about the sorted name hashes `names`.
/// A macro that is defined twice counts too, because that may be worth a warning.
pub fn relevant_bytes(headers: &[&Unit], names: &[u32]) -> Vec<u8> {
    let outlines: Vec<&Outline> = headers.iter().map(|unit| unit.outline.get_or_init(|| Outline::of(unit))).collect();
    let mut definitions = vec![0_u8; outlines.iter().map(|outline| outline.slots).max().unwrap_or(0)];
    for &slot in headers.iter().flat_map(|unit| &unit.macro_slots) {
        definitions[slot as usize] = definitions[slot as usize].saturating_add(1);
    }
    let mut filter = [0_u64; FILTER_BITS / 64];
    let place = |hash: u32| (hash as usize % FILTER_BITS / 64, 1 << (hash % 64));
    names.iter().map(|&hash| place(hash)).for_each(|(word, bit)| filter[word] |= bit);

    let mut bytes = Vec::with_capacity(16 * 1024);
    for (unit, outline) in headers.iter().zip(outlines) {
        bytes.extend(outline.digest.to_le_bytes());
        for (index, (&(hash, position), &slot)) in outline.macros.iter().zip(&unit.macro_slots).enumerate() {
            let (word, bit) = place(hash);
            if definitions[slot as usize] > 1 || filter[word] & bit != 0 && names.binary_search(&hash).is_ok() {
                bytes.extend(position.to_le_bytes());
                bytes.extend(unit.text_of(&unit.macros[index]));
                bytes.push(0);
            }
        }
    }
    bytes
}

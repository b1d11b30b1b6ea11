//! One deflate block with dynamic codes (RFC 1951, section 3.2.7).

use super::huffman::{Codeword, codes};
use super::token::{DeflateToken, END_OF_BLOCK, KINDS, parts};

const DYNAMIC: u64 = 2;
const LENGTH_CODE_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];
/// With a length's five further bits, a token then takes at most 28 bits, so two fit between flushes.
const LONGEST_MAIN_CODE: u8 = 14;
const LONGEST_DISTANCE_CODE: u8 = 9;
/// This leaves room for the codes' lengths, the end of the block and a flush.
const MOST_HEADER_BYTES: usize = 320;

/// Writes bits, lowest first. At most 56 may be put between two flushes.
pub struct BitWriter {
    bytes: Vec<u8>,
    cursor: Cursor,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    written: usize,
    bits: u64,
    count: u32,
}

impl Cursor {
    #[inline]
    fn put(&mut self, bits: u64, count: u32) {
        self.bits |= bits << self.count;
        self.count += count;
    }

    #[inline]
    fn put_code(&mut self, code: Codeword) {
        self.put(code.bits.into(), code.length);
    }

    #[inline]
    fn flush(&mut self, bytes: &mut [u8]) {
        bytes[self.written..self.written + 8].copy_from_slice(&self.bits.to_le_bytes());
        self.written += self.count as usize / 8;
        self.bits >>= self.count & !7;
        self.count %= 8;
    }
}

impl BitWriter {
    pub fn after(header: &[u8]) -> Self {
        BitWriter { bytes: header.to_vec(), cursor: Cursor { written: header.len(), ..Cursor::default() } }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.cursor.written + usize::from(self.cursor.count > 0));
        self.bytes
    }
}

pub fn write(writer: &mut BitWriter, tokens: &[DeflateToken], is_last: bool) {
    // There are two tallies, so that equal neighbours do not wait for one another.
    let mut tallies = [[0_u32; KINDS]; 2];
    let (pairs, last) = tokens.as_chunks::<2>();
    pairs.iter().for_each(|pair| (0..2).for_each(|side| tallies[side][usize::from(pair[side]) % KINDS] += 1));
    last.iter().for_each(|&token| tallies[0][usize::from(token)] += 1);
    let tallied = (0..KINDS).map(|token| (token, tallies[0][token] + tallies[1][token]));
    let used: Vec<_> = tallied
        .filter(|(_, count)| *count > 0)
        .map(|(token, count)| (token, count, parts(token as DeflateToken)))
        .collect();

    let (mut counts, mut distance_counts) = ([0; 286], [0; 30]);
    counts[END_OF_BLOCK] = 1;
    for (_, count, (symbol, _, distance)) in &used {
        symbol.iter().for_each(|&symbol| counts[symbol] += count);
        distance.iter().for_each(|&symbol| distance_counts[symbol] += count);
    }
    let (main, distances) = (codes(counts, LONGEST_MAIN_CODE), codes(distance_counts, LONGEST_DISTANCE_CODE));
    let (mut table, mut bits) = ([Codeword::default(); KINDS], 0);
    for (token, count, (symbol, further, distance)) in used {
        let code =
            |codes: &[Codeword], symbol: Option<usize>| symbol.map_or_else(Codeword::default, |symbol| codes[symbol]);
        table[token] = code(&main, symbol).then(further).then(code(&distances, distance));
        bits += count as usize * table[token].length as usize;
    }
    writer.bytes.resize(writer.cursor.written + MOST_HEADER_BYTES + bits / 8, 0);

    let (bytes, mut cursor) = (&mut writer.bytes[..], writer.cursor);
    cursor.put(u64::from(is_last) | DYNAMIC << 1, 3);
    write_codes(&main, &distances, &mut cursor, bytes);
    for pair in pairs {
        pair.iter().for_each(|&token| cursor.put_code(table[usize::from(token) % KINDS]));
        cursor.flush(bytes);
    }
    last.iter().for_each(|&token| cursor.put_code(table[usize::from(token)]));
    cursor.put_code(main[END_OF_BLOCK]);
    cursor.flush(bytes);
    writer.cursor = cursor;
}

/// Writes every length by itself. Run codes would save some twenty bytes a block.
#[inline(always)]
fn write_codes(main: &[Codeword], distances: &[Codeword], cursor: &mut Cursor, bytes: &mut [u8]) {
    let lengths = || main.iter().chain(distances).map(|code| code.length as usize);
    let mut counts = [0; 19];
    lengths().for_each(|length| counts[length] += 1);
    let length_codes = codes(counts, 7);
    cursor.put(main.len() as u64 - 257, 5);
    cursor.put(distances.len() as u64 - 1, 5);
    cursor.put(counts.len() as u64 - 4, 4);
    for symbol in LENGTH_CODE_ORDER {
        cursor.put(length_codes[symbol].length.into(), 3);
        cursor.flush(bytes);
    }
    for length in lengths() {
        cursor.put_code(length_codes[length]);
        cursor.flush(bytes);
    }
}

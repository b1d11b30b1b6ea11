//! Finds the runs of zeros and the repeats in a page.

use super::token::{DeflateToken, push_repeat};

const WINDOW: usize = 32 << 10;
const SHORTEST: usize = 3;
const LONGEST: usize = 258;
/// A shorter repeat of dithered pixels takes more bits than the pixels do.
const WORTHWHILE: usize = 6;
const HASH_BITS: u32 = 13;
/// Most stretches between two repeats are no longer than this.
const STRIDE: usize = 32;

pub struct Matcher {
    /// For each hash, holds 16 more bits of it and the low 16 bits of the latest place that had such bytes.
    marks: Box<[u32; 1 << HASH_BITS]>,
    tokens: Vec<DeflateToken>,
}

#[inline]
fn word_at(data: &[u8], place: usize) -> Option<u64> {
    data.get(place..)?.first_chunk().map(|bytes| u64::from_le_bytes(*bytes))
}

/// How far the bytes at `place` go on repeating those `distance` back.
#[inline]
fn repeat_length(data: &[u8], place: usize, distance: usize) -> usize {
    let pairs = data[place..].as_chunks().0.iter().zip(data[place - distance..].as_chunks().0);
    let mut length = 0;
    for (here, before) in pairs {
        let difference = u64::from_le_bytes(*here) ^ u64::from_le_bytes(*before);
        length += difference.trailing_zeros() as usize / 8;
        if difference != 0 {
            return length;
        }
    }
    length + (place + length..data.len()).take_while(|&at| data[at] == data[at - distance]).count()
}

/// Copies a whole stride and takes the excess back: a loop of the exact length would be mispredicted.
#[inline]
fn push_literals(tokens: &mut Vec<DeflateToken>, bytes: &[u8], count: usize) {
    let wanted = tokens.len() + count;
    match bytes.first_chunk::<STRIDE>() {
        Some(stride) if count <= STRIDE => tokens.extend(stride.map(DeflateToken::from)),
        _ => tokens.extend(bytes[..count].iter().copied().map(DeflateToken::from)),
    }
    tokens.truncate(wanted);
}

impl Matcher {
    pub fn new() -> Self {
        Matcher { marks: Box::new([0; 1 << HASH_BITS]), tokens: Vec::new() }
    }

    /// The tokens that make `data[start..]`.
    pub fn tokens(&mut self, data: &[u8], start: usize) -> &[DeflateToken] {
        self.tokens.clear();
        self.tokens.reserve(data.len() - start + STRIDE);
        let mut done = start;
        while let Some((found, distance)) = self.next_repeat(data, done) {
            // A repeat can be longer than the part that was found.
            let repeats = |&place: &usize| data[place] == data[place - distance];
            let begin = found - (done.max(distance)..found).rev().take_while(repeats).count();
            let end = found + repeat_length(data, found, distance);
            push_literals(&mut self.tokens, &data[done..], begin - done);
            done = begin;
            while end - done >= SHORTEST {
                let length = LONGEST.min(end - done);
                push_repeat(&mut self.tokens, length, distance);
                done += length;
            }
        }
        self.tokens.extend(data[done..].iter().copied().map(DeflateToken::from));
        &self.tokens
    }

    /// Finds a place from `start` on where three bytes or more repeat earlier ones, and returns it with the distance
    /// back.
    #[inline]
    fn next_repeat(&mut self, data: &[u8], start: usize) -> Option<(usize, usize)> {
        let mut place = start;
        loop {
            let word = word_at(data, place)?;
            if word as u32 == 0 {
                return Some((place + 1, 1));
            }
            let key = word << (64 - 8 * WORTHWHILE);
            let hash = key.wrapping_mul(0x9E37_79B1_85EB_CA87);
            let mark = (hash >> 16) as u32 & !0xFFFF | u32::from(place as u16);
            let earlier = std::mem::replace(&mut self.marks[(hash >> (64 - HASH_BITS)) as usize], mark);
            // The edge of a figure and the zeros after it are cheaper as literals and a run.
            if earlier ^ mark <= 0xFFFF && key >> 40 != 0 {
                let distance = usize::from(mark.wrapping_sub(earlier) as u16);
                let before = word_at(data, place.wrapping_sub(distance)).filter(|_| (1..=WINDOW).contains(&distance));
                if before.is_some_and(|before| before << (64 - 8 * WORTHWHILE) == key) {
                    return Some((place, distance));
                }
            }
            place += 1;
        }
    }
}

//! What a block says, as one flat list. Counting and writing it then take no branch that depends
//! on the picture, and with runs as short as a sprite's that is most of the cost.

use super::huffman::Codeword;

/// A token up to 255 is that byte. Above that, its high byte says what its low byte means.
pub type DeflateToken = u16;

/// This token repeats the byte before it, three times or more.
const RUN: DeflateToken = 1 << 8;
/// This token is a length of 3 or more. A distance's symbol and two tokens of its further bits follow it.
const LENGTH: DeflateToken = 2 << 8;
const DISTANCE: DeflateToken = 3 << 8;
/// This token holds up to seven bits, below a 1 that marks how many there are.
const BITS: DeflateToken = 4 << 8;
/// This is a power of two, so that indexing needs no check.
pub const KINDS: usize = 2048;

pub const END_OF_BLOCK: usize = 256;

/// Lengths and distances both go by powers of two, each split into `1 << precision` symbols.
/// Returns the symbol, and the bits that follow its code.
#[inline]
fn graded(value: u16, precision: u32) -> (u16, Codeword) {
    let length = (value | 1 << precision).ilog2() - precision;
    (
        ((length as u16) << precision) + (value >> length),
        Codeword { bits: u32::from(value) & ((1 << length) - 1), length },
    )
}

#[inline]
pub fn push_repeat(tokens: &mut Vec<DeflateToken>, length: usize, distance: usize) {
    if distance == 1 {
        return tokens.push(RUN + length as DeflateToken - 3);
    }
    let (symbol, further) = graded(distance as u16 - 1, 1);
    let bits = |bits: u32, length: u32| BITS | (1 << length | bits & 0x7F) as DeflateToken;
    let low = further.length.min(7);
    tokens.extend([
        LENGTH + length as DeflateToken - 3,
        DISTANCE + symbol,
        bits(further.bits, low),
        bits(further.bits >> 7, further.length - low),
    ]);
}

/// What a token is written as, in this order: a symbol of the main code, plain bits, and a distance's symbol.
pub fn parts(token: DeflateToken) -> (Option<usize>, Codeword, Option<usize>) {
    let low = token & 0xFF;
    match token - low {
        RUN | LENGTH => {
            let (symbol, further) = if low == 255 { (28, Codeword::default()) } else { graded(low, 2) };
            (Some(END_OF_BLOCK + 1 + usize::from(symbol)), further, (token < LENGTH).then_some(0))
        }
        DISTANCE => (None, Codeword::default(), Some(low.into())),
        BITS => (None, Codeword { bits: u32::from(low) - (1 << low.ilog2()), length: low.ilog2() }, None),
        _ => (Some(low.into()), Codeword::default(), None),
    }
}

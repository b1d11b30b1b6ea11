//! Fallout 1's compression. Each function that expands gives `None` if the data holds more than `size` bytes,
//! and fewer bytes than that if it ends early.

const RING: usize = 4096;
const RING_START: usize = 4078;
const SHORTEST_COPY: usize = 3;
const LONGEST_COPY: usize = SHORTEST_COPY + 15;
const RAW_BLOCK: u16 = 0x8000;
/// The engine expands a block into a buffer of this size, and loads the next only once all of that has been read.
const BLOCK: usize = 0x4000;
/// The search for a copy gives up after this many earlier places.
const MOST_TRIES: usize = 32;

pub fn expand_stream(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut plain = Vec::with_capacity(size);
    expand(packed, size, &mut plain)?;
    Some(plain)
}

/// Each block starts with its length in 15 bits, under a bit that says that it is not compressed.
pub fn expand_blocks(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut plain = Vec::with_capacity(size);
    while plain.len() < size
        && let Some((header, rest)) = packed.split_first_chunk()
    {
        let header = u16::from_be_bytes(*header);
        let block;
        (block, packed) = rest.split_at(usize::from(header & !RAW_BLOCK).min(rest.len()));
        if header & RAW_BLOCK == 0 {
            expand(block, size, &mut plain)?;
        } else {
            plain.extend_from_slice(block);
        }
    }
    (plain.len() <= size).then_some(plain)
}

/// The engine's ring is just the last 4,096 bytes of this block's output, with spaces before them.
fn expand(packed: &[u8], size: usize, plain: &mut Vec<u8>) -> Option<()> {
    let start = plain.len();
    let mut input = packed.iter().copied();
    while let Some(control) = input.next() {
        for bit in 0..8 {
            let Some(first) = input.next() else { break };
            if control >> bit & 1 == 1 {
                plain.push(first);
            } else if let Some(second) = input.next() {
                let position = usize::from(first) | usize::from(second >> 4) << 8;
                let distance = (RING_START + plain.len() - start + RING - 1 - position) % RING + 1;
                for _ in 0..usize::from(second & 15) + SHORTEST_COPY {
                    let from = plain.len().checked_sub(distance).filter(|&from| from >= start);
                    plain.push(from.map_or(b' ', |from| plain[from]));
                }
            }
        }
        if plain.len() > size {
            return None;
        }
    }
    Some(())
}

/// Makes what [`expand_blocks`] reads.
pub fn compress_blocks(plain: &[u8]) -> Vec<u8> {
    let mut packed = Vec::with_capacity(plain.len() / 2);
    for block in plain.chunks(BLOCK) {
        let compressed = compress(block);
        // Some tools take a raw block's length for a negative number, which comes to the same only for a full block.
        let is_raw = block.len() == BLOCK && compressed.len() >= BLOCK;
        let (mark, bytes) = if is_raw { (RAW_BLOCK, block) } else { (0, &compressed[..]) };
        packed.extend((mark | bytes.len() as u16).to_be_bytes());
        packed.extend_from_slice(bytes);
    }
    packed
}

fn compress(block: &[u8]) -> Vec<u8> {
    const NONE: u16 = u16::MAX;
    let hash = |at: usize| {
        let &[a, b, c] = block[at..].first_chunk()?;
        Some((u32::from_le_bytes([a, b, c, 0]).wrapping_mul(0x9E37_79B1) >> 20) as usize)
    };
    // These chain together the places at which three bytes have the same hash, newest first.
    let (mut newest, mut older) = ([NONE; 1 << 12], vec![NONE; block.len()]);
    let (mut packed, mut control, mut bit, mut at) = (Vec::new(), 0, 8, 0);
    while at < block.len() {
        let wanted = &block[at..block.len().min(at + LONGEST_COPY)];
        let (mut from, mut length) = (0, 1);
        let mut candidate = hash(at).map_or(NONE, |hash| newest[hash]);
        for _ in 0..MOST_TRIES {
            let earlier = usize::from(candidate);
            if candidate == NONE || at - earlier > RING - LONGEST_COPY || length == wanted.len() {
                break;
            }
            let shared = wanted.iter().zip(&block[earlier..]).take_while(|(a, b)| a == b).count();
            if shared >= SHORTEST_COPY && shared > length {
                (from, length) = (earlier, shared);
            }
            candidate = older[earlier];
        }
        if bit == 8 {
            (control, bit) = (packed.len(), 0);
            packed.push(0);
        }
        if length == 1 {
            packed[control] |= 1 << bit;
            packed.push(block[at]);
        } else {
            let position = (RING_START + from) % RING;
            packed.extend([position as u8, (position >> 8 << 4 | (length - SHORTEST_COPY)) as u8]);
        }
        for (place, hash) in (at..at + length).filter_map(|place| Some((place, hash(place)?))) {
            older[place] = std::mem::replace(&mut newest[hash], place as u16);
        }
        (at, bit) = (at + length, bit + 1);
    }
    packed
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// Expands with a real ring, as the format is described, to check the quicker code against.
    fn with_a_ring(packed: &[u8]) -> Vec<u8> {
        let (mut ring, mut plain, mut at) = ([b' '; RING], Vec::new(), 0);
        let mut control = 1;
        while at < packed.len() {
            if control == 1 {
                (control, at) = (0x100 | usize::from(packed[at]), at + 1);
                continue;
            }
            let (from, count) = match packed[at..] {
                [_, ..] if control & 1 == 1 => (None, 1),
                [a, b, ..] => (Some(usize::from(a) + 16 * usize::from(b & 0xF0)), usize::from(b & 15) + 3),
                _ => break,
            };
            for step in 0..count {
                let byte = from.map_or(packed[at], |from| ring[(from + step) % RING]);
                ring[(RING_START + plain.len()) % RING] = byte;
                plain.push(byte);
            }
            (control, at) = (control >> 1, at + if from.is_some() { 2 } else { 1 });
        }
        plain
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn any_stream_expands_as_through_a_ring(packed in prop::collection::vec(any::<u8>(), 0..6000)) {
            let plain = with_a_ring(&packed);
            if let Some(too_small) = plain.len().checked_sub(1) {
                prop_assert_eq!(expand_stream(&packed, too_small), None);
            }
            prop_assert_eq!(expand_stream(&packed, plain.len()), Some(plain));
        }

        #[test]
        fn what_is_compressed_expands_through_a_ring(seed in prop::collection::vec(any::<u8>(), 0..40_000), mask: u8) {
            let plain = Vec::from_iter(seed.iter().map(|byte| byte & mask));
            let first = &plain[..plain.len().min(BLOCK)];
            prop_assert_eq!(with_a_ring(&compress(first)), first);
            prop_assert_eq!(expand_blocks(&compress_blocks(&plain), plain.len()), Some(plain));
        }
    }

    #[test]
    fn a_block_cannot_copy_from_the_one_before() {
        assert_eq!(expand_blocks(b"\x80\x03abc\x00\x03\x00\xeb\xf0", 6).unwrap(), b"abc   ");
    }
}

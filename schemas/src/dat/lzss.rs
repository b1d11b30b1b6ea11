//! Fallout 1's compression. Each function gives `None` if the data holds more than `size` bytes,
//! and fewer bytes than that if it ends early.

const RING: usize = 4096;
const RING_START: usize = 4078;
const SHORTEST_COPY: usize = 3;
const RAW_BLOCK: u16 = 0x8000;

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
    }

    #[test]
    fn a_block_cannot_copy_from_the_one_before() {
        assert_eq!(expand_blocks(b"\x80\x03abc\x00\x03\x00\xeb\xf0", 6).unwrap(), b"abc   ");
    }
}

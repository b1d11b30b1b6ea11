//! zlib streams (RFC 1950) for PNG. Most of a sprite page is clear, and libdeflate spends much of its
//! time hashing those zeros. For such pages we step over them, and seek repeats among the other pixels only.

mod block;
mod huffman;
mod matches;
mod token;

use block::BitWriter;
use libdeflater::{CompressionLvl, Compressor};
use matches::Matcher;
use std::cell::RefCell;

/// Each block of this much input has codes of its own.
const BLOCK_BYTES: usize = 256 << 10;
/// This header announces deflate with a 32 KB window, at the fastest level.
const HEADER: [u8; 2] = [0x78, 0x01];

#[derive(Debug, Clone, Copy, Hash)]
pub enum Effort {
    Fast,
    Small,
}

thread_local! {
    /// Each thread keeps a compressor for each [`Effort`], because making one costs more than a small picture does.
    static COMPRESSORS: RefCell<[Option<Compressor>; 2]> = RefCell::default();
}

pub fn zlib(data: &[u8], effort: Effort) -> Vec<u8> {
    let level = match effort {
        Effort::Fast if is_sparse(data) => return compress_sparse(data),
        Effort::Fast => 1,
        Effort::Small => 9,
    };
    COMPRESSORS.with_borrow_mut(|compressors| {
        let make = || Compressor::new(CompressionLvl::new(level).expect("this is a level"));
        let compressor = compressors[effort as usize].get_or_insert_with(make);
        let mut stream = vec![0; compressor.zlib_compress_bound(data.len())];
        let length = compressor.zlib_compress(data, &mut stream).expect("the buffer has the bound's size");
        stream.truncate(length);
        stream
    })
}

/// Looks only at a sample. A small picture never counts, because it would not repay our longer block header.
fn is_sparse(data: &[u8]) -> bool {
    const SPACING: usize = 251;
    data.len() > 4096 && data.iter().step_by(SPACING).filter(|&&byte| byte == 0).count() > data.len() / SPACING / 3
}

fn compress_sparse(data: &[u8]) -> Vec<u8> {
    let mut writer = BitWriter::after(&HEADER);
    let mut matcher = Matcher::new();
    for start in (0..data.len().max(1)).step_by(BLOCK_BYTES) {
        let end = data.len().min(start + BLOCK_BYTES);
        block::write(&mut writer, matcher.tokens(&data[..end], start), end == data.len());
    }
    let mut stream = writer.finish();
    stream.extend(libdeflater::adler32(data).to_be_bytes());
    stream
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Read;

    #[track_caller]
    fn assert_inflates(data: &[u8]) -> usize {
        let stream = compress_sparse(data);
        let (mut by_libdeflate, mut by_flate2) = (vec![0; data.len()], Vec::new());
        libdeflater::Decompressor::new().zlib_decompress(&stream, &mut by_libdeflate).unwrap();
        flate2::read::ZlibDecoder::new(&stream[..]).read_to_end(&mut by_flate2).unwrap();
        assert!(by_libdeflate == data && by_flate2 == data);
        stream.len()
    }

    #[test]
    fn two_other_decoders_read_random_pages() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..400 {
            let (mut data, colors) = (Vec::new(), random.u8(1..));
            let length = if round % 100 == 0 { 3 * BLOCK_BYTES } else { random.usize(..3000) };
            while data.len() < length {
                let longest = random.choice([4, 20, 600]).unwrap();
                let count = random.usize(..longest);
                match random.u8(..3) {
                    0 => data.resize(data.len() + count, 0),
                    1 => data.extend((0..count).map(|_| random.u8(..=colors))),
                    _ if data.is_empty() => {}
                    _ => {
                        let distance =
                            random.choice([1, 7, 32_767, 32_768, 32_769, count + 1]).unwrap().min(data.len());
                        (0..count).for_each(|_| data.push(data[data.len() - distance]));
                    }
                }
            }
            assert_inflates(&data);
        }
    }

    #[test]
    fn every_length_of_run_and_the_edges_of_a_block() {
        for length in (0..600).chain(BLOCK_BYTES - 2..BLOCK_BYTES + 3) {
            assert!(assert_inflates(&vec![0; length]) < 200 + length / 200);
            assert!(assert_inflates(&[vec![7; length], vec![0; length % 300]].concat()) < 200 + length / 200);
        }
    }

    #[test]
    fn counts_that_would_need_codes_past_fifteen_bits() {
        let counts = std::iter::successors(Some((1, 1)), |&(a, b)| Some((b, a + b))).take(24);
        let mut data: Vec<u8> = (1..).zip(counts).flat_map(|(byte, (count, _))| vec![byte; count]).collect();
        fastrand::Rng::with_seed(2).shuffle(&mut data);
        assert_inflates(&data);
    }
}

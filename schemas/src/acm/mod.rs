//! ACM: Interplay's subband codec. After the header comes a bit stream of blocks, each a grid of
//! `rows` quantised values for each of `2^levels` bands, which a cascade of filters turns into samples.

mod analysis;
mod bands;
mod writing;

use crate::{BinaryError, binary};
use bands::Bits;
use binrw::binrw;
pub use writing::{EncodedSound, encode};

const SIGNATURE: [u8; 4] = [0x97, 0x28, 0x03, 0x01];
/// Real files have 2,048 or 4,096 samples in a block.
const MOST_BLOCK_SAMPLES: usize = 1 << 20;
/// This allows about 50 minutes of the game's music. Silence takes almost no bytes, so a file's size is no bound.
pub const MOST_SAMPLES: u32 = 1 << 27;

#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AcmHeader {
    #[br(assert(signature == SIGNATURE, "this is not an ACM file"))]
    pub signature: [u8; 4],
    /// This counts the samples of all channels together.
    #[br(assert(sample_count <= MOST_SAMPLES, "{} samples are more than the limit of {}", sample_count, MOST_SAMPLES))]
    pub sample_count: u32,
    /// The engine ignores it: music is stereo and all else mono.
    #[br(assert(matches!(channels, 1 | 2), "{} channels are neither mono nor stereo", channels))]
    pub channels: u16,
    #[br(assert(rate > 0, "the sample rate is 0"))]
    pub rate: u16,
    /// The block's shape is packed as `rows << 4 | levels`.
    #[br(assert(
        (1..=MOST_BLOCK_SAMPLES).contains(&(usize::from(block_shape >> 4) << (block_shape & 15))),
        "a block must have from 1 to {} samples", MOST_BLOCK_SAMPLES,
    ))]
    pub block_shape: u16,
}

#[deprecated(note = "use `AcmHeader`")]
pub type Header = AcmHeader;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sound {
    pub header: AcmHeader,
    /// Channels are interleaved.
    pub samples: Vec<i16>,
}

impl Sound {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BinaryError> {
        let (header, start) = binary::read_at::<AcmHeader>(bytes, 0, ())?;
        let (levels, rows) = (u32::from(header.block_shape & 15), usize::from(header.block_shape >> 4));
        let wanted = header.sample_count as usize;
        let mut bits = Bits::new(bytes, start);
        let mut block = vec![0; rows << levels];
        let mut filters = Filters::new(levels);
        let mut samples = Vec::new();
        while samples.len() < wanted {
            let failure =
                |offset: usize, problem| BinaryError { field: "blocks".into(), offset: offset as u64, problem };
            let left = wanted - samples.len();
            // Some encoders leave out the last, partial block. The engine reads zeros in its place.
            let may_be_missing = left <= block.len() && !samples.is_empty();
            match bands::read_block(&mut bits, &mut block, levels) {
                _ if bits.offset() > bytes.len() && !may_be_missing => {
                    return Err(failure(
                        bytes.len(),
                        format!("the file ends after {} of {wanted} samples", samples.len()),
                    ));
                }
                Ok(bands::Block::Subbands) => filters.run(&mut block),
                Ok(bands::Block::Samples) => {}
                Err(code) => return Err(failure(bits.offset(), format!("{code} is not a way of packing a band"))),
            }
            samples.extend(block.iter().take(left).map(|value| (value >> levels) as i16));
        }
        Ok(Sound { header, samples })
    }
}

/// Each stage halves the number of bands. It sees the block as rows of that many columns, and
/// filters down each column, remembering the last two inputs from block to block.
struct Filters {
    stages: Vec<Vec<[i32; 2]>>,
}

impl Filters {
    fn new(levels: u32) -> Self {
        Filters { stages: (0..levels).rev().map(|level| vec![[0; 2]; 1 << level]).collect() }
    }

    fn run(&mut self, block: &mut [i32]) {
        for (stage, history) in self.stages.iter_mut().enumerate() {
            let columns = history.len();
            for pair in block.chunks_exact_mut(2 * columns) {
                let (evens, odds) = pair.split_at_mut(columns);
                for ((even, odd), past) in evens.iter_mut().zip(odds).zip(history.iter_mut()) {
                    let [older, newer] = std::mem::replace(past, [*even, *odd]);
                    *odd = even.wrapping_mul(2).wrapping_sub(newer).wrapping_sub(*odd);
                    *even = newer.wrapping_mul(2).wrapping_add(older).wrapping_add(*even);
                }
            }
            if stage == 0 {
                // This bias makes the final shift round instead of truncate.
                block.iter_mut().step_by(columns).for_each(|value| *value = value.wrapping_add(1));
            }
        }
    }
}

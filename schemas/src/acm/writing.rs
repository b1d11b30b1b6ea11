//! Encodes samples as ACM, at the size that the games' own files have.

use super::analysis::split_further;
use super::bands::Packing;
use super::{AcmHeader, Filters, MOST_SAMPLES, SIGNATURE};
use crate::{BinaryError, binary};

const BLOCK_SAMPLES: usize = 2048;
const USUAL_LEVELS: u32 = 7;
/// Each block gets the finest step that keeps it within this many bits, which is four for each sample.
const BLOCK_BITS: u32 = 4 * BLOCK_SAMPLES as u32;
/// The engine keeps each multiple of the step in 16 bits.
const LARGEST_VALUE: f32 = i16::MAX as f32;
/// One level raises a tone at full scale by up to a fifth, and with no level there is much more noise.
const LEAST_GAIN: f32 = 0.82;
/// Lost volume is much harder to hear than noise of the same strength.
const WEIGHT_OF_LOST_VOLUME: f64 = 0.1;
/// Each number of levels is tried on this many evenly spaced runs of a sound.
const TRIAL_RUNS: usize = 6;
const TRIAL_RUN_SAMPLES: usize = 2 * BLOCK_SAMPLES;

pub struct EncodedSound {
    pub bytes: Vec<u8>,
    /// The samples were multiplied by this. It is below 1 if the decoder would otherwise have overflowed.
    pub gain: f32,
}

/// The channels of `samples` are interleaved.
pub fn encode(samples: &[i16], channels: u16, rate: u16) -> Result<EncodedSound, BinaryError> {
    if samples.len() > MOST_SAMPLES as usize {
        let problem = format!("{} samples are more than the limit of {MOST_SAMPLES}", samples.len());
        return Err(BinaryError { field: String::new(), offset: 0, problem });
    }
    let (levels, mut gain) = best_levels(samples);
    let block_shape = ((BLOCK_SAMPLES >> levels) << 4) as u16 | levels as u16;
    let header = AcmHeader { signature: SIGNATURE, sample_count: samples.len() as u32, channels, rate, block_shape };
    loop {
        let (mut bits, mut peak) = (BitWriter { bytes: binary::write(&header)?, held: 0, count: 0 }, 0);
        write_blocks(samples, levels, gain, &mut bits, |_, heard| peak = peak.max(heard).max(-1 - heard));
        if peak <= i16::MAX.into() {
            return Ok(EncodedSound { bytes: bits.finish(), gain });
        }
        // The decoder does not clip, so a sample that noise lifts too far would wrap round, and be heard as a click.
        gain *= 0.99 * LARGEST_VALUE / peak as f32;
    }
}

/// Finds the number of levels that changes this sound least, and the gain that keeps its bands within 16 bits. More
/// levels suit most sounds, but each may raise a loud tone, which would then have to be turned down.
fn best_levels(samples: &[i16]) -> (u32, f32) {
    let stride = (samples.len() / TRIAL_RUNS).max(TRIAL_RUN_SAMPLES);
    let excerpt = Vec::from_iter(samples.chunks(stride).flat_map(|run| run.iter().take(TRIAL_RUN_SAMPLES).copied()));
    let (mut values, mut best) = (padded(samples, 1.0), (f64::INFINITY, 0, 1.0));
    for levels in 0..=USUAL_LEVELS {
        let peak = largest(&values[..values.len() - BLOCK_SAMPLES]);
        let gain = if levels > 0 && peak > LARGEST_VALUE { 0.999 * LARGEST_VALUE / peak } else { 1.0 };
        if gain >= LEAST_GAIN {
            let mut noise = 0.0;
            let listen = |wanted: i16, heard: i32| {
                let (whole, kept) = (f64::from(wanted), f64::from(wanted) * f64::from(gain));
                noise += (f64::from(heard) - kept).powi(2) + (WEIGHT_OF_LOST_VOLUME * (whole - kept)).powi(2);
            };
            write_blocks(&excerpt, levels, gain, &mut BitWriter::default(), listen);
            // The games' own shape is kept unless another has less than half of its noise.
            noise /= if levels == USUAL_LEVELS { 2.0 } else { 1.0 };
            best = if noise <= best.0 { (noise, levels, gain) } else { best };
        }
        split_further(&mut values, levels);
    }
    (best.1, best.2)
}

/// Whole blocks, and a silent one after them.
fn padded(samples: &[i16], gain: f32) -> Vec<f32> {
    let mut values = Vec::from_iter(samples.iter().map(|&sample| f32::from(sample) * gain));
    values.resize(samples.len().next_multiple_of(BLOCK_SAMPLES) + BLOCK_SAMPLES, 0.0);
    values
}

/// `listen` gets each sample, with what the decoder will make of it.
fn write_blocks(samples: &[i16], levels: u32, gain: f32, bits: &mut BitWriter, mut listen: impl FnMut(i16, i32)) {
    let (mut values, mut filters) = (padded(samples, gain), Filters::new(levels));
    (0..levels).for_each(|level| split_further(&mut values, level));
    for (block, wanted) in values.chunks(BLOCK_SAMPLES).zip(samples.chunks(BLOCK_SAMPLES)) {
        let mut decoded = write_block(block, levels, bits);
        filters.run(&mut decoded);
        wanted.iter().zip(decoded).for_each(|(&wanted, value)| listen(wanted, value >> levels));
    }
}

fn largest(values: &[f32]) -> f32 {
    values.iter().fold(0.0, |largest, value| value.abs().max(largest))
}

/// Returns the values that the decoder will read.
fn write_block(block: &[f32], levels: u32, bits: &mut BitWriter) -> Vec<i32> {
    let (bands, rows) = (1 << levels, BLOCK_SAMPLES >> levels);
    let by_band = Vec::from_iter((0..BLOCK_SAMPLES).map(|at| block[at % rows * bands + at / rows]));
    let mut multiples = vec![0; BLOCK_SAMPLES];
    let (mut step, mut coarse_enough) = (1, (largest(block) as i32).clamp(1, i16::MAX.into()));
    while step < coarse_enough {
        let middle = (step * coarse_enough).isqrt();
        quantize(&by_band, middle, &mut multiples);
        match 20 + multiples.chunks(rows).map(|band| 5 + cheapest_packing(band).0).sum::<u32>() <= BLOCK_BITS {
            true => coarse_enough = middle,
            false => step = middle + 1,
        }
    }
    quantize(&by_band, step, &mut multiples);
    let reach = multiples.iter().map(|multiple| multiple.unsigned_abs()).max().unwrap_or(0);
    // The engine makes a table of this power of two of the step's multiples, on either side of zero.
    bits.put(4, (u32::BITS - reach.leading_zeros()) as i32);
    bits.put(16, step);
    for band in multiples.chunks(rows) {
        let (_, code) = cheapest_packing(band);
        bits.put(5, code);
        packing(code).write(band, &mut |width, value| bits.put(width, value));
    }
    (0..BLOCK_SAMPLES).map(|at| multiples[at % bands * rows + at / bands] * step).collect()
}

fn quantize(values: &[f32], step: i32, multiples: &mut [i32]) {
    let (scale, most) = (1.0 / step as f32, i32::from(i16::MAX) / step);
    for (value, multiple) in values.iter().zip(multiples) {
        *multiple = ((value * scale + 0.5f32.copysign(*value)) as i32).clamp(-most, most);
    }
}

fn packing(code: i32) -> Packing {
    Packing::of(code).expect("only the codes of packings are chosen")
}

/// Returns the number of bits that the band takes, and the code of the packing.
fn cheapest_packing(band: &[i32]) -> (u32, i32) {
    let (low, high) = band.iter().fold((0, 0), |(low, high), &value| (value.min(low), value.max(high)));
    let width = (u32::BITS + 1 - high.max(-1 - low).leading_zeros()).max(3);
    let others: &[i32] = match high.max(-low) {
        0 => return (0, 0),
        1 => &[17, 18, 19],
        2 => &[20, 21, 22],
        3 => &[23, 24],
        4 => &[26, 27, 29],
        5 => &[29],
        _ => &[],
    };
    let cost = |&code: &i32| {
        let mut bits = 0;
        packing(code).write(band, &mut |width, _| bits += width);
        (bits, code)
    };
    others.iter().map(cost).fold((width * band.len() as u32, width as i32), Ord::min)
}

/// Fills each byte from its low bit.
#[derive(Default)]
struct BitWriter {
    bytes: Vec<u8>,
    held: u32,
    count: u32,
}

impl BitWriter {
    fn put(&mut self, width: u32, value: i32) {
        self.held |= (value as u32) << self.count;
        self.count += width;
        while self.count >= 8 {
            self.bytes.push(self.held as u8);
            (self.held, self.count) = (self.held >> 8, self.count - 8);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.put(7, 0);
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::acm::Sound;
    use proptest::prelude::*;

    fn decibels(samples: &[i16]) -> (f64, f32) {
        let EncodedSound { bytes, gain } = encode(samples, 1, 22_050).unwrap();
        let decoded = Sound::from_bytes(&bytes).unwrap().samples;
        assert_eq!(decoded.len(), samples.len());
        assert!(bytes.len() <= 15 + samples.len().next_multiple_of(BLOCK_SAMPLES) / 2);
        // The filters start from silence, and take a few hundred samples to follow a sound that does not.
        let pairs = samples.iter().zip(decoded).skip(512).map(|(&a, b)| (f64::from(a) * f64::from(gain), f64::from(b)));
        let (signal, noise) =
            pairs.fold((1.0, 1e-9), |(signal, noise), (a, b)| (signal + a * a, noise + (a - b).powi(2)));
        (10.0 * f64::log10(signal / noise), gain)
    }

    #[test]
    fn a_tone_of_any_pitch_and_volume_comes_back() {
        for (pitch, volume) in (1..40).flat_map(|pitch| [(pitch, 3000.0), (pitch, 32_767.0)]) {
            let tone = Vec::from_iter((0..5000).map(|at| (volume * (f64::from(at * pitch) * 0.0797).sin()) as i16));
            let (ratio, gain) = decibels(&tone);
            assert!(ratio > 20.0 && gain > 0.8, "pitch {pitch} at {volume}: {ratio} dB, gain {gain}");
        }
    }

    #[test]
    fn silence_and_nothing_come_back_exactly() {
        for length in [0, 1, 2048, 5000] {
            let bytes = encode(&vec![0; length], 1, 22_050).unwrap().bytes;
            assert_eq!(Sound::from_bytes(&bytes).unwrap().samples, vec![0; length]);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn noise_comes_back_and_never_wraps(noise in prop::collection::vec(any::<i16>(), 1000..6000), quiet in 0..10) {
            let (ratio, _) = decibels(&Vec::from_iter(noise.iter().map(|sample| sample >> quiet)));
            prop_assert!(ratio > 14.0, "{ratio}");
        }
    }
}

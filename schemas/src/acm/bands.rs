//! The ways in which one band of a block is packed.

/// Reads the low bit of each byte first, and gives zeros past the end of the file.
pub struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8], offset: usize) -> Self {
        Bits { bytes, position: offset * 8 }
    }

    /// Returns the offset of the byte after the last one used.
    pub fn offset(&self) -> usize {
        self.position.div_ceil(8)
    }

    /// The count may be at most 16.
    #[inline]
    fn take(&mut self, count: u32) -> i32 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let word = rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|i| *rest.get(i).unwrap_or(&0)));
        let value = u32::from_le_bytes(word) >> (self.position % 8) & ((1 << count) - 1);
        self.position += count as usize;
        value as i32
    }

    fn flag(&mut self) -> bool {
        self.take(1) == 1
    }

    /// Reads one of the `2^count` values nearest to 0, leaving out 0 itself.
    fn nonzero(&mut self, count: u32) -> i32 {
        let value = self.take(count) - (1 << (count - 1));
        if value < 0 { value } else { value + 1 }
    }
}

pub enum Block {
    Subbands,
    /// Some Russian releases store a block as plain samples.
    Samples,
}

#[derive(Clone, Copy)]
pub enum Packing {
    Silent,
    /// Each value takes this many bits, and is offset by half of their range.
    Linear(u32),
    /// Several values are packed as the digits of one number.
    Digits {
        bits: u32,
        base: i32,
        count: usize,
    },
    /// Most values are zero, so one bit says zero, or else the value follows. With `pairs`, a bit before that says two
    /// zeros.
    Sparse {
        pairs: bool,
        reach: u32,
    },
}

const PLAIN_SAMPLES: i32 = 31;

impl Packing {
    pub fn of(code: i32) -> Option<Packing> {
        Some(match code {
            0 => Packing::Silent,
            3..=16 => Packing::Linear(code as u32),
            17 | 18 => Packing::Sparse { pairs: code == 17, reach: 1 },
            20 | 21 => Packing::Sparse { pairs: code == 20, reach: 2 },
            23 | 24 => Packing::Sparse { pairs: code == 23, reach: 3 },
            26 | 27 => Packing::Sparse { pairs: code == 26, reach: 4 },
            19 => Packing::Digits { bits: 5, base: 3, count: 3 },
            22 => Packing::Digits { bits: 7, base: 5, count: 3 },
            29 => Packing::Digits { bits: 7, base: 11, count: 2 },
            _ => return None,
        })
    }

    /// Returns the next values, and how many of them count.
    #[inline]
    fn read(self, bits: &mut Bits) -> ([i32; 3], usize) {
        let one = |value| ([value, 0, 0], 1);
        match self {
            Packing::Silent => ([0; 3], 3),
            Packing::Linear(width) => one(bits.take(width) - (1 << (width - 1))),
            Packing::Digits { bits: width, base, count } => {
                let number = bits.take(width);
                ([1, base, base * base].map(|weight| number / weight % base - base / 2), count)
            }
            Packing::Sparse { pairs: true, .. } if !bits.flag() => ([0; 3], 2),
            Packing::Sparse { .. } if !bits.flag() => one(0),
            Packing::Sparse { reach: 3, .. } if bits.flag() => one([-3, -2, 2, 3][bits.take(2) as usize]),
            Packing::Sparse { reach: 1 | 3, .. } => one(bits.nonzero(1)),
            Packing::Sparse { reach, .. } => one(bits.nonzero(reach.ilog2() + 1)),
        }
    }

    /// Calls `put` with the width and the value of each group of bits. The packing must be able to hold the values.
    #[inline]
    pub fn write(self, mut values: &[i32], put: &mut impl FnMut(u32, i32)) {
        let nonzero = |count: u32, value: i32| value + (1 << (count - 1)) - i32::from(value > 0);
        while let [value, ref rest @ ..] = *values {
            let mut used = 1;
            match self {
                Packing::Silent => return,
                Packing::Linear(width) => put(width, value + (1 << (width - 1))),
                Packing::Digits { bits, base, count } => {
                    used = count.min(values.len());
                    put(bits, values[..used].iter().rfold(0, |number, value| number * base + value + base / 2));
                }
                Packing::Sparse { pairs: true, .. } if value == 0 && rest.first() == Some(&0) => {
                    used = 2;
                    put(1, 0);
                }
                Packing::Sparse { pairs, reach } => {
                    put(u32::from(pairs), i32::from(pairs));
                    put(1, i32::from(value != 0));
                    match (reach, value) {
                        (_, 0) => {}
                        (3, -1 | 1) => put(2, nonzero(1, value) << 1),
                        (3, _) => put(3, nonzero(2, value - value.signum()) << 1 | 1),
                        _ => put(reach.ilog2() + 1, nonzero(reach.ilog2() + 1, value)),
                    }
                }
            }
            values = &values[used..];
        }
    }
}

/// Fills `block`, by rows, with one column for each band. Fails with a code that is no packing.
pub fn read_block(bits: &mut Bits, block: &mut [i32], levels: u32) -> Result<Block, i32> {
    // These bits size a table of multiples of the step, which this decoder does not need.
    bits.take(4);
    let step = bits.take(16);
    let bands = 1 << levels;
    for band in 0..bands {
        let code = bits.take(5);
        if code == PLAIN_SAMPLES {
            block.fill_with(|| i32::from(bits.take(16) as i16) << levels);
            return Ok(Block::Samples);
        }
        let packing = Packing::of(code).ok_or(code)?;
        let mut column = block[band..].iter_mut().step_by(bands);
        while column.len() > 0 {
            let (values, count) = packing.read(bits);
            values[..count].iter().zip(&mut column).for_each(|(value, slot)| *slot = value.wrapping_mul(step));
        }
    }
    Ok(Block::Subbands)
}

//! Runs binrw over a byte slice, and turns its errors into a field and an offset.

use crate::BinaryError;
use binrw::error::BacktraceFrame;
use binrw::{BinRead, BinResult, BinWrite, Endian};
use std::io::{self, Cursor, Read, Seek, SeekFrom};

/// binrw rewinds when a read fails and its I/O errors carry no position, so we note it here.
struct PositionedReader<'a> {
    cursor: Cursor<&'a [u8]>,
    last_read: u64,
}

impl Read for PositionedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.last_read = self.cursor.position();
        self.cursor.read(buffer)
    }

    #[inline]
    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        self.last_read = self.cursor.position();
        self.cursor.read_exact(buffer)
    }
}

impl Seek for PositionedReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.cursor.seek(to)
    }

    #[inline]
    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.cursor.position())
    }
}

/// Reads a big-endian `T` at `offset`, and returns it with the offset that follows it.
pub(crate) fn read_at<T: BinRead>(bytes: &[u8], offset: usize, args: T::Args<'_>) -> Result<(T, usize), BinaryError> {
    let mut input = PositionedReader { cursor: Cursor::new(bytes), last_read: 0 };
    input.cursor.set_position(offset as u64);
    match T::read_options(&mut input, Endian::Big, args) {
        Ok(value) => Ok((value, input.cursor.position() as usize)),
        Err(error) => Err(describe(&error, input.last_read)),
    }
}

pub(crate) fn read<T>(bytes: &[u8]) -> Result<T, BinaryError>
where
    T: for<'a> BinRead<Args<'a> = ()>,
{
    read_at(bytes, 0, ()).map(|(value, _)| value)
}

pub(crate) fn write<T>(value: &T) -> Result<Vec<u8>, BinaryError>
where
    T: for<'a> BinWrite<Args<'a> = ()>,
{
    let mut output = Cursor::new(Vec::new());
    match value.write_options(&mut output, Endian::Big, ()) {
        Ok(()) => Ok(output.into_inner()),
        Err(error) => Err(describe(&error, output.position())),
    }
}

fn describe(error: &binrw::Error, last_read: u64) -> BinaryError {
    let mut fields = Vec::new();
    if let binrw::Error::Backtrace(trace) = error {
        for frame in trace.frames.iter().rev() {
            if let BacktraceFrame::Full { message, .. } | BacktraceFrame::Message(message) = frame {
                fields.extend(message.split('\'').nth(1).filter(|name| !name.starts_with("self_")));
            }
        }
    }
    let (offset, problem) = match error.root_cause() {
        binrw::Error::AssertFail { pos, message } => (*pos, message.clone()),
        _ if error.is_eof() => (last_read, "the file ends here".to_owned()),
        other => (last_read, other.to_string()),
    };
    BinaryError { field: fields.join("."), offset, problem }
}

pub(crate) fn bytes_left(reader: &mut impl Seek) -> BinResult<u64> {
    let here = reader.stream_position()?;
    let end = reader.seek(SeekFrom::End(0))?;
    reader.seek(SeekFrom::Start(here))?;
    Ok(end.saturating_sub(here))
}

/// Refuses a count that the rest of the file cannot hold, before anything is allocated for it.
fn hold_count(reader: &mut impl Seek, count: usize, least_size: usize) -> BinResult<()> {
    let (needed, left) = ((count as u64).saturating_mul(least_size as u64), bytes_left(reader)?);
    if needed > left {
        let message = format!("needs at least {needed} bytes, but the file ends after {left}");
        return Err(binrw::Error::AssertFail { pos: reader.stream_position()?, message });
    }
    Ok(())
}

/// A `parse_with` helper for `count` values of at least `least_size` bytes each.
pub(crate) fn counted<'a, R, T>(
    count: usize,
    least_size: usize,
) -> impl Fn(&mut R, Endian, T::Args<'a>) -> BinResult<Vec<T>>
where
    R: Read + Seek,
    T: BinRead<Args<'a>: Clone>,
{
    move |reader, endian, args| {
        hold_count(reader, count, least_size)?;
        let mut values = Vec::with_capacity(count);
        for _ in 0..count {
            values.push(T::read_options(reader, endian, args.clone())?);
        }
        Ok(values)
    }
}

#[binrw::parser(reader)]
pub(crate) fn raw_bytes(count: usize) -> BinResult<Vec<u8>> {
    hold_count(reader, count, 1)?;
    let mut bytes = vec![0; count];
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

#[binrw::parser(reader)]
pub(crate) fn rest() -> BinResult<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The engine takes a negative count as 0.
pub(crate) fn count_of(stored: i32) -> usize {
    stored.max(0) as usize
}

/// One value for each pixel of one-bit rows that are padded to whole bytes, high bit first.
pub(crate) fn unpack_rows(rows: &[u8], width: usize) -> impl Iterator<Item = u8> {
    rows.chunks(width.div_ceil(8).max(1)).flat_map(move |row| (0..width).map(move |x| row[x / 8] >> (7 - x % 8) & 1))
}

//! Makes an ACM from a WAV, in the form in which the game will play it.

use hound::{SampleFormat, WavReader};
use std::f64::consts::PI;
use std::io::{Cursor, ErrorKind, Read};
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_keys::parent;
use vaultbake_schemas::acm::{self, EncodedSound, MOST_SAMPLES};

/// The engine plays every sound at this rate, whatever its header says.
const GAME_RATE: u16 = 22_050;
/// sfall believes the header only at this rate.
const SFALL_RATE: u16 = 44_100;
const RATES: std::ops::RangeInclusive<u32> = 4000..=384_000;
/// The filter that changes the rate reaches this many of its own periods to either side.
const FILTER_REACH: f64 = 16.0;
/// Being turned down to no less than this cannot be heard.
const UNHEARD_GAIN: f32 = 0.9;

/// The samples of one channel.
type Track = Vec<f32>;

/// The engine goes by what a sound is for, and real files rely on that while their headers say otherwise.
pub fn channels_played(key: &str, stated: u16, rate: u16) -> u16 {
    let is_in = |folder| parent(key).split('/').any(|name| name == folder);
    if rate == SFALL_RATE {
        stated
    } else if is_in("music") && !is_in("speech") {
        2
    } else if is_in("sound") || is_in("sfx") {
        1
    } else {
        stated
    }
}

/// Gives the bytes of the ACM with this key, and a warning if the sound had to be changed on the way.
pub fn encode(source: &str, wav: &[u8], key: &str) -> Result<(Vec<u8>, Option<Diagnostic>), Diagnostic> {
    let at_source = |code, message: String| Diagnostic::new(code, message).at(Location::file(source));
    let (mut tracks, given_rate) = read_tracks(wav).map_err(|(code, message)| at_source(code, message))?;
    let rate = if given_rate == u32::from(SFALL_RATE) { SFALL_RATE } else { GAME_RATE };
    let channels = channels_played(key, tracks.len() as u16, rate);
    let length = tracks[0].len() as u64 * u64::from(rate) / u64::from(given_rate);
    if length * u64::from(channels) > u64::from(MOST_SAMPLES) {
        return Err(at_source(Code::Limit, format!("this would have more than the limit of {MOST_SAMPLES} samples")));
    }
    let mut changes = Vec::new();
    if let ([left, right], 1) = (&tracks[..], channels) {
        tracks = vec![left.iter().zip(right).map(|(left, right)| (left + right) / 2.0).collect()];
        changes.push("mixed down to mono, as the game plays what is in this folder".into());
    }
    if given_rate != u32::from(rate) {
        let step = f64::from(given_rate) / f64::from(rate);
        tracks = tracks.iter().map(|track| resample(track, step, length as usize)).collect();
        changes.push(format!("converted from {given_rate} Hz to the game's {rate} Hz"));
    }
    let frame = |at: usize| tracks.iter().cycle().take(channels.into()).map(move |track| track[at].round() as i16);
    let samples = Vec::from_iter((0..length as usize).flat_map(frame));
    let EncodedSound { bytes, gain } =
        acm::encode(&samples, channels, rate).map_err(|error| Diagnostic::malformed(source, &error))?;
    if gain < UNHEARD_GAIN {
        changes.push(format!("made {:.1} dB quieter, since the game's decoder would overflow", -20.0 * gain.log10()));
    }
    let warning = (!changes.is_empty()).then(|| format!("this sound is {}", changes.join(", and ")));
    Ok((bytes, warning.map(|message| at_source(Code::ConvertedSound, message))))
}

/// Gives the reader a WAV's format and its samples alone. It would trip over another chunk of odd size, and over the
/// length that a program leaves open when it writes to a pipe.
fn essential_chunks(wav: &[u8]) -> hound::Result<impl Read> {
    const OPEN_LENGTH: usize = 0x7FFF_F000;
    const UNCOMPRESSED: [[u8; 2]; 3] = [[1, 0], [3, 0], [0xFE, 0xFF]];
    let cut_short = || hound::Error::IoError(ErrorKind::UnexpectedEof.into());
    let chunks = wav.strip_prefix(b"RIFF").ok_or(hound::Error::FormatError("it does not start with RIFF"))?;
    let (mut rest, mut format) = (chunks.get(8..).ok_or_else(cut_short)?, &wav[..0]);
    loop {
        let (name, after) = rest.split_first_chunk::<4>().ok_or_else(cut_short)?;
        let (length, after) = after.split_first_chunk().ok_or_else(cut_short)?;
        let length = Some(u32::from_le_bytes(*length) as usize).filter(|it| *it < OPEN_LENGTH).unwrap_or(after.len());
        let body = after.get(..length).ok_or_else(cut_short)?;
        match name {
            b"fmt " if !UNCOMPRESSED.iter().any(|tag| body.starts_with(tag)) => return Err(hound::Error::Unsupported),
            b"fmt " => format = &rest[..8 + length],
            b"data" => {
                let head = [&wav[..12], format, name, &(length as u32).to_le_bytes()].concat();
                return Ok(Cursor::new(head).chain(body));
            }
            _ => {}
        }
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
}

/// Returns each channel's samples on the scale of 16 bits, and their rate.
fn read_tracks(wav: &[u8]) -> Result<(Vec<Track>, u32), (Code, String)> {
    let unreadable = |error: hound::Error| {
        let why = match error {
            hound::Error::IoError(_) => "it is cut short".into(),
            hound::Error::Unsupported => "it is compressed; save it as PCM".into(),
            hound::Error::TooWide => "its samples have more than 32 bits".into(),
            other => other.to_string(),
        };
        (Code::Malformed, format!("this is not a readable WAV: {why}"))
    };
    let reader = essential_chunks(wav).and_then(WavReader::new).map_err(unreadable)?;
    let spec = reader.spec();
    if !matches!(spec.channels, 1 | 2) {
        return Err((Code::Malformed, format!("{} channels are neither mono nor stereo", spec.channels)));
    } else if !RATES.contains(&spec.sample_rate) {
        let (rate, least, most) = (spec.sample_rate, RATES.start(), RATES.end());
        return Err((Code::Limit, format!("its rate is {rate} Hz, and must be from {least} to {most}")));
    }
    let scale = 2f32.powi(16 - i32::from(spec.bits_per_sample));
    let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.into_samples::<f32>().map(|sample| Ok(sample? * 32_768.0))),
        SampleFormat::Int => Box::new(reader.into_samples::<i32>().map(|sample| Ok(sample? as f32 * scale))),
    };
    let mut tracks = vec![Vec::new(); spec.channels.into()];
    for (index, sample) in samples.enumerate() {
        tracks[index % usize::from(spec.channels)].push(sample.map_err(unreadable)?);
    }
    Ok((tracks, spec.sample_rate))
}

/// Takes a sample at each `step` of the old ones, through a windowed sinc that removes what the new rate cannot hold.
fn resample(track: &[f32], step: f64, length: usize) -> Vec<f32> {
    /// The filter is worked out at this many points of each old sample.
    const FINENESS: f64 = 512.0;
    let period = step.max(1.0) / 0.95;
    let reach = FILTER_REACH * period;
    let weight = |point: usize| {
        let distance = (point as f64 / FINENESS).max(1e-9);
        let (angle, window) = (PI * distance / period, 0.5 + 0.5 * (PI * distance / reach).cos());
        (window * angle.sin() / angle / period) as f32
    };
    let weights = Vec::from_iter((0..=(reach * FINENESS) as usize + 1).map(weight));
    let sample = |index: usize| {
        let center = index as f64 * step;
        let near = (center - reach).ceil() as usize..track.len().min((center + reach) as usize + 1);
        near.map(|at| track[at] * weights[((at as f64 - center).abs() * FINENESS + 0.5) as usize]).sum()
    };
    (0..length).map(sample).collect()
}

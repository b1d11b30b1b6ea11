//! Publishes an ACM sound as WAV.

use super::baker::Baker;
use super::publish_file;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_engine::Context;
use vaultbake_keys::{parent, stem};
use vaultbake_schemas::acm::{AcmHeader, Sound};

pub const BAKER: Baker =
    Baker { extensions: &["acm"], ..Baker::new("sound", |_, job, context| bake(job.name(), context)) };

fn bake(key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let Sound { header, mut samples } =
        Sound::from_bytes(&context.read(key)?).map_err(|error| Diagnostic::malformed(key, &error))?;
    let channels = channels_played(key, &header);
    samples.resize(samples.len().next_multiple_of(channels.into()), 0);
    let spec =
        WavSpec { channels, sample_rate: header.rate.into(), bits_per_sample: 16, sample_format: SampleFormat::Int };
    let wav = wav(spec, &samples).expect("the samples fit a WAV, and memory takes any write");
    publish_file(BAKER.name, key, context.emit(stem(key), "wav", wav), context);
    Ok(())
}

/// The engine goes by what a sound is for, and real files rely on that while their headers say otherwise.
fn channels_played(key: &str, header: &AcmHeader) -> u16 {
    /// sfall believes the header only at this rate.
    const SFALL_STEREO_RATE: u16 = 44_100;
    let is_in = |folder| parent(key).split('/').any(|name| name == folder);
    if header.rate == SFALL_STEREO_RATE {
        header.channels
    } else if is_in("music") && !is_in("speech") {
        2
    } else if is_in("sound") || is_in("sfx") {
        1
    } else {
        header.channels
    }
}

fn wav(spec: WavSpec, samples: &[i16]) -> hound::Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::with_capacity(44 + 2 * samples.len()));
    let mut writer = WavWriter::new(&mut bytes, spec)?;
    let mut body = writer.get_i16_writer(samples.len() as u32);
    samples.iter().for_each(|&sample| body.write_sample(sample));
    body.flush()?;
    writer.finalize()?;
    Ok(bytes.into_inner())
}

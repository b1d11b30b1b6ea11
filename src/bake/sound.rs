//! Publishes an ACM sound as WAV.

use super::baker::Baker;
use super::emit_encoded;
use crate::read;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;
use std::sync::Arc;
use vaultbake_diagnostics::Diagnostic;
use vaultbake_editable::sound::channels_played;
use vaultbake_engine::{Context, ManifestEntry};
use vaultbake_keys::stem;
use vaultbake_schemas::acm::Sound;

pub const BAKER: Baker =
    Baker { extensions: &["acm"], ..Baker::new("sound", |_, job, context| bake(job.name(), context)) };

fn bake(key: &Arc<str>, context: &mut Context) -> Result<(), Diagnostic> {
    let input = read::sound::read(key, context)?;
    let Sound { header, mut samples } =
        Sound::from_bytes(&input.bytes).map_err(|error| Diagnostic::malformed(key, &error))?;
    let channels = channels_played(key, header.channels, header.rate);
    samples.resize(samples.len().next_multiple_of(channels.into()), 0);
    let spec =
        WavSpec { channels, sample_rate: header.rate.into(), bits_per_sample: 16, sample_format: SampleFormat::Int };
    let wav = wav(spec, &samples).expect("the samples fit a WAV, and memory takes any write");
    let entry = ManifestEntry::new(BAKER.name, context.emit(stem(key), "wav", wav));
    let assets = emit_encoded(input, key, context);
    context.publish(key, ManifestEntry { assets, ..entry });
    Ok(())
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

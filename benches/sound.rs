//! Decodes the real sounds below `VAULTBAKE_SOUNDS`, encodes them again, and compares size and noise. ffmpeg must play
//! each new file as our decoder does.

mod support;

use nix::sys::resource::UsageWho;
use std::process::Command;
use support::common::{Project, extension, files_below};
use support::{cpu_of, given};
use vaultbake_schemas::acm::{self, Sound};

fn decibels(wanted: &[i16], gain: f32, found: &[i16]) -> f64 {
    let pairs = wanted.iter().zip(found).map(|(&a, &b)| (f64::from(a) * f64::from(gain), f64::from(b)));
    let (signal, noise) = pairs.fold((1.0, 1e-9), |(signal, noise), (a, b)| (signal + a * a, noise + (a - b).powi(2)));
    10.0 * f64::log10(signal / noise)
}

fn main() {
    let Some(folder) = given("VAULTBAKE_SOUNDS") else { return };
    let (scratch, mut ratios) = (Project::new(), Vec::new());
    let (mut old_bytes, mut new_bytes, mut seconds, mut cpu, mut least_gain) = (0, 0, 0.0, 0.0, 1f32);
    for path in files_below(&folder).into_iter().filter(|path| extension(path) == "acm") {
        let bytes = std::fs::read(&path).unwrap();
        let Sound { header, samples } = Sound::from_bytes(&bytes).unwrap();
        let mut again = None;
        cpu += cpu_of(UsageWho::RUSAGE_SELF, || again = acm::encode(&samples, header.channels, header.rate).ok());
        let again = again.unwrap();
        let decoded = Sound::from_bytes(&again.bytes).unwrap().samples;

        scratch.write("a.acm", &again.bytes);
        let ffmpeg =
            Command::new("ffmpeg").arg("-i").arg(scratch.path("a.acm")).args(["-f", "s16le", "-"]).output().unwrap();
        let played = Vec::from_iter(ffmpeg.stdout.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
        // ffmpeg drops a last sample that has no partner in the other channel.
        let whole = decoded.len() - decoded.len() % usize::from(header.channels);
        assert!(played.get(..whole) == Some(&decoded[..whole]), "ffmpeg plays {} otherwise", path.display());

        ratios.push(decibels(&samples, again.gain, &decoded));
        (old_bytes, new_bytes, least_gain) =
            (old_bytes + bytes.len(), new_bytes + again.bytes.len(), least_gain.min(again.gain));
        seconds += samples.len() as f64 / f64::from(header.rate);
    }
    ratios.sort_by(f64::total_cmp);
    let at = |percent: usize| ratios[ratios.len() * percent / 100];
    println!(
        "{} files: {new_bytes} bytes against {old_bytes}, or {:.3} times",
        ratios.len(),
        new_bytes as f64 / old_bytes as f64
    );
    println!(
        "signal to noise: {:.1} dB at the median, {:.1} at the 5th percentile, {:.1} at worst",
        at(50),
        at(5),
        at(0)
    );
    println!("the least gain is {least_gain:.3}; a second of CPU encodes {:.0} seconds of one channel", seconds / cpu);
}

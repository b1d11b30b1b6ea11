//! Compares our decoding of ACM with ffmpeg's.

use crate::common::{Project, corpus, extension, files_below};
use std::path::Path;
use std::process::Command;
use vaultbake_test_needs::needs;

const ROWS: u32 = 5;
const BLOCKS: u32 = 3;

#[derive(Default)]
struct BitPacker(Vec<bool>);

impl BitPacker {
    fn put(&mut self, count: u32, value: u32) {
        self.0.extend((0..count).map(|bit| value >> bit & 1 == 1));
    }

    fn header(samples: u32, channels: u32, levels: u32) -> BitPacker {
        let mut bits = BitPacker::default();
        let fields = [(32, 0x0103_2897), (32, samples), (16, channels), (16, 22_050), (4, levels), (12, ROWS)];
        fields.into_iter().for_each(|(count, value)| bits.put(count, value));
        bits
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit))).collect()
    }
}

/// A file whose bands hold random values, in random ways of packing.
pub fn noise(seed: u64, levels: u32, channels: u32) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bits = BitPacker::header((BLOCKS * ROWS) << levels, channels, levels);
    for _ in 0..BLOCKS {
        bits.put(20, 8 | random.u32(1..20) << 4);
        for _ in 0..1 << levels {
            let code = random.choice([0, 3, 7, 17, 18, 19, 20, 21, 22, 23, 24, 26, 27, 29]).unwrap();
            bits.put(5, code);
            let mut row = 0;
            while row < ROWS && code != 0 {
                let mut choose = |count, limit| {
                    let value = random.u32(..limit);
                    bits.put(count, value);
                    value
                };
                let (count, limit, rows) = match code {
                    3 | 7 => (code, 1 << code, 1),
                    19 => (5, 27, 3),
                    22 => (7, 125, 3),
                    29 => (7, 121, 2),
                    17 | 20 | 23 | 26 if choose(1, 2) == 0 => (0, 1, 2),
                    _ if choose(1, 2) == 0 => (0, 1, 1),
                    17 | 18 => (1, 2, 1),
                    23 | 24 if choose(1, 2) == 0 => (1, 2, 1),
                    26 | 27 => (3, 8, 1),
                    _ => (2, 4, 1),
                };
                choose(count, limit);
                row += rows;
            }
        }
    }
    bits.bytes()
}

fn samples(project: &Project, key: &str) -> (u16, Vec<i16>) {
    let wav = hound::WavReader::open(project.path(&project.output(key, ".wav"))).unwrap();
    (wav.spec().channels, wav.into_samples().map(Result::unwrap).collect())
}

pub fn ffmpeg_samples(path: &Path) -> Vec<i16> {
    let output = Command::new("ffmpeg").args(["-v", "quiet", "-i"]).arg(path).args(["-f", "s16le", "-"]).output();
    output.unwrap().stdout.as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes)).collect()
}

#[needs(ffmpeg)]
#[test]
fn every_way_of_packing_gives_ffmpegs_samples() {
    let project = Project::new();
    let cases = [(1, 1), (3, 2), (5, 1), (7, 2)];
    for (levels, channels) in cases {
        project.write(&format!("{levels}.acm"), noise(levels.into(), levels, channels));
    }
    project.build(&[]).expect(0);
    for (levels, channels) in cases {
        let theirs = ffmpeg_samples(&project.path(&format!("{levels}.acm")));
        assert_eq!(samples(&project, &format!("{levels}.acm")), (channels as u16, theirs));
    }
}

#[needs(VAULTBAKE_CORPUS, ffmpeg)]
#[test]
fn the_corpus_gives_ffmpegs_samples() {
    let corpus = corpus();
    let project = Project::new();
    let files = Vec::from_iter(files_below(&corpus).into_iter().filter(|path| extension(path) == "acm"));
    files.iter().enumerate().for_each(|(index, path)| project.copy(path, &format!("{index}.acm")));
    assert_eq!(project.build(&[]).expect(0).built()["built"], 27);
    let mut whole = 0;
    for (index, path) in files.iter().enumerate() {
        let ((_, ours), theirs) = (samples(&project, &format!("{index}.acm")), ffmpeg_samples(path));
        let header = std::fs::read(path).unwrap();
        assert_eq!(ours.len(), u32::from_le_bytes(header[4..8].try_into().unwrap()) as usize);
        // ffmpeg garbles the first block that takes more than a byte a sample, and stops there.
        let is_whole = theirs.len() >= ours.len();
        let shared = if is_whole { ours.len() } else { theirs.len() - 2048 };
        assert!(shared > 0 && ours[..shared] == theirs[..shared], "{}", path.display());
        whole += usize::from(is_whole);
    }
    assert!(whole >= 20, "ffmpeg read only {whole} files to their ends");
}

#[test]
fn speech_is_mono_and_plain_blocks_are_read() {
    let mut bits = BitPacker::header(2 * ROWS, 2, 1);
    bits.put(25, 31 << 20);
    let values = Vec::from_iter((0..10).map(|index| index * 1000 - 4000));
    values.iter().for_each(|&value: &i16| bits.put(16, value as u32));
    let project = Project::new();
    project.write("sound/speech/a/b.acm", bits.bytes());
    project.write("sound/music/b.acm", bits.bytes());
    project.build(&[]).expect(0);
    assert_eq!(samples(&project, "sound/speech/a/b.acm"), (1, values.clone()));
    assert_eq!(samples(&project, "sound/music/b.acm"), (2, values));
}

#[test]
fn what_a_sound_is_for_decides_its_channels() {
    let cases: [(&str, u32, u16, u16); 5] = [
        ("sound/sfx/marked.acm", 2, 22_050, 1),
        ("sound/sfx/plain.acm", 1, 22_050, 1),
        ("sound/other.acm", 2, 22_050, 1),
        ("sound/sfx/for_sfall.acm", 2, 44_100, 2),
        ("sound/music/marked.acm", 1, 22_050, 2),
    ];
    let project = Project::new();
    for (key, claimed, rate, _) in cases {
        let mut bytes = noise(1, 3, claimed);
        bytes[10..12].copy_from_slice(&rate.to_le_bytes());
        project.write(key, bytes);
    }
    project.build(&[]).expect(0);
    let (_, plain) = samples(&project, "sound/sfx/plain.acm");
    cases.iter().for_each(|(key, .., played)| assert_eq!(samples(&project, key), (*played, plain.clone()), "{key}"));
}

//! WAV to ACM, and BMP and GIF to FRM.

use crate::common::{Project, corpus, extension, files_below};
use crate::sound::ffmpeg_samples;
use crate::{assert_has, palette, png};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::io::Cursor;
use vaultbake_schemas::acm::{self, Sound};
use vaultbake_test_needs::needs;

/// Half a second of a tone that swells and fades.
fn tone(rate: u32) -> impl Iterator<Item = f32> {
    let seconds = (0..rate / 2).map(move |at| at as f32 / rate as f32);
    seconds.map(|time| 0.5 * (time * std::f32::consts::TAU).sin() * (time * 440.0 * std::f32::consts::TAU).sin())
}

fn wav(sample_rate: u32, channels: u16, bits_per_sample: u16) -> Vec<u8> {
    let sample_format = if bits_per_sample == 32 { SampleFormat::Float } else { SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer =
        WavWriter::new(&mut bytes, WavSpec { channels, sample_rate, bits_per_sample, sample_format }).unwrap();
    for sample in tone(sample_rate).flat_map(|sample| vec![sample; channels.into()]) {
        match sample_format {
            SampleFormat::Float => writer.write_sample(sample).unwrap(),
            SampleFormat::Int => writer.write_sample((sample * (1 << (bits_per_sample - 1)) as f32) as i32).unwrap(),
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn decibels(wanted: impl Iterator<Item = f32>, found: impl Iterator<Item = i16>) -> f32 {
    let (signal, noise) = wanted
        .zip(found)
        .fold((0.0, 0.0), |(signal, noise), (a, b)| (signal + a * a, noise + (a - f32::from(b)).powi(2)));
    10.0 * f32::log10(signal / noise)
}

#[test]
fn any_wav_becomes_what_the_game_plays_in_that_folder() {
    for (given, folder, (rate, channels), warns) in [
        ((22_050, 1, 16), "sound/sfx", (22_050, 1), false),
        ((22_050, 1, 8), "sound/music", (22_050, 2), false),
        ((44_100, 2, 24), "sound/speech/a", (44_100, 2), false),
        ((48_000, 2, 32), "sound/sfx", (22_050, 1), true),
        ((11_025, 2, 16), "elsewhere", (22_050, 2), true),
    ] {
        let (project, output) = (Project::new(), format!("{folder}/a.acm"));
        project.write("a.wav", wav(given.0, given.1, given.2));
        let run = project.run(&["encode", "a.wav", "-o", &output]).expect(0);
        let Sound { header, samples } = Sound::from_bytes(&project.read(&output)).unwrap();
        assert_eq!((header.rate, header.channels, run.stderr.contains("converted-sound")), (rate, channels, warns));
        assert!((samples.len() / usize::from(channels)).abs_diff(usize::from(rate / 2)) <= 1);
        let ratio = decibels(tone(rate.into()).map(|it| it * 32_768.0), samples.into_iter().step_by(channels.into()));
        assert!(ratio > if given.2 == 8 { 30.0 } else { 55.0 }, "{given:?}: {ratio} dB");
    }
}

#[test]
fn a_wav_with_an_odd_chunk_or_an_open_length_gives_the_same_sound() {
    let (project, plain) = (Project::new(), wav(22_050, 1, 16));
    let encode = |bytes: &[u8]| {
        project.write("a.wav", bytes);
        project.run(&["encode", "a.wav", "-o", "a.acm"])
    };
    encode(&plain).expect(0);
    let (expected, data) = (project.read("a.acm"), plain.windows(4).position(|name| name == b"data").unwrap());
    let odd = [&plain[..data], b"bext\x03\0\0\0abc\0", &plain[data..]].concat();
    let piped = [&plain[..data + 4], &[0xFF; 4], &plain[data + 8..]].concat();
    for bytes in [odd, piped] {
        project.remove("a.acm");
        encode(&bytes).expect(0);
        assert!(project.read("a.acm") == expected);
    }
    let adpcm = [&plain[..20], &[2, 0], &plain[22..]].concat();
    assert_has(&encode(&adpcm).expect(1).stderr, "it is compressed; save it as PCM");
}

#[needs(ffmpeg)]
#[test]
fn ffmpeg_plays_what_is_encoded() {
    let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(1));
    let noise = Vec::from_iter((0..9000).map(|at| random.i16(..) >> (at / 600)));
    let tone = Vec::from_iter(tone(22_050).map(|sample| (sample * 65_000.0) as i16));
    for (samples, channels) in [(&noise[..], 1), (&noise[..4096], 2), (&tone, 1), (&tone[..100], 1)] {
        project.write("a.acm", acm::encode(samples, channels, 22_050).unwrap().bytes);
        assert!(ffmpeg_samples(&project.path("a.acm")) == Sound::from_bytes(&project.read("a.acm")).unwrap().samples);
    }
}

#[needs(VAULTBAKE_CORPUS)]
#[test]
fn real_sounds_keep_their_size_and_gain_little_noise() {
    let sounds = files_below(&corpus().join("upu")).into_iter().filter(|path| extension(path) == "acm");
    for bytes in sounds.map(|path| std::fs::read(path).unwrap()) {
        let Sound { header, samples } = Sound::from_bytes(&bytes).unwrap();
        let again = acm::encode(&samples, header.channels, header.rate).unwrap();
        let decoded = Sound::from_bytes(&again.bytes).unwrap().samples;
        let ratio = decibels(samples.iter().map(|&sample| f32::from(sample) * again.gain), decoded.into_iter());
        assert!(
            ratio > 20.0 && again.bytes.len() <= samples.len() / 2 + 1100,
            "{ratio} dB, {} bytes",
            again.bytes.len()
        );
    }
}

#[test]
fn a_named_wav_is_a_source_and_a_broken_one_is_only_a_warning() {
    let config = "layers = ['mod']\n[game]\nfolder = 'play'\n[[packages]]\nname = 'a'\nto = 'packaged'";
    let (project, sound) = (Project::with(&[("config.toml", config)]), wav(22_050, 1, 16));
    ["mod/sound/sfx/a.acm.wav", "mod/sound/sfx/plain.wav"].iter().for_each(|path| project.write(path, &sound));
    project.run(&["encode", "mod/sound/sfx/a.acm.wav", "-o", "mod/sound/sfx/b.acm"]).expect(0);
    ["b.acm.wav", "c.acm.wav", "d.frm.gif"]
        .iter()
        .for_each(|name| project.write(&format!("mod/sound/sfx/{name}"), &sound[..99]));
    let warnings = ["b.acm.wav", "c.acm.wav", "d.frm.gif"].map(|name| format!("broken-file sound/sfx/{name}"));
    assert_eq!(project.build(&[]).expect(0).problems(), warnings);
    assert_eq!(project.run(&["package", "--format", "json"]).expect(0).problems(), warnings);
    assert_eq!(project.assets()["sound/sfx/a.acm"]["kind"], "sound");
    let acm = project.read("mod/sound/sfx/b.acm");
    for folder in ["play", "packaged"] {
        let expected =
            [("a.acm", &acm), ("b.acm", &acm), ("plain.wav", &sound)].map(|(name, bytes)| (name.into(), bytes.clone()));
        assert!(crate::common::outputs(&project.path(&format!("{folder}/sound/sfx"))) == expected.into(), "{folder}");
    }
    assert_has(&project.run(&["encode", "mod/sound/sfx/c.acm.wav", "-o", "c.acm"]).expect(1).stderr, "cut short");
}

/// The colours of the test palette, as the screen shows them.
fn screen_colors() -> Vec<u8> {
    palette().iter().map(|value| value * 4).collect()
}

/// `rows` are from the bottom up, and are padded already. With 8 bits, the file has the game's palette.
fn bmp(width: u32, height: u32, bits: u32, compression: u32, rows: &[u8]) -> Vec<u8> {
    let colors = screen_colors();
    let table = Vec::from_iter(colors.chunks(3).filter(|_| bits == 8).flat_map(|rgb| [rgb[2], rgb[1], rgb[0], 0]));
    let start = 54 + table.len() as u32;
    let words = [start + rows.len() as u32, 0, start, 40, width, height, bits << 16 | 1, compression, 0, 0, 0, 0, 0];
    [&b"BM"[..], words.map(u32::to_le_bytes).as_flattened(), &table, rows].concat()
}

fn gif(colors: &[u8], frames: &[(u16, &[u8])]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, colors).unwrap();
    for &(left, pixels) in frames {
        let frame = gif::Frame::from_indexed_pixels(pixels.len() as u16, 1, pixels, Some(1));
        encoder.write_frame(&gif::Frame { left, delay: 20, dispose: gif::DisposalMethod::Keep, ..frame }).unwrap();
    }
    encoder.into_inner().unwrap()
}

#[test]
fn bmp_and_gif_give_the_same_sprite_as_png() {
    let project = Project::new();
    project.write("color.pal", palette());
    let pixels = |frm: &str| Vec::from_iter(project.frm(frm).frames.into_iter().map(|frame| frame.pixels));
    for (name, bytes, expected) in [
        ("a.bmp", bmp(2, 2, 8, 0, &[5, 230, 0, 0, 0, 70, 0, 0]), vec![vec![0, 70, 5, 230]]),
        ("packed.bmp", bmp(3, 1, 8, 1, &[2, 70, 1, 0, 0, 1]), vec![vec![70, 70, 0]]),
        ("true.BMP", bmp(2, 1, 24, 0, &[255, 0, 0, 0, 4, 24, 0, 0]), vec![vec![0, 70]]),
        ("a.gif", gif(&screen_colors(), &[(0, &[1, 230]), (0, &[70])]), vec![vec![0, 230], vec![70, 230]]),
        ("own.gif", gif(&[24, 4, 0, 9, 9, 9], &[(0, &[0, 1])]), vec![vec![70, 0]]),
    ] {
        project.write(name, &bytes);
        assert_eq!(project.run(&["encode", name, "-o", "a.frm", "--palette", "color.pal"]).expect(0).stderr, "");
        assert_eq!(pixels("a.frm"), expected, "{name}");
        project.write(name, &bytes[..bytes.len() / 2]);
        assert_has(
            &project.run(&["encode", name, "-o", "a.frm", "--palette", "color.pal"]).expect(1).stderr,
            "not a readable",
        );
    }
    assert_eq!(project.frm("a.frm").effective_fps(), 5);
    project.write("huge.bmp", bmp(20_000, 1, 24, 0, &[]));
    assert_has(&project.run(&["encode", "huge.bmp", "-o", "a.frm"]).expect(1).stderr, "past the limit");
}

#[test]
fn old_pictures_are_sources_unless_a_png_is_beside_them() {
    let project = Project::with(&[("config.toml", "layers = ['mod']\n[game]\nfolder = 'play'")]);
    project.write("mod/color.pal", palette());
    for name in ["a.frm.bmp", "b.frm/0.bmp", "b.frm/1.bmp", "c.frm/0.bmp", "d.frm.bmp"] {
        project.write(&format!("mod/art/{name}"), bmp(1, 1, 8, 0, &[5, 0, 0, 0]));
    }
    ["c.frm/0.png", "d.frm.png"]
        .iter()
        .for_each(|name| project.write(&format!("mod/art/{name}"), png(1, &[24, 4, 0, 255], None)));
    assert_eq!(project.build(&[]).expect(0).problems(), [""; 0]);
    let pixels =
        |stem| Vec::from_iter(project.frm(&format!("play/art/{stem}.frm")).frames.iter().map(|it| it.pixels[0]));
    assert_eq!(["a", "b", "c", "d"].map(pixels), [vec![5], vec![5, 5], vec![70], vec![70]]);
}

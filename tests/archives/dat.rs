//! Writes archives byte by byte, without the code under test, and so can write wrong ones.

use std::io::Write;

pub struct TestEntry {
    pub path: String,
    pub is_compressed: bool,
    pub size: u32,
    pub data: Vec<u8>,
}

pub fn stored(path: &str, bytes: impl AsRef<[u8]>) -> TestEntry {
    let data = bytes.as_ref().to_vec();
    TestEntry { path: path.into(), is_compressed: false, size: data.len() as u32, data }
}

pub fn deflated(path: &str, bytes: impl AsRef<[u8]>) -> TestEntry {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    TestEntry { is_compressed: true, data: encoder.finish().unwrap(), ..stored(path, bytes) }
}

pub fn dat2(entries: &[TestEntry]) -> Vec<u8> {
    let word = |number: usize| (number as u32).to_le_bytes();
    let (mut data, mut directory) = (Vec::new(), word(entries.len()).to_vec());
    for entry in entries {
        directory.extend([&word(entry.path.len())[..], entry.path.as_bytes(), &[entry.is_compressed.into()]].concat());
        directory.extend([entry.size as usize, entry.data.len(), data.len()].map(word).concat());
        data.extend(&entry.data);
    }
    [&data[..], &directory, &word(directory.len()), &word(data.len() + directory.len() + 8)].concat()
}

/// Makes a DAT1 that has one folder. A compressed entry's data is an LZSS stream.
pub fn dat1(folder: &str, entries: &[TestEntry]) -> Vec<u8> {
    let words = |numbers: [usize; 4]| numbers.map(|number| (number as u32).to_be_bytes()).concat();
    let name = |text: &str| [&[text.len() as u8], text.as_bytes()].concat();
    let mut bytes = [words([1, 10, 0, 0]), name(folder), words([entries.len(), 10, 16, 0])].concat();
    let mut offset = bytes.len() + entries.iter().map(|entry| 17 + entry.path.len()).sum::<usize>();
    for entry in entries {
        let (flags, packed) = if entry.is_compressed { (0x10, entry.data.len()) } else { (0x20, 0) };
        bytes.extend([name(&entry.path), words([flags, offset, entry.size as usize, packed])].concat());
        offset += entry.data.len();
    }
    bytes.extend(entries.iter().flat_map(|entry| &entry.data));
    bytes
}

/// An archive with one message file for each name, whose entry 1 is `text`.
pub fn saying(text: &str, names: &str) -> Vec<u8> {
    dat2(&Vec::from_iter(names.chars().map(|name| deflated(&format!("{name}.msg"), format!("{{1}}{{}}{{{text}}}")))))
}

/// Returns what entry 1 of each of those message files says in the build.
pub fn said(project: &crate::common::Project, names: &str) -> Vec<String> {
    names.chars().map(|name| project.asset(&format!("{name}.msg"))["1"]["text"].as_str().unwrap().to_owned()).collect()
}

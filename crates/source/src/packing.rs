//! Makes a DAT2. Its bytes depend on nothing but the files' paths and contents.

use super::check_portable;
use libdeflater::{CompressionLvl, Compressor};
use rayon::prelude::*;
use std::borrow::Cow;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::dat::{Entry, Method, dat2};

/// Files are packed this many at a time, which bounds the memory that is used twice.
const BATCH: usize = 512;

/// A file's contents as an archive holds them.
pub struct Packed<'a> {
    pub method: Method,
    pub size: u32,
    pub bytes: Cow<'a, [u8]>,
}

impl Packed<'_> {
    pub fn new(plain: Vec<u8>) -> Self {
        let size = plain.len() as u32;
        // The buffer is one byte shorter than the file, so compression fails exactly when it would save nothing.
        let mut packed = vec![0; plain.len().saturating_sub(1)];
        match Compressor::new(CompressionLvl::default()).zlib_compress(&plain, &mut packed) {
            Ok(length) => Packed { method: Method::Zlib, size, bytes: packed[..length].to_vec().into() },
            Err(_) => Packed { method: Method::Stored, size, bytes: plain.into() },
        }
    }
}

fn entry_path(path: &str) -> Result<Vec<u8>, Diagnostic> {
    let refuse =
        |why| Diagnostic::new(Code::InvalidValue, format!("this cannot be packed: {why}")).at(Location::file(path));
    check_portable(path).map_err(refuse)?;
    match encoding_rs::WINDOWS_1252.encode(&path.replace('/', "\\")) {
        (bytes, _, false) => Ok(bytes.into_owned()),
        _ => Err(refuse("its name has characters outside code page 1252".into())),
    }
}

/// The archive of `files`, whose paths have `/`, and the entry that each of them got.
pub fn pack<'a, T: Sync>(
    files: &[(&str, T)],
    load: impl Fn(&T) -> Result<Packed<'a>, Diagnostic> + Sync,
) -> Result<(Vec<u8>, Vec<Entry>), Diagnostic> {
    let paths = files.iter().map(|(path, _)| entry_path(path)).collect::<Result<Vec<_>, _>>()?;
    let mut order: Vec<_> = paths.into_iter().enumerate().collect();
    order.sort_by(|(_, a), (_, b)| dat2::compare_paths(a, b));

    let (mut archive, mut entries) = (Vec::new(), Vec::new());
    for batch in order.chunks(BATCH) {
        let loaded: Vec<_> = batch.par_iter().map(|(index, _)| load(&files[*index].1)).collect();
        for ((index, path), packed) in batch.iter().zip(loaded) {
            let Packed { method, size, bytes } = packed?;
            let (offset, packed_size) = (archive.len() as u64, bytes.len() as u32);
            entries.push((*index, Entry { path: path.clone(), method, size, offset, packed_size }));
            archive.extend_from_slice(&bytes);
        }
        if archive.len() as u64 > dat2::MAX_SIZE {
            break;
        }
    }
    entries.sort_by_key(|(index, _)| *index);
    let entries: Vec<_> = entries.into_iter().map(|(_, entry)| entry).collect();
    let ending = dat2::ending(entries.clone(), archive.len() as u64);
    archive.extend(ending.map_err(|error| Diagnostic::new(Code::Limit, error.to_string()))?);
    Ok((archive, entries))
}

//! Makes an archive. Its bytes depend on nothing but the files' paths and contents.

use super::{check_portable, zip};
use libdeflater::{CompressionLvl, Compressor};
use rayon::prelude::*;
use std::borrow::Cow;
use vaultbake_diagnostics::{Code, Diagnostic, Location};
use vaultbake_schemas::dat::{self, Entry, Method, dat1, dat2};

/// Files are packed this many at a time, which bounds the memory that is used twice.
const BATCH: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ArchiveFormat {
    Dat1,
    Dat2,
    Zip,
}

/// A file's contents as an archive holds them.
pub struct Packed<'a> {
    pub is_compressed: bool,
    pub size: u32,
    /// Only a zip has a checksum of the plain bytes.
    pub checksum: u32,
    pub bytes: Cow<'a, [u8]>,
}

/// An entry, with the checksum of its file.
type CheckedEntry = (Entry, u32);

impl ArchiveFormat {
    /// A file is left as it is when compression would save nothing.
    pub fn compress(self, plain: Vec<u8>) -> Packed<'static> {
        let compressed = if self == ArchiveFormat::Dat1 {
            Some(dat::compress_blocks(&plain)).filter(|packed| packed.len() < plain.len())
        } else {
            // The buffer is one byte shorter than the file, so compression fails exactly when it would save nothing.
            let mut packed = vec![0; plain.len().saturating_sub(1)];
            let mut compressor = Compressor::new(CompressionLvl::default());
            let length = match self {
                ArchiveFormat::Zip => compressor.deflate_compress(&plain, &mut packed),
                _ => compressor.zlib_compress(&plain, &mut packed),
            };
            length.ok().map(|length| packed[..length].to_vec())
        };
        Packed {
            is_compressed: compressed.is_some(),
            size: plain.len() as u32,
            checksum: if self == ArchiveFormat::Zip { libdeflater::crc32(&plain) } else { 0 },
            bytes: compressed.unwrap_or(plain).into(),
        }
    }

    fn entry_path(self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        let refuse =
            |why| Diagnostic::new(Code::InvalidValue, format!("this cannot be packed: {why}")).at(Location::file(path));
        check_portable(path).map_err(refuse)?;
        match encoding_rs::WINDOWS_1252.encode(&path.replace('/', "\\")) {
            _ if self == ArchiveFormat::Zip => Ok(path.into()),
            (bytes, _, false) => Ok(bytes.into_owned()),
            _ => Err(refuse("its name has characters outside code page 1252".into())),
        }
    }

    /// The archive of `files`, whose paths have `/`. Beside it are the entry and the checksum that each of them got.
    pub fn pack<'a, T: Sync>(
        self,
        files: &[(&str, T)],
        load: impl Fn(&T) -> Result<Packed<'a>, Diagnostic> + Sync,
    ) -> Result<(Vec<u8>, Vec<CheckedEntry>), Diagnostic> {
        let paths = files.iter().map(|(path, _)| self.entry_path(path)).collect::<Result<Vec<_>, _>>()?;
        let mut order: Vec<_> = paths.into_iter().enumerate().collect();
        order.sort_by(|(_, a), (_, b)| dat2::compare_paths(a, b));

        let compression = if self == ArchiveFormat::Dat1 { Method::LzssBlocks } else { Method::Zlib };
        let (mut archive, mut entries, mut checksums) = (Vec::new(), Vec::new(), Vec::new());
        for batch in order.chunks(BATCH) {
            let loaded: Vec<_> = batch.par_iter().map(|(index, _)| load(&files[*index].1)).collect();
            for ((_, path), packed) in batch.iter().zip(loaded) {
                let Packed { is_compressed, size, checksum, bytes } = packed?;
                let method = if is_compressed { compression } else { Method::Stored };
                let entry = Entry { path: path.clone(), method, size, offset: 0, packed_size: bytes.len() as u32 };
                if self == ArchiveFormat::Zip {
                    archive.extend(zip::local_header(&entry, checksum));
                }
                entries.push(Entry { offset: archive.len() as u64, ..entry });
                checksums.push(checksum);
                archive.extend_from_slice(&bytes);
            }
            if archive.len() as u64 > dat2::MAX_SIZE {
                break;
            }
        }
        let too_much = |error: vaultbake_schemas::BinaryError| Diagnostic::new(Code::Limit, error.to_string());
        match self {
            ArchiveFormat::Dat1 => {
                let directory = dat1::directory(&entries).map_err(too_much)?;
                entries.iter_mut().for_each(|entry| entry.offset += directory.len() as u64);
                archive.splice(0..0, directory);
            }
            ArchiveFormat::Dat2 => {
                archive.extend(dat2::ending(entries.clone(), archive.len() as u64).map_err(too_much)?)
            }
            ArchiveFormat::Zip => archive.extend(zip::ending(&entries, &checksums, archive.len() as u64)?),
        }
        let mut placed = Vec::from_iter(order.iter().map(|(index, _)| *index).zip(entries.into_iter().zip(checksums)));
        placed.sort_by_key(|(index, _)| *index);
        Ok((archive, placed.into_iter().map(|(_, entry)| entry).collect()))
    }
}

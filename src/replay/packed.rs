//! A value kept compressed, as gzipped MessagePack.

use std::io::{Read, Write};
use std::marker::PhantomData;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{MAX_UNPACKED_BYTES, ReplayError};

/// From 1 to 9. Higher levels take twice the time to save a few bytes in a hundred.
const COMPRESSION: Compression = Compression::new(3);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Packed<T> {
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    #[serde(skip)]
    contents: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Packed<T> {
    /// Compresses `value`. Fails if it would be too large to unpack.
    pub fn of(value: &T) -> Result<Packed<T>, ReplayError> {
        let plain = rmp_serde::to_vec_named(value).map_err(ReplayError::damaged)?;
        if plain.len() > MAX_UNPACKED_BYTES {
            return Err(ReplayError::UnpacksTooLarge);
        }
        let mut encoder = GzEncoder::new(Vec::new(), COMPRESSION);
        encoder.write_all(&plain).map_err(ReplayError::damaged)?;
        let mut bytes = encoder.finish().map_err(ReplayError::damaged)?;
        bytes.shrink_to_fit();
        Ok(Packed {
            bytes,
            contents: PhantomData,
        })
    }

    pub fn unpack(&self) -> Result<T, ReplayError> {
        rmp_serde::from_slice(&gunzip(&self.bytes[..])?).map_err(ReplayError::damaged)
    }

    /// Its compressed size in bytes.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }
}

/// Decompresses gzip, whose checksum also catches damage. Stops one byte past the size limit, so
/// that a huge input is refused without being unpacked in full.
pub fn gunzip(compressed: impl Read) -> Result<Vec<u8>, ReplayError> {
    let mut plain = Vec::new();
    GzDecoder::new(compressed)
        .take(MAX_UNPACKED_BYTES as u64 + 1)
        .read_to_end(&mut plain)
        .map_err(ReplayError::damaged)?;
    if plain.len() > MAX_UNPACKED_BYTES {
        return Err(ReplayError::UnpacksTooLarge);
    }
    Ok(plain)
}

//! Taking a replay's file apart into JSON and putting it together again, to forge or spoil it.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use rolly::replay::Replay;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_json::{Value, json};

const MAGIC: &[u8] = b"ROLLYRPL";

#[derive(Serialize, Deserialize)]
struct Chunk<Number> {
    start: Number,
    end: Number,
    events: ByteBuf,
    film: ByteBuf,
    inputs: ByteBuf,
}

pub fn bytes_of(replay: &Replay) -> Vec<u8> {
    let mut bytes = Vec::new();
    replay.write_to(&mut bytes).unwrap();
    bytes
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn gunzipped(bytes: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    GzDecoder::new(bytes).read_to_end(&mut plain).unwrap();
    plain
}

/// All that a replay's file holds, with the keys `format`, `setting`, `recipe` and `chunks`.
pub fn json_of(replay: &Replay) -> Value {
    let bytes = bytes_of(replay);
    let mut rest = bytes.strip_prefix(MAGIC).unwrap();
    let format: Value = take(&mut rest);
    let setting = unpacked(&take(&mut rest));
    let recipe = unpacked(&take(&mut rest));
    let mut chunks = Vec::new();
    for chunk in take::<Vec<Chunk<u32>>>(&mut rest) {
        chunks.push(json!({
            "start": chunk.start,
            "end": chunk.end,
            "events": unpacked(&chunk.events),
            "film": unpacked(&chunk.film),
            "inputs": unpacked(&chunk.inputs),
        }));
    }
    json!({"format": format, "setting": setting, "recipe": recipe, "chunks": chunks})
}

/// The reverse of [`json_of`].
pub fn file_from(json: &Value) -> Vec<u8> {
    let mut chunks = Vec::new();
    for chunk in json["chunks"].as_array().unwrap_or(&Vec::new()) {
        chunks.push(Chunk {
            start: chunk["start"].clone(),
            end: chunk["end"].clone(),
            events: packed(&chunk["events"]),
            film: packed(&chunk["film"]),
            inputs: packed(&chunk["inputs"]),
        });
    }
    [
        MAGIC.to_vec(),
        encoded(&json["format"]),
        encoded(&packed(&json["setting"])),
        encoded(&packed(&json["recipe"])),
        encoded(&chunks),
    ]
    .concat()
}

/// Reads one MessagePack value off the front of `bytes`.
fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> T {
    rmp_serde::from_read(bytes).unwrap()
}

fn encoded(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).unwrap()
}

fn packed(value: &Value) -> ByteBuf {
    gzipped(&encoded(value)).into()
}

fn unpacked(part: &ByteBuf) -> Value {
    rmp_serde::from_slice(&gunzipped(part)).unwrap()
}

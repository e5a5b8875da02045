//! Reading a replay of format 1, which is one gzipped JSON document.

mod status;

use std::io::Read;

use serde::Deserialize;
use status::StoredStatus;

use super::Replay;
use super::changes::Changes;
use super::chunk::{Chunk, Events};
use super::error::{MAX_JSON_PARTS, ReplayError};
use super::film::Film;
use super::inputs::Inputs;
use super::packed::gunzip;
use super::recipe::Recipe;
use super::setting::Setting;
use super::track::Track;
use crate::grid::Cell;
use crate::level::PaintRule;
use crate::mode::Hud;
use crate::round::Prop;
use crate::sim::{Control, Tick};
use crate::text::printable;
use crate::tuning::{Theme, Tile};

/// What every gzip file starts with.
pub const MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Deserialize)]
struct StoredReplay {
    name: String,
    rule: PaintRule,
    theme: Theme,
    ticks: Tick,
    film: StoredFilm,
    recipe: StoredRecipe,
}

#[derive(Deserialize)]
struct StoredFilm {
    size: Cell,
    tiles: Vec<(u32, Tile)>,
    intensities: [f32; 2],
    hud: Option<Hud>,
    events: Events,
    /// By frame.
    statuses: Vec<(usize, StoredStatus)>,
    /// By frame.
    #[serde(default, rename = "things")]
    props: Vec<(usize, Vec<Prop>)>,
    tracks: Vec<Track>,
    #[serde(rename = "doings")]
    action_names: Vec<String>,
}

#[derive(Deserialize)]
struct StoredRecipe {
    #[serde(flatten)]
    recipe: Recipe,
    inputs: Vec<Changes<Control>>,
    hashes: Vec<u16>,
}

/// Reads a file of format 1, and converts it to a replay of one long chunk.
pub fn read(file: impl Read) -> Result<Replay, ReplayError> {
    let stored = parse(&gunzip(file)?)?;
    if stored.recipe.hashes.len() != stored.ticks as usize {
        return Err(ReplayError::inconsistent());
    }
    let old = stored.film;
    let implied_hud = old.statuses.first().map(|(_, status)| status.implied_hud());
    let setting = Setting {
        // As a level's name is now made, so that the two can be compared.
        name: printable(&stored.name).trim().to_owned(),
        rule: stored.rule,
        theme: stored.theme,
        hud: old.hud.or(implied_hud).unwrap_or_default(),
        size: old.size,
        tiles: old.tiles,
    };

    let mut film = Film {
        tracks: old.tracks.into_iter().map(Track::migrated).collect(),
        action_names: old.action_names,
        ..Film::default()
    };
    film.intensities.record_if_changed(0, old.intensities);
    for (frame, status) in old.statuses {
        film.statuses.record_if_changed(frame, status.to_status());
    }
    // The first frame has an entry even if there is nothing in it.
    if old.props.is_empty() {
        film.record_props(0, Vec::new());
    }
    for (frame, props) in old.props {
        film.record_props(frame, props);
    }

    let inputs = Inputs {
        controls: stored.recipe.inputs,
        checksums: stored.recipe.hashes,
    };
    Ok(Replay {
        setting,
        recipe: stored.recipe.recipe,
        chunks: vec![Chunk::pack(0, &old.events, &film, &inputs)?],
    })
}

/// Parses the JSON, unless it has so many arrays and objects that it could take too much memory.
fn parse(json: &[u8]) -> Result<StoredReplay, ReplayError> {
    // This counts any brackets inside strings too.
    let opening_brackets = json.iter().filter(|&&byte| byte == b'[' || byte == b'{');
    if opening_brackets.count() > MAX_JSON_PARTS {
        return Err(ReplayError::TooManyJsonParts);
    }
    let header: Header = serde_json::from_slice(json).map_err(|_| ReplayError::NotAReplay)?;
    if header.format > 1 {
        return Err(ReplayError::Newer(header.format));
    }
    serde_json::from_slice(json).map_err(ReplayError::damaged)
}

//! Moving the map's edges from the level's panel. Every size is cut afresh from the map as the
//! panel found it, so what one move cuts off the opposite move brings back.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::loss::{Feature, Loss};
use crate::grid::{Cell, Grid};
use crate::level::{Draft, EdgeMoves, Piece, resized};
use crate::render::{Area, Camera, Ink};
use crate::text::Problems;
use crate::tuning::{Direction, Glyph, TileForm};
use crate::ui::Ui;

const FLOOR_GLYPH: char = '.';

pub struct Resizing {
    original: Grid<char>,
    /// What each known character of `original` stands for.
    meanings: BTreeMap<char, Glyph>,
    moves: EdgeMoves,
    /// The moves that gave each map so far, by its fingerprint. Undo and redo return to these.
    history: BTreeMap<u64, EdgeMoves>,
    /// The version of the draft that `moves` gives.
    draft_version: u64,
    /// What `moves` has cut off.
    loss: Loss,
    next_cut: Option<NextCut>,
}

/// What moving one edge in by a tile would cut off.
struct NextCut {
    side: Direction,
    /// Where it lies on the map as it is now.
    cells: Vec<Cell>,
    loss: Loss,
}

impl Resizing {
    pub fn new(draft: &Draft) -> Resizing {
        let parsed = draft.parsed();
        let mut meanings = BTreeMap::new();
        for (typed, key) in parsed.keys_in_use() {
            meanings.insert(typed, parsed.legend[&key].clone());
        }
        Resizing {
            original: parsed.glyphs().clone(),
            meanings,
            moves: EdgeMoves::default(),
            history: BTreeMap::from([(fingerprint(parsed.glyphs()), EdgeMoves::default())]),
            draft_version: draft.version(),
            loss: Loss::default(),
            next_cut: None,
        }
    }

    /// All that has been cut off since the panel opened.
    pub fn loss(&self) -> Loss {
        self.loss
    }

    /// Moves the edge on `side` outwards by `tiles`, as one undo step. Does nothing if the map
    /// would be empty or too large.
    pub fn move_edge(
        &mut self,
        draft: &mut Draft,
        side: Direction,
        tiles: i32,
    ) -> Result<(), Problems> {
        let moves = self.moves.and(side, tiles);
        let Some(pieces) = self.resized_by(moves) else {
            return Ok(());
        };
        draft.draw(&pieces.map(|piece| piece.glyph))?;
        draft.end_stroke();
        self.history
            .insert(fingerprint(draft.parsed().glyphs()), moves);
        self.follow(draft);
        Ok(())
    }

    /// Catches up with any change to the draft. If its map is none that these moves have made, such
    /// as one that another program saved, starts again from that.
    pub fn follow(&mut self, draft: &Draft) {
        if self.draft_version == draft.version() {
            return;
        }
        let Some(&moves) = self.history.get(&fingerprint(draft.parsed().glyphs())) else {
            *self = Resizing::new(draft);
            return;
        };
        self.moves = moves;
        self.draft_version = draft.version();
        self.next_cut = None;
        self.loss = Loss::default();
        for (at, &is_kept) in self.kept_by(moves).iter() {
            if !is_kept && let Some(feature) = self.feature_at(at) {
                self.loss.add(feature);
            }
        }
    }

    /// Works out what moving in the edge on `side` would cut off, if there is a `side`.
    pub fn look_ahead(&mut self, side: Option<Direction>) {
        if self.next_cut.as_ref().map(|cut| cut.side) != side {
            self.next_cut = side.and_then(|side| self.next_cut_on(side));
        }
    }

    fn next_cut_on(&self, side: Direction) -> Option<NextCut> {
        let kept = self.kept_by(self.moves.and(side, -1));
        let mut cut = NextCut {
            side,
            cells: Vec::new(),
            loss: Loss::default(),
        };
        for (at, piece) in self.resized_by(self.moves)?.iter() {
            if let Some(origin) = piece.origin
                && !kept[origin]
                && let Some(feature) = self.feature_at(origin)
            {
                cut.cells.push(at);
                cut.loss.add(feature);
            }
        }
        Some(cut)
    }

    fn resized_by(&self, moves: EdgeMoves) -> Option<Grid<Piece>> {
        resized(&self.original, moves, |neighbour| {
            self.filler_beside(neighbour)
        })
    }

    /// Which cells of the original map are left after `moves`: all, if those cannot be made.
    fn kept_by(&self, moves: EdgeMoves) -> Grid<bool> {
        let Some(pieces) = self.resized_by(moves) else {
            return self.original.map(|_| true);
        };
        let mut kept = self.original.map(|_| false);
        for origin in pieces.values().iter().filter_map(|piece| piece.origin) {
            kept[origin] = true;
        }
        kept
    }

    /// What would be missed of the original map's cell `at`. The wall round a room only gets
    /// shorter, which is no loss.
    fn feature_at(&self, at: Cell) -> Option<Feature> {
        let feature = Feature::of(self.meanings.get(&self.original[at])?)?;
        let neighbours = at.neighbours();
        let is_on_border = !neighbours.iter().all(|&next| self.original.contains(next));
        if is_on_border && matches!(feature, Feature::Wall) {
            return None;
        }
        Some(feature)
    }

    /// The character for a new cell beside `neighbour`, when the map grows. It copies the
    /// neighbour, but puts floor in place of a ball, a teleporter or a bumper.
    fn filler_beside(&self, neighbour: char) -> char {
        match self.meanings.get(&neighbour) {
            Some(glyph) if !repeats_when_stretched(glyph) => FLOOR_GLYPH,
            _ => neighbour,
        }
    }

    /// Crosses out, on the board, what the next move inwards would cut off.
    pub fn draw_marks(&self, ui: &mut Ui, camera: &Camera) {
        /// The least side of a mark, in points, so that it can be seen from far off.
        const MIN_SIZE: f32 = 6.0;
        const LINE_WIDTH: f32 = 2.5;

        let Some(cut) = &self.next_cut else {
            return;
        };
        ui.new_layer();
        for &at in &cut.cells {
            let area = Area::square(camera.to_screen(at.centre()), camera.zoom.max(MIN_SIZE));
            ui.rect(area, 0.0, Ink::BAD.with_opacity(0.45));
            ui.line(area.at(0.2, 0.2), area.at(0.8, 0.8), LINE_WIDTH, Ink::WHITE);
            ui.line(area.at(0.2, 0.8), area.at(0.8, 0.2), LINE_WIDTH, Ink::WHITE);
        }
    }

    /// Sentences on what the next move inwards would cut off, and on what is already gone.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(NextCut { loss, .. }) = self.next_cut
            && !loss.is_nothing()
        {
            warnings.push(format!("Moving in would cut off {loss}."));
        }
        if !self.loss.is_nothing() {
            let loss = self.loss;
            warnings.push(format!(
                "Cut off so far: {loss}. To undo that, move back out before closing."
            ));
        }
        warnings
    }
}

/// Whether `glyph` (what a map character stands for) is copied into the new row or column beside it
/// when the map grows. Terrain is; single objects, which stretching would multiply, are not.
fn repeats_when_stretched(glyph: &Glyph) -> bool {
    if glyph.ball.is_some() {
        return false;
    }
    match glyph.tile.form() {
        TileForm::Teleporter | TileForm::Bumper => false,
        TileForm::Ground | TileForm::Crumbling | TileForm::Pit | TileForm::Block => true,
    }
}

/// A number by which to know a map again, without keeping a copy of it.
fn fingerprint(map: &Grid<char>) -> u64 {
    let mut hasher = DefaultHasher::new();
    map.size().x.hash(&mut hasher);
    map.values().hash(&mut hasher);
    hasher.finish()
}

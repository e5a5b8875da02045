//! A flood fill of the tiles that players can get to, and of those that they can paint.

use std::collections::{BTreeSet, VecDeque};

use super::mobility::Mobility;
use crate::grid::{Cell, Grid, cell};
use crate::level::{Level, teleport_destination};
use crate::tuning::{PaintShare, Tile};

const DIAGONALS: [Cell; 4] = [cell(1, 1), cell(-1, 1), cell(-1, -1), cell(1, -1)];

/// One tile of a gate that has yet to open. The easiest to open sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ClosedGate {
    /// How much of the floor must be painted to open it.
    share: PaintShare,
    cell: Cell,
}

/// The best way in which players have got to a tile. A later one is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contact {
    Untouched,
    /// Paint can land here, and fly on for `tiles_left`.
    Thrown {
        tiles_left: u8,
    },
    Rolled,
}

/// Gates that need more paint than can be laid without them.
pub struct StuckGates {
    pub share: PaintShare,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// How many tiles can be painted before them.
    pub painted: usize,
    pub paintable: usize,
}

pub struct FloodFill<'a> {
    level: &'a Level,
    mobility: Mobility,
    contacts: Grid<Contact>,
    is_painted: Grid<bool>,
    painted: usize,
    paintable: usize,
    /// Tiles yet to be spread from. Those rolled on are first, so that few are visited twice.
    frontier: VecDeque<Cell>,
    /// Every gate that needs no more than this is open.
    opened_share: PaintShare,
    /// The closed gates that the flood has met.
    closed_gates: BTreeSet<ClosedGate>,
    /// Tiles from which a wide ball could go further if a gate beside its way were open.
    waiting_for_room: BTreeSet<Cell>,
}

impl<'a> FloodFill<'a> {
    /// Floods from `starts`, through each gate that the paint before it is enough to open.
    pub fn new(level: &'a Level, starts: &[Cell], mobility: Mobility) -> FloodFill<'a> {
        let size = level.tiles.size();
        let mut flood = FloodFill {
            level,
            mobility,
            contacts: Grid::filled(size, Contact::Untouched),
            is_painted: Grid::filled(size, false),
            painted: 0,
            paintable: level.paintable(),
            frontier: VecDeque::new(),
            opened_share: PaintShare::NONE,
            closed_gates: BTreeSet::new(),
            waiting_for_room: BTreeSet::new(),
        };
        for &start in starts {
            flood.contacts[start] = Contact::Rolled;
            flood.frontier.push_back(start);
            if mobility.finishes_start {
                flood.paint(start);
            }
        }
        flood.spread();
        flood
    }

    pub fn has_rolled_on(&self, at: Cell) -> bool {
        self.contacts.get(at) == Some(&Contact::Rolled)
    }

    pub fn has_painted(&self, at: Cell) -> bool {
        self.is_painted[at]
    }

    pub fn has_painted_all(&self) -> bool {
        self.painted == self.paintable
    }

    /// Floods on through the gates that could not open, so that the tiles behind are not also
    /// blamed, and returns those gates.
    pub fn force_gates(&mut self) -> Vec<StuckGates> {
        let mut stuck = Vec::new();
        while let Some(&ClosedGate { share, .. }) = self.closed_gates.first() {
            let mut cells = self.open_gates(share);
            cells.sort_by_key(|at| (at.y, at.x));
            stuck.push(StuckGates {
                share,
                cells,
                painted: self.painted,
                paintable: self.paintable,
            });
            self.spread();
        }
        stuck
    }

    /// Floods until only gates that need more paint are left.
    fn spread(&mut self) {
        loop {
            while let Some(at) = self.frontier.pop_front() {
                self.spread_from(at);
            }
            match self.closed_gates.first() {
                Some(gate) if gate.share.is_reached(self.painted, self.paintable) => {
                    self.open_gates(gate.share);
                }
                Some(_) | None => return,
            }
        }
    }

    /// Opens the gates that need up to `share`, and returns those that the flood was waiting at.
    fn open_gates(&mut self, share: PaintShare) -> Vec<Cell> {
        self.opened_share = share;
        let mut opened = Vec::new();
        while self
            .closed_gates
            .first()
            .is_some_and(|gate| gate.share <= share)
        {
            opened.extend(self.closed_gates.pop_first().map(|gate| gate.cell));
        }
        self.frontier.extend(&opened);
        self.frontier
            .extend(std::mem::take(&mut self.waiting_for_room));
        opened
    }

    fn spread_from(&mut self, from: Cell) {
        match self.contacts[from] {
            Contact::Untouched => {}
            Contact::Thrown { tiles_left } => self.throw_from(from, tiles_left),
            Contact::Rolled => {
                if self.mobility.can_move {
                    self.roll_from(from);
                }
                self.throw_from(from, self.mobility.throw);
            }
        }
    }

    fn roll_from(&mut self, from: Cell) {
        let fitting_sides = self.fitting_sides(from, self.opened_share);
        if fitting_sides != self.fitting_sides(from, PaintShare::ALL) {
            self.wait_for_room(from);
        }
        for (step, fits) in Cell::SIDES.into_iter().zip(fitting_sides) {
            if fits && !self.mobility.is_carried_back(self.tile(from + step), step) {
                self.roll_onto(from + step);
            }
        }
        if !self.mobility.takes_risks {
            return;
        }
        // Each diagonal lies between the side of the same index and the next.
        for (index, step) in DIAGONALS.into_iter().enumerate() {
            let fits = fitting_sides[index] && fitting_sides[(index + 1) % DIAGONALS.len()];
            if fits && self.mobility.fits_past_corner(self.beside(from, step)) {
                self.roll_onto(from + step);
            }
        }
    }

    /// Which of [`Cell::SIDES`] the ball can leave `from` by, once the gates that need up to
    /// `opened` are open.
    fn fitting_sides(&self, from: Cell, opened: PaintShare) -> [bool; 4] {
        Cell::SIDES.map(|step| {
            self.mobility
                .fits_across(&self.level.tiles, opened, from, step)
        })
    }

    /// Has the flood go on from `from` again when one of the closed gates round it opens.
    fn wait_for_room(&mut self, from: Cell) {
        self.waiting_for_room.insert(from);
        for at in from.within(self.mobility.reach()) {
            if let Some(gate) = self.closed_gate_at(at) {
                self.closed_gates.insert(gate);
            }
        }
    }

    fn closed_gate_at(&self, at: Cell) -> Option<ClosedGate> {
        if let Tile::Gate(share) = self.tile(at)
            && share > self.opened_share
        {
            return Some(ClosedGate { share, cell: at });
        }
        None
    }

    fn roll_onto(&mut self, entered: Cell) {
        let at = teleport_destination(&self.level.tiles, &self.level.teleporters, entered);
        if self.mobility.can_stand_on(self.tile(at)) {
            self.arrive(at, Contact::Rolled);
        }
    }

    /// Sends paint that can fly for `tiles` one tile on from `from`, in every direction.
    fn throw_from(&mut self, from: Cell, tiles: u8) {
        let Some(tiles_left) = tiles.checked_sub(1) else {
            return;
        };
        for step in Cell::AROUND {
            let to = from + step;
            let is_pinched = DIAGONALS.contains(&step)
                && self.beside(from, step).iter().all(|tile| tile.is_solid());
            if self.level.tiles.contains(to)
                && self.mobility.can_throw_over(self.tile(to))
                && (!is_pinched || self.mobility.shoots)
            {
                self.arrive(to, Contact::Thrown { tiles_left });
            }
        }
    }

    /// Paints `at`, and has the flood go on from it unless it has been there in as good a way.
    fn arrive(&mut self, at: Cell, contact: Contact) {
        self.paint(at);
        if contact <= self.contacts[at] {
            return;
        }
        self.contacts[at] = contact;
        if let Some(gate) = self.closed_gate_at(at) {
            self.closed_gates.insert(gate);
        } else if contact == Contact::Rolled {
            self.frontier.push_front(at);
        } else {
            self.frontier.push_back(at);
        }
    }

    fn paint(&mut self, at: Cell) {
        if !self.is_painted[at] && self.level.tiles[at].takes_paint() {
            self.is_painted[at] = true;
            self.painted += 1;
        }
    }

    /// The two tiles that a diagonal `step` from `from` passes between.
    fn beside(&self, from: Cell, step: Cell) -> [Tile; 2] {
        [cell(step.x, 0), cell(0, step.y)].map(|side| self.tile(from + side))
    }

    /// Everything outside the map is void.
    fn tile(&self, at: Cell) -> Tile {
        self.level.tiles.get(at).copied().unwrap_or(Tile::Void)
    }
}

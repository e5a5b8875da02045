//! One line of JSON for each tick, for people and programs to study a run by.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::Round;
use crate::ai::Mind;
use crate::grid::Vec2;
use crate::sim::{Ball, BallId, Event, TICK_RATE, Tick};

pub struct Trace {
    out: BufWriter<Box<dyn Write>>,
}

impl Trace {
    pub fn new(out: impl Write + 'static) -> Trace {
        Trace {
            out: BufWriter::new(Box::new(out)),
        }
    }

    /// Writes one line of JSON for the tick that `round` has just run. Flushes after each second of
    /// game time.
    pub fn write(&mut self, round: &Round) -> io::Result<()> {
        let world = &round.world;
        let line = Line {
            tick: world.now(),
            painted: world.board().painted(),
            events: world.events(),
            balls: world
                .balls_on_board()
                .map(|ball| BallLine::of(ball, round.minds.get(ball.id)))
                .collect(),
        };
        serde_json::to_writer(&mut self.out, &line)?;
        self.out.write_all(b"\n")?;
        if world.now().is_multiple_of(TICK_RATE) {
            self.flush()?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[derive(Serialize)]
struct Line<'a> {
    tick: Tick,
    painted: usize,
    events: &'a [Event],
    balls: Vec<BallLine<'a>>,
}

#[derive(Serialize)]
struct BallLine<'a> {
    id: BallId,
    kind: &'a str,
    pos: Vec2,
    vel: Vec2,
    stick: Vec2,
    cracks: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    action: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    aim: Option<AimLine>,
}

impl<'a> BallLine<'a> {
    /// A ball's part of a trace line. `mind` is `None` for a player's ball.
    fn of(ball: &'a Ball, mind: Option<&Mind>) -> BallLine<'a> {
        BallLine {
            id: ball.id,
            kind: &ball.spec.look.kind,
            pos: ball.pos,
            vel: ball.vel,
            stick: ball.stick,
            cracks: ball.cracks(),
            action: mind.map(|mind| mind.action.into()),
            aim: mind.and_then(AimLine::of),
        }
    }
}

#[derive(Serialize)]
struct AimLine {
    velocity: Vec2,
    intent: Vec2,
    target: Vec2,
    locked: bool,
}

impl AimLine {
    /// A computer ball's aim as a trace records it, or `None` if the ball is not aiming. `velocity`
    /// and `intent` are how far it leads the player for the player's velocity and stick. It is
    /// `locked` during an attack, when the target can no longer change.
    fn of(mind: &Mind) -> Option<AimLine> {
        let aim = mind.aim?;
        Some(AimLine {
            velocity: aim.velocity,
            intent: aim.intent,
            target: aim.target(),
            locked: mind.is_locked(),
        })
    }
}

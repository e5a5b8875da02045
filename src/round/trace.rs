//! One line of JSON for each tick, for people and programs to study a run by.

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use super::Round;
use crate::grid::Vec2;
use crate::sim::{BallId, Event, TICK_RATE, Tick};

pub struct Trace(BufWriter<Box<dyn Write>>);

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

#[derive(Serialize)]
struct AimLine {
    velocity: Vec2,
    intent: Vec2,
    target: Vec2,
    locked: bool,
}

impl Trace {
    pub fn new(out: impl Write + 'static) -> Trace {
        Trace(BufWriter::new(Box::new(out)))
    }

    /// Writes the tick that `round` has just run.
    pub fn write(&mut self, round: &Round) -> io::Result<()> {
        let world = &round.world;
        let balls = world.on_board().map(|ball| {
            let mind = round.minds.get(ball.id);
            let aim = mind.and_then(|mind| {
                let aim = mind.aim?;
                Some(AimLine {
                    velocity: aim.velocity,
                    intent: aim.intent,
                    target: aim.target(),
                    locked: mind.is_locked(),
                })
            });
            let (id, kind, action) = (
                ball.id,
                ball.spec.look.kind.as_str(),
                mind.map(|mind| mind.action.into()),
            );
            BallLine {
                id,
                kind,
                pos: ball.pos,
                vel: ball.vel,
                stick: ball.stick,
                cracks: ball.cracks(),
                action,
                aim,
            }
        });
        let line = Line {
            tick: world.tick,
            painted: world.board.painted(),
            events: &world.events,
            balls: balls.collect(),
        };
        serde_json::to_writer(&mut self.0, &line)?;
        self.0.write_all(b"\n")?;
        if world.tick.is_multiple_of(TICK_RATE) {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

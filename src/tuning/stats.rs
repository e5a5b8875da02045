//! The numbers of one ball: its body, and its wits.

use super::tunable::tunables;

tunables! {
    /// How a ball moves and fights.
    Stats {
        /// Tiles.
        radius: f32 = 0.1 to 1.5, step 0.02;
        /// Tiles a second squared at full stick.
        thrust: f32 = 0 to 500, step 0.6;
        /// Share of its speed lost a second. Top speed is thrust over damping.
        damping: f32 = 0 to 20, step 0.1;
        /// Damping that the brake adds.
        brake: f32 = 0 to 30;
        /// Weight in a collision; the player's is 1.
        mass: f32 = 0.05 to 100, step 0.1;
        /// Share of its speed that it keeps in a collision.
        bounce: f32 = 0 to 1, step 0.05;
        /// Cracks that break it.
        toughness: f32 = 1 to 1000;
        /// Whether one dash breaks it.
        fragile: bool;
        /// What the harm that it does is multiplied by.
        might: f32 = 0.01 to 100, step 0.1;
        /// Seconds of warning before an attack.
        windup: f32 = 0 to 5, step 0.05;
        /// Seconds that an attack or a dash lasts; an enemy with 0 never locks or attacks.
        commit: f32 = 0 to 10, step 0.05;
        /// Tiles a second that an attack or a dash adds at once.
        burst: f32 = 0 to 60, step 0.5;
        /// Seconds from the end of an attack or a dash until the next.
        cooldown: f32 = 0 to 60, step 0.1;
        /// Tiles a second that the pulse after an attack adds to a player; 0 is no pulse.
        pulse: Option<f32> = 0 to 60, step 0.5;
        /// Tiles that the pulse reaches.
        pulse_radius: f32 = 0 to 20, step 0.25;
        /// Least seconds between tiles that it returns to bare; `true` is 1.5, `false` or 0 never.
        unpaints: Option<f32> = 0 to 60, step 0.1, true is 1.5;
        /// Whether it plays, eats, breeds and ages.
        needs: bool;
    }
}

impl Stats {
    /// Whether its top speed, which is its thrust over its damping, beats `speed` tiles a second.
    pub fn outruns(&self, speed: f32) -> bool {
        // Multiplied out, since the damping may be 0.
        self.thrust > speed * self.damping
    }

    /// Whether the ball can dash or attack at all. `commit` is how long a dash or an attack lasts.
    pub fn has_strike(&self) -> bool {
        self.commit > 0.0
    }
}

tunables! {
    /// How a computer ball senses and decides.
    Wits {
        /// Age in seconds of the stick value that it knows.
        reaction: f32 = 0 to 5, step 0.02;
        /// Seconds between its decisions; 0 is every tick.
        think: f32 = 0 to 5, step 0.05;
        /// Tiles within which it attacks.
        range: f32 = 0 to 50, step 0.25;
        /// Tiles a second at which it closes in when about to attack, which leaves time to react.
        stalk: f32 = 0.5 to 60, step 0.5;
        /// Tiles that it sees, walls permitting; with 0 it knows where everyone is.
        sight: Option<f32> = 0 to 100, step 0.5;
        /// Degrees that it sees, about the way that it faces.
        view: f32 = 1 to 360, step 10;
        /// Seconds for which it must have a foe in sight before it shoots.
        track: f32 = 0 to 10, step 0.1;
        /// Seconds for which it remembers a foe or a threat that it has lost.
        memory: f32 = 0 to 60, step 0.25;
        /// How many times its own size a ball must be to seem a danger.
        danger_threshold: f32 = 0 to 10, step 0.05;
        /// How much it cares for loot's value, against 2.5 for each tile of the way.
        value_bias: f32 = 0 to 100, step 0.1;
    }
}

impl Wits {
    /// What the ball can see: a cone `sight` tiles long and `view` degrees wide. A ball with no
    /// `sight` is not blind: it sees everything.
    pub fn vision(&self) -> Vision {
        match self.sight {
            Some(range) => Vision::Cone(Cone {
                range,
                degrees: self.view,
            }),
            None => Vision::Everything,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vision {
    /// It knows where every ball is, even through walls.
    Everything,
    Cone(Cone),
}

/// A field of view, about the way that a ball faces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// Tiles.
    pub range: f32,
    /// From one edge to the other.
    pub degrees: f32,
}

impl Cone {
    pub fn is_all_round(&self) -> bool {
        self.degrees >= 360.0
    }
}

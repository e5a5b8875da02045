//! How each [`Action`] is carried out. A new action needs an arm here, and a goal in
//! `mind/plan.rs`.

use crate::sim::Need;
use crate::tuning::{Action, Slot};

/// What a ball does about a goal that it has a straight run at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arrival {
    RollThrough,
    Stop,
}

/// When the goal is picked again, besides at each decision.
#[derive(Clone, Copy)]
pub enum Replan {
    Never,
    OnReachingGoal,
    OnEachTile,
    Periodically,
}

/// When a ball that has a gun fires it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Firing {
    /// Only when its brain calls for the ability.
    OnCall,
    /// Also whenever it has a shot.
    AtWill,
}

pub struct ActionStyle {
    pub arrival: Arrival,
    pub replan: Replan,
    pub firing: Firing,
    /// The need that the action sees to.
    pub tends: Option<Need>,
    /// Seconds without headway that count as a jam. `None` where standing still is no fault.
    pub jam_patience: Option<f32>,
    /// The ability that the action uses in passing, while the ball goes on with what it was doing.
    pub ability_slot: Option<Slot>,
}

impl ActionStyle {
    /// How a ball carries out `action`: each arm lists what differs from the default, `PLAIN`.
    pub fn of(action: Action) -> &'static ActionStyle {
        /// Seconds without headway after which a ball that is on its way somewhere is jammed.
        const TRAVEL_PATIENCE: f32 = 1.0;
        /// The same for painting the tiles of a cache or a well, which means staying near them.
        const PATCH_PATIENCE: f32 = 2.5;
        const PLAIN: ActionStyle = ActionStyle {
            arrival: Arrival::RollThrough,
            replan: Replan::Never,
            firing: Firing::OnCall,
            tends: None,
            jam_patience: None,
            ability_slot: None,
        };

        match action {
            Action::Rest | Action::Meander | Action::CutOff | Action::Attack => &PLAIN,
            Action::Hunt | Action::Flee => &ActionStyle {
                jam_patience: Some(TRAVEL_PATIENCE),
                ..PLAIN
            },
            Action::Guard | Action::Shelter => &ActionStyle {
                arrival: Arrival::Stop,
                ..PLAIN
            },
            Action::Wander => &ActionStyle {
                tends: Some(Need::Play),
                ..PLAIN
            },
            Action::Forage => &ActionStyle {
                arrival: Arrival::Stop,
                tends: Some(Need::Food),
                ..PLAIN
            },
            Action::Mate => &ActionStyle {
                tends: Some(Need::Breeding),
                ..PLAIN
            },
            Action::Collect | Action::Paint => &ActionStyle {
                replan: Replan::OnReachingGoal,
                jam_patience: Some(TRAVEL_PATIENCE),
                ..PLAIN
            },
            Action::Claim => &ActionStyle {
                replan: Replan::OnEachTile,
                jam_patience: Some(PATCH_PATIENCE),
                ..PLAIN
            },
            // A portal or a lock works only if the ball stays in it, so it shoots from there.
            Action::Exit | Action::Unlock => &ActionStyle {
                arrival: Arrival::Stop,
                firing: Firing::AtWill,
                ..PLAIN
            },
            Action::Fight | Action::BackOff => &ActionStyle {
                replan: Replan::Periodically,
                firing: Firing::AtWill,
                ..PLAIN
            },
            // These only press an ability's button, while the current action goes on.
            Action::UseFirst => &ActionStyle {
                ability_slot: Some(Slot::First),
                ..PLAIN
            },
            Action::UseSecond => &ActionStyle {
                ability_slot: Some(Slot::Second),
                ..PLAIN
            },
        }
    }
}

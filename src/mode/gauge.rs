//! The lines of the HUD's side column.

use compact_str::{CompactString, format_compact};
use serde::{Deserialize, Serialize};

use crate::sim::{Ball, Tick, seconds};
use crate::tuning::{Colour, Slot};

/// One line of the HUD's side column: a label, a value and perhaps a bar. Replays store these.
/// They are made twenty times a second for that, so their short texts are kept off the heap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gauge {
    pub label: CompactString,
    /// The text at its right-hand end.
    #[serde(rename = "figure")]
    pub value_text: CompactString,
    /// How full its bar is, from 0 to 1, if it has one.
    pub share: Option<f32>,
    /// The bar's colour, if not the usual.
    pub colour: Option<Colour>,
    /// The button of the ability that it is for.
    pub button: Option<AbilityButton>,
}

/// The button that uses a gauge's ability. Replays store these as 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::FromRepr)]
#[serde(into = "u8", try_from = "u8")]
#[repr(u8)]
pub enum AbilityButton {
    Dash,
    First,
    Second,
}

impl From<AbilityButton> for u8 {
    fn from(button: AbilityButton) -> u8 {
        button as u8
    }
}

impl TryFrom<u8> for AbilityButton {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<AbilityButton, Self::Error> {
        AbilityButton::from_repr(number).ok_or("no such button")
    }
}

impl Gauge {
    /// A HUD line with no bar: `label` on the left, and `value_text` on the right.
    pub(super) fn text(label: &str, value_text: CompactString) -> Gauge {
        Gauge {
            label: label.into(),
            value_text,
            ..Gauge::default()
        }
    }

    /// A HUD line with `label`, `value_text` and a bar filled to `share`, from 0 to 1.
    pub(super) fn bar(label: &str, value_text: CompactString, share: f32) -> Gauge {
        /// The share is rounded up to one of this many steps, which keeps a replay from storing a
        /// new status in every frame.
        const STEPS: f32 = 24.0;

        Gauge {
            share: Some((share * STEPS).ceil() / STEPS),
            ..Gauge::text(label, value_text)
        }
    }

    /// A bar of a ball's health, with its name and in its colour. It is empty while the ball is off
    /// the board.
    pub(super) fn health(ball: &Ball) -> Gauge {
        let health = if ball.on_board() { ball.health() } else { 0.0 };
        let percent = format_compact!("{:.0}%", health * 100.0);
        let look = &ball.spec.look;
        Gauge {
            colour: Some(look.colour),
            ..Gauge::bar(look.title(), percent, health)
        }
    }

    /// A bar that fills as a ball's dash recharges.
    pub(super) fn dash(ball: &Ball, now: Tick) -> Gauge {
        // `strike_until` ends the present phase: the dash itself, or the recovery after it.
        let wait = if ball.can_dash() {
            0
        } else {
            ball.strike_until.saturating_sub(now)
        };
        Gauge::readiness(
            AbilityButton::Dash,
            &ball.spec.strike_name,
            wait,
            ball.stats.cooldown,
        )
    }

    /// A recharge bar for each of a ball's abilities other than its dash.
    pub(super) fn abilities(ball: &Ball, now: Tick) -> Vec<Gauge> {
        let mut gauges = Vec::new();
        for (slot, button) in [
            (Slot::First, AbilityButton::First),
            (Slot::Second, AbilityButton::Second),
        ] {
            if let Some(ability) = &ball.spec.abilities[slot] {
                let wait = ball.charges[slot].ready_at.saturating_sub(now);
                gauges.push(Gauge::readiness(
                    button,
                    &ability.name,
                    wait,
                    ability.effect.cooldown,
                ));
            }
        }
        gauges
    }

    /// A recharge bar for an ability with `wait` ticks left of its `cooldown` seconds. It is full
    /// when the ability is ready.
    fn readiness(button: AbilityButton, name: &str, wait: Tick, cooldown: f32) -> Gauge {
        /// Seconds, so that an ability with no cooldown does not divide by zero.
        const MIN_COOLDOWN: f32 = 0.01;

        let share = 1.0 - seconds(wait) / cooldown.max(MIN_COOLDOWN);
        Gauge {
            button: Some(button),
            ..Gauge::bar(name, CompactString::default(), share.max(0.0))
        }
    }
}

//! Response curves, which turn an input into a score.

use std::ops::RangeInclusive;

use strum::{Display, EnumIter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Curve {
    /// The input itself.
    Value,
    /// 1 under `a + b`. The sum lets a row offset a knob.
    Below,
    /// 1 over `a + b`.
    Above,
    /// 1 from `a` to `b`.
    Between,
    /// From 0 at `a` to 1 at `b`, raised to the power `c`.
    Ramp,
    /// An S through one half at `a`, with steepness `b`.
    Logistic,
    /// 1 at `a`, falling away over about `b` either side.
    Bell,
}

impl Curve {
    /// The fewest and the most of the cells `a`, `b` and `c` that a row with this curve fills in.
    pub(super) fn argument_counts(self) -> RangeInclusive<usize> {
        match self {
            Curve::Value => 0..=0,
            Curve::Below | Curve::Above => 1..=2,
            Curve::Between | Curve::Logistic | Curve::Bell => 2..=2,
            Curve::Ramp => 2..=3,
        }
    }

    /// The values of the input at which this curve turns, in the order of the cells that give them.
    pub(super) fn thresholds(self, [a, b, _]: [f32; 3]) -> Vec<f32> {
        match self {
            Curve::Value => Vec::new(),
            Curve::Below | Curve::Above => vec![a + b],
            Curve::Between | Curve::Ramp => vec![a, b],
            Curve::Logistic | Curve::Bell => vec![a],
        }
    }

    /// Maps `input` to a score along this curve. `a`, `b` and `c` are cells of the brain's row, and
    /// each variant of [`Curve`] says what they mean.
    pub fn score(self, input: f32, [a, b, c]: [f32; 3]) -> f32 {
        /// Stands in for an infinite distance, which would turn a score into nan.
        const LARGEST_INPUT: f32 = 1e6;
        /// Keeps a ramp at 0 where it starts, since 0 to the power 0 is 1.
        const MIN_POWER: f32 = 1e-3;
        /// Keeps a bell of no width from dividing by zero.
        const MIN_SQUARED_WIDTH: f32 = 1e-9;

        let one_if = |is_met: bool| if is_met { 1.0 } else { 0.0 };
        let x = input.min(LARGEST_INPUT);
        match self {
            Curve::Value => x,
            Curve::Below => one_if(x < a + b),
            Curve::Above => one_if(x > a + b),
            Curve::Between => one_if(a <= x && x <= b),
            // A ramp of no width is a step. The formula below would divide by zero.
            Curve::Ramp if a == b => one_if(x >= a),
            Curve::Ramp => {
                let share = ((x - a) / (b - a)).clamp(0.0, 1.0);
                libm::powf(share, c.max(MIN_POWER))
            }
            Curve::Logistic => 1.0 / (1.0 + libm::expf(b * (a - x))),
            Curve::Bell => libm::expf(-(x - a) * (x - a) / (b * b).max(MIN_SQUARED_WIDTH)),
        }
    }
}

//! A brain: the rows of a CSV file that score a computer ball's actions.

use strum::{Display, EnumIter, IntoStaticStr};

use crate::text::{Problem, Problems, Row, Sheet, Source, Value, excerpt, variants};

/// What a ball can decide to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Brake and wait.
    Rest,
    /// Roll from one nearby spot to another.
    Meander,
    /// Roll and rest by turns, which is play.
    Wander,
    /// Steer for the target that its `aim` gives.
    Hunt,
    /// Hunt, but swing wide of the pack to close a way out.
    CutOff,
    /// Lock the target and strike.
    Attack,
    /// Get away from the nearest player.
    Flee,
    /// Go back to where it started.
    Guard,
    /// Seek the nearest paint and eat it.
    Forage,
    /// Seek the nearest ball of its own kind and breed.
    Mate,
    /// Go for the most appealing loot.
    Collect,
    /// Roll over floor that is not its side's.
    Paint,
    /// Paint the patch most worth having.
    Claim,
    /// Go to the nearest way out, or the nearest lock, or its own nearest shelter, and stay in it.
    Exit,
    Unlock,
    Shelter,
    /// Circle its foe at its gun's best range, or at its longest, and shoot.
    Fight,
    BackOff,
    /// Use an ability, and carry on as before.
    UseFirst,
    UseSecond,
}

/// What a ball can know. Distances are in tiles; one to something absent is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum BrainInput {
    Always,
    Random,
    PlayerDistance,
    PlayerVisible,
    PlayerSpeed,
    ThreatDistance,
    BiggerDistance,
    LootAppeal,
    WildDistance,
    WildAlert,
    ClearFor,
    Bravery,
    Haul,
    HasKey,
    Boarding,
    PatchDistance,
    LockDistance,
    ShelterDistance,
    FirstUseful,
    SecondUseful,
    HomeDistance,
    EdgeDistance,
    PaintDistance,
    MateDistance,
    AlliesAhead,
    AttackReady,
    Recovering,
    Health,
    Painted,
    Age,
    Play,
    Food,
    Breeding,
    Hunger,
    PlayPressing,
    FoodPressing,
    BreedingPressing,
    Eating,
}

/// How an input becomes a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Curve {
    /// The input itself.
    Value,
    /// These two compare with `a + b`, so that a knob can be offset.
    Below,
    Above,
    Between,
    /// From 0 at `a` to 1 at `b`, raised to the power `c`.
    Ramp,
    /// An S through one half at `a`, with steepness `b`.
    Logistic,
    /// 1 at `a`, falling away over about `b` either side.
    Bell,
}

impl Curve {
    /// How many arguments it needs, and how many it can take.
    fn arguments(self) -> (usize, usize) {
        match self {
            Curve::Value => (0, 0),
            Curve::Below | Curve::Above => (1, 2),
            Curve::Between | Curve::Logistic | Curve::Bell => (2, 2),
            Curve::Ramp => (2, 3),
        }
    }

    pub fn score(self, x: f32, [a, b, c]: [f32; 3]) -> f32 {
        // Keeps an infinite distance from turning a score into nan.
        let x = x.min(1e6);
        match self {
            Curve::Value => x,
            Curve::Below => f32::from(x < a + b),
            Curve::Above => f32::from(x > a + b),
            Curve::Between => f32::from(a <= x && x <= b),
            Curve::Ramp if a == b => f32::from(x >= a),
            Curve::Ramp => libm::powf(((x - a) / (b - a)).clamp(0.0, 1.0), c.max(1e-3)),
            Curve::Logistic => 1.0 / (1.0 + libm::expf(b * (a - x))),
            Curve::Bell => libm::expf(-(x - a) * (x - a) / (b * b).max(1e-9)),
        }
    }
}

/// One row's share in an action's score.
#[derive(Clone, Debug, PartialEq)]
pub struct Factor {
    pub input: BrainInput,
    pub curve: Curve,
    pub arguments: [f32; 3],
}

/// The rows that share an action and a rank. Their weights and scores multiply.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub action: Action,
    pub rank: f32,
    pub weight: f32,
    /// Seconds for which the action is held once it is chosen.
    pub commit: f32,
    pub factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Brain {
    /// Highest rank first.
    pub choices: Vec<Choice>,
}

/// Numbers that a brain's cells can name.
pub type Knobs = Vec<(String, f32)>;

impl Brain {
    pub const MAX_ROWS: usize = 200;
    const COLUMNS: [&str; 9] = [
        "action", "rank", "weight", "input", "curve", "a", "b", "c", "commit",
    ];

    pub fn parse(source: &Source, knobs: &Knobs) -> Result<Brain, Problems> {
        let sheet =
            Sheet::open(source, &["action", "rank"]).and_then(|sheet| sheet.only(&Self::COLUMNS));
        let sheet = sheet.map_err(|problem| Problems::one(source, problem))?;
        let (mut brain, mut problems) = (
            Brain {
                choices: Vec::new(),
            },
            Vec::new(),
        );
        for (index, row) in sheet.enumerate() {
            if index == Self::MAX_ROWS {
                return Err(Problems::of_file(
                    &source.name,
                    format!("a brain has at most {index} rows"),
                ));
            }
            match row.and_then(|row| read_row(&row, knobs)) {
                Ok(choice) => brain.add(choice),
                Err(problem) => problems.push(problem),
            }
        }
        if brain.choices.is_empty() && problems.is_empty() {
            problems
                .push(Problem::new(0..0, "the brain has no rows").fix("add one, such as: hunt,1"));
        }
        brain.choices.sort_by(|a, b| b.rank.total_cmp(&a.rank));
        Problems::new(source, problems).or(brain)
    }

    fn add(&mut self, row: Choice) {
        match self
            .choices
            .iter_mut()
            .find(|known| (known.action, known.rank) == (row.action, row.rank))
        {
            Some(known) => {
                known.weight *= row.weight;
                known.commit = known.commit.max(row.commit);
                known.factors.extend(row.factors);
            }
            None => self.choices.push(row),
        }
    }
}

fn read_row(row: &Row, knobs: &Knobs) -> Result<Choice, Problem> {
    let number = |value: &Value| match value.as_number().is_none()
        && value.text.starts_with(char::is_alphabetic)
    {
        true => value.pick("knob", knobs.iter().map(|(name, number)| (name, *number))),
        false => value.number(-1e6..=1e6),
    };
    let number_or = |column, default| row.get(column).map_or(Ok(default), number);
    let action = row.need("action")?.pick("action", variants())?;
    let rank = number(row.need("rank")?)?;
    let curve = row
        .get("curve")
        .map_or(Ok(Curve::Value), |value| value.pick("curve", variants()))?;
    let input = match curve {
        Curve::Value => row.get("input"),
        _ => Some(row.need("input")?),
    };
    let input = input.map_or(Ok(BrainInput::Always), |value| {
        value.pick("input", variants())
    })?;

    let (least, most) = curve.arguments();
    let mut arguments = [0.0, 0.0, 1.0];
    for (index, column) in ["a", "b", "c"].into_iter().enumerate() {
        match row.get(column) {
            Some(extra) if index >= most => {
                let cause = format!(
                    "the curve `{curve}` has no use for `{}`",
                    excerpt(&extra.text)
                );
                return Err(extra
                    .problem(cause)
                    .fix("empty the cell, or choose another curve"));
            }
            None if index >= least => {}
            _ => arguments[index] = number(row.need(column)?)?,
        }
    }
    let commit = number_or("commit", 0.0)?;
    if !(0.0..=600.0).contains(&commit) {
        return Err(row
            .need("commit")?
            .problem("out of range")
            .fix("use seconds from 0 to 600"));
    }
    let factors = vec![Factor {
        input,
        curve,
        arguments,
    }];
    Ok(Choice {
        action,
        rank,
        weight: number_or("weight", 1.0)?,
        commit,
        factors,
    })
}

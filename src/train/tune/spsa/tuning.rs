//! Simultaneous perturbation stochastic approximation: nudge all parameters at once, play both
//! signs of the nudge against each other, and move towards the winner.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value, json};

use crate::files::write_atomically;
use crate::random::Draw;
use crate::train::input::read_bounded;

/// The exponents that Spall recommends for shrinking the gain (the learning rate) and the nudge
/// over a run.
const GAIN_DECAY: f64 = 0.602;
const NUDGE_DECAY: f64 = 0.101;
/// Spall's stability constant, as a share of the run. It keeps the first gains from being much
/// larger than the later ones.
const HEAD_START: f64 = 0.1;

const FORMAT: &str = "ravelin-spsa";
const VERSION: u64 = 1;

/// A parameter while it is tuned.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Dial {
    pub name: String,
    pub value: f64,
    pub min: i32,
    pub max: i32,
    /// The size of the nudge at the end of the run.
    pub step: f64,
}

impl Dial {
    fn bounded(&self, value: f64) -> f64 {
        value.clamp(self.min.into(), self.max.into())
    }
}

/// The state of a run.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tuning {
    pub dials: Vec<Dial>,
    /// The pairs of games that have been played.
    pub pairs: u64,
}

impl Tuning {
    /// A random perturbation of every parameter, for a run of `total` pairs of games.
    pub fn nudges(&self, total: u64, random: &mut impl Draw) -> Vec<f64> {
        let size = (total as f64 / (self.pairs + 1) as f64).powf(NUDGE_DECAY);
        self.dials.iter().map(|dial| [1.0, -1.0][random.below(2)] * size * dial.step).collect()
    }

    /// The two settings that play each other: the values plus the nudges, and the values minus
    /// them. They are rounded to integers at random, so that a fraction still has an effect on
    /// average.
    pub fn settings<'a>(
        &'a self,
        nudges: &[f64],
        random: &mut impl Draw,
    ) -> [Vec<(&'a str, i32)>; 2] {
        [1.0, -1.0].map(|sign| {
            let setting = |(dial, nudge): (&'a Dial, _)| {
                let dither = f64::from(random.signed_unit()) / 2.0;
                (
                    dial.name.as_str(),
                    dial.bounded(dial.value + sign * nudge + dither).round() as i32,
                )
            };
            self.dials.iter().zip(nudges).map(setting).collect()
        })
    }

    /// Learns from `pairs` in which the plus side won `lead` games more than it lost. At the end
    /// of the run, one game moves a dial by `rate` times its step.
    pub fn learn(&mut self, nudges: &[f64], lead: i64, pairs: u64, total: u64, rate: f64) {
        let head_start = HEAD_START * total as f64;
        let gain =
            ((head_start + total as f64) / (head_start + (self.pairs + 1) as f64)).powf(GAIN_DECAY);
        for (dial, nudge) in self.dials.iter_mut().zip(nudges) {
            dial.value = dial
                .bounded(dial.value + rate * gain * dial.step * dial.step * lead as f64 / nudge);
        }
        self.pairs += pairs;
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let values: Map<_, _> =
            self.dials.iter().map(|dial| (dial.name.clone(), json!(dial.value))).collect();
        let state =
            json!({ "format": FORMAT, "version": VERSION, "pairs": self.pairs, "values": values });
        write_atomically(path, |file| writeln!(file, "{state:#}"))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Resumes from the values that an earlier run on the same parameters saved.
    pub fn resume(&mut self, path: &Path) -> Result<()> {
        read_bounded(path, 1 << 20)
            .and_then(|bytes| {
                self.take_up(&serde_json::from_slice(&bytes).context("it is not whole JSON")?)
            })
            .with_context(|| format!("cannot resume from {}", path.display()))
    }

    fn take_up(&mut self, state: &Value) -> Result<()> {
        ensure!(state["format"] == FORMAT, "it is not the state of a tuning run");
        ensure!(
            state["version"] == VERSION,
            "it has format version {}, and this trainer reads {VERSION}",
            state["version"]
        );
        self.pairs = state["pairs"].as_u64().context("it has no count of pairs")?;
        let values = state["values"].as_object().context("it has no values")?;
        for name in values.keys() {
            ensure!(
                self.dials.iter().any(|dial| dial.name == *name),
                "it tunes {name}, and this run does not"
            );
        }
        for dial in &mut self.dials {
            let value = values.get(&dial.name).and_then(Value::as_f64);
            dial.value = value.with_context(|| format!("it has no value for {}", dial.name))?;
            ensure!(
                dial.bounded(dial.value) == dial.value,
                "its {} is outside {} to {}",
                dial.name,
                dial.min,
                dial.max
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::stream;

    fn start() -> Tuning {
        let dial =
            |name: &str, value| Dial { name: name.into(), value, min: 0, max: 100, step: 5.0 };
        Tuning { dials: vec![dial("Low", 20.0), dial("High", 90.5), dial("Edge", 30.0)], pairs: 0 }
    }

    #[test]
    fn noisy_games_lead_to_the_best_values_within_bounds() {
        const PAIRS: u64 = 20_000;
        const BEST: [i32; 3] = [50, 60, -20];
        let (mut tuning, mut random) = (start(), stream(1, 0));
        while tuning.pairs < PAIRS {
            let nudges = tuning.nudges(PAIRS, &mut random);
            let [plus, minus] = tuning.settings(&nudges, &mut random).map(|setting| {
                assert!(setting.iter().all(|(_, value)| (0..=100).contains(value)));
                setting
                    .iter()
                    .zip(BEST)
                    .map(|((_, value), best)| (value - best).pow(2))
                    .sum::<i32>()
            });
            let is_won = random.signed_unit() < (minus - plus) as f32 / 4000.0;
            tuning.learn(&nudges, if is_won { 1 } else { -1 }, 1, PAIRS, 0.005);
        }
        for (dial, best) in tuning.dials.iter().zip([50.0, 60.0, 0.0]) {
            assert!((dial.value - best).abs() < 5.0, "{dial:?}");
        }
    }

    #[test]
    fn a_run_resumes_only_on_the_same_dials() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("state.json");
        let (mut saved, mut resumed) = (start(), start());
        (saved.pairs, saved.dials[0].value) = (12, 33.25);
        saved.save(&path).unwrap();
        resumed.resume(&path).unwrap();
        assert_eq!(resumed, saved);

        resumed.dials.pop();
        assert!(format!("{:#}", resumed.resume(&path).unwrap_err()).contains("it tunes Edge"));
    }
}

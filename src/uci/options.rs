//! The options as text: their names, types, ranges and defaults, and how a value is read.

use super::words::read_number;
use crate::board::Variant;
use crate::engine::{HashFileSetting, MAX_ELO, MIN_ELO, Options, Setting};
use crate::movegen::MAX_MOVES;
use crate::search::Driver;
use crate::types::Depth;
use std::ffi::OsStr;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

/// WebAssembly has one thread, 4 GB of addresses and no files.
const IS_WASM: bool = cfg!(target_family = "wasm");
const MAX_HASH: i64 = if IS_WASM { 1 << 10 } else { 1 << 25 };
const MAX_THREADS: i64 = if IS_WASM { 1 } else { 1024 };
const NEED_FILES: [&str; 9] = [
    "OwnBook",
    "BookFile",
    "EvalFile",
    "HashFile",
    "Save Hash",
    "Load Hash",
    "Hash Autosave",
    "Persistent Hash",
    "Debug Log File",
];

/// Why a name and a value do not make a valid setting.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum OptionSyntaxError {
    #[error("there is no option `{0}`")]
    Unknown(String),
    #[error("{name} takes {expected}, not `{found}`")]
    Value { name: &'static str, expected: String, found: String },
}

/// A number that was out of range, and what is used in its place.
#[derive(Debug)]
pub struct Clamped {
    name: &'static str,
    range: RangeInclusive<i64>,
    used: i64,
}

impl Clamped {
    /// The range, in words.
    pub fn limits(&self) -> String {
        format!("{} ranges from {} to {}", self.name, self.range.start(), self.range.end())
    }
}

impl fmt::Display for Clamped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; clamped to {}", self.limits(), self.used)
    }
}

/// The UCI type of an option, with the function that turns its value into a [`Setting`].
enum OptionType {
    Button(Setting),
    /// A check box, whose default is always false.
    Check(fn(bool) -> Setting),
    Spin {
        default: i64,
        range: RangeInclusive<i64>,
        set: Box<dyn Fn(i64) -> Setting>,
    },
    /// A choice of words, of which the first is the default.
    Combo(Vec<(&'static str, Setting)>),
    Path(Option<&'static str>, fn(Option<PathBuf>) -> Setting),
}

/// An option as it is offered to the user.
pub struct UciOption(&'static str, OptionType);

/// Every option that works in this build.
pub fn all() -> Vec<UciOption> {
    use {HashFileSetting as File, OptionType::*, Setting as S};
    fn spin(
        default: i64,
        range: RangeInclusive<i64>,
        set: impl Fn(i64) -> S + 'static,
    ) -> OptionType {
        Spin { default, range, set: Box::new(set) }
    }
    fn variant(is_960: bool) -> Setting {
        S::Variant(if is_960 { Variant::Chess960 } else { Variant::Standard })
    }
    let default = Options::default();
    #[rustfmt::skip]
    let options = [
        ("Hash", spin(default.hash_megabytes as _, 1..=MAX_HASH, |mb| S::Hash(mb as _))),
        ("Threads", spin(default.threads as _, 1..=MAX_THREADS, |count| S::Threads(count as _))),
        ("Clear Hash", Button(S::ClearHash)),
        ("Ponder", Check(|_| S::Ponder)),
        ("MultiPV", spin(default.multi_pv as _, 1..=MAX_MOVES as _, |count| S::MultiPv(count as _))),
        ("Move Overhead", spin(default.move_overhead.as_millis() as _, 0..=10_000, |ms| {
            S::MoveOverhead(Duration::from_millis(ms as _))
        })),
        ("UCI_Chess960", Check(variant)),
        ("UCI_ShowWDL", Check(S::ShowWdl)),
        ("UCI_AnalyseMode", Check(S::AnalyseMode)),
        ("UCI_LimitStrength", Check(S::LimitStrength)),
        ("UCI_Elo", spin(default.elo.into(), MIN_ELO.into()..=MAX_ELO.into(), |elo| {
            S::Elo(elo as _)
        })),
        ("Contempt", spin(default.contempt.into(), -100..=100, |cp| S::Contempt(cp as _))),
        ("SyzygyPath", Path(None, |path| S::SyzygyPath(path.unwrap_or_default().into()))),
        ("SyzygyProbeLimit", spin(default.syzygy_probe_limit.into(), 0..=7, |men| {
            S::SyzygyProbeLimit(men as _)
        })),
        ("SyzygyProbeDepth", spin(default.syzygy_probe_depth.get().into(), 1..=100, |plies| {
            S::SyzygyProbeDepth(Depth::new(plies as _))
        })),
        ("OwnBook", Check(S::OwnBook)),
        ("BookFile", Path(None, S::BookFile)),
        ("EvalFile", Path(None, S::EvalFile)),
        ("Driver", Combo(Driver::ALL.map(|driver| (driver.name(), S::Driver(driver))).into())),
        ("HashFile", Path(Some(Options::HASH_FILE), |path| S::HashFile(File::Path(path)))),
        ("Save Hash", Button(S::HashFile(File::Save))),
        ("Load Hash", Button(S::LoadHash)),
        ("Hash Autosave", spin(0, 0..=1440, |minutes| {
            S::HashFile(File::Autosave((minutes > 0).then(|| Duration::from_mins(minutes as _))))
        })),
        ("Persistent Hash", Check(S::PersistentHash)),
        ("Debug Log File", Path(None, S::DebugLog)),
    ];
    let works = |name: &str| match name.starts_with("Syzygy") {
        true => cfg!(feature = "syzygy"),
        false => !(IS_WASM && NEED_FILES.contains(&name)),
    };
    let options = options.into_iter().filter(|(name, _)| works(name));
    #[cfg(feature = "tune")]
    let options = {
        let parameters = crate::eval::params::ALL.iter().chain(crate::search::params::ALL);
        options.chain(parameters.map(|&it| {
            let set = move |value| S::Parameter(it, value as _);
            (it.name, spin(it.default.into(), it.min.into()..=it.max.into(), set))
        }))
    };
    options.map(|(name, values)| UciOption(name, values)).collect()
}

/// Parses `value` for the option called `name`, ignoring the name's case and spaces. Every front
/// end reads its options with this function. A number out of range is clamped, and the second
/// result then says so.
pub fn parse(name: &str, value: &OsStr) -> Result<(Setting, Option<Clamped>), OptionSyntaxError> {
    let letters = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
    let wanted = letters(name);
    let option = all().into_iter().find(|option| letters(option.0) == wanted);
    let UciOption(name, values) = option.ok_or_else(|| OptionSyntaxError::Unknown(name.into()))?;

    let text = value.to_string_lossy();
    let text = text.trim();
    let expected =
        |what: &str| OptionSyntaxError::Value { name, expected: what.into(), found: text.into() };
    let choose = |choices: &[&str]| {
        let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
        index.ok_or_else(|| expected(&choices.join(" or ")))
    };
    let setting = match values {
        OptionType::Button(setting) => setting,
        OptionType::Check(set) => set(choose(&["true", "false"])? == 0),
        OptionType::Combo(mut choices) => choices.swap_remove(choose(&words_of(&choices))?).1,
        OptionType::Path(_, set) => {
            let is_empty = value.is_empty() || value.eq_ignore_ascii_case("<empty>");
            set((!is_empty).then(|| value.into()))
        }
        OptionType::Spin { range, set, .. } => {
            let asked = read_number(text).ok_or_else(|| expected("a number"))?;
            let used = asked.clamp((*range.start()).into(), (*range.end()).into()) as i64;
            let warning = Clamped { name, range, used };
            return Ok((set(used), (asked != used.into()).then_some(warning)));
        }
    };
    Ok((setting, None))
}

fn words_of(choices: &[(&'static str, Setting)]) -> Vec<&'static str> {
    choices.iter().map(|choice| choice.0).collect()
}

/// The option's line in the answer to `uci`.
impl fmt::Display for UciOption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.0)?;
        match &self.1 {
            OptionType::Button(_) => write!(f, "button"),
            OptionType::Check(_) => write!(f, "check default false"),
            OptionType::Spin { default, range, .. } => {
                write!(f, "spin default {default} min {} max {}", range.start(), range.end())
            }
            OptionType::Combo(choices) => {
                write!(f, "combo default {} var {}", choices[0].0, words_of(choices).join(" var "))
            }
            OptionType::Path(default, _) => {
                write!(f, "string default {}", default.unwrap_or("<empty>"))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::seeded;
    use proptest::prelude::*;
    use proptest::sample::Index;

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn any_spelling_of_a_name_takes_just_the_values_of_its_type(
            option in any::<Index>(),
            spelling in any::<[(bool, bool); 20]>(),
            (number, shift) in (any::<i64>(), 0..64u32),
            word in prop::sample::select(&["", "true", "FALSE", "sss", "<empty>", "1x", "a b"][..]),
        ) {
            let UciOption(name, values) = all().swap_remove(option.index(all().len()));
            let respell = |(letter, &(is_capital, is_spaced)): (char, &(bool, bool))| {
                let letter = if is_capital { letter.to_ascii_uppercase() } else { letter };
                format!("{letter}{}", if is_spaced { " \t" } else { "" })
            };
            let spelt: String = name.chars().zip(spelling.iter().cycle()).map(respell).collect();

            let number: i64 = number >> shift;
            let by_number = parse(&spelt, number.to_string().as_ref());
            let takes_word = match &values {
                OptionType::Button(_) | OptionType::Path(..) => true,
                OptionType::Check(_) => ["true", "FALSE"].contains(&word),
                OptionType::Combo(_) => word == "sss",
                OptionType::Spin { range, set, .. } => {
                    let (setting, warning) = by_number.unwrap();
                    let nearest = set(number.clamp(*range.start(), *range.end()));
                    prop_assert_eq!(format!("{setting:?}"), format!("{nearest:?}"));
                    prop_assert_eq!(warning.is_none(), range.contains(&number));
                    false
                }
            };
            match parse(&spelt, word.as_ref()) {
                Ok((_, warning)) => prop_assert!(takes_word && warning.is_none()),
                Err(error) => prop_assert!(!takes_word && error.to_string().starts_with(name)),
            }
        }
    }
}

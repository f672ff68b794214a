//! Resolves `--player`: finds the spellings in the games that belong to the named person.

mod name;

use crate::notation::excerpt;
use crate::notation::pgn::Record;
use crate::review::PlayerNames;
use crate::types::Color;
use anyhow::{Context, bail};
use name::Name;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// The greatest number of names that a message suggests.
const SUGGESTIONS: usize = 12;

/// One spelling of a name in the games' tags, with the number of games and the opponents that it
/// has.
struct Spelling<'a> {
    text: &'a str,
    name: Name,
    games: usize,
    opponents: BTreeSet<&'a str>,
}

impl Spelling<'_> {
    /// Whether `short` can be the same or a shorter spelling of this person's name. Two names that
    /// played against each other are never one person.
    fn covers(&self, short: &Self) -> bool {
        self.name.covers(&short.name)
            && (self.text == short.text || !self.opponents.contains(short.text))
    }
}

/// All spellings of names in the games, with the most frequent first.
pub(super) struct Roster<'a>(Vec<Spelling<'a>>);

impl<'a> Roster<'a> {
    pub fn of(games: impl Iterator<Item = &'a Record>) -> Self {
        let mut spellings = BTreeMap::new();
        for [white, black] in games.map(|game| Color::ALL.map(|it| PlayerNames::name_in(game, it)))
        {
            for (text, opponent) in [(white, black), (black, white)] {
                let spelling = spellings.entry(text).or_insert_with(|| Spelling {
                    text,
                    name: Name::new(text),
                    games: 0,
                    opponents: BTreeSet::new(),
                });
                spelling.games += 1;
                spelling.opponents.insert(opponent);
            }
        }
        let mut spellings: Vec<Spelling> = spellings.into_values().collect();
        spellings.sort_by_key(|it| Reverse(it.games));
        Self(spellings)
    }

    /// Finds the spellings that match any of the `wanted` names, all of which mean the same person.
    pub fn find(&self, wanted: &[String]) -> anyhow::Result<PlayerNames> {
        let mut counted = Vec::new();
        for name in wanted {
            counted.extend(self.spellings(name).with_context(|| format!("--player {name}"))?);
        }
        let names: BTreeSet<String> = counted.iter().map(|it| it.text.to_owned()).collect();
        let near = self.matching(|other| {
            !names.contains(other.text) && counted.iter().any(|it| it.name.is_near(&other.name))
        });
        Ok(PlayerNames { left_out: near.iter().map(|it| it.text.to_owned()).collect(), names })
    }

    /// The message that lists the spellings which count as `player`, and the similar ones which do
    /// not.
    pub fn account_of(&self, player: &PlayerNames) -> String {
        let counted = self.matching(|it| player.names.contains(it.text));
        let mut text = format!("player: {}", list(&counted, usize::MAX));
        let left_out: BTreeSet<&str> = player.left_out.iter().map(String::as_str).collect();
        if !left_out.is_empty() {
            let near = list(&self.matching(|it| left_out.contains(it.text)), SUGGESTIONS);
            text += &format!("\nnot counted: {near}. Another --player adds a name.");
        }
        text
    }

    /// The spellings of the person whom `wanted` names. It is an error if that fits nobody or more
    /// than one person.
    fn spellings(&self, wanted: &str) -> anyhow::Result<Vec<&Spelling<'a>>> {
        let name = Name::new(wanted.strip_prefix('=').unwrap_or(wanted));
        let mut fitting = self.matching(|it| it.name.is_same(&name));
        if wanted.starts_with('=') {
            return if fitting.is_empty() { Err(self.unknown(&name)) } else { Ok(fitting) };
        }
        if fitting.is_empty() {
            fitting = self.matching(|it| it.name.covers(&name) || it.name.contains(&name));
        }
        let Some(best) = fullest(&fitting) else {
            // The games may have only a shorter spelling, such as `Novak, E.` for `Eva Novak`. It
            // is accepted unless it could also be another person in the games, such as
            // `Novak, Emil`.
            let shorter = fullest(&self.matching(|it| name.covers(&it.name)));
            let person = shorter.and_then(|it| self.person(it));
            let person = person.filter(|all| all.iter().all(|it| name.covers(&it.name)));
            return person.ok_or_else(|| self.unknown(&name));
        };
        let person =
            self.person(best).unwrap_or_else(|| self.matching(|it| it.name.is_same(&best.name)));
        let is_in = |it: &&Spelling| person.iter().any(|known| known.text == it.text);
        if !fitting.iter().all(is_in) {
            bail!(
                "that fits {}; give more of the name, or a --player for each spelling of one person",
                list(&fitting, SUGGESTIONS)
            );
        }
        Ok(person)
    }

    /// All spellings that unambiguously belong to the same person as `spelling`. Returns `None` if
    /// `spelling` itself could be more than one person.
    fn person(&self, spelling: &Spelling) -> Option<Vec<&Spelling<'a>>> {
        let full = self.full_name(spelling)?;
        let is_clear = |it| self.full_name(it).is_some_and(|it| it.name.is_same(&full.name));
        Some(self.0.iter().filter(|it| full.covers(it) && is_clear(it)).collect())
    }

    /// The longest spelling of which `short` is an abbreviation. Returns `None` if `short`
    /// abbreviates the names of two different people.
    fn full_name(&self, short: &Spelling) -> Option<&Spelling<'a>> {
        let longer = self.matching(|it| it.covers(short));
        fullest(&longer).filter(|full| longer.iter().all(|it| full.covers(it)))
    }

    fn unknown(&self, name: &Name) -> anyhow::Error {
        let near = self.matching(|it| name.is_near(&it.name));
        let (which, names) = match near.is_empty() {
            true => ("those with the most games", self.matching(|_| true)),
            false => ("the nearest", near),
        };
        anyhow::anyhow!("no player has that name; {which} are: {}", list(&names, SUGGESTIONS))
    }

    fn matching(&self, fits: impl Fn(&Spelling) -> bool) -> Vec<&Spelling<'a>> {
        self.0.iter().filter(|it| fits(it)).collect()
    }
}

fn fullest<'r, 'a>(spellings: &[&'r Spelling<'a>]) -> Option<&'r Spelling<'a>> {
    spellings.iter().copied().max_by_key(|it| it.name.fullness())
}

/// Lists at most `most` names, each with its number of games.
fn list(spellings: &[&Spelling], most: usize) -> String {
    let entry = |it: &&Spelling| {
        format!(
            "{} ({} {})",
            excerpt(it.text),
            it.games,
            if it.games == 1 { "game" } else { "games" }
        )
    };
    let more = (spellings.len() > most).then(|| format!("and {} more", spellings.len() - most));
    spellings.iter().take(most).map(entry).chain(more).collect::<Vec<_>>().join("; ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Game, Position};

    /// Looks `wanted` up in games written as `A v B; C`, and returns the counted and the similar
    /// names.
    fn find(wanted: &str, games: &str) -> Option<[String; 2]> {
        let game = |players: &str| {
            let mut record = Record::from(&Game::new(Position::start()));
            let (white, black) = players.split_once(" v ").unwrap_or((players, "?"));
            record.set_tag("White", white);
            record.set_tag("Black", black);
            record
        };
        let games: Vec<Record> = games.split("; ").map(game).collect();
        let wanted: Vec<String> = wanted.split("; ").map(str::to_owned).collect();
        let player = Roster::of(games.iter()).find(&wanted).ok()?;
        Some([Vec::from_iter(player.names).join("; "), player.left_out.join("; ")])
    }

    #[test]
    fn every_spelling_of_one_person_is_counted() {
        for (wanted, names) in [
            (&["novak", "Eva Novak", "NOVÁK, E"][..], "Novak; Novak, E.; Novak, Eva; Novák, Eva"),
            (&["Novak", "eva"], "E. Novak; Eva Novak; Novak E; Novak Eva; Nova\u{301}k,Eva"),
            (&["Fischer", "Robert Fischer"], "Fischer, R.; Fischer, Robert; Fischer, Robert J."),
            (&["van wely", "Wely"], "Loek van Wely; Van Wely L; Van Wely, Loek"),
            (&["Wojtaszek, Radoslaw"], "Wojtaszek, R; Wojtaszek, Radosław"),
            (&["okelly"], "O'Kelly, Alberic; O’Kelly, Albéric"),
            (&["ИВАНОВ"], "Иванов, П.; Иванов, Пётр"),
            (&["Novak, Eva"], "Novak; Novak, E."),
        ] {
            for wanted in wanted {
                let games = format!("{names}; Other, Ann");
                assert_eq!(find(wanted, &games), Some([names, ""].map(str::to_owned)), "{wanted}");
            }
        }
    }

    #[test]
    fn a_name_that_may_be_another_persons_is_named_and_not_counted() {
        for (wanted, counted, left_out) in [
            ("Paul Smith", "Smith, Paul", "Smith, Paula"),
            ("Smith, John", "Smith, John", "Smith, S."),
            ("Smith, John", "Smith, John", "Smith, John Jr."),
            ("Novak, Eva", "Novak, Eva", "Novak; Novak, E.; Novak, Emil"),
            ("Novak, E.", "Novak, E.", "Novak, Emil; Novak, Eva"),
            ("Novak, Eva; Novak, E.", "Novak, E.; Novak, Eva", "Novak, Emil"),
            ("=Novak, Eva", "Novak, Eva; Novák, Eva", "Novak, E."),
            ("Eva Novak", "Eva Novak", "Eva"),
            ("Müller, Jan", "Müller, Jan", "Mueller, Jan"),
            ("Paul, Simon", "Paul, Simon", "Simon, Paul"),
            ("Ravelin", "Ravelin", "Ravelin 1500"),
            ("张伟", "张伟", ""),
        ] {
            let found = find(wanted, &format!("{counted}; {left_out}; 章伟"));
            assert_eq!(found, Some([counted, left_out].map(str::to_owned)), "{wanted}");
        }
        assert_eq!(find("Novak, Eva", "Novak, Eva v Novak, E.").unwrap()[1], "Novak, E.");
    }

    #[test]
    fn a_name_that_fits_two_people_or_nobody_is_refused() {
        for (wanted, games) in [
            ("Smith", "Smith, Paul; Smith, Paula"),
            ("Smith, P", "Smith, Paul; Smith, Paula"),
            ("Smith", "Smith, John; Smith, S."),
            ("Smith, Paul", "Smith, Paula"),
            ("Novak, Eva", "Novak, E.; Novak, Emil"),
            (" ", "Novak, Eva"),
        ] {
            assert_eq!(find(wanted, games), None, "{wanted}");
        }
    }
}

//! The `go` command.

use super::words::{Words, read_number};
use crate::board::{Position, Variant};
use crate::engine::Go;
use crate::notation::excerpt;
use crate::search::{GameClock, Limits};
use crate::types::{Color, Depth};
use std::time::Duration;

/// The most that is assumed to be left on a clock that `go` does not mention.
const UNKNOWN_CLOCK: Duration = Duration::from_secs(10);

/// Parses the words after `go`, for a search of `root`. Also returns warnings about any that are
/// faulty.
pub fn parse(words: Words, root: Option<&Position>, variant: Variant) -> (Go, Vec<String>) {
    let words = GoWords::read(words);
    let limits = words.limits(root.map_or(Color::White, Position::side_to_move));
    let mut go = Go { infinite: words.infinite, ponder: words.ponder, ..Go::new(limits) };
    let mut warnings = Vec::new();
    if let Some(keyword) = &words.incomplete {
        warnings.push(format!("`{keyword}` needs a number; taking 0"));
    }
    if let Some(word) = words.unknown.filter(|_| !go.infinite && limits == Limits::default()) {
        warnings.push(format!("`{}` is not a limit; searching until `stop`", excerpt(&word)));
    }
    let mut fault = None;
    for parsed in words.search_moves.iter().filter_map(|text| Some(root?.parse_uci(text, variant)))
    {
        match parsed {
            Ok(mv) if go.root_moves.contains(&mv) => {}
            Ok(mv) => go.root_moves.push(mv),
            Err(error) => fault = fault.or(Some(error)),
        }
    }
    if let Some(fault) = fault {
        let instead = if go.root_moves.is_empty() { "all moves" } else { "the legal ones" };
        warnings.push(format!("searchmoves: {fault}; searching {instead}"));
    }
    (go, warnings)
}

/// The arguments of `go` as they were sent, before they are turned into limits.
#[derive(Default)]
struct GoWords {
    infinite: bool,
    ponder: bool,
    /// The first keyword that came without its number.
    incomplete: Option<String>,
    /// The first word that was not understood.
    unknown: Option<String>,
    search_moves: Vec<String>,
    time: [Option<u64>; 2],
    increment: [Option<u64>; 2],
    moves_to_go: Option<u64>,
    depth: Option<u64>,
    nodes: Option<u64>,
    mate: Option<u64>,
    move_time: Option<u64>,
}

impl GoWords {
    /// Keywords come in any order. Negative and missing numbers count as zero, so that the search
    /// still ends.
    fn read(mut words: Words) -> Self {
        let mut go = Self::default();
        let mut is_listing_moves = false;
        while let Some(word) = words.next() {
            let was_listing_moves = std::mem::take(&mut is_listing_moves);
            let limit = match &*word {
                "wtime" => &mut go.time[Color::White.index()],
                "btime" => &mut go.time[Color::Black.index()],
                "winc" => &mut go.increment[Color::White.index()],
                "binc" => &mut go.increment[Color::Black.index()],
                "movestogo" => &mut go.moves_to_go,
                "depth" => &mut go.depth,
                "nodes" => &mut go.nodes,
                "mate" => &mut go.mate,
                "movetime" => &mut go.move_time,
                other => {
                    match other {
                        "infinite" => go.infinite = true,
                        "ponder" => go.ponder = true,
                        "searchmoves" => is_listing_moves = true,
                        _ if was_listing_moves => {
                            go.search_moves.push(other.to_owned());
                            is_listing_moves = true;
                        }
                        _ => _ = go.unknown.get_or_insert_with(|| other.to_owned()),
                    }
                    continue;
                }
            };
            let number = words.next_if(|word| read_number(word).is_some());
            let number = number.and_then(|word| read_number(&word));
            *limit = Some(number.unwrap_or(0).clamp(0, u64::MAX.into()) as u64);
            if number.is_none() {
                go.incomplete.get_or_insert(word.into_owned());
            }
        }
        go
    }

    /// The limits of the search, if `mover` is to move. `infinite` cancels the time limits.
    fn limits(&self, mover: Color) -> Limits {
        Limits {
            depth: self.depth.map(|plies| Depth::new(plies.min(Depth::MAX.get() as u64) as i32)),
            nodes: self.nodes,
            move_time: self.move_time.map(Duration::from_millis).filter(|_| !self.infinite),
            clock: self.clock(mover).filter(|_| !self.infinite),
            mate: self.mate.map(saturate),
        }
    }

    fn clock(&self, mover: Color) -> Option<GameClock> {
        let has_other_limit = self.depth.or(self.nodes).or(self.move_time).or(self.mate).is_some();
        let mentioned = self.time.into_iter().chain(self.increment).flatten().next();
        let guess = mentioned.map(|ms| Duration::from_millis(ms).min(UNKNOWN_CLOCK));
        let remaining = self.time[mover.index()].map(Duration::from_millis);
        Some(GameClock {
            remaining: remaining.or(guess.filter(|_| !has_other_limit))?,
            increment: Duration::from_millis(self.increment[mover.index()].unwrap_or(0)),
            moves_to_go: self.moves_to_go.filter(|&moves| moves > 0).map(saturate),
        })
    }
}

fn saturate(number: u64) -> u32 {
    number.try_into().unwrap_or(u32::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> GoWords {
        GoWords::read(Words::new(text.as_bytes()))
    }

    #[test]
    fn each_side_gets_its_own_clock() {
        let go = parse("binc 4 wtime -1 movestogo 5 btime 2 winc 3");
        let read = |color| {
            let clock = go.limits(color).clock.unwrap();
            (clock.remaining.as_millis(), clock.increment.as_millis(), clock.moves_to_go)
        };
        assert_eq!(read(Color::White), (0, 3, Some(5)));
        assert_eq!(read(Color::Black), (2, 4, Some(5)));
    }

    #[test]
    fn the_opponents_clock_counts_only_without_another_limit() {
        assert!(parse("btime 1000").limits(Color::White).clock.is_some());
        for limit in ["depth", "nodes", "movetime", "mate"] {
            assert!(parse(&format!("btime 1000 {limit} 5")).limits(Color::White).clock.is_none());
        }
    }

    #[test]
    fn a_keyword_ends_the_list_of_moves() {
        let go = parse("searchmoves e2e4 d2d4 depth 3 g1f3 ponder");
        assert_eq!(go.search_moves, ["e2e4", "d2d4"]);
        assert_eq!((go.depth, go.ponder), (Some(3), true));
    }

    #[test]
    fn a_missing_number_does_not_swallow_the_next_keyword() {
        let go = parse("depth nodes 18446744073709551615");
        assert_eq!((go.depth, go.nodes), (Some(0), Some(u64::MAX)));
        assert_eq!(go.incomplete.as_deref(), Some("depth"));
    }
}

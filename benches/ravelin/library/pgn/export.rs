//! Makes files in the form of Lichess's monthly exports.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use ravelin::{Pgn, Position};
use std::fmt::Write;
use std::path::Path;

/// A file in the folder that `RAVELIN_TEST_DATA` names.
pub fn test_data(path: &str) -> Option<Vec<u8>> {
    let folder = std::env::var_os("RAVELIN_TEST_DATA")?;
    Some(std::fs::read(Path::new(&folder).join(path)).expect("the test data is whole"))
}

/// Games as lists of moves in SAN: amateurs' games if the test data is there, or else random ones.
fn games() -> Vec<Vec<String>> {
    if let Some(file) = test_data("amateur/games.pgn") {
        let moves = |pgn: Pgn| pgn.main_line().map(|it| it.san()).collect();
        return Pgn::read(&file[..]).flatten().map(moves).collect();
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut game = || {
        let (mut position, length) = (Position::start(), 20 + random.next_u32() as usize % 100);
        let mut play = || {
            let moves = position.legal_moves();
            let mv = moves[(random.next_u32() as usize).checked_rem(moves.len())?];
            let san = position.to_san(mv);
            position = position.after(mv);
            Some(san)
        };
        std::iter::from_fn(&mut play).take(length).collect()
    };
    (0..20_000).map(|_| game()).collect()
}

/// At least `bytes` of [`games`], each with seventeen tags and a clock reading after every move.
pub fn like_lichess(bytes: usize) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut below = |bound: u32| random.next_u32() % bound;
    let (games, mut file) = (games(), String::new());
    for game in games.iter().cycle() {
        if file.len() >= bytes {
            break;
        }
        let result = ["1-0", "0-1", "1-0", "0-1", "1/2-1/2"][below(5) as usize];
        for (name, value) in tags(result, &mut below) {
            _ = writeln!(file, "[{name} \"{value}\"]");
        }
        file.push('\n');
        let mut clocks = [600_u32; 2];
        for (ply, san) in game.iter().enumerate() {
            let (dots, clock) = ([".", "..."][ply % 2], &mut clocks[ply % 2]);
            *clock = clock.saturating_sub(below(12));
            let (number, minutes, seconds) = (ply / 2 + 1, *clock / 60, *clock % 60);
            _ = write!(file, "{number}{dots} {san} {{ [%clk 0:{minutes:02}:{seconds:02}] }} ");
        }
        _ = writeln!(file, "{result}\n");
    }
    file
}

fn tags(result: &str, below: &mut impl FnMut(u32) -> u32) -> [(&'static str, String); 17] {
    let mut word = |least: u32, most: u32| -> String {
        (0..least + below(most - least + 1)).map(|_| char::from(b'a' + below(26) as u8)).collect()
    };
    let (event, site, white, black) = (word(5, 9), word(8, 8), word(4, 18), word(4, 18));
    // About one opening in fifty has a letter outside ASCII, as Réti and Grünfeld have.
    let opening = format!("{} Defense: {}", word(5, 12), word(0, 36));
    let opening = if below(50) == 0 { format!("Réti {opening}") } else { opening };
    [
        ("Event", format!("Rated {event} game")),
        ("Site", format!("https://example.org/{site}")),
        ("Date", "2026.06.01".into()),
        ("Round", "-".into()),
        ("White", white),
        ("Black", black),
        ("Result", result.into()),
        ("UTCDate", "2026.06.01".into()),
        ("UTCTime", format!("12:{:02}:{:02}", below(60), below(60))),
        ("WhiteElo", (600 + below(2000)).to_string()),
        ("BlackElo", (600 + below(2000)).to_string()),
        ("WhiteRatingDiff", format!("+{}", below(14))),
        ("BlackRatingDiff", format!("-{}", below(14))),
        ("ECO", format!("B{:02}", below(100))),
        ("Opening", opening),
        ("TimeControl", "600+0".into()),
        ("Termination", ["Normal", "Normal", "Time forfeit"][below(3) as usize].into()),
    ]
}

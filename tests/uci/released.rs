//! What version 0.1.0 offered, and every later one must. The files in `released/` are its own
//! output. Add to this list, and never change it.

use crate::client::*;
use ravelin::{
    Color, FenError, Move, MoveError, Piece, Position, Role, SetupError, Square, Variant,
};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

/// The position that `released/hash.txt` has searched.
const QUIET_MATE: &str = "k7/8/2K5/8/7p/8/8/6R1 w - - 0 1";

fn shell(arguments: &str, input: &str) -> Vec<String> {
    let mut command = ravelin();
    command.args(arguments.split(' ')).stderr(std::process::Stdio::null());
    let mut client = Client::spawn(command);
    if !input.is_empty() {
        client.send(input);
    }
    client.close()
}

/// `line` with `N` for each number and `M` for each move, or row of moves.
fn pattern(line: &str) -> String {
    let is_move = |word: &str| word.len() == 4 && Square::from_name(&word[2..]).is_some();
    let class = |word| match word {
        _ if is_move(word) => "M",
        _ if word.parse::<f64>().is_ok() => "N",
        _ => word,
    };
    let mut words: Vec<_> = line.split_whitespace().map(class).collect();
    words.dedup_by(|a, b| *a == "M" && a == b);
    words.join(" ")
}

#[test]
fn the_options_keep_their_types_defaults_and_ranges() {
    let lines = script("uci");
    let is_built = |line: &&str| cfg!(feature = "syzygy") || !line.contains("Syzygy");
    for option in include_str!("released/options.txt").lines().filter(is_built) {
        assert!(lines.iter().any(|line| line == option), "{option}");
    }
}

#[test]
fn the_commands_keep_their_flags() {
    for (command, flags) in [
        ("help", "perft bench solve analyse cpu --help --version -h -V"),
        ("bench --help", "[DEPTH]"),
        ("solve --help", "<FILE> --movetime --nodes --depth --option"),
        ("analyse --help", "<FILE> --movetime --nodes --depth --option"),
        ("analyze --help", "<FILE>"),
        ("perft --help", "[DEPTH] --fen --moves --chess960 --divide --stats --threads --hash"),
        ("perft --help", "--no-bulk --sliders --part --json --suite --max-depth"),
        ("perft --help", "--compare --timeout"),
    ] {
        let help = shell(command, "").join(" ");
        for flag in flags.split(' ') {
            assert!(help.split([' ', ',', '.']).any(|word| word == flag), "{command}: {flag}");
        }
    }
}

#[test]
fn the_output_lines_keep_their_form() {
    let uci = format!(
        "uci\nisready\ngo depth 3\neval\ngo perft 1\nbench 1\n\
         setoption name UCI_ShowWDL value true\nposition fen {MATE_IN_ONE}\ngo depth 2"
    );
    let lines = [
        script(uci),
        shell("bench 1", ""),
        shell("solve - --depth 2", "k7/8/1K6/8/8/8/8/7R w - - dm 1;"),
    ];
    let patterns: Vec<_> = lines.concat().iter().map(|line| pattern(line)).collect();
    for expected in [
        "id author the Ravelin developers",
        "uciok",
        "readyok",
        "info depth N seldepth N multipv N score cp N nodes N nps N hashfull N tbhits N time N pv M",
        "info depth N seldepth N multipv N score mate N wdl N N N nodes N nps N hashfull N \
         tbhits N time N pv M",
        "bestmove M ponder M",
        "bestmove M",
        "Network: N",
        "Endgame: nothing special applies",
        "Evaluation: N (in pawns, from White's side)",
        "e2e4: N",
        "Nodes searched: N",
        "ok line N Rh8# #1",
        "solved 1/1",
    ] {
        assert!(patterns.iter().any(|line| line == expected), "{expected} in {patterns:#?}");
    }
    assert_eq!(count(&patterns, "N nodes N nps"), 2);
    let cpu = shell("cpu", "");
    let labels: Vec<_> = cpu.iter().filter_map(|line| line.split(": ").next()).collect();
    assert_eq!(labels[..3], ["level", "sliders", "available"]);
}

#[test]
fn the_library_keeps_its_items() -> Result<(), Box<dyn Error>> {
    fn is_value<T: Copy + Eq + Debug + Send + Sync>() {}
    fn is_key<T: Copy + Eq + Hash + Debug + Send + Sync>() {}
    fn is_ordered<T: Ord>() {}
    fn is_shown<T: Display>() {}
    fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
    let _ = [is_value::<Position>, is_value::<Variant>, is_value::<SetupError>];
    let _ = [is_key::<Color>, is_key::<Role>, is_key::<Piece>, is_key::<Square>, is_key::<Move>];
    let _ = [is_ordered::<Role>, is_ordered::<Square>, is_shown::<Color>, is_shown::<Square>];
    let _ = [is_error::<FenError>, is_error::<MoveError>, is_error::<SetupError>];

    const E1: Square = Square::new(4, 0);
    assert_eq!([Square::from_name("e1"), Some(Square::from_index(4))], [Some(E1); 2]);
    assert_eq!((E1.index(), E1.file(), E1.rank(), E1.to_string()), (4usize, 4u8, 0u8, "e1".into()));
    let roles = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King];
    assert!(roles.is_sorted());

    let position = Position::from_fen(KIWIPETE, Variant::default())?;
    assert_eq!(position.piece_on(E1), Some(Piece { color: Color::White, role: Role::King }));
    let moves: Vec<Move> = position.legal_moves();
    let mv = position.parse_uci("e1g1", Variant::Standard)?;
    assert!(moves.contains(&mv) && mv.is_castle() && !mv.is_capture() && !mv.is_en_passant());
    assert_eq!((mv.from(), mv.to(), mv.promotion()), (E1, Square::new(7, 0), None::<Role>));
    assert_eq!(mv.to_uci(Variant::Chess960), "e1h1");
    let next = position.play(mv);
    assert_eq!([next.side_to_move(), !Color::White], [Color::Black; 2]);
    assert_eq!((next.halfmove_clock(), next.fullmove_number()), (1u16, 1u16));
    assert!(!next.in_check() && !next.is_checkmate());
    assert_eq!(Position::start().to_fen(), START);

    let bad_move = |text| position.parse_uci(text, Variant::Standard).unwrap_err();
    assert_eq!(bad_move("e1"), MoveError::Malformed("e1".into()));
    assert_eq!(bad_move("e1e8"), MoveError::Illegal("e1e8".into()));
    for (fen, error) in [
        ("", FenError::Empty),
        ("8/8 w", FenError::RankCount(2)),
        ("k7/8/8/8/8/8/8/K6 w", FenError::RankLength(1)),
        ("k7/8/8/8/8/8/8/K6x w", FenError::Piece('x')),
        ("k7/8/8/8/8/8/8/K7", FenError::NoSideToMove),
        ("k7/8/8/8/8/8/8/K7 x", FenError::SideToMove("x".into())),
        ("k7/8/8/8/8/8/8/K7 w x", FenError::Castling('x')),
        ("k7/8/8/8/8/8/8/K7 w - x", FenError::EnPassant("x".into())),
        ("k7/8/8/8/8/8/8/K7 w - - x", FenError::Counter("x".into())),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 x", FenError::ExtraField("x".into())),
        ("k7/8/8/8/8/8/8/8 w", FenError::Setup(SetupError::NoKing(Color::White))),
        ("k7/8/8/8/8/8/8/KK6 w", SetupError::SeveralKings(Color::White).into()),
        ("k7/8/8/8/8/8/8/K3P3 w", SetupError::PawnOnBackRank(E1).into()),
        ("k7/8/8/8/8/8/R7/K7 w", SetupError::WaitingSideInCheck(Color::Black).into()),
    ] {
        assert_eq!(Position::from_fen(fen, Variant::Standard), Err(error), "{fen}");
    }
    Ok(())
}

/// A hash file of 1 MB. Its `listing` has the offset and the bytes of each word that is not zero.
fn hash_file(listing: &str) -> Vec<u8> {
    let mut bytes = vec![0; 48 + (1 << 20) + 4];
    for (offset, hex) in listing.lines().filter_map(|it| it.split_once(' ')) {
        let word = &mut bytes[usize::from_str_radix(offset, 16).unwrap()..][..hex.len() / 2];
        let digits = u64::from_str_radix(hex, 16).unwrap().to_be_bytes();
        word.copy_from_slice(&digits[8 - word.len()..]);
    }
    bytes
}

fn file_with(bytes: &[u8]) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// `bytes` with `field` at `offset` in the header, and the checksum to go with that.
fn with_header(mut bytes: Vec<u8>, offset: usize, field: &[u8]) -> Vec<u8> {
    bytes[offset..][..field.len()].copy_from_slice(field);
    let (body, checksum) = bytes.split_last_chunk_mut::<4>().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    bytes
}

#[test]
fn a_hash_file_of_version_1_saves_time_though_the_network_has_changed() {
    // It holds a search to depth 8. The copy names a network that no release has had.
    let bytes = hash_file(include_str!("released/hash-kiwipete.txt"));
    for file in [file_with(&bytes), file_with(&with_header(bytes, 24, &[1; 4]))] {
        let [fresh, loaded] = ["", "setoption name Load Hash"].map(|command| {
            let mut client = Client::new();
            client.set_path("HashFile", file.path());
            client.ask(command);
            client.search(KIWIPETE, "depth 6").main_line().number("nodes")
        });
        assert!(3 * loaded < 2 * fresh, "{loaded} nodes against {fresh}");
    }
}

#[test]
fn a_hash_file_of_version_1_lends_no_scores_from_weak_play() {
    let at_elo_1500 =
        with_header(hash_file(include_str!("released/hash.txt")), 28, &1500u16.to_le_bytes());
    let (file, mut client) = (file_with(&at_elo_1500), Client::new());
    client.set("Driver", "MTDf");
    client.set_path("HashFile", file.path());
    assert_tells(&client.ask("setoption name Load Hash"), "its 1 MB");
    assert_ne!(client.search(QUIET_MATE, "depth 1").main_line().score(), "mate 2");
}

#[test]
fn a_hash_file_of_version_1_still_knows_its_mate() {
    let file = file_with(&hash_file(include_str!("released/hash.txt")));
    let mut client = Client::new();
    // Null windows take the table's word at every node.
    client.set("Driver", "MTDf");
    assert_ne!(client.search(QUIET_MATE, "depth 1").main_line().score(), "mate 2");
    client.set_path("HashFile", file.path());
    assert_tells(&client.ask("setoption name Load Hash"), "its 1 MB");
    assert_eq!(client.go("depth 1").main_line().score(), "mate 2");
}

/// A network of version 1 or 2 with two king buckets, two output buckets and arbitrary weights.
fn old_network(version: u32) -> Vec<u8> {
    let [threats, pairs] = if version == 1 { [0, 0] } else { [6144, 2208] };
    let mut body = [128u16, 2, 2, 768, 16, 32, threats, pairs].map(u16::to_le_bytes).concat();
    body.extend((0..32).map(|square| u8::from(square >= 8)));
    let (mut state, relations) = (1u32, 128 * i32::from(threats + pairs));
    for (count, size, width) in
        [(2 * 768 * 128, 40, 2), (128, 200, 2), (relations, 20, 1), (4096, 64, 1), (2242, 500, 2)]
    {
        for _ in 0..count {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            body.extend(&((state >> 16) as i32 % (2 * size + 1) - size).to_le_bytes()[..width]);
        }
    }
    let checksum = crc32fast::hash(&body).to_le_bytes();
    [&b"RAVELNET"[..], &version.to_le_bytes(), &checksum, &body].concat()
}

#[test]
fn network_files_of_versions_1_and_2_still_give_their_scores() {
    for (version, scores) in [(1, [30, -147, -129, -265]), (2, [-602, 97, -77, 615])] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, old_network(version)).unwrap();
        let network = ravelin::internals::Network::load(file.path()).unwrap();
        let score = |fen| network.evaluate(crate::search::game(fen, "").position()).get();
        let ending = "8/k7/3p4/p2P1p2/P2P1P2/8/1K6/8 b - - 0 1";
        assert_eq!([START, KIWIPETE, MATE_IN_ONE, ending].map(score), scores);

        let mut client = Client::new();
        assert_eq!(client.set_path("EvalFile", file.path()), [""; 0]);
        assert_eq!(client.search(MATE_IN_ONE, "depth 4").best(), "a1a8");
    }
}

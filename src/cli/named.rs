//! The positions that `--fen` knows by name.

/// The positions on the Chess Programming Wiki's page "Perft Results", numbered as they are there.
const POSITIONS: [(&[&str], &str); 6] = [
    (&["startpos", "position1"], "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    (
        &["kiwipete", "position2"],
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    ),
    (&["position3"], "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
    (&["position4"], "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"),
    (&["position5"], "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"),
    (&["position6"], "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"),
];

/// The FEN for a value of `--fen`: the named position if it is a known name, and otherwise the
/// value itself.
pub(super) fn fen(given: Option<&str>) -> &str {
    let given = given.unwrap_or("startpos");
    let is_named = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(given.trim()));
    POSITIONS.iter().find(|(names, _)| is_named(names)).map_or(given, |(_, fen)| fen)
}

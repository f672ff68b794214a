//! The commands beyond UCI: `d`, `eval`, `bench`, `go perft` and `help`.

use crate::client::*;

#[test]
fn d_shows_the_board_fen_key_and_checkers() {
    let lines = script("position startpos moves e2e4 f7f6 d1h5\nd");
    assert_eq!(lines[1], "8 | r | n | b | q | k | b | n | r |");
    assert_eq!(lines[7], "5 |   |   |   |   |   |   |   | Q |");
    assert_eq!(lines[19], "Fen: rnbqkbnr/ppppp1pp/5p2/7Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 1 2");
    assert!(u64::from_str_radix(lines[20].strip_prefix("Key: ").unwrap(), 16).is_ok());
    assert_eq!(lines[21], "Checkers: h5");
    let lines = script("position fen r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1\nd");
    assert_eq!(lines[21..], ["Checkers:", "Knight forks: c7"]);
}

#[test]
fn eval_values_each_piece_from_the_white_side_whoever_moves() {
    for side in ["w", "b"] {
        let fen = format!("r3k3/pppp4/8/8/8/8/PPPP4/3QK3 {side} - - 0 1");
        let lines = script(format!("position fen {fen}\neval"));
        let value = |row: usize, file: usize| {
            lines[row].split('|').nth(1 + file).unwrap().trim().parse::<f64>().unwrap()
        };
        assert!(value(2, 0) < -1.0 && value(23, 3) > 2.0, "{lines:#?}");
        assert!(lines.last().unwrap().starts_with("Evaluation: +"), "{lines:#?}");
    }
}

#[test]
fn eval_names_what_is_known_of_an_ending() {
    let fen = "k7/8/8/8/P7/8/8/K1B5 w - - 0 1";
    let known =
        ravelin::internals::endgame::describe(crate::search::game(fen, "").position()).unwrap();
    let lines = script(format!("position fen {fen}\neval"));
    assert!(lines.contains(&format!("Endgame: {known}")), "{lines:#?}");
    assert!(lines.last().unwrap().starts_with("Evaluation: +0.00"), "{lines:#?}");
}

#[test]
fn eval_ends_in_the_static_eval_of_the_search() {
    use ravelin::Value;
    use ravelin::internals::{Network, static_eval};
    for clock in [0, 80] {
        let fen = format!("r3k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - {clock} 90");
        let position = *crate::search::game(&fen, "").position();
        let value = Value::new(static_eval(&Network::embedded(), &position), &position);
        let lines = script(format!("position fen {fen}\neval"));
        assert_eq!(count(&lines, &format!("Evaluation: {value:+} ")), 1, "{lines:#?}");
    }
}

#[test]
fn go_perft_divides_and_finishes_before_quit() {
    let lines = script(format!("position fen {KIWIPETE}\ngo perft 3\nisready\nquit"));
    assert!(lines.contains(&"e1g1: 2059".to_owned()), "{lines:#?}");
    assert_eq!(lines[48..], ["", "Nodes searched: 97862", "readyok"]);
    assert_eq!(script("go perft 0").last().unwrap(), "Nodes searched: 1");
    assert_tells(&script("go perft"), "go perft DEPTH");
    assert_eq!(count(&script("go perft 99999999999"), "info string"), 1);
}

#[test]
fn stop_ends_a_count_without_a_total() {
    assert_eq!(script("go perft 14\nstop"), ["info string the count was stopped"]);
}

#[test]
fn bench_counts_the_same_whatever_the_options() {
    let lines = script("bench 3\nsetoption name MultiPV value 3\nbench 3\nbench x\nquit");
    let nodes = |line: &str| line.split_once(" nodes ").unwrap().0.parse::<u64>().unwrap();
    assert!(nodes(&lines[0]) > 0 && nodes(&lines[0]) == nodes(&lines[1]));
    assert_tells(&lines, "bench takes a depth");
}

#[test]
fn help_names_the_commands() {
    let lines = script("help");
    for command in ["position", "go", "stop", "d ", "eval", "setoption", "bench", "quit"] {
        assert!(count(&lines, &format!("  {command}")) > 0, "{command}");
    }
}

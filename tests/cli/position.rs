//! `ravelin analyse --fen`.

use crate::run::ravelin;

#[test]
fn a_position_gets_a_board_and_lines_in_san_with_scores_for_white() {
    let run = ravelin("analyse --fen startpos --moves 1.f3 e7e5 2. g4 --lines 2 --depth 3", "");
    assert!(run.status == Some(0) && run.out.contains("4  .  .  .  .  .  .  P  .\n"), "{run:?}");
    let rows: Vec<&str> = run.out.lines().skip_while(|&it| it != "depth 3").skip(1).collect();
    assert_eq!((rows.len(), rows[0].trim()), (2, "#-1  2... Qh4#"));
}

#[test]
fn a_finished_game_and_bad_input_are_named() {
    assert_eq!(ravelin("analyse --moves f3 e5 g4 Qh4", "").last_line(), "White is checkmated.");
    for (arguments, cause) in [
        ("--fen 8/8", "--fen"),
        ("--moves e4 e4", "e4 is an illegal move"),
        ("- --fen startpos", "--fen"),
        ("", "FILE"),
    ] {
        let run = ravelin(&format!("analyse {arguments}"), "");
        assert!(run.status == Some(2) && run.out.is_empty() && run.err.contains(cause), "{run:?}");
    }
}

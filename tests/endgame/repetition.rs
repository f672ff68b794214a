//! A game's history outranks a recognizer or a tablebase.

use crate::support::{Dice, LOSS, WIN, position, verdict};
use ravelin::internals::{PvLine, Request, Score, Searcher, Tablebases, on_search_stack};
use ravelin::{Game, Limits, Move, Position, Variant};
use std::sync::Arc;

struct Player(Searcher, Option<Arc<Tablebases>>);

impl Player {
    fn new(tablebases: Option<Arc<Tablebases>>) -> Self {
        Self(Searcher::new(), tablebases)
    }

    fn best(&mut self, game: &Game) -> PvLine {
        let limits = Limits::new().depth(5);
        let request = Request { tablebases: self.1.clone(), ..Request::new(game.clone(), limits) };
        let search = || self.0.search(request, &Arc::default(), &mut |_| ());
        on_search_stack(search).unwrap().lines.remove(0)
    }
}

fn game(fen: &str, moves: &str) -> Game {
    moves.split_whitespace().fold(Game::new(position(fen)), |game, text| {
        game.after(game.position().parse_uci(text, Variant::Standard).unwrap())
    })
}

fn allows_claim(game: &Game, mv: Move) -> bool {
    let next = game.after(mv);
    let mut replies = next.position().legal_moves().into_iter();
    next.occurrences() >= 3 || replies.any(|reply| next.after(reply).occurrences() >= 3)
}

/// A won game that has gone to and fro, with the winner to move. `is_decided` says whether the
/// winner still wins.
fn shuffled(
    dice: &mut Dice,
    material: &str,
    is_decided: &impl Fn(&Position, bool) -> bool,
) -> Game {
    'games: loop {
        let (mut game, mut played) = (Game::new(dice.ending(material)), Vec::<Move>::new());
        let length = 5 + dice.below(7);
        for ply in 0..length {
            let (now, winner_moves_next) = (*game.position(), (length - ply) % 2 == 1);
            let mut moves = now.legal_moves();
            moves.retain(|&mv| {
                let next = game.after(mv);
                next.position().halfmove_clock() > 0
                    && next.occurrences() < 3
                    && is_decided(next.position(), winner_moves_next)
            });
            let undoes = |mv: &Move| {
                ply >= 2 && mv.to() == played[ply - 2].from() && mv.from() == played[ply - 2].to()
            };
            if moves.iter().any(undoes) && dice.below(8) > 0 {
                moves.retain(undoes);
            }
            if moves.is_empty() {
                continue 'games;
            }
            played.push(dice.pick(&moves));
            game.make(played[ply]);
        }
        if !game.repeated().is_empty() {
            return game;
        }
    }
}

/// Returns in how many games some winning move would have allowed a claim.
fn count_avoided_claims(
    player: &mut Player,
    materials: &[&str],
    is_decided: impl Fn(&Position, bool) -> bool,
) -> usize {
    let (mut dice, mut traps) = (Dice::new(17), 0);
    for material in materials {
        let game = shuffled(&mut dice, material, &is_decided);
        let mut winning = game.position().legal_moves();
        winning.retain(|&mv| is_decided(&game.position().play(mv), false));
        let (risky, safe): (Vec<Move>, Vec<Move>) =
            winning.iter().partition(|&&mv| allows_claim(&game, mv));
        if !safe.is_empty() {
            // The TT is left to know the position without its history.
            player.best(&Game::new(*game.position()));
            let best = player.best(&game);
            let fen = game.position().to_fen();
            assert!(!allows_claim(&game, best.moves[0]), "{fen}");
            traps += usize::from(!risky.is_empty());
        }
    }
    traps
}

fn check_the_pawn_that_no_longer_wins(mut player: Player) {
    let fen = "3k4/8/2K5/2P5/8/8/8/8 w - - 0 1";
    // Kb7 still wins. After Kd6 every way forward passes through the first position.
    assert!(player.best(&game(fen, "c6d6 d8c8 d6c6 c8d8")).score > Score::new(1000));
    let mut drawn = game(fen, "c6d6 d8c8 d6c6 c8d8 c6d6");
    while !drawn.is_drawn_by_rule() && drawn.position().has_legal_move() {
        let best = player.best(&drawn);
        assert_eq!(best.score, Score::DRAW, "{}", drawn.position().to_fen());
        drawn.make(best.moves[0]);
    }
    assert!(!drawn.position().is_checkmate());
}

#[test]
fn a_recognized_win_that_needs_a_third_repetition_is_a_draw() {
    check_the_pawn_that_no_longer_wins(Player::new(None));
}

#[test]
fn no_claim_is_allowed_while_another_move_wins_by_a_recognizer() {
    let is_decided =
        |position: &Position, wins| verdict(position) == Some(if wins { WIN } else { LOSS });
    let materials = ["KPk", "KRk", "KQk", "KBNk", "KBHk"].repeat(20);
    let traps = count_avoided_claims(&mut Player::new(None), &materials, is_decided);
    assert!(traps >= 50, "{traps}");
}

#[cfg(feature = "syzygy")]
mod with_tables {
    use super::*;
    use crate::support::tables;

    #[test]
    #[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn the_fastest_win_is_left_if_the_reply_claims_a_draw() {
        let tables = Some(Arc::new(tables()));
        let mut player = Player::new(tables.clone());
        let mut game = game("1k6/8/2K5/5R2/8/8/8/8 w - - 0 1", "c6c5 b8c8 c5c6 c8b8 c6c5 b8c8");
        while !game.position().is_checkmate() {
            let best = player.best(&game);
            assert!(best.score.is_decisive() && !game.is_drawn_by_rule(), "{best:?}");
            game.make(best.moves[0]);
        }
        check_the_pawn_that_no_longer_wins(Player::new(tables));
    }

    /// The winner has twice taken the one fastest move back, and the loser its reply.
    fn with_the_fastest_move_spoilt(
        dice: &mut Dice,
        tables: &Tablebases,
        material: &str,
    ) -> Option<Game> {
        let root = dice.ending(material);
        let dtz = |position: &Position| tables.probe_dtz(position).unwrap().plies;
        let plies = Some(dtz(&root)).filter(|plies| (4..60).contains(plies))?;
        let mut fastest = root.legal_moves();
        fastest.retain(|&mv| (-plies..0).contains(&dtz(&root.after(mv))));
        let [mv] = fastest[..] else { return None };
        let reply = dice.pick(&root.after(mv).legal_moves());
        let [there, back] = [[mv.from(), mv.to()], [mv.to(), mv.from()]];
        let [answer, undo] = [[reply.from(), reply.to()], [reply.to(), reply.from()]];
        let mut game = Game::new(root.after(mv).play(reply));
        for [from, to] in [back, undo, there, answer, back, undo] {
            game.make(game.position().parse_uci(&format!("{from}{to}"), Variant::Standard).ok()?);
        }
        (game.position().key() == root.key() && allows_claim(&game, mv)).then_some(game)
    }

    #[test]
    #[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn a_win_that_is_still_claimed_is_played_out_against_every_repetition() {
        let (tables, mut dice) = (Arc::new(tables()), Dice::new(18));
        let (mut player, mut wins) = (Player::new(Some(tables.clone())), 0);
        for material in ["KPk", "KRk", "KQk", "KQkr"].repeat(4) {
            let games = std::iter::repeat_with(|| {
                with_the_fastest_move_spoilt(&mut dice, &tables, material)
            });
            let mut game = games.flatten().next().unwrap();
            let fen = game.position().to_fen();
            if !player.best(&game).score.is_win() {
                continue;
            }
            while game.position().halfmove_clock() > 0 && !game.position().is_checkmate() {
                let best = player.best(&game);
                assert!(best.score.is_decisive() && !game.is_drawn_by_rule(), "{fen}");
                assert!(best.score.is_loss() || !allows_claim(&game, best.moves[0]), "{fen}");
                game.make(best.moves[0]);
            }
            wins += 1;
        }
        assert!(wins >= 12, "{wins}");
    }

    #[test]
    #[ignore = "needs the Syzygy tables in RAVELIN_TEST_DATA"]
    fn no_claim_is_allowed_while_another_move_wins_by_the_tables() {
        let tables = Arc::new(tables());
        let is_decided = |position: &Position, wins: bool| {
            let plies = tables.probe_dtz(position).unwrap().plies;
            (1..80).contains(&if wins { plies } else { -plies })
        };
        let materials = ["KPk", "KRk", "KQk", "KBNk", "KQkr", "KRkp", "KPkp", "KQkp"].repeat(15);
        let traps =
            count_avoided_claims(&mut Player::new(Some(tables.clone())), &materials, is_decided);
        assert!(traps >= 60, "{traps}");
    }
}

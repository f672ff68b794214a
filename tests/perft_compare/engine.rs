//! The other engine. It is this test program, started once more with its ways in the environment.

use crate::board::{Board, Step};
use std::process::{self, Command};
use std::{env, io};

const FAULT: &str = "RAVELIN_PLANTED_FAULT";
const STYLE: &str = "RAVELIN_PLANTED_STYLE";

/// The command that starts a count, the line for a move, and the line for the total.
pub type Style = [&'static str; 3];
pub const STOCKFISH: Style = ["go perft", "MOVE: N\r", "\nNodes searched: N\n"];

/// The exit status of `ravelin perft`, and its standard output followed by its standard error.
pub fn compare(fault: &str, style: Style, arguments: &[&str]) -> (i32, String) {
    let program = env::current_exe().unwrap();
    let name = program.file_name().unwrap().display();
    let output = Command::new(env!("CARGO_BIN_EXE_ravelin"))
        .args(["perft", "--compare", &format!("./{name} --exact {} --nocapture", crate::HOST)])
        .args(arguments)
        .current_dir(program.parent().unwrap())
        .envs([(FAULT, fault), (STYLE, &style.join("|")), ("RUST_BACKTRACE", "0")])
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

/// Becomes the engine, if this process was started as one.
pub fn serve_if_asked() {
    let (Ok(fault), Ok(style)) = (env::var(FAULT), env::var(STYLE)) else { return };
    let style: [&str; 3] = Vec::from_iter(style.split('|')).try_into().unwrap();
    let set_up = |fen: &str, moves: &str| {
        let steps = moves.split_whitespace().map(Step::named);
        steps.fold(Board::new(fen, &fault), |board, step| board.play(step))
    };
    println!();
    if style[0] == "script" {
        let words: Vec<String> = env::args().skip(4).chain([String::new()]).collect();
        let [depth, fen, moves, ..] = &words[..] else { process::exit(1) };
        answer(&set_up(fen, moves), depth, &fault, style);
        process::exit(0);
    }
    let mut board = None;
    for line in io::stdin().lines().map(Result::unwrap).take_while(|line| line != "quit") {
        if let Some(position) = line.strip_prefix("position fen ") {
            let (fen, moves) = position.split_once(" moves ").unwrap_or((position, ""));
            board = Some(set_up(fen, moves));
        } else if let Some(depth) = line.strip_prefix(style[0]) {
            answer(board.as_ref().unwrap(), depth, &fault, style);
        } else if line == "isready" {
            println!("readyok");
        }
    }
    process::exit(0);
}

fn answer(board: &Board, depth: &str, fault: &str, [_, move_line, total_line]: [&str; 3]) {
    match fault {
        "is-silent" => return,
        "dies" => process::exit(3),
        "babbles" => loop {
            println!("info string thinking");
        },
        _ => println!("info string counting: 1"),
    }
    let depth: u32 = depth.trim().parse().unwrap();
    let mut total = u64::from(fault == "adds-wrongly");
    let mut steps = board.steps();
    steps.extend(steps.iter().copied().find(|it| fault == "castles-twice" && it.name() == "e1g1"));
    for step in steps {
        let stale = u64::from(fault == "takes-back-wrongly" && depth == 2);
        let nodes = board.play(step).count(depth - 1) + stale;
        println!("{}", move_line.replace('N', &nodes.to_string()).replace("MOVE", &step.name()));
        total += nodes;
    }
    println!("{}", total_line.replace(" N", &format!(" {total}")));
}

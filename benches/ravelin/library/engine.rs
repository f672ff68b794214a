//! Evaluating, small searches, and emptying the hash table.

use super::input::Samples;
use crate::ratio::{is_wanted, report, seconds_per_call};
use cpu_time::ProcessTime;
use ravelin::{Engine, Game, Limits, Position};
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

const NODE: &str = "a node of our search";

pub fn bench(samples: &Samples) {
    let positions: Vec<_> = samples.ours.iter().map(|it| it.0).collect();
    let roots: Vec<_> = positions.iter().step_by(positions.len().div_ceil(8)).copied().collect();
    let (mut engine, mut peer) = (Engine::new(), Engine::new());
    let mut node = || seconds_per_node(&mut peer, &roots, 20_000, true);

    // A step that is a large prime takes each position from another game than the one before.
    let unrelated = (0..positions.len()).map(|at| positions[at * 7919 % positions.len()]).collect();
    for (name, batch) in [("evaluate-game", &positions), ("evaluate-unrelated", &unrelated)] {
        let evaluate = || engine.evaluate_all(batch).map(black_box).count();
        report(name, NODE, || seconds_per_call(evaluate) / batch.len() as f64, &mut node);
    }

    // Each round searches other positions, which the hash table does not know yet.
    let mut batches = unrelated.chunks(50).cycle();
    for (name, nodes, forgets) in [
        ("search-100-nodes", 100, false),
        ("search-1000-nodes", 1_000, false),
        ("search-1000-nodes-new-game", 1_000, true),
    ] {
        let small = || seconds_per_node(&mut engine, batches.next().unwrap(), nodes, forgets);
        report(name, NODE, small, &mut node);
    }
    report("engine-new", NODE, || seconds_per_call(Engine::new), &mut node);

    // With one thread a short search leaves a list of what it wrote. With two, all is emptied.
    new_game("ucinewgame-short-search", 1);
    new_game("ucinewgame-whole-table", 2);
}

/// The processor time of searching each of the `roots`, over the nodes searched.
fn seconds_per_node(engine: &mut Engine, roots: &[Position], nodes: u64, forgets: bool) -> f64 {
    let start = ProcessTime::now();
    let search = |&root: &Position| {
        if forgets {
            engine.new_game();
        }
        engine.search(&Game::new(root), Limits::new().nodes(nodes)).unwrap().nodes
    };
    let searched: u64 = roots.iter().map(search).sum();
    start.elapsed().as_secs_f64() / searched as f64
}

/// Times `ucinewgame` with 1 GB of hash against the engine that `RAVELIN_STOCKFISH_17` names. The
/// other process's time comes from Linux's `/proc`.
fn new_game(name: &str, threads: usize) {
    if !is_wanted(name) {
        return;
    }
    let path = std::env::var_os("RAVELIN_STOCKFISH_17").filter(|_| cfg!(target_os = "linux"));
    let Some(path) = path else {
        return println!("ratio/{name} needs Linux, and Stockfish's path in RAVELIN_STOCKFISH_17");
    };
    let mut child =
        Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut lines = BufReader::new(output).lines().map(Result::unwrap);
    let mut ask = move |commands: &str, answer: &str| {
        writeln!(input, "{commands}").unwrap();
        lines.find(|line| line.starts_with(answer)).expect("Stockfish answers");
    };
    let options = format!("setoption name Threads value {threads}\nsetoption name Hash value 1024");
    ask(&format!("uci\n{options}\nisready"), "readyok");
    let id = child.id();
    let theirs = move || {
        ask("position startpos\ngo nodes 20000", "bestmove");
        let start = seconds_of_process(id);
        ask("ucinewgame\nisready", "readyok");
        seconds_of_process(id) - start
    };

    let mut engine = Engine::new();
    engine.set_option("Threads", threads).unwrap();
    engine.set_option("Hash", 1024).unwrap();
    let ours = || {
        engine.search(&Game::default(), Limits::new().nodes(20_000)).unwrap();
        let start = ProcessTime::now();
        engine.new_game();
        start.elapsed().as_secs_f64()
    };
    report(name, "Stockfish", ours, theirs);
    // Its input was closed when `theirs` was dropped.
    child.wait().unwrap();
}

fn seconds_of_process(id: u32) -> f64 {
    let of_thread = |thread: std::fs::DirEntry| {
        let times = std::fs::read_to_string(thread.path().join("schedstat")).unwrap();
        times.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e9
    };
    std::fs::read_dir(format!("/proc/{id}/task")).unwrap().flatten().map(of_thread).sum()
}

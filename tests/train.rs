//! `ravelin-train`, driven as its users drive it.
#![cfg(feature = "train")]

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use ravelin::internals::{NetworkFile, Token};
use tempfile::TempDir;

const TRAIN: &str = "train --pool pool --width 128 --king-buckets 4 --batch 256";

/// A folder to work in, with a teacher.
struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        write_teacher(&mut File::create(workshop.path("teacher")).unwrap());
        workshop
    }

    fn with_pool() -> Self {
        let workshop = Self::new();
        workshop.generate("--pool pool --positions 3k");
        workshop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn network(&self, name: &str) -> NetworkFile {
        NetworkFile::from_bytes(&self.read(name)).unwrap()
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ravelin-train"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn generate(&self, arguments: &str) -> String {
        self.run(&format!("generate --teacher teacher --plain --file-size 1k --keep 2 {arguments}"))
    }

    fn loss(&self, network: &str) -> f64 {
        let report = self.run(&format!("loss --pool pool --network {network}"));
        report.split(' ').nth(1).unwrap().parse().unwrap()
    }

    /// For each phase, the loss and the percentage of positions.
    fn phases(&self, pool: &str, network: &str) -> Vec<[f64; 2]> {
        let report = self.run(&format!("loss --pool {pool} --network {network}"));
        let numbers = |line: &str| {
            let words: Vec<_> = line.split([' ', '%']).filter(|word| !word.is_empty()).collect();
            [4, 6].map(|at| words[at].parse().unwrap())
        };
        report.lines().skip(1).map(numbers).collect()
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let Output { status, stderr, .. } = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert!(
            status.code() == Some(2) && message.contains(cause),
            "{arguments}: {status}: {message}"
        );
    }
}

/// A teacher in Stockfish's format that only counts material. All its other weights are zero.
fn write_teacher(file: &mut File) {
    const INPUTS: u64 = 22_528;
    const MATERIAL_AT: u64 = 16 + 2048 * (1 + INPUTS);
    const VALUES: [i32; 11] = [1, -1, 3, -3, 3, -3, 5, -5, 9, -9, 0];
    file.write_all([0x7af3_2f20_u32, 0x1c10_2ef2].map(u32::to_le_bytes).as_flattened()).unwrap();
    let row = |input| [(VALUES[input as usize / 64 % 11] * 16 * 361).to_le_bytes(); 8];
    file.seek(SeekFrom::Start(MATERIAL_AT)).unwrap();
    file.write_all((0..INPUTS).flat_map(row).collect::<Vec<_>>().as_flattened()).unwrap();
    file.set_len(MATERIAL_AT + 32 * INPUTS + 8 * 17_640).unwrap();
}

#[test]
fn a_seed_gives_the_same_files_on_any_threads_and_after_a_stop() {
    let workshop = Workshop::with_pool();
    workshop.generate("--pool again --positions 2k --threads 3");
    fs::remove_file(workshop.path("again/1-000000.samples")).unwrap();
    assert!(
        workshop.generate("--pool again --positions 3k --threads 1").starts_with("made 2,000 ")
    );
    assert_eq!(workshop.names("again"), workshop.names("pool"));
    for name in workshop.names("pool") {
        assert!(workshop.read(&format!("pool/{name}")) == workshop.read(&format!("again/{name}")));
    }
    workshop.generate("--pool pool --positions 1k --seed 2");
    assert!(workshop.read("pool/2-000000.samples") != workshop.read("pool/1-000000.samples"));
}

#[test]
fn walls_need_no_teacher_and_their_labels_can_be_learnt() {
    let workshop = Workshop::new();
    let walls = "generate-walls --plain --nodes 50 --positions 2k --file-size 1k";
    workshop.run(&format!("{walls} --pool pool --threads 2"));
    workshop.run(&format!("{walls} --pool again --threads 1"));
    assert!(workshop.read("pool/1-000001.samples") == workshop.read("again/1-000001.samples"));

    workshop.run(&format!("{TRAIN} --out untrained --samples 1"));
    workshop.run(&format!("{TRAIN} --out trained --samples 30k --rate 0.01"));
    assert!(workshop.loss("trained") < workshop.loss("untrained") / 2.0);
}

#[test]
fn a_full_pool_loses_its_oldest_files_and_nothing_else() {
    let workshop = Workshop::new();
    fs::create_dir(workshop.path("pool")).unwrap();
    fs::write(workshop.path("pool/notes"), "mine").unwrap();
    workshop.generate("--pool pool --positions 4k --pool-limit 2k --threads 1");
    assert_eq!(workshop.names("pool"), ["1-000002.samples", "1-000003.samples", "notes"]);
    assert!(
        workshop.generate("--pool pool --positions 5k --pool-limit 2k").starts_with("made 1,000 ")
    );
    assert_eq!(workshop.names("pool"), ["1-000003.samples", "1-000004.samples", "notes"]);
}

#[test]
fn training_lowers_the_loss_and_can_go_on_from_a_network() {
    let workshop = Workshop::with_pool();
    workshop.run(&format!("{TRAIN} --out untrained --samples 1"));
    let report =
        workshop.run(&format!("{TRAIN} --out trained --samples 30k --rate 0.01 --validation pool"));
    let loss = workshop.loss("trained");
    assert!(loss < workshop.loss("untrained") / 5.0, "{report}");
    assert!(
        report.contains("(3,000 distinct)") && report.contains(&format!("validation {loss:.6}")),
        "{report}"
    );

    workshop.run("train --pool pool --from trained --out further --samples 20k --batch 256");
    assert!(workshop.loss("further") < loss);
}

#[test]
fn training_can_go_on_in_another_shape() {
    let workshop = Workshop::with_pool();
    workshop.run(&format!("{TRAIN} --inputs pieces --out small --samples 10k --rate 0.01"));
    let grow = "train --pool pool --from small --inputs all --width 256 --batch 256";
    workshop.run(&format!("{grow} --out same --samples 1 --rate 1e-9"));
    workshop.run(&format!("{grow} --out better --samples 10k"));
    let has_relations = |name| workshop.network(name).shapes()[0].has_relations;
    assert_eq!(["small", "same"].map(has_relations), [false, true]);
    assert_eq!(workshop.loss("same"), workshop.loss("small"));
    assert!(workshop.loss("better") < workshop.loss("small"));
}

#[test]
fn each_subnet_has_its_own_shape_and_learns() {
    let workshop = Workshop::with_pool();
    let train = "train --pool pool --subnets 12,32 --width 128 --king-buckets 4,1 --batch 256";
    workshop.run(&format!("{train} --out untrained --samples 1"));
    workshop.run(&format!("{train} --out trained --samples 30k --rate 0.01"));
    let shapes = workshop.network("trained").shapes();
    let described = shapes.iter().map(|shape| (shape.men.most, shape.king_bucket_count()));
    assert!(described.eq([(12, 4), (32, 1)]));
    let [before, after] = ["untrained", "trained"].map(|name| workshop.phases("pool", name));
    assert!(before.iter().zip(&after).all(|(before, after)| after[0] < before[0] / 2.0));

    workshop.refuses(
        &format!("{train} --out new --samples 1 --output-buckets 1,2,3"),
        "3 values for 2",
    );
    workshop.refuses("train --pool pool --out new --samples 1 --subnets 12", "must be 32");
    workshop.refuses("train --pool pool --out new --samples 1 --subnets 20,12,32", "must rise");
}

#[test]
fn the_phases_get_the_shares_of_a_real_search() {
    let workshop = Workshop::new();
    workshop.run(
        "generate --teacher teacher --plain --pool pool --positions 50k --file-size 50k --keep 1",
    );
    workshop.run(&format!("{TRAIN} --out net --samples 1"));
    let phases = workshop.phases("pool", "net");
    assert_eq!(phases.len(), 4);
    for ([_, percent], wanted) in phases.into_iter().zip([14.0, 19.0, 30.0, 37.0]) {
        assert!((percent - wanted).abs() < 5.0, "{percent} for {wanted}");
    }
}

#[test]
fn validation_positions_come_from_the_given_games() {
    let workshop = Workshop::new();
    let game = "[FEN \"4k3/pp6/8/8/8/8/PP6/R3K3 w - - 0 1\"]\n\n1. Rd1 Ke7 2. a4 b6 *";
    fs::write(workshop.path("games.pgn"), game).unwrap();
    let validation =
        "generate-validation --teacher teacher --plain --pool pool --positions 200 --file-size 200";
    workshop.run(&format!("{validation} --games games.pgn --nodes 300 --keep 5"));
    let report = workshop.run("loss --pool pool");
    assert!(report.lines().count() == 2 && report.contains("2 to 7 men"), "{report}");

    fs::write(workshop.path("empty.pgn"), "[Event \"?\"]\n\n*").unwrap();
    workshop.refuses(&format!("{validation} --games empty.pgn"), "no position from which");
    fs::write(workshop.path("roots.epd"), "4k3/8/8/8/8/8/4P3/4K3 w - -\nnonsense\n").unwrap();
    workshop.refuses(
        "generate --teacher teacher --roots roots.epd --pool new --positions 1",
        "roots.epd: line 2",
    );
}

#[test]
fn distilling_learns_without_a_pool_and_resumes_from_its_network_alone() {
    let workshop = Workshop::with_pool();
    // The games of an untrained network are too few and too long to learn from in a short test.
    workshop.run(&format!("{TRAIN} --from --out first --samples 1"));
    // With so small a batch, a higher rate makes the loss jump about.
    let distil = "distil --teacher teacher --from first --out net --batch 256 --rate 0.002";

    let mut command = workshop.command(&format!("{distil} --samples 1G --checkpoint-every 1e-9"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(2).count(), 2);
    child.kill().unwrap();
    child.wait().unwrap();
    let stopped_at = workshop.network("net").progress.samples;
    let end = format!("{distil} --samples {}", stopped_at + 100 * 256);
    assert!(stopped_at > 0 && workshop.run(&end).starts_with("resuming from net at"));

    let progress = workshop.network("net").progress;
    assert_eq!((progress.samples, progress.done), (stopped_at + 100 * 256, 1.0));
    let [before, after] = ["first", "net"].map(|name| workshop.loss(name));
    assert!(after < 0.85 * before, "from {before} to {after}");
    assert!(workshop.run(&end).contains("finished"));
    assert_eq!(workshop.names("."), ["first", "first.checkpoint", "net", "pool", "teacher"]);

    workshop.refuses(&format!("{end} --width 256"), "another shape");
    workshop.refuses("distil --teacher teacher --out teacher --samples 1", "not a Ravelin network");
    workshop.refuses(
        "distil --teacher teacher --from first --out absent/net --samples 1",
        "cannot write",
    );
}

#[test]
fn an_untrained_network_can_play_the_games() {
    let workshop = Workshop::with_pool();
    workshop.run(&format!("{TRAIN} --inputs pieces --out first --samples 1"));
    let generate = "generate --teacher teacher --network first --pool own --file-size 5k";
    assert!(
        workshop.run(&format!("{generate} --positions 5k --seed 3")).starts_with("made 5,000 ")
    );
}

#[test]
fn packing_meets_its_size_at_little_loss() {
    let workshop = Workshop::with_pool();
    workshop.run(&format!("{TRAIN} --out net --samples 10k --rate 0.01"));
    let bytes = workshop.read("net").len() * 3 / 4;
    workshop.run(&format!("pack net --pool pool --bytes {bytes} --out small"));
    assert!((bytes * 9 / 10..=bytes).contains(&workshop.read("small").len()));
    assert!(workshop.loss("small") < 1.05 * workshop.loss("net"));

    workshop.refuses("pack net --pool pool --bytes 1k --out tiny", "does not fit");
    workshop.refuses("pack net --pool pool --bytes 1G --out small", "small exists");
}

#[test]
fn averaging_weighs_each_network_by_its_share() {
    let workshop = Workshop::with_pool();
    for (name, more) in [("a", "--seed 1"), ("b", "--seed 2"), ("c", "--inputs pieces")] {
        workshop.run(&format!("{TRAIN} --out {name} --samples 2k --rate 0.1 {more}"));
    }
    workshop.run("average a b --shares 75,25 --out mean");
    let [a, b, mean] = ["a", "b", "mean"].map(|name| {
        let parameters = workshop.network(name).subnets.remove(0);
        let bytes = parameters.relation_weights.iter().chain(&parameters.l1_weights);
        let words = parameters.piece_weights.iter().copied().chain(parameters.dense_numbers());
        words.chain(bytes.map(|&byte| byte.into())).map(f64::from).collect::<Vec<_>>()
    });
    assert!(a != b && (0..a.len()).all(|at| (0.75 * a[at] + 0.25 * b[at] - mean[at]).abs() < 0.51));

    workshop.refuses("average a c --out new", "c has another shape than a");
    workshop.refuses("average a b --shares 1 --out new", "2 networks and 1 shares");
    workshop.refuses("average a b --out a", "a exists");
}

#[test]
fn validation_on_the_games_of_the_pool_gets_a_warning() {
    let workshop = Workshop::with_pool();
    let train = format!("{TRAIN} --samples 1 --validation validation");
    workshop.generate("--pool validation --positions 1k --seed 11");
    assert!(!workshop.run(&format!("{train} --out apart")).contains("warning"));
    workshop.generate("--pool validation --positions 1k --seed 1");
    let report = workshop.run(&format!("{train} --out shared"));
    assert!(report.contains("warning: both pools hold games from seed 1,"), "{report}");
}

#[test]
fn every_level_trains_the_same_network() {
    let workshop = Workshop::with_pool();
    let networks = Token::available().into_iter().map(|token| {
        let level = token.level().to_string();
        let mut command =
            workshop.command(&format!("{TRAIN} --out {level} --samples 2k --rate 0.1"));
        assert!(command.env("RAVELIN_CPU", &level).output().unwrap().status.success());
        workshop.read(&format!("{level}.checkpoint"))
    });
    assert!(networks.collect::<Vec<_>>().windows(2).all(|pair| pair[0] == pair[1]));
}

#[test]
fn a_killed_run_resumes_to_the_same_network() {
    let workshop = Workshop::with_pool();
    let train = format!("{TRAIN} --samples 20k");
    workshop.run(&format!("{train} --out whole"));

    let mut command = workshop.command(&format!("{train} --out parts --checkpoint-every 1e-9"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let saves = BufReader::new(child.stdout.take().unwrap()).lines().take(2).count();
    child.kill().unwrap();
    child.wait().unwrap();
    let report = workshop.run(&format!("{train} --out parts"));
    assert!(
        saves == 2 && report.starts_with("resuming") && report.contains("saved at 100"),
        "{report}"
    );
    assert!(workshop.read("parts") == workshop.read("whole"));

    assert!(workshop.run(&format!("{train} --out parts")).contains("finished"));
    workshop.refuses("train --pool pool --out parts --samples 1 --width 256", "another shape");
    workshop.refuses("train --pool pool --out teacher --samples 1", "exists and has no checkpoint");
}

#[test]
fn a_truncated_or_foreign_file_is_named_with_the_cause() {
    let workshop = Workshop::with_pool();
    workshop.run(&format!("{TRAIN} --out net --samples 1"));
    for (file, arguments, foreign) in [
        ("pool/1-000001.samples", "loss --pool pool --network net", "not a sample file"),
        ("net", "loss --pool pool --network net", "not a Ravelin network"),
        ("net.checkpoint", "train --pool pool --out net --samples 1", "not a checkpoint"),
        (
            "teacher",
            "generate --teacher teacher --pool new --positions 1",
            "not a network of Stockfish",
        ),
    ] {
        let whole = workshop.read(file);
        let cases = [
            (&whole[..10], "truncated"),
            (&whole[..whole.len() - 1], "truncated"),
            (&[b'x'; 999], foreign),
        ];
        for (bytes, cause) in cases {
            fs::write(workshop.path(file), bytes).unwrap();
            workshop.refuses(arguments, cause);
            workshop.refuses(arguments, file);
        }
        fs::write(workshop.path(file), whole).unwrap();
    }

    let mut damaged = workshop.read("pool/1-000001.samples");
    damaged[64..96].fill(0xff);
    fs::write(workshop.path("pool/1-000001.samples"), damaged).unwrap();
    workshop.refuses("loss --pool pool --network net", "sample 1 is not a position");
}

#[test]
fn training_can_go_on_from_the_network_that_is_built_in() {
    let workshop = Workshop::with_pool();
    workshop.run("train --pool pool --from --out copy --samples 1 --batch 16 --rate 1e-9");
    let built_in = NetworkFile::from_bytes(ravelin::internals::Network::EMBEDDED_BYTES).unwrap();
    assert!(workshop.network("copy").subnets == built_in.subnets);
    assert_eq!(workshop.run("loss --pool pool"), workshop.run("loss --pool pool --network copy"));
}

#[test]
fn the_win_model_is_the_same_on_any_threads() {
    let workshop = Workshop::new();
    let fit = |threads| {
        workshop.run(&format!("fit-wdl --games 30 --nodes 200 --plain --threads {threads}"))
    };
    let report = fit(1);
    assert!(report.starts_with("30 games") && report.contains("midpoint: ["), "{report}");
    assert_eq!(fit(3), report);
    workshop.refuses("fit-wdl --games 1 --nodes 1", "needs both draws and wins");
}

#[test]
fn senseless_arguments_are_refused() {
    let workshop = Workshop::with_pool();
    workshop.refuses("train --pool . --out net --samples 1", "no sample files");
    workshop.refuses("train --pool absent --out net --samples 1", "cannot read the folder absent");
    workshop.refuses("train --pool pool --out net --samples 1 --validation .", "no sample files");
    workshop.refuses("train --pool pool --out absent/net --samples 1 --width 128", "cannot write");
    workshop.refuses("train --pool pool --out net --samples 1 --width 100", "width");
    workshop.refuses("train --pool pool --out net --minutes NaN", "above 0");
    workshop.refuses("train --pool pool --out net --samples 1 --threads 0", "from 1");
    workshop.refuses("spsa --openbench --engine absent", "cannot run");
    assert_eq!(workshop.names("."), ["pool", "teacher"]);
}

/// The stand-in for fastchess lets the side with the larger margin win every game.
#[cfg(unix)]
#[test]
fn spsa_follows_the_results_and_resumes() {
    const ENGINE: &str = "echo option name Hash type spin default 16 min 1 max 64
        echo option name margin type spin default 100 min 0 max 400";
    const FASTCHESS: &str = r#"
        set -- $(echo "$@" | grep -o 'option.margin=[0-9]*' | cut -d= -f2)
        [ "$1" -gt "$2" ] && result=1-0 || result=0-1
        for game in 1 2; do echo "Finished game $game (plus vs minus): $result {}"; done"#;
    let workshop = Workshop::new();
    for (name, script) in [
        ("engine", ENGINE),
        ("fastchess", FASTCHESS),
        ("mute", ""),
        ("late", &FASTCHESS.replace("{}", "{Black loses on time}")),
    ] {
        // Written by another process: a file that this one holds open cannot be run.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0"; chmod +x "$0""#;
        assert!(
            Command::new("sh")
                .args(["-c", write])
                .arg(workshop.path(name))
                .arg(script)
                .status()
                .unwrap()
                .success()
        );
    }
    assert_eq!(
        workshop.run("spsa --engine engine --openbench"),
        "margin, int, 100, 0, 400, 20, 0.002\n"
    );
    assert_eq!(
        workshop.run("spsa --engine engine --openbench --step 0.25"),
        "margin, int, 100, 0, 400, 100, 0.002\n"
    );

    let spsa = "spsa --engine engine --openings book --state state --pairs 1 --rate 0.1";
    let tuned = |games| -> i32 {
        let report = workshop.run(&format!("{spsa} --fastchess ./fastchess --games {games}"));
        report.trim().strip_prefix("margin = ").unwrap().parse().unwrap()
    };
    let first = tuned(4);
    assert!(first > 100 && tuned(4) == first && tuned(8) > first);
    workshop.run(&format!("{spsa} --fastchess ./fastchess --games 50 --threads 4"));
    let state = std::fs::read_to_string(workshop.path("state")).unwrap();
    assert!(state.contains(r#""pairs": 25,"#), "{state}");

    workshop.refuses(&format!("{spsa} --fastchess ./mute"), "finished 0 of 2 games");
    workshop.refuses(&format!("{spsa} --fastchess ./late"), "lost on time");
    workshop.refuses(&format!("{spsa} --only nonsense"), "no parameter nonsense");
    workshop.refuses("spsa --engine mute --openbench", "--features tune");
}

#[test]
fn a_model_of_people_is_fitted_alike_on_any_threads_and_learns_their_moves() {
    let workshop = Workshop(tempfile::tempdir().unwrap());
    let game = "[WhiteElo \"1400\"]\n[BlackElo \"1450\"]\n\n\
                1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6 6. a4 h6 7. h3 a5 *\n\n";
    fs::write(workshop.path("games.pgn"), game.repeat(10)).unwrap();
    fs::write(workshop.path("unrated.pgn"), "1. e4 e5 *").unwrap();
    let run = |arguments: &str| workshop.command(arguments).output().unwrap();
    for threads in [1, 2] {
        let fit =
            run(&format!("fit-human games.pgn --epochs 60 --threads {threads} --out {threads}"));
        assert!(fit.status.success(), "{fit:?}");
    }
    assert!(workshop.read("1") == workshop.read("2"));
    let table =
        String::from_utf8(run("measure-human games.pgn --model 1 --ratings 1400").stdout).unwrap();
    assert!(
        table.split_whitespace().collect::<Vec<_>>().join(" ").contains("1400 4 100.0%"),
        "{table}"
    );
    for refused in [
        "fit-human games.pgn --out 1",
        "fit-human unrated.pgn --out 3",
        "measure-human games.pgn --model games.pgn",
    ] {
        assert_eq!(run(refused).status.code(), Some(2), "{refused}");
    }
}

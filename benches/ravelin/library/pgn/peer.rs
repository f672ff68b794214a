//! The same work with pgn-reader and shakmaty.

use pgn_reader::{RawComment, RawTag, Reader, SanPlus, Visitor};
use shakmaty::{Chess, Move, Position};
use std::hint::black_box;
use std::ops::ControlFlow::{self, Break, Continue};

/// What a [`Tally`] does.
const TAGS: u8 = 0;
const REPLAY: u8 = 1;
const CLOCKS: u8 = 2;
const COLLECT: u8 = 3;

pub fn tags(file: &[u8]) -> u64 {
    Tally::<TAGS>::of(file)
}

pub fn replay(file: &[u8]) -> u64 {
    Tally::<REPLAY>::of(file)
}

pub fn clocks(file: &[u8]) -> u64 {
    Tally::<CLOCKS>::of(file)
}

pub fn collect(file: &[u8]) -> u64 {
    Tally::<COLLECT>::of(file)
}

#[derive(Default)]
struct Tally<const TASK: u8> {
    sum: u64,
    kept: KeptGame,
}

#[derive(Default)]
struct KeptGame {
    tags: Vec<(String, String)>,
    moves: Vec<Move>,
    comments: Vec<String>,
}

impl<const TASK: u8> Tally<TASK> {
    fn of(file: &[u8]) -> u64 {
        let (mut reader, mut tally) = (Reader::new(file), Self::default());
        while reader.read_game(&mut tally).expect("memory can be read").is_some() {}
        tally.sum
    }
}

fn text(bytes: &[u8]) -> String {
    str::from_utf8(bytes).expect("the file is UTF-8").to_owned()
}

impl<const TASK: u8> Visitor for Tally<TASK> {
    type Tags = ();
    type Movetext = Chess;
    type Output = ();

    fn begin_tags(&mut self) -> ControlFlow<()> {
        Continue(())
    }

    fn tag(&mut self, (): &mut (), name: &[u8], value: RawTag) -> ControlFlow<()> {
        match TASK {
            TAGS => self.sum += (name.len() + value.as_bytes().len()) as u64,
            COLLECT => self.kept.tags.push((text(name), text(&value.decode()))),
            _ => {}
        }
        Continue(())
    }

    fn begin_movetext(&mut self, (): ()) -> ControlFlow<(), Chess> {
        if TASK == TAGS { Break(()) } else { Continue(Chess::new()) }
    }

    fn san(&mut self, position: &mut Chess, san: SanPlus) -> ControlFlow<()> {
        let mv = san.san.to_move(position).expect("the move is legal");
        position.play_unchecked(mv);
        match TASK {
            REPLAY => self.sum = self.sum.wrapping_add(position.board().occupied().0),
            COLLECT => self.kept.moves.push(mv),
            _ => {}
        }
        Continue(())
    }

    fn comment(&mut self, _: &mut Chess, comment: RawComment) -> ControlFlow<()> {
        let comment = comment.as_bytes();
        match TASK {
            CLOCKS => self.sum += seconds(comment).unwrap_or(0),
            COLLECT => self.kept.comments.push(text(comment)),
            _ => {}
        }
        Continue(())
    }

    fn end_game(&mut self, _: Chess) {
        if TASK == COLLECT {
            self.sum += black_box(std::mem::take(&mut self.kept)).tags.len() as u64;
        }
    }
}

/// The seconds of a `[%clk]`, which pgn-reader leaves to its user to read.
fn seconds(comment: &[u8]) -> Option<u64> {
    let (time, _) = str::from_utf8(comment).ok()?.split_once("[%clk ")?.1.split_once(']')?;
    time.split(':').try_fold(0, |sum, part| Some(60 * sum + part.parse::<u64>().ok()?))
}

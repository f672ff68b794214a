//! Reads the positions to evaluate, cuts them into batches, and reports bad input.

use crate::board::{Game, Position, Variant};
use crate::cli::encoding::{InputFiles, Records, guess_warning, report_problems};
use crate::cli::engines::Submit;
use crate::cli::{complain, note, thinker, warn_of_dropped_rights};
use crate::notation::epd::Epd;
use crate::notation::holds_games;
use crate::notation::pgn::{Item, PgnReader, Problem, Reading, SkippedText};
use crate::notation::text::Text;
use indicatif::ProgressBar;

/// The number of positions in a batch without a search. It is large enough that handing it to
/// another thread costs little. With a search, each position is a batch.
const STATIC_BATCH: usize = 1024;

/// A position to evaluate.
pub(super) struct Subject {
    pub position: Position,
    /// The number of its game, and the half-moves that were played before it.
    pub place: Option<(u64, usize)>,
    /// How castling is written in a best move.
    pub variant: Variant,
    /// For a search, the game up to this position.
    pub game: Option<Box<Game>>,
}

pub(super) struct Batch {
    pub subjects: Vec<Subject>,
    /// How much of the input has been read when the batch is finished.
    pub bytes_read: u64,
}

pub(super) struct Reader<'a> {
    variant: Variant,
    searches: bool,
    bar: &'a ProgressBar,
    submit: Submit<'a, Batch>,
    subjects: Vec<Subject>,
    /// The games and the bytes of the files before the current one.
    earlier_games: u64,
    earlier_bytes: u64,
}

impl<'a> Reader<'a> {
    pub fn new(
        variant: Variant,
        searches: bool,
        bar: &'a ProgressBar,
        submit: Submit<'a, Batch>,
    ) -> Self {
        Self {
            variant,
            searches,
            bar,
            submit,
            subjects: Vec::new(),
            earlier_games: 0,
            earlier_bytes: 0,
        }
    }

    pub fn read_all(mut self, inputs: InputFiles) -> anyhow::Result<()> {
        for text in inputs.texts() {
            match text.and_then(|mut text| Ok((holds_games(&mut text)?, text))) {
                Ok((true, text)) => self.read_games(text)?,
                Ok((false, text)) => self.read_lines(text)?,
                Err(error) => self.bar.suspend(|| complain(error)),
            }
        }
        Ok(())
    }

    fn read_lines(&mut self, text: Text) -> anyhow::Result<()> {
        let mut records = Records::new(text, self.bar);
        while let Some(line) = records.next() {
            let text = records.text();
            let read = line.map_err(|error| error.to_string()).and_then(|line| {
                let epd = Epd::parse(&line.text, self.variant);
                epd.map_err(|error| format!("{}:{}: {error}", text.name(), line.number))
            });
            match read {
                Ok(epd) => {
                    let position = *epd.position();
                    self.check_rights(epd.written_fen(), &position);
                    let game = self.searches.then(|| Box::new(Game::new(position)));
                    let variant = self.variant.for_start(&position);
                    self.add(Subject { position, place: None, variant, game }, text)?;
                }
                Err(error) => self.bar.suspend(|| complain(error)),
            }
            self.flush_if(text.is_paused(), text)?;
        }
        self.end_file(records.text())
    }

    fn read_games(&mut self, text: Text) -> anyhow::Result<()> {
        let (mut games, mut reading) = (PgnReader::new(text, self.variant), Reading::default());
        let mut is_guess_named = false;
        while let Some(header) = games.next_header() {
            let guess = header.and_then(|()| games.read_game(&mut reading));
            let (text, number) = (games.text(), games.number());
            match guess {
                Ok(guess) => {
                    if let Some(guess) =
                        guess.filter(|_| !std::mem::replace(&mut is_guess_named, true))
                    {
                        self.bar.suspend(|| {
                            note(guess_warning(text.name(), guess.line, guess.encoding))
                        });
                    }
                    if !reading.problems.is_empty() {
                        self.bar
                            .suspend(|| report_problems(text.name(), number, &reading.problems));
                    }
                    self.add_game(&reading, self.earlier_games + number, text)?;
                }
                Err(error) => self.bar.suspend(|| complain(error)),
            }
            self.flush_if(text.is_paused(), text)?;
        }
        if games.has_only_words() {
            self.bar.suspend(|| complain(SkippedText::NoGame { name: games.text().name().into() }));
        }
        self.earlier_games += games.number();
        self.end_file(games.text())
    }

    /// Adds the positions of the main line, as far as it could be read.
    fn add_game(&mut self, reading: &Reading, number: u64, text: &Text) -> anyhow::Result<()> {
        let Reading { transcript, positions, problems, .. } = reading;
        // Without a legal move, a game with a fault may not even have its own start position.
        if positions.len() == 1 && Problem::first_error(problems).is_some() {
            return Ok(());
        }
        if let (Some(fen), None) = (transcript.tags.get("FEN"), transcript.tags.get("Variant")) {
            self.check_rights(fen, &transcript.start);
        }
        let variant = self.variant.for_start(&transcript.start);
        let (mut game, mut at) = (self.searches.then(|| Box::new(Game::new(transcript.start))), 0);
        for (ply, &position) in positions.iter().enumerate() {
            if let Some(game) = game.as_deref_mut().filter(|_| ply > 0) {
                at = transcript.next_move(at) + 1;
                match transcript.items[at - 1] {
                    Item::Move(Some(mv)) => game.make(mv),
                    _ => *game = Game::new(position),
                }
            }
            self.add(
                Subject { position, place: Some((number, ply)), variant, game: game.clone() },
                text,
            )?;
        }
        Ok(())
    }

    /// Warns if `position` has lost castling rights of `fen`. Most have as many as it names, and
    /// need not be read again.
    fn check_rights(&self, fen: &str, position: &Position) {
        let named = fen.split_ascii_whitespace().nth(2).map_or(0, |it| it.trim_matches('-').len());
        if named != position.castling_rooks().count() as usize {
            self.bar.suspend(|| warn_of_dropped_rights(fen, self.variant, thinker::CHESS960_FLAG));
        }
    }

    fn add(&mut self, subject: Subject, text: &Text) -> anyhow::Result<()> {
        self.subjects.push(subject);
        self.flush_if(self.searches || self.subjects.len() == STATIC_BATCH, text)
    }

    fn flush_if(&mut self, is_due: bool, text: &Text) -> anyhow::Result<()> {
        if !is_due || self.subjects.is_empty() {
            return Ok(());
        }
        let next = Vec::with_capacity(self.subjects.len());
        let subjects = std::mem::replace(&mut self.subjects, next);
        (self.submit)(Batch { subjects, bytes_read: self.earlier_bytes + text.bytes_read() })
    }

    fn end_file(&mut self, text: &Text) -> anyhow::Result<()> {
        self.flush_if(true, text)?;
        self.earlier_bytes += text.length().unwrap_or(0);
        Ok(())
    }
}

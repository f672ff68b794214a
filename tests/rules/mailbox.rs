//! A second move generator, on a 0x88 board. It shares nothing with the library, and talks to the
//! tests in FEN and UCI text.
//!
//! A square is `16 * rank + file`, so a step off the board sets a bit of 0x88.

const EMPTY: u8 = b'.';
const STRAIGHT: [i32; 4] = [1, -1, 16, -16];
const DIAGONAL: [i32; 4] = [15, 17, -15, -17];
const AROUND: [i32; 8] = [1, -1, 16, -16, 15, 17, -15, -17];
const JUMPS: [i32; 8] = [14, 18, 31, 33, -14, -18, -31, -33];

/// A move. Castling is the king moving onto its own rook.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    from: i32,
    to: i32,
    promotion: Option<u8>,
}

impl Step {
    pub fn uci(self) -> String {
        let promotion = self.promotion.map(|letter| char::from(letter).to_string());
        name(self.from) + &name(self.to) + &promotion.unwrap_or_default()
    }
}

#[derive(Clone, PartialEq, Debug)]
pub struct Mailbox {
    /// FEN letters.
    cells: [u8; 128],
    white: bool,
    /// The rooks that may castle, in ascending order.
    rights: Vec<i32>,
    /// Kept only while a capture there is legal.
    en_passant: Option<i32>,
    clock: u32,
    number: u32,
}

fn name(square: i32) -> String {
    format!("{}{}", char::from(b'a' + (square % 16) as u8), square / 16 + 1)
}

fn squares() -> impl Iterator<Item = i32> {
    (0..128).filter(|square| square & 0x88 == 0)
}

impl Mailbox {
    /// Trusts `fen` to be whole and its castling rights to be real. `K` and `Q` mean `H` and `A`.
    pub fn from_fen(fen: &str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut cells = [EMPTY; 128];
        for (rank, row) in fields[0].rsplit('/').enumerate() {
            let mut cell = 16 * rank;
            for letter in row.bytes() {
                if letter.is_ascii_digit() {
                    cell += usize::from(letter - b'0');
                } else {
                    cells[cell] = letter;
                    cell += 1;
                }
            }
        }
        let right = |letter: u8| {
            let file = match letter.to_ascii_lowercase() {
                b'k' => 7,
                b'q' => 0,
                file => i32::from(file - b'a'),
            };
            if letter.is_ascii_uppercase() { file } else { 0x70 + file }
        };
        let mut rights: Vec<i32> = fields[2].bytes().filter(|&it| it != b'-').map(right).collect();
        rights.sort();
        let en_passant = squares().find(|&square| name(square) == fields[3]);
        let (clock, number) = (fields[4].parse().unwrap(), fields[5].parse().unwrap());
        Self { cells, white: fields[1] == "w", rights, en_passant, clock, number }.settled()
    }

    /// The position without its counters: what the rule of repetition compares.
    pub fn identity(&self) -> Self {
        Self { clock: 0, number: 0, ..self.clone() }
    }

    pub fn legal_steps(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = self.rights.iter().filter_map(|&it| self.castling(it)).collect();
        for from in squares().filter(|&square| self.belongs_to(square, self.white)) {
            let is_pawn = self.kind(from) == b'p';
            for to in if is_pawn { self.pawn_targets(from) } else { self.reach(from) } {
                if is_pawn && matches!(to / 16, 0 | 7) {
                    steps.extend(b"nbrq".map(|it| Step { from, to, promotion: Some(it) }));
                } else if !self.belongs_to(to, self.white) {
                    steps.push(Step { from, to, promotion: None });
                }
            }
        }
        steps.retain(|&step| !self.moved(step).is_checked(self.white));
        steps
    }

    pub fn play(&self, step: Step) -> Self {
        self.moved(step).settled()
    }

    pub fn is_checked(&self, white: bool) -> bool {
        self.is_attacked(self.king(white), !white)
    }

    /// The squares, numbered from 0 to 63, that the waiting side's pieces of these `kinds` attack
    /// once the other king is lifted.
    pub fn threats(&self, kinds: &[u8]) -> u64 {
        let mut lifted = self.clone();
        lifted.cells[self.king(self.white) as usize] = EMPTY;
        squares()
            .filter(|&from| self.belongs_to(from, !self.white) && kinds.contains(&self.kind(from)))
            .flat_map(|from| lifted.reach(from))
            .fold(0, |set, square| set | 1 << (square / 16 * 8 + square % 16))
    }

    fn kind(&self, square: i32) -> u8 {
        self.cells[square as usize].to_ascii_lowercase()
    }

    fn belongs_to(&self, square: i32, white: bool) -> bool {
        self.kind(square) != EMPTY && self.cells[square as usize].is_ascii_uppercase() == white
    }

    fn king(&self, white: bool) -> i32 {
        squares().find(|&it| self.kind(it) == b'k' && self.belongs_to(it, white)).unwrap()
    }

    fn forward(&self) -> i32 {
        if self.white { 16 } else { -16 }
    }

    /// The squares that the piece on `from` attacks.
    fn reach(&self, from: i32) -> Vec<i32> {
        let (directions, range): (&[i32], _) = match self.kind(from) {
            b'p' if self.belongs_to(from, true) => (&DIAGONAL[..2], 1),
            b'p' => (&DIAGONAL[2..], 1),
            b'n' => (&JUMPS, 1),
            b'b' => (&DIAGONAL, 7),
            b'r' => (&STRAIGHT, 7),
            b'q' => (&AROUND, 7),
            _ => (&AROUND, 1),
        };
        let mut targets = Vec::with_capacity(27);
        for direction in directions {
            for to in (1..=range).map(|it| from + it * direction).take_while(|to| to & 0x88 == 0) {
                targets.push(to);
                if self.kind(to) != EMPTY {
                    break;
                }
            }
        }
        targets
    }

    fn is_attacked(&self, square: i32, by_white: bool) -> bool {
        squares().any(|from| self.belongs_to(from, by_white) && self.reach(from).contains(&square))
    }

    fn pawn_targets(&self, from: i32) -> Vec<i32> {
        let mut targets = self.reach(from);
        targets.retain(|&to| self.belongs_to(to, !self.white) || Some(to) == self.en_passant);
        let range = if from / 16 == if self.white { 1 } else { 6 } { 2 } else { 1 };
        let ahead = (1..=range).map(|it| from + it * self.forward());
        targets.extend(ahead.take_while(|&to| self.kind(to) == EMPTY));
        targets
    }

    fn castling(&self, rook: i32) -> Option<Step> {
        let king = self.king(self.white);
        let (king_to, rook_to) = castled(king, rook);
        let span = |a: i32, b: i32| a.min(b)..=a.max(b);
        let is_clear = |square| square == king || square == rook || self.kind(square) == EMPTY;
        let is_allowed = self.belongs_to(rook, self.white)
            && span(king, king_to).chain(span(rook, rook_to)).all(is_clear)
            && !span(king, king_to).any(|square| self.is_attacked(square, !self.white));
        is_allowed.then_some(Step { from: king, to: rook, promotion: None })
    }

    fn moved(&self, Step { from, to, promotion }: Step) -> Self {
        let mut next = self.clone();
        let mut put = |square: i32, kind: u8| {
            next.cells[square as usize] = if self.white { kind.to_ascii_uppercase() } else { kind };
        };
        let kind = self.kind(from);
        put(from, EMPTY);
        if self.belongs_to(to, self.white) {
            let (king_to, rook_to) = castled(from, to);
            put(to, EMPTY);
            put(king_to, b'k');
            put(rook_to, b'r');
        } else {
            put(to, promotion.unwrap_or(kind));
        }
        if kind == b'p' && Some(to) == self.en_passant {
            put(to - self.forward(), EMPTY);
        }
        let is_lost = |rook| kind == b'k' && self.belongs_to(rook, self.white);
        next.rights.retain(|&rook| rook != from && rook != to && !is_lost(rook));
        next.en_passant = (kind == b'p' && (to - from).abs() == 32).then_some((from + to) / 2);
        next.clock =
            if kind == b'p' || self.belongs_to(to, !self.white) { 0 } else { self.clock + 1 };
        next.number += u32::from(!self.white);
        next.white = !self.white;
        next
    }

    fn settled(mut self) -> Self {
        let captures_on = |square| {
            self.legal_steps().iter().any(|step| step.to == square && self.kind(step.from) == b'p')
        };
        self.en_passant = self.en_passant.filter(|&square| captures_on(square));
        self
    }
}

/// Where the king and the rook land.
fn castled(king: i32, rook: i32) -> (i32, i32) {
    let corner = king - king % 16;
    if rook > king { (corner + 6, corner + 5) } else { (corner + 2, corner + 3) }
}

#[test]
fn the_model_itself_gives_the_published_counts() {
    fn perft(board: &Mailbox, depth: u32) -> usize {
        let steps = board.legal_steps();
        match depth {
            1 => steps.len(),
            _ => steps.iter().map(|&step| perft(&board.play(step), depth - 1)).sum(),
        }
    }
    for (fen, depth, count) in [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 4, 43_238),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 3, 12_189),
    ] {
        assert_eq!(perft(&Mailbox::from_fen(fen), depth), count, "{fen}");
    }
}

//! A beginner's move generator, on a 0x88 board, with one of the classic faults.

const EMPTY: u8 = b'.';
/// Straight ones first.
const DIRECTIONS: [i32; 8] = [1, -1, 16, -16, 15, 17, -15, -17];
const JUMPS: [i32; 8] = [14, 18, 31, 33, -14, -18, -31, -33];
const CORNERS: [(char, i32); 4] = [('K', 0x07), ('Q', 0x00), ('k', 0x77), ('q', 0x70)];

#[derive(Clone, Copy)]
pub struct Step(i32, i32, Option<char>);

impl Step {
    pub fn name(self) -> String {
        format!("{}{}{}", name(self.0), name(self.1), String::from_iter(self.2))
    }

    pub fn named(text: &str) -> Self {
        Self(square(text), square(&text[2..]), text.chars().nth(4))
    }
}

fn name(square: i32) -> String {
    format!("{}{}", char::from(b'a' + (square % 16) as u8), square / 16 + 1)
}

fn square(name: &str) -> i32 {
    i32::from(name.as_bytes()[0] - b'a') + 16 * i32::from(name.as_bytes()[1] - b'1')
}

fn squares() -> impl Iterator<Item = i32> {
    (0..128).filter(|square| square & 0x88 == 0)
}

#[derive(Clone)]
pub struct Board<'a> {
    fault: &'a str,
    cells: [u8; 128],
    white: bool,
    /// The corners to which a king may castle.
    rights: Vec<i32>,
    passed: Option<i32>,
}

impl<'a> Board<'a> {
    pub fn new(fen: &str, fault: &'a str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut cells = [EMPTY; 128];
        for (rank, row) in fields[0].rsplit('/').enumerate() {
            let widen = |it: char| it.to_digit(10).map_or(it.into(), |n| ".".repeat(n as usize));
            let row: String = row.chars().map(widen).collect();
            cells[16 * rank..][..8].copy_from_slice(row.as_bytes());
        }
        let rights = CORNERS.iter().filter(|it| fields[2].contains(it.0)).map(|it| it.1).collect();
        let passed = (fields[3] != "-").then(|| square(fields[3]));
        Self { fault, cells, white: fields[1] == "w", rights, passed }
    }

    pub fn count(&self, depth: u32) -> u64 {
        let below = |step| self.play(step).count(depth - 1);
        if depth == 0 { 1 } else { self.steps().into_iter().map(below).sum() }
    }

    pub fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for from in squares().filter(|&it| self.is_of(it, self.white)) {
            for to in self.targets(from) {
                if self.kind(from) == b'p' && matches!(to / 16, 0 | 7) {
                    let letters = if self.fault == "queens-only" { "q" } else { "qrbn" };
                    steps.extend(letters.chars().map(|it| Step(from, to, Some(it))));
                } else {
                    steps.push(Step(from, to, None));
                }
            }
        }
        steps.retain(|&step| {
            let is_trusted = self.fault == "pinned-en-passant" && self.is_en_passant(step);
            let next = Self { fault: "", ..self.clone() }.play(step);
            is_trusted || !next.is_attacked(next.king(self.white), !self.white)
        });
        steps.extend(self.rights.iter().filter_map(|&corner| self.castling(corner)));
        steps
    }

    pub fn play(&self, step @ Step(from, to, promotion): Step) -> Self {
        assert!(self.fault != "crashes" || !self.is_en_passant(step), "no piece on {}", name(to));
        if self.fault == "spins" && self.is_en_passant(step) {
            std::thread::park();
        }
        let (mut next, kind) = (self.clone(), self.kind(from));
        let mut put = |square: i32, kind: u8| {
            next.cells[square as usize] = if self.white { kind.to_ascii_uppercase() } else { kind };
        };
        put(from, EMPTY);
        put(to, promotion.map_or(kind, |it| it as u8));
        if self.is_en_passant(step) && self.fault != "leaves-the-pawn" {
            put(to - self.forward(), EMPTY);
        }
        if kind == b'k' && (to - from).abs() == 2 {
            put(if to > from { from + 3 } else { from - 4 }, EMPTY);
            put(from.midpoint(to), b'r');
        }
        next.rights.retain(|&corner| {
            let is_captured = corner == to && self.fault != "rights-outlive-the-rook";
            let is_uncrowned = kind == b'k' && (corner < 8) == self.white;
            corner != from && !is_captured && !is_uncrowned
        });
        let is_double = kind == b'p' && (to - from).abs() == 32;
        next.passed =
            (is_double && self.fault != "forgets-double-steps").then_some((from + to) / 2);
        next.white = !self.white;
        next
    }

    fn kind(&self, square: i32) -> u8 {
        self.cells[square as usize].to_ascii_lowercase()
    }

    fn is_of(&self, square: i32, white: bool) -> bool {
        self.kind(square) != EMPTY && self.cells[square as usize].is_ascii_uppercase() == white
    }

    fn king(&self, white: bool) -> i32 {
        squares().find(|&it| self.kind(it) == b'k' && self.is_of(it, white)).unwrap()
    }

    fn forward(&self) -> i32 {
        if self.white { 16 } else { -16 }
    }

    fn is_en_passant(&self, Step(from, to, _): Step) -> bool {
        self.kind(from) == b'p' && Some(to) == self.passed
    }

    fn attacks(&self, from: i32) -> Vec<i32> {
        let (directions, range): (&[i32], _) = match self.kind(from) {
            b'p' if self.is_of(from, true) => (&DIRECTIONS[4..6], 1),
            b'p' => (&DIRECTIONS[6..], 1),
            b'n' => (&JUMPS, 1),
            b'b' => (&DIRECTIONS[4..], 7),
            b'r' => (&DIRECTIONS[..4], 7),
            b'q' => (&DIRECTIONS, 7),
            _ => (&DIRECTIONS, 1),
        };
        let ray = |&direction: &i32| {
            let ray = (1..=range).map(move |it| from + it * direction);
            ray.take_while(move |&to| {
                to & 0x88 == 0 && (to - direction == from || self.kind(to - direction) == EMPTY)
            })
        };
        directions.iter().flat_map(ray).collect()
    }

    fn is_attacked(&self, square: i32, by_white: bool) -> bool {
        squares().any(|from| self.is_of(from, by_white) && self.attacks(from).contains(&square))
    }

    fn targets(&self, from: i32) -> Vec<i32> {
        let mut targets = self.attacks(from);
        targets.retain(|&to| !self.is_of(to, self.white));
        if self.kind(from) == b'p' {
            let passed = self.passed.filter(|_| self.fault != "no-en-passant");
            targets.retain(|&to| self.kind(to) != EMPTY || Some(to) == passed);
            let range = if from / 16 == if self.white { 1 } else { 6 } { 2 } else { 1 };
            let ahead = (1..=range).map(|it| from + it * self.forward());
            let is_free = |to: &i32| self.kind(*to) == EMPTY;
            if self.fault == "pawns-jump" {
                targets.extend(ahead.filter(is_free));
            } else {
                targets.extend(ahead.take_while(is_free));
            }
        }
        targets
    }

    fn castling(&self, corner: i32) -> Option<Step> {
        let king = self.king(self.white);
        let way = (corner - king).signum();
        let guarded: &[i32] = match self.fault {
            "castles-through-check" => &[0, 2],
            "castles-out-of-check" => &[1, 2],
            _ => &[0, 1, 2],
        };
        let is_allowed = (corner < 8) == self.white
            && (king.min(corner) + 1..king.max(corner)).all(|it| self.kind(it) == EMPTY)
            && !guarded.iter().any(|it| self.is_attacked(king + it * way, !self.white));
        is_allowed.then_some(Step(king, king + 2 * way, None))
    }
}

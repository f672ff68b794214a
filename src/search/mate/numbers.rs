//! Proof and disproof numbers.

use crate::board::Position;

/// Estimates of the work that it takes to show that the side to move gets its way, and that it does
/// not. The attacker's aim is to mate in time, and the defender's is to prevent that.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Numbers {
    pub to_win: u32,
    pub to_lose: u32,
}

/// A turn of one side, with the number of moves that the attacker has left.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Turn {
    pub is_attackers: bool,
    pub moves_left: u8,
}

impl Turn {
    pub fn next(self) -> Self {
        let moves_left = self.moves_left - u8::from(self.is_attackers);
        Self { is_attackers: !self.is_attackers, moves_left }
    }
}

/// The work that a mate in two or more is expected to take, counted in replies of the defender.
const QUIET_ATTACK: u32 = 3;

impl Numbers {
    pub const INFINITE: u32 = 1 << 30;
    pub const WON: Self = Self { to_win: 0, to_lose: Self::INFINITE };
    pub const LOST: Self = Self { to_win: Self::INFINITE, to_lose: 0 };

    /// The numbers when it is settled whether the attacker `mates`.
    pub fn settled(turn: Turn, mates: bool) -> Self {
        if mates == turn.is_attackers { Self::WON } else { Self::LOST }
    }

    /// The numbers of a position that has not been searched. A side with many moves is hard to beat.
    pub fn estimate(position: &Position, turn: Turn) -> Self {
        let to_lose = position.move_count() as u32;
        match (turn.is_attackers, turn.moves_left) {
            _ if to_lose == 0 => Self::settled(turn, !turn.is_attackers && position.in_check()),
            _ if position.halfmove_clock() >= 100 => Self::settled(turn, false),
            (_, 0) => Self::settled(turn, false),
            (false, _) => Self { to_win: 1, to_lose },
            (true, _) if position.mate_in_one().is_some() => Self::WON,
            (true, 1) => Self::LOST,
            (true, _) => Self { to_win: QUIET_ATTACK, to_lose },
        }
    }
}

//! The compact form in which inputs reach the network.

use super::Cue;
use crate::types::{Bitboard, Square};

/// How many inputs are numbers. They come first, and all other inputs are either on or off.
pub const AMOUNTS: usize = 10;
/// An amount is stored as a multiple of this.
const AMOUNT_STEP: f32 = 1.0 / 1024.0;

/// Several lists of inputs, one after the other. The trainer keeps those of a million positions.
#[derive(Default)]
pub struct PolicyInputs {
    amounts: Vec<[i16; AMOUNTS]>,
    /// The numbers of the inputs that are on.
    active: Vec<u16>,
    /// Where each list ends in `active`.
    ends: Vec<u32>,
    /// How many different inputs there are.
    count: u16,
}

impl PolicyInputs {
    /// How many lists there are.
    pub fn lists(&self) -> usize {
        self.ends.len()
    }

    /// How many different inputs there are.
    pub fn count(&self) -> usize {
        self.count.into()
    }

    /// The amounts of one list, and the numbers of its inputs that are on.
    #[inline(always)]
    pub fn list(&self, index: usize) -> ([f32; AMOUNTS], &[u16]) {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        let amounts = self.amounts[index].map(|it| f32::from(it) * AMOUNT_STEP);
        (amounts, &self.active[start as usize..self.ends[index] as usize])
    }

    /// Gives back the memory that was reserved for growing.
    #[cfg(feature = "train")]
    pub fn compact(self) -> Self {
        let Self { amounts, active, ends, count } = &self;
        Self { amounts: amounts.clone(), active: active.clone(), ends: ends.clone(), count: *count }
    }

    /// Begins a list, whose cues are numbered from `first` on, or else after the amounts.
    pub(super) fn begin(&mut self, first: usize, amounts: [f32; AMOUNTS]) -> InputWriter<'_> {
        self.amounts.push(amounts.map(|it| (it / AMOUNT_STEP) as i16));
        InputWriter { inputs: self, next: first.max(AMOUNTS) }
    }
}

/// Numbers the cues in the order of the calls, so every list of a kind must make the same
/// calls, whatever the position.
pub(super) struct InputWriter<'a> {
    inputs: &'a mut PolicyInputs,
    next: usize,
}

impl InputWriter<'_> {
    /// Turns on the input for the value of `cue`.
    pub fn add(&mut self, cue: Cue) {
        self.add_if(true, cue);
    }

    /// The same, if the cue `applies`.
    pub fn add_if(&mut self, applies: bool, cue: Cue) {
        if applies {
            self.inputs.active.push((self.next + cue.value) as u16);
        }
        self.next += cue.count;
    }

    /// Turns on an input for each of `squares`. `describe` must accept any square.
    pub fn add_each(&mut self, squares: Bitboard, describe: impl Fn(Square) -> Cue) {
        let number = |square| (self.next + describe(square).value) as u16;
        self.inputs.active.extend(squares.into_iter().map(number));
        self.next += describe(Square::new(0, 0)).count;
    }

    /// Ends the list, and returns the first number that no cue has.
    pub fn finish(self) -> usize {
        self.inputs.ends.push(self.inputs.active.len() as u32);
        self.inputs.count = self.next as u16;
        self.next
    }
}

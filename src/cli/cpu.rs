//! `ravelin cpu` prints the chosen instruction set and slider method, each with its reason.

use crate::cpu::{Cpu, Level, Token};
use std::io::{self, Write};

pub(super) fn run() -> anyhow::Result<()> {
    let cpu = Cpu::chosen();
    let level = cpu.token.level();
    let (sliders, reason) = match cpu.fast_pext {
        true => ("pext", "the processor runs PEXT in hardware"),
        false if level >= Level::Avx2 => ("magic", "the processor runs PEXT slowly, in microcode"),
        false => ("magic", "this level has no PEXT"),
    };
    let available: Vec<_> = Token::available().iter().map(|it| it.level().to_string()).collect();

    let mut out = io::stdout().lock();
    writeln!(out, "level: {level} ({})", cpu.reason)?;
    writeln!(out, "sliders: {sliders} ({reason})")?;
    writeln!(out, "available: {}", available.join(" "))?;
    Ok(())
}

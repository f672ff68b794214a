//! The `ravelin` binary.

use std::process::ExitCode;

#[cfg(feature = "cli")]
fn main() -> ExitCode {
    ravelin::internals::run_cli()
}

#[cfg(not(feature = "cli"))]
fn main() -> ExitCode {
    let refusal = match std::env::args_os().nth(1) {
        Some(_) => Some("this build only speaks UCI; build it with `--features cli`".to_owned()),
        None => ravelin::internals::run_uci().err().map(|error| error.to_string()),
    };
    refusal.map_or(ExitCode::SUCCESS, |cause| {
        eprintln!("error: {cause}");
        ExitCode::from(2)
    })
}

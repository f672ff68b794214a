//! The `ravelin` binary.

fn main() -> std::process::ExitCode {
    ravelin::cli::main()
}

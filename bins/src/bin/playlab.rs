//! The `playlab` command.

fn main() -> std::process::ExitCode {
    playlab::run(std::env::args_os())
}

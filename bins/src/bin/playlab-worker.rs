//! The `playlab-worker` command.

fn main() -> std::process::ExitCode {
    playlab::run_worker(std::env::args_os())
}

//! Turns the outcome of a command into a message and an exit code.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;

/// Marks an error that the caller can mend: a bad call or a bad input file.
#[derive(Debug)]
struct BadInput(anyhow::Error);

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for BadInput {}

/// Gives `error` exit code 2 in place of 1.
pub fn bad_input(error: impl Into<anyhow::Error>) -> anyhow::Error {
    BadInput(error.into()).into()
}

/// Marks a command that ran well and has printed a bad answer, such as a list of problems.
#[derive(Debug)]
struct BadAnswer;

impl fmt::Display for BadAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the answer is bad")
    }
}

impl std::error::Error for BadAnswer {}

/// Ends a command with exit code 3 and no further message.
pub fn bad_answer() -> anyhow::Error {
    BadAnswer.into()
}

/// Prints the help, the version or what is wrong with the call.
pub fn usage(error: clap::Error) -> ExitCode {
    let _ = error.print();
    ExitCode::from(if error.use_stderr() { 2 } else { 0 })
}

/// Prints the error, if there is one. Library errors state their cause in their own message.
pub fn report(outcome: anyhow::Result<()>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    if error.is::<BadAnswer>() {
        return ExitCode::from(3);
    }
    let io_kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if io_kind == Some(io::ErrorKind::BrokenPipe) {
        // Whoever read our output, such as `head`, has all that it wants.
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}

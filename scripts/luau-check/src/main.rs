//! `luau-check DEFINITIONS FILE…` prints every type error, and fails if there is one.

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

use luau_analyze::Checker;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let mut files = env::args().skip(1);
    let definitions = fs::read_to_string(files.next().ok_or("name the definitions first")?)?;
    let mut checker = Checker::new()?;
    checker.add_definitions(&definitions)?;
    let mut outcome = ExitCode::SUCCESS;
    for file in files {
        // The checker sees one file at a time, so what a file requires has no known type.
        let source = fs::read_to_string(&file)?.replace("= require(", "= (require :: any)(");
        for problem in checker.check(&source)?.diagnostics {
            println!("{file}:{}: {}", problem.line + 1, problem.message);
            outcome = ExitCode::FAILURE;
        }
    }
    Ok(outcome)
}

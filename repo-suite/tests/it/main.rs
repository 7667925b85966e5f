//! Suites in real git repositories, with the real sandbox.

mod assistants;
mod checkout;
mod file;
mod repo;
mod tasks;
mod trial;

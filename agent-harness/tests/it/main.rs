//! The harness, with the real Bubblewrap and the real assistants.

mod assistants;
mod command;
mod foreign;
mod gateway;
mod lab;
mod launcher;
mod loading;
mod question;
mod sandbox;

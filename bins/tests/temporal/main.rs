//! `playlab --temporal` and `playlab-worker`, with a real Temporal server and a real S3 server.

mod lab;
mod money;
mod site;
mod start;
mod studies;
mod suites;

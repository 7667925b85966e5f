//! Bubblewrap around a program: what it sees, reaches and may use.

mod bubblewrap;
mod command;
mod container;
mod find;
mod forward;
mod group;
#[cfg_attr(not(target_os = "linux"), path = "init_unsupported.rs")]
mod init;
mod limits;
mod mounts;
mod opt_dir;
mod process;
mod streams;
mod temp_dir;
mod view;
mod work_dir;
mod workspace;

pub use bubblewrap::Sandbox;
pub use command::{SandboxCommand, SandboxOutput};
pub use limits::Limits;
pub use mounts::Mounts;
pub use work_dir::WorkDir;

pub(crate) use command::collect;
pub(crate) use container::{Container, Launch};
pub(crate) use find::{is_executable, on_path, system_tool};
pub(crate) use opt_dir::OptDir;
pub(crate) use process::Process;
pub(crate) use streams::Output;
pub(crate) use temp_dir::random_hex;
pub(crate) use view::WORKSPACE;

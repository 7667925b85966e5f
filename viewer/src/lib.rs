//! Read-only web pages over a study, a chess lab or a recording, finished or still running.
//!
//! A [`Site`] is served by a [`Server`], or written out as static files:
//!
//! ```no_run
//! use std::path::Path;
//! use playlab_viewer::{Options, Server, Site};
//!
//! let site = Site::open(Path::new("results"))?;
//! site.export(Path::new("public"))?;
//!
//! let server = Server::start(site, Options::default())?;
//! println!("http://{}", server.address());
//! # Ok::<(), playlab_viewer::ViewError>(())
//! ```
//!
//! A chess lab needs the feature `chess`, which brings in code under GPL-3.0-or-later.

mod assets;
mod cache;
#[cfg(feature = "chess")]
mod chess;
mod error;
mod export;
mod folder;
mod frame;
mod markdown;
mod redact;
mod replay;
mod reply;
mod server;
mod site;
mod study;

pub use error::ViewError;
pub use export::Exported;
pub use server::{Options, Server};
pub use site::Site;

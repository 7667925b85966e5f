//! Read-only web pages over a study, a chess lab or a recording, finished or still running.
//!
//! A [`Site`] is served by a [`Server`], or written out as static files:
//!
//! ```
//! use playlab_viewer::{Options, Server, Site};
//! # use playlab_eval_suite::{RunOptions, Study};
//! # let folder = tempfile::tempdir()?;
//! # let (results, public) = (folder.path().join("results"), folder.path().join("public"));
//! # let study = "name = 'walk'\nstage = 'island'\nclock = 'stepped'
//! #     play = { length = '10s', warning = '1s' }
//! #     arm = [{ name = 'played', agents = 1, agent = { kind = 'explorer' } }]";
//! # let study = Study::parse(study, "walk.toml".as_ref(), &[&playlab_island::Island])?;
//! # study.start(&results, RunOptions::default())?.complete(|_| {})?;
//!
//! let site = Site::open(&results)?;
//! site.export(&public)?;
//! assert!(public.join("runs/played-01/session-001/index.html").exists());
//!
//! let server = Server::start(site, Options::default())?;
//! println!("http://{}", server.address());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A chess lab needs the feature `chess`, which brings in code under GPL-3.0-or-later.

mod assets;
mod cache;
#[cfg(feature = "chess")]
mod chess;
mod error;
mod experiment;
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

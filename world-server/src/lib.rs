//! The HTTP protocol and the two clocks for one playlab world.
//!
//! A [`Server`] runs on a thread of its own, so its caller needs no async runtime:
//!
//! ```
//! use playlab_world_lua::{Folder, World};
//! use playlab_world_server::{Clock, Options, Server};
//!
//! let server = Server::start(World::new(Folder::starter(), 1)?, Options::new(Clock::Stepped))?;
//! let token = server.join("Ada")?;
//!
//! let url = format!("http://{}/wait", server.address());
//! ureq::post(url).header("X-Session", &token).send(r#"{"seconds": 2}"#)?;
//! assert_eq!(server.finish()?.ticks().0, 120);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call;
mod chat;
mod clock;
mod guide;
mod host;
mod routes;
mod server;
mod view;

pub use clock::Clock;
pub use server::{Options, Server, ServerError};
pub use view::View;

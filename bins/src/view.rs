//! `playlab view`.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::thread::sleep;
use std::time::Duration;

use playlab_viewer::{Options, Server, Site};

use crate::{interrupt, output};

const EXAMPLES: &str = "Examples:
  playlab view results --port 8000
  playlab view results --export public";

/// Shows a study, a chess lab, an audit or a recording in the browser, finished or still running.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder of a study, a chess lab, an audit, a comparison or a pruning, or a recording
    path: PathBuf,
    /// The port; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 8000)]
    port: u16,
    /// The address to listen on
    #[arg(long, value_name = "IP", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// A host name to answer to besides localhost, such as lab.example.org; may be repeated
    #[arg(long, value_name = "NAME")]
    public_name: Vec<String>,
    /// Write the site as static files, and serve nothing
    #[arg(long, value_name = "DIR", conflicts_with_all = ["port", "bind", "public_name"])]
    export: Option<PathBuf>,
    /// Print what the export wrote as JSON
    #[arg(long, requires = "export")]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let site = Site::open(&self.path)?;
        match &self.export {
            Some(out) => self.export(&site, out),
            None => self.serve(site),
        }
    }

    fn serve(self, site: Site) -> anyhow::Result<()> {
        let is_nameless = !self.bind.is_loopback() && self.public_name.is_empty();
        let mut options = Options::default();
        (options.address, options.public_names) = ((self.bind, self.port).into(), self.public_name);
        let (stop, server) = (interrupt::flag()?, Server::start(site, options)?);
        output::remark(format!("serving http://{}", server.address()));
        if is_nameless {
            output::remark("warning: other machines are refused until --public-name is given");
        }
        while !stop.load(Ordering::Relaxed) {
            sleep(Duration::from_millis(50));
        }
        Ok(())
    }

    fn export(&self, site: &Site, out: &Path) -> anyhow::Result<()> {
        let exported = site.export(out)?;
        for page in &exported.spoilt {
            output::remark(format!("warning: {page} cannot be shown; the page says why"));
        }
        if self.json {
            return Ok(output::json(&exported)?);
        }
        let (files, megabytes) = (exported.files, exported.bytes as f64 / 1e6);
        Ok(output::line(format!("wrote {files} files, {megabytes:.1} MB, to {}", out.display()))?)
    }
}

//! A site as static files.

use std::fs;
use std::path::Path;

use crate::reply::Request;
use crate::{Site, ViewError, assets};

/// Marks a folder as an export, and lists its files.
const LISTING: &str = ".playlab-export";
const LISTING_HEAD: &str = "playlab export 1";

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// How many files.
    pub files: usize,
    /// Their size in all.
    pub bytes: u64,
    /// The pages that only say why they cannot be shown.
    pub spoilt: Vec<String>,
}

impl Site {
    /// Writes every page into `out`: a new folder, an empty one, or an earlier export. Of that,
    /// the files that are no longer part of the site are removed, and any others are left alone.
    ///
    /// # Errors
    ///
    /// If `out` is inside what is exported, holds other files or cannot be written, or if the pages
    /// cannot be listed. A single damaged page is no error, and is named in the result.
    pub fn export(&self, out: &Path) -> Result<Exported, ViewError> {
        let earlier = self.check_target(out)?;
        let mut addresses = self.pages.addresses().map_err(|it| it.into_error(&self.source))?;
        addresses.extend(assets::addresses());
        addresses.push(LISTING.into());
        let current: std::collections::BTreeSet<&str> = addresses.iter().map(|it| &**it).collect();
        let written = crate::folder::Folder::new(out.into());
        for stale in earlier.lines().skip(1).filter(|address| !current.contains(address)) {
            if let Ok(path) = written.find(stale) {
                fs::remove_file(&path).map_err(|cause| ViewError::Write { path, cause })?;
            }
        }
        addresses.pop();
        write(out, LISTING, format!("{LISTING_HEAD}\n{}\n", addresses.join("\n")).as_bytes())?;

        let mut exported = Exported::default();
        for address in addresses {
            let reply = self.get(Request { address: &address, search: "", served: false });
            if reply.status != 200 && !address.ends_with(".html") {
                continue;
            }
            write(out, &address, &reply.body)?;
            exported.files += 1;
            exported.bytes += reply.body.len() as u64;
            exported.spoilt.extend((reply.status != 200).then_some(address));
        }
        Ok(exported)
    }

    /// Checks that `out` may be written to, and gives its listing.
    fn check_target(&self, out: &Path) -> Result<String, ViewError> {
        let absolute = std::path::absolute(out).unwrap_or_else(|_| out.into());
        let nearest = absolute.ancestors().find_map(|folder| folder.canonicalize().ok());
        if nearest.is_some_and(|folder| folder.starts_with(&self.source)) {
            return Err(ViewError::Within(out.into()));
        }
        let is_unused = || !out.exists() || fs::read_dir(out).is_ok_and(|it| it.count() == 0);
        match fs::read_to_string(out.join(LISTING)) {
            Ok(listing) if listing.lines().next() == Some(LISTING_HEAD) => Ok(listing),
            _ if is_unused() => Ok(String::new()),
            _ => Err(ViewError::Occupied(out.into())),
        }
    }
}

fn write(out: &Path, address: &str, bytes: &[u8]) -> Result<(), ViewError> {
    let path = out.join(address);
    let written = fs::create_dir_all(path.parent().unwrap_or(out));
    written.and_then(|()| fs::write(&path, bytes)).map_err(|cause| ViewError::Write { path, cause })
}

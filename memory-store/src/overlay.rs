//! Lays a snapshot over a folder that holds other files, such as a checkout.

use std::path::Path;
use std::{fs, io};

use crate::{Error, Snapshot, folder, link};

impl Snapshot {
    /// Writes the files and links into `folder`, in place of whatever has their paths there.
    ///
    /// Nothing is written through a link, symbolic or hard, so no file outside can change.
    ///
    /// # Errors
    /// If something cannot be removed or written.
    pub fn write_over(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let root = folder.as_ref();
        for (path, file) in &self.files {
            let place = root.join(path);
            let written = clear(root, path).and_then(|()| folder::create(&place, file));
            written.map_err(Error::writing(&place))?;
        }
        for (path, target) in self.links() {
            if !is_linked(root, path, target) {
                let written = clear(root, path).and_then(|()| link::create(root, path, target));
                written.map_err(Error::writing(&root.join(path)))?;
            }
        }
        Ok(())
    }
}

/// A link that is right already keeps its spelling, so that git sees no change.
fn is_linked(root: &Path, path: &str, target: &str) -> bool {
    root.join(path).read_link().is_ok_and(|text| text.is_relative())
        && link::target_on_disk(root, path).as_deref() == Some(target)
}

/// Removes what is at `path`, or a file or link where one of its folders should be.
fn clear(root: &Path, path: &str) -> io::Result<()> {
    for end in path.match_indices('/').map(|(at, _)| at).chain([path.len()]) {
        let place = root.join(&path[..end]);
        match place.symlink_metadata() {
            Ok(found) if !found.is_dir() => return fs::remove_file(place),
            Ok(_) if end == path.len() => return fs::remove_dir_all(place),
            Ok(_) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => break,
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

//! The earlier names of public items.

/// The earlier name of [`FolderContents`](crate::FolderContents).
#[deprecated(note = "renamed to `FolderContents`")]
pub type Reading = crate::FolderContents;

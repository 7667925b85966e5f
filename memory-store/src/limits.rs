//! How large a memory may be.

/// The most that a memory's files may hold together.
pub const MAX_BYTES: u64 = 64 << 20;
/// The most files that a memory may have.
pub const MAX_FILES: usize = 20_000;

//! An agent's notes: entries, versions, blame, erase and search.

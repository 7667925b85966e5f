//! Which entries are tested as one.

use std::collections::HashSet;

use playlab_memory_store::{Entry, EntryId, near_duplicates};

/// The near-duplicates, joined further by the user's sets.
pub(crate) fn group(entries: &[Entry], together: &[Vec<EntryId>]) -> Vec<Vec<usize>> {
    let mut groups = near_duplicates(entries);
    for set in together {
        let set: HashSet<&EntryId> = set.iter().collect();
        let touched =
            |group: &mut Vec<usize>| group.iter().any(|&at| set.contains(&entries[at].id));
        let joined: Vec<usize> = groups.extract_if(.., touched).flatten().collect();
        groups.extend(Some(joined).filter(|joined| !joined.is_empty()));
    }
    groups
}

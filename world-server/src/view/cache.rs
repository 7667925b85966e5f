//! Keeps each part's text until the part changes.

use playlab_world_core::{PartId, Placed, Scene};

/// One value for each part of the last observation, in the order of their ids.
pub(super) struct Cache<T>(pub Vec<(PartId, u64, T)>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Cache<T> {
    /// `make` is also given the value that it replaces.
    pub fn refresh<'a>(
        &mut self,
        scene: &Scene,
        parts: impl Iterator<Item = (PartId, &'a Placed)>,
        mut make: impl FnMut(PartId, &Placed, Option<&T>) -> T,
    ) {
        // A new part has a higher id than all others, so only removals shift the entries.
        self.0.retain(|(id, ..)| scene.get(*id).is_ok());
        for (index, (id, placed)) in parts.enumerate() {
            match self.0.get_mut(index) {
                Some((_, revision, _)) if *revision == placed.revision() => {}
                Some(old) => *old = (id, placed.revision(), make(id, placed, Some(&old.2))),
                None => self.0.push((id, placed.revision(), make(id, placed, None))),
            }
        }
    }
}

//! The difference between two snapshots as a patch.

use std::collections::BTreeSet;

use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag};

use crate::Snapshot;

const CONTEXT_LINES: usize = 3;

impl Snapshot {
    /// A unified diff of the files' bytes. `patch -p1` applies it from within the folder.
    pub fn patch_to(&self, later: &Self) -> Vec<u8> {
        let mut patch = Vec::new();
        for path in self.paths().chain(later.paths()).collect::<BTreeSet<_>>() {
            let (old, new) = (self.bytes(path), later.bytes(path));
            if old.unwrap_or_default() != new.unwrap_or_default() {
                let name =
                    |side, file: Option<_>| file.map_or("/dev/null".into(), |_| name(side, path));
                patch.extend(format!("--- {}\n+++ {}\n", name('a', old), name('b', new)).bytes());
                write_hunks(&mut patch, &lines(old), &lines(new));
            }
        }
        patch
    }
}

fn lines(file: Option<&[u8]>) -> Vec<&[u8]> {
    file.unwrap_or_default().split_inclusive(|&byte| byte == b'\n').collect()
}

fn name(side: char, path: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_ascii_control() => format!("\\{:03o}", u32::from(c)),
        _ => c.into(),
    };
    let quoted: String = path.chars().map(escaped).collect();
    let plain = quoted == path && !path.contains(' ');
    if plain { format!("{side}/{path}") } else { format!("\"{side}/{quoted}\"") }
}

fn write_hunks(patch: &mut Vec<u8>, old: &[&[u8]], new: &[&[u8]]) {
    let steps = similar::capture_diff_slices(Algorithm::Patience, old, new);
    for hunk in similar::group_diff_ops(steps, CONTEXT_LINES) {
        patch.extend(format!("{}\n", UnifiedHunkHeader::new(&hunk)).bytes());
        for line in hunk.iter().flat_map(|step| step.iter_changes(old, new)) {
            patch.push(match line.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            patch.extend(line.value());
            if !line.value().ends_with(b"\n") {
                patch.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
}

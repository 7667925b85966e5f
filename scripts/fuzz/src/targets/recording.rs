//! A recording is refused, or can be scored, drawn, replayed and saved again.
//!
//! No mutation would pass the checksums, so an input is also tried as the inside of a file: eight
//! bytes for the length in ticks, and then the records.

use std::fs;
use std::sync::LazyLock;

use playlab_island::activity::Activity;
use playlab_world_core::{Frame, Recording, Tick};
use playlab_world_lua::{Goals, World};
use serde_json::json;

use super::file_with;

// The layout is that of docs/recordings.md.
const PREAMBLE: usize = 16;
const HEAD: usize = 33;
const PLAIN_EVENTS: u8 = 3;
const END: u8 = 5;
const MAX_REPLAY: Tick = Tick(400);

/// A closed file in which a player throws a cube.
static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut world = World::new(playlab_island::island(), 1).unwrap();
    let ada = world.join("Ada").unwrap();
    world.say(ada, "Hello").unwrap();
    let cube = |world: &World| {
        let scene = world.scene();
        let cube = scene.parts().find(|(_, placed)| placed.part().tags.contains("Cube"));
        json!({ "position": cube.unwrap().1.pose().translation.to_array() })
    };
    let (place, up) = (cube(&world), json!({ "direction": [1, 1, 0] }));
    for (kind, data) in [("MoveTo", &place), ("Pickup", &place), ("Throw", &up), ("Jump", &up)] {
        world.act(ada, kind, data).unwrap();
        (0..90).try_for_each(|_| world.tick()).unwrap();
    }
    let file = file_with(&[]);
    world.recording().save(file.path()).unwrap();
    fs::read(file.path()).unwrap()
});

pub fn seeds() -> Vec<Vec<u8>> {
    let events = &SAMPLE[block_end(PREAMBLE)..block_end(block_end(PREAMBLE))];
    let inside = [&events[5..13], &zstd::decode_all(&events[HEAD..]).unwrap()].concat();
    vec![SAMPLE.clone(), inside]
}

pub fn check(input: &[u8]) -> bool {
    check_file(input)
        || input
            .split_first_chunk()
            .is_some_and(|(ticks, records)| check_file(&with_checksums(ticks, records)))
}

fn check_file(bytes: &[u8]) -> bool {
    let file = file_with(bytes);
    let Ok(recording) = Recording::open(file.path()) else { return false };
    assert!(recording.events().map(|(tick, _)| tick).is_sorted());
    Frame::at(&recording, recording.ticks());
    playlab_island::map(&recording);
    let _ = Goals::score(&recording);
    let activity = Activity::of(&recording);
    assert!(activity.episodes.is_sorted_by_key(|episode| episode.from_tick));
    if recording.ticks() <= MAX_REPLAY
        && let Ok(world) = World::resume(&recording)
    {
        assert_eq!(world.hash(), recording.hash());
    }
    recording.save(file.path()).unwrap();
    assert!(Recording::open(file.path()).unwrap() == recording);
    true
}

fn block_end(start: usize) -> usize {
    start + HEAD + u32::from_le_bytes(SAMPLE[start + 1..start + 5].try_into().unwrap()) as usize
}

/// The sample's world and last hash, with other records.
fn with_checksums(ticks: &[u8; 8], records: &[u8]) -> Vec<u8> {
    let mut file = SAMPLE[..block_end(PREAMBLE)].to_vec();
    let hash = &SAMPLE[file.len() + 13..file.len() + 21];
    let mut chain = SAMPLE[PREAMBLE + 21..PREAMBLE + 29].to_vec();
    for (kind, payload) in [(PLAIN_EVENTS, records), (END, &[])] {
        chain = blake3::hash(&[&chain, payload].concat()).as_bytes()[..8].to_vec();
        let length = (payload.len() as u32).to_le_bytes();
        let head = [&[kind][..], &length, ticks, hash, &chain].concat();
        file.extend([&head, &blake3::hash(&head).as_bytes()[..4], payload].concat());
    }
    file
}

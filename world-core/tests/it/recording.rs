use std::fs;
use std::path::Path;

use playlab_world_core::*;

use crate::{at, cube, meadow};

/// Two cubes fall onto each other. `meddle` may change the scene before each tick.
fn record(ticks: u64, mut meddle: impl FnMut(&mut Scene, &Recorder)) -> Recorder {
    let mut scene = meadow();
    cube(&mut scene, at(0.0, 0.5, 0.0));
    cube(&mut scene, at(0.0, 2.0, 0.0));
    let mut recorder = Recorder::new(Origin::new([("a".into(), "b".into())].into(), 1, 1));
    recorder.append(&mut scene);
    for _ in 0..ticks {
        meddle(&mut scene, &recorder);
        scene.step();
        recorder.append(&mut scene);
    }
    recorder
}

/// A journal that was flushed every 20 ticks and never closed.
fn abandoned_journal(path: &Path) -> Vec<u8> {
    let mut journal = None;
    record(101, |scene, recorder| {
        let journal = journal.get_or_insert_with(|| Journal::create(path, recorder).unwrap());
        if scene.now().0 % 20 == 0 {
            journal.flush(recorder).unwrap();
        }
    });
    fs::read(path).unwrap()
}

#[test]
fn a_recording_says_what_rests_on_what() {
    let recording = record(200, |_, _| {}).recording(None);
    let frame = Frame::at(&recording, recording.ticks());
    let top = &frame.parts()[&PartId(3)];
    assert_eq!(top.rest.as_ref().unwrap().on, [PartId(2)]);
    assert!((25..40).contains(&top.rest.as_ref().unwrap().since.0));
    assert!((top.pose.translation.y - 1.125).abs() < 0.02);
    assert_eq!(Frame::at(&recording, Tick(20)).parts()[&PartId(3)].rest, None);
}

#[test]
fn any_damaged_byte_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rec");
    let open = abandoned_journal(&path);
    let recording = record(100, |_, _| {}).recording(Some("it broke".into()));
    recording.save(&path).unwrap();
    assert_eq!(Recording::open(&path).unwrap(), recording);
    for bytes in [fs::read(&path).unwrap(), open] {
        for offset in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[offset] ^= 1 << (offset % 8);
            fs::write(&path, damaged).unwrap();
            assert!(Recording::open(&path).is_err(), "byte {offset} went unnoticed");
        }
    }
}

#[test]
fn only_a_journal_may_be_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rec");
    let cut = |bytes: &[u8], length: usize| {
        fs::write(&path, &bytes[..length]).unwrap();
        Recording::open(&path).ok().map(|recording| recording.ticks().0)
    };
    let open = abandoned_journal(&path);
    let mut lengths: Vec<_> = (0..=open.len()).filter_map(|length| cut(&open, length)).collect();
    lengths.dedup();
    assert_eq!(lengths, [0, 20, 40, 60, 80, 100]);
    record(100, |_, _| {}).recording(None).save(&path).unwrap();
    let closed = fs::read(&path).unwrap();
    assert!((0..closed.len()).all(|length| cut(&closed, length).is_none()));
}

#[test]
fn the_first_tick_that_differs_is_found_whichever_side_has_the_change() {
    for tick in [10, 300] {
        let nudge = |scene: &mut Scene, on: bool| {
            if on && scene.now().0 + 1 == tick {
                scene.set_motion(PartId(3), Vector::X, Vector::ZERO).unwrap();
            }
        };
        for original in [false, true] {
            let recording = record(400, |scene, _| nudge(scene, original)).recording(None);
            let (mut checked, mut first) = (0, None);
            record(401, |scene, again| {
                first = first.or_else(|| recording.first_difference(again, &mut checked));
                nudge(scene, !original);
            });
            assert_eq!(first, Some(Tick(tick)));
        }
    }
}

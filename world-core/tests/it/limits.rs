use playlab_world_core::{Attribute, Part, Scene, Vector};

use crate::at;

fn fits(edit: impl FnOnce(&mut Part)) -> bool {
    let mut part = Part::new("Cube", [1.0; 3]);
    edit(&mut part);
    Scene::default().add(part, at(0.0, 0.0, 0.0)).is_ok()
}

#[test]
fn sizes_places_and_speeds_have_limits() {
    let sides = [0.04, 0.05, 2048.0, 2049.0].map(|side| fits(|part| part.size[1] = side));
    assert_eq!(sides, [false, true, true, false]);
    let mut scene = Scene::default();
    let cube = crate::cube(&mut scene, at(0.0, 0.0, 0.0));
    let places = [-100_000.0, -100_001.0].map(|x| scene.set_pose(cube, at(x, 0.0, 0.0)).is_ok());
    let speeds = [400.0, 401.0].map(|x| scene.set_motion(cube, Vector::X * x, Vector::X).is_ok());
    assert_eq!([places, speeds], [[true, false]; 2]);
}

#[test]
fn names_tags_and_attributes_have_limits() {
    for (more, expected) in [(0, true), (1, false)] {
        let (text, names) = ("x".repeat(200 + more), (0..64 + more).map(|at| at.to_string()));
        let flags = names.clone().map(|name| (name, Attribute::Flag(true)));
        let found = [
            fits(|part| part.name = text.clone()),
            fits(|part| part.tags = [text.clone()].into()),
            fits(|part| part.attributes = [("a".into(), Attribute::Text(text))].into()),
            fits(|part| part.tags = names.collect()),
            fits(|part| part.attributes = flags.collect()),
        ];
        assert_eq!(found, [expected; 5]);
    }
}

//! The whole tick (inputs, physics, Luau, recording) beside bare Rapier on the same scene.

mod bare;

use playlab_benches::race::{Race, race};
use playlab_world_core::{PlayerId, Vector};
use playlab_world_lua::{Folder, World};
use serde_json::json;

use bare::Bare;

/// The body walks to and fro between these, along a lane that no cube lies in.
const WAYPOINTS: [Vector; 2] = [Vector::new(-30.0, 0.0, 44.0), Vector::new(30.0, 0.0, 44.0)];
const TURN_EVERY: u64 = 180;
const LAUNCH_EVERY: u64 = 20;
const LAUNCH_SPEED: f32 = 10.0;
const LAUNCH_SPIN: f32 = 8.0;

/// Cubes on a grid. Every `LAUNCH_EVERY` ticks, the next few are shot up from their spots.
#[derive(Clone)]
struct Show {
    spots: Vec<Vector>,
    /// Launches for each minute.
    rate: u64,
}

impl Show {
    fn new(cubes: usize, rate: u64) -> Self {
        let island = World::new(playlab_island::island(), 1).expect("the island loads");
        let scene = island.scene();
        let is_free = |spot: &Vector| {
            scene.parts().all(|(_, it)| {
                let reach = Vector::from(it.part().size) / 2.0 + Vector::new(1.5, 0.0, 1.5);
                (it.pose().translation - *spot).abs().cmpgt(reach).any()
            })
        };
        let grid = (0..).map(|at| {
            Vector::new(-47.0 + 1.6 * (at % 57) as f32, 0.375, -48.0 + 1.6 * (at / 57) as f32)
        });
        Self { spots: grid.filter(is_free).take(cubes).collect(), rate }
    }

    /// How many launches there have been by `tick`.
    fn launched(&self, tick: u64) -> usize {
        (tick * self.rate / 3600) as usize
    }

    fn folder(&self) -> Folder {
        let spots: String =
            self.spots.iter().map(|at| format!("v({}, {}, {}),", at.x, at.y, at.z)).collect();
        let script = format!(
            "local spots, cubes, launched = {{ {spots} }}, CollectionService:GetTagged('Cube'), 0
            for index, spot in spots do
                cubes[index] = cubes[index] or things.cube('Block', spot)
                cubes[index].Position = spot
            end
            while {rate} > 0 do
                task.wait({LAUNCH_EVERY} / 60)
                while launched < math.round(time() * 60) * {rate} // 3600 do
                    local index = launched % #spots + 1
                    cubes[index].Position = spots[index]
                    cubes[index].AssemblyLinearVelocity = v(0, {LAUNCH_SPEED}, 0)
                    cubes[index].AssemblyAngularVelocity = v(0, {LAUNCH_SPIN}, 0)
                    launched += 1
                end
            end",
            rate = self.rate
        );
        let island = playlab_island::island();
        let mut files: Vec<(&str, String)> =
            island.files().map(|(name, text)| (name, text.into())).collect();
        for (name, text) in &mut files {
            match *name {
                "main.luau" => text.push_str(&script),
                "world.toml" => text.insert_str(0, "spawn = [0.0, 5.0, 44.0]\n"),
                _ => {}
            }
        }
        Folder::new(files.iter().map(|(name, text)| (*name, &**text))).expect("the show is sound")
    }
}

struct Ours {
    world: World,
    player: PlayerId,
    walks: bool,
}

impl Ours {
    fn new(folder: Folder, walks: bool) -> Self {
        let mut world = World::new(folder, 1).expect("the show loads");
        Self { player: world.join("Ada").expect("a seat is free"), world, walks }
    }

    fn tick(&mut self) {
        let now = self.world.now().0;
        if self.walks && now.is_multiple_of(TURN_EVERY) {
            let data = json!({ "position": waypoint(now).to_array() });
            self.world.act(self.player, "MoveTo", &data).expect("the queue has room");
        }
        self.world.tick().expect("the show does not fault");
    }

    fn settled(folder: Folder) -> Self {
        let mut ours = Self::new(folder, false);
        (0..900).for_each(|_| ours.tick());
        assert_eq!(ours.world.scene().awake(), 0);
        ours
    }
}

fn waypoint(tick: u64) -> Vector {
    WAYPOINTS[(tick / TURN_EVERY % 2) as usize]
}

fn rest() -> Race {
    let mut ours = Ours::settled(playlab_island::island());
    let mut bare = Bare::copying(&ours.world.scene(), None);
    bare.settle();
    race(301, 3000, || ours.tick(), || bare.tick())
}

fn rest_growth() -> Race {
    let [mut many, mut few] = [2000, 12].map(|cubes| Ours::settled(Show::new(cubes, 0).folder()));
    race(301, 3000, || many.tick(), || few.tick())
}

fn busy(show: Show, rounds: usize, ticks: u32) -> Race {
    let mut ours = Ours::new(show.folder(), true);
    let mut bare = Bare::copying(&ours.world.scene(), Some(show.clone()));
    race(1, 600, || ours.tick(), || bare.tick());
    let result = race(rounds, ticks, || ours.tick(), || bare.tick());
    let (cubes, awake) = (show.spots.len(), ours.world.scene().awake());
    println!("{cubes} cubes: {awake} awake at the end in ours, {} in the baseline", bare.awake());
    result
}

fn main() {
    let races = [
        ("rest", rest()),
        ("busy", busy(Show::new(12, 70), 201, 360)),
        ("crowd", busy(Show::new(2000, 6400), 201, 60)),
        ("rest_growth", rest_growth()),
    ];
    println!("{:<12} {:>10} {:>13} {:>6}", "", "ours (µs)", "baseline (µs)", "ratio");
    for (name, Race { ours, baseline, ratio }) in races {
        println!("{name:<12} {ours:>10.2} {baseline:>13.2} {ratio:>6.2}");
    }
    let ratios = races.map(|(name, race)| (name.to_owned(), json!(race.ratio)));
    println!("{}", json!(serde_json::Map::from_iter(ratios)));
}

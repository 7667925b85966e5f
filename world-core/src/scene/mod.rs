//! The parts of a world and the physics that moves them.

mod body;
mod query;
mod step;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rapier3d::prelude::{IntegrationParameters, PhysicsWorld, RigidBodyHandle, SharedShape};

use crate::part::within;
use crate::{Gait, Part, PartId, Pose, Shape, Tick, Vector, Walker};

pub(crate) use body::ring_segments;
pub use query::RayHit;
pub use step::Happening;

/// The most parts that a scene holds at one time.
pub const MAX_PARTS: usize = 5000;
const FARTHEST: f32 = 100_000.0;
const FASTEST: f32 = 400.0;

/// A change to a scene was refused, and the scene is as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum SceneError {
    #[error("{what} must be from {} to {}, not {found}", range.start(), range.end())]
    OutOfRange { what: &'static str, found: f32, range: RangeInclusive<f32> },
    #[error("{0} must be a finite number")]
    NotFinite(&'static str),
    #[error("a name, a tag or an attribute may have at most {0} bytes")]
    TextTooLong(usize),
    #[error("a part may have at most {0} attributes and as many tags")]
    TooManyLabels(usize),
    #[error("a world may hold at most {MAX_PARTS} parts")]
    Full,
    #[error("over {0} pairs of new loose parts overlap; give each part a Position of its own")]
    Crowded(usize),
    #[error("part {0} has been destroyed")]
    Gone(PartId),
    #[error("part {0} is a player's body, whose shape and substance are fixed")]
    Body(PartId),
}

/// A part in its place.
pub struct Placed {
    part: Part,
    pose: Pose,
    velocity: Vector,
    spin: Vector,
    revision: u64,
    shape: SharedShape,
    handle: body::Handle,
    reports_touches: bool,
    /// The last step that left its body awake.
    awake_at: Tick,
    needs_body: bool,
    pub(crate) changed: bool,
    pub(crate) redescribed: bool,
}

impl Placed {
    /// What it is.
    pub fn part(&self) -> &Part {
        &self.part
    }

    /// Its centre and orientation.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Units a second. For a walker, what it covered in its last tick.
    pub fn velocity(&self) -> Vector {
        self.velocity
    }

    /// Radians a second about each world axis.
    pub fn spin(&self) -> Vector {
        self.spin
    }

    /// Grows whenever anything about it changes, so that a view of it can be cached.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether physics moves it and can bring it to rest.
    pub(crate) fn is_loose(&self) -> bool {
        !self.part.anchored && self.part.can_collide
    }
}

/// Parts and walkers. Equal calls in equal order give equal results, bit for bit.
pub struct Scene {
    physics: PhysicsWorld,
    /// By id. The first is never used.
    slots: Vec<Option<Box<Placed>>>,
    live: BTreeSet<PartId>,
    walkers: Vec<Walker>,
    now: Tick,
    void: f32,
    awake: Vec<PartId>,
    decoy: Option<RigidBodyHandle>,
    /// Parts whose Rapier body must be made anew before the next step.
    stale: Vec<PartId>,
    /// Parts that were made, moved, edited or removed since the recorder last looked.
    pub(crate) changed: Vec<PartId>,
}

/// The settings that a [`Scene`] gives Rapier's solver.
pub fn solver_settings() -> IntegrationParameters {
    let mut settings = IntegrationParameters { dt: Tick::SECONDS, ..Default::default() };
    // A tower that is kept awake buckles at about 32 cubes with Rapier's softer contacts, and
    // shakes apart with much stiffer ones. More substeps would change the height of every throw.
    settings.contact_softness.natural_frequency = 60.0;
    settings.static_contact_softness.natural_frequency = 120.0;
    settings.num_internal_pgs_iterations = 2;
    settings
}

impl Default for Scene {
    /// An empty scene with gravity 10, which ends at y = -200.
    fn default() -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vector::NEG_Y * 10.0;
        physics.integration_parameters = solver_settings();
        Self {
            physics,
            slots: vec![None],
            live: BTreeSet::new(),
            walkers: Vec::new(),
            now: Tick(0),
            void: -200.0,
            awake: Vec::new(),
            decoy: None,
            stale: Vec::new(),
            changed: Vec::new(),
        }
    }
}

impl Scene {
    /// An empty scene. Loose parts fall by `gravity`, and are lost below the height `void`.
    pub fn new(gravity: f32, void: f32) -> Result<Self, SceneError> {
        within("gravity", &[gravity], 0.0..=1000.0)?;
        within("the height of the void", &[void], -FARTHEST..=FARTHEST)?;
        let mut scene = Self { void, ..Self::default() };
        scene.physics.gravity = Vector::NEG_Y * gravity;
        Ok(scene)
    }

    /// The steps taken so far.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Every part, in the order of their ids.
    pub fn parts(&self) -> impl Iterator<Item = (PartId, &Placed)> {
        self.live.iter().filter_map(|&id| Some((id, self.get(id).ok()?)))
    }

    /// The number of parts.
    pub fn count(&self) -> usize {
        self.live.len()
    }

    /// The number of parts that physics moved in the last step.
    pub fn awake(&self) -> usize {
        self.awake.len()
    }

    /// One part.
    pub fn get(&self, id: PartId) -> Result<&Placed, SceneError> {
        self.slots.get(id.0 as usize).and_then(Option::as_deref).ok_or(SceneError::Gone(id))
    }

    /// Adds a part at rest.
    pub fn add(&mut self, part: Part, pose: Pose) -> Result<PartId, SceneError> {
        part.check()?;
        let pose = checked(pose)?;
        let id = u32::try_from(self.slots.len()).ok().filter(|_| self.count() < MAX_PARTS);
        let id = PartId(id.ok_or(SceneError::Full)?);
        self.slots.push(Some(Box::new(Placed {
            shape: body::shape_of(&part),
            part,
            pose,
            velocity: Vector::ZERO,
            spin: Vector::ZERO,
            revision: 0,
            handle: body::Handle::None,
            reports_touches: false,
            awake_at: Tick(0),
            needs_body: false,
            changed: false,
            redescribed: true,
        })));
        self.live.insert(id);
        self.renew_body(id).map(|()| id)
    }

    /// Removes a part or a walker. Removing it again does nothing.
    pub fn remove(&mut self, id: PartId) {
        if self.change(id).is_ok()
            && let Some(placed) = self.slots[id.0 as usize].take()
        {
            placed.handle.remove_from(&mut self.physics);
            self.live.remove(&id);
            self.walkers.retain(|walker| walker.body() != id);
            self.unsettle_walkers();
        }
    }

    /// Changes what a part is.
    pub fn edit(&mut self, id: PartId, edit: impl FnOnce(&mut Part)) -> Result<(), SceneError> {
        let before = self.get(id)?.part();
        let mut part = before.clone();
        edit(&mut part);
        if part == *before {
            return Ok(());
        }
        part.check()?;
        let is_physical = !part.behaves_like(before);
        let is_reshaped = (part.shape, part.size) != (before.shape, before.size);
        if is_physical && self.walker(id).is_some() {
            return Err(SceneError::Body(id));
        }
        let placed = self.change(id)?;
        if is_reshaped {
            placed.shape = body::shape_of(&part);
        }
        if is_physical && part.anchored {
            (placed.velocity, placed.spin) = (Vector::ZERO, Vector::ZERO);
        }
        (placed.part, placed.redescribed) = (part, true);
        if is_physical { self.renew_body(id) } else { Ok(()) }
    }

    /// Puts a part somewhere at once. A walker stops, and stays upright.
    pub fn set_pose(&mut self, id: PartId, pose: Pose) -> Result<(), SceneError> {
        if pose == self.get(id)?.pose {
            return Ok(());
        }
        let mut pose = checked(pose)?;
        if let Some(walker) = self.walker_mut(id) {
            walker.lift_off();
            pose = Pose::from_translation(pose.translation);
        }
        if self.move_to(id, pose)? {
            self.unsettle_walkers();
        }
        Ok(())
    }

    /// Sets a loose part's velocity and spin. An anchored part ignores it.
    pub fn set_motion(
        &mut self,
        id: PartId,
        velocity: Vector,
        spin: Vector,
    ) -> Result<(), SceneError> {
        within("each component of a velocity", &velocity.to_array(), -FASTEST..=FASTEST)?;
        within("each component of a spin", &spin.to_array(), -FASTEST..=FASTEST)?;
        if let Some(walker) = self.walker_mut(id) {
            walker.launch(velocity);
        }
        if self.get(id)?.part.anchored {
            return Ok(());
        }
        let placed = self.change(id)?;
        (placed.velocity, placed.spin) = (velocity, spin);
        let handle = placed.handle;
        handle.set_motion(&mut self.physics, velocity, spin);
        Ok(())
    }

    /// Makes [`step`](Self::step) report what this part touches.
    pub fn report_touches(&mut self, id: PartId) -> Result<(), SceneError> {
        let known = std::mem::replace(&mut self.change(id)?.reports_touches, true);
        if known { Ok(()) } else { self.renew_body(id) }
    }

    /// Adds a body that walks, with its centre at `position`.
    pub fn add_walker(
        &mut self,
        name: &str,
        gait: Gait,
        position: Vector,
    ) -> Result<PartId, SceneError> {
        gait.check()?;
        let mut part = Part::new(name, [gait.width, gait.height, gait.width]);
        // Nothing should be dragged along by a body that slides from under it.
        (part.shape, part.anchored, part.friction) = (Shape::Cylinder, true, 0.0);
        let id = self.add(part, Pose::from_translation(position))?;
        self.walkers.push(Walker::new(id, gait));
        Ok(id)
    }

    /// Every walker, in the order of their ids.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// The walker whose body is `id`.
    pub fn walker(&self, id: PartId) -> Option<&Walker> {
        self.walkers.iter().find(|walker| walker.body() == id)
    }

    /// The walker whose body is `id`, to steer it.
    pub fn walker_mut(&mut self, id: PartId) -> Option<&mut Walker> {
        self.walkers.iter_mut().find(|walker| walker.body() == id)
    }

    pub(crate) fn slot_mut(&mut self, id: PartId) -> Option<&mut Placed> {
        self.slots.get_mut(id.0 as usize).and_then(Option::as_deref_mut)
    }

    pub(crate) fn is_awake(&self, placed: &Placed) -> bool {
        placed.awake_at == self.now
    }

    fn change(&mut self, id: PartId) -> Result<&mut Placed, SceneError> {
        let slot = self.slots.get_mut(id.0 as usize).and_then(Option::as_deref_mut);
        let placed = slot.ok_or(SceneError::Gone(id))?;
        placed.revision += 1;
        if !std::mem::replace(&mut placed.changed, true) {
            self.changed.push(id);
        }
        Ok(placed)
    }

    /// Says whether the part is one that walkers can meet.
    fn move_to(&mut self, id: PartId, pose: Pose) -> Result<bool, SceneError> {
        let placed = self.change(id)?;
        placed.pose = pose;
        let (handle, solid) = (placed.handle, placed.part.can_collide);
        handle.set_pose(&mut self.physics, pose);
        Ok(solid)
    }

    fn renew_body(&mut self, id: PartId) -> Result<(), SceneError> {
        if !std::mem::replace(&mut self.change(id)?.needs_body, true) {
            self.stale.push(id);
        }
        Ok(())
    }

    fn unsettle_walkers(&mut self) {
        self.walkers.iter_mut().for_each(Walker::unsettle);
    }
}

fn checked(pose: Pose) -> Result<Pose, SceneError> {
    within("each coordinate of a position", &pose.translation.to_array(), -FARTHEST..=FARTHEST)?;
    let rotation = pose.rotation.normalize();
    if !rotation.is_finite() {
        return Err(SceneError::NotFinite("each angle of a rotation"));
    }
    // Normalising again and again would change the last bits of a rotation that is only kept.
    let is_unit = (pose.rotation.length_squared() - 1.0).abs() < 1e-5;
    Ok(if is_unit { pose } else { Pose::from_parts(pose.translation, rotation) })
}

//! Rotations as people write them.

use rapier3d::glamx::EulerRot;

use crate::{Rotation, Vector};

/// Pitch, yaw and roll in degrees, about x, y and z. Yaw is applied last and roll first.
pub fn orientation_of(rotation: Rotation) -> Vector {
    let (yaw, pitch, roll) = rotation.to_euler(EulerRot::YXZ);
    Vector::new(pitch, yaw, roll).map(f32::to_degrees)
}

/// The inverse of [`orientation_of`].
pub fn rotation_from(orientation: Vector) -> Rotation {
    let radians = orientation.map(|degrees| (degrees % 360.0).to_radians());
    Rotation::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
}

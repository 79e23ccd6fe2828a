//! Cameras, which ufbx has turned to look along their -Z.

use super::File;
use crate::rig::physics::{Camera, Lens};

/// A camera is left out if it makes no sense, or is aimed at a target, which ufbx does not follow.
pub fn read(file: &File) -> Vec<Camera> {
    let of_node = |(bone, node): (usize, &ufbx::Node)| {
        let is_aimed = node.element.connections_dst.iter().any(|link| link.dst_prop == "LookAtProperty");
        // Older files hold the editor's own views, under this name.
        let camera = node.camera.as_deref().filter(|_| !is_aimed && !node.element.name.starts_with("Producer "))?;
        let positive = |number: f64| Some(number).filter(|number| *number > 0.0 && number.is_finite());
        let lens = match camera.projection_mode {
            ufbx::ProjectionMode::Orthographic => {
                Lens::Orthographic { height: positive(camera.orthographic_size.y)? * file.metres }
            }
            ufbx::ProjectionMode::Perspective => {
                Lens::Perspective { fov: positive(camera.field_of_view_deg.y).filter(|&fov| fov < 180.0)?.to_radians() }
            }
        };
        Some(Camera::of_file(bone, lens, positive(camera.aspect_ratio), 0.0))
    };
    file.nodes().enumerate().filter_map(of_node).collect()
}

//! Vertices, which no trace shows: against posed meshes from Maya and Blender, and through an export.

use std::path::{Path, PathBuf};

use super::*;
use crate::format::gltf;
use crate::format::gltf::Sample;
use crate::rig::Rig;

fn corpus(name: &str) -> PathBuf {
    Path::new(&std::env::var("RIGPROBE_CORPUS").unwrap()).join("fbx").join(name)
}

fn own(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("cases").join(name)
}

fn rig(path: &Path) -> Rig {
    let is_fbx = path.extension().unwrap() == "fbx";
    Rig::new(if is_fbx { read(path, None, None) } else { gltf::read(path, Metres(1.0), None) }.unwrap()).unwrap()
}

fn posed(rig: &Rig, clip: usize, time: f64) -> (Vec<DAffine3>, Vec<f64>) {
    let (mut pose, mut world) = (rig.rest_pose(), rig.rest_world().to_vec());
    rig.clips[clip].apply(time, &mut pose);
    rig.to_world(&pose, None, &mut world);
    (world, pose.channels)
}

fn vertices(rig: &Rig, clip: usize, time: f64) -> Vec<DVec3> {
    let (world, channels) = posed(rig, clip, time);
    rig.posed_meshes(&world, &channels, |_| true).unwrap().into_iter().flat_map(|mesh| mesh.vertices).collect()
}

/// The furthest that a point of either set is from the other set. Exporters reorder and split vertices.
fn apart(a: &[DVec3], b: &[DVec3]) -> f64 {
    assert!(!a.is_empty() && a.iter().chain(b).all(|point| point.is_finite()));
    let nearest =
        |point: &DVec3, set: &[DVec3]| set.iter().map(|other| other.distance(*point)).fold(f64::MAX, f64::min);
    a.iter().map(|point| nearest(point, b)).chain(b.iter().map(|point| nearest(point, a))).fold(0.0, f64::max)
}

fn exported(rig: &Rig, clip: usize, times: &[f64]) -> Rig {
    let poses: Vec<_> = times.iter().map(|&time| posed(rig, clip, time)).collect();
    let samples = poses.iter().zip(times).map(|((world, channels), &time)| Sample { time, world, channels });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.glb");
    std::fs::write(&path, gltf::export(rig, "run", samples.collect(), false).unwrap()).unwrap();
    self::rig(&path)
}

#[test]
fn skins_and_blend_shapes_agree_with_the_same_scenes_in_gltf_and_survive_an_export() {
    for name in ["face_good", "reach_good"] {
        let (fbx, glb) = (rig(&own(&format!("fbx/{name}.fbx"))), rig(&own(&format!("blender/scenes/{name}.glb"))));
        let times: Vec<_> = (0..=(fbx.clips[0].length * 6.0) as u32).map(|count| f64::from(count) / 6.0).collect();
        let again = exported(&fbx, 0, &times);
        assert!(times.iter().any(|&time| apart(&vertices(&fbx, 0, 0.0), &vertices(&fbx, 0, time)) > 0.005));
        for time in times {
            assert!(apart(&vertices(&fbx, 0, time), &vertices(&glb, 0, time)) < 1e-5, "{name} at {time} s");
            assert!(apart(&vertices(&fbx, 0, time), &vertices(&again, 0, time)) < 1e-6, "{name} at {time} s");
        }
    }
}

#[test]
fn a_blend_shape_passes_through_its_inbetween() {
    let rig = rig(&own("fbx/inbetween.fbx"));
    // The first vertex goes 10 cm along Y by half weight, and ends 20 cm along X; its geometry is raised 1 m.
    for (time, x, y) in [(0.0, 0.0, 1.0), (0.25, 0.0, 1.05), (0.5, 0.0, 1.1), (0.75, 0.1, 1.05), (1.0, 0.2, 1.0)] {
        assert!(vertices(&rig, 0, time)[0].distance(DVec3::new(x, y, 0.0)) < 1e-7, "at {time} s");
    }
}

#[test]
#[ignore = "needs RIGPROBE_CORPUS; .ci/run runs it"]
fn skinning_matches_the_reference_poses() {
    for (file, take, reference, metres) in [
        ("maya_kenney_character_7700_binary", "Take 001", "maya_kenney_character_4", 0.01),
        ("maya_kenney_character_7700_binary", "Take 001", "maya_kenney_character_9", 0.01),
        ("maya_game_sausage_7500_ascii_wiggle", "wiggle", "maya_game_sausage_wiggle_10", 0.01),
        ("maya_game_sausage_7500_ascii_wiggle", "wiggle", "maya_game_sausage_wiggle_18", 0.01),
        ("maya_game_sausage_7500_binary_combined", "wiggle", "maya_game_sausage_wiggle_10", 0.01),
        ("maya_game_sausage_7500_binary_combined", "wiggle", "maya_game_sausage_wiggle_18", 0.01),
        ("blender_279_sausage_7400_binary", "Skeleton|Spin", "blender_279_sausage_spin_15", 1.0),
        ("blender_279_sausage_7400_binary", "Skeleton|Wiggle", "blender_279_sausage_wiggle_20", 1.0),
    ] {
        let path = corpus(&format!("{file}.fbx"));
        let rig = rig(&path);
        let clip = rig.clips.iter().position(|clip| clip.name == take).unwrap();
        let start = load(&std::fs::read(&path).unwrap(), None, None).unwrap().scene.anim_stacks[clip].time_begin;
        let time = reference.rsplit('_').next().unwrap().parse::<f64>().unwrap() / 24.0 - start;
        let text = std::fs::read_to_string(corpus(&format!("{reference}.obj"))).unwrap();
        let point = |line: &str| {
            DVec3::from_slice(&line.split_whitespace().map(|part| part.parse().unwrap()).collect::<Vec<_>>())
        };
        let theirs: Vec<_> =
            text.lines().filter_map(|line| line.strip_prefix("v ")).map(|line| point(line) * metres).collect();
        let size = rig.bounds().unwrap().size();
        let error = apart(&vertices(&rig, clip, time), &theirs) / size;
        let through_export = apart(&vertices(&exported(&rig, clip, &[0.0, time]), 0, time), &theirs) / size;
        println!("{reference}: {error:.1e} of {size:.3} m; exported {through_export:.1e}");
        assert!(error.max(through_export) < 1e-5, "{reference}");
        assert!(apart(&vertices(&rig, clip, time - 0.2), &theirs) / size > 1e-3, "{reference} fits another frame too");
    }
}

/// ufbx composes world matrices and skins in its own way, and we only take its local values.
#[test]
#[ignore = "needs RIGPROBE_CORPUS; .ci/run runs it"]
fn every_take_is_posed_as_ufbx_poses_the_whole_scene() {
    let paths = corpus("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|extension| extension == "fbx")).collect();
    assert!(paths.len() >= 9);
    for path in paths {
        let (rig, file) = (rig(&path), load(&std::fs::read(&path).unwrap(), None, None).unwrap());
        let placed = |point| rig.base(None).unwrap_or_default().transform_point3(vector(point) * file.metres);
        for (clip, share) in (0..rig.clips.len()).flat_map(|clip| [0.0, 0.37, 0.81].map(|share| (clip, share))) {
            let stack =
                file.scene.anim_stacks.iter().find(|stack| *stack.element.name == rig.clips[clip].name).unwrap();
            let time = share * rig.clips[clip].length;
            let options = ufbx::EvaluateOpts { evaluate_skinning: true, ..Default::default() };
            let scene = ufbx::evaluate_scene(&file.scene, &stack.anim, stack.time_begin + time, options).unwrap();
            let (mut theirs, probe) = (Vec::new(), ufbx::Vec3 { x: 1.0, y: 2.0, z: 3.0 });
            for (node, ours) in scene.nodes.iter().skip(1).zip(posed(&rig, clip, time).0) {
                let ours = ours.transform_point3(vector(probe) * file.metres);
                assert!(ours.distance(placed(ufbx::transform_position(&node.node_to_world, probe))) < 1e-9, "{path:?}");
                let Some(mesh) = &node.mesh else { continue };
                let in_world = |point| {
                    if mesh.skinned_is_local { ufbx::transform_position(&node.geometry_to_world, point) } else { point }
                };
                theirs.extend(mesh.skinned_position.values.iter().map(|&point| placed(in_world(point))));
            }
            let ours = vertices(&rig, clip, time);
            assert_eq!(ours.len(), theirs.len());
            let worst = ours.iter().zip(theirs).map(|(ours, theirs)| ours.distance(theirs)).fold(0.0, f64::max);
            assert!(worst <= 1e-6 * rig.bounds().unwrap().size(), "{path:?} is off by {worst} m");
        }
    }
}

//! Values on, just inside and just outside each bound. The limits are worked out here by hand.

use std::f64::consts::SQRT_2;

use glam::{DMat3, DVec3, Mat4};
use serde_json::{Value, json};

use super::request;
use crate::base::maths;
use crate::format::gltf::asset::{Asset, pack_glb};
use crate::rig::Stored;
use crate::scale::model::Model;
use crate::scale::policy::near;
use crate::scale::pose::Pose;
use crate::scale::proof::ledger::{Gap, Kind};
use crate::scale::proof::within_budget;
use crate::scale::{Class, POLICY, prove};

const ABSOLUTE: f64 = 1e-6;
const RELATIVE: f64 = 1e-5;
const FOUR_ULPS: f64 = 4.0 / 8_388_608.0;

fn asset(mut json: Value, arrays: &[(&str, &[f32])]) -> Asset {
    let (mut bytes, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for &(kind, numbers) in arrays {
        let width =
            [("SCALAR", 1), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)].iter().find(|known| known.0 == kind).unwrap().1;
        accessors.push(
            json!({ "bufferView": views.len(), "componentType": 5126, "type": kind, "count": numbers.len() / width }),
        );
        views.push(json!({ "buffer": 0, "byteOffset": bytes.len(), "byteLength": 4 * numbers.len() }));
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    (json["asset"], json["buffers"]) = (json!({ "version": "2.0" }), json!([{ "byteLength": bytes.len() }]));
    (json["accessors"], json["bufferViews"]) = (accessors.into(), views.into());
    Asset::of_stored(&Stored::Generated(pack_glb(&json.to_string(), Some(&bytes), &[]).unwrap().into())).unwrap()
}

/// A rig wholly at the origin, and so its own conversion, but for the one value that `change` names.
fn rig(change: &str, value: f32) -> Asset {
    let [zero, one] = [0.0, 1.0].map(|usual| move |name: &str| if name == change { value } else { usual });
    let bind = |name| Mat4::from_translation([zero(name), 0.0, 0.0].into()).to_cols_array();
    let cubic = |tangent: f32, value: f32| [0.0, value, tangent, 0.0, value, 0.0].map(|x| [x, 0.0, 0.0]).concat();
    let channel = |sampler, node, path| json!({ "sampler": sampler, "target": { "node": node, "path": path } });
    let spline = |output| json!({ "input": 5, "output": output, "interpolation": "CUBICSPLINE" });
    let json = json!({
        "nodes": [
            { "children": [1] },
            { "children": [2] },
            { "translation": [zero("offset"), 0, 0], "rotation": [zero("turn"), 0, 0, 1], "scale": [one("scale"), 1, 1] },
            { "mesh": 0, "skin": 0 },
            {},
            { "mesh": 0, "skin": 1 },
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } }] }],
        "skins": [{ "joints": [1], "inverseBindMatrices": 3 }, { "joints": [4], "inverseBindMatrices": 4 }],
        "animations": [
            { "channels": [channel(0, 2, "translation")], "samplers": [spline(6)] },
            { "channels": [channel(0, 2, "translation"), channel(1, 2, "scale")], "samplers": [spline(7), { "input": 8, "output": 9 }] },
            { "channels": [channel(0, 1, "translation"), channel(0, 2, "translation")], "samplers": [spline(10)] },
        ],
    });
    asset(
        json,
        &[
            ("VEC3", &[zero("vertex"), 0.0, 0.0]),
            ("VEC4", &[0.0; 4]),
            ("VEC4", &[1.0, 0.0, 0.0, 0.0]),
            ("MAT4", &bind("bind")),
            ("MAT4", &bind("other bind")),
            ("SCALAR", &[0.0, 16.0]),
            ("VEC3", &cubic(zero("tangent"), zero("key"))),
            ("VEC3", &cubic(zero("tangent under a key"), 0.0)),
            ("SCALAR", &[8.0]),
            ("VEC3", &[1.0; 3]),
            ("VEC3", &cubic(0.0, zero("two keys"))),
        ],
    )
}

#[test]
fn each_residual_passes_at_the_last_binary32_value_in_its_bound_and_fails_at_the_next() {
    let plain = ABSOLUTE / (1.0 - RELATIVE);
    // The corner of the socket moves from (1, 1, 1) to (scale, 1, 1).
    let corner = (0..4).fold(1.0, |scale, _| 1.0 + ABSOLUTE + RELATIVE * DVec3::new(scale, SQRT_2, 0.0).length());
    for (kind, change, limit, root) in [
        (Kind::TrackValue, "key", plain, None),
        (Kind::MeshPosition, "vertex", plain, None),
        (Kind::RestTranslation, "offset", ABSOLUTE / (1.0 - RELATIVE - FOUR_ULPS), None),
        (Kind::RestFields, "offset", plain, None),
        (Kind::RestRotation, "turn", 2.0 * maths::sin(1e-5 / 4.0), None),
        (Kind::UnitScale, "scale", 1.0 + 1.0 / 16384.0, Some("0")),
        (Kind::TransformOnlyAffine, "scale", corner, Some("0")),
        (Kind::UnaffectedInverseBind, "other bind", ABSOLUTE + RELATIVE + FOUR_ULPS, Some("0")),
        // Half way along a segment of 16 s, a tangent counts twice.
        (Kind::CubicInterior, "tangent", plain / 2.0, None),
        (Kind::KeyTranslation, "tangent under a key", plain / 2.0, None),
        // Two offsets add up, and the chain's size is three of them.
        (Kind::Trajectory, "two keys", ABSOLUTE / (2.0 - 2.0 * RELATIVE - 3.0 * FOUR_ULPS), None),
        // The source's operands have size 1, which the factor doubles.
        (Kind::SkinMatrix, "bind", ABSOLUTE + RELATIVE + 2.0 * FOUR_ULPS, None),
        (Kind::Bounds, "bind", (ABSOLUTE + 2.0 * FOUR_ULPS) / (1.0 - RELATIVE), None),
    ] {
        let request = request(if root.is_some() { 1.0 } else { 2.0 }, root);
        let failure = |value| prove(&rig("", 0.0), &rig(change, value), &request, Some(false)).unwrap().failure;
        let inside = if f64::from(limit as f32) > limit { (limit as f32).next_down() } else { limit as f32 };
        for value in [inside.next_down(), inside] {
            assert_ne!(failure(value).map(|failure| failure.kind), Some(kind));
        }
        assert_eq!(failure(inside.next_up()).map(|failure| failure.kind), Some(kind));
    }
}

#[test]
fn a_bound_is_inclusive_and_must_be_a_number() {
    for bound in [POLICY.bound(3.0, -7.0), POLICY.rotation_residual_radians, POLICY.postcondition_unit_scale_residual] {
        let holds = |residual| Gap { residual, bound }.holds();
        assert_eq!([bound.next_down(), bound, bound.next_up(), f64::NAN].map(holds), [true, true, false, false]);
    }
    assert!([f64::NAN, f64::INFINITY].iter().all(|&bound| !Gap { residual: 0.0, bound }.holds()));
    assert_eq!(POLICY.bound(3.0, -7.0), ABSOLUTE + 7.0 * RELATIVE);
    assert_eq!([3.0_f64.next_up(), 3.0, 3.0_f64.next_down()].map(|low| near(0.25, low, 4.0)), [true, true, false]);
    assert!(!near(1e-5, 1e-30, 2e-30), "there is no absolute floor");
    assert_eq!(POLICY.divergence_ceiling(), 7.103_515_625e-5);
}

#[test]
fn each_class_starts_just_past_its_bound() {
    let leaning = |y: DVec3| Class::of(DMat3::from_cols(DVec3::X, y, DVec3::Z)).name();
    let sheared = |x: f64| leaning(DVec3::new(x, (1.0 - x * x).sqrt(), 0.0));
    assert_eq!([1e-5_f64.next_down(), 1e-5, 1e-5_f64.next_up()].map(sheared), ["uniform", "uniform", "sheared"]);
    // The determinant is y, and the product of the axes' lengths is that of (1, y).
    let flat = |y: f64| leaning(DVec3::new(1.0, y, 0.0));
    let on = 1e-6 * DVec3::new(1.0, 1e-6, 0.0).length();
    assert_eq!([on.next_down(), on, on.next_up()].map(flat), ["singular", "singular", "sheared"]);
    // With axes of 100000 - d, 100000 and 100000 + d, the shortest is on the bound when d is 1.
    let uneven = |d: f64| Class::of(DMat3::from_diagonal(DVec3::new(1e5 - d, 1e5, 1e5 + d))).name();
    assert_eq!([0.999_999, 1.0, 1.000_001].map(uneven), ["uniform", "uniform", "non-uniform"]);
    assert_eq!([DVec3::NEG_Y, DVec3::ZERO, DVec3::NAN].map(leaning), ["reflected", "singular", "non-finite"]);
}

#[test]
fn a_stated_factor_and_a_childs_may_be_off_by_the_common_factor_and_no_more() {
    let refusal = |stated: f64, child: f32| {
        let source =
            asset(json!({ "nodes": [{ "scale": vec![1e5; 3], "children": [1] }, { "scale": vec![child; 3] }] }), &[]);
        crate::scale::rescale(&source, &request(stated, Some("0")), &source.path, None)
            .map(|(_, proof)| assert!(proof.failure.is_none(), "{}", proof.summary()))
            .err()
            .map(|error| error.to_string())
    };
    assert_eq!([refusal(99_999.000_001, 1.0), refusal(99_999.0, 1.0), refusal(1e5, 0.999_99)], [None, None, None]);
    assert!(refusal(99_998.999_999, 1.0).unwrap().contains("factor mismatch"));
    assert!(refusal(1e5, 0.999_99_f32.next_down()).unwrap().contains("mixed factor"));
}

#[test]
fn the_budget_is_inclusive_and_never_wraps() {
    let work =
        [(399_999_999, 1), (400, 1_000_000), (400_000_001, 1), (1990, 201_000), (1991, 201_000), (1 << 32, 1 << 32)];
    assert_eq!(work.map(|(samples, each)| within_budget(samples, each)), [true, true, false, true, false, false]);
}

#[test]
fn offsets_that_cancel_still_count_towards_a_chains_size() {
    let node = |x: f64, child: &[usize]| json!({ "translation": [x, 0, 0], "children": child });
    let source =
        asset(json!({ "nodes": [node(5.0, &[1]), node(3190.0, &[2]), node(-3195.0, &[3]), node(0.0, &[])] }), &[]);
    let pose = Pose::at_rest(&Model::read(&source).unwrap());
    assert_eq!(pose.world[3].translation.x, 0.0);
    assert_eq!(pose.chain_size, [0.0, 3195.0, 3.0 * 3195.0, 3.0 * 3195.0]);
}

#[test]
fn vertices_are_blended_by_their_shares_of_weight_over_every_set() {
    // Five vertices at the origin, between joints at x = 0 and x = 8 times the factor. The last has these weights.
    let rig = |factor: f32, [near, far]: [f32; 2]| {
        let attributes = json!({ "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 3, "WEIGHTS_1": 4 });
        let json = json!({
            "nodes": [{}, { "translation": [8.0 * factor, 0, 0] }, { "mesh": 0, "skin": 0 }],
            "meshes": [{ "primitives": [{ "attributes": attributes }] }],
            "skins": [{ "joints": [0, 1] }],
        });
        let sets = [[0.0; 5], [10.0, 11.0, 12.0, 13.0, near], [1.0; 5], [1.0, 1.0, 1.0, 1.0, far]];
        let [a, b, c, d] = sets.map(|firsts| firsts.map(|first| [first, 0.0, 0.0, 0.0]).concat());
        asset(json, &[("VEC3", &[0.0; 15]), ("VEC4", &a), ("VEC4", &b), ("VEC4", &c), ("VEC4", &d)])
    };
    let proof = prove(&rig(1.0, [30.0, 10.0]), &rig(10.0, [20.0, 60.0]), &request(10.0, None), Some(false)).unwrap();
    let failure = proof.failure.unwrap();
    // The vertex should be at 20 and is at 60; its operands are a quarter of 1 and three quarters of 80.
    let gap = Gap { residual: 40.0, bound: ABSOLUTE + 60.0 * RELATIVE + 60.25 * FOUR_ULPS };
    assert_eq!((failure.kind, failure.gap), (Kind::Bounds, Some(gap)));
}

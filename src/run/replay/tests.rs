//! Each probe's series, spans and markers tell the same as its value and its place.

use std::path::Path;

use glam::DVec3;

use super::Replay;
use crate::base::geometry::Shape;
use crate::base::quantity::Dimension;
use crate::case::Extensions;
use crate::engine::OutsideEngines;
use crate::probe::{Course, Form, Lack, Role, Side, SpanKind};
use crate::run::{Reading, Selection, Suite, Tools};
use crate::trace::shell;

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// These measure the rig at rest, or one seam.
const WITHOUT_SERIES: [&str; 4] = ["loop_seam", "scale", "size", "unit_scale"];

/// Their values have no place in space.
const WITHOUT_MARKERS: [&str; 3] = ["holds", "loudness", "scale"];

/// Calls `check` with each test's probe and replay.
fn replay_all(cases: &[(String, String)], mut check: impl FnMut(&str, &Replay)) {
    let folder = tempfile::tempdir().unwrap();
    for (name, scene) in [
        ("walk.glb", "walk_good.glb"),
        ("sliding.glb", "walk_sliding.glb"),
        ("face.glb", "face_good.glb"),
        ("line.wav", "face.wav"),
    ] {
        std::fs::copy(Path::new(REPOSITORY).join("cases/blender/scenes").join(scene), folder.path().join(name))
            .unwrap();
    }
    for (name, text) in cases {
        std::fs::write(folder.path().join(name).with_extension("yaml"), text).unwrap();
    }
    let (paths, extensions) = ([folder.path().to_owned()], Extensions::default());
    let suite = Suite::find(Selection { paths: &paths, snapshots: None, exact: None }, &extensions).unwrap();
    let tools = Tools { rigs: &suite.rigs, outside: OutsideEngines::new(&extensions.runtimes) };
    let tests: Vec<_> = suite.tests.iter().filter_map(|test| Some((test, test.expectation()?))).collect();
    assert_eq!(tests.len(), cases.len());
    for (test, expectation) in tests.into_iter().filter(|(_, expectation)| !expectation.is_snapshot()) {
        println!("{}", test.name);
        check(&expectation.kind, &Replay::of(test, &tools).unwrap());
    }
}

/// The reference's example of each probe, with its fault.
fn failing_examples() -> Vec<(String, String)> {
    let page = std::fs::read_to_string(Path::new(REPOSITORY).join("docs/reference.md")).unwrap().replace('\r', "");
    let example = |section: &str| {
        let block = |language: &str| Some(section.split_once(&format!("```{language}\n"))?.1.split_once("```")?.0);
        let mut case = block("yaml")?.to_owned();
        for [sound, faulty] in block("diff")?.lines().collect::<Vec<_>>().as_chunks().0 {
            case = case.replace(&sound[1..], &faulty[1..]);
        }
        Some((section.lines().next()?.to_owned(), case))
    };
    page.split("\n## ").filter_map(example).collect()
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{found} is not {expected}");
}

fn forms<'a>(replay: &'a Replay, role: Role) -> impl Iterator<Item = &'a Form> {
    replay.illustration.markers.iter().filter(move |marker| marker.role == role).map(|marker| &marker.form)
}

fn check_series(replay: &Replay, Reading { value, at, .. }: &Reading) {
    let mut values: Vec<_> = replay.series.values.iter().flatten().copied().collect();
    let last = *values.last().expect("a series");
    values.sort_by(f64::total_cmp);
    match replay.series.course {
        Course::SoFar => assert_near(last, *value),
        Course::Median => assert!((values[(values.len() - 1) / 2]..=values[values.len() / 2]).contains(value)),
        Course::Worst => {
            assert_eq!(replay.series.values[replay.run.sample_near(at.as_ref().unwrap().t)], Some(*value));
            assert!([values[0], values[values.len() - 1]].contains(value));
        }
    }
}

fn check_spans(replay: &Replay, Reading { value, at, dimension, .. }: &Reading) {
    let (run, spans) = (&replay.run, &replay.illustration.spans);
    assert!(spans.iter().all(|span| span.times[0] <= span.times[1] && span.bone < Some(run.trace.bones.len())));
    let Some((worst, at)) = replay.illustration.worst_span().zip(at.as_ref()) else { return };
    // An interval ends between two samples, and the place is either.
    let [first, last] = worst.times.map(|time| run.sample_near(time));
    assert!((first.saturating_sub(1)..=last + 1).contains(&run.sample_near(at.t)), "{worst:?} lacks {at:?}");
    if *dimension == Dimension::Time {
        assert_near(worst.times[1] - worst.times[0], value.abs());
    }
}

fn check_markers(probe: &str, replay: &Replay, Reading { value, at, dimension, details, .. }: &Reading) {
    let run = &replay.run;
    for form in forms(replay, Role::Gap).filter(|_| *dimension == Dimension::Length) {
        let Form::Segment(gap) = form else { panic!("a gap is a segment") };
        // A mean is marked at its largest part.
        let length = if replay.series.course == Course::SoFar { details["most"].as_f64().unwrap() } else { *value };
        assert_near(gap.start.distance(gap.end), length.abs());
    }
    let Some(at) = at else { return };
    let sample = run.sample_near(at.t) - usize::from(probe == "finite");
    assert!(replay.illustration.markers.iter().all(|marker| run.sample_near(marker.time) == sample));
    // `lowest_point` names a mesh's bone, and marks a vertex.
    let Some(bone) = at.bone.as_ref().filter(|_| probe != "lowest_point") else { return };
    let bone = run.rig.bone_named(bone).unwrap();
    let (world, reach) =
        (run.trace.world(sample, bone), shell::reach(shell::DEFAULT_SHELL, &run.rig.rest_world()[bone]));
    let tip = run.rig.bones[bone].tip.map(|tip| world.transform_point3(tip));
    let is_of_bone =
        |point: &DVec3| shell::points(world, reach).iter().chain(&tip).any(|own| own.distance(*point) < 1e-9);
    let points_at_bone = |form: &Form| match form {
        Form::Point(point) => is_of_bone(point),
        Form::Vertices(points) => points.iter().any(is_of_bone),
        Form::Shape(Shape::Capsule { axis, .. }) => is_of_bone(&axis.start),
        _ => false,
    };
    assert!(forms(replay, Role::Subject).any(points_at_bone), "nothing marks {at:?}");
}

/// Asked plainly, the probe measures the same, and gathers nothing.
fn check_plain(replay: &Replay, reading: &Reading) {
    let judge = replay.judge.unwrap();
    let question = judge.ask(&replay.run, replay.other.as_ref(), reading.details["versus"].as_f64()).unwrap();
    let plain = judge.measure.probe.measure(&question.evidence()).unwrap();
    assert!(
        plain.series.values.is_empty() && plain.illustration.markers.is_empty() && plain.illustration.spans.is_empty()
    );
    assert_eq!(format!("{:?}", Some(question.verdict(plain).unwrap())), format!("{:?}", replay.verdict));
}

fn check_failure(probe: &str, replay: &Replay) {
    let reading = replay.reading().unwrap_or_else(|| panic!("{:?}", replay.verdict));
    assert!(replay.verdict.as_ref().unwrap().advice.is_some(), "it is violated");

    if WITHOUT_SERIES.contains(&probe) || reading.dimension == Dimension::Time {
        assert!(replay.series.values.is_empty());
    } else {
        check_series(replay, reading);
    }
    check_spans(replay, reading);
    // A channel by itself, and a change of the whole pose, have no place.
    let is_placeless = reading.at.as_ref().is_some_and(|at| at.bone.is_none())
        && (["finite", "transitions"].contains(&probe) || crate::probe::shipped(probe).is_some());
    assert_eq!(replay.illustration.markers.is_empty(), WITHOUT_MARKERS.contains(&probe) || is_placeless);
    check_markers(probe, replay, reading);
    check_plain(replay, reading);
}

fn unnamed(cases: &[&str]) -> Vec<(String, String)> {
    cases.iter().enumerate().map(|(index, &case)| (format!("case{index}"), case.to_owned())).collect()
}

#[test]
fn every_failing_example_shows_its_own_value_at_its_own_place() {
    let examples = failing_examples();
    assert_eq!(examples.len(), crate::probe::KINDS.len() + crate::probe::SHIPPED.len() + 1);
    replay_all(&examples, check_failure);
}

#[test]
fn so_do_the_other_things_that_a_probe_can_measure() {
    let swing =
        "rig: { bones: { arm: { tip: [1, 0, 0] } } }\nschedule: { duration: 1s, drive: { arm.turn.z: 90deg/s * t } }";
    let expectations = [
        "swings: { of: size, max: 1cm }",
        "roll: { bones: arm, of: strobe, radius: 1m, max: 1deg }",
        "loop_seam: { of: velocity }",
        "hold_drift: { of: rotation, during: [0.2s, 0.6s] }",
        "stays_within: { region: { sphere: [1, 0, 0], radius: 1.1m }, except: [0.4s, 0.6s] }",
        "matches: { schedule: { fps: 10, drive: { arm.turn.z: 80deg/s * t } } }",
    ];
    let cases = expectations.map(|expectation| format!("{swing}\nexpect: [{expectation}]"));
    replay_all(&unnamed(&cases.each_ref().map(String::as_str)), check_failure);
}

#[test]
fn a_collision_between_two_frames_is_marked_where_it_is_deepest() {
    let case = "rig:
  bones: { staff: { tip: [0, 1m, 0] }, ball: { at: [-1m, 50cm, 5cm] } }
  colliders: { ball: { sphere: [0, 0, 0], radius: 10cm, bone: ball } }
engine: keyframes
schedule: { fps: 1, drive: { ball.at.x: { 0s: -1m, 1s: 1m } } }
expect: [no_interpenetration: { bones: staff }]";
    replay_all(&unnamed(&[case]), |probe, replay| {
        check_failure(probe, replay);
        let Some(Form::Segment(gap)) = forms(replay, Role::Gap).next() else { panic!("no gap") };
        assert!(
            gap.end.distance(DVec3::Y * 0.5) < 1e-9 && gap.start.distance(DVec3::new(0.0, 0.5, -0.05)) < 1e-9,
            "{gap:?}"
        );
    });
}

#[test]
fn a_joint_that_becomes_nan_is_marked_where_it_last_was() {
    let (_, case) = failing_examples().into_iter().find(|(name, _)| name == "finite").unwrap();
    replay_all(&unnamed(&[&case.replace("[finite]", "[finite: { bones: belly }]")]), |probe, replay| {
        check_failure(probe, replay);
        assert!(matches!(forms(replay, Role::Subject).next(), Some(Form::Point(at)) if at.is_finite()));
    });
}

#[test]
fn a_slide_is_shown_through_its_contact_and_nowhere_else() {
    let case = "rig: { bones: { foot: {} } }
schedule: { fps: 10, duration: 1s, drive: { foot.at.x: 1m/s * t } }
expect: [foot_slip: { contacts: [[0.1s, 0.3s], [0.5s, 0.9s]], velocity: [0.5m/s, 0, 0] }]";
    replay_all(&unnamed(&[case]), |_, Replay { series, illustration, .. }| {
        let centimetres: Vec<_> =
            series.values.iter().map(|slide| slide.map_or(-1.0, |slide| (slide * 100.0).round())).collect();
        assert_eq!(centimetres, [-1.0, 0.0, 5.0, 10.0, -1.0, 0.0, 5.0, 10.0, 15.0, 20.0, -1.0]);
        let spans = illustration
            .spans
            .iter()
            .map(|span| (span.kind, span.times.map(|time| (time * 10.0).round()), span.is_worst));
        assert_eq!(
            spans.collect::<Vec<_>>(),
            [(SpanKind::Contact, [1.0, 3.0], false), (SpanKind::Contact, [5.0, 9.0], true)]
        );
        assert_eq!(illustration.ground_velocity, DVec3::X * 0.5);
    });
}

#[test]
fn regions_are_those_that_the_case_describes() {
    let cube = "rig: { bones: { cube: { at: [1, 0.5, 0], mesh: { box: [1, 1, 1] } }, weight: { at: [3, 1, 0] } } }
schedule: { duration: 0.5s, drive: { cube.at.x: { 0s: 1m } } }";
    let expectations = ["balance: { masses: { weight: 1 } }", "size: { max: 2m }", "lowest_point: { ground: 10cm }"];
    let cases = expectations.map(|expectation| format!("{cube}\nexpect: [{expectation}]"));
    let at_the_base = |corner: &DVec3| (*corner - DVec3::X).abs() == DVec3::new(0.5, 0.0, 0.5);
    replay_all(&unnamed(&cases.each_ref().map(String::as_str)), |probe, replay| {
        let markers: Vec<_> = replay.illustration.markers.iter().map(|marker| &marker.form).collect();
        match (probe, &markers[..]) {
            ("balance", [Form::Point(centre), Form::Polygon(support)]) => {
                assert_eq!(*centre, DVec3::new(3.0, 1.0, 0.0));
                assert!(support.len() == 4 && support.iter().all(at_the_base), "{support:?}");
            }
            ("size", [Form::Box(bounds)]) => {
                assert_eq!([bounds.least, bounds.most], [DVec3::new(0.5, 0.0, -0.5), DVec3::new(1.5, 1.0, 0.5)])
            }
            (
                "lowest_point",
                [Form::Point(lowest), Form::Shape(Shape::Plane { point, .. }), _, Form::Vertices(sunk)],
            ) => {
                assert_near(point.y, 0.1);
                assert!(sunk.len() >= 4 && sunk.iter().chain([lowest]).all(at_the_base), "{sunk:?}");
            }
            _ => panic!("`{probe}` has other markers"),
        }
    });
}

#[test]
fn a_subject_is_framed_as_large_as_it_is_seen() {
    let case = "rig: { bones: { cube: { mesh: { box: [1, 1, 1] } } }, camera: { at: [0, 0, 4], look: cube } }
schedule: { duration: 0.2s, drive: { cube.at.x: { 0s: 0m } } }
expect: [visible: { of: height }]";
    replay_all(&unnamed(&[case]), |_, replay| {
        let Some(Form::View(view, [least, most])) = forms(replay, Role::Subject).next() else { panic!("no frame") };
        assert!((most.y - least.y - replay.reading().unwrap().value).abs() <= 1.0);
        assert!(least.midpoint(*most).distance(view.size / 2.0) < 1e-6);
    });
}

#[test]
fn a_planned_path_is_marked_beside_the_one_that_was_taken() {
    let case = "rig: { bones: { hand: { at: [0, 1, 0] } } }
schedule: { fps: 4, duration: 1s, drive: { hand.at.x: 1m/s * t } }
expect: [follows: { bones: hand, path: { x: { 0s: 0m, 1s: 2m } } }]";
    replay_all(&unnamed(&[case]), |_, replay| {
        for (role, step) in [(Role::Subject, 0.25), (Role::Reference, 0.5)] {
            let Some(Form::Path(path)) = forms(replay, role).last() else { panic!("no path") };
            assert_eq!(*path, [0.0, 1.0, 2.0, 3.0, 4.0].map(|frame| DVec3::new(frame * step, 1.0, 0.0)));
        }
    });
}

#[test]
fn two_runs_that_cannot_be_compared_say_what_each_lacks() {
    let lacks = [
        ("{ rig: { bones: { a: {}, b: {} } } }", Lack::UnpairedBone(Side::Other)),
        ("{ bones: c, schedule: { fps: 20 } }", Lack::NoBone),
        ("{ schedule: { fps: 7, duration: 0.3s } }", Lack::Other),
    ];
    for (variant, lack) in lacks {
        let case = format!(
            "rig: {{ bones: {{ a: {{}} }} }}\nschedule: {{ fps: 10, duration: 0.5s }}\nexpect: [matches: {variant}]"
        );
        replay_all(&unnamed(&[&case]), |_, replay| assert_eq!(replay.verdict.as_ref().unwrap().lack, Some(lack)));
    }
}

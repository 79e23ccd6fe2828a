//! FBX takes: their layers, their spans, their stepped keys, and weights that follow other keys.

use super::reading::{Trace, holding, inspect};

const LAYERS: &str = include_str!("../../cases/fbx/layers.fbx");
const SECOND: f64 = 46_186_158_000.0;

/// Each change is made once, in the first place that fits.
fn changed(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.replace("\r\n", "\n"), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

fn trace(text: &str) -> Trace {
    Trace::of(&holding("a.fbx", text, ""))
}

/// The base layer takes x from 0 to 1 m, and the muted one adds 0.5 m.
#[test]
fn a_muted_layer_is_not_played_and_a_solo_layer_mutes_the_others() {
    let (muted, heard, solo) =
        (r#""Mute", "bool", "", "",1"#, r#""Mute", "bool", "", "",0"#, r#""Solo", "bool", "", "",1"#);
    let base = "Base\", \"\" {\n\t\tProperties70:  {\n";
    let solo_base = format!("{base}P: {solo}\n");
    for (changes, x) in [
        (&[][..], 1.0),
        (&[(muted, heard)], 1.5),
        (&[(muted, solo)], 0.5),
        (&[(muted, heard), (base, &solo_base)], 1.0),
    ] {
        trace(&changed(LAYERS, changes)).assert_ends_at("a", [x, 0.0, 0.0]);
    }
    inspect("a.fbx", LAYERS).expect(0, "the take `take` has layers that are not played, as they are muted: `Fix`");
}

#[test]
fn an_end_of_a_take_that_is_left_out_is_zero() {
    let (start, stop) = (r#""LocalStart", "KTime", "Time", "",0"#, r#""LocalStop", "KTime", "Time", "",46186158000"#);
    let other = r#""Description", "KString", "", "", """#;
    let longer = stop.replace("46186158000", "92372316000");
    assert_eq!(trace(&changed(LAYERS, &[(start, other), (stop, &longer)])).length(), 2.0);
    assert_eq!(trace(&changed(LAYERS, &[(start, &start.replace(",0", ",-92372316000")), (stop, other)])).length(), 2.0);
    assert_eq!(trace(&changed(LAYERS, &[(start, other), (stop, other)])).length(), 1.0);
}

#[test]
fn a_stepped_key_shows_on_its_own_frame_at_every_rate() {
    const HOLD: &str = "a: 2\n";
    const HOLD_NEXT: &str = "a: 258\n";
    let roundings: [fn(f64, f64) -> f64; 3] = [
        |frame, ticks| (frame * ticks).round(),
        |frame, ticks| frame * ticks.ceil(),
        |frame, ticks| frame * ticks.floor(),
    ];
    for (mode, rate) in
        [(9, 30e3 / 1001.0), (13, 24e3 / 1001.0), (17, 60e3 / 1001.0), (16, 72.0), (15, 96.0), (11, 24.0)]
    {
        for (rounding, flags) in roundings.into_iter().zip([HOLD, HOLD, HOLD_NEXT]) {
            let list = |of: &dyn Fn(f64) -> f64| {
                (0..=10).map(|frame| of(frame.into()).to_string()).collect::<Vec<_>>().join(",")
            };
            let tick = |frame| rounding(frame, SECOND / rate);
            let text = changed(
                LAYERS,
                &[
                    ("\"\",11", &format!("\"\",{mode}")),
                    ("\"\",46186158000", &format!("\"\",{}", tick(10.0))),
                    ("*2 {\n\t\t\ta: 0,46186158000", &format!("*11 {{\na: {}", list(&tick))),
                    ("*2 {\n\t\t\ta: 0,100", &format!("*11 {{\na: {}", list(&|frame| 100.0 * frame))),
                    (HOLD, "a: 11\n"),
                    ("a: 260\n", flags),
                ],
            );
            let xs: Vec<_> = trace(&text).path("a").iter().map(|place| place.x.round()).collect();
            assert_eq!(xs, Vec::from_iter((0..=10).map(f64::from)), "{rate} fps");
        }
    }
}

#[test]
fn a_blend_shape_follows_keys_on_its_geometry() {
    let old = include_str!("../../cases/fbx/keyed_geometry.fbx");
    let weights = Trace::of(&holding("a.fbx", old, "schedule: { fps: 2 }")).channel("lip.morph.smile");
    assert_eq!(weights.len(), 3);
    assert!(weights.iter().zip([0.0, 0.5, 1.0]).all(|(weight, right)| (weight - right).abs() < 1e-9), "{weights:?}");
}

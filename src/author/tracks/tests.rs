//! Tracks written as a case would write them, against what Blender made of the same keys.

use serde_json::{Value, json};

use crate::author::Tracks;
use crate::base::yaml;

const FPS: f64 = 24.0;

/// A key cannot come before time 0, and some of Blender's do.
const LEAD_IN: f64 = 100.0;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn word(value: &Value) -> String {
    value.as_str().unwrap_or("none").to_lowercase()
}

/// From a key to one of its handles.
fn offset(key: &Value, side: &str) -> [f64; 2] {
    [number(&key[side][0]) - number(&key["frame"]), number(&key[side][1]) - number(&key["value"])]
}

fn written(curve: &Value) -> String {
    let mut track = json!({
        "smoothing": word(&curve["smoothing"]),
        "extrapolation": word(&curve["extrapolation"]),
        "cycle": { "before": word(&curve["cycles"]["before"]), "after": word(&curve["cycles"]["after"]) },
    });
    for key in curve["keys"].as_array().unwrap() {
        let handle = |side: &str| match (word(&key[format!("{side}_type")]).as_str(), offset(key, side)) {
            ("free" | "aligned", [frames, rise]) => json!([format!("{frames}f"), rise]),
            (kind, _) => kind.into(),
        };
        track[format!("{}f", number(&key["frame"]) + LEAD_IN)] = json!({
            "value": key["value"],
            "interpolation": word(&key["interpolation"]),
            "left": handle("left"),
            "right": handle("right"),
            "aligned": key["left_type"] == "ALIGNED" && key["right_type"] == "ALIGNED",
        });
    }
    json!({ "bone.at.x": track }).to_string()
}

#[test]
fn all_of_blenders_curves_agree_in_values_and_handles() {
    let file: Value = serde_json::from_str(include_str!("../../../cases/authoring/fcurves.json")).unwrap();
    let curves = file["curves"].as_array().unwrap();
    assert_eq!(curves.len(), 165);
    let (mut worst_value, mut worst_handle) = (0.0_f64, 0.0_f64);
    for curve in curves {
        let tracks: Tracks = yaml::from_text("case.yaml".as_ref(), written(curve)).unwrap().parse().unwrap();
        let track = tracks.iter().next().unwrap().bind((), |frame| Some(frame / FPS)).unwrap();
        let [frames, values] = ["frames", "values"].map(|list| curve[list].as_array().unwrap().iter().map(number));
        let size = values.clone().map(f64::abs).fold(1.0, f64::max);
        for (frame, value) in frames.zip(values) {
            let error = (track.value((frame + LEAD_IN) / FPS) - value).abs() / size;
            assert!(error < 2e-5, "{} is off by {error} at frame {frame}", curve["name"]);
            worst_value = worst_value.max(error);
        }
        for (reaches, key) in track.curve().unwrap().reaches.iter().zip(curve["keys"].as_array().unwrap()) {
            let error =
                (reaches[0].y + offset(key, "left")[1]).abs().max((reaches[1].y - offset(key, "right")[1]).abs())
                    / size;
            assert!(error < 2e-5, "{} has a handle off by {error} at {}", curve["name"], key["frame"]);
            worst_handle = worst_handle.max(error);
        }
    }
    println!("worst value {worst_value:.1e}, worst handle {worst_handle:.1e}");
}

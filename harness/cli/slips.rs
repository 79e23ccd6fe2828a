//! A planted fault stays red, whatever slip of the pen or of units its case has.

use serde_yaml::Value;

use super::explain::faulty_examples;

/// For each probe, beside the slips that every probe gets.
const MISSPELLINGS: usize = 8;

const SCHEDULE_SLIPS: [&str; 5] = ["dt: 16.7", "dt: 33", "fps: 1/60", "fps: 0.04", "pace: [16.7, 33.3]"];

/// One that a probe does not take is an error, which is red too.
const ARGUMENT_SLIPS: [&str; 15] = [
    "bones: '*'",
    "bones: '!nothing*'",
    "bones: []",
    "part: '*'",
    "during: [1, 200]",
    "during: []",
    "except: [1, 200]",
    "contacts: {}",
    "rate: 1/24",
    "share: 5",
    "top: 30",
    "window: 1000",
    "angle: 200deg",
    "within: -1",
    "max: .nan",
];

fn with_schedule(case: &Value, slip: &str) -> Value {
    let mut case = case.clone();
    if case["schedule"].is_null() {
        case["schedule"] = serde_yaml::Mapping::new().into();
    }
    let schedule = case["schedule"].as_mapping_mut().unwrap();
    schedule.retain(|key, _| key != "fps" && key != "dt");
    schedule.extend(serde_yaml::from_str::<serde_yaml::Mapping>(slip).unwrap());
    case
}

fn with_argument(case: &Value, slip: &str) -> Value {
    let (probe, arguments) = match &case["expect"][0] {
        Value::Mapping(item) => item.clone().into_iter().next().unwrap(),
        probe => (probe.clone(), Value::Null),
    };
    let mut arguments = match arguments {
        Value::Mapping(arguments) => arguments,
        Value::Null => serde_yaml::Mapping::new(),
        claim => [("that".into(), claim)].into_iter().collect(),
    };
    arguments.extend(serde_yaml::from_str::<serde_yaml::Mapping>(slip).unwrap());
    let mut case = case.clone();
    case["expect"][0] = Value::Mapping([(probe, arguments.into())].into_iter().collect());
    case
}

/// One letter of one word is dropped or doubled. A unit is left alone, since `m` for `mm` is another limit.
fn misspelt(text: &str, random: &mut fastrand::Rng) -> String {
    let in_word = |at: &usize| text.as_bytes()[at - 2..=at + 2].iter().all(u8::is_ascii_alphabetic);
    let at = random.choice((2..text.len() - 2).filter(in_word).collect::<Vec<_>>()).unwrap();
    if random.bool() { [&text[..at], &text[at + 1..]].concat() } else { [&text[..=at], &text[at..]].concat() }
}

#[test]
fn no_slip_turns_a_planted_fault_green() {
    let (project, mut random) = (faulty_examples(), fastrand::Rng::with_seed(13));
    let mut written = 0;
    for (path, bytes) in project.files("cases") {
        let Some(stem) = path.strip_suffix(".yaml") else { continue };
        let case: Value = serde_yaml::from_slice(&bytes).unwrap();
        let text = |case: &Value| serde_yaml::to_string(case).unwrap();
        let schedules = SCHEDULE_SLIPS.iter().map(|slip| text(&with_schedule(&case, slip)));
        let arguments = ARGUMENT_SLIPS.iter().map(|slip| text(&with_argument(&case, slip)));
        let misspellings = (0..MISSPELLINGS).map(|_| misspelt(&text(&case), &mut random));
        for (index, slipped) in schedules.chain(arguments).chain(misspellings).enumerate() {
            project.write(&format!("{stem}-{index}.yaml"), slipped);
            written += 1;
        }
    }
    let verdicts = project.verdicts();
    assert!(verdicts.len() >= written && written > 1500);
    let green = verdicts.iter().filter(|verdict| verdict["outcome"] != "failed" && verdict["outcome"] != "error");
    let cases: Vec<_> =
        green.map(|verdict| project.read(&format!("cases/{}.yaml", verdict["case"].as_str().unwrap()))).collect();
    assert!(cases.is_empty(), "these pass:\n{}", cases.join("---\n"));
}

//! Random slots, with paths, regions and meshes.

use serde_json::{Value, json};

use super::{Draft, bone_name};

/// Every slot has these two placeholders.
pub const PLACEHOLDERS: [&str; 2] = ["one", "two"];

impl Draft {
    fn add_slot(&mut self) -> String {
        let (name, bone) = (format!("s{}", self.slots.len()), bone_name(self.any_bone()));
        self.slots.push(json!({ "name": name, "bone": bone, "attachment": PLACEHOLDERS[0] }));
        name
    }

    /// The attachment with `count` vertices, weighted or not; and the count of numbers that a deform key can have.
    fn with_vertices(&mut self, mut attachment: Value, count: usize) -> (Value, usize) {
        let (is_weighted, mut vertices, mut points) = (self.dice.chance(0.5), Vec::<Value>::new(), 0);
        for _ in 0..count {
            let weights = if is_weighted { self.dice.pick(&[&[1.0][..], &[0.3, 0.7]]) } else { &[1.0] };
            vertices.extend(is_weighted.then(|| weights.len().into()));
            for &weight in weights {
                vertices.extend(is_weighted.then(|| self.sure_bone().into()));
                vertices.extend([(); 2].map(|()| self.dice.around(120.0).into()));
                vertices.extend(is_weighted.then(|| weight.into()));
            }
            points += weights.len();
        }
        attachment["vertices"] = vertices.into();
        (attachment, 2 * points)
    }

    fn path_attachment(&mut self) -> (Value, usize) {
        let knots = 2 + self.dice.below(3);
        let lengths: Vec<_> =
            (1..=knots).map(|knot| self.dice.between(100.0 * knot as f64, 100.0 * knot as f64 + 80.0)).collect();
        let mut path = json!({ "type": "path", "vertexCount": 3 * knots, "lengths": lengths });
        self.dice.sometimes(&mut path, 0.6, &["closed", "constantSpeed"], |dice| dice.chance(0.5));
        self.with_vertices(path, 3 * knots)
    }

    fn put(&mut self, slot: &str, name: &'static str, (attachment, numbers): (Value, usize)) {
        self.attachments[0][slot][name] = attachment;
        self.deformable.push((slot.to_owned(), name, numbers));
    }

    pub fn add_path_slot(&mut self) -> String {
        let slot = self.add_slot();
        for name in &PLACEHOLDERS[..1 + self.dice.below(2)] {
            let path = self.path_attachment();
            self.put(&slot, name, path);
        }
        if self.dice.chance(0.25) {
            self.attachments[1][&slot][PLACEHOLDERS[0]] = self.path_attachment().0;
        }
        slot
    }

    /// A mesh that a skin may replace with a linked one, and a region to change to.
    pub fn add_artwork(&mut self) {
        let slot = self.add_slot();
        let mesh = json!({ "type": "mesh", "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2], "hull": 3 });
        let mesh = self.with_vertices(mesh, 3);
        self.put(&slot, PLACEHOLDERS[0], mesh);
        let dice = &mut self.dice;
        let mut region = json!({ "width": 10 + dice.below(90), "height": 10 + dice.below(90) });
        dice.sometimes(&mut region, 0.7, &["x", "y", "rotation"], |dice| dice.around(90.0));
        dice.sometimes(&mut region, 0.5, &["scaleX", "scaleY"], |dice| dice.scale());
        self.attachments[0][&slot][PLACEHOLDERS[1]] = region;
        if dice.chance(0.5) {
            let linked = json!({ "type": "linkedmesh", "source": PLACEHOLDERS[0], "timelines": dice.chance(0.7) });
            self.attachments[1][&slot][dice.pick(&PLACEHOLDERS)] = linked;
        }
    }
}

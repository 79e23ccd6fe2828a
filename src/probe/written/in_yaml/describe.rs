//! A probe in YAML describes itself from its own keys.

use schemars::{JsonSchema, SchemaGenerator};

use super::{Definition, Reduce, SpaceKeys, declaration};
use crate::base::schema::{self, described, joined};
use crate::base::yaml::Node;
use crate::probe::{Documentation, Family};

impl Definition {
    pub fn documentation(&self, generator: &mut SchemaGenerator) -> Documentation {
        let parameters = schema::map(self.params.0.iter().map(|(name, declared)| {
            let (is_default, dimension) = declaration(declared);
            let schema = dimension.map_or_else(|| generator.subschema_for::<String>(), |own| own.schema(&[]));
            let about = match is_default {
                true => format!("The default is `{}`.", declared.value),
                false => format!("The {}. It must be given.", declared.value),
            };
            (&name.value, described(schema, &about))
        }));
        let paragraphs = [self.summary(), self.limits(), self.method(), self.advice()];
        let description: Vec<_> = paragraphs.into_iter().filter(|text| !text.is_empty()).collect();
        Documentation {
            family: Family::Expressions,
            keys: self.keys().into_iter().map(str::to_owned).collect(),
            schema: described(joined([SpaceKeys::json_schema(generator), parameters]), &description.join("\n\n")),
            dimensions: &[],
            example: self.example.clone(),
        }
    }

    fn summary(&self) -> String {
        // `about` is the subject of a failure's sentence, so it may end in a comma.
        let subject = self.about.as_ref().map(|about| about.trim_end_matches([',', '.']).to_owned());
        format!("Measures {}.", subject.unwrap_or_else(|| code(&self.value)))
    }

    fn limits(&self) -> String {
        match [&self.min, &self.max].map(|limit| limit.as_ref().map(code)) {
            [Some(min), Some(max)] => format!("The default limits are {min} and {max}."),
            [Some(min), None] => format!("The default limit is at least {min}."),
            [None, Some(max)] => format!("The default limit is {max}."),
            [None, None] => "There is no default limit, so give `max`, `min` or `versus`.".to_owned(),
        }
    }

    fn method(&self) -> String {
        let reduced = match self.reduce.as_ref().map(|reduce| reduce.value) {
            None => "taken from",
            Some(Reduce::Max) => "the largest of",
            Some(Reduce::Min) => "the least of",
            Some(Reduce::Mean) => "the mean of",
            Some(Reduce::Range) => "the range of",
            Some(Reduce::Window) => "that of the worst window for",
            Some(Reduce::Share) => "the share of the samples with",
        };
        let refusals = self.refuse.0.iter().map(|(why, _)| format!(" There is no evidence if {}.", why.value));
        format!("The value is {reduced} {}.{}", code(&self.value), refusals.collect::<String>())
    }

    fn advice(&self) -> String {
        let parts = [("Principle", &self.principle), ("Likely cause", &self.likely), ("Usual fix", &self.fix)];
        let sentence = |(label, text): (_, &Option<String>)| Some(format!("{label}: {}.", text.as_ref()?));
        parts.into_iter().filter_map(sentence).collect::<Vec<_>>().join(" ")
    }
}

fn code(node: &Node) -> String {
    format!("`{}`", node.as_text().unwrap_or_default().trim())
}

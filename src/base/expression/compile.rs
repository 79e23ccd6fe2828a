//! From text to a checked tree, with each mistake placed inside the YAML.

use std::cell::RefCell;
use std::ops::Range;

use glam::DVec3;

use super::functions::{self, Typed};
use super::syntax::{self, Branch, Syntax, Word};
use super::tree::{Query, Tree};
use super::{Expression, Type, Units};
use crate::base::limits;
use crate::base::mistake::Mistake;
use crate::base::quantity::Dimension;
use crate::base::yaml::Node;

/// The parser recurses on brackets.
const MOST_DEPTH: usize = 32;

const QUOTE_COMMAS: &str = "inside `{ }`, put quotes round one that has commas";

const CONSTANTS: [&str; 11] = ["t", "pi", "true", "false", "up", "x", "y", "z", "m", "s", "size"];
const BONE_FUNCTIONS: [&str; 13] =
    ["moved", "own_motion", "turn", "pos", "tip", "vel", "speed", "acc", "spin", "scale", "axis", "screen", "channel"];

/// What an expression may refer to.
#[derive(Default)]
pub struct Scope {
    /// Parameters, in their dimensions' base units.
    pub numbers: Vec<(String, Dimension, f64)>,
    /// Parameters that stand for the name of a bone or a channel.
    pub names: Vec<(String, String)>,
    only_time: bool,
}

impl Scope {
    pub fn of_time() -> Self {
        Self { only_time: true, ..Self::default() }
    }
}

pub fn compile(node: &Node, scope: &Scope) -> Result<Expression, Mistake> {
    let text = node.as_text().ok_or_else(|| node.expected("an expression").help(QUOTE_COMMAS))?;
    limits::EXPRESSION_CHARACTERS.check(text.chars().count() as u64).map_err(|over| node.mistake(over))?;
    let mut depths = text.chars().scan(0_usize, |depth, letter| {
        *depth = (*depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        Some(*depth)
    });
    if depths.any(|depth| depth > MOST_DEPTH) {
        return Err(node.mistake(format!("brackets may go {MOST_DEPTH} deep")));
    }
    let blank = Expression {
        tree: Tree::Constant(DVec3::ZERO),
        gives: Type::Truth,
        bones: Vec::new(),
        channels: Vec::new(),
        needs_size: false,
        needs_camera: false,
    };
    let compiler = Compiler { node, scope, found: RefCell::new(blank) };
    let whole = syntax::parse(text).map_err(|error| {
        let start = error.location.offset;
        compiler.within(start..start + 1, Mistake::new("the expression does not parse from here").help(QUOTE_COMMAS))
    })?;
    let Typed { tree, gives } = compiler.expression(&whole)?;
    Ok(Expression { tree, gives, ..compiler.found.into_inner() })
}

impl Expression {
    /// Refuses an expression that is not a number of this dimension.
    pub fn expect_number(self, dimension: Dimension, node: &Node) -> Result<Self, Mistake> {
        let wanted = Units::of(dimension);
        // A bare time is seconds, and so a plain number: `0.1 * t` is a fair length.
        let plain = self.gives == Type::Number(Units::TIME) && !wanted.has_angle() && !self.is_constant();
        let fits = plain || Typed { tree: self.tree.clone(), gives: self.gives }.can_be(Type::Number(wanted));
        fits.then_some(self).ok_or_else(|| node.mistake(format!("the expression must give {wanted}")))
    }
}

struct Compiler<'a> {
    node: &'a Node,
    scope: &'a Scope,
    /// Gathers the names that the expression refers to.
    found: RefCell<Expression>,
}

type Compiled<T = Typed> = Result<T, Mistake>;

fn index_in(names: &mut Vec<String>, name: &str) -> usize {
    names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    })
}

fn quantity(dimension: Dimension, value: f64) -> Typed {
    Typed::number(Units::of(dimension).for_expressions(value), Units::of(dimension))
}

fn parse_number(text: &str) -> Compiled {
    if text.ends_with('%') {
        return Err(Mistake::new("`%` is ambiguous in an expression").help("for 5%, write `0.05 * size`, or `0.05`"));
    }
    let number = Units::parse(text).map(|(dimension, value)| quantity(dimension, value));
    number.ok_or_else(|| Mistake::new(format!("`{text}` has an unknown unit, or is too large")))
}

impl Compiler<'_> {
    fn within(&self, bytes: Range<usize>, mistake: Mistake) -> Mistake {
        mistake.at(&self.node.origin.inside(self.node.as_text().unwrap_or_default(), bytes))
    }

    fn at(&self, word: Word, mistake: Mistake) -> Mistake {
        self.within(word.bytes(), mistake)
    }

    fn expression(&self, syntax: &Syntax) -> Compiled {
        let (word, result) = match syntax {
            Syntax::Brackets(inner) => return self.expression(inner),
            Syntax::Call(title, arguments) => return self.call(*title, arguments),
            Syntax::Unary(operator, value) => {
                (operator, functions::unary(operator.text, self.expression(value)?).map_err(Mistake::new))
            }
            Syntax::Binary(operator, left, right) => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                (operator, functions::binary(operator.text, left, right).map_err(Mistake::new))
            }
            Syntax::Number(number) => (number, parse_number(number.text)),
            Syntax::Name(name) => match self.scope.numbers.iter().find(|(known, ..)| known == name.text) {
                Some(&(_, dimension, value)) => (name, Ok(quantity(dimension, value))),
                None => (name, self.constant(name.text)),
            },
            Syntax::Text(text) => (text, Err(Mistake::new("text goes only where a bone or a channel is named"))),
        };
        result.map_err(|mistake| self.at(*word, mistake))
    }

    fn constant(&self, name: &str) -> Compiled {
        let vector = |vector| Typed { tree: Tree::Constant(vector), gives: Type::Vector(Units::NONE) };
        Ok(match name {
            "t" => Typed { tree: Tree::Query(Query::Time), gives: Type::Number(Units::TIME) },
            "pi" => Typed::number(std::f64::consts::PI, Units::NONE),
            "true" | "false" => Typed { gives: Type::Truth, ..Typed::number((name == "true").into(), Units::NONE) },
            "x" => vector(DVec3::X),
            "up" | "y" => vector(DVec3::Y),
            "z" => vector(DVec3::Z),
            // So that `2m/s` reads as it is written.
            "m" => Typed::number(1.0, Units::LENGTH),
            "s" => Typed::number(1.0, Units::TIME),
            "size" if !self.scope.only_time => {
                self.found.borrow_mut().needs_size = true;
                Typed { tree: Tree::Query(Query::Size), gives: Type::Number(Units::LENGTH) }
            }
            _ => {
                let known = CONSTANTS.into_iter().chain(self.scope.numbers.iter().map(|(name, ..)| name.as_str()));
                return Err(Mistake::unknown("name", name, known).help("a bone's position is `pos(BONE)`"));
            }
        })
    }

    fn is_value(&self, name: &str) -> bool {
        let is_parameter = self.scope.names.iter().any(|(parameter, _)| parameter == name);
        !is_parameter && CONSTANTS.contains(&name)
    }

    /// The name that an argument spells, if it is just a name or a text.
    fn name_in<'a>(&'a self, argument: &Syntax<'a>) -> Option<&'a str> {
        match *argument {
            Syntax::Text(Word { text, .. }) => Some(&text[1..text.len() - 1]),
            Syntax::Name(Word { text, .. }) => {
                Some(self.scope.names.iter().find(|(parameter, _)| parameter == text).map_or(text, |(_, name)| name))
            }
            _ => None,
        }
    }

    fn call(&self, title: Word, arguments: &[Branch]) -> Compiled {
        let name = title.text;
        if BONE_FUNCTIONS.contains(&name) {
            return self.query(name, arguments).map_err(|mistake| self.at(title, mistake));
        }
        let summary = functions::SUMMARIES.iter().find(|(known, _)| *known == name).map(|&(_, summary)| summary);
        if summary.is_some() && self.scope.only_time {
            return Err(self.at(title, Mistake::new("a track has no window to look over")));
        }
        if !functions::NAMES.contains(&name) && summary.is_none() {
            let known =
                functions::NAMES.into_iter().chain(BONE_FUNCTIONS).chain(functions::SUMMARIES.map(|(name, _)| name));
            return Err(self.at(title, Mistake::unknown("function", name, known)));
        }
        let argument = |argument: &Branch| match **argument {
            Syntax::Name(word) if self.is_value(word.text) => self.expression(argument),
            Syntax::Name(_) | Syntax::Text(_) if name == "dist" => self.query("pos", std::slice::from_ref(argument)),
            _ => self.expression(argument),
        };
        let values = arguments.iter().map(argument).collect::<Compiled<_>>()?;
        match summary {
            Some(summary) => functions::summarise(name, summary, values),
            None => functions::call(name, values),
        }
        .map_err(|why| self.at(title, Mistake::new(why)))
    }

    fn query(&self, function: &str, arguments: &[Branch]) -> Compiled {
        if self.scope.only_time {
            return Err(Mistake::new("a track can use only `t`, not the rig"));
        }
        let wrong = || {
            Mistake::new(format!(
                "`{function}` takes a name{}",
                if function == "axis" { ", then `x`, `y` or `z`" } else { "" }
            ))
        };
        let name = arguments.first().and_then(|first| self.name_in(first)).ok_or_else(wrong)?;
        let axis = arguments
            .get(1)
            .and_then(|axis| ["x", "y", "z"].iter().position(|known| Some(*known) == self.name_in(axis)));
        let found = &mut *self.found.borrow_mut();
        let index = index_in(if function == "channel" { &mut found.channels } else { &mut found.bones }, name);
        found.needs_camera |= function == "screen";
        let (query, gives) = match (function, axis, arguments.len()) {
            ("pos", _, 1) => (Query::Position(index), Type::Vector(Units::LENGTH)),
            ("tip", _, 1) => (Query::Tip(index), Type::Vector(Units::LENGTH)),
            ("vel" | "speed", _, 1) => (Query::Velocity(index), Type::Vector(Units::SPEED)),
            ("acc", _, 1) => (Query::Acceleration(index), Type::Vector(Units::ACCELERATION)),
            ("spin", _, 1) => (Query::Spin(index), Type::Number(Units::ANGULAR_SPEED)),
            ("scale", _, 1) => (Query::Scale(index), Type::Vector(Units::NONE)),
            ("screen", _, 1) => (Query::Screen(index), Type::Vector(Units::NONE)),
            ("moved", _, 1) => (Query::Moved(index), Type::Number(Units::LENGTH)),
            ("own_motion", _, 1) => (Query::OwnMotion(index), Type::Number(Units::LENGTH)),
            ("turn", _, 1) => (Query::Turn(index), Type::Vector(Units::ANGLE)),
            ("channel", _, 1) => (Query::Channel(index), Type::Number(Units::NONE)),
            ("axis", Some(axis), 2) => (Query::Axis(index, axis), Type::Vector(Units::NONE)),
            _ => return Err(wrong()),
        };
        let value = Typed { tree: Tree::Query(query), gives };
        if function == "speed" { functions::call("len", vec![value]).map_err(Mistake::new) } else { Ok(value) }
    }
}

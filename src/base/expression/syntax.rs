//! The grammar of expressions, and the tree that it makes of their text.

use std::ops::Range;
use std::rc::Rc;

pub use grammar::whole as parse;

/// A piece of the text, and the byte at which it starts.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    start: usize,
}

impl Word<'_> {
    pub fn bytes(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// Shared, because the parser remembers what it has read.
pub type Branch<'a> = Rc<Syntax<'a>>;

/// Each that has parts begins with its operator or its function's name.
pub enum Syntax<'a> {
    Number(Word<'a>),
    /// With its quotes.
    Text(Word<'a>),
    Name(Word<'a>),
    Brackets(Branch<'a>),
    Call(Word<'a>, Vec<Branch<'a>>),
    Unary(Word<'a>, Branch<'a>),
    Binary(Word<'a>, Branch<'a>, Branch<'a>),
}

fn unary<'a>(operator: Word<'a>, value: Branch<'a>) -> Branch<'a> {
    Rc::new(Syntax::Unary(operator, value))
}

fn binary<'a>(left: Branch<'a>, operator: Word<'a>, right: Branch<'a>) -> Branch<'a> {
    Rc::new(Syntax::Binary(operator, left, right))
}

peg::parser! {
    grammar grammar() for str {
        pub rule whole() -> Branch<'input> = whole:expression() _ { whole }

        // From the loosest to the tightest.
        rule expression() -> Branch<'input> = precedence! {
            a:(@) operator:or() b:@ { binary(a, operator, b) }
            --
            a:(@) operator:and() b:@ { binary(a, operator, b) }
            --
            operator:not() a:@ { unary(operator, a) }
            --
            a:(@) operator:compare() b:@ { binary(a, operator, b) }
            --
            a:(@) operator:sum() b:@ { binary(a, operator, b) }
            --
            a:(@) operator:product() b:@ { binary(a, operator, b) }
            --
            operator:negate() a:@ { unary(operator, a) }
            --
            a:@ operator:power() b:(@) { binary(a, operator, b) }
            --
            a:@ operator:component() { unary(operator, a) }
            --
            value:value() { value }
        }

        // Each level would otherwise read an unfinished bracket again, which takes exponential time.
        #[cache]
        rule value() -> Branch<'input> = value:(
            number:number() { Syntax::Number(number) }
            / text:text() { Syntax::Text(text) }
            / name:name() _ "(" arguments:(expression() ** (_ ",")) _ ")" { Syntax::Call(name, arguments) }
            / name:name() { Syntax::Name(name) }
            / _ "(" inner:expression() _ ")" { Syntax::Brackets(inner) }
        ) { Rc::new(value) }

        rule number() -> Word<'input> = word(<
            (digits() ("." digits()?)? / "." digits()) (['e' | 'E'] ['+' | '-']? digits())? (letter()+ / "%" / "°")?
        >)
        rule text() -> Word<'input> = word(<"\"" [^'"']* "\"" / "'" [^'\'']* "'">)
        rule name() -> Word<'input> = word(<!keyword(<"not">) (letter() / "_") (name_part() / ['.' | ':' | '~'])*>)
        rule component() -> Word<'input> = word(<keyword(<"." ['x' | 'y' | 'z']>)>)

        rule or() -> Word<'input> = word(<"||" / keyword(<"or">)>)
        rule and() -> Word<'input> = word(<"&&" / keyword(<"and">)>)
        rule not() -> Word<'input> = word(<"!" / keyword(<"not">)>)
        rule compare() -> Word<'input> = word(<"<=" / ">=" / "==" / "!=" / "<" / ">">)
        rule sum() -> Word<'input> = word(<['+' | '-']>)
        rule product() -> Word<'input> = word(<['*' | '/']>)
        rule negate() -> Word<'input> = word(<"-">)
        rule power() -> Word<'input> = word(<"^">)

        // A mistake is placed where a word starts, and never inside one.
        rule word<T>(letters: rule<T>) -> Word<'input>
            = _ start:position!() text:$(quiet! { letters() {} } / expected!("a word")) { Word { text, start } }
        rule keyword<T>(letters: rule<T>) -> () = letters() !name_part()
        rule digits() = ['0'..='9']+
        rule letter() = [letter if letter.is_alphabetic()]
        rule name_part() = [part if part.is_alphanumeric() || part == '_']
        rule _ = quiet! { [' ' | '\t' | '\r' | '\n']* }
    }
}

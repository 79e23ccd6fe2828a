//! Text in an encoding that the user names. None is ever guessed.

use std::borrow::Cow;
use std::path::Path;

use super::files;
use super::mistake::Mistake;
use super::schema::written_as;
use super::yaml::deserialize_from_node;

/// The help for a rig's file whose text is not UTF-8.
pub const NAME_IT: &str = "or name its encoding, as in `encoding: shift_jis` in the rig, or `--encoding shift_jis`";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encoding(&'static encoding_rs::Encoding);

deserialize_from_node!(Encoding, |node| {
    let label = node.text()?;
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding).ok_or_else(|| {
        node.mistake(format!("unknown encoding `{label}`"))
            .help("use its name on the web, such as `shift_jis`, `gbk`, `big5`, `euc-kr` or `windows-1252`")
    })
});
written_as!(Encoding: String);

impl Encoding {
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// The text, or else the first line that is not in this encoding. A byte order mark overrules it.
    pub fn decode(self, bytes: &[u8]) -> Result<Cow<'_, str>, usize> {
        match self.0.decode(bytes) {
            (text, _, false) => Ok(text),
            (text, _, true) => {
                Err(text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|good| good.split('\n')).count())
            }
        }
    }
}

/// The text of a rig's file, which is Unicode unless the rig names an `encoding`.
pub fn text_of_rig<'a>(path: &Path, bytes: &'a [u8], encoding: Option<Encoding>) -> Result<Cow<'a, str>, Mistake> {
    let Some(encoding) = encoding else {
        return files::decode(path, bytes).map_err(|error| Mistake::new(error).help(NAME_IT));
    };
    encoding.decode(bytes).map_err(|line| {
        Mistake::new(format!("cannot read {}: line {line} is not valid {}", files::shown(path), encoding.name()))
    })
}

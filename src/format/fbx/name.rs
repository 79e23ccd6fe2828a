//! The names of a file's objects, which older tools write in their system's own encoding.

use super::{FbxError, File};
use crate::rig::names;

/// In a binary file, this parts an object's name from its kind.
const END_OF_NAME: u8 = 0;

impl File {
    pub fn name(&self, element: &ufbx::Element) -> Result<String, FbxError> {
        let mended = element.name.to_string();
        if let Some((encoding, raw)) = self.encoding.zip(raw_name(element)) {
            return encoding.decode(raw).map(String::from).map_err(|_| FbxError::NotIn(mended, encoding.name()));
        }
        let was_mended = mended.contains(char::REPLACEMENT_CHARACTER)
            && self.scene.metadata.warnings.iter().any(|warning| warning.type_ == ufbx::WarningType::BadUnicode);
        if was_mended { Err(FbxError::NotUnicode(mended)) } else { Ok(mended) }
    }

    /// The elements' names, made unique by [`names::unique`].
    pub fn unique_names<'a>(
        &self,
        kind: &str,
        elements: impl Iterator<Item = &'a ufbx::Element>,
    ) -> Result<Vec<String>, FbxError> {
        let written = elements.map(|element| self.name(element)).collect::<Result<Vec<_>, _>>()?;
        Ok(names::unique(kind, written.iter().map(|name| Some(name.as_str()))))
    }
}

/// The bytes of a name in a binary file. `None` if it is ASCII, as are those that ufbx makes up.
fn raw_name(element: &ufbx::Element) -> Option<&[u8]> {
    let node = element.dom_node.as_deref().filter(|_| !element.name.is_ascii())?;
    let text = node.values.iter().find(|value| value.type_ == ufbx::DomValueType::String)?;
    text.value_blob.split(|&byte| byte == END_OF_NAME).next()
}

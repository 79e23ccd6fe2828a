//! An edited asset as files: the same kind of container, and a new file for each buffer that had its own.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Obstacle;
use super::apply::Edited;
use super::json::{self, Members};
use crate::base::mistake::Mistake;
use crate::base::{files, limits};
use crate::format::gltf::asset::{Asset, names_a_file};

const ESCAPED_IN_URIS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// In bytes: the header of the file, then that of its first chunk.
const GLB_JSON_START: usize = 20;

pub struct Package {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// By index.
    pub buffers: BTreeMap<usize, BufferFile>,
    /// The URIs of the images that are in other files.
    pub images: Vec<String>,
}

pub struct BufferFile {
    pub path: PathBuf,
    pub bytes: Arc<Vec<u8>>,
}

impl Package {
    pub(super) fn new(source: &Asset, Edited { mut text, buffers }: Edited, path: &Path) -> Result<Self, Obstacle> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let (mut files, mut uris) = (BTreeMap::new(), BTreeMap::new());
        for (index, (buffer, bytes)) in source.document.buffers.iter().zip(&buffers).enumerate() {
            let uri = match buffer.uri.as_deref() {
                Some(uri) if names_a_file(uri) => {
                    let name = if files.is_empty() { format!("{stem}.bin") } else { format!("{stem}.{index}.bin") };
                    files.insert(index, BufferFile { path: path.with_file_name(&name), bytes: bytes.clone() });
                    utf8_percent_encode(&name, ESCAPED_IN_URIS).to_string()
                }
                Some(uri) if *bytes != source.buffers[index] => {
                    format!("{},{}", uri.split(',').next().unwrap_or_default(), STANDARD.encode(bytes.as_slice()))
                }
                _ => continue,
            };
            uris.insert(format!("/buffers/{index}/uri"), Value::from(uri).to_string());
        }
        let images = file_uris(&text, "/images/*/uri");
        if !uris.is_empty() {
            text = json::spliced(&text, &uris);
        }
        let bytes =
            source.pack(text, &buffers).ok_or_else(|| Obstacle::new("", "the result is too large for a GLB"))?;
        Ok(Self { path: path.to_owned(), bytes, buffers: files, images })
    }

    /// The buffer files that the file now at its path names, whether or not they are all there.
    pub fn earlier_buffers(&self) -> Option<Vec<PathBuf>> {
        let bytes = files::read(&self.path, &limits::ASSET_BYTES).ok()?;
        let json = if bytes.starts_with(b"glTF") { bytes.get(GLB_JSON_START..)? } else { &bytes };
        let text = serde_json::Deserializer::from_slice(json).into_iter::<&RawValue>().next()?.ok()?.get();
        let place = |uri: String| files::folder_of(&self.path).join(&*percent_decode_str(&uri).decode_utf8_lossy());
        Some(file_uris(text, "/buffers/*/uri").into_iter().map(place).collect())
    }

    /// What a reader would find, once the files were written.
    pub(super) fn reload(&self) -> Result<Asset, Mistake> {
        let beside: HashMap<_, _> = self.buffers.iter().map(|(&index, file)| (index, file.bytes.clone())).collect();
        Asset::of_bytes(&self.path, &self.bytes, beside)
    }
}

fn file_uris(text: &str, pattern: &str) -> Vec<String> {
    let found = Members::of(text).select(pattern);
    found
        .iter()
        .filter_map(|(_, uri)| serde_json::from_str::<String>(uri).ok())
        .filter(|uri| names_a_file(uri))
        .collect()
}

//! The bytes behind buffer views, read when first needed and counted against the asset limit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine as _;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD};

use super::document::Document;
use super::{Fault, GltfError, invalid, lookup};
use crate::base::{files, limits};

/// A stretch of a shared buffer.
#[derive(Clone)]
pub struct Bytes {
    buffer: Arc<Vec<u8>>,
    range: std::ops::Range<usize>,
}

impl std::ops::Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[self.range.clone()]
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self { range: 0..bytes.len(), buffer: Arc::new(bytes) }
    }
}

pub struct Buffers {
    folder: PathBuf,
    loaded: HashMap<usize, Arc<Vec<u8>>>,
    views: HashMap<usize, Bytes>,
    glb_chunk: Option<Vec<u8>>,
    spent: u64,
}

impl Buffers {
    pub fn new(asset: &Path, glb_chunk: Option<Vec<u8>>) -> Self {
        let folder = files::absolute(asset).parent().map(Path::to_owned).unwrap_or_default();
        Self { folder, loaded: HashMap::new(), views: HashMap::new(), glb_chunk, spent: 0 }
    }

    /// Gives a buffer's bytes, so that they are not looked for.
    pub fn supply(&mut self, index: usize, bytes: Arc<Vec<u8>>) {
        self.loaded.insert(index, bytes);
    }

    /// Must come before any allocation whose size the file chooses.
    pub fn spend(&mut self, count: u64, bytes_each: usize) -> Result<(), GltfError> {
        self.spent = self.spent.saturating_add(count.saturating_mul(bytes_each as u64));
        Ok(limits::ASSET_BYTES.check(self.spent)?)
    }

    pub fn view(&mut self, document: &Document, index: usize) -> Result<Bytes, GltfError> {
        if let Some(bytes) = self.views.get(&index) {
            return Ok(bytes.clone());
        }
        let view = lookup("buffer view", &document.buffer_views, index)?;
        #[cfg(feature = "meshopt")]
        if let Some(bytes) = super::meshopt::decode_view(self, document, view, index)? {
            return Ok(self.views.entry(index).or_insert(bytes.into()).clone());
        }
        let offset = view.byte_offset.map_or(0, |offset| offset.0);
        let bytes = self.slice(document, view.buffer.value(), offset, view.byte_length.0)?;
        Ok(self.views.entry(index).or_insert(bytes).clone())
    }

    pub fn slice(&mut self, document: &Document, index: usize, offset: u64, length: u64) -> Result<Bytes, GltfError> {
        let buffer = self.whole(document, index)?;
        let end = offset.saturating_add(length);
        if end > buffer.len() as u64 {
            return Err(invalid("buffer", index, Fault::Short { has: buffer.len(), needs: end }));
        }
        Ok(Bytes { buffer, range: offset as usize..end as usize })
    }

    pub fn whole(&mut self, document: &Document, index: usize) -> Result<Arc<Vec<u8>>, GltfError> {
        if let Some(buffer) = self.loaded.get(&index) {
            return Ok(buffer.clone());
        }
        let buffer = Arc::new(self.load(document, index)?);
        Ok(self.loaded.entry(index).or_insert(buffer).clone())
    }

    fn load(&mut self, document: &Document, index: usize) -> Result<Vec<u8>, GltfError> {
        let fault = |fault| invalid("buffer", index, fault);
        let Some(uri) = &lookup("buffer", &document.buffers, index)?.uri else {
            return self.glb_chunk.take_if(|_| index == 0).ok_or_else(|| fault(Fault::NoData));
        };
        if let Some(data) = uri.strip_prefix("data:") {
            let (_, encoded) = data.split_once(";base64,").ok_or_else(|| fault(Fault::NotBase64))?;
            let decoded =
                if encoded.ends_with('=') { STANDARD.decode(encoded) } else { STANDARD_NO_PAD.decode(encoded) };
            return decoded.map_err(|error| fault(Fault::BadBase64(error)));
        }
        let path = self.file_for(uri).ok_or_else(|| fault(Fault::Outside(uri.clone())))?;
        self.spend(path.metadata().map_or(0, |metadata| metadata.len()), 1)?;
        Ok(files::read(&path, &limits::ASSET_BYTES)?)
    }

    /// An asset may come from a stranger, so neither `..` nor a link may lead out of its folder.
    pub fn file_for(&self, uri: &str) -> Option<PathBuf> {
        if uri.contains("://") {
            return None;
        }
        let relative = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let path = files::absolute(&self.folder.join(relative));
        let inside = match (path.canonicalize(), self.folder.canonicalize()) {
            (Ok(real), Ok(folder)) => real.starts_with(folder),
            _ => path.starts_with(&self.folder),
        };
        inside.then_some(path)
    }
}

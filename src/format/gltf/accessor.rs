//! Accessors as flat arrays of numbers: strided, quantized or sparse.

use std::collections::HashMap;
use std::sync::Arc;

use gltf::json::accessor::ComponentType;
use gltf::json::{self, Accessor};

use super::buffer::Buffers;
use super::document::{Document, valid};
use super::{Fault, GltfError, invalid, lookup};
use crate::base::limits;

pub struct Accessors {
    pub buffers: Buffers,
    decoded: HashMap<usize, Arc<[f32]>>,
}

/// Where an array of equal elements lies in a buffer view.
struct Array {
    view: usize,
    offset: u64,
    count: usize,
    width: usize,
    component: ComponentType,
}

impl Accessors {
    pub fn new(buffers: Buffers) -> Self {
        Self { buffers, decoded: HashMap::new() }
    }

    /// The numbers of an accessor whose elements must each have `width` of them.
    pub fn read(&mut self, document: &Document, index: usize, width: usize) -> Result<Arc<[f32]>, GltfError> {
        let accessor = lookup("accessor", &document.accessors, index)?;
        if valid(&accessor.type_).map(|kind| kind.multiplicity()) != Some(width) {
            return Err(invalid("accessor", index, Fault::Width(width)));
        }
        if let Some(numbers) = self.decoded.get(&index) {
            return Ok(numbers.clone());
        }
        let numbers = self.decode(document, accessor, index, width)?;
        let mut numbers: Vec<f32> = numbers.into_iter().map(|number| number as f32).collect();
        normalize(accessor, &mut numbers);
        Ok(self.decoded.entry(index).or_insert(numbers.into()).clone())
    }

    /// Vertex indices, which can be too large for an f32.
    pub fn read_indices(&mut self, document: &Document, index: usize) -> Result<Vec<u32>, GltfError> {
        let numbers = self.decode(document, lookup("accessor", &document.accessors, index)?, index, 1)?;
        Ok(numbers.into_iter().map(|number| number as u32).collect())
    }

    fn decode(
        &mut self,
        document: &Document,
        accessor: &Accessor,
        index: usize,
        width: usize,
    ) -> Result<Vec<f64>, GltfError> {
        let fault = |fault| invalid("accessor", index, fault);
        let component = valid(&accessor.component_type).ok_or_else(|| fault(Fault::UnknownComponentType))?.0;
        self.buffers.spend(accessor.count.0, width * size_of::<f32>())?;
        // Until they are narrowed, the numbers are held at both widths.
        limits::ASSET_BYTES
            .check(accessor.count.0.saturating_mul((width * (size_of::<f64>() + size_of::<f32>())) as u64))?;
        let count = accessor.count.0 as usize;
        let mut read = |array: Array| self.read_array(document, &array)?.ok_or_else(|| fault(Fault::PastView));
        let mut numbers = match accessor.buffer_view {
            Some(view) => {
                let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
                read(Array { view: view.value(), offset, count, width, component })?
            }
            None => vec![0.0; count * width],
        };
        if let Some(json::accessor::sparse::Sparse { count: changed, indices, values, .. }) = &accessor.sparse {
            let changed = usize::try_from(changed.0).ok().filter(|&changed| changed <= count);
            let count = changed.ok_or_else(|| fault(Fault::ManySparseValues))?;
            let index_type = valid(&indices.component_type).ok_or_else(|| fault(Fault::UnknownIndexType))?.0;
            let (view, offset) = (indices.buffer_view.value(), indices.byte_offset.0);
            let places = read(Array { view, offset, count, width: 1, component: index_type })?;
            let (view, offset) = (values.buffer_view.value(), values.byte_offset.0);
            let values = read(Array { view, offset, count, width, component })?;
            for (&place, value) in places.iter().zip(values.chunks(width)) {
                let element = numbers.chunks_mut(width).nth(place as usize);
                element.ok_or_else(|| fault(Fault::StraySparseIndex))?.copy_from_slice(value);
            }
        }
        Ok(numbers)
    }

    /// `None` if the array does not fit its view. f64 holds every kind of component exactly.
    fn read_array(&mut self, document: &Document, array: &Array) -> Result<Option<Vec<f64>>, GltfError> {
        let bytes = self.buffers.view(document, array.view)?;
        let size = array.component.size();
        let element_size = size * array.width;
        let declared = lookup("buffer view", &document.buffer_views, array.view)?.byte_stride;
        let stride = declared.map_or(element_size, |stride| stride.0.max(element_size));
        let data = usize::try_from(array.offset).ok().and_then(|offset| bytes.get(offset..)).unwrap_or_default();
        let elements = data.chunks(stride).take(array.count).filter_map(|element| element.get(..element_size));
        let numbers: Vec<_> =
            elements.flat_map(|element| element.chunks(size)).map(|raw| number(array.component, raw)).collect();
        Ok((numbers.len() == array.count * array.width).then_some(numbers))
    }
}

fn number(component: ComponentType, raw: &[u8]) -> f64 {
    match component {
        ComponentType::I8 => raw[0].cast_signed().into(),
        ComponentType::U8 => raw[0].into(),
        ComponentType::I16 => i16::from_le_bytes([raw[0], raw[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([raw[0], raw[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([raw[0], raw[1], raw[2], raw[3]]).into(),
        ComponentType::F32 => f32::from_le_bytes([raw[0], raw[1], raw[2], raw[3]]).into(),
    }
}

/// Maps a normalized accessor's integers onto -1 to 1.
pub fn normalize(accessor: &Accessor, numbers: &mut [f32]) {
    let largest = match valid(&accessor.component_type).filter(|_| accessor.normalized).map(|kind| kind.0) {
        Some(ComponentType::I8) => f32::from(i8::MAX),
        Some(ComponentType::U8) => f32::from(u8::MAX),
        Some(ComponentType::I16) => f32::from(i16::MAX),
        Some(ComponentType::U16) => f32::from(u16::MAX),
        _ => return,
    };
    for number in numbers.iter_mut() {
        *number = (*number / largest).max(-1.0);
    }
}

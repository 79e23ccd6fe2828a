//! SVG to PNG and GIF, on the CPU and with a font of our own, so that any machine draws the same picture.

use std::collections::HashMap;
use std::fmt::Display;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontdbResolver, fontdb};

use super::error::PictureError;

fn failed(error: impl Display) -> PictureError {
    PictureError::Encoding(error.to_string())
}

pub struct Painter(FontdbResolver);

impl Painter {
    pub fn new() -> Self {
        Self(FontdbResolver::new(|| {
            let mut fonts = fontdb::Database::new();
            fonts.load_font_data(dejavu::sans::regular().to_vec());
            fonts
        }))
    }

    fn paint(&self, svg: &str) -> Result<Pixmap, PictureError> {
        let resolvers = usvg::Resolvers { font: &self.0, ..usvg::Resolvers::default() };
        let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(failed)?;
        let size = tree.size().to_int_size();
        let mut pixmap = Pixmap::new(size.width(), size.height()).ok_or_else(|| failed("it has no size"))?;
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        Ok(pixmap)
    }

    pub fn png(&self, svg: &str) -> Result<Vec<u8>, PictureError> {
        self.paint(svg)?.encode_png().map_err(failed)
    }

    /// Each frame is an SVG, all of one size, and its delay in hundredths of a second. It loops.
    pub fn gif(&self, frames: impl Iterator<Item = (String, u16)>) -> Result<Vec<u8>, PictureError> {
        let mut frames = frames.map(|(svg, delay)| indexed(&self.paint(&svg)?, delay));
        let first = frames.next().ok_or_else(|| failed("it has no frame"))??;
        let mut encoder = gif::Encoder::new(Vec::new(), first.width, first.height, &[]).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        for frame in [Ok(first)].into_iter().chain(frames) {
            encoder.write_frame(&frame?).map_err(failed)?;
        }
        encoder.into_inner().map_err(failed)
    }
}

/// The palette is the commonest colours, so flat areas keep theirs exactly and do not flicker.
fn indexed(pixmap: &Pixmap, delay: u16) -> Result<gif::Frame<'static>, PictureError> {
    let (pixels, _) = pixmap.data().as_chunks::<4>();
    let runs: Vec<_> = pixels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    let mut counts = HashMap::<[u8; 4], usize>::new();
    for &(colour, length) in runs.iter() {
        *counts.entry(colour).or_default() += length;
    }
    let mut colours: Vec<_> = counts.into_iter().collect();
    colours.sort_unstable_by_key(|&(colour, count)| (std::cmp::Reverse(count), colour));
    let mut palette: Vec<[u8; 4]> = Vec::new();
    let mut places = HashMap::new();
    for (colour, _) in colours {
        let distance = |known: &[u8; 4]| (0..3).map(|part| u32::from(known[part].abs_diff(colour[part]))).sum::<u32>();
        // Near shades share an entry, which leaves room for the rare colour of a thin line.
        let nearest = palette.iter().map(distance).zip(0..=u8::MAX).min();
        let place = match nearest.filter(|&(distance, _)| distance <= 18 || palette.len() == 256) {
            Some((_, place)) => place,
            None => {
                palette.push(colour);
                (palette.len() - 1) as u8
            }
        };
        places.insert(colour, place);
    }
    let mut indices = Vec::with_capacity(pixels.len());
    for (colour, length) in runs.iter() {
        indices.resize(indices.len() + length, places[colour]);
    }
    let [width, height] = [pixmap.width(), pixmap.height()].map(|side| u16::try_from(side).map_err(failed));
    let palette: Vec<_> = palette.iter().flat_map(|colour| &colour[..3]).copied().collect();
    Ok(gif::Frame { delay, ..gif::Frame::from_palette_pixels(width?, height?, indices, palette, None) })
}

//! A board's texels, and the copy of them on the GPU, which is made when it is first drawn.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ggez::graphics::{GraphicsContext, Image, ImageFormat};

use super::texel::Texel;
use crate::grid::Grid;

#[derive(Debug)]
pub struct BoardTexture {
    pub texels: Grid<Texel>,
    image: Option<Image>,
    /// The rows that have changed since the last upload.
    stale_rows: Option<Range<i32>>,
    /// Counts changes, so that a frame with new texels differs from the last.
    version: u64,
}

impl BoardTexture {
    pub fn new(texels: Grid<Texel>) -> BoardTexture {
        BoardTexture {
            texels,
            image: None,
            stale_rows: None,
            version: 0,
        }
    }

    /// Records that a tile in `row` has changed, so that the next upload to the GPU sends that row
    /// again, and the next frame does not count as equal to the last.
    pub fn mark_stale(&mut self, row: i32) {
        let rows = self.stale_rows.get_or_insert(row..row + 1);
        rows.start = rows.start.min(row);
        rows.end = rows.end.max(row + 1);
        self.version += 1;
    }

    /// Returns the image on the GPU, after creating it or sending it the rows that have changed.
    fn upload(&mut self, gfx: &GraphicsContext) -> Image {
        let image = self
            .image
            .get_or_insert_with(|| create_image(gfx, &self.texels));
        if let Some(rows) = self.stale_rows.take() {
            write_rows(gfx, image, &self.texels, rows);
        }
        image.clone()
    }
}

/// Makes an image on the GPU with a pixel for each texel (the four bytes that describe one tile).
fn create_image(gfx: &GraphicsContext, texels: &Grid<Texel>) -> Image {
    let size = texels.size();
    let bytes = texels.values().as_flattened();
    Image::from_pixels(
        gfx,
        bytes,
        ImageFormat::Rgba8Unorm,
        size.x as u32,
        size.y as u32,
    )
}

/// Copies `rows` of `texels` into the same rows of `image` on the GPU.
fn write_rows(gfx: &GraphicsContext, image: &Image, texels: &Grid<Texel>, rows: Range<i32>) {
    let width = texels.size().x;
    let changed = &texels.values()[(rows.start * width) as usize..(rows.end * width) as usize];

    let mut target = image.wgpu().texture().as_image_copy();
    target.origin.y = rows.start as u32;
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(size_of::<Texel>() as u32 * width as u32),
        ..Default::default()
    };
    let extent = wgpu::Extent3d {
        width: width as u32,
        height: rows.len() as u32,
        depth_or_array_layers: 1,
    };
    let queue = &gfx.wgpu().queue;
    queue.write_texture(target, changed.as_flattened(), layout, extent);
}

/// A frame's reference to a texture. It shares the texels, since a board may be too large to copy
/// or compare every frame, and remembers only which version it saw.
#[derive(Clone, Debug)]
pub struct TextureSnapshot {
    texture: Rc<RefCell<BoardTexture>>,
    version: u64,
}

impl TextureSnapshot {
    /// Refers to `texture` and records its current version, without copying the texels.
    pub fn of(texture: &Rc<RefCell<BoardTexture>>) -> TextureSnapshot {
        TextureSnapshot {
            texture: Rc::clone(texture),
            version: texture.borrow().version,
        }
    }

    /// The texture on the GPU, with every change so far.
    pub fn upload(&self, gfx: &GraphicsContext) -> Image {
        self.texture.borrow_mut().upload(gfx)
    }
}

impl PartialEq for TextureSnapshot {
    /// Snapshots are equal if they are of the same texture, and it did not change between them.
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.texture, &other.texture) && self.version == other.version
    }
}

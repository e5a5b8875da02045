// One turned quad for each instance. The layouts are ggez's; `data` is its transform, put to other use:
//   data[0]     centre and half size, in pixels
//   data[1].zw  stroke and blur, in pixels, by which the quad grows
//   data[2].xy  the direction of its x axis

struct Frame { projection: mat4x4<f32>, colour: vec4<f32>, scale: vec2<f32> }
struct Instance { colour: vec4<f32>, source: vec4<f32>, data: mat4x4<f32> }

@group(0) @binding(0) var<uniform> frame: Frame;
@group(2) @binding(0) var<storage, read> instances: array<Instance>;

struct Pixel {
    @builtin(position) position: vec4<f32>,
    // Pixels from the centre, along the quad's own axes.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) half: vec2<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
    @location(3) @interpolate(flat) a: vec4<f32>,
    @location(4) @interpolate(flat) b: vec4<f32>,
    @location(5) @interpolate(flat) c: vec4<f32>,
}

@vertex
fn vs_main(@builtin(instance_index) index: u32, @location(0) corner: vec2<f32>) -> Pixel {
    let it = instances[index];
    let local = (corner * 2.0 - 1.0) * (it.data[0].zw + it.data[1].z + it.data[1].w + 1.0);
    let axis = it.data[2].xy;
    let at = it.data[0].xy + axis * local.x + vec2(-axis.y, axis.x) * local.y;
    return Pixel(frame.projection * vec4(at, 0.0, 1.0), local, it.data[0].zw, it.colour, it.data[1], it.data[2], it.data[3]);
}

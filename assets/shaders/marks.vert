#version 330
// Makes a quad for each mark. The columns are those of smartrockets/picture/marks.py.

uniform vec4 transform;  // scale and offset, from the drawing's units to pixels
uniform vec3 target;     // width and height in pixels; pixels in a point

in vec2 corner;
in vec4 ends;
in vec4 sizes;           // third corner, radius, grow
in vec4 color;
in vec4 style;           // kind, stroke, soft, taper

out vec2 place;          // from the mark's middle, along and across it; or in the glyph atlas
flat out vec4 shape;     // half size of the core, radius, whether it is text
flat out vec3 edge;      // stroke, soft, taper
flat out vec4 ink;

const float LINE = 0.0, TRIANGLE = 1.0, BOX = 2.0;
const float POINTED = 0.79;  // a taper

void main() {
    vec2 a = ends.xy * transform.xy + transform.zw;
    vec2 b = ends.zw * transform.xy + transform.zw;
    float radius = sizes.z * transform.x + sizes.w * target.z;
    vec2 pixel;
    ink = color;
    edge = vec3(style.y * target.z, style.zw);
    if (style.x == LINE) {
        float span = length(b - a);
        vec2 along = span > 1e-4 ? (b - a) / span : vec2(1.0, 0.0);
        shape = vec4(span / 2.0, 0.0, radius, 0.0);
        place = corner * (shape.xy + radius + 0.5) * step(0.0, radius);
        if (style.w > POINTED) {  // one triangle covers it, and software OpenGL pays for each
            float reach = radius + 0.5, apex = span + reach + 1.0;
            place = corner.x > 0.0 ? vec2(apex, 0.0) : place * vec2(1.0, 1.0 + reach / (apex + shape.x));
        }
        pixel = (a + b) / 2.0 + along * place.x + vec2(-along.y, along.x) * place.y;
    } else if (style.x == TRIANGLE) {
        shape = vec4(0.0, 0.0, 1.0, 0.0);
        place = vec2(0.0);
        pixel = corner.y > 0.0 ? sizes.xy * transform.xy + transform.zw : corner.x < 0.0 ? a : b;
    } else if (style.x == BOX) {
        a = floor(a + 0.5);
        b = floor(b + 0.5);
        vec2 reach = abs(b - a) / 2.0;
        radius = min(radius, min(reach.x, reach.y));
        shape = vec4(reach - radius, radius, 0.0);
        edge.x = edge.x > 0.0 ? max(floor(edge.x + 0.3), 1.0) : 0.0;
        place = corner * reach;
        pixel = (a + b) / 2.0 + place;
    } else {
        vec2 offset = (corner + 1.0) / 2.0 * ends.zw;  // text gives its size in pixels, not a second corner
        shape = vec4(0.0, 0.0, 1.0, 1.0);
        place = sizes.xy + offset;
        pixel = floor(a + 0.5) + offset * vec2(1.0, -1.0);
    }
    gl_Position = vec4(pixel / target.xy * 2.0 - 1.0, 0.0, 1.0);
}

#version 330
// A line and a box are both a core grown by a radius, so one distance gives both their smooth edges.

uniform sampler2D glyphs;

in vec2 place;
flat in vec4 shape;
flat in vec3 edge;
flat in vec4 ink;

out vec4 fragment;

void main() {
#ifdef TEXT
    if (shape.w > 0.0) {
        fragment = vec4(ink.rgb, 1.0) * ink.a * texelFetch(glyphs, ivec2(place), 0).r;
        return;
    }
#endif
    vec2 beyond = abs(place) - shape.xy;
    float radius = shape.z * (1.0 - edge.z * clamp(0.5 + place.x / (2.0 * shape.x + 1e-3), 0.0, 1.0));
    float depth = radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    depth = edge.x > 0.0 ? min(depth, edge.x - depth) : depth;
    float glow = clamp(depth / (radius * edge.y + 1e-3), 0.0, 1.0);
    float cover = edge.y > 0.0 ? glow * glow : clamp(depth + 0.5, 0.0, 1.0);
    fragment = vec4(ink.rgb, 1.0) * ink.a * cover;
}

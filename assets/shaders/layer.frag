#version 330

uniform sampler2D layer;
uniform sampler2D over;  // a second layer of the same size, to lay over the first
uniform vec2 fade;  // what to keep, and what to take off so that eight bits do reach zero

in vec2 uv;
out vec4 fragment;

void main() {
#ifdef PAIR
    ivec2 texel = ivec2(uv * vec2(textureSize(layer, 0)));
    vec4 upper = texelFetch(over, texel, 0);
    fragment = upper + texelFetch(layer, texel, 0) * (1.0 - upper.a);
#else
    float inside = float(uv == clamp(uv, 0.0, 1.0));
    fragment = max(texture(layer, uv) * fade.x - fade.y, 0.0) * inside;
#endif
}

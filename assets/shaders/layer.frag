#version 330

uniform sampler2D layer;
uniform vec2 fade;  // what to keep, and what to take off so that eight bits do reach zero

in vec2 uv;
out vec4 fragment;

void main() {
#ifdef FADE
    float inside = float(uv == clamp(uv, 0.0, 1.0));
    fragment = max(texture(layer, uv) * fade.x - fade.y, 0.0) * inside;
#else
    fragment = texture(layer, uv);
#endif
}

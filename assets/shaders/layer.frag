#version 330

uniform sampler2D layer;

in vec2 uv;
out vec4 fragment;

void main() {
#ifdef FADE
    fragment = vec4(1.0 / 255.0);
#else
    fragment = texture(layer, uv);
#endif
}

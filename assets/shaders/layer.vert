#version 330

uniform vec4 window;  // scale and offset of the part of the layer to show

in vec2 corner;
out vec2 uv;

void main() {
    uv = (corner + 1.0) / 2.0 * window.xy + window.zw;
    gl_Position = vec4(corner, 0.0, 1.0);
}

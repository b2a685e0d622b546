#version 330

uniform vec4 place;  // the layer's size and its bottom left corner, as shares of the viewport

in vec2 corner;
out vec2 uv;

void main() {
    uv = (corner + 1.0) / 2.0;
    gl_Position = vec4((uv * place.xy + place.zw) * 2.0 - 1.0, 0.0, 1.0);
}

#version 330 core

layout (points) in;
layout (triangle_strip, max_vertices = 4) out;

uniform WindowBlock {
    mat4 projection;
    mat4 view;
} window;

in vec2 size[];
out vec2 position;  // in cells

void main() {
    for (int corner = 0; corner < 4; corner++) {
        position = gl_in[0].gl_Position.xy + (vec2(corner & 1, corner >> 1) - 0.5) * size[0];
        gl_Position = window.projection * window.view * vec4(position, 0.0, 1.0);
        EmitVertex();
    }
    EndPrimitive();
}

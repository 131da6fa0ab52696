#version 330 core

layout (points) in;
layout (triangle_strip, max_vertices = 4) out;

uniform WindowBlock {
    mat4 projection;
    mat4 view;
} window;

uniform vec4 unslant;  // where a step across and a step down the board lead in the grid

in vec2 size[];
out vec2 on_board;
out vec2 position;  // in cells

void main() {
    for (int corner = 0; corner < 4; corner++) {
        on_board = gl_in[0].gl_Position.xy + (vec2(corner & 1, corner >> 1) - 0.5) * size[0];
        position = mat2(unslant) * on_board;
        gl_Position = window.projection * window.view * vec4(on_board, 0.0, 1.0);
        EmitVertex();
    }
    EndPrimitive();
}

#version 330 core

// One point for each shape; see game/draw/gl/shapes.py.
in vec4 in_ends;
in vec4 in_detail;
in vec4 in_colour;
in float in_kind;

out vec4 detail;
out vec4 tint;
out float kind;

void main() {
    gl_Position = in_ends;
    detail = in_detail;
    tint = in_colour;
    kind = in_kind;
}

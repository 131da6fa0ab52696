#version 330 core

// The attributes of an arcade.SpriteList.
in vec4 in_pos;
in vec2 in_size;

out vec2 size;

void main() {
    gl_Position = vec4(in_pos.xy, 0.0, 1.0);
    size = in_size;
}

#version 330 core

layout (points) in;
layout (triangle_strip, max_vertices = 4) out;

const float GLYPH = 1.0;
const float SEGMENT = 2.0;

uniform vec2 pixels;

in vec4 detail[];
in vec4 tint[];
in float kind[];

out vec2 local;      // pixels from the centre, or a place in the glyph atlas
flat out vec4 form;  // half the size, the corner radius, the stroke
flat out vec4 fill;
flat out float shape;

void main() {
    vec4 ends = gl_in[0].gl_Position;
    vec2 span = ends.zw - ends.xy;
    vec2 half_size = 0.5 * span;
    vec2 along = vec2(1.0, 0.0);
    if (kind[0] == SEGMENT) {  // a box with round ends, turned
        along = length(span) > 0.0 ? normalize(span) : along;
        half_size = vec2(0.5 * length(span), 0.0) + detail[0].x;
    }
    for (int index = 0; index < 4; index++) {
        vec2 corner = vec2(index & 1, index >> 1);
        vec2 offset = (2.0 * corner - 1.0) * (half_size + (kind[0] == GLYPH ? 0.0 : 1.0));
        vec2 point = 0.5 * (ends.xy + ends.zw) + offset.x * along + offset.y * vec2(-along.y, along.x);
        local = kind[0] == GLYPH ? mix(detail[0].xy, detail[0].zw, corner) : offset;
        form = vec4(half_size, detail[0].xy);
        fill = tint[0];
        shape = kind[0];
        gl_Position = vec4((2.0 * point / pixels - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
        EmitVertex();
    }
    EndPrimitive();
}

#version 330 core

const float GLYPH = 1.0;
const float TRIANGLE = 3.0;

uniform sampler2D glyphs;

in vec2 local;
flat in vec4 form;
flat in vec4 fill;
flat in float shape;

out vec4 colour;

void main() {
    float cover;
    if (shape == GLYPH) {
        cover = texelFetch(glyphs, ivec2(local), 0).r;
    } else if (shape == TRIANGLE) {  // form.zw is the way it points
        vec2 p = vec2(dot(local, form.zw), abs(dot(local, form.wz)));
        vec2 size = form.z == 0.0 ? form.yx : form.xy;
        float side = dot(p - vec2(size.x, 0.0), normalize(vec2(size.y, 2.0 * size.x)));
        cover = clamp(0.5 - max(side, -size.x - p.x), 0.0, 1.0);
    } else {
        vec2 past = abs(local) - form.xy + form.z;
        float outside = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - form.z;
        cover = clamp(0.5 - (form.w > 0.0 ? max(outside, -outside - form.w) : outside), 0.0, 1.0);
    }
    colour = vec4(fill.rgb, fill.a * cover);
}

#version 330 core

// Colours each cell. A replay only changes `now`, so playing and seeking upload nothing.
// game/draw/svg/cell_colours.py gives the same colours, and a test holds the two equal.

#define OVERLAY 0
#define NETWORK 0  // the texels are pixels of a graph's edges, and r is how much they cover
#define SEARCH 1
#define DIFFERENCE 2
#define HEAT 3
#define TRUTH 4
#define LINE 5

uniform vec4 spritelist_color;
uniform sampler2D terrain;  // r: wall, g: mud
uniform isampler2D steps;   // the step that expands a cell
uniform isampler2D others;  // the step that reaches it, or that expands it in a second search
uniform sampler2D values;
uniform int level;          // a texel is 2^level cells wide
uniform float cell_pixels;
uniform int now;
uniform float total;        // 0 for no shading by order
uniform float hidden;       // the share of a line that is not drawn yet
uniform bool numbered;      // cells show their numbers
uniform vec3 ground, grid_line, wall, mud, edge, low, high, mark;

in vec2 position;
out vec4 colour;

// Stripes tell an overlay apart without its hue.
float stripes() {
    return step(0.6, fract((gl_FragCoord.x + gl_FragCoord.y) / 8.0));
}

void main() {
    ivec2 texel = min(ivec2(max(position, 0.0)) >> level, textureSize(terrain, 0) - 1);
#if OVERLAY == LINE
    float along = texelFetch(values, texel, 0).r;
    colour = vec4(mark, along > hidden ? 1.0 : 0.0) * spritelist_color;
#else
    vec2 land = texelFetch(terrain, texel, 0).rg;
    vec2 within = fract(position);
    vec3 paint = NETWORK == 1 ? edge : mix(ground, mud, land.g);
    // Zoomed out, a texel is part wall; what the search did there matters more.
    float solid = land.r;
    float covered = level > 0 ? 0.3 * solid : solid;

#if OVERLAY == SEARCH
    int expanded = texelFetch(steps, texel, 0).r;
    if (expanded <= now) {
        vec3 blue = mix(low, high, total > 0.0 ? float(expanded) / total : 0.55);
        paint = mix(mix(blue, mud, 0.68 * land.g), ground, numbered ? 0.4 : 0.0);
        solid = covered;
    } else if (texelFetch(others, texel, 0).r <= now) {
        float from_centre = max(abs(within.x - 0.5), abs(within.y - 0.5));
        // A dot; a ring once numbers are drawn; the whole cell when it is tiny.
        float shape = cell_pixels < 6.0 ? 1.0 : clamp((0.22 - from_centre) * cell_pixels + 0.5, 0.0, 1.0);
        paint = mix(paint, mark, numbered ? float(from_centre > 0.42 && from_centre < 0.47) : shape);
        solid = covered;
    }
#elif OVERLAY == DIFFERENCE
    bool one = texelFetch(steps, texel, 0).r <= now;
    bool two = texelFetch(others, texel, 0).r <= now;
    if (one || two) {
        paint = mix(one && two ? mark : one ? low : mix(high, ground, 0.45 * stripes()), mud, 0.25 * land.g);
        solid = covered;
    }
#elif OVERLAY == HEAT || OVERLAY == TRUTH
    float value = texelFetch(values, texel, 0).r;
    if (value >= 0.0) {
        paint = value > 1.5 ? mix(mark, ground, 0.55 * stripes()) : mix(low, high, value);
        paint = OVERLAY == HEAT ? mix(paint, mud, 0.85 * land.g) : paint;
    }
#endif

#if NETWORK
    colour = vec4(mix(ground, paint, land.r), 1.0) * spritelist_color;
#else
    vec2 from_line = min(within, vec2(textureSize(terrain, 0) << level) - position);
    float on_edge = clamp(1.5 - min(from_line.x, from_line.y) * cell_pixels, 0.0, 1.0);
    paint = mix(paint, grid_line, 0.55 * on_edge * smoothstep(6.0, 16.0, cell_pixels));
    colour = vec4(mix(paint, wall, solid), 1.0) * spritelist_color;
#endif
#endif
}

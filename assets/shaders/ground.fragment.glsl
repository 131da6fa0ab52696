#version 330 core

// Colours each cell. A replay only changes `now`, so playing and seeking upload nothing.
// game/draw/svg/cell_colours.py gives the same colours, and a test holds the two equal.

#define OVERLAY 0
#define NETWORK 0  // the texels are pixels of a graph's edges, and r is how much they cover
#define HEXES 0  // these three are as in game/draw/tiling.py
#define IN_COLUMNS 0
#define SHIFTS_EVEN 0
#define SEARCH 1
#define DIFFERENCE 2
#define HEAT 3
#define TRUTH 4
#define LINE 5
#define TINT 6

uniform vec4 spritelist_color;
uniform sampler2D terrain;  // r: wall, g: mud
uniform isampler2D steps;   // the step that expands a cell
uniform isampler2D others;  // the step that reaches it, or that expands it in a second search
uniform sampler2D values;
uniform int level;          // a texel is 2^level cells wide
uniform vec2 last;          // the bottom-right cell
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

// The cell that a pixel is in, and how far that is towards the cell's sides, which are at 0.5.
#if HEXES
const float ROW_PITCH = 0.8660254;

vec2 turned(vec2 point) {
    return IN_COLUMNS == 1 ? point.yx : point;
}

// The nearest hex of a row: its column and row, and the way from its middle.
vec4 nearest_in(float row, vec2 place) {
    row = clamp(row, 0.0, turned(last).y);
    float along = place.x - fract(0.5 * (row + float(SHIFTS_EVEN)));
    float column = clamp(floor(along), 0.0, turned(last).x);
    return vec4(column, row, along - column - 0.5, place.y - row * ROW_PITCH);
}

ivec2 locate(out float from_centre) {
    vec2 place = turned(position) - vec2(0.0, 0.5);
    float row = floor(place.y / ROW_PITCH);
    vec4 above = nearest_in(row, place), below = nearest_in(row + 1.0, place);
    vec4 hex = dot(below.zw, below.zw) < dot(above.zw, above.zw) ? below : above;
    from_centre = max(abs(hex.z), dot(abs(hex.zw), vec2(0.5, ROW_PITCH)));
    return ivec2(turned(hex.xy));
}
#else
ivec2 locate(out float from_centre) {
    vec2 way = abs(fract(position) - 0.5);
    from_centre = max(way.x, way.y);
    return ivec2(clamp(position, vec2(0.0), last));
}
#endif

void main() {
    float from_centre;
    ivec2 texel = locate(from_centre) >> level;
    // Hexes leave notches in the grid's outline.
    float inside = HEXES == 1 ? clamp(1.0 - (from_centre - 0.5) * cell_pixels, 0.0, 1.0) : 1.0;
#if OVERLAY == LINE || OVERLAY == TINT
    float value = texelFetch(values, texel, 0).r;
    colour = vec4(mark, inside * (OVERLAY == TINT ? value : float(value > hidden))) * spritelist_color;
#else
    vec2 land = texelFetch(terrain, texel, 0).rg;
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
        // A dot; a ring once numbers are drawn; the whole cell when it is tiny.
        float shape = cell_pixels < 6.0 ? 1.0 : clamp((0.22 - from_centre) * cell_pixels + 0.5, 0.0, 1.0);
        float ring = (0.025 - abs(from_centre - 0.445)) * cell_pixels;  // slanting sides need smoothing
        ring = HEXES == 1 ? clamp(ring + 0.5, 0.0, 1.0) : float(ring > 0.0);
        paint = mix(paint, mark, numbered ? ring : shape);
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
#elif HEXES
    // Both hexes fade to one colour at their side, which draws the line and smooths it too.
    float on_side = clamp(1.2 - (0.5 - from_centre) * cell_pixels, 0.0, 1.0);
    on_side *= smoothstep(4.0, 20.0, cell_pixels);
    paint = mix(mix(paint, wall, solid), mix(ground, grid_line, 0.7), on_side);
    colour = vec4(paint, inside) * spritelist_color;
#else
    vec2 from_line = min(fract(position), vec2(textureSize(terrain, 0) << level) - position);
    float on_edge = clamp(1.5 - min(from_line.x, from_line.y) * cell_pixels, 0.0, 1.0);
    paint = mix(paint, grid_line, 0.55 * on_edge * smoothstep(6.0, 16.0, cell_pixels));
    colour = vec4(mix(paint, wall, solid), 1.0) * spritelist_color;
#endif
#endif
}

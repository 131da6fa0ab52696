#version 330 core

// The first half of each fragment shader of the ground: its inputs, and where its cells lie.
// game/draw/gl/ground.py sets the first nine defines, and compiles a program for each set.
// A replay only changes `now`, so playing and seeking upload nothing.

#define OVERLAY 0
#define NETWORK 0  // the texels are pixels of a graph's edges, and r is how much they cover
#define HEXES 0  // these four are as in game/draw/tiling.py
#define IN_COLUMNS 0
#define SHIFTS_EVEN 0
#define STAGGERED 0
#define SLANTED 0  // the grid's axes are not the board's
#define ART 0  // the map's own picture lies under the cells
#define DISTANT 0  // a landscape's cells are too small to have a shape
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
uniform vec3 wall, mud, low, high, mark;
uniform vec3 shadow, chalk;  // one or the other shows on any colour

in vec2 on_board;
in vec2 position;
out vec4 colour;

// Stripes tell an overlay apart without its hue.
float stripes() {
    return step(0.6, fract((gl_FragCoord.x + gl_FragCoord.y) / 8.0));
}

// The two sides of its cell that a pixel is nearest to.
struct Sides {
    vec2 towards;  // how far it is from the middle towards each; they are at 0.5
    vec2 first, second;  // the ways to the cells beyond them
    vec2 way;  // from the middle to the pixel
};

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

float distance_of(vec2 way) {
    return STAGGERED == 1 ? dot(abs(way), vec2(1.0, 0.5 / ROW_PITCH)) : dot(way, way);
}

ivec2 locate(vec2 point, out Sides sides) {
    vec2 place = turned(point) - vec2(0.0, 0.5);
    float row = floor(place.y / ROW_PITCH);
    vec4 above = nearest_in(row, place), below = nearest_in(row + 1.0, place);
    vec4 hex = distance_of(below.zw) < distance_of(above.zw) ? below : above;
    vec2 quarter = 2.0 * step(0.0, hex.zw) - 1.0, slope = vec2(0.5, ROW_PITCH);
#if STAGGERED
    vec2 way = abs(hex.zw) * vec2(1.0, 0.5 / ROW_PITCH);
    vec2 other = quarter * slope * vec2(1.0, -1.0) * (way.x > way.y ? 1.0 : -1.0);
    sides = Sides(vec2(way.x + way.y, abs(way.x - way.y)), turned(quarter * slope), turned(other), turned(hex.zw));
#else
    vec2 towards = vec2(dot(abs(hex.zw), slope), abs(hex.z));
    sides = Sides(towards, turned(quarter * slope), turned(vec2(quarter.x, 0.0)), turned(hex.zw));
#endif
    return ivec2(turned(hex.xy));
}
#else
ivec2 locate(vec2 point, out Sides sides) {
    vec2 cell = clamp(floor(point), vec2(0.0), last), way = point - cell - 0.5;
    vec2 quarter = 2.0 * step(0.0, way) - 1.0;
    sides = Sides(abs(way), vec2(quarter.x, 0.0), vec2(0.0, quarter.y), way);
    return ivec2(cell);
}
#endif

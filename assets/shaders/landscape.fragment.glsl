// The landscape look, after cells.glsl. The ground lies in dusk until a search lights it.

uniform sampler2D grain;   // lighter or darker, in r: grass, g: mud, b: water, a: stone
uniform sampler2D region;  // a coarser level of the terrain
uniform float grain_cells;
uniform vec2 region_cells;
uniform vec4 unslant;
uniform vec3 grass, marsh, rock, dusk;

const vec2 SUN = vec2(-0.6, -0.8);  // the way to it
const float WALL_HEIGHT = 0.36;  // in cells
// From far off, a wall is a light line in the dusk and a dark one in the light.
const float LIT_STONE = DISTANT == 1 && OVERLAY == SEARCH ? 0.3 : 0.9;
const vec2 MARSH = vec2(0.62, 0.66);  // the shades over which mud sinks under water: between costs 5 and 6

// The four texels round a pixel, of which the first is its own, and how much each counts there.
ivec2 texels[4];
vec4 weights;

#define TEXEL(table, n) texelFetch(table, texels[n], 0)
#define FETCH(table, part) TEXEL(table, 0).part, TEXEL(table, 1).part, TEXEL(table, 2).part, TEXEL(table, 3).part

// How a wall is shaped at a pixel, or shades the ground there. Each is from 0 to 1.
struct Relief {
    float face;  // its upright side, which we look at from the south
    float rim;  // the bright edge of its top
    float line;  // its outline
    float shade;
};

#if DISTANT
// The others lie towards the sun, to the south and to the east.
void surround(ivec2 cell, Sides sides) {
    ivec2 here = cell >> level, end = ivec2(last) >> level;
    texels = ivec2[](here, max(here - 1, 0), min(here + ivec2(0, 1), end), min(here + ivec2(1, 0), end));
    weights = vec4(1.0, 0.0, 0.0, 0.0);
}

Relief relief_of(vec4 solid, Sides sides) {
    vec4 drop = max(solid.x - solid, 0.0);
    return Relief(0.6 * drop.z * (1.0 - drop.y), max(drop.y, drop.w), 0.0, solid.y);
}
#else
#if HEXES
ivec2 beyond(ivec2 cell, vec2 middle, vec2 way) {
    float row = turned(vec2(cell)).y + sign(turned(way).y);
    return ivec2(turned(nearest_in(row, turned(middle + way)).xy));
}

// A pixel lies in a triangle of three hexes' middles.
void surround(ivec2 cell, inout Sides sides) {
#if !STAGGERED
    if (sides.towards.x > 2.0 * sides.towards.y) {
        sides.second = sides.first - sides.second;
        sides.towards.y = dot(sides.way, sides.second);
    }
#endif
    vec2 middle = position - sides.way;
    texels = ivec2[](cell, beyond(cell, middle, sides.first), beyond(cell, middle, sides.second), cell);
    vec2 share = STAGGERED == 1 ? sides.towards * sides.towards : (4.0 * sides.towards - 2.0 * sides.towards.yx) / 3.0;
    weights = vec4(1.0 - share.x - share.y, share, 0.0);
}
#else
void surround(ivec2 cell, Sides sides) {
    ivec2 other = clamp(cell + ivec2(sides.first + sides.second), ivec2(0), ivec2(last));
    texels = ivec2[](cell, ivec2(other.x, cell.y), ivec2(cell.x, other.y), other);
    vec2 far = sides.towards, near = 1.0 - far;
    weights = vec4(near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y);
}
#endif

Relief relief_of(vec4 solid, Sides sides) {
    mat2 ways = mat2(sides.first, sides.second);
    vec2 south = normalize(mat2(unslant) * vec2(0.0, 1.0)) * ways, sunward = SUN * ways;
    vec2 depth = (0.5 - sides.towards) * cell_pixels;  // in pixels, behind each side
    vec2 differs = abs(solid.yz - solid.x);
    vec2 below_top = WALL_HEIGHT * cell_pixels * max(south, 0.0) - depth;
    vec2 face = differs * clamp(below_top + 0.5, 0.0, 1.0);
    vec2 rim = differs * clamp(below_top + 1.0 + 0.07 * cell_pixels, 0.0, 1.0);
    vec2 line = differs * clamp(0.5 + min(cell_pixels / 24.0, 1.2) - depth, 0.0, 1.0);
    // A shadow is long on the side away from the sun, and short on the others.
    vec2 reach = 0.14 + 0.36 * smoothstep(0.0, 0.5, sunward);
    vec2 fall = smoothstep(0.5 - reach, 0.5 - 0.35 * reach, sides.towards);
    float shade = max(max(solid.y * fall.x, solid.z * fall.y), solid.w * fall.x * fall.y);
    return Relief(max(face.x, face.y), max(rim.x, rim.y), max(line.x, line.y), shade);
}
#endif

// Mud begins in patches, darkens with its cost, and then sinks under ever deeper water.
vec3 earth_of(float cost, vec4 rough) {
    float is_mud = smoothstep(0.08, 0.15, cost * (1.8 * rough.g - 0.8));
    float is_water = smoothstep(MARSH.x, MARSH.y, cost + 0.1 * (rough.b - 1.0));
    vec3 earth = mud * (rough.g * (1.32 - 0.55 * cost)), water = marsh * (rough.b * (1.9 - 1.2 * cost));
    return mix(mix(grass * rough.r, earth, is_mud), water, is_water);
}

// Grass takes the light's own colour, as in the legend. Other ground mostly grows as much brighter.
vec3 in_light(vec3 earth, vec3 light) {
    float gain = light.g / grass.g, greenness = clamp(5.0 * (earth.g - max(earth.r, earth.b)), 0.0, 1.0);
    return earth * gain + mix(0.08 * light, light - grass * gain, greenness);
}

// Dusk is blue, which would take all the colour from mud.
vec3 in_dusk(vec3 earth) {
    return earth * mix(dusk, dusk.ggr * vec3(1.0, 0.84, 1.12), clamp(12.0 * (earth.r - earth.g), 0.0, 1.0));
}

// The ground as the overlay lights it. `spill` is how much light falls on a wall here.
#if OVERLAY == SEARCH
vec3 lighted(vec3 earth, Sides sides, vec4 shares, out float spill) {
    ivec4 expanded = ivec4(FETCH(steps, r));
    vec4 done = vec4(lessThanEqual(expanded, ivec4(now)));
    vec3 lit = in_light(earth, mix(low, high, total > 0.0 ? min(float(expanded.x) / total, 1.0) : 0.55));
    lit = numbered ? mix(lit, chalk, 0.4) : lit;
    vec4 waiting = vec4(lessThanEqual(ivec4(FETCH(others, r)), ivec4(now))) * (1.0 - done);
    vec3 spark = mix(chalk, mark, 0.2);
#if DISTANT
    spill = min(dot(done, vec4(1.0)) + waiting.x, 1.0);
    float glow = min(dot(waiting, vec4(1.0)), 1.0);
    return mix(mix(in_dusk(earth), lit, done.x), mix(mark, spark, 0.6 * waiting.x), glow);
#else
    spill = min(2.0 * dot(done + waiting, weights), 1.0);
    if (numbered) {
        float ring = clamp((max(sides.towards.x, sides.towards.y) - 0.42) * cell_pixels + 0.5, 0.0, 1.0);
        return mix(mix(in_dusk(earth), lit, done.x + waiting.x), mark, waiting.x * max(ring, 0.2));
    }
    float glow = dot(waiting, weights);
    earth = mix(in_dusk(earth), lit, smoothstep(0.1, 0.9, dot(done + 0.5 * waiting, shares)));
    earth = mix(earth, mark, glow * (0.2 + 0.7 * glow));
    return mix(earth, spark, waiting.x * clamp((0.2 - length(sides.way)) * cell_pixels + 0.5, 0.0, 1.0));
#endif
}
#elif OVERLAY == DIFFERENCE
vec3 lighted(vec3 earth, Sides sides, vec4 shares, out float spill) {
    bool one = TEXEL(steps, 0).r <= now, two = TEXEL(others, 0).r <= now;
    spill = float(one || two);
    return mix(in_dusk(earth), one && two ? mark : one ? low : high * (1.0 - 0.35 * stripes()), 0.9 * spill);
}
#elif OVERLAY == HEAT || OVERLAY == TRUTH
vec3 lighted(vec3 earth, Sides sides, vec4 shares, out float spill) {
    float value = TEXEL(values, 0).r;
    vec3 light = value > 1.5 ? mark * (1.0 - 0.55 * stripes()) : mix(low, high, value);
    spill = 0.5;
    return value < 0.0 ? in_dusk(earth) : OVERLAY == HEAT ? in_light(earth, light) : light + 0.2 * (earth - grass);
}
#else
vec3 lighted(vec3 earth, Sides sides, vec4 shares, out float spill) {
    spill = 1.0;
    return 0.9 * earth;
}
#endif

vec3 walled(vec3 paint, vec4 solid, vec2 cell, Sides sides, float rough, float spill) {
    Relief relief = relief_of(solid, sides);
    // Zoomed out, a maze is part wall all over. What a search did there matters more.
    bool is_maze = DISTANT == 1 && level > 0 && solid.x < 0.9 && min(min(solid.y, solid.z), solid.w) > 0.5;
    float mass = is_maze ? 0.6 : smoothstep(0.8, 0.99, textureLod(region, cell / region_cells, 0.0).r);
    vec3 stone = mix(mix(wall, rock, mass) * rough, 1.25 * wall, 0.6 * relief.rim);
    stone = mix(stone, wall * (0.45 * rough), relief.face) * mix(0.45 + 0.45 * dusk, vec3(LIT_STONE), spill);
    paint *= 1.0 - (numbered || is_maze ? 0.15 : 0.45) * relief.shade;
    paint = mix(paint, stone, is_maze ? solid.x * (1.0 - 0.8 * spill) : solid.x);
    return mix(paint, shadow, 0.75 * relief.line);
}

void main() {
    Sides sides;
    ivec2 cell = locate(position, sides);
    surround(cell, sides);
    float from_side = (0.5 - max(sides.towards.x, sides.towards.y)) * cell_pixels;
    vec2 land[4] = vec2[](FETCH(terrain, rg));
    vec4 solid = vec4(land[0].r, land[1].r, land[2].r, land[3].r);
    vec4 costs = vec4(land[0].g, land[1].g, land[2].g, land[3].g);
    vec4 rough = 2.0 * textureLod(grain, on_board / grain_cells, 0.0);
    rough = numbered ? 0.5 + 0.5 * rough : rough;

    // Walls have no say in the ground beside them. A cell's own cost counts most, so it can be read.
    vec4 shares = weights * max(1.0 - solid, 0.001);
    shares /= dot(shares, vec4(1.0));
    vec4 sharp = shares * shares;
    float cost = numbered || DISTANT == 1 ? costs.x / max(1.0 - solid.x, 0.5) : dot(costs, sharp) / dot(sharp, vec4(1.0));

    float spill;
    vec3 paint = lighted(earth_of(cost, rough), sides, shares, spill);
    paint *= 1.0 - clamp(1.0 - from_side, 0.0, 1.0) * clamp(cell_pixels / 150.0 - 0.04, 0.0, 0.25);
    paint = walled(paint, solid, vec2(cell) + 0.5 + sides.way, sides, rough.a, spill);
    colour = vec4(paint, HEXES + SLANTED > 0 ? clamp(1.0 + from_side, 0.0, 1.0) : 1.0) * spritelist_color;
}

// The landscape look, after cells.glsl. The ground lies in dusk until a search lights it.

uniform sampler2D grain;   // lighter or darker, in r: grass, g: mud, b: water, a: stone
uniform sampler2D region;  // a coarser level of the terrain
uniform float grain_cells;
uniform vec2 region_cells;
uniform vec4 unslant;
uniform vec3 grass, marsh, rock, dusk;

const vec2 SUN = vec2(-0.6, -0.8);  // the way to it
const float WALL_HEIGHT = 0.36;  // in cells
const vec2 MARSH = vec2(0.56, 0.72);  // as in game/draw/terrain.py

// The four texels round a pixel, of which the first is its own, and how much each counts there.
ivec2 texels[4];
vec4 weights;

#define FETCH(table, part) \
    (texelFetch(table, texels[0], 0).part), (texelFetch(table, texels[1], 0).part), \
    (texelFetch(table, texels[2], 0).part), (texelFetch(table, texels[3], 0).part)

// How a wall is shaped at a pixel, or shades the ground there. Each is from 0 to 1.
struct Relief {
    float face;  // its upright side, which we look at from the south
    float rim;  // the bright edge of its top
    float line;  // its outline
    float shade;
};

#if DISTANT
// The others are a pixel or two away: towards the sun, to the south and to the east.
void surround(ivec2 cell, Sides sides) {
    int reach = cell_pixels * float(1 << level) < 1.6 ? 1 : 1;
    ivec2 here = cell >> level, end = ivec2(last) >> level;
    texels = ivec2[](here, max(here - reach, 0), min(here + ivec2(0, reach), end), min(here + ivec2(reach, 0), end));
    weights = vec4(1.0, 0.0, 0.0, 0.0);
}

Relief relief_of(vec4 solid, Sides sides) {
    vec4 drop = max(solid.x - solid, 0.0);
    return Relief(0.6 * drop.z * (1.0 - drop.y), max(drop.y, drop.w), 0.0, solid.y);
}
#else
#if HEXES
// A pixel lies in a triangle of three hexes' middles.
void surround(ivec2 cell, inout Sides sides) {
#if !STAGGERED
    if (sides.towards.x > 2.0 * sides.towards.y) {
        sides.second = sides.first - sides.second;
        sides.towards.y = dot(sides.way, sides.second);
    }
#endif
    Sides unused;
    vec2 middle = position - sides.way;
    texels = ivec2[](cell, locate(middle + sides.first, unused), locate(middle + sides.second, unused), cell);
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
    vec2 below_top = WALL_HEIGHT * cell_pixels * south - depth;
    vec2 face = differs * clamp(below_top + 0.5, 0.0, 1.0) * step(0.01, south);
    vec2 rim = differs * clamp(0.09 * cell_pixels + 1.0 + min(below_top, -depth + max(south, 0.0) * WALL_HEIGHT * cell_pixels), 0.0, 1.0);
    vec2 line = differs * clamp(0.5 + min(cell_pixels / 24.0, 1.2) - depth, 0.0, 1.0);
    // A shadow is long on the side away from the sun, and short on the others.
    vec2 reach = 0.14 + 0.36 * smoothstep(0.0, 0.5, sunward);
    vec2 fall = smoothstep(0.5 - reach, 0.5 - 0.35 * reach, sides.towards);
    float shade = max(max(solid.y * fall.x, solid.z * fall.y), solid.w * fall.x * fall.y);
    return Relief(max(face.x, face.y), max(rim.x, rim.y), max(line.x, line.y), shade);
}
#endif

// Mud begins in patches, darkens with its cost, and then sinks under ever deeper water.
vec3 ground_of(float cost, vec4 rough) {
    float is_mud = smoothstep(0.08, 0.17, cost + 0.22 * (rough.g - 1.0) * smoothstep(0.0, 0.06, cost));
    float is_water = smoothstep(MARSH.x, MARSH.y, cost + 0.1 * (rough.b - 1.0));
    vec3 earth = mud * rough.g * (1.42 - 1.05 * cost);
    vec3 water = marsh * rough.b * (1.75 - 1.05 * cost);
    return mix(mix(grass * rough.r, earth, is_mud), water, is_water);
}

void main() {
    Sides sides;
    surround(locate(position, sides), sides);
    float from_centre = max(sides.towards.x, sides.towards.y);
    float inside = HEXES + SLANTED > 0 ? clamp(1.0 - (from_centre - 0.5) * cell_pixels, 0.0, 1.0) : 1.0;
    vec2 land[4] = vec2[](FETCH(terrain, rg));
    vec4 solid = vec4(land[0].r, land[1].r, land[2].r, land[3].r);
    vec4 costs = vec4(land[0].g, land[1].g, land[2].g, land[3].g);
    vec4 rough = 2.0 * textureLod(grain, on_board / grain_cells, 0.0);
    rough = mix(rough, vec4(1.0), numbered ? 0.5 : 0.0);
    Relief relief = relief_of(solid, sides);

    // Walls have no say in the ground beside them. A cell's own cost counts most, so it can be read.
    vec4 open = weights * max(1.0 - solid, 0.001);
    open /= dot(open, vec4(1.0));
    vec4 sharp = open * open;
    vec3 earth = ground_of(dot(costs, sharp) / dot(sharp, vec4(1.0)) / max(1.0 - solid.x, 0.5), rough);
    float on_side = clamp(1.0 - (0.5 - from_centre) * cell_pixels, 0.0, 1.0) * smoothstep(8.0, 30.0, cell_pixels);
    earth *= 1.0 - (numbered ? 0.45 : 0.2) * on_side;

    float mass = smoothstep(0.8, 0.99, textureLod(region, position / region_cells, 0.0).r);
    vec3 stone = mix(mix(wall, rock, mass) * rough.a * (1.0 - 0.12 * on_side), 1.25 * wall, 0.6 * relief.rim);
    stone = mix(stone, 0.52 * wall * rough.a, relief.face);

    float covered = solid.x;
#if OVERLAY == SEARCH
    ivec4 expanded = ivec4(FETCH(steps, r));
    vec4 done = vec4(lessThanEqual(expanded, ivec4(now)));
    vec4 waiting = vec4(lessThanEqual(ivec4(FETCH(others, r)), ivec4(now))) * (1.0 - done);
    vec3 light = mix(low, high, total > 0.0 ? min(float(expanded.x) / total, 1.0) : 0.55);
    vec3 lit = mix(1.12 * earth, light, numbered ? 0.6 : 0.3);
    float beside = dot(done + waiting, weights);  // light that falls on a wall
#if DISTANT
    float glow = max(waiting.x, (1.0 - done.x) * min(dot(waiting, vec4(1.0)), 1.0));
    earth = mix(mix(earth * dusk, lit, done.x), mix(mark, chalk, 0.45 * waiting.x), glow);
    covered *= level > 0 && done.x + waiting.x > 0.0 ? 0.6 : 1.0;
    beside = 0.5 * min(dot(done, vec4(1.0)), 1.0);
#else
    float glow = dot(waiting, weights), away = length(sides.way);
    earth = mix(earth * dusk, lit, numbered ? done.x + waiting.x : smoothstep(0.15, 0.85, dot(done + 0.6 * waiting, open)));
    if (numbered) {
        float ring = clamp((0.04 - abs(from_centre - 0.44)) * cell_pixels + 0.5, 0.0, 1.0);
        earth = mix(earth, mark, waiting.x * max(ring, 0.25));
    } else {
        earth = mix(earth, mark, 0.8 * glow * glow + 0.15 * glow);
        earth = mix(earth, mix(chalk, high, 0.5), waiting.x * clamp((0.2 - away) * cell_pixels + 0.5, 0.0, 1.0));
    }
#endif
    stone *= mix(dusk + 0.12, mix(vec3(1.0), high, 0.5), min(1.2 * beside, 0.8));
#elif OVERLAY == DIFFERENCE
    bool one = texelFetch(steps, texels[0], 0).r <= now, two = texelFetch(others, texels[0], 0).r <= now;
    vec3 film = one && two ? mark : one ? low : high * (1.0 - 0.35 * stripes());
    earth = one || two ? mix(earth, film, 0.85) : earth * dusk;
    stone *= dusk + 0.12;
#elif OVERLAY == HEAT || OVERLAY == TRUTH
    float value = texelFetch(values, texels[0], 0).r;
    vec3 film = value > 1.5 ? mark * (1.0 - 0.55 * stripes()) : mix(low, high, value);
    earth = value < 0.0 ? earth * dusk : OVERLAY == TRUTH ? mix(earth, film, 0.85) : mix(earth * film * 1.15, film, 0.2);
#endif

    vec3 paint = mix(earth * (1.0 - 0.42 * relief.shade), stone, covered);
    colour = vec4(mix(paint, shadow, 0.7 * relief.line), inside) * spritelist_color;
}

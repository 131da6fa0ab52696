// The diagram look, after cells.glsl.
// game/draw/svg/cell_colours.py gives the same colours, and a test holds the two equal.

uniform vec3 ground, grid_line, edge, expanded_mud, ink;

#if ART
// game/draw/svg/art.py draws the same.
uniform sampler2D art;
uniform sampler2D repainted;
uniform vec2 art_corner, art_scale, art_size;  // on the board; texels a unit of it; in texels
uniform float veil;

// Texels are blended only within a pixel of their edges, so they neither blur nor shimmer.
vec4 art_here() {
    vec2 texel = (on_board - art_corner) * art_scale, seam = floor(texel + 0.5);
    vec2 pixels = max(cell_pixels / art_scale, 1.0);  // in a texel
    vec2 within = clamp(min(texel, art_size - texel) * pixels + 0.5, 0.0, 1.0);
    texel = seam + clamp((texel - seam) * pixels, -0.5, 0.5);
    return within.x * within.y * textureLod(art, texel / vec2(textureSize(art, 0)), 0.0);
}

// In pixels, from a wall's side that has a free cell beyond it.
float depth_behind(float towards, vec2 way) {
    Sides unused;
    float is_wall = texelFetch(terrain, locate(position + way, unused), 0).r;
    return (0.5 - towards) * cell_pixels + 99.0 * is_wall;
}

// `film` is the colour that the cell takes, and how opaque that is.
vec4 over_art(vec4 film, vec2 land, float solid, ivec2 texel, Sides sides, float inside) {
    vec4 picture = art_here() * (1.0 - veil);
    vec3 paint = picture.rgb + ground * (1.0 - picture.a);
    // The art is no longer true of a cell that has been repainted.
    paint = mix(paint, mix(chalk, shadow, land.r), 0.7 * texelFetch(repainted, texel, 0).r);
    paint = mix(paint, film.rgb, film.a);

    // Mud has dots, which are light and dark by turns.
    vec2 spot = mod(gl_FragCoord.xy, 8.0), in_quarter = mod(spot, 4.0);
    bool is_dot = max(in_quarter.x, in_quarter.y) < 2.0 && abs(spot.x - spot.y) < 2.0;
    is_dot = is_dot && !(numbered && film.a > 0.5);
    paint = mix(paint, spot.x < 4.0 ? chalk : shadow, 0.55 * sqrt(land.g) * float(is_dot));
    float from_side = (0.5 - max(sides.towards.x, sides.towards.y)) * cell_pixels;
    float on_side = clamp(1.0 - from_side, 0.0, 1.0);
    paint = mix(paint, shadow, 0.3 * on_side * smoothstep(10.0, 40.0, cell_pixels));
    // Light lines tell the cells of an overlay from art of the same colour, such as water.
    paint = mix(paint, chalk, 0.45 * on_side * smoothstep(4.0, 10.0, cell_pixels) * step(0.5, film.a));

    float hatch = step(0.8, fract((gl_FragCoord.x - gl_FragCoord.y + 0.5) / 7.0));
    paint = mix(paint, mix(shadow, chalk, hatch), 0.4 * solid);
    if (cell_pixels >= 6.0 && land.r > 0.0) {
        float depth = min(depth_behind(sides.towards.x, sides.first), depth_behind(sides.towards.y, sides.second));
        float line = clamp(cell_pixels / 16.0, 0.7, 1.5);
        paint = mix(paint, chalk, 0.9 * clamp(2.0 * line + 0.5 - depth, 0.0, 1.0));
        paint = mix(paint, shadow, clamp(line + 0.5 - depth, 0.0, 1.0));
    }
    // Tall things stand out beyond the cells.
    vec4 whole = mix(picture, vec4(paint, 1.0), inside);
    return vec4(whole.rgb / max(whole.a, 0.001), whole.a);
}
#endif

void main() {
    Sides sides;
    ivec2 texel = locate(position, sides) >> level;
    float from_centre = max(sides.towards.x, sides.towards.y);
    // Only upright squares fill the sprite.
    float inside = HEXES + SLANTED + ART > 0 ? clamp(1.0 - (from_centre - 0.5) * cell_pixels, 0.0, 1.0) : 1.0;
#if OVERLAY == LINE || OVERLAY == TINT
    float value = texelFetch(values, texel, 0).r;
    colour = vec4(mark, inside * (OVERLAY == TINT ? value : float(value > hidden))) * spritelist_color;
#else
    vec2 land = texelFetch(terrain, texel, 0).rg;
    vec3 paint = NETWORK == 1 ? edge : mix(ground, mud, land.g);
    // Zoomed out, a texel is part wall; what the search did there matters more.
    float solid = land.r;
    float covered = level > 0 ? 0.7 * solid : solid;
    float opacity = 0.0;  // over art, of the paint that an overlay gives

#if OVERLAY == SEARCH
    int expanded = texelFetch(steps, texel, 0).r;
    if (expanded <= now) {
        vec3 blue = mix(low, high, total > 0.0 ? float(expanded) / total : 0.55);
        paint = mix(mix(blue, expanded_mud, 0.85 * land.g), ground, numbered ? 0.4 : 0.0);
        // Specks tell mud from other expanded cells without its hue. Art has dots of its own.
        if (ART + NETWORK == 0 && land.g > 0.0 && cell_pixels >= 10.0 && !numbered) {
            vec2 spot = mod(gl_FragCoord.xy, 6.0), in_quarter = mod(spot, 3.0);
            float is_speck = float(max(in_quarter.x, in_quarter.y) < 1.0 && abs(spot.x - spot.y) < 1.0);
            paint = mix(paint, ink, 0.7 * sqrt(land.g) * is_speck);
        }
        solid = covered;
        opacity = numbered ? 0.78 : 0.62;
    } else if (texelFetch(others, texel, 0).r <= now) {
        // A dot; a ring once numbers are drawn; the whole cell when it is tiny.
        float shape = cell_pixels < 6.0 ? 1.0 : clamp((0.22 - from_centre) * cell_pixels + 0.5, 0.0, 1.0);
        float ring = (0.025 - abs(from_centre - 0.445)) * cell_pixels;  // slanting sides need smoothing
        ring = HEXES + SLANTED > 0 ? clamp(ring + 0.5, 0.0, 1.0) : float(ring > 0.0);
        paint = mix(paint, mark, numbered ? ring : shape);
        opacity = numbered ? max(ring, 0.78) : max(shape, 0.62);
        solid = covered;
    }
#elif OVERLAY == DIFFERENCE
    bool one = texelFetch(steps, texel, 0).r <= now;
    bool two = texelFetch(others, texel, 0).r <= now;
    if (one || two) {
        paint = mix(one && two ? mark : one ? low : mix(high, ground, 0.45 * stripes()), mud, 0.25 * land.g);
        opacity = 0.75;
        solid = covered;
    }
#elif OVERLAY == HEAT || OVERLAY == TRUTH
    float value = texelFetch(values, texel, 0).r;
    if (value >= 0.0) {
        paint = value > 1.5 ? mix(mark, ground, 0.55 * stripes()) : mix(low, high, value);
        paint = OVERLAY == HEAT ? mix(paint, mud, 0.85 * land.g) : paint;
        opacity = 0.62 * (1.0 - solid);
    }
#endif

#if NETWORK
    colour = vec4(mix(ground, paint, land.r), 1.0) * spritelist_color;
#elif ART
    vec4 film = opacity > 0.0 ? vec4(paint, opacity) : vec4(mud, 0.45 * sqrt(land.g));
    colour = over_art(film, land, solid, texel, sides, inside) * spritelist_color;
#elif HEXES || SLANTED
    // Both cells fade to one colour at their side, which draws the line and smooths it too.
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

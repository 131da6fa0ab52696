"""Small Tiled maps for tests, with tiles of 10 pixels unless they say otherwise."""

import json


def attributes(given):
    return " ".join(f'{key}="{value}"' for key, value in given.items())


def tmx(body, size=(3, 2), **more):
    given = {"orientation": "orthogonal", "tilewidth": 10, "tileheight": 10} | more
    return f'<map width="{size[0]}" height="{size[1]}" {attributes(given)}>{body}</map>'


def csv(*gids):
    return f'<data encoding="csv">{",".join(map(str, gids))}</data>'


def tile_layer(name, data='<data encoding="csv">0,1,2,\n3,0,0\n</data>', **more):
    return f'<layer name="{name}" {attributes(more)}>{data}</layer>'


def objects(name, *shapes, **more):
    return f'<objectgroup name="{name}" {attributes(more)}>{"".join(shapes)}</objectgroup>'


def shape(x, y, width=0, height=0, inside="", **more):
    box = {"x": x, "y": y, "width": width, "height": height}
    return f"<object {attributes(box | more)}>{inside}</object>"


def tileset(body="", size=(10, 10), **more):
    given = {"firstgid": 1, "name": "set", "tilewidth": size[0], "tileheight": size[1]} | more
    return f"<tileset {attributes(given)}>{body}</tileset>"


def properties(**given):
    entries = (f'<property name="{name}" value="{value}"/>' for name, value in given.items())
    return f"<properties>{''.join(entries)}</properties>"


def shaped_tile(*shapes):
    return f'<tile id="0"><objectgroup>{"".join(shapes)}</objectgroup></tile>'


def tmj(layer, tilesets=(), **more):
    size = {"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10}
    group = {"type": "group", "name": "All", "layers": [{"type": "tilelayer"} | layer]}
    return json.dumps(
        {"orientation": "orthogonal", **size, "layers": [group], "tilesets": tilesets} | more
    )


def drawn(scene):
    return "/".join("".join(".#"[not cost] for cost in row) for row in scene.grid.costs.tolist())


def fences(scene):
    return sorted(pair for pair in scene.grid.fences if pair[0] < pair[1])


def says(scene, text):
    return any(text in note for note in scene.notes)

# The window
background: "#e4e8ef"
panel: "#ffffff"
card: "#eef1f6"
hover: "#dbe2ed"
text: "#141a26"
muted: "#505b6e"
faint: "#98a2b3"
accent: "#1462d1"
on_accent: "#ffffff"
highlight: "#cbdffc"
good: "#0a7a3e"
warning: "#a85400"
bad: "#c81e3c"
scrim: "#1b223088"

# The board
ground: "#fcfcfd"
grid_line: "#aab3c2"
wall: "#1f2633"
mud: "#b47b36"
expanded_mud: "#a662e6"
first: "#4577d8"
last: "#b9dafd"
jump: "#2a5fc8"
frontier: "#d95700"
path: "#ffd21f"
outline: "#141a26"
start: "#1fc977"
goal: "#d81b45"
unit: "#2b1b5e"
waiting: "#f08a1c"
ink: "#10151f"
arrow: "#10151f70"
edge: "#7b8596"
estimate: "#0b7468"

# Marks over a map's own art, which may be of any colour
shadow: "#0b0e14"
chalk: "#f2f4f8"

# Passages, and what a query adds
link: "#007585"
fence: "#a3129b"
blocked: "#a3122b"
clearance: "#b3a5b0"
range: "#0c9a50"
fog: "#9aa5ba"
lit: "#ffd53d"

# Two searches overlaid
only_first: "#4a86e6"
only_second: "#f7b267"
both: "#ccd2dd"

# Distance to the goal, and a heuristic against the truth
near: "#49c2b1"
far: "#eeeafd"
vague: "#e9e3fb"
exact: "#25a590"
too_high: "#e0234a"

# Puzzles. A tile in its own place has the second colour.
tile: "#fbe9be"
tile_home: "#93d6b8"
on_tile: "#1b2029"
water: "#4aa3f5"

# The edges that are not in a depth-first forest
back_edge: "#c8243c"
forward_edge: "#077c8c"
cross_edge: "#a02ea0"

# Doors, keys and switches
red_key: "#d9480f"
blue_key: "#1871d6"
green_key: "#2b9a3e"
yellow_key: "#d9a400"

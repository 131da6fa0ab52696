# The window
background: "#0e1117"
panel: "#161b24"
card: "#212834"
hover: "#2d3646"
text: "#e8ecf3"
muted: "#939db0"
faint: "#5b6577"
accent: "#4da3ff"
on_accent: "#0b1220"
highlight: "#24466e"
good: "#34d27f"
warning: "#ffa340"
bad: "#ff6b7d"
scrim: "#05070bb8"

# The board
ground: "#202834"
grid_line: "#10141c"
wall: "#75787c"
mud: "#8f5f2c"
expanded_mud: "#8d3fd0"
first: "#2150c4"
last: "#6db8ff"
jump: "#6db8ff"
frontier: "#ffa03e"
path: "#ffd53d"
outline: "#0b0e14"
start: "#4ff0a0"
goal: "#ff5470"
unit: "#ffffff"
waiting: "#ffa03e"
ink: "#f4f7fb"
arrow: "#ffffff66"
edge: "#6f7b8f"
estimate: "#7fd6c8"

# Marks over a map's own art, which may be of any colour
shadow: "#0b0e14"
chalk: "#f2f4f8"

# Passages, and what a query adds
link: "#4fe3f0"
fence: "#f58cf0"
blocked: "#ff8f8f"
clearance: "#4d4560"
range: "#2fd37c"
fog: "#06050f"
lit: "#d8e6ff"

# Two searches overlaid
only_first: "#5aa8ff"
only_second: "#d9772b"
both: "#454f63"

# Distance to the goal, and a heuristic against the truth
near: "#1fa595"
far: "#231d52"
vague: "#2a2250"
exact: "#2fb5a0"
too_high: "#ff5470"

# Puzzles. A tile in its own place has the second colour.
tile: "#f0d9a8"
tile_home: "#7cc4a4"
on_tile: "#1b2029"
water: "#3f9bf0"

# The edges that are not in a depth-first forest
back_edge: "#ff6b7d"
forward_edge: "#4fe3f0"
cross_edge: "#f58cf0"

# Doors, keys and switches
red_key: "#ff7a59"
blue_key: "#4fb4ff"
green_key: "#6fdc5a"
yellow_key: "#ffd53d"

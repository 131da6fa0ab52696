# What a landscape changes in the dark or the light theme. Ground is as daylight shows it.
grass: "#6fb04a"
mud: "#8a5f36"
marsh: "#245c74"
wall: "#a9a79f"
rock: "#3b3d45"  # the middle of a mass of wall
dusk: "#5a6a94"  # the light where a search has not been

# The light of a search, and what is written in it
first: "#d9c86a"
last: "#fff3b0"
frontier: "#ffa42e"
numeral: "#10151f"
behind_numeral: "#fffbe6"
near: "#fff3b0"
far: "#2f3a7a"

unit: "#ffffff"
arrow: "#ffffffb0"
fog: "#06050f"
lit: "#fff3b0"
range: "#35d6ff"

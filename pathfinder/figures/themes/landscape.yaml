# What a landscape changes in the dark or the light theme. Ground is as daylight shows it.
grass: "#66a648"
mud: "#745838"
marsh: "#2a6484"
wall: "#b4b0a6"
rock: "#3b3d45"  # the middle of a mass of wall
dusk: "#7a88b2"  # the light where a search has not been

# The light of a search, and what is written in it
first: "#2aa3b0"  # as it shows on grass
last: "#eef3a0"
jump: "#e6f2a0"
frontier: "#ffa42e"
numeral: "#10151f"
behind_numeral: "#fffbe6"
near: "#d8e88a"
far: "#2c5a48"
only_first: "#f6f3c0"
only_second: "#b45ae8"
both: "#8fb84e"

unit: "#ffffff"
arrow: "#ffffffb0"
fog: "#06050f"
lit: "#fff3b0"
range: "#35d6ff"

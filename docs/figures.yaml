# The pictures in the README and the manual: pathfinder-app --script docs/figures.yaml
# page.png is a browser's screenshot, at 1024x640, of: pathfinder export g-h-and-f --lesson-page 4
version: 1
defaults: {scene: marsh}
shots:
  - {output: images/opening.gif, panels: false, landscape: true, picture_size: 912x570, moves: 8, duration: 10, hold: 5}
  - {output: images/search.png, page: none, step: 60%, picture_size: 1366x768}
  - {output: images/landscape.png, algorithm: dijkstra, step: 75%, panels: false, landscape: true, picture_size: 624x390}
  - {output: images/diagram.png, algorithm: dijkstra, step: 75%, panels: false, picture_size: 624x390}
  - {output: images/inspector.png, scene: g-h-and-f, step: 9, caption: ""}
  - {output: images/robot.png, scene: depot, panels: false, picture_size: 768x480, theme: light}
  - {output: images/compare.png, scene: costly-terrain, lesson_page: 3}
  - {output: images/crowd.png, scene: caves, view: crowd, picture_size: 1024x640, moves: 8, units: 2000, time: 1.5}
  - {output: images/play.png, scene: three-minds, landscape: true, picture_size: 1024x640}
  - {output: images/squad.png, scene: warehouse, step: 12}
  - {output: images/truth.png, scene: overestimate, view: search, overlay: truth, page: options, theme: light, landscape: false}
  - {output: images/tree.png, scene: road-to-bucharest, lesson_page: 5}
  - {output: images/puzzle.png, scene: eight-puzzle, step: 10, caption: "", page: none, picture_size: 1024x640}
  - {output: images/hierarchy.png, scene: route-planner}
  - {output: images/level.png, scene: level.tmx, start: [10, 12], goal: [31, 13], moves: 8, step: 60%}
  - {output: images/scout.png, scene: fog-of-war, lesson_page: 4}
  - {output: images/wires.png, scene: wires, lesson_page: 3, panels: false, picture_size: 600x360}
  - {output: images/drill.png, view: practice, picture_size: 1024x640}
  - {output: images/five.png, view: compare, panels: false, landscape: true, picture_size: 1080x490}
  - output: images/door.gif
    scene: rooms
    size: 41x25
    panels: false
    picture_size: 615x375
    edits:
      - {at: 3, rectangle: [[20, 3], [20, 4]]}

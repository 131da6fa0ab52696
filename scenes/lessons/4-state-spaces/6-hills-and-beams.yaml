version: 2
name: Hill climbing and beams
search: {algorithm: hill-climbing}
stops:
  - step: 1
    caption: >-
      When there are too many states to remember, a search can throw most of them away. Hill
      climbing keeps just one. It moves to the neighbour with the lowest h, as long as that is lower
      than its own.
  - step: 1
    caption: What will hill climbing do here?
    choices:
      - {text: Go round the wall, objection: "The first move round it would raise h."}
      - {text: Stop at the wall}
      - {text: Go back to the start, objection: "It has kept nothing to go back to."}
    answer: >-
      It stops at the wall, where every neighbour has a higher h. Such a place is called a local
      minimum.
  - search: {algorithm: beam, width: 2}
    step: end
    caption: >-
      Beam search goes one level at a time, as BFS does, but keeps only the few with the lowest h.
      Their number is its width. With a width of 2, both go into the pocket, and it finds no path.
  - search: {algorithm: beam, width: 5}
    step: end
    caption: >-
      A wider beam keeps some that look worse, and one of those gets round. No width is sure to be
      enough. A beam gives up the promise of a path, in return for a fixed amount of work at each
      level.
  - search: {algorithm: beam, width: 2}
    step: end
    show: edits
    caption: >-
      Your turn. In the app, drag the Width slider. What is the narrowest beam that finds the goal?
      Then draw a deeper pocket, to defeat it again.
map: |
  .............
  .............
  .....####....
  ........#....
  .S......#..G.
  .....####....
  .............
  .............

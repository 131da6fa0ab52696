version: 2
name: Topological order
description: >-
  Each edge says that one thing must be put on before another. An order that obeys every edge is
  called a topological order. Build tools and spreadsheets need one too.
file: ../../getting-dressed.yaml
visit: none
search: {algorithm: dfs}
stops:
  - step: 1
    caption: DFS begins with the shirt. Which thing will it be done with first?
    choices:
      - {text: The shirt, objection: "It is done with the shirt only after all that lies beyond."}
      - {text: The coat}
      - {text: The socks, objection: "No edge leads there, so the socks must wait for a new start."}
    answer: >-
      It is the coat, from which no edge leads on. The first to be done is something that can be put
      on last.
  - step: end
    caption: >-
      DFS is done with a node only after it is done with everything that must follow it. So list the
      nodes from the last done to the first, and every edge points forwards. With a cycle, there
      would be no such order.
  - step: end
    show: edits
    caption: >-
      Your turn. Drag the green start to the boots, and read the order on the right. It is
      different, but does it still obey every edge?

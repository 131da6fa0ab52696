# The road map in Russell and Norvig's "Artificial Intelligence: A Modern Approach", with the
# book's straight-line distances to Bucharest as h.
version: 2
name: Romania
description: The textbook's road map. Each town's h is its straight-line distance to Bucharest.
start: Arad
goal: Bucharest
graph:
  nodes:
    Arad: {at: [91, 492], h: 366}
    Bucharest: {at: [400, 327], h: 0}
    Craiova: {at: [253, 288], h: 160}
    Drobeta: {at: [165, 299], h: 242}
    Eforie: {at: [562, 293], h: 161}
    Fagaras: {at: [305, 449], h: 176}
    Giurgiu: {at: [375, 270], h: 77}
    Hirsova: {at: [534, 350], h: 151}
    Iasi: {at: [473, 506], h: 226}
    Lugoj: {at: [165, 379], h: 244}
    Mehadia: {at: [168, 339], h: 241}
    Neamt: {at: [406, 537], h: 234}
    Oradea: {at: [131, 571], h: 380}
    Pitesti: {at: [320, 368], h: 100}
    Rimnicu Vilcea: {at: [233, 410], h: 193}
    Sibiu: {at: [207, 457], h: 253}
    Timisoara: {at: [94, 410], h: 329}
    Urziceni: {at: [456, 350], h: 80}
    Vaslui: {at: [509, 444], h: 199}
    Zerind: {at: [108, 531], h: 374}
  edges:
    - [Arad, Sibiu, 140]
    - [Arad, Timisoara, 118]
    - [Arad, Zerind, 75]
    - [Bucharest, Fagaras, 211]
    - [Bucharest, Giurgiu, 90]
    - [Bucharest, Pitesti, 101]
    - [Bucharest, Urziceni, 85]
    - [Craiova, Drobeta, 120]
    - [Craiova, Pitesti, 138]
    - [Craiova, Rimnicu Vilcea, 146]
    - [Drobeta, Mehadia, 75]
    - [Eforie, Hirsova, 86]
    - [Fagaras, Sibiu, 99]
    - [Hirsova, Urziceni, 98]
    - [Iasi, Neamt, 87]
    - [Iasi, Vaslui, 92]
    - [Lugoj, Mehadia, 70]
    - [Lugoj, Timisoara, 111]
    - [Oradea, Sibiu, 151]
    - [Oradea, Zerind, 71]
    - [Pitesti, Rimnicu Vilcea, 97]
    - [Rimnicu Vilcea, Sibiu, 80]
    - [Urziceni, Vaslui, 142]

version: 1
file: generated.yaml
goal: [5, 5]

"""GraphML, Graphviz and DIMACS files."""

import json

import pytest

import pathfinder as pf
from pathfinder.formats import dimacs
from pathfinder.formats.ambiguity import AmbiguityError
from tests.conftest import ROOT

INPUTS = ROOT / "tests" / "inputs"


@pytest.mark.parametrize(
    ("name", "start", "goal", "cost"),
    [
        ("dimacs_arcs.gr", 1, 4, 12),
        ("graphviz_weight.dot", "Mill", "Tower", 5),
        ("graphviz_label.dot", "Mill", "Tower", 13),
        ("yed_labels.graphml", "Mill", "Tower", 11),
        ("yed_labels.graphml", "n0", "n2", 11),
        ("key_default_for_all.graphml", "Mill", "Tower", 10),
    ],
)
def test_the_sample_files(run, write, name, start, goal, cost):
    write(name, (INPUTS / name).read_bytes())
    assert json.loads(run(f"solve {name} --start {start} --goal {goal} --json").out)["cost"] == cost


def arcs(graph):
    """Each step that can be taken, such as "a>b 1"."""
    back = [] if graph.directed else [(b, a, cost) for a, b, cost in graph.edges]
    return ", ".join(sorted(f"{a}>{b} {cost:g}" for a, b, cost in graph.edges + back))


def readings(path):
    with pytest.raises(AmbiguityError) as refusal:
        pf.load(path)
    return {one.flags: arcs(pf.load(path, **one.settings).grid) for one in refusal.value.readings}


def graphml(body, keys="", edges="directed"):
    return (
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="urn:y">'
        f'{keys}<graph edgedefault="{edges}">{body}</graph></graphml>'
    )


def one_edge(**values):
    keys = "".join(f'<key id="k{name}" for="edge" attr.name="{name}"/>' for name in values)
    data = "".join(f'<data key="k{name}">{value}</data>' for name, value in values.items())
    return graphml(f'<edge source="a" target="b">{data}</edge>', keys)


def test_a_street_map_opens_by_length_and_cost_picks_another_attribute(write, run):
    path = write("a.graphml", one_edge(osmid=8, travel_time=3, length=40, speed_kph=48))
    scene = pf.load(path)
    assert (arcs(scene.grid), scene.notes[0]) == ("a>b 40", "Each edge costs its length.")
    assert arcs(pf.load(path, cost="Travel time").grid) == "a>b 3"
    assert arcs(pf.load(write("a.yaml", "file: a.graphml\ncost: travel_time")).grid) == "a>b 3"
    assert json.loads(run("solve a.graphml --cost none --json").out)["cost"] == 1
    assert "no edge has 'km'; name one of 'osmid'" in run("solve a.graphml --cost km", 2).err


def test_graphml_with_two_plausible_costs(write):
    assert readings(write("a.graphml", one_edge(km=4, minutes=9))) == {
        "--cost km": "a>b 4",
        "--cost minutes": "a>b 9",
    }
    assert readings(write("a.graphml", one_edge(Strecke=4))) == {
        "--cost Strecke": "a>b 4",
        "--cost none": "a>b 1",
    }


@pytest.mark.parametrize(("scope", "cost"), [("", 5), ('for="edge"', 5), ('for="node"', 1)])
def test_a_keys_default_is_for_what_the_key_is_for(write, scope, cost):
    key = f'<key id="w" {scope} attr.name="weight"><default>5</default></key>'
    path = write("a.graphml", graphml('<edge source="a" target="b"/>', key))
    assert arcs(pf.load(path).grid) == f"a>b {cost}"


def test_graphml_with_groups_and_with_edges_of_both_kinds(write):
    group = '<node id="g"><graph><node id="b"/><edge source="b" target="c"/></graph></node>'
    body = f'<node id="a"/>{group}<edge source="a" target="b" directed="true"/>'
    path = write("a.graphml", graphml(body, edges="undirected"))
    assert arcs(pf.load(path).grid) == "a>b 1, b>c 1, c>b 1"


def test_a_label_attribute_finds_a_node_that_keeps_its_id(write):
    body = '<node id="0"><data key="l">Mill</data></node><edge source="0" target="1"/>'
    path = write("a.graphml", graphml(body, '<key id="l" for="node" attr.name="label"/>'))
    assert pf.load(path, start="Mill").start == "0"


def yed(labels, edges):
    nodes = "".join(
        f'<node id="n{n}"><data key="n"><y:ShapeNode><y:Geometry x="{10 * n}" y="5" width="4" '
        f'height="2"/><y:NodeLabel/><y:NodeLabel>{label}<y:LabelModel/></y:NodeLabel>'
        "</y:ShapeNode></data></node>"
        for n, label in enumerate(labels)
    )
    lines = "".join(
        f'<edge source="n{n}" target="n{n + 1}"><data key="e"><y:GenericEdge><y:Arrows '
        f'source="{source}" target="{target}"/><y:EdgeLabel>{label}</y:EdgeLabel></y:GenericEdge>'
        "</data></edge>"
        for n, (source, target, label) in enumerate(edges)
    )
    return graphml(nodes + lines)


def test_yed_is_read_as_it_is_drawn(write):
    edges = [("none", "none", "2 km"), ("standard", "none", " 3,5 km\n"), ("none", "delta", "4 km")]
    graph = pf.load(write("a.graphml", yed(["Old\nMill", "X", "X", "T"], edges))).grid
    assert arcs(graph) == "Old Mill>n1 2, n1>Old Mill 2, n2>T 4, n2>n1 3.5"
    assert graph.positions["T"] == (32, -6)


@pytest.mark.parametrize(
    ("content", "steps"),
    [
        ("digraph { a -> b -> c [weight=2] }", "a>b 2, b>c 2"),
        ("digraph { a -> {b c} [label=3]; {b, c} -> d [label=4] }", "a>b 3, a>c 3, b>d 4, c>d 4"),
        (
            "digraph { edge [weight=2]; a -> b; subgraph s { edge [weight=5]; b -> c } c -> d }",
            "a>b 2, b>c 5, c>d 2",
        ),
        ("digraph { a -> b [weight=2]; a -> b [weight=7] }", "a>b 2"),
        ("strict digraph { a -> b [weight=2]; a -> b [weight=7] }", "a>b 7"),
        ("digraph { a -> b [dir=back]; c -> d [dir=both] }", "b>a 1, c>d 1, d>c 1"),
        ("digraph { edge [arrowhead=none]; a -> b }", "a>b 1, b>a 1"),
        ("graph { a -- b [dir=forward]; b -- c }", "a>b 1, b>c 1, c>b 1"),
        ("digraph { a -> b; b -> c [style=invis, weight=9] }", "a>b 1"),
        ('digraph { a:n -> "b c":s [label="go", penwidth=3, minlen=2] }', "a>b c 1"),
        ("digraph { a -> b [label=4, weight=4.0] }", "a>b 4"),
        ("digraph { edge [len=2]; a -> b [label=4]; b -> c [label=6, weight=9] }", "a>b 4, b>c 6"),
        ("digraph { a -> b [len=2]; b -> c [len=3, label=road] }", "a>b 2, b>c 3"),
        ('digraph { a -> b [label=<<b>4</b>>]; b -> c [label=" 5\\l"] }', "a>b 4, b>c 5"),
        ('digraph { a -> b [label="w=4"]; b -> c [label="∞"] }', "a>b 4"),
        ('digraph { 0 [label="Mill\\nh=4"]; 1 [label="\\N!"]; 0 -> 1 }', "Mill>1! 1"),
        ('digraph { node [label=""]; a -> b }', "a>b 1"),
        ('\ufeff// é\r\n/* x */ DiGraph { charset="latin1"\r\n é -> b }\r\n', "é>b 1"),
    ],
)
def test_graphviz(write, content, steps):
    assert arcs(pf.load(write("a.gv", content)).grid) == steps


def test_graphviz_nodes(write):
    path = write("a.dot", 'graph { n1 [label=7, pos="1,2!"]; 3 [pos="4,5"]; n1 -- 3; 9 }')
    scene = pf.load(path, start="n1")
    assert (scene.start, scene.grid.nodes) == (7, [7, 3, 9])
    assert scene.grid.positions == {7: (1, 2), 3: (4, 5)}


def test_graphviz_with_two_plausible_costs(write):
    assert readings(write("a.dot", "digraph { a -> b [label=4, weight=2] }")) == {
        "--cost label": "a>b 4",
        "--cost weight": "a>b 2",
    }
    assert readings(write("a.dot", "digraph { a -> b [weight=8]; b -> c }")) == {
        "--cost weight": "a>b 8, b>c 1",
        "--cost none": "a>b 1, b>c 1",
    }


def test_dimacs_with_its_positions(write):
    path = write("a.gr", "\ufeffc é\r\n\r\np  sp 3 2\r\nc more\r\na\t1 2 0\r\n\r\na 2 1 2.5\r\n")
    assert pf.load(path).grid.positions == {}
    beside = write("a.co", "c x\np aux sp co 3\nv 3 -5 6\nv 1 1 2\nv 2 3 4\n")
    scene = pf.load(path)
    assert (scene.grid.nodes, arcs(scene.grid)) == ([1, 2, 3], "1>2 0, 2>1 2.5")
    assert scene.grid.positions == {1: (1, 2), 2: (3, 4), 3: (-5, 6)} and beside in scene.files
    write("a.co", "p aux sp co 2\nv 1 1 2\nv 2 3 4\n")
    with pytest.raises(pf.InputError, match=r"a\.co: this places 2 nodes, and the graph has 3"):
        pf.load(path)


def test_dimacs_that_counts_from_0(write):
    assert pf.load(write("a.gr", "p sp 2 1\na 0 1 4\n")).grid.edges == [(0, 1, 4)]


def test_dimacs_is_limited_whatever_its_problem_line_says(write, monkeypatch):
    monkeypatch.setattr(dimacs, "MAX_EDGES", 3)
    with pytest.raises(pf.InputError, match="over 3 arcs"):
        pf.load(write("a.gr", "p sp 2 1\n" + "a 1 2 4\n" * 4))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.gr", "", "start it with `p sp NODES ARCS`"),
        ("a.gr", "c\np tw 2 1\n1 2\n", "line 2: this is not a DIMACS file for shortest paths"),
        ("a.gr", "p sp 2 2\na 1 2 4\n", "line 1: this line promises 2 arcs, and the file has 1"),
        ("a.gr", "p sp 2 2\na 1 2 4\nc\na 1 2\n", "line 4: 'a 1 2' is not of the form"),
        ("a.gr", "p sp 2 1\ne 1 2 4\n", "line 2: 'e 1 2 4' is not of the form"),
        ("a.gr", "p sp 2 2\na 1 2 4\n\na 1 3 4\n", "line 4: the nodes are 1 to 2"),
        ("a.gr", "p sp 2 1\na 1 2 nan\n", "line 2: this arc's cost"),
        ("a.gr", "p sp 99999999999 1\na 1 2 4\n", "line 1: there are over"),
        ("a.gr", "p sp 0 0\n", "no nodes"),
        ("a.dot", "graph {\n a -> b }", "line 2: this is not valid DOT near '->'"),
        ("a.dot", "", "not valid DOT"),
        ("a.dot", "graph {}", "no nodes"),
        ("a.dot", 'graph { "%1" -- b }', "starts with %"),
        ("a.dot", "graph { Málaga -- b }".encode("latin-1"), "UTF-8"),
        ("a.dot", "graph { a -- b [label=4]; b -- c }", "'b' to 'c' has no label.*--cost none"),
        ("a.dot", 'graph { a -- b [label="4 km"]; b -- c [label="9 m"] }', "label '4 km'"),
        ("a.dot", 'graph { a -- b [label="1,250"] }', "label '1,250'"),
        ("a.dot", "graph { a -- b [weight=-1] }", "costs -1"),
        ("a.graphml", "<graphml>\n<graph>", "line 2: this is not valid GraphML"),
        ("a.graphml", "<svg/>", "no <graph>"),
        ("a.graphml", graphml('<edge source="a"/>'), "<edge> has no target"),
        ("a.graphml", graphml("<hyperedge/>"), "hyperedges"),
        ("a.graphml", one_edge(weight="far"), "has the weight 'far'"),
    ],
)
def test_a_mistake_is_named_once(write, capfd, name, content, message):
    with pytest.raises(pf.InputError, match=message):
        pf.load(write(name, content))
    assert capfd.readouterr() == ("", "")

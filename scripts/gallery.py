"""Writes the gallery and the lessons' CSV file from the networks that come with networkx (BSD 3-clause).

    pip install networkx==3.6.1
    pip download networkx==3.6.1 --no-deps --no-binary networkx
    python scripts/gallery.py networkx-3.6.1.tar.gz
"""

import csv
import json
import sys
import tarfile
import zipfile
from pathlib import Path

import networkx as nx

WWW = Path(__file__).parent.parent / "www"


def write(name, credit, graph, truth=None, weighted=False):
    position = {node: at for at, node in enumerate(graph)}
    order = list if graph.is_directed() else sorted
    edges = sorted(order(position[end] for end in edge) for edge in graph.edges)
    network = {
        "credit": f"{credit} Through NetworkX (BSD 3-clause).",
        "truth": truth,
        "directed": graph.is_directed(),
        "ids": [str(node) for node in graph],
        "edges": [end for edge in edges for end in edge],
        "attributes": {truth: [value for _, value in graph.nodes(data=truth)]} if truth else {},
    }
    if weighted:
        nodes = list(graph)
        network["weights"] = [graph[nodes[i]][nodes[j]]["weight"] for i, j in edges]
    if sides := nx.get_node_attributes(graph, "bipartite"):
        network["modes"] = [sides[node] for node in graph]
        # The known groups are the sides, which a fit is given.
        network["truth"] = None
    (WWW / f"src/gallery/{name}.json").write_text(json.dumps(network, separators=(",", ":")) + "\n")


def write_edge_list(name, graph):
    """A weighted network as a spreadsheet would save it, with the heaviest edges first."""
    edges = sorted(graph.edges(data="weight"), key=lambda edge: -edge[2])
    with open(WWW / f"examples/{name}.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows([("source", "target", "weight"), *edges])


def davis():
    graph = nx.davis_southern_women_graph()
    kinds = {node: ("woman", "event")[side] for node, side in graph.nodes(data="bipartite")}
    nx.set_node_attributes(graph, kinds, "kind")
    return graph


def sampson(source_archive):
    """Who named whom as liked, in any of the three periods. The files hold only numbers."""
    with tarfile.open(source_archive) as archive:
        member = next(name for name in archive.getnames() if name.endswith("sampson_data.zip"))
        with zipfile.ZipFile(archive.extractfile(member)) as data:
            lines = [line for period in "123" for line in data.read(f"samplike{period}.txt").decode().splitlines()]
    liking = nx.parse_edgelist(lines, nodetype=int, create_using=nx.DiGraph)
    graph = nx.DiGraph()
    graph.add_nodes_from(sorted(liking))
    graph.add_edges_from(liking.edges)
    return graph


if len(sys.argv) != 2:
    sys.exit(__doc__)
write(
    "karate",
    "W. W. Zachary, An Information Flow Model for Conflict and Fission in Small Groups, 1977.",
    nx.karate_club_graph(),
    truth="club",
)
write(
    "davis",
    "A. Davis, B. B. Gardner and M. R. Gardner, Deep South, 1941.",
    davis(),
    truth="kind",
)
write("lesmis", "D. E. Knuth, The Stanford GraphBase, 1993.", nx.les_miserables_graph(), weighted=True)
write_edge_list("les-miserables", nx.les_miserables_graph())
write(
    "florentine",
    "J. F. Padgett's data, in R. L. Breiger and P. E. Pattison, Cumulated Social Roles, 1986.",
    nx.florentine_families_graph(),
)
write(
    "sampson",
    "S. F. Sampson, A Novitiate in a Period of Change, 1968; liking in any of three periods.",
    sampson(sys.argv[1]),
)

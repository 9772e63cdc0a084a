"""Times igraph's Leiden on modularity, run until nothing moves, and prints its labels as JSON."""

import json
import random
import statistics
import sys
import time
from pathlib import Path

import igraph

graph = igraph.Graph.Read_Edgelist(sys.argv[1], directed=False)
weights = None
if "--weights" in sys.argv:
    weights = [float(line) for line in Path(f"{sys.argv[1]}.weights").read_text().split()]
times = []
for seed in range(5):
    random.seed(seed)
    start = time.process_time()
    clustering = graph.community_leiden("modularity", weights=weights, n_iterations=-1)
    times.append(1000 * (time.process_time() - start))
print(json.dumps({"ms": statistics.median(times), "groups": len(clustering), "labels": clustering.membership}))

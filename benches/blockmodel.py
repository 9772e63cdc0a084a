"""Times graph-tool's minimize_blockmodel_dl on one thread: blockmodel.py EDGES"""

import json
import sys
import time

import graph_tool.all as gt
import numpy as np

gt.openmp_set_num_threads(1)
graph = gt.Graph(directed=False)
graph.add_edge_list(np.loadtxt(sys.argv[1], dtype=int))

# As for Blocklab, short work is repeated and its median taken.
runs = []
while sum(seconds for seconds, _ in runs) < 2:
    began = time.process_time()
    state = gt.minimize_blockmodel_dl(graph)
    runs.append((time.process_time() - began, state.get_blocks().a.tolist()))
seconds, blocks = sorted(runs)[len(runs) // 2]
names, labels = np.unique(blocks, return_inverse=True)
print(json.dumps({"ms": 1000 * seconds, "groups": len(names), "labels": labels.tolist()}))

// `blocklab/element` on a server, where there is no DOM to define it in.

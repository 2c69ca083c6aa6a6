define ours us

"""What the readers share: lines, grammars, messages, and the graph that is being built."""

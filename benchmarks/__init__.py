"""`make bench` prints every figure that the docs quote. All traffic stays on loopback."""

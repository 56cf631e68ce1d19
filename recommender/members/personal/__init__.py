"""Each member's own last layers: when they are owed, how they are tuned, and how they are served."""

"""What a release learned from ratings: films' vectors, and the network that reads a session's picks."""

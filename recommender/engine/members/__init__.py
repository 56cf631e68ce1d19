"""What a release knows of members: predicted stars, and the films that go with a long history."""

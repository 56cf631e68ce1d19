"""A visitor's session, the feed, the socket, the pages and the public API."""

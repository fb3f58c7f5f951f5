"""Rooms on the web server: their pages, sockets, limits and storage, and a process for each one that is in use."""

"""Effects: git, the room, reviewer processes, the store and settings."""

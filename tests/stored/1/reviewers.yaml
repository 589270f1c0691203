version: 1
reviewers:
  - codex
  - claude
  - pi

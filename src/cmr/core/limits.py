"""The sizes past which cmr refuses, stops or lists by path. Below them, time and memory grow linearly."""

MB = 1024 * 1024

GROUP_LINES = 500
CHANGED_LINES = 200_000
ROOM_FILES = 500_000
ROOM_BYTES = 4096 * MB
REVIEWERS = 16
SETTINGS_BYTES = MB
REVIEWER_OUTPUT_BYTES = 256 * MB
FILE_BYTES = MB
FILE_LINES = 50_000
REVIEW_SECONDS = 30 * 60
TEST_SECONDS = 5 * 60

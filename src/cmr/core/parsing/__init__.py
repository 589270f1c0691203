"""The parts of `cmr.core.answer`. Each takes linear time on any text, and none raises."""

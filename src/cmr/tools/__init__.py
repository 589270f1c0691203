"""The reviewer CLIs, each described without effects: its command, its output and its ending."""

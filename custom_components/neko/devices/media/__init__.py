"""What players and remotes share: their keys, their libraries and their tuners."""

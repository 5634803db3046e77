"""Download a model: `hub.py REPOSITORY FOLDER [FILE...]`, run where huggingface_hub is installed.

Prints the hub's reason if it refuses, and nothing if the model is now in the folder.
"""

import sys

from huggingface_hub import snapshot_download
from huggingface_hub.errors import HfHubHTTPError

# One copy of the weights: repositories also hold them for other frameworks.
FILES = ["*.json", "*.txt", "model.safetensors", "model.bin"]

if __name__ == "__main__":
    repository, folder, *files = sys.argv[1:]
    try:
        snapshot_download(repository, local_dir=folder, allow_patterns=files or FILES)
    except (HfHubHTTPError, FileNotFoundError) as err:
        print(f"{repository} could not be downloaded: {err.__cause__ or err}")

"""Download a model: `hub.py REPOSITORY FOLDER [FILE...]`, run where huggingface_hub is installed.

Prints why, if the hub refuses or cannot be reached, and nothing if the model is now in the folder.
"""

import sys

from httpx2 import HTTPError
from huggingface_hub import hf_hub_download, list_repo_files
from huggingface_hub.utils import filter_repo_objects

# One copy of the weights: repositories also hold them for other frameworks.
FILES = ["*.json", "*.txt", "model.safetensors", "model.bin"]

if __name__ == "__main__":
    repository, folder, *files = sys.argv[1:]
    try:
        # By branch: a mirror may not list the commit that `snapshot_download` would ask for.
        for name in filter_repo_objects(list_repo_files(repository), allow_patterns=files or FILES):
            hf_hub_download(repository, name, local_dir=folder)
    except (HTTPError, FileNotFoundError) as err:
        print(f"{repository} could not be downloaded: {err.__cause__ or err}")

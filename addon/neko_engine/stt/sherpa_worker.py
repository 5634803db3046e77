"""Run one model of sherpa-onnx: `sherpa_worker.py CONSTRUCTOR OPTIONS_AS_JSON`.

A request is a line of JSON and then 16-bit samples, and its answer is a line of JSON.
"""

import json
import os
import sys

import numpy as np
import sherpa_onnx


def main() -> None:
    """Answer requests until the input ends."""
    # Whatever the library prints must not be taken for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    constructor, options = sys.argv[1:]
    model = getattr(sherpa_onnx.OfflineRecognizer, constructor)(**json.loads(options))
    while line := sys.stdin.buffer.readline():
        request = json.loads(line)
        samples = np.frombuffer(sys.stdin.buffer.read(request["bytes"]), np.int16)
        stream = model.create_stream(request["hotwords"] or None)
        stream.accept_waveform(request["rate"], samples.astype(np.float32) / 32768)
        model.decode_stream(stream)
        print(json.dumps(stream.result.text), file=answers, flush=True)


if __name__ == "__main__":
    main()

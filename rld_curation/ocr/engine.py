"""PP-OCR on onnxruntime. Only the models come from rapidocr: its code, which can download others, is never run."""

import os
import unicodedata
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import distribution
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

STRIP_HEIGHT = 48
DETECTOR, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
CORES = min(os.cpu_count() or 1, 4)
SAME_SIGN = str.maketrans("’‘′`", "''''")


class Glyph(NamedTuple):
    text: str
    x: float  # its middle
    confidence: float = 1
    rival: str = ""  # the next likeliest character
    rival_confidence: float = 0


def find_print(image: np.ndarray, scale: float) -> np.ndarray:
    """A mask of the core of each line of an RGB image, which is looked at on this scale."""
    height, width = image.shape[:2]
    size = [max(round(side * scale / 32), 1) * 32 for side in (width, height)]
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    return cv2.resize(_run(_model(DETECTOR, CORES), small)[0], (width, height)) > 0.3


def read_strips(strips: Sequence[np.ndarray]) -> list[list[Glyph]]:
    """The characters of RGB images of one line each, `STRIP_HEIGHT` high."""
    _alphabet()  # loads the model once, before the threads ask for it
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(_read_strip, strips))


def _read_strip(strip: np.ndarray) -> list[Glyph]:
    frames, alphabet = _run(_model(RECOGNISER, 1), strip), _alphabet()
    best = frames.argmax(axis=1)
    glyphs = []
    for text, places in groupby(range(len(best)), key=lambda place: alphabet[best[place]]):
        if text:
            run = np.array(list(places))
            frame = frames[run[frames[run, best[run]].argmax()]]
            likely = [(alphabet[index], float(frame[index])) for index in np.flatnonzero(frame > 0.02)]
            confidence = sum(share for other, share in likely if other == text)
            doubt, rival = max(
                ((share, other) for other, share in likely if other.strip() not in text), default=(0, "")
            )
            glyphs.append(Glyph(text, (run.mean() + 0.5) * strip.shape[1] / len(best), confidence, rival, doubt))
    return glyphs


def _run(model: onnxruntime.InferenceSession, image: np.ndarray) -> np.ndarray:
    planes = image[..., ::-1].transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    return model.run(None, {model.get_inputs()[0].name: planes})[0][0]


@cache
def _alphabet() -> list[str]:
    characters = _model(RECOGNISER, 1).get_modelmeta().custom_metadata_map["character"].splitlines()
    # The model also knows Chinese, whose wide brackets and commas look like ours.
    narrow = (unicodedata.normalize("NFKC", each) if each >= "\uff00" else each for each in characters)
    return ["", *(each.translate(SAME_SIGN) for each in narrow), " "]


@cache
def _model(name: str, threads: int) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False  # or the largest page's memory is never given back
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    path = distribution("rapidocr").locate_file(f"rapidocr/models/{name}")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])

"""PP-OCR on onnxruntime. Only the models come from rapidocr: its code, which can download others, is never run."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib.metadata import distribution
from itertools import groupby, pairwise, product
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

STRIP_HEIGHT, PITCH = 48, 16  # pixels. The second, from letter to letter, is all that the model needs
DETECTOR, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
CORES = min(os.cpu_count() or 1, 4)
SAME_SIGN = str.maketrans("’‘′`", "''''")
RIVALS, BEAM, FAINTEST = 12, 40, 1e-5  # how far other readings are followed: in a frame, in a word, in probability

Frame = dict[str, float]  # the probability of each character in one slice of a strip. "" is none


class Glyph(NamedTuple):
    text: str
    x: float  # its middle
    confidence: float = 1
    frames: Sequence[Frame] = ()  # those it was read in, and the blank ones beside it


def find_print(image: np.ndarray, scale: float) -> np.ndarray:
    """A mask of the core of each line of an RGB image, which is looked at on this scale."""
    height, width = image.shape[:2]
    size = [max(round(side * scale / 32), 1) * 32 for side in (width, height)]
    small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    # On a blank page the model sees print everywhere, so there must also be ink nearby.
    smooth, nearby = cv2.blur(small, (2, 2)), np.ones((31, 31))
    is_inked = (cv2.erode(smooth, nearby) < 0.9 * cv2.dilate(smooth, nearby)).any(axis=2)
    return cv2.resize(_run(_model(DETECTOR, CORES), small)[0] * is_inked, (width, height)) > 0.3


def read_strips(strips: Sequence[np.ndarray]) -> list[list[Glyph]]:
    """The characters of RGB images of one line each, `STRIP_HEIGHT` high."""
    _alphabet()  # loads the model once, before the threads ask for it
    with ThreadPoolExecutor(CORES) as pool:
        # Time goes with width, so wide type is squeezed. A few strips tell how wide it is.
        sample = pool.map(_read_strip, [strip[:, :320] for strip in strips[10 :: len(strips) // 6 + 1]])
        advances = [after.x - glyph.x for glyphs in sample for glyph, after in pairwise(glyphs)]
        squeeze = np.clip(PITCH / np.mean(advances or PITCH), 0.6, 1)
        return list(pool.map(partial(_read_strip, squeeze=squeeze), strips))


def alternatives(glyphs: Sequence[Glyph]) -> dict[str, float]:
    """What the glyphs of a word may be, with probabilities. A character that lasts several frames is written once."""
    paths = {("", ""): 1.0}  # the text so far, and what the last frame held
    for frame in (frame for glyph in glyphs for frame in glyph.frames):
        longer: dict[tuple[str, str], float] = defaultdict(float)
        floor = FAINTEST * max(paths.values())
        for ((text, last), likelihood), (character, share) in product(paths.items(), frame.items()):
            if likelihood * share > floor:
                longer[text if character == last else text + character, character] += likelihood * share
        paths = dict(sorted(longer.items(), key=lambda path: -path[1])[:BEAM])
    texts: dict[str, float] = defaultdict(float)
    for (text, _), likelihood in paths.items():
        texts[text.strip()] += likelihood
    return texts


def _read_strip(strip: np.ndarray, squeeze: float = 1) -> list[Glyph]:
    narrow = cv2.resize(strip, None, fx=squeeze, fy=1, interpolation=cv2.INTER_AREA)
    frames = [_frame(shares) for shares in _run(_model(RECOGNISER, 1), narrow)]
    best = [max(frame, key=frame.__getitem__) for frame in frames]
    runs = [list(places) for text, places in groupby(range(len(best)), best.__getitem__) if text]
    # A letter that was missed lies in the blank frames, which therefore go to a word and not to a space.
    cuts = [run[-1] + 1 if best[run[0]] == " " else following[0] for run, following in pairwise(runs)]
    glyphs = []
    for run, (start, stop) in zip(runs, pairwise([0, *cuts, len(frames)]), strict=False):
        text, x = best[run[0]], (run[0] + len(run) / 2) * strip.shape[1] / len(frames)
        glyphs.append(Glyph(text, x, max(frames[place][text] for place in run), frames[start:stop]))
    return glyphs


def _frame(shares: np.ndarray) -> Frame:
    frame: Frame = defaultdict(float)
    likely = np.flatnonzero(shares > FAINTEST)
    for index in likely[shares[likely].argsort()[-RIVALS:]]:
        frame[_alphabet()[index]] += float(shares[index])
    return frame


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
    options.enable_cpu_mem_arena = name == RECOGNISER  # the detector's memory would never be given back
    options.enable_mem_pattern = False  # it would keep a plan, and its memory, for every width of strip
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    path = distribution("rapidocr").locate_file(f"rapidocr/models/{name}")
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])

"""Finding strips: stretches of print on one baseline, within one column or table cell.

Letters are gathered into runs that are surely together. Runs are then chained across
wider gaps, unless the lines around show that the gap is a gutter.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage, sparse

from rld_curation.ocr.boxes import Box
from rld_curation.ocr.ink import X_HEIGHT, Ink, label_blots
from rld_curation.ocr.signs import bullet_end

SURE_GAP = 0.7 * X_HEIGHT
WIDEST_SPACE = 2.4 * X_HEIGHT
# No page of text has more, but a halftone picture may.
MAX_RUNS = 3000
MAX_STRIPS = 800


@dataclass(frozen=True)
class Strip:
    box: Box
    depth: np.ndarray  # its own ink and a margin, levelled, with its darkest strokes at 1
    baseline: float  # row of `depth`
    bulleted: bool  # the bullet is wiped from `depth`


def find_strips(ink: Ink) -> list[Strip]:
    labels, blots = label_blots(_with_lines_parted(ink.mask))
    run_of_blot = _gather_runs(blots, labels.shape)
    if not (run_of_blot >= 0).any():
        return []
    run_of_blot = _attach_marks(blots, run_of_blot)
    strip_of_run = _chain(_bounds(blots, run_of_blot))
    strip_of_blot = np.where(run_of_blot >= 0, strip_of_run[run_of_blot], -1)
    owners = np.r_[0, strip_of_blot + 1].astype(np.int32)[labels]
    boxes = {number: Box(*edges) for number, edges in enumerate(_bounds(blots, strip_of_blot).tolist(), 1)}
    widest = sorted(boxes, key=lambda number: -boxes[number].width)[:MAX_STRIPS]
    return [_cut_out(ink, owners, number, boxes[number]) for number in widest if boxes[number].width > 0.4 * X_HEIGHT]


def _with_lines_parted(mask: np.ndarray) -> np.ndarray:
    """Cut blots where a descender touches the line below, along the valley between the lines."""
    labels, blots = label_blots(mask)
    tall = np.r_[False, blots[:, 3] - blots[:, 1] > 2.1 * X_HEIGHT]
    parted = mask.copy()
    for number in np.flatnonzero(tall):
        box = Box(*blots[number - 1])
        rows, columns = box.slices()
        profile = mask[box.padded(4 * X_HEIGHT, 0, within=mask.shape[::-1]).slices()].mean(axis=1)
        profile = ndimage.uniform_filter1d(profile, 3)
        hills = np.minimum(np.maximum.accumulate(profile), np.maximum.accumulate(profile[::-1])[::-1])
        valleys = (profile < 0.3 * hills) & (profile == ndimage.minimum_filter1d(profile, X_HEIGHT))
        parted[rows, columns] &= ~(valleys[:, None] & (labels[rows, columns] == number))
    return parted


def _gather_runs(blots: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """The run of each letter, or -1 for marks and pictures. Letters join by their middles, which no two lines share."""
    heights = blots[:, 3] - blots[:, 1]
    letters = np.flatnonzero((heights >= 0.68 * X_HEIGHT) & (heights <= 6 * X_HEIGHT))
    middles = np.zeros(shape, bool)
    for left, top, right, bottom in blots[letters].tolist():
        inset = int(0.33 * (bottom - top))
        middles[top + inset : bottom - inset, left : right + int(SURE_GAP)] = True
    runs = ndimage.label(middles)[0][(blots[letters, 1] + blots[letters, 3]) // 2, blots[letters, 0]]
    largest = np.argsort(-np.bincount(runs), kind="stable")[:MAX_RUNS]
    kept = np.isin(runs, largest)
    run_of_blot = np.full(len(blots), -1)
    run_of_blot[letters[kept]] = np.unique(runs[kept], return_inverse=True)[1]
    return run_of_blot


def _attach_marks(blots: np.ndarray, run_of_blot: np.ndarray) -> np.ndarray:
    """Give accents and punctuation to the nearest run. Each round reaches one more dot of an ellipsis."""
    run_of_blot = run_of_blot.copy()
    _, top, _, bottom = _bounds(blots, run_of_blot).T
    small = blots[:, 3] - blots[:, 1] < X_HEIGHT
    for _ in range(4):
        left, _, right, _ = _bounds(blots, run_of_blot).T
        for mark in np.flatnonzero((run_of_blot < 0) & small):
            box = Box(*blots[mark])
            across = np.maximum(left - box.right, box.left - right).clip(min=0)
            down = np.maximum(top - box.middle, box.middle - bottom).clip(min=0)
            near = np.flatnonzero((across < 0.9 * X_HEIGHT) & (down < 0.5 * X_HEIGHT))
            if len(near):
                off_centre = np.abs((top + bottom)[near] / 2 - box.middle)
                run_of_blot[mark] = near[(across[near] + 2 * off_centre).argmin()]
    return run_of_blot


def _bounds(boxes: np.ndarray, group_of_box: np.ndarray) -> np.ndarray:
    groups, members = group_of_box[group_of_box >= 0], boxes[group_of_box >= 0]
    starts = np.full((groups.max() + 1, 2), np.iinfo(int).max)
    ends = np.zeros_like(starts)
    np.minimum.at(starts, groups, members[:, :2])
    np.maximum.at(ends, groups, members[:, 2:])
    return np.hstack([starts, ends])


def _chain(runs: np.ndarray) -> np.ndarray:
    """The strip of each run."""
    left, top, right, bottom = runs.T
    height = bottom - top
    shared = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    follows = (shared > 0.42 * np.minimum.outer(height, height)) & np.greater.outer(left, left)
    gaps = np.where(follows, np.subtract.outer(left, right), np.inf)
    previous, gap = gaps.argmin(axis=1), gaps.min(axis=1)
    # Large type has wider spaces.
    gap /= (np.minimum(height, height[previous]) / (1.8 * X_HEIGHT)).clip(min=1)
    joined = [
        run for run in np.flatnonzero(gap < WIDEST_SPACE).tolist() if not _follows_gutter(run, previous[run], runs, gap)
    ]
    links = sparse.coo_array((np.ones(len(joined)), (joined, previous[joined].tolist())), shape=gaps.shape)
    return sparse.csgraph.connected_components(links, directed=False)[1]


def _follows_gutter(run: int, previous: int, runs: np.ndarray, gap: np.ndarray) -> bool:
    """Whether other lines start at the same place, along a channel of white that no line crosses."""
    if gap[run] < SURE_GAP:
        return False
    left, top, right, bottom = runs.T
    down = (top + bottom - top[run] - bottom[run]) / 2
    crossing = (left < left[run] - 0.8 * X_HEIGHT) & (right > left[run])
    reach = 25 * X_HEIGHT
    channel = (down > down[crossing & (down < 0)].max(initial=-reach)) & (
        down < down[crossing & (down > 0)].min(initial=reach)
    )
    aligned = channel & (np.abs(left - left[run]) < 0.45 * X_HEIGHT + 0.015 * np.abs(down))
    if (aligned & (gap >= WIDEST_SPACE)).sum() >= 2:
        return True
    # Justified columns have no short lines to show the gutter. A column of articles is not one of them.
    return bool((aligned & (gap > 1.3 * X_HEIGHT)).sum() >= 6 and gap[previous] < WIDEST_SPACE)


def _cut_out(ink: Ink, owners: np.ndarray, number: int, box: Box) -> Strip:
    where = box.padded(0.5 * X_HEIGHT, 0.4 * X_HEIGHT, within=owners.shape[::-1]).slices()
    own = owners[where] == number
    foreign = ndimage.maximum_filter(ink.mask[where] & ~own, 5) & ~ndimage.maximum_filter(own, 3)
    depth = np.where(foreign, 0, ink.depth[where])
    depth = _levelled((depth / max(np.quantile(depth[own], 0.9), 0.01)).clip(0, 1))
    bullet = bullet_end(depth)
    depth[:, :bullet] = 0
    profile = depth.sum(axis=1)
    body = np.flatnonzero(profile >= 0.5 * np.quantile(profile[profile >= 0.2 * profile.max()], 0.7))
    return Strip(box, depth, baseline=float(body[-1] + 1), bulleted=bool(bullet))


def _levelled(depth: np.ndarray) -> np.ndarray:
    """Take out the slope that perspective or a curled page leaves in a long line."""
    height, width = depth.shape
    if width < 10 * X_HEIGHT:
        return depth
    y, x = np.nonzero(depth > 0.4)

    def sharpness(slope: float) -> float:
        return float(np.square(np.bincount((y + height + 0.5 - slope * (x - width / 2)).clip(0).astype(int))).sum())

    slope = max(np.linspace(-0.06, 0.06, 25), key=sharpness)
    if abs(slope) * width < 0.25 * X_HEIGHT:
        return depth
    return ndimage.affine_transform(depth, [[1, slope], [0, 1]], offset=(-slope * width / 2, 0), order=1)

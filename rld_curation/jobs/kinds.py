"""The kinds of background work. The database knows each by its name, so its function may move."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class JobKind:
    function: str
    """Called as `function(by, progress=..., **arguments)`."""
    queue: str = "default"
    """A queue does one job at a time, so that an import never waits for a 400-page book."""


KINDS = {
    "preview import": JobKind(function="rld_curation.exchange.importing.preview_in_background"),
    "apply import": JobKind(function="rld_curation.exchange.importing.apply_in_background"),
    "load lexicon": JobKind(function="rld_curation.reconciliation.actions.lexicon.load_in_background"),
    "suggest": JobKind(function="rld_curation.reconciliation.suggesting.examine_all"),
    "read scan": JobKind(function="rld_curation.scans.storing.read_in_background", queue="scans"),
    "train": JobKind(function="rld_curation.training.actions.train_in_background", queue="training"),
}
QUEUES = sorted({kind.queue for kind in KINDS.values()})

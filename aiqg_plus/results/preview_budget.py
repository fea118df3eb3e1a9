"""How many passing outputs get a preview."""

from aiqg_plus.results.format import Preview

ROOM_FOR_PREVIEWS = 8_000_000
"""The most that any report holds of them, in bytes."""
BYTES_A_PREVIEW = 200
"""What each counts for besides its texts, which bounds their number."""


class PreviewBudget:
    """Runs out once a case has more than a report can hold.

    Each worker stops making previews by its own. A report keeps to one for the whole case, which runs out no later,
    so it shows the same whatever the number of workers.
    """

    def __init__(self, is_wanted: bool = True) -> None:
        self.has_room = is_wanted
        self._spent = 0
        self._seen: set[int] = set()

    def spend(self, preview: Preview) -> None:
        """A text that outputs share takes room once, but takes time to mask for each."""
        self._spent += BYTES_A_PREVIEW
        for text in preview.texts():
            if preview.is_masked or hash(text) not in self._seen:
                self._seen.add(hash(text))
                self._spent += len(text)
        self.has_room = self._spent <= ROOM_FOR_PREVIEWS

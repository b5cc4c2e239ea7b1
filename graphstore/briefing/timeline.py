"""Where each report of a story stands in time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime

from graphstore.model.documents import Report


class ReportOrder:
    """The order of some reports, which are known by their indexes. A copy is as old as the first of its text."""

    def __init__(self, reports: Sequence[Report], members: Iterable[int], follows: Iterable[tuple[int, int]]) -> None:
        """`follows` has pairs of reports of which the first replaces something that the second says."""
        self.members = list(members)
        firsts: dict[str, Report] = {}
        for report in sorted((reports[at] for at in self.members), key=lambda report: report.document.date or "~"):
            firsts.setdefault(report.origin, report)
        self._days = {at: firsts[reports[at].origin].document.day for at in self.members}
        self.days = sorted({day for day in self._days.values() if day})
        evidence = dict.fromkeys(firsts, 0)
        for later, earlier in set(follows):
            if later in self._days and earlier in self._days and self._days[later] == self._days[earlier]:
                evidence[reports[later].origin] += 1
                evidence[reports[earlier].origin] -= 1
        untimed = {report.document.day for report in firsts.values() if _time(report) is None}
        moments = {
            origin: (day, evidence[origin] if day in untimed else _time(report) or 0)
            for origin, report in firsts.items()
            if (day := report.document.day)
        }
        ranks = {moment: rank for rank, moment in enumerate(sorted(set(moments.values())))}
        self._ranks = {at: ranks[moments[reports[at].origin]] for at in self.members if self._days[at]}
        self._sharing = Counter(ranks[moment] for moment in moments.values())
        self._last = len(ranks) - 1
        self.texts = len(firsts)

    @property
    def spans_time(self) -> bool:
        return len(self.days) > 1

    def day(self, report: int) -> date | None:
        return self._days[report]

    def rank(self, report: int) -> int:
        """Reports of one moment share a rank, and undated ones come last."""
        return self._ranks.get(report, self._last + 1)

    def lateness(self, report: int) -> float:
        """From 0 for the first report to 1 for the last, by its rank and by its day. An undated one is half way."""
        if self._last < 1:
            return 1.0
        if not (day := self._days[report]):
            return 0.5
        by_day = (day - self.days[0]) / (self.days[-1] - self.days[0]) if self.spans_time else 1.0
        return (self._ranks[report] / self._last + by_day) / 2

    def shares_day(self, report: int) -> bool:
        """Whether another text is of the same day and moment, and so may be the later one."""
        return self._sharing[self.rank(report)] > 1

    def is_old(self, report: int) -> bool:
        """Whether another report came later or, where this one is undated among several days, may have."""
        return self._ranks[report] < self._last if report in self._ranks else self.spans_time


def _time(report: Report) -> float | None:
    written = report.document.date or ""
    if len(written) <= len("YYYY-MM-DD"):
        return None
    moment = datetime.fromisoformat(written)
    return moment.timestamp() if moment.tzinfo else (moment - datetime(1970, 1, 1)).total_seconds()

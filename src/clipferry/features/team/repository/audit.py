"""The audit trail, which triggers write, and the report that is made from it."""

from collections import Counter, defaultdict
from datetime import datetime

from sqlalchemy import func, select

from clipferry.domain.queue.tasks import NEEDS_PERSON, UNFINISHED, Status
from clipferry.features.team.model import AuditAction, AuditEntry, ClientResults, PersonWork, TeamReport
from clipferry.features.team.tables import team_audit, team_clips
from clipferry.store.repositories.base import Repository
from clipferry.store.tables.listing import task_tallies
from clipferry.store.tables.queue import accounts, upload_history

_c, _sent = team_audit.c, upload_history.c
_COUNTED = (AuditAction.QUEUED, AuditAction.EDITED, AuditAction.APPROVED, AuditAction.SENT_BACK)


class Audit(Repository):
    def newest(self, limit: int, task_id: str | None = None) -> list[AuditEntry]:
        query = select(team_audit).where(*([_c.task_id == task_id] if task_id else []))
        rows = self._connection.execute(query.order_by(_c.id.desc()).limit(limit))
        return [AuditEntry(**{**row, "at": row["at"].replace(microsecond=0)}) for row in rows.mappings()]

    def report(self, since: datetime, until: datetime) -> TeamReport:
        people, clients = self._people(since, until), self._clients(since, until)
        return TeamReport(since=since, until=until, people=people, clients=clients)

    def _people(self, since: datetime, until: datetime) -> tuple[PersonWork, ...]:
        counted = _c.deed.in_([deed.value for deed in _COUNTED])
        done = select(_c.member, _c.deed, func.count()).where(counted, _c.at >= since, _c.at < until)
        author = team_clips.c.queued_by
        arrived = (
            select(author, func.count())
            .join(upload_history, _sent.task_id == team_clips.c.task_id)
            .where(author != "", _sent.uploaded_at >= since, _sent.uploaded_at < until)
        )
        counts: dict[str, dict[str, int]] = defaultdict(dict)
        for name, deed, count in self._connection.execute(done.group_by(_c.member, _c.deed)):
            counts[name][deed] = count
        for name, count in self._connection.execute(arrived.group_by(author)):
            counts[name][AuditAction.UPLOADED] = count
        return tuple(PersonWork(name=name, **counts[name]) for name in sorted(counts))

    def _clients(self, since: datetime, until: datetime) -> tuple[ClientResults, ...]:
        read = self._connection.execute
        uploads = select(_sent.channel_id, func.count()).group_by(_sent.channel_id)
        uploaded = dict(read(uploads.where(_sent.uploaded_at >= since, _sent.uploaded_at < until)).all())
        queued: dict[str, Counter[Status]] = defaultdict(Counter)
        for channel_id, status, clips in read(select(*task_tallies.c["channel_id", "status", "clips"])):
            queued[channel_id][status] += clips
        titles = dict(read(select(accounts.c.channel_id, accounts.c.title)).all())

        def results(channel_id: str) -> ClientResults:
            now = queued[channel_id]
            return ClientResults(
                channel_id=channel_id,
                title=titles.get(channel_id, channel_id),
                uploaded=uploaded.get(channel_id, 0),
                awaiting=now[Status.AWAITING_APPROVAL],
                waiting=sum(now[status] for status in UNFINISHED - {Status.AWAITING_APPROVAL}),
                stuck=sum(now[status] for status in NEEDS_PERSON),
            )

        return tuple(sorted(map(results, {*titles, *uploaded, *queued}), key=lambda client: client.title))

"""Several processes are one site."""

import asyncio
import signal

from tests.bots import crowd
from tests.cluster.conftest import until
from tests.cluster.load import ANSWERS, Contestant, Spectator, call, start_match
from tests.site import Site


async def test_people_on_two_web_processes_share_a_room_and_watch_a_commands_match(cluster, fake):
    east, west, worker = cluster.start(webs=2, workers=1)
    call(east, "use_clues", ANSWERS)
    ann, ben = crowd(east, 2)
    code = ann.new_room(east.url, by_invite="on", llm="", speller="")
    async with Contestant(east.url, code, ann) as host:
        await host.until(lambda: host.state.get("phase") == "lobby")
        await asyncio.to_thread(ben.join, west.url, code)
        await host.until(lambda: len(host.state["seats"]) == 2)
        async with Contestant(west.url, code, ben, reaction=60) as guest:
            await guest.until(lambda: guest.state)
            await host.send("start")
            await guest.until(lambda: guest.verdicts)
            host.reaction, guest.reaction = 60, 0
            await host.until(lambda: len(host.verdicts) == 2)
            await guest.until(lambda: len(guest.verdicts) == 2)
    assert host.verdicts == guest.verdicts
    assert [seat["score"] for seat in guest.state["seats"]] == [100, 200]
    assert cluster.job_holders() == [worker]

    fake.latency = 1
    command = cluster.machine().launch("match", "jev", "gpt-5.4-nano", "--games", 1, "--protocol", "choice")
    await asyncio.to_thread(until, lambda: cluster.query("SELECT 1 FROM arena_move"))
    async with Spectator(west.url, 1) as spectator:
        await spectator.until(lambda: spectator.counts["move"] >= 3)
    assert {*cluster.job_holders()} == {worker, command}

    for site, how in ((east, signal.SIGINT), (west, signal.SIGTERM), (worker, signal.SIGTERM)):
        assert site.last_words(how) == (0, "")
        assert "Traceback" not in site.log
    assert cluster.job_holders() == [command]


def test_workers_share_the_games_the_spending_limits_and_a_vendors_slots(cluster, fake):
    cluster.env |= {"JEVARENA_DAILY_CAP_USD": "0.005", "JEVARENA_CONCURRENCY": "2"}
    workers = cluster.start(webs=0, workers=2)
    fake.latency = 1
    start_match(workers[0], games_per_pairing=12, parallel=12, budget_usd=0.008)
    start_match(workers[0], games_per_pairing=12, parallel=12, on_daily_cap=True)
    until(lambda: len(cluster.job_holders()) == 2 and fake.in_flight >= 2)
    fake.latency = 0.03
    until(lambda: cluster.query("SELECT COUNT(*) FROM arena_match WHERE out_of_money") == [(2,)])
    until(lambda: not cluster.job_holders())
    # Of each vendor's two slots, one is kept for trivia.
    assert fake.most_in_flight == 2
    assert cluster.query("SELECT COUNT(*) FROM players_call") == [(len(fake.requests),)]
    spent = cluster.query("SELECT SUM(charged_nanos) / 1e9 FROM players_call GROUP BY budget ORDER BY budget")
    for (dollars,), limit in zip(spent, (0.008, 0.005), strict=True):
        assert limit / 2 < dollars <= limit


async def test_two_sites_on_one_redis_and_no_postgres_keep_to_themselves(site, redis_server, tmp_path):
    sites = [site, Site(tmp_path / "other")]
    try:
        for each in sites:
            each.env["REDIS_URL"] = redis_server.url
            each.launch("serve", "--port", 0)
        bots = []
        for each in sites:
            [person] = crowd(each.ready(), 1)
            bots.append(Contestant(each.url, person.new_room(each.url, llm="", speller=""), person))
        bots[1].dwell = 600
        async with bots[0] as playing, bots[1] as idle:
            await playing.until(lambda: playing.opened)
            await idle.until(lambda: idle.state)
            assert idle.state["phase"] == "picking"
    finally:
        sites[1].stop()
    assert "only processes on this machine" in site.log

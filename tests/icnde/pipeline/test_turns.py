import asyncio

from icnde.pipeline.turns import Turns


def test_latecomers_follow_the_releases_before_them_and_do_not_pile_up():
    turns, entered, tasks = Turns(), [], []

    async def enter(item):
        await turns.enter(item)
        entered.append(item)

    def arrive(items):
        tasks.extend(asyncio.create_task(enter(item)) for item in items)

    async def crawl():
        released, late = [[n] for n in range(3)], [[n] for n in range(3, 203)]
        turns.reserve(released)
        arrive(late[:100])
        await asyncio.sleep(0)
        assert not entered
        arrive(released + late[100:])
        for _ in range(5):
            await asyncio.sleep(0)
        assert entered == released + late

    asyncio.run(crawl())

"""Short plays that show what a race says only under a camera."""

from tests.device.games.race.camera_steps import race_from


def journeys(sit_down, config):
    table = race_from(sit_down, "44/4", "20/2", config=config)
    for spot in ("47/4", "0/4"):
        table.set((spot, "yellow"))
        table.wait(2000)
        table.lift((spot, "yellow"))
        table.wait(1000)
    table.throw(3)
    table.cover("die", "47/4")
    table.wait(3000)
    table.move("44/4", "47/4", 6000)
    yield table
    table = race_from(sit_down, "105", "105", "110", config=config)
    table.forced = {"105": ("blue",), "110": ("green",)}
    table.wait(15_000)
    table.throw(5)
    table.wait(10_000)
    yield table

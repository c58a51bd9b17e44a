"""Spells of weather, and the ways to choose one."""

import itertools

import pytest
from live_scenes import Live

from ecsworld import Commands, Daytime, EcsworldError, Time, Weather
from ecsworld.core.start_options import StartOptions
from ecsworld.systems.weather.weather import weather_changes
from ecsworld.weather.weather import SNOW_LINE, falls_on

STEP = 10


def forecast(world, seconds):
    """The kind after each STEP."""
    kinds = []
    for _ in range(seconds // STEP):
        weather_changes(world, STEP)
        kinds.append(world.resource(Weather).kind)
    return kinds


@pytest.mark.parametrize("day_length", [30, 1200, 3000])
def test_the_first_day_and_night_are_clear(game, day_length):
    game.world.resource(Daytime).day_length = day_length
    assert set(forecast(game.world, max(day_length, 1200) - STEP)) == {"clear"}
    assert "rain" in forecast(game.world, 920)


def test_it_is_wet_for_a_sixth_of_the_time_in_spells_of_a_few_minutes(game):
    kinds = forecast(game.world, 100_000)
    assert kinds.count("rain") / len(kinds) == pytest.approx(1 / 6, abs=0.02)
    spells = [len(list(run)) * STEP for kind, run in itertools.groupby(kinds) if kind == "rain"][:-1]
    assert 120 <= min(spells) < max(spells) <= 300


def test_the_seed_decides_the_weather_and_a_save_goes_on_with_it(new_game, tmp_path):
    whole = forecast(new_game(seed=1).world, 8000)
    with new_game(seed=1, world=tmp_path / "a.world") as game:
        first = forecast(game.world, 3000)
    game = new_game(world=tmp_path / "a.world")
    assert first + forecast(game.world, 5000) == whole
    assert game.world.resource(StartOptions).seed == 1 and forecast(new_game(seed=2).world, 8000) != whole


@pytest.mark.parametrize(
    ("kind", "name", "value"), [(Weather, "held", 1), (Daytime, "stopped", 1), (Daytime, "day_length", 0)]
)
def test_holding_it_or_the_clock_keeps_the_weather(game, kind, name, value):
    setattr(game.world.resource(kind), name, value)
    game.world.resource(Weather).kind = "rain"
    assert set(forecast(game.world, 2000)) == {"rain"} and game.world.resource(Weather).strength == 1


def test_an_assigned_kind_eases_in_and_out_but_not_while_paused(game):
    weather = game.world.resource(Weather)
    weather.kind = "Snow"
    game.tick(6)
    assert (weather.kind, weather.strength) == ("snow", pytest.approx(0.1 / 12))
    weather.kind, game.world.resource(Time).paused = "clear", True
    game.tick(3)
    assert weather.strength == pytest.approx(0.1 / 12)
    game.world.resource(Time).paused = False
    game.tick(7)
    assert weather.strength == 0


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("kind", "rian", "rain"), ("kind", None, "clear, rain or snow"), ("strength", 2, "strength")],
)
def test_a_bad_value_is_refused(name, value, message):
    weather = Weather()
    with pytest.raises(EcsworldError, match=message):
        setattr(weather, name, value)
    assert weather == Weather()


def test_the_command_acts_at_once_and_lasts_for_a_spell(game):
    commands, weather = game.world.resource(Commands), game.world.resource(Weather)
    assert commands.run("/weather") == "The weather is clear."
    assert "snowing" in commands.run("/weather SNOW") and weather == Weather("snow", 1)
    with pytest.raises(EcsworldError, match="hail"):
        commands.run("/weather hail")
    kinds = forecast(game.world, 310)
    assert (kinds[10], kinds[-1]) == ("snow", "clear")
    assert commands.complete("/weather r") == ["/weather rain"]


def test_a_scene_holds_its_weather_and_a_reload_follows_it(new_game, tmp_path):
    live = Live(tmp_path, new_game)
    weather = live.open('[world]\nweather = "rain"\n').world.resource(Weather)
    assert weather == Weather("rain", 1, held=True)
    live.save('[world]\nweather = "snow"\n')
    assert weather == Weather("snow", 1, held=True)
    live.save("[world]\n")
    assert weather == Weather()


def test_a_scene_with_an_unknown_weather_is_refused(new_game, tmp_path):
    with pytest.raises(EcsworldError, match=r'world\.weather: Expected one of "changing"'):
        Live(tmp_path, new_game).open('[world]\nweather = "fog"\n')


def test_a_save_keeps_its_weather_until_the_scenes_key_changes(new_game, tmp_path):
    scene, seen = tmp_path / "scene.toml", []
    for kind in ("rain", "rain", "snow"):
        scene.write_text(f'[world]\nweather = "{kind}"\n', "utf-8")
        with new_game(scene=scene, world=tmp_path / "a.world") as game:
            seen.append(game.world.resource(Weather).kind)
            game.world.resource(Commands).run("/weather clear")
    assert seen == ["rain", "clear", "snow"]


def test_what_falls_depends_on_the_place():
    assert [falls_on(biome, 70, "grass") for biome in ("snow", "desert", "forest", "")] == ["snow", "", "rain", "rain"]
    assert [falls_on("mountains", SNOW_LINE + up, "stone") for up in (-1, 0)] == ["rain", "snow"]
    assert [falls_on("sea", 63, block) for block in ("water", "ice")] == ["rain", "snow"]

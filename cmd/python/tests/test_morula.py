import copy
import multiprocessing
import re
import subprocess
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import train
from gymnasium.utils.env_checker import check_env

import morula


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["features", "grid"])
def test_gymnasiums_checker_passes(observation):
    with gymnasium.make("Morula/Cells-v0", observation=observation) as env:
        check_env(env.unwrapped)


def rollout(env, steps):
    env.action_space.seed(1)
    return np.stack([env.step(env.action_space.sample())[0] for _ in range(steps)])


def test_a_vector_repeats_its_seed_at_any_thread_count():
    runs = []
    for threads, seed in [(1, 0), (2, 0), (2, 1)]:
        env = gymnasium.make_vec("Morula/Cells-v0", 8, agents_per_world=4, threads=threads)
        assert env.reset(seed=seed)[0] in env.observation_space
        runs.append(rollout(env, 30))
        env.close()
    assert np.array_equal(runs[0], runs[1])
    assert not np.array_equal(runs[0], runs[2])


def test_gymnasiums_wrappers_see_each_life_as_an_episode():
    env = morula.CellsVectorEnv(4, agents_per_world=2, max_steps=5, settings={"BOTS": np.int64(0)})
    env = gymnasium.wrappers.vector.RecordEpisodeStatistics(env)
    env.reset(seed=0)
    for _ in range(17):
        env.step(np.zeros((4, 4)))
    assert list(env.length_queue) == [5] * 12


def test_a_snapshot_has_the_same_future():
    env = morula.CellsEnv()
    env.reset(seed=3)
    snapshot = env.save()
    first = rollout(env, 20)
    env.restore(snapshot)
    assert np.array_equal(first, rollout(env, 20))
    assert env.save(snapshot) is snapshot
    env.restore(snapshot)
    assert not np.array_equal(first, rollout(env, 20))


def test_misuse_raises_and_names_its_cause():
    env, other = morula.CellsVectorEnv(2), morula.CellsVectorEnv(1)
    snapshot = other.save(0)
    other.close()
    for cause, misuse in {
        "PELLET_COUNT": lambda: morula.CellsEnv(settings={"PELLETS": 3}),
        'no mode "go"': lambda: morula.CellsEnv(mode="go"),
        "must be one of": lambda: morula.CellsEnv(observation="pixels"),
        "worlds of 2": lambda: morula.CellsVectorEnv(3, agents_per_world=2),
        "1 or more": lambda: morula.CellsVectorEnv(0),
        "shape": lambda: env.step(np.zeros((1, 4))),
        "no world 2": lambda: env.save(2),
        "another environment": lambda: env.restore(0, snapshot),
        "not a snapshot": lambda: env.restore(0, None),
        "cannot be copied": lambda: copy.copy(snapshot),
        "closed": lambda: other.step(np.zeros((1, 4))),
    }.items():
        with pytest.raises(Exception, match=cause):
            misuse()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_is_refused_and_does_not_hang():
    env = morula.CellsEnv()

    def child():
        for misuse in (env.reset, env.save, morula.CellsEnv):
            with pytest.raises(RuntimeError, match="spawn"):
                misuse()
        env.close()

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(60)
    assert process.exitcode == 0
    assert env.reset()[0].any()


@pytest.fixture
def url(tmp_path):
    binary = tmp_path / "morula"
    subprocess.run(["go", "build", "-o", binary, "./cmd/morula"], cwd=Path(__file__).parents[3], check=True)
    command = [binary, "serve", "--listen", "127.0.0.1:0", "--admin", "off", "--mode", "ffa", "--set", "BOTS=0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline()).group()
        finally:
            server.kill()


def test_the_example_beats_random_play_and_joins_a_room(url, capsys):
    env = train.new_env(64)
    weights = train.train(env, generations=8)
    gains = train.compare(env, weights)
    assert gains["trained"] > max(gains["random"], gains["random steering only"]) + 20

    train.play_live(url, "ffa", weights, seconds=1)
    assert "live: gain" in capsys.readouterr().out
    with pytest.raises(ConnectionError, match="room"):
        morula.LiveEnv(url, room="nowhere")

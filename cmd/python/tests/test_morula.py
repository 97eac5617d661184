import copy
import multiprocessing
import pickle
import subprocess

import gymnasium
import numpy as np
import pytest
import train
from gymnasium.utils.env_checker import check_env

import morula


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {"render_mode": None},
        {"observation": "grid", "render_mode": "rgb_array", "render_size": 32},
        {"observation": "image", "grid_size": 36, "actions": "discrete"},
        {"velocities": True, "merge_timers": True, "buttons": ["lock", "switch"], "actions": "multi_discrete"},
    ],
)
def test_gymnasiums_checker_passes(options):
    with gymnasium.make("Morula/Cells-v0", **options) as env:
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
    env, other = morula.CellsVectorEnv(2), morula.CellsVectorEnv(1, settings={"BOTS": 3})
    snapshot = other.save(0)
    discrete = morula.CellsEnv(actions="discrete")
    other.close()
    for cause, misuse in {
        "PELLET_COUNT": lambda: morula.CellsEnv(settings={"PELLETS": 3}),
        'no mode "go"': lambda: morula.CellsEnv(mode="go"),
        "must be one of": lambda: morula.CellsEnv(observation="pixels"),
        "worlds of 2": lambda: morula.CellsVectorEnv(3, agents_per_world=2),
        "1 or more": lambda: morula.CellsVectorEnv(0),
        "shape": lambda: env.step(np.zeros((1, 4))),
        "no world 2": lambda: env.save(2),
        "BOTS is 3 there, and 15 here": lambda: env.restore(0, snapshot),
        "not a snapshot": lambda: env.restore(0, None),
        "damaged": lambda: env.restore(0, morula.Snapshot(bytes(snapshot)[:-9])),
        "27 is no action": lambda: discrete.step(27),
        "-1 is no action": lambda: discrete.step(-1),
        "0.5 is no action": lambda: discrete.step(0.5),
        'no button "jump"': lambda: morula.CellsEnv(buttons=["jump"]),
        "DUAL_ENABLED": lambda: morula.CellsEnv(mode="teams", buttons=["switch"]),
        "a reward is 'fun'": lambda: morula.CellsEnv(reward="fun"),
        "no part with a weight": lambda: morula.CellsEnv(reward={"mass": 0}),
        "render_mode is 'ansi'": lambda: morula.CellsEnv(render_mode="ansi"),
        "no grid size": lambda: morula.CellsEnv(grid_size=8),
        "grid_size is 0": lambda: morula.CellsEnv(observation="grid", grid_size=0),
        "velocity": lambda: morula.CellsEnv(velocity=True),
        "3 seeds for 2": lambda: env.reset(seed=[1, 2, 3]),
        "not 2 booleans": lambda: env.reset(options={"reset_mask": [1, 0]}),
        "no such file": lambda: env.record(0, "/no/such/folder/log"),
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


def test_winning_a_round_costs_no_mass_and_shows_in_the_info():
    env = morula.CellsEnv(mode="arena", settings={"BOTS": 0, "ROUND_MASS": 520}, ticks=4)
    observation, info = env.reset(seed=0)
    start = info.pop("mass")
    assert info == {"rank": 1, "kills": 0, "team": -1, "killer": 0, "cause": "", "won": False}
    rewards, terminated, truncated = [], False, False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, info = env.step([*(9 * observation[6:8]), 0, 0])
        rewards.append(reward)
    assert (terminated, info["won"], info["cause"]) == (True, True, "round_over")
    assert rewards[-1] > 0 and info["mass"] >= 520 and sum(rewards) == pytest.approx(info["mass"] - start)


@pytest.mark.parametrize(
    ("options", "action", "continuous"),
    [
        ({"actions": "discrete"}, 0, [0, 0, 0, 0]),
        ({"actions": "discrete"}, 3 + 9, [0, 1, 1, 0]),
        ({"actions": "discrete", "directions": 4}, 3 + 2 * 5, [-1, 0, 0, 1]),
        ({"actions": "multi_discrete"}, [7, 1, 1], [0, -1, 1, 1]),
        ({"buttons": ["feed"]}, [1, 0, 1], [1, 0, 0, 1]),
    ],
)
def test_every_kind_of_action_means_a_continuous_one(options, action, continuous):
    seen = []
    for env, step in [(morula.CellsEnv(ticks=8, **options), action), (morula.CellsEnv(ticks=8), continuous)]:
        env.reset(seed=0)
        seen.append(env.step(step)[0])
    assert np.array_equal(*seen)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_copies_of_environments_and_snapshots_have_the_same_future(clone):
    single = gymnasium.make("Morula/Cells-v0", max_steps=30, velocities=True)
    for env in (single, gymnasium.make_vec("Morula/Cells-v0", 4, agents_per_world=2, max_steps=30)):
        env.reset(seed=3)
        rollout(env, 20)
        twin = clone(env)
        assert np.array_equal(rollout(env, 20), rollout(twin, 20))
        assert np.array_equal(env.reset()[0], twin.reset()[0])

    snapshot, future = single.unwrapped.save(), rollout(single, 20)
    single.close()
    other = morula.CellsEnv(max_steps=30, velocities=True)
    other.restore(clone(snapshot))
    assert np.array_equal(rollout(other, 20), future)


def test_a_frame_shows_the_agent_in_the_middle():
    env = morula.CellsVectorEnv(2, render_mode="rgb_array", mode="teams", ticks=4)
    env.reset(seed=0)
    frames = env.render()
    assert env.metadata["render_fps"] == 5
    assert [(frame.shape, frame.dtype) for frame in frames] == [((480, 480, 3), np.uint8)] * 2
    assert frames[0][240, 240].tolist() == [0xFF, 0x5A, 0x67]  # The red team's.
    assert not np.array_equal(*frames)


def test_a_recorded_episode_replays(binary, tmp_path):
    with morula.CellsEnv() as env:
        env.record(tmp_path / "episode.ndjson")
        env.reset(seed=0)
        rollout(env, 450)
    report = subprocess.run([binary, "replay", tmp_path / "episode.ndjson"], capture_output=True, text=True, check=True)
    assert "450 steps" in report.stdout and "incomplete" not in report.stdout.lower()


def test_the_example_beats_random_play_and_joins_a_room(url, capsys):
    env = train.new_env(64)
    weights = train.train(env, generations=8)
    gains = train.compare(env, weights)
    assert gains["trained"] > max(gains["random"], gains["random steering only"]) + 20

    train.play_live(url, "ffa", weights, seconds=1)
    assert "live: gain" in capsys.readouterr().out
    with pytest.raises(ConnectionError, match="room"):
        morula.LiveEnv(url, room="nowhere")

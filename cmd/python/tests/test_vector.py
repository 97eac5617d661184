import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import morula

SMALL = {"settings": {"PELLET_COUNT": 500, "BOTS": 2}}
STILL = np.zeros((4, 4))


def plain(info):
    return {key: plain(value) if isinstance(value, dict) else value.tolist() for key, value in info.items()}


def test_it_matches_gymnasiums_own_vector_of_single_environments():
    ours = gymnasium.make_vec("Morula/Cells-v0", 4, max_episode_steps=3, autoreset_mode="Disabled", **SMALL)
    theirs = SyncVectorEnv([lambda: morula.CellsEnv(max_steps=3, **SMALL)] * 4, autoreset_mode="Disabled")
    mask = np.array([True, False, False, True])
    for call in [
        lambda env: env.reset(seed=7),
        lambda env: env.step(STILL + 1),
        lambda env: env.reset(seed=[4, None, 9, 4]),
        lambda env: env.step(STILL - 1),
        lambda env: env.reset(options={"reset_mask": mask}),
        lambda env: env.step(STILL),
        lambda env: env.step(STILL),
        lambda env: env.reset(seed=1, options={"reset_mask": ~mask}),
        lambda env: env.step(STILL),
    ]:
        (*arrays, info), (*wanted_arrays, wanted) = call(ours), call(theirs)
        assert all(map(np.array_equal, arrays, wanted_arrays))
        assert info.keys() == wanted.keys()
        for key in info:
            present = wanted[key if key.startswith("_") else f"_{key}"]
            assert np.array_equal(info[key], present) or np.array_equal(info[key][present], wanted[key][present])
    with pytest.raises(RuntimeError, match=r"agents \[0 3\] are over"):
        ours.step(STILL)


def test_a_mask_within_a_world_leaves_its_other_agents_playing():
    env = morula.CellsVectorEnv(4, agents_per_world=2, max_steps=4, **SMALL)
    env.reset(seed=0)
    before = [env.step([[1, 0, 1, 0]] * 4)[0] for _ in range(2)][-1]
    mask = np.array([True, False, False, False])
    with pytest.raises(ValueError, match="agent 0 cannot be seeded"):
        env.reset(seed=1, options={"reset_mask": mask})
    after, info = env.reset(options={"reset_mask": mask})
    assert (after[0, 3], info["mass"][0]) == (1, 400) and before[0, 3] < 1
    assert np.array_equal(after[1, :6], before[1, :6]) and np.array_equal(after[2:], before[2:])
    assert [env.step(STILL)[3].tolist() for _ in range(2)][-1] == [False, True, True, True]


def test_same_step_gives_the_last_observation_and_the_next_first():
    options = {"agents_per_world": 2, "max_steps": 2, **SMALL}
    same, later = morula.CellsVectorEnv(4, autoreset_mode="SameStep", **options), morula.CellsVectorEnv(4, **options)
    assert same.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
    assert later.metadata["autoreset_mode"] == AutoresetMode.NEXT_STEP
    for env in (same, later):
        env.reset(seed=0)
        assert "final_obs" not in env.step(STILL + 1)[4]
    (first, *results, info), (last, *wanted, last_info) = same.step(STILL), later.step(STILL)
    assert data_equivalence(results, wanted) and results[2].all()
    assert np.array_equal(np.stack(info["final_obs"]), last) and plain(info["final_info"]) == plain(last_info)
    assert first[:, 3].tolist() == [1] * 4 and info["cause"].tolist() == [""] * 4
    assert [same.step(STILL)[3].all() for _ in range(2)] == [False, True]


def test_max_episode_steps_replaces_the_default_limit():
    env = gymnasium.make_vec("Morula/Cells-v0", 1, max_episode_steps=2001, settings={"BOTS": 0, "VIRUS_COUNT": 0})
    env.reset(seed=0)
    assert [env.step(STILL[:1])[3][0] for _ in range(2001)].index(True) == 2000

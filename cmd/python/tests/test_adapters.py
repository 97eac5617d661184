import numpy as np
import pytest

from morula.pettingzoo import parallel_env
from morula.sb3 import CellsVecEnv

# Big hunters on a small map soon eat whoever stands still.
DEADLY = {"MAP_HW": 2500, "MAP_HH": 2500, "BOTS": 3, "HUNTING_BOTS": 3, "BOT_SPAWN_SIZE": 500, "VIRUS_COUNT": 0}
DEADLY |= {"PELLET_COUNT": 0}


def play(env):
    env.reset(seed=0)
    steps = []
    while env.agents:
        steps.append(env.step({name: np.zeros(4) for name in env.agents}))
    return steps


def test_teammates_share_a_reward_and_a_win():
    env = parallel_env(4, teams=2, reward="team", settings={"BOTS": 0, "ROUND_TIME": 1, "PELLET_SIZE": 60}, ticks=5)
    assert env.possible_agents == ["red_0", "green_0", "red_1", "green_1"]
    env.reset(seed=0)
    while env.agents:
        _, rewards, terminated, _, infos = env.step({name: [1, 1, 0, 0] for name in env.agents})
        assert rewards["red_0"] == rewards["red_1"] and rewards["green_0"] == rewards["green_1"]
    assert all(terminated.values()) and [info["team"] for info in infos.values()] == [0, 1, 0, 1]
    assert [info["won"] for info in infos.values()] in ([True, False] * 2, [False, True] * 2)
    with pytest.raises(RuntimeError, match="call reset"):
        env.step({})


def test_an_agent_that_is_eaten_is_out_unless_it_respawns():
    def deaths(steps):
        return [name for *_, infos in steps for name, info in infos.items() if info["cause"] == "eaten"]

    assert sorted(deaths(play(parallel_env(2, settings=DEADLY, ticks=10, max_steps=200)))) == ["agent_0", "agent_1"]
    steps = play(parallel_env(2, settings=DEADLY, ticks=10, max_steps=200, respawn=True))
    assert len(steps) == 200 and len(deaths(steps)) > 2
    assert steps[-1][3] == {"agent_0": True, "agent_1": True}


def test_the_sb3_adapter_resets_in_the_last_step():
    env = CellsVecEnv(2, settings=DEADLY, ticks=10, max_steps=30)
    env._seeds = [0, 1]
    env.reset()
    causes = set()
    for _ in range(300):
        env.step_async(np.zeros((2, 4)))
        observations, _, ended, infos = env.step_wait()
        assert observations[:, 0].all()
        for done, info in zip(ended, infos, strict=True):
            causes.add(info["cause"])
            assert done == ("terminal_observation" in info) == bool(info["cause"])
            assert info["TimeLimit.truncated"] == (info["cause"] == "time_limit")
            assert not done or info["terminal_observation"].any() == (info["cause"] != "eaten")
    assert causes == {"", "eaten", "time_limit"}

"""Holds the package to the real PettingZoo, Stable-Baselines3 and MoviePy."""

import subprocess
import sys
from pathlib import Path

import gymnasium
import moviepy
import pytest
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecFrameStack, VecMonitor, VecVideoRecorder

import morula
from morula.pettingzoo import parallel_env
from morula.sb3 import CellsVecEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"teams": 2, "respawn": True, "reward": "team", "actions": "discrete"},
        {"mode": "last-man-standing", "observation": "image", "respawn": True, "settings": {"ROUND_TIME": 20}},
    ],
)
def test_pettingzoos_parallel_checks_pass(options):
    parallel_api_test(parallel_env(6, ticks=10, max_steps=100, **options))
    parallel_seed_test(lambda: parallel_env(6, **options))


def test_pettingzoo_makes_it_turn_based():
    api_test(parallel_to_aec(parallel_env(4, teams=2, ticks=10, max_steps=50)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"observation": "image", "actions": "multi_discrete"}])
def test_sb3s_checker_passes(options):
    check_env(morula.CellsEnv(**options))


@pytest.mark.parametrize("size", [36, 84])
def test_cnn_policy_takes_the_image(size):
    env = VecMonitor(
        VecFrameStack(CellsVecEnv(4, agents_per_world=2, observation="image", grid_size=size, max_steps=5), 2)
    )
    model = PPO("CnnPolicy", env, n_steps=8, batch_size=32, n_epochs=1).learn(32)
    assert evaluate_policy(model, env, 4, return_episode_rewards=True)[1] == [5] * 4


def test_dqn_takes_discrete_actions():
    model = DQN("MlpPolicy", CellsVecEnv(2, actions="discrete", max_steps=5), buffer_size=100, learning_starts=10)
    assert model.learn(40).replay_buffer.timeouts.sum() == 8


def test_videos_are_recorded(tmp_path):
    options = {"render_mode": "rgb_array", "render_size": 96, "max_steps": 10}
    single = gymnasium.wrappers.RecordVideo(gymnasium.make("Morula/Cells-v0", **options), tmp_path / "single")
    vector = gymnasium.wrappers.vector.RecordVideo(gymnasium.make_vec("Morula/Cells-v0", 4, **options), tmp_path / "4")
    sb3 = VecVideoRecorder(CellsVecEnv(1, **options), tmp_path / "sb3", lambda step: step == 0)
    for env in (single, vector, sb3):
        env.reset()
        for _ in range(10):
            env.step(env.action_space.sample()[None] if env is sb3 else env.action_space.sample())
        env.close()
    clips = [moviepy.VideoFileClip(path) for path in sorted(tmp_path.glob("*/*.mp4"))]
    assert [(clip.size, clip.fps) for clip in clips] == [([192, 192], 20), ([96, 96], 20), ([96, 96], 20)]


def test_the_ppo_example_runs(tmp_path):
    package = Path(__file__).parents[2]
    command = [sys.executable, "-m", "examples.ppo", "--steps", "20000", "--out", tmp_path]
    assert "trained: mean mass" in subprocess.check_output(command, cwd=package, text=True)
    assert PPO.load(tmp_path / "policy.zip").num_timesteps >= 20000 and (tmp_path / "curve.png").exists()

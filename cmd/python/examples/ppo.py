"""Trains a policy with Stable-Baselines3's PPO, saves it, plots its curve, and tries it against the hunting bots.

It needs `pip install stable-baselines3 matplotlib`.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.monitor import load_results
from stable_baselines3.common.vec_env import VecMonitor, VecNormalize

import morula
from morula.sb3 import CellsVecEnv

# Every bot hunts, and starts as small as the agents. An episode is at most 300 steps of 0.3 s.
HUNTERS, STEPS = 15, 300
GAME: dict[str, Any] = {
    "settings": {"HUNTING_BOTS": HUNTERS, "BOT_SPAWN_SIZE": 200},
    "actions": "discrete",
    "buttons": ["split"],
    "ticks": 6,
    "max_steps": STEPS,
}
# Training seeds its worlds from 0.
UNSEEN_SEED = 1_000_000

Policy = Callable[[Any], Any]


def train(steps: int, folder: Path) -> Policy:
    monitor = VecMonitor(CellsVecEnv(128, agents_per_world=8, **GAME), str(folder / "monitor.csv"))
    env = VecNormalize(monitor, gamma=0.95)
    model = PPO("MlpPolicy", env, lambda left: 2e-3 * left, n_steps=32, batch_size=1024, n_epochs=3, gamma=0.95, seed=0)
    model.learn(steps)
    model.save(folder / "policy.zip")
    env.save(str(folder / "normalize.pkl"))
    env.close()
    return lambda seen: model.predict(env.normalize_obs(seen), deterministic=True)[0]


def plot(folder: Path) -> None:
    episodes = load_results(str(folder))
    curve = episodes.r.rolling(min(500, len(episodes))).mean()
    plt.plot(episodes.l.cumsum(), curve)
    plt.xlabel("agent steps")
    plt.ylabel("mass gained in a life (mean of 500)")
    plt.savefig(folder / "curve.png")


def evaluate(name: str, policy: Policy, worlds: int = 100, log: Path | None = None) -> None:
    """Puts one agent among the hunters in each world. Like them, it starts again when it is eaten."""
    env = morula.CellsVectorEnv(worlds, **GAME)
    env.record(0, log)
    observations, _ = env.reset(seed=UNSEEN_SEED)
    for _ in range(STEPS):
        observations, *_ = env.step(policy(observations))
    masses = np.stack([env.masses(world) for world in range(worlds)])
    env.close()
    for who, mass in {name: masses[:, :1], "  the hunters beside it": masses[:, 1:]}.items():
        error = mass.mean(axis=1).std() / worlds**0.5
        print(f"{who}: mean mass {mass.mean():.0f} ± {error:.0f}, median {np.median(mass):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=3_000_000)
    parser.add_argument("--out", type=Path, default=Path("ppo"), help="the folder for the policy, curve and log")
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # The network is too small to share out.

    start, random = time.monotonic(), np.random.default_rng(0)
    policy = train(args.steps, args.out)
    print(f"trained in {time.monotonic() - start:.0f} s")
    plot(args.out)
    evaluate("trained", policy, log=args.out / "episode.ndjson")
    evaluate("random steering", lambda seen: random.integers(9, size=len(seen)))


if __name__ == "__main__":
    main()

"""Evolves a small policy, compares it with a random one, and lets it play in a live room."""

import argparse
import os
import time
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

import morula

Floats = NDArray[np.float32]
Policy = Callable[[Floats], Floats]

AGENTS, AGENTS_PER_WORLD, TICKS, STEPS = 256, 8, 4, 150
OWN_FEATURES = 6
# The sort of cell in each slot of an observation: food, rivals, viruses, own cells.
SORTS = np.repeat(np.arange(4), [8, 8, 4, 4])
# For each sort and each of three traits, how it pulls and how it calls for a split.
SHAPE = (4, 3, 2)
NOISE, LEARNING_RATE = 0.5, 0.3


def act(weights: Floats, observations: Floats) -> Floats:
    """Each cell pulls or repels, the more the nearer it is. Weights are given for each agent."""
    cells = observations[:, OWN_FEATURES:].reshape(len(observations), len(SORTS), 3)
    offset, size = cells[..., :2], cells[..., 2]
    nearness = (size > 0) / (np.hypot(offset[..., 0], offset[..., 1]) + 0.02)
    traits = np.stack([np.ones_like(size), size > 0.53, size < 0.47], axis=-1)
    pull, urge = np.einsum("ast,asto->oas", traits, weights[:, SORTS]) * nearness
    course = np.einsum("as,asx->ax", pull * nearness, offset)
    actions = np.zeros((len(observations), 4), np.float32)
    actions[:, :2] = course / (np.linalg.norm(course, axis=1, keepdims=True) + 1e-6)
    actions[:, 2] = urge.sum(axis=1) > 100
    return actions


def policy_of(weights: Floats) -> Policy:
    return lambda seen: act(np.broadcast_to(weights, (len(seen), *SHAPE)), seen)


def play(env: morula.CellsVectorEnv, policy: Policy, seed: int) -> Floats:
    """Returns the mass that each agent gained."""
    observations, _ = env.reset(seed=seed)
    gains = np.zeros(env.num_envs, np.float32)
    for _ in range(STEPS):
        observations, rewards, *_ = env.step(policy(observations))
        gains += rewards
    return gains


def train(env: morula.CellsVectorEnv, generations: int) -> Floats:
    """An evolution strategy: each agent tries its own change to the weights, which move toward the better ones."""
    random, weights = np.random.default_rng(0), np.zeros(SHAPE, np.float32)
    for generation in range(generations):
        changes = random.standard_normal((env.num_envs // 2, *SHAPE), np.float32)
        changes = np.concatenate([changes, -changes])
        gains = play(env, policy_of(weights + NOISE * changes), seed=generation)
        ranks = gains.argsort().argsort() / (env.num_envs - 1) - 0.5
        weights += LEARNING_RATE / NOISE * 4 * np.tensordot(ranks, changes, 1) / env.num_envs
        print(f"generation {generation + 1}: mean gain {gains.mean():.0f}", flush=True)
    return weights


def compare(env: morula.CellsVectorEnv, weights: Floats) -> dict[str, float]:
    """Plays policies on a seed that training never saw. The last does not lose mass by feeding."""
    env.action_space.seed(0)
    policies: dict[str, Policy] = {
        "trained": policy_of(weights),
        "random": lambda _: env.action_space.sample(),
        "random steering only": lambda _: env.action_space.sample() * np.array([1, 1, 0, 0], np.float32),
    }
    return {name: float(play(env, policy, seed=2**32).mean()) for name, policy in policies.items()}


def play_live(url: str, room: str, weights: Floats, seconds: float) -> None:
    policy, end = policy_of(weights), time.monotonic() + seconds
    with morula.LiveEnv(url, room=room, ticks=TICKS) as env:
        observation, _ = env.reset()
        gain = 0.0
        while time.monotonic() < end:
            observation, reward, *_ = env.step(policy(observation[None])[0])
            gain += float(reward)
    print(f"live: gain {gain:.0f}")


def new_env(agents: int) -> morula.CellsVectorEnv:
    threads = min(os.cpu_count() or 1, agents // AGENTS_PER_WORLD)
    return morula.CellsVectorEnv(agents, agents_per_world=AGENTS_PER_WORLD, threads=threads, ticks=TICKS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--join", metavar="URL", help="then play on this server")
    parser.add_argument("--room", default="ffa")
    parser.add_argument("--seconds", type=float, default=60, help="for how long to play there")
    args = parser.parse_args()

    env, start = new_env(AGENTS), time.monotonic()
    weights = train(env, args.generations)
    print(f"trained in {time.monotonic() - start:.0f} s")
    for name, gain in compare(env, weights).items():
        print(f"{name}: mean gain {gain:.0f}")
    env.close()
    if args.join:
        play_live(args.join, args.room, weights, args.seconds)


if __name__ == "__main__":
    main()

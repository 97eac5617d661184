"""The arguments that the environments share. docs/training.md describes them."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

Observation = Literal["features", "grid", "image"]
Actions = Literal["continuous", "discrete", "multi_discrete"]
Button = Literal["split", "feed", "switch", "lock"]
RewardPart = Literal["mass", "kills", "survival", "team", "win"]
Reward = RewardPart | Mapping[RewardPart, float]
Settings = Mapping[str, float | bool | str]


class Senses(TypedDict, total=False):
    """What an agent observes and how it acts. Use the same in training and in a live room."""

    observation: Observation
    grid_size: int | None
    velocities: bool
    merge_timers: bool
    actions: Actions
    buttons: Button | Sequence[Button]
    directions: int
    ticks: int
    render_mode: str | None
    render_size: int


class Options(Senses, total=False):
    """Senses, and the game that headless worlds play."""

    mode: str
    settings: Settings | None
    reward: Reward
    max_steps: int


def check_choice(name: str, value: object, choices: Sequence[object]) -> None:
    if value not in choices:
        raise ValueError(f"{name} is {value!r}: it must be one of {tuple(choices)}")


def check_count(name: str, value: int, limit: int) -> None:
    if not 1 <= value <= limit or value != int(value):
        raise ValueError(f"{name} is {value}: it must be a whole number from 1 to {limit}")

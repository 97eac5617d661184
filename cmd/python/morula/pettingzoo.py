"""PettingZoo's parallel interface. It needs `pip install pettingzoo`."""

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Space
from gymnasium.vector.utils import batch_space
from pettingzoo import ParallelEnv

from morula import _info
from morula._info import Info
from morula._options import Options
from morula._session import RENDER_MODES, Array, Floats
from morula._worlds import Path, Worlds

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["CellsParallelEnv", "parallel_env"]

_TEAMS = ("red", "green", "blue", "yellow")


class CellsParallelEnv(ParallelEnv[str, Array, Any]):
    """Agents in one world, dealt to the teams in turn and named red_0, green_0 and so on, or agent_0 without teams.

    An agent that is eaten is out or, with respawn, starts again at once. The episode ends with the round or max_steps.
    """

    metadata: dict[str, Any] = {"name": "morula_cells_v0", "render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self, agents: int = 4, *, teams: int | None = None, respawn: bool = False, **options: "Unpack[Options]"
    ) -> None:
        if teams is not None:
            options["settings"] = {**(options.get("settings") or {}), "TEAMS": teams}
        self._max_steps, self._steps, self._respawn = options.get("max_steps", 2000), 0, respawn
        self._world, self._source = Worlds(1, agents, manual_reset=True, **options), np.random.default_rng()
        self.metadata, self.render_mode = self.metadata | self._world.new_metadata(), self._world.render_mode

        sides = [_TEAMS[team] if team >= 0 else "agent" for team in self._world.observe()[1]["team"]]
        self.possible_agents = [f"{side}_{sides[:index].count(side)}" for index, side in enumerate(sides)]
        self.agents: list[str] = []
        self._indexes = {name: index for index, name in enumerate(self.possible_agents)}
        self.observation_spaces = {name: self._world.new_observation_space() for name in self._indexes}
        self.action_spaces = {name: self._world.new_action_space() for name in self._indexes}
        self.state_space = batch_space(self._world.new_observation_space(), agents)
        self._no_action = np.zeros(self._world.new_action_space().shape or ())

    def observation_space(self, agent: str) -> Space[Array]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Array], dict[str, Info]]:
        if seed is not None:
            self._source = np.random.default_rng(seed)
        self._world.reset({0: self._source})
        self.agents, self._steps = list(self.possible_agents), 0
        observations, info = self._world.observe()
        return self._by_name(observations), self._by_name(_info.rows(info))

    def step(
        self, actions: dict[str, Any]
    ) -> tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        if not self.agents:
            raise RuntimeError("no episode is under way: call reset")
        if wrong := (set(self.agents) - actions.keys()) | (actions.keys() - self._indexes.keys()):
            raise ValueError(f"the actions must be those of {self.agents}, and differ in {sorted(wrong)}")
        playing = set(self.agents)
        listed = [actions[name] if name in playing else self._no_action for name in self.possible_agents]
        observations, rewards, terminated, truncated, info = self._world.step(listed)
        self._steps += 1
        infos = _info.rows(info)
        # The library's limit is on each life, and so comes later for an agent that has respawned.
        out_of_time = self._steps == self._max_steps
        if self._world.round_is_over(0):
            terminated[:] = True  # So too for those who were waiting for a life.
        elif self._respawn and terminated.any():
            if not out_of_time:
                self._world.respawn(terminated)
                self._world.observe_into(observations, terminated)
            terminated[:] = False
        truncated = out_of_time & ~terminated
        results = (
            self._by_name(observations),
            self._by_name(rewards.tolist()),
            self._by_name(terminated.tolist()),
            self._by_name(truncated.tolist()),
            self._by_name(infos),
        )
        self.agents = [name for name in self.agents if not (results[2][name] or results[3][name])]
        return results

    def _by_name(self, values: Any) -> dict[str, Any]:
        return {name: values[self._indexes[name]] for name in self.agents}

    def state(self) -> Array:
        """Returns the observations of all possible agents, in order."""
        return self._world.observe()[0]

    def render(self) -> Array | None:
        """Returns a picture of the view of the first agent who is still in, if render_mode is "rgb_array"."""
        return self._world.render(self._indexes[self.agents[0]] if self.agents else 0) if self.render_mode else None

    def masses(self) -> Floats:
        """Returns every player's mass: the agents', and then the bots'."""
        return self._world.masses(0)

    def record(self, path: Path | None) -> None:
        """Writes this episode, or the one about to start, for `morula replay`. None stops early."""
        self._world.record(0, path)

    def close(self) -> None:
        self._world.close()


parallel_env = CellsParallelEnv

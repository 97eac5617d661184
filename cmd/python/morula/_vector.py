"""The environment of many agents in many worlds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from morula import _info
from morula._info import Info
from morula._options import Options
from morula._session import RENDER_MODES, Array, Flags, Floats, Step
from morula._worlds import Path, Snapshot, Worlds

if TYPE_CHECKING:
    from typing_extensions import Unpack


class CellsVectorEnv(VectorEnv[Array, Any, Any]):
    """num_envs agents, of which each run of agents_per_world shares a world.

    An episode is one life. An automatic reset starts another in the same world.
    """

    metadata: dict[str, Any] = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        agents_per_world: int = 1,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: "Unpack[Options]",
    ) -> None:
        if agents_per_world < 1 or num_envs % agents_per_world:
            raise ValueError(f"{num_envs} agents do not make worlds of {agents_per_world}")
        if max_episode_steps is not None:  # To Gymnasium, -1 is no limit.
            limits = (0 if max_episode_steps == -1 else max_episode_steps, options.get("max_steps", 0))
            options["max_steps"] = min((limit for limit in limits if limit), default=0)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._manual = self.autoreset_mode != AutoresetMode.NEXT_STEP
        worlds = num_envs // agents_per_world
        self._worlds = Worlds(worlds, agents_per_world, threads=threads, manual_reset=self._manual, **options)
        self.num_envs, self.render_mode = num_envs, self._worlds.render_mode
        self.metadata = self._worlds.new_metadata() | {"autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self._worlds.new_observation_space()
        self.single_action_space = self._worlds.new_action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._sources = [np.random.default_rng() for _ in range(worlds)]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, Info]:
        """A world whose agents are all reset is made anew. Any other goes on, with new lives for those who are."""
        seeds, chosen = self._list_seeds(seed), self._read_mask(options or {})
        agents = self._worlds.agents
        whole = np.all(chosen.reshape(-1, agents), axis=1)
        respawned = chosen & ~np.repeat(whole, agents)
        for agent in np.flatnonzero(respawned).tolist():
            if seeds[agent] is not None:
                raise ValueError(f"agent {agent} cannot be seeded, since others in its world are not being reset")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        worlds = np.flatnonzero(whole).tolist()
        for world in worlds:
            if given := [value for value in seeds[world * agents : (world + 1) * agents] if value is not None]:
                self._sources[world] = np.random.default_rng(given)
        self._worlds.reset({world: self._sources[world] for world in worlds})
        self._worlds.respawn(respawned)
        observations, info = self._worlds.observe()
        return observations, info | _info.masks(chosen)

    def _list_seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"there are {len(seed)} seeds for {self.num_envs} agents")
        return seed

    def _read_mask(self, options: dict[str, Any]) -> Flags:
        mask = np.asarray(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask is {mask.dtype} of the shape {mask.shape}, not {self.num_envs} booleans")
        return mask

    def step(self, actions: Any) -> Step:
        return self._step_manually(actions) if self._manual else self._worlds.step(actions)

    def _step_manually(self, actions: Any) -> Step:
        if self.autoreset_mode == AutoresetMode.DISABLED:
            if (over := np.flatnonzero(self._worlds.info()["cause"])).size:
                raise RuntimeError(f"the episodes of the agents {over} are over: reset them, with a reset_mask")
            return self._worlds.step(actions)
        observations, rewards, terminated, truncated, info = self._worlds.step(actions)
        if (ended := terminated | truncated).any():
            last = np.full(self.num_envs, None, object)
            for agent in np.flatnonzero(ended):
                last[agent] = observations[agent].copy()
            self._worlds.respawn(ended)
            self._worlds.observe_into(observations, ended)
            final = {"final_obs": last, "final_info": info | _info.masks(ended)}
            info = self._worlds.info() | final | {"_final_obs": ended, "_final_info": ended.copy()}
        return observations, rewards, terminated, truncated, info

    def render(self) -> Any:
        """Returns a picture of each agent's view, if render_mode is "rgb_array"."""
        return tuple(map(self._worlds.render, range(self.num_envs))) if self.render_mode else None

    def masses(self, world: int) -> Floats:
        """Returns the mass of every player in a world: the agents', and then the bots'."""
        return self._worlds.masses(world)

    def record(self, world: int, path: Path | None) -> None:
        """Writes a world for `morula replay`, until it is made anew, restored or closed. None stops early."""
        self._worlds.record(world, path)

    def save(self, world: int, into: Snapshot | None = None) -> Snapshot:
        """Copies a world. Giving an earlier snapshot to overwrite is much quicker."""
        return self._worlds.save(world, into)

    def restore(self, world: int, snapshot: Snapshot) -> None:
        """Makes any of the worlds the same as a snapshot."""
        self._worlds.restore(world, snapshot)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_worlds"):  # Gymnasium also closes one whose making failed.
            self._worlds.close()

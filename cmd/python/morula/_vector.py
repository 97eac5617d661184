"""The environment of many agents in many worlds."""

from typing import Any

from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from morula._session import Flags, Floats, Observation, Session, Settings, Snapshot


class CellsVectorEnv(VectorEnv[Floats, Floats, Any]):
    """num_envs agents, of which each run of agents_per_world shares a world.

    An episode is one life. When it ends, that agent's next step starts another in the same world.
    """

    metadata: dict[str, Any] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        agents_per_world: int = 1,
        threads: int = 1,
        mode: str = "ffa",
        settings: Settings | None = None,
        observation: Observation = "features",
        ticks: int = 1,
        max_steps: int = 2000,
    ) -> None:
        if agents_per_world < 1 or num_envs % agents_per_world:
            raise ValueError(f"{num_envs} agents do not make worlds of {agents_per_world}")
        config = {"mode": mode, "settings": dict(settings or {}), "ticks": ticks, "maxSteps": max_steps}
        self._session = Session(observation, num_envs // agents_per_world, agents_per_world, threads=threads, **config)
        self.num_envs = num_envs
        self.single_observation_space = self._session.observation_space
        self.single_action_space = self._session.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        return self._session.reset(self.np_random), {}

    def step(self, actions: Floats) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        return *self._session.step(actions), {}

    def save(self, world: int, into: Snapshot | None = None) -> Snapshot:
        """Copies a world. Giving an earlier snapshot to overwrite is much quicker."""
        return self._session.save(world, into)

    def restore(self, world: int, snapshot: Snapshot) -> None:
        """Makes any of the worlds the same as a snapshot."""
        self._session.restore(world, snapshot)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_session"):  # Gymnasium also closes one whose making failed.
            self._session.close()

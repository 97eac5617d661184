"""Environments of one agent."""

from typing import Any

import gymnasium
import numpy as np

from morula._session import Floats, Observation, Session, Settings, Snapshot


class _OneAgent(gymnasium.Env[Floats, Floats]):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.observation_space, self.action_space = session.observation_space, session.action_space

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        observations, rewards, terminated, truncated = self._session.step(np.asarray(action)[None])
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), {}

    def close(self) -> None:
        self._session.close()


class CellsEnv(_OneAgent):
    """One agent among a mode's bots. An episode is one life in a new world."""

    def __init__(
        self,
        *,
        mode: str = "ffa",
        settings: Settings | None = None,
        observation: Observation = "features",
        ticks: int = 1,
        max_steps: int = 2000,
    ) -> None:
        config = {"mode": mode, "settings": dict(settings or {}), "ticks": ticks, "maxSteps": max_steps}
        super().__init__(Session(observation, 1, 1, **config))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        return self._session.reset(self.np_random)[0], {}

    def save(self, into: Snapshot | None = None) -> Snapshot:
        """Copies the world. Giving an earlier snapshot to overwrite is much quicker."""
        return self._session.save(0, into)

    def restore(self, snapshot: Snapshot) -> None:
        """Returns the world to a snapshot."""
        self._session.restore(0, snapshot)


class LiveEnv(_OneAgent):
    """One agent in a server's room. A step waits for the room's ticks, and a reset for a life."""

    def __init__(
        self,
        url: str,
        *,
        room: str = "ffa",
        name: str = "agent",
        token: str = "",
        observation: Observation = "features",
        ticks: int = 1,
    ) -> None:
        if not url:
            raise ValueError("the url is empty")
        seat = {"room": room, "name": name, "pass": token}
        super().__init__(Session(observation, 1, 1, address=url, seat=seat, ticks=ticks))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        while True:
            observation = self.step(np.zeros(self._session.action_space.shape, np.float32))[0]
            if observation.any():
                return observation, {}

"""Environments of one agent."""

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from morula import _info
from morula._info import Info
from morula._options import Options, Senses
from morula._session import RENDER_MODES, Array, Floats, Session
from morula._worlds import Path, Snapshot, Worlds

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _OneAgent(gymnasium.Env[Array, Any]):
    metadata: dict[str, Any] = {"render_modes": RENDER_MODES}  # noqa: RUF012

    def __init__(self, session: Session) -> None:
        self._session, self.metadata, self.render_mode = session, session.new_metadata(), session.render_mode
        self.observation_space, self.action_space = session.new_observation_space(), session.new_action_space()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, info = self._session.step(np.asarray(action)[None])
        return observations[0], rewards.item(), terminated.item(), truncated.item(), _info.row(info, 0)

    def render(self) -> Any:
        """Returns a picture of the agent's view, if render_mode is "rgb_array"."""
        return self._session.render(0) if self.render_mode else None

    def close(self) -> None:
        self._session.close()


class CellsEnv(_OneAgent):
    """One agent among a mode's bots. An episode is one life in a new world."""

    _session: Worlds

    def __init__(self, **options: "Unpack[Options]") -> None:
        super().__init__(Worlds(1, 1, **options))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._session.reset({0: self.np_random})
        observations, info = self._session.observe()
        return observations[0], _info.row(info, 0)

    def masses(self) -> Floats:
        """Returns every player's mass: the agent's, and then the bots'."""
        return self._session.masses(0)

    def record(self, path: Path | None) -> None:
        """Writes this episode, or the one about to start, for `morula replay`. None stops early."""
        self._session.record(0, path)

    def save(self, into: Snapshot | None = None) -> Snapshot:
        """Copies the world. Giving an earlier snapshot to overwrite is much quicker."""
        return self._session.save(0, into)

    def restore(self, snapshot: Snapshot) -> None:
        """Returns the world to a snapshot."""
        self._session.restore(0, snapshot)


class LiveEnv(_OneAgent):
    """One agent in a server's room, marked as an agent. A step waits for the room's ticks, and a reset for a life."""

    def __init__(
        self, url: str, *, room: str = "ffa", name: str = "agent", token: str = "", **senses: "Unpack[Senses]"
    ) -> None:
        if not url:
            raise ValueError("the url is empty")
        super().__init__(Session({"address": url, "seat": {"room": room, "name": name, "pass": token}}, 1, **senses))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        while True:
            observation, _, terminated, _, info = self.step(np.zeros(self.action_space.shape or ()))
            if info["mass"] > 0 and not terminated:
                return observation, info

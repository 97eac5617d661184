"""Stable-Baselines3's vector interface. It needs `pip install stable-baselines3`."""

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv

from morula._info import Info, rows
from morula._options import Options
from morula._session import Array, Flags, Floats
from morula._vector import CellsVectorEnv

if TYPE_CHECKING:
    from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices
    from typing_extensions import Unpack

__all__ = ["CellsVecEnv"]


class CellsVecEnv(VecEnv):
    """A CellsVectorEnv, which is its attribute env. The agents share that one object, whatever indices are given."""

    def __init__(
        self, num_envs: int = 1, *, agents_per_world: int = 1, threads: int = 1, **options: "Unpack[Options]"
    ) -> None:
        mode = AutoresetMode.SAME_STEP
        env = CellsVectorEnv(
            num_envs, agents_per_world=agents_per_world, threads=threads, autoreset_mode=mode, **options
        )
        self.env = env
        super().__init__(num_envs, env.single_observation_space, env.single_action_space)
        self.metadata["render_fps"] = env.metadata["render_fps"]

    def reset(self) -> Array:
        observations, info = self.env.reset(seed=self._seeds)
        self.reset_infos = rows(info)
        self._reset_seeds()
        self._reset_options()
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Floats, Flags, list[Info]]:
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        infos, ended = rows(info), terminated | truncated
        if ended.any():
            last_infos = rows(info["final_info"])
            for agent in np.flatnonzero(ended):
                self.reset_infos[agent] = infos[agent]
                infos[agent] = last_infos[agent] | {"terminal_observation": info["final_obs"][agent]}
        for row, cut_short in zip(infos, truncated.tolist(), strict=True):
            row["TimeLimit.truncated"] = cut_short
        return observations, rewards, ended, infos

    def get_images(self) -> list[Array | None]:
        return list(self.env.render() or [None] * self.num_envs)

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: "VecEnvIndices" = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: "VecEnvIndices" = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: "VecEnvIndices" = None, **kwargs: Any) -> list[Any]:
        """Calls the method once, and gives each agent its result."""
        result = getattr(self.env, method_name)(*args, **kwargs)
        return [result for _ in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: "VecEnvIndices" = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

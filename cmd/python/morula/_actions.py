"""Action spaces, and how their actions become the numbers that the library takes."""

from typing import Any, get_args

import numpy as np
from gymnasium.spaces import Box, Discrete, MultiDiscrete, Space
from numpy.typing import NDArray

from morula._options import Actions, check_choice, check_count

_MAX_DIRECTIONS = 360


class ActionTable:
    """Course 0 stays, and the others go clockwise from the right. A discrete action is course + courses * press."""

    def __init__(self, kind: Actions, buttons: int, directions: int) -> None:
        check_choice("actions", kind, get_args(Actions))
        check_count("directions", directions, _MAX_DIRECTIONS)
        self._kind, self._buttons = kind, buttons
        angles = np.arange(directions) * 2 * np.pi / directions
        self._courses = np.vstack([[0, 0], np.column_stack([np.cos(angles), np.sin(angles)]).round(9)])
        self._presses = np.eye(1 + buttons)[:, 1:]
        self._counts = np.array(self._count_choices())

    def _count_choices(self) -> int | list[int]:
        if self._kind == "discrete":
            return len(self._courses) * len(self._presses)
        return [len(self._courses)] + [2] * self._buttons

    def new_space(self) -> Space[Any]:
        if self._kind == "continuous":
            return Box(-1, 1, (2 + self._buttons,), np.float32)
        return Discrete(int(self._counts)) if self._kind == "discrete" else MultiDiscrete(self._counts)

    def decode(self, actions: NDArray[Any]) -> NDArray[Any]:
        if self._kind == "continuous":
            return actions
        wrong = (actions < 0) | (actions >= self._counts) | (actions % 1 != 0)
        if wrong.any():
            raise ValueError(f"{actions[wrong.nonzero()[0][0]]} is no action of {self.new_space()}")
        choices = actions.astype(np.intp)
        if self._kind == "discrete":
            press, course = np.divmod(choices, len(self._courses))
            return np.hstack([self._courses[course], self._presses[press]])
        return np.hstack([self._courses[choices[:, 0]], choices[:, 1:]])

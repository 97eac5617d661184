"""Gymnasium environments over Morula's cell game. docs/training.md describes them.

morula.pettingzoo and morula.sb3 have those libraries' interfaces.
"""

import gymnasium

from morula._single import CellsEnv, LiveEnv
from morula._vector import CellsVectorEnv
from morula._worlds import Snapshot

__all__ = ["CellsEnv", "CellsVectorEnv", "LiveEnv", "Snapshot"]

gymnasium.register("Morula/Cells-v0", entry_point="morula:CellsEnv", vector_entry_point="morula:CellsVectorEnv")

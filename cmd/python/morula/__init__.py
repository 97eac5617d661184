"""Gymnasium environments over Morula's cell game. docs/training.md describes them."""

import gymnasium

from morula._session import Snapshot
from morula._single import CellsEnv, LiveEnv
from morula._vector import CellsVectorEnv

__all__ = ["CellsEnv", "CellsVectorEnv", "LiveEnv", "Snapshot"]

gymnasium.register("Morula/Cells-v0", entry_point="morula:CellsEnv", vector_entry_point="morula:CellsVectorEnv")

"""Times agent steps on one thread, with feature observations in ffa and random actions."""

import time

import morula

STEPS = 2000

for worlds, agents in [(1, 1), (16, 1), (8, 8), (4, 16), (2, 32), (1, 64)]:
    env = morula.CellsVectorEnv(worlds * agents, agents_per_world=agents)
    env.reset(seed=0)
    env.action_space.seed(0)
    actions = [env.action_space.sample() for _ in range(STEPS)]
    start = time.perf_counter()
    for action in actions:
        env.step(action)
    rate = STEPS * env.num_envs / (time.perf_counter() - start)
    print(f"{worlds:2} worlds of {agents:2} agents: {rate:9,.0f} agent steps a second")
    env.close()

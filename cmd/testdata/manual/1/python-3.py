import sandtable

with sandtable.AECEnv("acw") as env:
    env.reset(seed=7)
    for agent in env.agent_iter():
        obs, reward, terminated, truncated, info = env.last()
        env.step(None if terminated or truncated else env.action_space(agent).sample(obs["action_mask"]))

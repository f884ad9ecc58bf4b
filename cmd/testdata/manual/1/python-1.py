import gymnasium
import sandtable

with gymnasium.make("sandtable/evolution-v0", opponent="scripted", seat=0) as env:
    obs, info = env.reset(seed=7)
    terminated = truncated = False
    while not (terminated or truncated):
        action = env.action_space.sample(obs["action_mask"])
        obs, reward, terminated, truncated, info = env.step(action)
    print(reward, info["reason"])

import gymnasium
import sandtable

with gymnasium.make_vec("sandtable/battle-v0", 16, opponent="random") as envs:
    obs, infos = envs.reset(seed=7)
    obs, rewards, terminated, truncated, infos = envs.step(envs.action_masks().argmax(1))

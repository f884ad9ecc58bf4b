# learn.py
import gymnasium
import numpy as np
import sandtable

GAME, ENVS = "connect4", 256
envs = gymnasium.make_vec(f"sandtable/{GAME}-v0", ENVS, opponent="scripted", seat="random")
rng = np.random.default_rng(1)
weights = np.zeros(len(envs.features.menu))
traces = np.zeros((ENVS, len(weights)))  # each game's gradient of the log-probability of its actions
baseline = 0.0

obs, _ = envs.reset(seed=1)
for _ in range(600):
    menu, mask = obs["menu"], envs.action_masks()
    logits = np.where(mask, menu @ weights, -1e9)
    chances = np.exp(logits - logits.max(1, keepdims=True))
    chances /= chances.sum(1, keepdims=True)
    actions = (logits + rng.gumbel(size=logits.shape)).argmax(1)
    traces += menu[np.arange(ENVS), actions] - np.einsum("ea,eaf->ef", chances, menu)

    obs, rewards, terminated, truncated, _ = envs.step(actions)
    if (ended := terminated | truncated).any():
        weights += 0.05 * (rewards[ended] - baseline) @ traces[ended]
        baseline += 0.05 * (rewards[ended].mean() - baseline)
        traces[ended] = 0
print(f"mean reward of the last games: {baseline:.2f}")
np.save("weights.npy", weights)

# The same policy as a Sandtable model: its network has a direct path from an entry's features to its logit.
tensors = {name: np.zeros(shape) for name, shape in sandtable.model_shapes(envs.features).items()}
sandtable.save_model("mine.safetensors", GAME, tensors | {"policy.menu": weights})
envs.close()

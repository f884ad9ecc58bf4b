"""PPO (Schulman et al., 2017) against the scripted agent, with a network that scores the menu's rows.

python ppo.py battle --steps 3000000 --out ppo.pt
sandtable match battle "exec:python ppo.py --play ppo.pt" scripted
"""

import argparse
import math
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import sandtable

ENVS, HORIZON = 256, 32  # A rollout is so many steps of so many games.
EPOCHS, MINIBATCH = 2, 512
RATE, CLIP, LAMBDA, ENTROPY = 3e-3, 0.2, 0.9, 0.01
WIDTH = 64
INPUTS = "globals", "menu", "action_mask"

Batch = dict[str, Tensor]


class Network(nn.Module):
    """Gives each menu entry a logit from its own row and the position, and the position a value from -1 to 1."""

    def __init__(self, globals_width: int, menu_width: int) -> None:
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(globals_width, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())
        self.row, self.context = nn.Linear(menu_width, WIDTH), nn.Linear(WIDTH, WIDTH)
        self.logit = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.direct = nn.Linear(menu_width, 1)
        self.value = nn.Sequential(nn.Linear(WIDTH, 1), nn.Tanh())

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return the logits and values. Most of a menu is padding, so only its real rows are scored."""
        trunk = self.trunk(batch["globals"])
        position, entry = batch["action_mask"].nonzero(as_tuple=True)
        rows = batch["menu"][position, entry]
        scores = self.logit(self.row(rows) + self.context(trunk)[position]) + self.direct(rows)
        logits = torch.full(batch["action_mask"].shape, -1e9).index_put((position, entry), scores[:, 0])
        return logits, self.value(trunk)[:, 0]


def tensors(observations: sandtable.Observation) -> Batch:
    """Return the arrays that the network reads."""
    return {key: torch.from_numpy(observations[key]) for key in INPUTS}


@torch.no_grad()
def roll_out(network: Network, envs: sandtable.VectorEnv, now: Batch) -> tuple[Batch, Batch, list[float]]:
    """Play on from a batch of positions. Return the samples, the positions reached and the games' scores."""
    steps, scores = [], []
    for _ in range(HORIZON):
        logits, value = network(now)
        action = torch.multinomial(logits.softmax(1), 1)
        observations, reward, terminated, truncated, _ = envs.step(action[:, 0].numpy())
        over = terminated | truncated
        outcome = {"reward": torch.from_numpy(reward).float(), "over": torch.from_numpy(over)}
        steps.append(now | outcome | {"action": action, "value": value, "log": logits.log_softmax(1).gather(1, action)})
        now = tensors(observations)
        scores += ((reward[over] + 1) / 2).tolist()
    ahead = network(now)[1]
    for step in reversed(steps):
        step["return"] = torch.where(step["over"], step["reward"], ahead)
        ahead = LAMBDA * step["return"] + (1 - LAMBDA) * step["value"]
    return {key: torch.cat([step[key] for step in steps]) for key in steps[0]}, now, scores


def learn(network: Network, optimiser: torch.optim.Optimizer, samples: Batch) -> None:
    """Take the clipped policy gradient's steps on a rollout."""
    # The step after a game's last only starts the next game, and has an empty menu.
    real = samples["action_mask"].any(1).nonzero()[:, 0]
    advantage = samples["return"] - samples["value"]
    samples["advantage"] = (advantage - advantage[real].mean()) / (advantage[real].std() + 1e-6)
    for _ in range(EPOCHS):
        for chosen in real[torch.randperm(len(real))].chunk(ENVS * HORIZON // MINIBATCH):
            batch = {key: rows.index_select(0, chosen) for key, rows in samples.items()}
            logits, value = network(batch)
            logs = logits.log_softmax(1)
            ratio = (logs.gather(1, batch["action"]) - batch["log"]).exp()[:, 0]
            gain = torch.min(ratio * batch["advantage"], ratio.clamp(1 - CLIP, 1 + CLIP) * batch["advantage"])
            entropy = -(logs.exp() * logs).sum(1)
            loss = ((value - batch["return"]) ** 2 - gain - ENTROPY * entropy).mean()
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()


def train(game: str, steps: float, minutes: float, seed: int) -> Network:
    """Train until either limit, with a learning rate that falls to nothing by then."""
    torch.manual_seed(seed)
    started, done, progress = time.monotonic(), 0, 0.0
    with sandtable.VectorEnv(game, ENVS, "scripted", seat="random") as envs:
        network = Network(len(envs.features.globals), len(envs.features.menu))
        optimiser = torch.optim.Adam(network.parameters(), RATE, fused=True)
        now = tensors(envs.reset(seed=seed * ENVS)[0])
        scores: list[float] = []
        while progress < 1:
            optimiser.param_groups[0]["lr"] = RATE * (1 - progress)
            samples, now, ended = roll_out(network, envs, now)
            learn(network, optimiser, samples)
            done, scores = done + ENVS * HORIZON, scores + ended
            progress = max(done / steps, (time.monotonic() - started) / 60 / minutes)
            if len(scores) >= 1000:
                print(f"{done} steps: {np.mean(scores):.1%} in the last {len(scores)} games", flush=True)
                scores = []
    print(f"trained for {done} steps")
    return network


@torch.no_grad()
def score(network: Network, game: str) -> str:
    """Return the score of the highest logits against the scripted agent, on set-ups that training did not see."""
    scores: list[list[float]] = [[] for _ in range(100)]
    with sandtable.VectorEnv(game, len(scores), "scripted", seat="random") as envs:
        observations, _ = envs.reset(seed=10**9)
        # Each environment gives ten games. The first thousand to end would favour short ones.
        while min(map(len, scores)) < 10:
            observations, reward, terminated, truncated, _ = envs.step(
                network(tensors(observations))[0].argmax(1).numpy()
            )
            for i in np.flatnonzero(terminated | truncated):
                scores[i].append((reward[i] + 1) / 2)
    kept = np.array([own[:10] for own in scores])
    return f"{kept.mean():.1%} ± {1.96 * kept.std() / kept.size**0.5:.1%} against scripted, in {kept.size} games"


def play(path: Path) -> None:
    """Be a bot that takes the entry with the highest logit."""
    weights = torch.load(path)
    network = Network(weights["trunk.0.weight"].shape[1], weights["row.weight"].shape[1]).requires_grad_(False)
    network.load_state_dict(weights)

    def policy(observation: sandtable.Observation) -> int:
        return int(network({key: rows[None] for key, rows in tensors(observation).items()})[0].argmax())

    sandtable.serve(policy)


def main() -> None:
    """Train, or play."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", nargs="?", default="battle")
    parser.add_argument("--steps", type=int, help="stop after so many of its own decisions")
    parser.add_argument("--minutes", type=float, help="stop after so long; by default 15, unless --steps is given")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("ppo.pt"), help="the file for the weights")
    parser.add_argument("--force", action="store_true", help="replace that file")
    parser.add_argument("--play", type=Path, metavar="FILE", help="be a bot with these weights")
    args = parser.parse_args()
    torch.set_num_threads(1)  # So small a network gains nothing from more.
    if args.play:
        play(args.play)
    elif (args.out.exists() and not args.force) or not args.out.parent.is_dir():
        parser.error(f"--out needs a new file in a folder that exists, or --force: not {args.out}")
    else:
        minutes = args.minutes or (math.inf if args.steps else 15)
        network = train(args.game, args.steps or math.inf, minutes, args.seed)
        torch.save(network.state_dict(), args.out)
        print(score(network, args.game))


if __name__ == "__main__":
    main()

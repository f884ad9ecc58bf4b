"""AlphaZero with a small transformer. The engine plays and searches, by Gumbel's method; this file is the network.

python alphazero.py connect4 --steps 200000 --out alphazero.pt
sandtable match connect4 "exec:python alphazero.py --play alphazero.pt --sims 64" scripted
"""

import argparse
import collections
import math
import random
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import sandtable

ENVS, SIMS = 64, 16
BATCH = 256
REPLAY, REUSE = 128, 4  # The batches that are kept, and the gradient steps for each new one.
RATE = 3e-3
WIDTH, HEADS, LAYERS = 32, 2, 1
INPUTS = "globals", "entities", "menu"

Batch = dict[str, Tensor]


class Transformer(nn.Module):
    """Reads a token for the position, one for each entity and one for each menu entry, which gives its logit."""

    def __init__(self, widths: list[int]) -> None:
        super().__init__()
        self.widths = widths
        # A column of ones stands for the bias, which lets a game without entities have this layer too.
        self.embed = nn.ModuleList(nn.Linear(width + 1, WIDTH, bias=False) for width in widths)
        self.links = nn.Linear(2 * WIDTH, WIDTH, bias=False)
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(WIDTH, HEADS, 2 * WIDTH, dropout=0, batch_first=True, norm_first=True)
            for _ in range(LAYERS)
        )
        self.logit, self.value = nn.Linear(WIDTH, 1), nn.Linear(WIDTH, 1)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return the logits, and the log-odds of the values."""
        # Real rows come first, so the padding that the whole batch has can be cut off.
        entities, entries = (int(batch[key].sum(1).max()) for key in ("entity_mask", "action_mask"))
        rows = batch["globals"][:, None], batch["entities"][:, :entities], batch["menu"][:, :entries]
        whole, units, menu = (
            embed(nn.functional.pad(part, (0, 1), value=1)) for embed, part in zip(self.embed, rows, strict=True)
        )
        # Each entry also sees its actor and its target. A link of -1 picks the row of zeros at the end.
        linked = nn.functional.pad(units, (0, 0, 0, 1))[
            torch.arange(len(menu))[:, None, None], batch["menu_links"][:, :entries]
        ]
        tokens = torch.cat([whole, units, menu + self.links(linked.flatten(2))], 1)
        masks = batch["action_mask"][:, :1], batch["entity_mask"][:, :entities], batch["action_mask"][:, :entries]
        for layer in self.layers:
            tokens = layer(tokens, src_key_padding_mask=torch.cat(masks, 1) == 0)
        logits = nn.functional.pad(self.logit(tokens[:, -entries:])[..., 0], (0, batch["menu"].shape[1] - entries))
        return logits.masked_fill(batch["action_mask"] == 0, -1e9), self.value(tokens[:, 0])[:, 0]

    @torch.no_grad()
    def evaluate(self, observations: sandtable.Observation) -> tuple[Tensor, Tensor]:
        """Judge the leaves of the engine's search."""
        logits, value = self(tensors(observations))
        return logits, value.sigmoid()


def tensors(arrays: sandtable.Observation) -> Batch:
    """Return the same arrays for PyTorch."""
    return {key: torch.from_numpy(array) for key, array in arrays.items()}


def draw(replay: collections.deque[Batch]) -> Batch:
    """Return decisions from many batches, as those of one batch are from few games."""
    parts = [(batch, torch.randint(BATCH, (BATCH // 16,))) for batch in random.choices(replay, k=16)]
    return {key: torch.cat([batch[key].index_select(0, rows) for batch, rows in parts]) for key in replay[0]}


def train(game: str, steps: float, minutes: float, seed: int) -> Transformer:
    """Train until either limit, with a learning rate that falls to nothing by then."""
    torch.manual_seed(seed)
    random.seed(seed)
    with sandtable.Env(game, None) as env:
        network = Transformer([len(getattr(env.features, part)) for part in INPUTS])
    optimiser = torch.optim.AdamW(network.parameters(), RATE, fused=True)
    replay: collections.deque[Batch] = collections.deque(maxlen=REPLAY)
    started, done = time.monotonic(), 0
    with sandtable.SelfPlay(game, network.evaluate, ENVS, SIMS, seed, batch_size=BATCH) as games:
        for fresh in games:
            replay.append(tensors(fresh))
            progress = max(done / steps, (time.monotonic() - started) / 60 / minutes)
            if progress >= 1:
                break
            optimiser.param_groups[0]["lr"] = RATE * (1 - progress)
            for _ in range(REUSE):
                batch = draw(replay)
                logits, value = network(batch)
                policy_loss = nn.functional.cross_entropy(logits, batch["policy"])
                value_loss = nn.functional.binary_cross_entropy_with_logits(value, batch["value"])
                optimiser.zero_grad()
                torch.autograd.backward(policy_loss + value_loss)
                optimiser.step()
            done += BATCH
            if done % (50 * BATCH) == 0:
                print(f"{done} steps: policy loss {policy_loss:.3f}, value loss {value_loss:.3f}", flush=True)
        print(f"trained for {done} steps, from {games.games} games")
    return network


@torch.no_grad()
def score(network: Transformer, game: str) -> str:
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


def play(path: Path, sims: int) -> None:
    """Be a bot that searches with the network."""
    saved = torch.load(path)
    network = Transformer(saved["widths"])
    network.load_state_dict(saved["weights"])
    sandtable.serve_network(network.evaluate, sims)


def main() -> None:
    """Train, or play."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("game", nargs="?", default="connect4")
    parser.add_argument("--steps", type=int, help="stop after so many decisions of self-play")
    parser.add_argument("--minutes", type=float, help="stop after so long; by default 10, unless --steps is given")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path("alphazero.pt"), help="the file for the weights")
    parser.add_argument("--force", action="store_true", help="replace that file")
    parser.add_argument("--play", type=Path, metavar="FILE", help="be a bot with these weights")
    parser.add_argument("--sims", type=int, default=64, help="the bot's simulations for each decision")
    args = parser.parse_args()
    torch.set_num_threads(1)  # So small a network gains nothing from more.
    if args.play:
        play(args.play, args.sims)
    elif (args.out.exists() and not args.force) or not args.out.parent.is_dir():
        parser.error(f"--out needs a new file in a folder that exists, or --force: not {args.out}")
    else:
        minutes = args.minutes or (math.inf if args.steps else 10)
        network = train(args.game, args.steps or math.inf, minutes, args.seed)
        torch.save({"widths": network.widths, "weights": network.state_dict()}, args.out)
        print(score(network, args.game), "without search")


if __name__ == "__main__":
    main()

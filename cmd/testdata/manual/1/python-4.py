import random
import sandtable

def search(position):
    def playout(entry):
        state = position.sample()
        seat = state.seat
        state.step(entry)
        while not state.done:
            state.step(random.randrange(state.entries))
        return state.rewards[seat]

    return max(range(len(position.menu())), key=lambda entry: sum(playout(entry) for _ in range(5)))

with sandtable.Env("connect4") as env:
    env.reset(seed=7)
    saved = env.snapshot()
    env.step(search(env))
    obs, info = env.restore(saved)

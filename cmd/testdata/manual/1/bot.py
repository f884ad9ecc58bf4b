# bot.py
import sys, numpy as np, sandtable
weights = np.load(sys.argv[1])
def policy(obs):
    return np.where(obs["action_mask"], obs["menu"] @ weights, -np.inf).argmax()
sandtable.serve(policy)

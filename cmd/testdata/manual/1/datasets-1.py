import numpy as np

data = np.load("games.npz")
searched = data["agent"] == 0
menu, policy, outcome = (data[name][searched] for name in ("menu", "policy", "outcome"))
print(menu.shape, data["menu_names"][:3])

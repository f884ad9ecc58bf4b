game: pig
opponent: random
rating_games: 4
games: 16
seeds: 2
points: 2
settings: {method: ppo, network: {entity: 16, trunk: 16, entry: 16}}
grid: {rate: [0.004]}

package results

// NoPartner is the [Game.Partner] of a game that is in no pair.
const NoPartner = -1

// pairUp pairs games with the seats traded: first those that follow one another among
// the same two players' games of a round, and then neighbours in the file.
func pairUp(games []Game) {
	type meeting struct {
		round     int64
		low, high int
	}
	latest := map[meeting]int{}
	for i, game := range games {
		if game.round == 0 {
			continue
		}
		key := meeting{game.round, min(game.White, game.Black), max(game.White, game.Black)}
		if earlier, ok := latest[key]; ok {
			pair(games, earlier, i)
		}
		latest[key] = i
	}
	for i := 1; i < len(games); i++ {
		pair(games, i-1, i)
	}
}

// pair makes two games a pair, if they can be one.
func pair(games []Game, i, j int) {
	a, b := &games[i], &games[j]
	free := a.Partner == NoPartner && b.Partner == NoPartner
	if free && a.White == b.Black && a.Black == b.White && !a.SeatsUnknown && !b.SeatsUnknown {
		a.Partner, b.Partner = j, i
	}
}

package rating_test

import (
	"fmt"

	"github.com/sandtable/sandtable/league/rating"
)

func ExampleFit() {
	// Player 1 takes three points in four from player 0, and player 2 as many from player 1.
	threeInFour := rating.Pairs{2: 50, 4: 50}
	ratings := rating.Fit(3, []rating.Meeting{{A: 1, B: 0, Pairs: threeInFour}, {A: 2, B: 1, Pairs: threeInFour}}, 0)
	for _, elo := range ratings.Elo {
		fmt.Printf("%.0f\n", elo.Value)
	}
	// Output:
	// 0
	// 191
	// 382
}

func ExampleSPRT() {
	test := rating.SPRT{Elo0: 0, Elo1: 10, Alpha: 0.05, Beta: 0.05}
	fmt.Println(test.Verdict(test.LLR(rating.Pairs{2, 0, 5, 0, 3})))
	fmt.Println(test.Verdict(test.LLR(rating.Pairs{200, 0, 500, 0, 300})))
	// Output:
	// undecided
	// H1
}

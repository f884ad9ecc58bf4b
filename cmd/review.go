package cmd

import (
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents/coach"
	"github.com/sandtable/sandtable/env"
)

func (a *app) reviewCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "review RECORD",
		Short: "Split a recorded game into luck and decisions",
		Long: "Follow seat 0's chance of winning through a recorded game, and put each change down to the dice\n" +
			"or to a side's decision. List the costliest decisions, each with a better one. A draw counts as\n" +
			"half a win. The record - is standard input.",
		Example: "  sandtable match evolution scripted neural --games 2 --records games\n" +
			"  sandtable review games/game-000001.json",
		Args: cobra.ExactArgs(1),
	}
	judge, workers := addJudge(c), addWorkers(c)
	c.Flags().Lookup("workers").Usage = "steps to judge at once"
	c.RunE = func(c *cobra.Command, args []string) error {
		record, err := readRecordOrStdin(args[0])
		if err != nil {
			return err
		}
		if err := a.verify(record); err != nil {
			return fmt.Errorf("%s: %s", args[0], printable(err.Error()))
		}
		rules, err := a.catalogue().Rules(record.Rules)
		if err != nil {
			return err
		}
		reviewer, err := coach.New(rules, *judge)
		if err != nil {
			return err
		}
		bar := a.newProgress("review")
		progress := func(share float64) { bar.set(share, fmt.Sprintf("%.0f%% reviewed", 100*share)) }
		review, err := reviewer.Review(c.Context(), record, coach.ReviewOptions{Workers: workers.n, Progress: progress})
		bar.finish()
		if err != nil {
			return err
		}
		return a.print(review, tellReview(record, review))
	}
	stopPromptly(c)
	return c
}

func addJudge(c *cobra.Command) *string {
	return c.Flags().String("judge", "",
		"the `agent` whose model or script values positions, such as neural:model=FILE "+
			"(default: the best that the game ships)")
}

// tellReview gives the steps first, so that the summary stays on the screen.
func tellReview(record *env.Record, review *coach.Review) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "Step\tSeat\tChance\tDice\tDecision\tUnforeseen\tAction")
	for _, s := range review.Steps {
		action := printable(s.Action)
		switch s.Kind {
		case env.CorrectionEntry:
			action = fmt.Sprintf("(a correction, %+.1f) %s", 100*s.Corrections, action)
		case env.ForfeitEntry, coach.ForcedStep:
			action = strings.TrimSpace("(" + s.Kind + ") " + action)
		}
		fmt.Fprintf(w, "%d\t%d\t%.1f%%\t%s\t%s\t%s\t%s\n", s.Entry+1, s.Seat, 100*s.After,
			points(s.Luck), points(s.Costs[1]-s.Costs[0]), points(s.Unforeseen), action)
	}
	fmt.Fprintf(w, "\nA game of %s: %s in seat 0, %s in seat 1.\n",
		record.Rules, printable(record.Players[0]), printable(record.Players[1]))
	if n := record.Unchecked(); n > 0 {
		fmt.Fprintf(w, "Its first %d steps were played under other rules, and the review starts after them.\n", n)
	}
	tellAccount(w, review)
	_ = w.Flush() // A strings.Builder never fails.
	tellCostliest(&text, review.Costliest)
	return text.String()
}

func tellAccount(w *tabwriter.Writer, review *coach.Review) {
	fmt.Fprintf(w, "Seat 0's chance at the start\t%6.1f%%\n", 100*review.Start)
	fmt.Fprintf(w, "The dice\t%+6.1f", 100*review.Luck)
	if review.LuckSpread > 0 {
		fmt.Fprintf(w, "   percentile %.0f for seat 0, where 50 is even luck",
			min(max(review.LuckPercentile, 1), 99))
	}
	fmt.Fprintln(w)
	for seat, change := range [2]float64{0 - review.Costs[0], review.Costs[1]} {
		fmt.Fprintf(w, "Seat %d's decisions\t%+6.1f   each cost %.2f on average, against the best option\n",
			seat, 100*change, 100*review.MeanCosts[seat])
	}
	fmt.Fprintf(w, "Unforeseen\t%+6.1f   the judge changed its mind, or a secret came out\n", 100*review.Unforeseen)
	if review.Corrections != 0 {
		fmt.Fprintf(w, "Corrections\t%+6.1f\n", 100*review.Corrections)
	}
	end := "The result"
	if !review.Finished {
		end = "The chance now, unfinished"
	}
	fmt.Fprintf(w, "%s\t%6.1f%%\n", end, 100*review.Result)
}

func tellCostliest(text *strings.Builder, steps []coach.Step) {
	if len(steps) == 0 {
		text.WriteString("\nNo decision is found to have cost a point of chance.\n")
		return
	}
	text.WriteString("\nThe costliest decisions, with their maker's chance:\n")
	for _, s := range steps {
		fmt.Fprintf(text, "%4d. Seat %d lost %.1f points\n        played  %5.1f%%  %s\n        better  %5.1f%%  %s\n",
			s.Entry+1, s.Seat, 100*s.Cost, 100*(s.Better.Chance-s.Cost), printable(s.Action),
			100*s.Better.Chance, printable(s.Better.Action))
		if len(s.Better.Reasons) > 0 {
			fmt.Fprintf(text, "%24s%s\n", "", printable(strings.Join(s.Better.Reasons, "; ")))
		}
	}
}

// points returns a change of chance in percentage points, or nothing if it rounds to none.
func points(change float64) string {
	if math.Abs(change) < 0.0005 {
		return ""
	}
	return fmt.Sprintf("%+.1f", 100*change)
}

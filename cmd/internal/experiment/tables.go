package experiment

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/sandtable/sandtable/env/kit/phrase"
)

// caption says how the table's figures were taken.
func (r *Report) caption() string {
	search := "without search"
	if r.Sims > 0 {
		search = fmt.Sprintf("with %d simulations", r.Sims)
	}
	return strings.Join(append([]string{fmt.Sprintf(
		"%s after %d training games. Each run played %d games against %s, %s; that opponent is at 0 Elo. "+
			"The figures are interquartile means over %s, with 95%% bootstrap intervals.",
		r.Game, r.Games, r.RatingGames, r.Opponent, search, phrase.Count(r.Seeds, "seed"),
	)}, r.Notes...), " ")
}

// cells returns a variant's score in percent, its Elo, and their intervals.
func (p point) cells() []string {
	return []string{
		fmt.Sprintf("%.1f", 100*p.Score), fmt.Sprintf("[%.1f, %.1f]", 100*p.Low, 100*p.High),
		fmt.Sprintf("%+.0f", p.Elo), fmt.Sprintf("[%+.0f, %+.0f]", p.EloLow, p.EloHigh),
	}
}

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", `\<`, "`", "\\`", "](", `]\(`)

// String returns the table in Markdown, with its columns lined up.
func (r *Report) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 1, ' ', 0)
	row := func(cells ...string) { fmt.Fprintf(table, "| %s\t|\n", strings.Join(cells, "\t| ")) }
	row("Variant", "Score (%)", "95% interval", "Elo", "95% interval")
	row("---", "---", "---", "---", "---")
	for _, v := range r.Variants {
		row(append([]string{markdownEscapes.Replace(v.Name)}, v.cells()...)...)
	}
	_ = table.Flush() // A strings.Builder never fails.
	return text.String() + "\n" + strings.ReplaceAll(markdownEscapes.Replace(r.caption()), ". ", ".\n") + "\n"
}

var latexEscapes = strings.NewReplacer(
	`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
	"^", `\textasciicircum{}`, "~", `\textasciitilde{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
)

func (r *Report) latex() string {
	var rows strings.Builder
	for _, v := range r.Variants {
		fmt.Fprintf(&rows, "    %s & $%s$ \\\\\n", latexEscapes.Replace(v.Name), strings.Join(v.cells(), "$ & $"))
	}
	return fmt.Sprintf(`%% Needs \usepackage{booktabs}.
\begin{table}
  \centering
  \caption{%s}
  \begin{tabular}{lrcrc}
    \toprule
    Variant & Score (\%%) & 95\%% interval & Elo & 95\%% interval \\
    \midrule
%s    \bottomrule
  \end{tabular}
\end{table}
`, latexEscapes.Replace(r.caption()), rows.String())
}

// csv has a row for each snapshot of each run.
func (r *Report) csv() ([]byte, error) {
	rows := [][]string{{"variant", "seed", "games", "score", "elo"}}
	for _, v := range r.Variants {
		for _, run := range v.Runs {
			for i, games := range run.Games {
				if i == 0 || games > run.Games[i-1] {
					rows = append(rows, []string{
						v.Name, strconv.Itoa(run.Seed), strconv.Itoa(games),
						fmt.Sprintf("%.4f", run.Scores[i]), fmt.Sprintf("%.1f", run.Elos[i]),
					})
				}
			}
		}
	}
	var text bytes.Buffer
	err := csv.NewWriter(&text).WriteAll(rows)
	return text.Bytes(), err
}

package cmd

import (
	"bytes"
	"errors"
	"image/png"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/picture"
	"github.com/sandtable/sandtable/league/advice"
)

func (a *app) openingsCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "openings GAME",
		Short: "Compare the choices before the first turn, by whole games",
		Long: "Compare each seat's order of play, edges, purchases and deployments by playing whole games after each,\n" +
			"and give their scores with 95% intervals. A scenario that draws its table is played on the seed's first.",
		Example: "  sandtable openings evolution/crossroads\n" +
			"  sandtable openings my-battle.yaml --seat 1 --out deployment.png",
		Args: cobra.ExactArgs(1),
	}
	flags, armies, seat := addQuestion(c, advice.OpeningsGames, "level3"), addArmy(c), addSeat(c, "the seat to advise")
	path := c.Flags().String("out", "", "a PNG `FILE` for a map of the best deployment, of the first seat that is advised")
	c.RunE = func(c *cobra.Command, args []string) (err error) {
		if *path != "" && !strings.EqualFold(filepath.Ext(*path), ".png") {
			return wrongf("the map is a PNG, so --out must end in .png")
		}
		openings := advice.Openings{Seats: seat.seats}
		openings.Setting, err = a.openQuestion(flags, args[0], armies, advice.CheckGames)
		if err != nil {
			return err
		}
		out, err := a.claimIfNamed(*path)
		if err != nil {
			return err
		}
		var answer *advice.Opening
		err = a.ask(c, flags, &openings.Setting, func(show func(advice.Status)) (err error) {
			openings.Progress = func(o *advice.Opening) { show(o.Status) }
			answer, err = openings.Ask(c.Context())
			return err
		})
		if answer == nil {
			return err
		}
		if out != nil {
			err = errors.Join(err, out.writeDeployment(answer))
		}
		return errors.Join(err, a.print(answer, answer.String()))
	}
	return c
}

func (o output) writeDeployment(answer *advice.Opening) error {
	question, ok := answer.Deployment()
	if !ok {
		return errors.New("no deployments were compared, so there is no map")
	}
	view := question.Choices[0].Position
	pixels, err := picture.Draw(view, question.Seat, func() (string, error) { return picture.Text(view.View()) })
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, pixels); err != nil {
		return err
	}
	return o.write(file.Bytes())
}

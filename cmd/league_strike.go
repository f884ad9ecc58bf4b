package cmd

import (
	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/league/store"
)

func (a *app) leagueStrike(file *database) *cobra.Command {
	return &cobra.Command{
		Use:   "strike NAME",
		Short: "Take an entrant's games out of every rating, and stop it from playing",
		Long: "Take the games of every version of an entrant out of every rating, and stop it from playing.\n" +
			"Nothing is deleted: 'league reinstate' undoes it.",
		Args: cobra.ExactArgs(1),
		RunE: a.changeStruck(file, (*store.Store).Strike, true, " is struck. Its games count in no rating.\n"),
	}
}

func (a *app) leagueReinstate(file *database) *cobra.Command {
	return &cobra.Command{
		Use:   "reinstate NAME",
		Short: "Put a struck entrant and its games back",
		Args:  cobra.ExactArgs(1),
		RunE:  a.changeStruck(file, (*store.Store).Reinstate, false, " is reinstated. Its games count again.\n"),
	}
}

func (a *app) changeStruck(
	file *database, change func(*store.Store, string) (string, error), struck bool, outcome string,
) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		return file.use(func(db *store.Store) error {
			name, err := change(db, args[0])
			if err != nil {
				return err
			}
			return a.print(map[string]any{"name": name, "struck": struck}, name+outcome)
		})
	}
}

package cmd

import (
	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/engine"
)

func (a *app) engineCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "engine",
		Short:  "Serve the Python package, in a private protocol",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			return engine.Serve(c.Context(), a.catalogue(), c.InOrStdin(), a.out)
		},
	}
}

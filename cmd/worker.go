package cmd

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/cluster"
	"github.com/sandtable/sandtable/league"
	"github.com/sandtable/sandtable/league/jobs"
	"github.com/sandtable/sandtable/train"
)

func (a *app) workerCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "worker --nats URL",
		Short: "Play games for a train or league run elsewhere",
		Long: "Play games for a train or league run elsewhere, until it is stopped. It may start before\n" +
			"the run, and waits for the next when that ends.",
		Example: "  sandtable league run evolution --listen 127.0.0.1:4222 --workers 0 &\n" +
			"  sandtable worker --nats nats://127.0.0.1:4222",
		Args: cobra.NoArgs,
	}
	worker := cluster.Worker{Handlers: map[string]func(*jobs.Site) jobs.Handler{
		league.JobKind: league.NewHandler, train.JobKind: train.NewHandler,
	}}
	c.Flags().StringVar(&worker.Name, "name", "", "what the run calls this worker (default: HOST-PID)")
	c.Flags().BoolVar(&worker.Site.AllowBots, "allow-exec", false,
		"play exec: bots, which lets whoever is admitted to the queue run any program here")
	c.Flags().StringVar(&worker.Site.Dir, "dir", "",
		"the `folder` of the bots here (default: the same as on the coordinator)")
	server, threads := addServer(c), addWorkers(c)
	c.RunE = func(c *cobra.Command, _ []string) error {
		if worker.Site.Dir != "" && !worker.Site.AllowBots {
			return wrongf("--dir needs --allow-exec")
		}
		if err := server.read(); err != nil {
			return err
		}
		if worker.Name == "" {
			host, _ := os.Hostname() // The process alone will do for a name.
			worker.Name = fmt.Sprintf("%.40s-%d", host, os.Getpid())
		}
		worker.Settings, worker.Threads = server.Settings, threads.n
		worker.Site.Rules, worker.Log = a.catalogue().Rules, a.log
		games, err := worker.Work(c.Context())
		if err != nil {
			return err
		}
		text := fmt.Sprintf("%s played %d games.\n", worker.Name, games)
		return a.print(map[string]any{"name": worker.Name, "games": games}, text)
	}
	return c
}

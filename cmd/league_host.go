package cmd

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/cmd/internal/host"
	"github.com/sandtable/sandtable/cmd/internal/keyfile"
	"github.com/sandtable/sandtable/league/store"
)

func (a *app) leagueHost(file *database) *cobra.Command {
	c := &cobra.Command{
		Use:   "host GAME",
		Short: "Run a public ladder, and serve its site",
		Long: "Run a public ladder, and serve its site, until it is stopped. Anyone may read the site. Authors\n" +
			"with a token from 'league invite' upload bots, which are checked and then play confined.",
		Example: "  sandtable league host pig\n" +
			"  sandtable league host evolution --addr :443 --tls-cert cert.pem --tls-key key.pem --season spring",
		Args: cobra.ExactArgs(1),
	}
	var config host.Config
	flags := c.Flags()
	address := flags.String("addr", "127.0.0.1:8090", "listen on `HOST:PORT`")
	cert := flags.String("tls-cert", "", "the site's TLS certificate, a PEM `file`")
	key := flags.String("tls-key", "", "the certificate's key, a PEM `file`")
	c.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	flags.BoolVar(&config.BehindProxy, "behind-proxy", false,
		"only a proxy reaches the address, and it ends TLS and sets X-Forwarded-For")
	closed := flags.Bool("closed", false, "only serve the site: play no games, and take no bots")
	pace := flags.Uint32("pace", 600, "start at most `N` games a minute, or any number if 0")
	flags.IntVar(&config.Contest.Running, "keep-running", 32, "keep up to `N` bots running between their games")
	title, season, workers, armies, options := addTitle(c), addSeason(c), addWorkers(c), addArmy(c), addClock(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		game, err := a.openGame(args[0], armies)
		if err != nil {
			return err
		}
		if *cert != "" {
			certificate, err := keyfile.Pair(*cert, *key)
			if err != nil {
				return fmt.Errorf("--tls-cert and --tls-key: %w", err)
			}
			config.Certificate = &certificate
		}
		listener, err := config.Listen(*address)
		if errors.Is(err, host.ErrNeedsTLS) {
			return wrongf("%w: give --tls-cert and --tls-key, or --behind-proxy if a proxy does that", err)
		} else if err != nil {
			return fmt.Errorf("--addr: %w", err)
		}
		defer listener.Close()
		config.Log, config.Contest.Workers = a.log, workers.n
		config.Site.Rules, config.Site.Title, config.Site.Open = a.catalogue().Rules, *title, !*closed
		if *pace > 0 {
			config.Contest.Pause = time.Minute / time.Duration(*pace)
		}
		open := file.use
		if !*closed {
			if err := bot.CanConfine(); err != nil {
				return err
			}
			open = file.create
		}
		return open(func(db *store.Store) (err error) {
			if !*closed {
				err = db.Claim()
			}
			if err == nil {
				config.Site.Pool, err = db.OpenSeason(game, options.Clock, *season)
			}
			if err != nil {
				return err
			}
			url := fmt.Sprintf("http://%s/", listener.Addr())
			if config.Certificate != nil {
				url = fmt.Sprintf("https://%s/", listener.Addr())
			}
			if err := a.print(map[string]string{"url": url}, fmt.Sprintf("The contest is at %s\n", url)); err != nil {
				return err
			}
			return host.Run(c.Context(), config, listener)
		})
	}
	return c
}

func addTitle(c *cobra.Command) *string {
	return c.Flags().String("title", "", "the `text` that heads the site (default: the pool's name)")
}

func (a *app) leagueInvite(file *database) *cobra.Command {
	return &cobra.Command{
		Use:   "invite AUTHOR",
		Short: "Print a token with which an author enters a bot",
		Long: "Print a token with which an author enters a bot, which plays under their name. The token is shown\n" +
			"only now. Inviting an author again gives them a new one, and ends the old.",
		Example: "  sandtable league invite alice > alice.token",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := store.CheckName(args[0]); err != nil {
				return wrongCall{err}
			}
			return file.create(func(db *store.Store) error {
				token, err := db.Invite(args[0])
				if err != nil {
					return err
				}
				return a.print(map[string]string{"author": args[0], "token": token}, token+"\n")
			})
		},
	}
}

func (a *app) leagueRevoke(file *database) *cobra.Command {
	return &cobra.Command{
		Use:   "revoke AUTHOR",
		Short: "End an author's token, also while the host runs",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := file.use(func(db *store.Store) error { return db.Revoke(args[0]) }); err != nil {
				return err
			}
			return a.print(map[string]any{"author": args[0], "revoked": true},
				"The token is revoked. Any bot that "+args[0]+" has uploaded plays on, until you retire or strike it.\n")
		},
	}
}

package cmd

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sandtable/sandtable/cmd/internal/cluster"
	"github.com/sandtable/sandtable/cmd/internal/web"
	"github.com/sandtable/sandtable/league/store"
)

// defaultAddress is fixed, so that an open page finds the program again after a restart.
const defaultAddress = "127.0.0.1:7263"

const defaultPlayer = "You"

// site is the flags that play and serve share.
type site struct {
	address, db, saves, name string
	agents                   []string
	seed                     *seedFlag
	// machines, if set, says who plays the games of the page's tools.
	machines *machinesFlags
	// browse has the page opened in a browser.
	browse bool
}

func addSite(c *cobra.Command) *site {
	s := &site{seed: addSeed(c)}
	c.Flags().Lookup("seed").Usage = "any text; the same seed repeats the tables and dice, and leaves games unrated"
	c.Flags().StringVar(&s.address, "addr", "",
		"listen on `HOST:PORT` (default "+defaultAddress+", or a free port if that is taken)")
	c.Flags().StringVar(&s.saves, "saves", "",
		"the `folder` of saved games, armies and tables (default: sandtable in the user's configuration folder)")
	c.Flags().StringVar(&s.db, "db", "",
		"the league `file` to show, and to rate the player in (default: league.db among the saved games)")
	c.Flags().StringVar(&s.name, "name", defaultPlayer, "the player's name in records and ratings")
	return s
}

func (a *app) serveCommand() *cobra.Command {
	c := &cobra.Command{
		Use:   "serve",
		Short: "Serve the page: games, records, a league and a training run",
		Long: `Serve the page until interrupted. It plays games, shows records and builds armies.
Its tools price cards, find lists and openings, and test balance; with --listen
or --nats, workers play their games too.
With --db it shows that league as it runs and, if the file is in the folder of a
training run, the run's curves.`,
		Example: "  sandtable serve --db league.db\n  sandtable serve --db runs/evolution/league.db",
		Args:    cobra.NoArgs,
	}
	s := addSite(c)
	c.Flags().StringArrayVar(&s.agents, "vs", nil, "also offer this `agent` as an opponent; may be repeated")
	s.machines = addMachines(c, addWorkers(c))
	c.Flag("workers").Usage = "the tools' " + c.Flag("workers").Usage
	c.RunE = func(c *cobra.Command, _ []string) error {
		if err := s.machines.check(); err != nil {
			return err
		}
		if _, err := os.Stat(s.db); s.db != "" && err != nil {
			return err
		}
		return a.host(c.Context(), s, func(*web.Server) (string, error) { return "", nil })
	}
	stopPromptly(c)
	return c
}

// host serves the page until ctx ends. Once it listens, ready returns the fragment of the address to show.
func (a *app) host(ctx context.Context, s *site, ready func(*web.Server) (string, error)) (err error) {
	config, err := a.configure(s)
	if err != nil {
		return err
	}
	listener, err := s.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	// A game can be played without the league that nobody asked for, as it must be in a build without cgo.
	config.League, err = store.Open(s.leaguePath())
	switch {
	case err == nil:
		defer func() { err = errors.Join(err, config.League.Close()) }()
	case s.db == "":
		a.log.Warn().Err(err).Msg("games will not be rated")
	default:
		return err
	}
	if s.machines != nil {
		config.Workers = s.machines.workers.n
	}
	if s.machines != nil && s.machines.given() {
		coordinator, err := cluster.Coordinate(ctx, s.machines.Settings, a.log)
		if err != nil {
			return errors.Join(ctx.Err(), err)
		}
		defer func() { _ = coordinator.Close() }() // No game is lost with the queue.
		config.Runner = coordinator
	}
	server := web.New(config)
	defer server.Close()
	screen, err := ready(server)
	if err != nil {
		return err
	}
	local, remote := hostsOf(*listener.Addr().(*net.TCPAddr))
	if err := a.announce(local, remote, server.Token(), screen); err != nil {
		return err
	}
	if s.browse {
		go a.browse(pageAddress(local, server.OneTimeToken(), screen))
	}
	return server.Serve(ctx, listener)
}

// hostsOf returns how this machine reaches a listener, and how others do, if they can.
func hostsOf(address net.TCPAddr) (local, remote string) {
	switch port := strconv.Itoa(address.Port); {
	case address.IP.IsUnspecified():
		machine, _ := os.Hostname()
		return net.JoinHostPort("127.0.0.1", port), net.JoinHostPort(machine, port)
	case address.IP.IsLoopback():
		return address.String(), ""
	}
	return address.String(), address.String()
}

func pageAddress(host, token, screen string) string {
	return "http://" + host + "/?token=" + token + screen
}

func (a *app) announce(local, remote, token, screen string) error {
	addresses := map[string]string{"url": pageAddress(local, token, screen)}
	text := "The page is at " + addresses["url"] + "\n"
	if remote != "" && remote != local {
		addresses["network_url"] = pageAddress(remote, token, screen)
		text += "On other devices it is at " + addresses["network_url"] + "\n"
	}
	return a.print(addresses, text+"Games are saved as they go. Ctrl+C stops the program.\n")
}

func (s *site) leaguePath() string { return cmp.Or(s.db, filepath.Join(s.saves, "league.db")) }

// configure checks the flags, and fills in their defaults.
func (a *app) configure(s *site) (web.Config, error) {
	config := web.Config{Catalogue: a.catalogue(), Agents: s.agents, Player: s.name, Log: a.log}
	if err := store.CheckName(s.name); err != nil {
		return config, wrongf("--name: %w", err)
	}
	if s.address != "" {
		if _, _, err := net.SplitHostPort(s.address); err != nil {
			return config, wrongf("--addr takes HOST:PORT, such as %s: %w", defaultAddress, err)
		}
	}
	if err := config.CheckAgents(); err != nil {
		return config, err
	}
	if s.seed.given {
		config.Seed = new(s.seed.seed())
	}
	if s.saves == "" {
		home, err := os.UserConfigDir()
		if err != nil {
			return config, errors.Join(err, errors.New("name a folder for saved games with --saves"))
		}
		s.saves = filepath.Join(home, "sandtable")
	}
	metrics := filepath.Join(filepath.Dir(s.leaguePath()), "metrics.jsonl")
	if _, err := os.Stat(metrics); err == nil {
		config.Metrics = metrics
	}
	config.Saves = s.saves
	return config, os.MkdirAll(s.saves, 0o700)
}

func (s *site) listen() (net.Listener, error) {
	if s.address != "" {
		return net.Listen("tcp", s.address)
	}
	if listener, err := net.Listen("tcp", defaultAddress); err == nil {
		return listener, nil
	}
	return net.Listen("tcp", "127.0.0.1:0")
}

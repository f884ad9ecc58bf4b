// Package cmd is the sandtable command line. A program that calls [Main] with a
// rule set of its own gets every command for it.
package cmd

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/env"
)

// An app is what all commands share. Each is a method that returns a cobra
// command, and is listed in root.
type app struct {
	extra []*env.Rules
	// out takes results. All else goes to log, on standard error.
	out io.Writer
	log zerolog.Logger
	// terminal is set if standard error is one.
	terminal bool
	json     bool
}

// Main runs the command in os.Args, with the built-in games and the extra ones,
// and exits: with 0 for success, 1 for a failure and 2 for a wrong call.
func Main(extra ...*env.Rules) {
	a := &app{extra: extra, out: os.Stdout, terminal: term.IsTerminal(int(os.Stderr.Fd()))}
	console := zerolog.ConsoleWriter{Out: os.Stderr, NoColor: !a.terminal, TimeFormat: time.TimeOnly}
	a.log = zerolog.New(console).With().Timestamp().Logger()

	// The first signal ends the command's context. A second one kills the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(a.run(ctx))
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "sandtable",
		Short:         "Play, learn and rate dice-driven tabletop wargames",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON value on standard output")
	version := root.Flags().Bool("version", false, "say which release this is, and how it was built")
	root.RunE = func(c *cobra.Command, _ []string) error {
		if *version {
			return a.printVersion()
		}
		return c.Help()
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, c := range commands {
			c.GroupID = title
			root.AddCommand(c)
		}
	}
	group("Playing", a.playCommand(), a.serveCommand(), a.replayCommand(), a.reviewCommand())
	group("Games and their files", a.gamesCommand(), a.scenarioCommand(), a.armyCommand(), a.checkCommand(), a.balanceCommand())
	group("Matches and leagues", a.matchCommand(), a.leagueCommand(), a.checkBotCommand(), a.workerCommand())
	group("Agents and training", a.trainCommand(), a.tuneCommand(), a.modelCommand(), a.analyzeCommand(), a.tacticsCommand(),
		a.benchCommand(), a.datasetCommand(), a.engineCommand())
	a.addCompletions(root)
	return root
}

func (a *app) run(ctx context.Context) int {
	root := a.root()
	called := false
	noteCall(root, &called)
	explainArguments(root)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, "sandtable:", err)
	_, wrong := errors.AsType[wrongCall](err)
	_, wrongSpec := errors.AsType[*agents.SpecError](err)
	if called && !wrong && !wrongSpec {
		return 1
	}
	fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command.CommandPath())
	return 2
}

// noteCall has every command note that it was reached. An error before that is
// cobra's refusal of the arguments or flags.
func noteCall(command *cobra.Command, called *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(c *cobra.Command, args []string) error {
			*called = true
			return run(c, args)
		}
	}
	for _, sub := range command.Commands() {
		noteCall(sub, called)
	}
}

// explainArguments has every command say which arguments it takes when it gets too few or too many.
func explainArguments(command *cobra.Command) {
	for _, sub := range command.Commands() {
		explainArguments(sub)
	}
	check := command.Args
	if check == nil || command.HasSubCommands() {
		return
	}
	command.Args = func(c *cobra.Command, args []string) error {
		name, wanted := strings.TrimPrefix(c.CommandPath(), c.Root().Name()+" "), argumentsOf(c)
		switch {
		case check(c, args) == nil:
			return nil
		case len(wanted) == 0:
			return fmt.Errorf("%s takes no arguments, and got %q", name, args[0])
		case len(args) > len(wanted):
			return fmt.Errorf("%s takes %s, and got %d arguments: put quotes around any that has spaces", name, strings.Join(wanted, " "), len(args))
		}
		return fmt.Errorf("%s takes %s, and got too few arguments", name, strings.Join(wanted, " "))
	}
}

// argumentsOf returns what a command's usage line calls its arguments.
func argumentsOf(c *cobra.Command) []string {
	usage, _, _ := strings.Cut(c.Use, " --")
	return strings.Fields(usage)[1:]
}

// wrongCall is an error in the arguments or flags, for exit status 2.
type wrongCall struct{ error }

func wrongf(format string, args ...any) error { return wrongCall{fmt.Errorf(format, args...)} }

// print writes a command's result: the value under --json, and otherwise the text.
func (a *app) print(value any, text string) error {
	if a.json {
		encoder := json.NewEncoder(a.out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(value)
	}
	_, err := io.WriteString(a.out, text)
	return err
}

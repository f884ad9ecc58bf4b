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

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/sandtable/sandtable/agents"
	"github.com/sandtable/sandtable/agents/bot"
	"github.com/sandtable/sandtable/cmd/internal/desktop"
	"github.com/sandtable/sandtable/env"
)

// An app is what all commands share. Each is a method that returns a cobra
// command, and is listed in root.
type app struct {
	extra []*env.Rules
	// out takes results. All else goes to log, on standard error.
	out      io.Writer
	log      zerolog.Logger
	logFlags *logFlags
	// terminal is set if standard error is one.
	terminal bool
	// doubleClicked is set if a double click started the program, and gave it no arguments.
	doubleClicked bool
	// json and force are the flags of those names.
	json, force bool
}

// Main runs the command in os.Args, with the built-in games and the extra ones,
// and exits: with 0 for success, 1 for a failure and 2 for a wrong call.
func Main(extra ...*env.Rules) {
	a := &app{extra: extra, out: os.Stdout, terminal: term.IsTerminal(int(os.Stderr.Fd()))}
	// Cobra would refuse whatever Windows's Explorer starts, shortcuts with arguments too.
	cobra.MousetrapHelpText = ""
	a.doubleClicked = len(os.Args) == 1 && desktop.DoubleClicked()
	status := a.run(untilSignalled())
	if a.doubleClicked && status != 0 {
		desktop.HoldWindow()
	}
	os.Exit(status)
}

// untilSignalled returns a context that the first signal ends. A second one kills the process.
func untilSignalled() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // As it is under nohup.
		signals = append(signals, syscall.SIGHUP)
		// A terminal that closes may send it twice, so this one never kills.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:           "sandtable",
		Short:         "Play, learn and rate dice-driven tabletop wargames",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON value on standard output")
	root.PersistentFlags().BoolVar(&a.force, "force", false, "let the command replace files that are there already")
	root.PersistentFlags().Var(&bot.DefaultMemory, "bot-memory", "the cap on each submitted bot, all its processes together")
	a.logFlags = addLog(root)
	version := root.Flags().Bool("version", false, "say which release this is, and how it was built")
	root.RunE = func(c *cobra.Command, _ []string) error {
		switch {
		case *version:
			return a.printVersion()
		case a.doubleClicked:
			return a.openPage(c.Context())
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
	group("Games and their files", a.gamesCommand(), a.scenarioCommand(), a.armyCommand(), a.checkCommand(),
		a.printCommand(), a.balanceCommand())
	group("Armies and openings", a.priceCommand(), a.bestListCommand(), a.openingsCommand())
	group("Matches and leagues", a.matchCommand(), a.leagueCommand(), a.checkBotCommand(), a.workerCommand())
	group("Entering a contest", a.submitCommand(), a.logsCommand(), a.connectCommand())
	group("Agents and training", a.trainCommand(), a.tuneCommand(), a.modelCommand(), a.analyzeCommand(),
		a.tacticsCommand(), a.calibrateCommand(), a.benchCommand(), a.datasetCommand(), a.featuresCommand(),
		a.experimentCommand(), a.engineCommand())
	a.addCompletions(root)
	return root
}

func (a *app) run(ctx context.Context) int {
	root := a.root()
	called := false
	beforeEach(root, func() {
		called = true
		a.startLog()
	})
	explainArguments(root)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	_, wrong := errors.AsType[wrongCall](err)
	_, wrongSpec := errors.AsType[*agents.SpecError](err)
	if called && !wrong && !wrongSpec {
		a.reportFailure(err, "")
		return 1
	}
	a.reportFailure(err, fmt.Sprintf("See '%s --help'.", command.CommandPath()))
	return 2
}

// beforeEach has every command call begin once it is reached. An error before that is
// cobra's refusal of the arguments or flags.
func beforeEach(command *cobra.Command, begin func()) {
	if run := command.RunE; run != nil {
		command.RunE = func(c *cobra.Command, args []string) error {
			begin()
			return run(c, args)
		}
	}
	for _, sub := range command.Commands() {
		beforeEach(sub, begin)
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
			return fmt.Errorf("%s takes %s, and got %d arguments: put quotes around any that has spaces",
				name, strings.Join(wanted, " "), len(args))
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

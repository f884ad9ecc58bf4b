package cmd

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"
)

const (
	textLog = "text"
	jsonLog = "json"
)

// logFlags are --log-level and --log-format.
type logFlags struct{ level, format choiceFlag }

func addLog(root *cobra.Command) *logFlags {
	f := &logFlags{
		level:  choiceFlag{value: "info", choices: []string{"debug", "info", "warn", "error"}},
		format: choiceFlag{value: textLog, choices: []string{textLog, jsonLog}},
	}
	root.PersistentFlags().Var(&f.level, "log-level",
		"the least `level` to log on standard error: debug, info, warn or error")
	root.PersistentFlags().Var(&f.format, "log-format", "the log's `format`: text, or json for an object on each line")
	_ = root.RegisterFlagCompletionFunc("log-level", f.level.complete())
	_ = root.RegisterFlagCompletionFunc("log-format", f.format.complete())
	return f
}

// startLog makes the logger, once the flags are parsed.
func (a *app) startLog() {
	level, _ := zerolog.ParseLevel(a.logFlags.level.value)
	var out io.Writer = os.Stderr
	if a.logFlags.format.value == textLog {
		out = zerolog.ConsoleWriter{Out: out, NoColor: !a.terminal, TimeFormat: time.TimeOnly}
	}
	a.log = zerolog.New(zerolog.SyncWriter(out)).Level(level).With().Timestamp().Logger()
}

// showsProgressBar reports whether a person is watching standard error, and wants to know of progress.
func (a *app) showsProgressBar() bool {
	return a.terminal && a.logFlags.format.value == textLog && a.log.GetLevel() <= zerolog.InfoLevel
}

// reportFailure says why a command failed, with a hint if there is one.
func (a *app) reportFailure(err error, hint string) {
	if a.logFlags.format.value == jsonLog {
		a.startLog() // A wrong call fails before the command starts it.
		a.log.Error().Err(err).Msg(strings.TrimSpace("the command failed. " + hint))
		return
	}
	fmt.Fprintln(os.Stderr, "sandtable:", err)
	if hint != "" {
		fmt.Fprintln(os.Stderr, hint)
	}
}

// A choiceFlag takes one of a few words.
type choiceFlag struct {
	value   string
	choices []string
}

func (f *choiceFlag) Type() string   { return "string" }
func (f *choiceFlag) String() string { return f.value }

func (f *choiceFlag) Set(text string) error {
	text = strings.ToLower(text)
	if !slices.Contains(f.choices, text) {
		return fmt.Errorf("it must be one of %s", strings.Join(f.choices, ", "))
	}
	f.value = text
	return nil
}

func (f *choiceFlag) complete() cobra.CompletionFunc {
	return cobra.FixedCompletions(f.choices, cobra.ShellCompDirectiveNoFileComp)
}

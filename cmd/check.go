package cmd

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sandtable/sandtable/agents/nn"
	"github.com/sandtable/sandtable/agents/script"
	"github.com/sandtable/sandtable/env"
	"github.com/sandtable/sandtable/league/advice"
)

// A checked is what check says of a file.
type checked struct {
	File     string   `json:"file"`
	Kind     string   `json:"kind"`
	Rules    string   `json:"rules"`
	Warnings []string `json:"warnings,omitempty"`
	// Lists adds up the army, or those of the scenario.
	Lists []advice.Total `json:"lists,omitempty"`
}

func (a *app) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE",
		Short: "Validate a scenario, army, record, script or model",
		Long:  "Validate a scenario, army, record, script or model. The exit status is 1 if it has a mistake.",
		Args:  cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			found, err := a.check(args[0])
			if err != nil {
				return err
			}
			found.File = args[0]
			for _, warning := range found.Warnings {
				a.log.Warn().Str("file", args[0]).Msg(warning)
			}
			text := fmt.Appendf(nil, "%s is a valid %s for %s.\n", found.File, found.Kind, found.Rules)
			for _, list := range found.Lists {
				text = fmt.Appendln(text, list)
			}
			return a.print(found, string(text))
		},
	}
}

// largestFile is the largest limit of any kind of file: that of a model.
const largestFile = 256 << 20

// check tells the kinds of file apart by what they hold. It reads the file once, as it may be a pipe.
func (a *app) check(path string) (checked, error) {
	file, err := os.Open(path)
	if err != nil {
		return checked{}, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > largestFile {
		return checked{}, fmt.Errorf("%s is too large: a model may have 256 MiB, a record 64 MiB, and a scenario or army 1 MiB", path)
	}
	text, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if err != nil {
		return checked{}, err
	}
	var found checked
	switch {
	case strings.EqualFold(filepath.Ext(path), ".safetensors") || len(text) > 8 && string(text[4:9]) == "\x00\x00\x00\x00{":
		found, err = a.checkModel(text)
	case hasFormat(text, "sandtable-record"):
		found, err = a.checkRecord(text)
	case hasFormat(text, "sandtable-script"):
		found, err = a.checkScript(text)
	default:
		return a.checkSheet(env.File{Name: path, Text: text})
	}
	if err != nil {
		return found, fmt.Errorf("%s: %w", path, err)
	}
	return found, nil
}

// hasFormat looks for a format's name without parsing, so that a damaged file is still known for what it is.
func hasFormat(text []byte, format string) bool {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return bytes.Contains(decoded, []byte(`"`+format+`"`))
}

func (a *app) checkSheet(file env.File) (checked, error) {
	sheet, err := a.catalogue().ReadSheet(file)
	switch {
	case err != nil:
		return checked{}, err
	case sheet.Scenario == nil && sheet.Rules.LoadList == nil:
		return checked{Kind: "army", Rules: sheet.Rules.Name}, nil
	case sheet.Scenario == nil:
		list, err := sheet.Rules.LoadList(file)
		return checked{Kind: "army", Rules: sheet.Rules.Name, Lists: []advice.Total{advice.TotalOf(list, env.Limits{})}}, err
	}
	game := env.Game{Name: file.Name, Rules: sheet.Rules, Scenario: sheet.Scenario}
	found := checked{Kind: "scenario", Rules: sheet.Rules.Name}
	found.Lists, err = advice.Totals(game)
	found.Warnings = slices.Concat(sheet.Scenario.Info().Warnings, advice.IdleLimits(found.Lists))
	return found, err
}

func (a *app) checkRecord(text []byte) (checked, error) {
	record, err := env.ReadRecord(bytes.NewReader(text))
	if err != nil {
		return checked{}, err
	}
	return checked{Kind: "record", Rules: record.Rules}, a.verify(record)
}

func (a *app) checkModel(text []byte) (checked, error) {
	model, err := nn.Read(text)
	if err != nil {
		return checked{}, err
	}
	rules, err := a.catalogue().Rules(model.Rules)
	if err == nil {
		_, err = model.For(rules)
	}
	return checked{Kind: "model", Rules: model.Rules}, err
}

func (a *app) checkScript(text []byte) (checked, error) {
	file, err := script.Read(text)
	if err != nil {
		return checked{}, err
	}
	rules, err := a.catalogue().Rules(file.Rules)
	if err != nil {
		return checked{}, err
	}
	return checked{Kind: "script", Rules: rules.Name}, file.Check(rules)
}
